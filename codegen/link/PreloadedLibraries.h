// A context with some libraries open in it.
//
// Reading the index of a library such as libclc takes longer than compiling a
// small unit, so for many units it is done once, before workers fork. A module
// comes out the same whether or not its libraries were preloaded.

#ifndef GPUIR_CODEGEN_LINK_PRELOADEDLIBRARIES_H
#define GPUIR_CODEGEN_LINK_PRELOADEDLIBRARIES_H

#include "codegen/link/Excerpt.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace gpuir {

class PreloadedLibraries {
public:
  PreloadedLibraries();
  /// Leaves out what cannot be read, for the link to report.
  PreloadedLibraries(ArrayRef<std::string> Paths, llvm::vfs::FileSystem &Files);

  llvm::LLVMContext &context() { return *Context; }

  /// The library, as if it had been opened just now; nothing if it is not, or
  /// no longer, here.
  std::optional<IndexedModule> take(StringRef Path);

private:
  struct Item {
    std::optional<IndexedModule> IR;
    /// Its structs wait without their names, which the unit's own must be free
    /// to take.
    std::vector<std::pair<llvm::StructType *, std::string>> Structs;
  };

  std::unique_ptr<llvm::LLVMContext> Context;
  llvm::StringMap<Item> Items;
};

/// Whether \p Context, which is one of that class, has come to know more kinds
/// of metadata, scopes or bundles. Bitcode shows their order.
bool hasUnusualNames(const llvm::LLVMContext &Context);

} // namespace gpuir

#endif // GPUIR_CODEGEN_LINK_PRELOADEDLIBRARIES_H
