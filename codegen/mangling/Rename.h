// Renames symbols together with everything else in a module that holds their
// names.

#ifndef GPUIR_CODEGEN_MANGLING_RENAME_H
#define GPUIR_CODEGEN_MANGLING_RENAME_H

#include "codegen/Record.h"

namespace gpuir {

/// Renames all of \p Names at once, so that symbols may trade names. Comdats
/// follow. No new name may belong to a symbol that stays.
void renameSymbols(llvm::Module &M, const Renames &Names);

/// Passes every string in \p M's metadata (debug info, TBAA, alias scopes)
/// through \p Rewrite.
void rewriteMetadataStrings(llvm::Module &M,
                            llvm::function_ref<std::string(StringRef)> Rewrite);

/// Extends \p Earlier by the renames that followed it.
void appendRenames(Renames &Earlier, Renames Later);

/// What \p Names makes of \p Name.
inline StringRef renamed(const Renames &Names, StringRef Name) {
  auto It = Names.find(Name.str());
  return It == Names.end() ? Name : StringRef(It->second);
}

} // namespace gpuir

#endif // GPUIR_CODEGEN_MANGLING_RENAME_H
