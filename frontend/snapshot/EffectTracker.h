// Finds the instantiated functions that lead to device code or to a message.
//
// Host code has two effects on a device's module: it instantiates the kernels
// that it names, and keeps the device variables that it uses. Sema notes each
// use within a function's body, whether or not it is the first, so the callers
// of such a function can be listed in full. It does not do so for a class, an
// initialiser or a table of virtual functions, which it instantiates once and
// then reuses in silence. If one of those leads to an effect, nothing is known.

#ifndef GPUIR_FRONTEND_SNAPSHOT_EFFECTTRACKER_H
#define GPUIR_FRONTEND_SNAPSHOT_EFFECTTRACKER_H

#include "codegen/Support.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class ASTContext;
class Decl;
class FunctionDecl;
class Sema;
class SourceLocation;
class VarDecl;
} // namespace clang

namespace gpuir {

class EffectTracker {
public:
  using DeclSet = llvm::DenseSet<const clang::Decl *>;
  using Filter = llvm::function_ref<bool(const clang::Decl &)>;

  explicit EffectTracker(clang::Sema &S);

  void noteUse(const clang::FunctionDecl &F);
  void noteUse(const clang::VarDecl &Variable);
  /// What the body of \p F would have used is not known.
  void noteStub(const clang::FunctionDecl &F);
  /// Instantiating \p F has had an effect on the messages.
  void noteCause(const clang::FunctionDecl &F);
  void noteUnknownCause() { HasUnknownCause = true; }
  /// For a diagnostic that arises amid an instantiation.
  void noteDiagnostic(clang::SourceLocation Place);

  /// The canonical declarations that have led to an effect since this object
  /// was made, or nothing if they cannot be listed. Only those are followed
  /// that \p Matters.
  std::optional<DeclSet> findCauses(Filter Matters);
  /// The same for messages alone.
  std::optional<DeclSet> findCausesOfMessages(Filter Matters) {
    return findUsers(Messages, Matters);
  }

private:
  struct Use {
    const clang::Decl *Used;
    /// Null if the use is not in the body of a function.
    const clang::FunctionDecl *User;

    bool operator==(const Use &) const = default;
  };

  void add(const clang::Decl &Used);
  std::optional<DeclSet> findUsers(ArrayRef<const clang::Decl *> Of,
                                   Filter Matters);

  clang::Sema &S;
  std::vector<Use> Uses;
  /// What has an effect itself, on the module or on the messages.
  std::vector<const clang::Decl *> Origins;
  std::vector<const clang::Decl *> Messages;
  DeclSet KeptBefore;
  bool HasUnknownCause = false;
};

/// What is emitted for the host's sake.
EffectTracker::DeclSet keptForHost(const clang::ASTContext &AST);

} // namespace gpuir

#endif // GPUIR_FRONTEND_SNAPSHOT_EFFECTTRACKER_H
