// The NVPTX back end respells local names behind the IR's back, and prints
// external ones as they are, legal or not. After this pass it has nothing left
// to do, so a name in the IR is the name in the PTX.

#include "codegen/Unit.h"
#include "codegen/mangling/Rename.h"
#include "codegen/passes/Passes.h"
#include "codegen/target/Vendor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

namespace gpuir {

/// An external name must come out the same in every module, so it cannot
/// depend on its neighbours: a clash is an error.
static Error nameExternals(const Module &M, const Vendor &V,
                           StringMap<const GlobalValue *> &Owners,
                           Renames &Names) {
  Error Clashes = Error::success();
  for (const GlobalValue &Symbol : M.global_values()) {
    if (Symbol.hasLocalLinkage() || isReserved(Symbol))
      continue;
    std::string Legal = V.legalName(Symbol.getName());
    if (auto [Owner, IsNew] = Owners.try_emplace(Legal, &Symbol); !IsNew)
      addFailure(Clashes,
                 fail("the external symbols '" + Owner->second->getName() +
                      "' and '" + Symbol.getName() + "' would both be named '" +
                      Legal + "' in PTX; rename one of them"));
    if (Legal != Symbol.getName())
      Names[Symbol.getName().str()] = Legal;
  }
  return Clashes;
}

/// Local symbols whose names are legal and free keep them; the others go round.
static void nameLocals(const Module &M, const Vendor &V, unsigned &Counter,
                       StringMap<const GlobalValue *> &Owners, Renames &Names) {
  auto Claim = [&](const std::string &Name, const GlobalValue &Symbol) {
    return !V.reservesName(M, Name) && Owners.try_emplace(Name, &Symbol).second;
  };
  std::vector<const GlobalValue *> Displaced;
  // In the order of the IR's text, so that the counter reads in order.
  for (const GlobalValue &Symbol :
       concat<const GlobalValue>(M.globals(), M.aliases(), M.functions()))
    if (std::string Name = Symbol.getName().str();
        Symbol.hasLocalLinkage() &&
        (V.legalName(Name) != Name || !Claim(Name, Symbol)))
      Displaced.push_back(&Symbol);
  for (const GlobalValue *Symbol : Displaced) {
    std::string Name = V.legalName(Symbol->getName());
    while (!Claim(Name, *Symbol))
      Name += "_$_" + utostr(++Counter);
    Names[Symbol->getName().str()] = Name;
  }
}

static void renameInDebugInfo(Module &M, const Renames &Names) {
  for (const auto &[Old, New] : Names)
    if (const Function *F = M.getFunction(New))
      if (DISubprogram *Info = F->getSubprogram();
          Info && Info->isDistinct() && !Info->getLinkageName().empty())
        Info->replaceLinkageName(MDString::get(M.getContext(), New));
}

Error finalNames(Module &M, PassContext &Context) {
  const Vendor &V = Vendor::of(Context.GPU);
  // The back end would number them itself, under this name.
  unsigned Unnamed = 0;
  for (GlobalValue &Symbol : M.global_values())
    if (!Symbol.hasName())
      Symbol.setName("__unnamed_" + Twine(++Unnamed));

  // Renaming a function reserves new names for its parameters, so go on until
  // nothing changes. A second round is rare.
  unsigned Counter = 0;
  while (true) {
    StringMap<const GlobalValue *> Owners;
    Renames Names;
    if (Error E = nameExternals(M, V, Owners, Names))
      return E;
    nameLocals(M, V, Counter, Owners, Names);
    if (Names.empty())
      break;
    renameSymbols(M, Names);
    renameInDebugInfo(M, Names);
    appendRenames(Context.Renamed, Names);
  }

  for (const GlobalValue &Symbol : M.global_values())
    if (V.reservesName(M, Symbol.getName()))
      return fail("the external symbol '" + Symbol.getName() +
                  "' has the name of a function's parameter in PTX; rename it");
  return Error::success();
}

} // namespace gpuir
