// LLVM's linker destroys the module that it links from. For a library of ten
// thousand functions, that takes longer than all the rest of a small unit.

#ifndef GPUIR_CODEGEN_LINK_EXCERPT_H
#define GPUIR_CODEGEN_LINK_EXCERPT_H

#include "codegen/Support.h"
#include <memory>

namespace gpuir {

/// A module with \p Roots and all that they refer to, moved out of \p Library.
/// The rest is never destroyed. Returns \p Library itself if its metadata is
/// not easily parted from it.
Expected<std::unique_ptr<llvm::Module>>
excerpt(std::unique_ptr<llvm::Module> Library,
        ArrayRef<llvm::GlobalValue *> Roots);

} // namespace gpuir

#endif // GPUIR_CODEGEN_LINK_EXCERPT_H
