// One pass of Clang's front end over a source. It stops after IR generation,
// where Clang would go on to link libraries and optimise: those steps belong to
// codegen/.

#ifndef GPUIR_FRONTEND_COMPILE_FRONTEND_H
#define GPUIR_FRONTEND_COMPILE_FRONTEND_H

#include "frontend/compile/Clang.h"

namespace clang {
class CodeGenerator;
class CompilerInstance;
} // namespace clang

namespace gpuir {

struct FrontendPass {
  const clang::CompilerInvocation &How;
  /// Each attempt at a module needs its own, or its types get other names.
  llvm::function_ref<llvm::LLVMContext &()> NewContext;
  /// Is shown the AST and the finished module, while both still exist, and a
  /// test for whether the source or its headers have an identifier.
  llvm::function_ref<void(clang::CompilerInstance &, clang::CodeGenerator &,
                          llvm::function_ref<bool(StringRef)>)>
      Inspect;
  /// What OpenMP's device pass reads of the host's.
  StringRef OffloadTable;
};

/// Takes the short cuts of precompiled headers and skipped templates, and
/// starts again without one that turns out to have changed the module. Prints
/// the diagnostics once.
Expected<std::unique_ptr<llvm::Module>>
runFrontend(const Job &J, const Environment &Env, const FrontendPass &Pass);

} // namespace gpuir

#endif // GPUIR_FRONTEND_COMPILE_FRONTEND_H
