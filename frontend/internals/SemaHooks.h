// Events in Sema and the AST for which Clang has no callback.
//
// Relies on: the linker routing some functions through this file (--wrap). If
// one is renamed, the link fails. If Clang comes to call one from its own file,
// the event is lost, and test/lit/cache/skipped-instantiations.test fails.
//
// One of them also keeps documentation comments out of the AST, unless a
// warning is going to read them. They would move the declarations after them,
// on whose addresses the output depends (see ASTMemory.h), and a snapshot cuts
// comments.

#ifndef GPUIR_FRONTEND_INTERNALS_SEMAHOOKS_H
#define GPUIR_FRONTEND_INTERNALS_SEMAHOOKS_H

#include "clang/AST/DeclarationName.h"

namespace clang {
class CXXRecordDecl;
class Diagnostic;
class DiagnosticsEngine;
class Expr;
class FunctionDecl;
class Type;
class VarDecl;
} // namespace clang

namespace gpuir {

class SemaObserver {
public:
  virtual ~SemaObserver() = default;

  virtual void
  argumentDependentLookup(clang::DeclarationName Name,
                          clang::SourceLocation Place,
                          llvm::ArrayRef<clang::Expr *> Arguments) = 0;
  /// The body of \p F declares a function or an `extern` variable.
  virtual void externInBlock(const clang::FunctionDecl &F) = 0;
  /// A pragma changes the name or the linkage of a symbol.
  virtual void symbolPragma() = 0;
  /// An executable directive is about to be parsed or instantiated.
  virtual void openMPDirective() = 0;
  /// Of a function or variable. \p Kind tells a declaration from a definition.
  virtual void explicitInstantiation(const clang::Decl &D, unsigned Kind) = 0;
  /// Somebody has asked whether \p T is complete.
  virtual void completeness(const clang::Type &T, bool IsComplete) = 0;
  /// Whether \p F, which is being instantiated, is to get a body that does
  /// nothing.
  virtual bool takesStub(const clang::FunctionDecl &F) = 0;
  /// In CUDA and HIP, an expression names \p F, evaluated or not.
  virtual void functionUse(const clang::FunctionDecl &F) = 0;
  /// In CUDA and HIP, an expression needs the address of a global variable.
  virtual void variableUse(const clang::VarDecl &Variable) = 0;
  /// The body of a lambda is finished.
  virtual void lambda(const clang::CXXRecordDecl &Closure) = 0;
  /// Whether or not it is going to be ignored. Returns whether it is the
  /// observer's own, and goes no further.
  virtual bool takeDiagnostic(const clang::Diagnostic &Info) = 0;
};

/// Whether a warning about documentation comments is on.
bool readsComments(const clang::DiagnosticsEngine &Diagnostics);

/// A process has one, or null.
void setSemaObserver(SemaObserver *Observer);
SemaObserver *semaObserver();

} // namespace gpuir

#endif // GPUIR_FRONTEND_INTERNALS_SEMAHOOKS_H
