#include "codegen/mangling/ApplyMap.h"
#include "codegen/mangling/MangledName.h"
#include "codegen/mangling/Rename.h"
#include "llvm/IR/Module.h"
#include <set>

using namespace llvm;

namespace gpuir {
namespace {

class MapApplier {
public:
  MapApplier(Module &M, const AddressMap &Map)
      : M(M), Map(Map), PrivateApart(Map) {
    PrivateApart.Spellings.erase(qualifier::Private);
    append_range(Declared, Record::read(M).Overloads);
    sort(Declared);
  }

  Expected<Renames> run();

private:
  /// Whether \p Name is a function of the user's, rather than a builtin: a
  /// library may well serve several builtins with one definition.
  bool isUsers(const std::string &Name) const {
    const GlobalValue *Symbol = M.getNamedValue(Name);
    return binary_search(Declared, Name) ||
           (Symbol && !Symbol->isDeclaration());
  }

  Error spellAll();
  Error separate(const std::string &Spelled, ArrayRef<std::string> Names);
  bool unify(ArrayRef<std::string> Names);

  Module &M;
  const AddressMap &Map;
  AddressMap PrivateApart;
  std::vector<std::string> Declared;
  /// Every logical name, whether it changes or not.
  Renames Spelling;
};

} // namespace

Error MapApplier::spellAll() {
  for (const std::string &Name : Declared)
    Spelling[Name];
  for (const GlobalValue &Symbol : M.global_values())
    if (Symbol.hasName())
      Spelling[Symbol.getName().str()];
  for (auto &[Logical, Spelled] : Spelling)
    if (Error E = respell(Logical, Map).moveInto(Spelled))
      return E;
  return Error::success();
}

/// Makes one symbol of \p Names, if they are one function under several names:
/// builtins that differ only in what the map hides, or a function that is also
/// known by its spelled name, from another language or from foreign IR.
bool MapApplier::unify(ArrayRef<std::string> Names) {
  if (count_if(Names, hasLogicalQualifier) > 1 &&
      any_of(Names, [&](const std::string &Name) { return isUsers(Name); }))
    return false;
  SmallVector<GlobalValue *> Symbols;
  for (const std::string &Name : Names)
    if (GlobalValue *Symbol = M.getNamedValue(Name))
      Symbols.push_back(Symbol);
  if (Symbols.size() != Names.size() || none_of(Names, hasLogicalQualifier))
    return false;
  if (auto *Defined =
          find_if_not(Symbols, std::mem_fn(&GlobalValue::isDeclaration));
      Defined != Symbols.end())
    std::swap(Symbols.front(), *Defined);
  GlobalValue *Kept = Symbols.front();
  if (!all_of(drop_begin(Symbols), [&](GlobalValue *Other) {
        return Other->isDeclaration() &&
               Other->getValueType() == Kept->getValueType();
      }))
    return false;
  for (GlobalValue *Other : drop_begin(Symbols)) {
    Other->replaceAllUsesWith(Kept);
    Other->eraseFromParent();
  }
  return true;
}

/// Deals with \p Names, which the map spells alike.
Error MapApplier::separate(const std::string &Spelled,
                           ArrayRef<std::string> Names) {
  if (unify(Names))
    return Error::success();
  std::string Clash = quoted(Names[0]) + " and " + quoted(Names[1]) +
                      " would both be named '" + Spelled + "' under the '" +
                      Map.Name + "' address map";

  std::set<std::string> Distinct;
  if (Map.Name == AddressMap::TargetName)
    for (const std::string &Name : Names) {
      Spelling[Name] = cantFail(respell(Name, PrivateApart));
      Distinct.insert(Spelling[Name]);
    }
  if (Distinct.size() != Names.size())
    return fail(Clash + "; use a map that tells them apart, such as 'logical'");

  // What is derived from a function's name clashes only because the name does.
  if (!StringRef(Spelled).contains('.'))
    warn(M, Clash + "; the private one keeps its logical qualifier");
  return Error::success();
}

Expected<Renames> MapApplier::run() {
  if (Error E = spellAll())
    return E;

  // Local symbols clash harmlessly, since LLVM gives the latecomer a suffix.
  // Only the user's own overloads deserve better names than that.
  std::map<std::string, std::vector<std::string>> BySpelling;
  for (const auto &[Logical, Spelled] : Spelling)
    if (const GlobalValue *Symbol = M.getNamedValue(Logical);
        !Symbol || !Symbol->hasLocalLinkage() ||
        binary_search(Declared, Logical))
      BySpelling[Spelled].push_back(Logical);
  Error Clashes = Error::success();
  for (const auto &[Spelled, Names] : BySpelling)
    if (Names.size() > 1)
      addFailure(Clashes, separate(Spelled, Names));
  if (Clashes)
    return Clashes;

  // An external name is never the one to give way.
  Renames Changed;
  std::set<std::string> Taken;
  for (const GlobalValue &Symbol : M.global_values())
    if (!Symbol.hasLocalLinkage())
      Taken.insert(Spelling[Symbol.getName().str()]);
  for (const GlobalValue &Symbol : M.global_values()) {
    if (!Symbol.hasName())
      continue;
    std::string &Spelled = Spelling[Symbol.getName().str()];
    if (Symbol.hasLocalLinkage())
      while (!Taken.insert(Spelled).second)
        Spelled += ".local";
    if (Spelled != Symbol.getName())
      Changed[Symbol.getName().str()] = Spelled;
  }

  renameSymbols(M, Changed);
  rewriteMetadataStrings(M, [&](StringRef Text) {
    if (!Text.contains("_Z"))
      return Text.str();
    if (auto It = Spelling.find(Text.str()); It != Spelling.end())
      return It->second;
    // Metadata may hold any text, so what is not a name is no error.
    return expectedToOptional(respell(Text, Map)).value_or(Text.str());
  });
  return Changed;
}

Expected<Renames> applyAddressMap(Module &M, const AddressMap &Map) {
  return MapApplier(M, Map).run();
}

} // namespace gpuir
