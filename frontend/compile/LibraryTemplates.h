// Leaves out the C++ library's function templates where only host code needs
// them.
//
// Instantiating std::vector<int> and std::string takes longer than most device
// code. It is safe to skip if the template's arguments are all the language's
// or the library's own: then it cannot reach a template of the user's, and so
// no kernel and no region.
//
// The library's strings, streams and the like are seldom given any other
// arguments, so their functions are not even parsed.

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
  /// \p Regret is called if the source needs a body that has not been parsed.
  LibraryTemplateSkipper(clang::CompilerInstance &CI,
                         std::function<void()> Regret);

  void HandleCXXImplicitFunctionInstantiation(clang::FunctionDecl *F) override;
  bool shouldSkipFunctionBody(clang::Decl *D) override;
  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override;

private:
  bool isForHostOnly(const clang::FunctionDecl &F) const;

  clang::CompilerInstance &CI;
  std::function<void()> Regret;
};

/// Whether the generator's module calls a function that was skipped. OpenMP
/// does not say in advance which functions are for the device.
bool usesSkippedTemplate(clang::CodeGenerator &Generator);

} // namespace gpuir

#endif // GPUIR_FRONTEND_COMPILE_LIBRARYTEMPLATES_H
