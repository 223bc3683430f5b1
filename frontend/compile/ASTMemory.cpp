// BumpPtrAllocator has no way to choose the size of its next slab, so this file
// alone is built with -fno-access-control.

#include "frontend/compile/ASTMemory.h"
#include "clang/AST/ASTContext.h"
#include <sys/mman.h>

namespace gpuir {

void useAlignedBlock(clang::ASTContext &AST) {
  // Only the pages that are touched cost anything. A larger AST goes on in
  // ordinary slabs.
  constexpr size_t Size = size_t(256) << 20;
  constexpr size_t Alignment = size_t(16) << 20;
  // A small AST is not worth the clearing of a huge page.
  constexpr size_t SmallAST = size_t(2) << 20;

  llvm::BumpPtrAllocator &Allocator = AST.getAllocator();
  auto *Block = static_cast<char *>(Allocator.Allocate(Size, Alignment));
  madvise(Block + SmallAST, Size - SmallAST, MADV_HUGEPAGE);
  Allocator.CurPtr = Block;
  Allocator.End = Block + Size;
}

} // namespace gpuir
