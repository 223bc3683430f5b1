// The inline assembly with which NVIDIA's headers do arithmetic on half and
// bfloat16.

#ifndef GPUIR_TEST_EXECUTOR_INLINEPTX_H
#define GPUIR_TEST_EXECUTOR_INLINEPTX_H

#include "llvm/IR/IRBuilder.h"

namespace gpuir::executor {

/// The value of \p Call, whose assembly is \p Text, as plain IR; or null if
/// that is not a single instruction that is known here.
llvm::Value *translatePTX(llvm::StringRef Text, llvm::CallInst &Call,
                          llvm::IRBuilder<> &Builder);

} // namespace gpuir::executor

#endif // GPUIR_TEST_EXECUTOR_INLINEPTX_H
