// Keeps the order in which Clang comes to things out of the module.
//
// Relies on: the code generator placing a variable where it is first asked for,
// and on the counter with which a symbol table makes names unique. If either
// changes, test/lit/emit or test/lit/cache/stored-code.test shows it.

#ifndef GPUIR_FRONTEND_INTERNALS_EMISSIONORDER_H
#define GPUIR_FRONTEND_INTERNALS_EMISSIONORDER_H

#include "clang/Sema/SemaConsumer.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class CodeGenerator;
} // namespace clang

namespace gpuir {

/// It comes before the code generator among the consumers.
class EmissionOrder final : public clang::SemaConsumer {
public:
  explicit EmissionOrder(clang::CodeGenerator &Generator)
      : Generator(Generator) {}

  /// Gives the finished module its form of codegen/passes/CanonicalForm.h. The
  /// kernels that templates have asked for come last, by name.
  void canonicalize() const;

private:
  void InitializeSema(clang::Sema &Own) override { S = &Own; }
  void HandleCXXImplicitFunctionInstantiation(clang::FunctionDecl *F) override;
  void HandleTranslationUnit(clang::ASTContext &AST) override;

  clang::CodeGenerator &Generator;
  clang::Sema *S = nullptr;
  llvm::DenseSet<const clang::Decl *> KernelsOfTemplates;
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_INTERNALS_EMISSIONORDER_H
