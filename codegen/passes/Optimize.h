// LLVM's default pipeline, set up as Clang sets it up.

#ifndef GPUIR_CODEGEN_PASSES_OPTIMIZE_H
#define GPUIR_CODEGEN_PASSES_OPTIMIZE_H

#include "codegen/Options.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace gpuir {

void optimize(llvm::Module &M, llvm::TargetMachine &Machine,
              const OptimizerOptions &Options);

} // namespace gpuir

#endif // GPUIR_CODEGEN_PASSES_OPTIMIZE_H
