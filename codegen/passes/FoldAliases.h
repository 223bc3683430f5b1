// Replaces the aliases that a GPU cannot express by what they stand for.

#ifndef GPUIR_CODEGEN_PASSES_FOLDALIASES_H
#define GPUIR_CODEGEN_PASSES_FOLDALIASES_H

#include "codegen/Options.h"

namespace gpuir {

/// An alias of a kernel is no kernel on any GPU, since it has no descriptor of
/// its own, and PTX has next to no aliases at all.
Error foldAliases(llvm::Module &M, const Target &GPU);

} // namespace gpuir

#endif // GPUIR_CODEGEN_PASSES_FOLDALIASES_H
