#include "frontend/cache/Preamble.h"
#include "frontend/cache/Fields.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace gpuir {

static void fields(auto &Do, SearchFolder &F) { Do(F.Path, F.Role); }
static void fields(auto &Do, Preamble &P) {
  Do(P.PCH, P.Parent, P.Begin, P.End, P.MainFile, P.FaithfulSteps, P.Files,
     P.Aliasing, P.Counter, P.UsedMacros, P.UnusedMacros, P.Identifiers,
     P.Folders, P.UsedFolders, P.IncludeNames, P.FaultyFunctions,
     P.InlineCFunctions);
}

std::string Preamble::encode() const { return encodeFields(*this); }

std::optional<Preamble> Preamble::decode(StringRef Bytes) {
  Preamble P;
  if (!decodeFields(Bytes, P) || P.Begin > P.End ||
      any_of(P.UsedFolders, [&](unsigned I) { return I >= P.Folders.size(); }))
    return std::nullopt;
  return P;
}

bool Preamble::mentions(StringRef Identifier) const {
  return binary_search(Identifiers, xxh3_64bits(Identifier));
}

bool Preamble::isCurrent(Disk &Now) const {
  return Dependencies::changes(Files, Now).empty() &&
         Dependencies::aliasing(Files, Now) == Aliasing;
}

bool Preamble::suits(const MacroOptions &Macros) const {
  return std::ranges::includes(Macros, UsedMacros) &&
         all_of(Macros, [&](const auto &Macro) {
           return UsedMacros.contains(Macro.first) ||
                  is_contained(UnusedMacros, Macro.first) ||
                  !mentions(Macro.first);
         });
}

bool Preamble::suits(ArrayRef<SearchFolder> Search,
                     function_ref<bool(const Twine &)> Exists) const {
  // The compiler's own folders come last, and are the same for both.
  ArrayRef<SearchFolder> Own = Folders;
  while (!Own.empty() && !Search.empty() && Own.back() == Search.back()) {
    Own = Own.drop_back();
    Search = Search.drop_back();
  }
  // Before them, the unit must have the folders that were used, in their order,
  // and no other that has one of the names.
  ArrayRef<unsigned> Needed = ArrayRef(UsedFolders).take_while([&](unsigned I) {
    return I < Own.size();
  });
  for (const SearchFolder &Folder : Search) {
    if (!Needed.empty() && Folder == Own[Needed.front()])
      Needed = Needed.drop_front();
    else if (any_of(IncludeNames, [&](StringRef Name) {
               return sys::path::is_relative(Name) &&
                      Exists(Folder.Path + "/" + Name);
             }))
      return false;
  }
  return Needed.empty();
}

bool Preamble::servedFaithfully(const Module &M) const {
  return none_of(FaultyFunctions,
                 [&](StringRef Name) { return M.getFunction(Name); }) &&
         none_of(InlineCFunctions, [&](StringRef Name) {
           const Function *F = M.getFunction(Name);
           return F && F->isDeclaration();
         });
}

} // namespace gpuir
