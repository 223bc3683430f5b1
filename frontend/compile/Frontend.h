// One pass of Clang's front end over a source. It stops after IR generation,
// where Clang would go on to link libraries and optimise: those steps belong to
// codegen/. A process runs one pass at most.

#ifndef GPUIR_FRONTEND_COMPILE_FRONTEND_H
#define GPUIR_FRONTEND_COMPILE_FRONTEND_H

#include "frontend/compile/Invocation.h"

namespace clang {
class CodeGenerator;
class CompilerInstance;
} // namespace clang

namespace gpuir {

class CodeReuser;

/// Is shown the AST and the finished module, while both still exist.
/// The last argument may be null; it knows of stored code in the module.
using Inspector = llvm::function_ref<void(
    clang::CompilerInstance &, clang::CodeGenerator &, CodeReuser *)>;

/// Prints the diagnostics. If a shortcut has not been exact, it fails without a
/// message and sets Observations::RetryWith.
Expected<std::unique_ptr<llvm::Module>> runFrontend(const Request &R,
                                                    Side Which,
                                                    CompileContext &Context,
                                                    Inspector Inspect);

/// The device pass. The names in the unit's module are logical.
Expected<CompiledUnit> generateIR(const Request &R, CompileContext &Context);

/// For a module that does not come from Clang.
llvm::LLVMContext &prepareLLVMContext(const Request &R,
                                      CompileContext &Context);

} // namespace gpuir

#endif // GPUIR_FRONTEND_COMPILE_FRONTEND_H
