// LLVM's linker destroys the module that it links from. For a library of ten
// thousand functions, that takes longer than all the rest of a small unit. Even
// a walk over them shows, so that is done once, when the library is opened.

#ifndef GPUIR_CODEGEN_LINK_EXCERPT_H
#define GPUIR_CODEGEN_LINK_EXCERPT_H

#include "codegen/Support.h"
#include "llvm/IR/Module.h"

namespace gpuir {

/// A library's module. No symbol may be erased from it.
class IndexedModule {
public:
  explicit IndexedModule(std::unique_ptr<llvm::Module> IR);
  IndexedModule(IndexedModule &&) = default;
  /// Leaves the module and its index to the end of the process.
  ~IndexedModule();

  llvm::Module &operator*() const { return *IR; }
  llvm::Module *operator->() const { return IR.get(); }

  /// Puts \p Some symbols in the order that they have in the module.
  void sort(llvm::MutableArrayRef<llvm::GlobalValue *> Some);

  /// A module with \p Roots and all that they refer to, moved out of this one.
  /// It is the whole library if the metadata is not easily parted from that.
  Expected<std::unique_ptr<llvm::Module>>
  excerpt(ArrayRef<llvm::GlobalValue *> Roots) &&;

private:
  struct Index {
    explicit Index(llvm::Module &M);

    llvm::DenseMap<const llvm::GlobalValue *, unsigned> Positions;
    /// The symbols that refer to others even before they are asked for.
    std::vector<llvm::GlobalValue *> Referrers;
  };

  std::unique_ptr<llvm::Module> IR;
  std::unique_ptr<Index> Symbols;
};

} // namespace gpuir

#endif // GPUIR_CODEGEN_LINK_EXCERPT_H
