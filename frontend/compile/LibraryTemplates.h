// Leaves out the C++ library's function templates where only host code needs
// them.
//
// Instantiating std::vector<int> and std::string takes longer than most device
// code. It is safe to skip if the template's arguments are all the language's
// or the library's own: then it cannot reach a template of the user's, and so
// no kernel and no region.

#ifndef GPUIR_FRONTEND_COMPILE_LIBRARYTEMPLATES_H
#define GPUIR_FRONTEND_COMPILE_LIBRARYTEMPLATES_H

#include "codegen/Support.h"
#include "clang/AST/ASTConsumer.h"

namespace clang {
class CodeGenerator;
class CompilerInstance;
} // namespace clang

namespace gpuir {

class LibraryTemplateSkipper final : public clang::ASTConsumer {
public:
  explicit LibraryTemplateSkipper(clang::CompilerInstance &CI) : CI(CI) {}

  void HandleCXXImplicitFunctionInstantiation(clang::FunctionDecl *F) override;

private:
  clang::CompilerInstance &CI;
};

/// Whether the generator's module calls a function that was skipped. OpenMP
/// does not say in advance which functions are for the device.
bool usesSkippedTemplate(clang::CodeGenerator &Generator);

} // namespace gpuir

#endif // GPUIR_FRONTEND_COMPILE_LIBRARYTEMPLATES_H
