// With gpuir's images, a sampler is its CLK_* bits rather than a pointer. As a
// constant, it lets the optimiser drop the modes that a read does not use.

#include "codegen/passes/OpenCL.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace gpuir {

Error lowerSamplerConstants(Module &M, PassContext &Context) {
  // ROCm's library has a table of the hardware's descriptors.
  if (Context.Builtins != OpenCLBuiltins::WithOwnImages)
    return Error::success();
  return replaceCalls(M, "__translate_sampler_initializer", [](CallInst &Call) {
    return IRBuilder<>(&Call).CreateIntToPtr(Call.getArgOperand(0),
                                             Call.getType());
  });
}

} // namespace gpuir
