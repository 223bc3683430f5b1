// Leaves out instantiations that an earlier compilation has shown to have no
// effect. See docs/cache.md.
//
// Instantiating std::string and std::vector<int> for the host takes longer than
// most device code, and no argument from the types alone says that it cannot
// fail, or reach a kernel. So the first compilation instantiates everything and
// watches. It certifies the closed functions (see HeaderScope.h) that lead to
// no diagnostic and no device code. A later compilation that has the same
// headers, and declares nothing that they could find, skips those that no
// device code has called.
//
// Both make the same checks. One that fails after a skip has the unit compiled
// again. The functions that device code does call are CodeReuser's, which
// relies on the same events and checks.

#ifndef GPUIR_FRONTEND_SNAPSHOT_INSTANTIATIONSKIPPER_H
#define GPUIR_FRONTEND_SNAPSHOT_INSTANTIATIONSKIPPER_H

#include "frontend/internals/SemaHooks.h"
#include "frontend/snapshot/Certificate.h"
#include "frontend/snapshot/CodeReuser.h"
#include "clang/AST/ASTConsumer.h"

namespace clang {
class CodeGenerator;
class CompilerInstance;
class CompilerInvocation;
} // namespace clang

namespace gpuir {

/// Whether the module has what nothing uses, if only it has been instantiated.
bool keepsUnusedDeclarations(const clang::CompilerInvocation &How);

/// It comes before the code generator among the consumers.
class InstantiationSkipper final : public clang::ASTConsumer,
                                   public SemaObserver {
public:
  InstantiationSkipper(clang::CompilerInstance &CI,
                       clang::CodeGenerator &Generator)
      : CI(CI), Generator(Generator) {}

  /// To be called once there is a Sema.
  void attach();
  /// All that has been parsed so far is the headers, of which \p Digest is a
  /// complete description.
  void endHeadersAt(unsigned MainFileOffset, std::string Digest);
  void noteDiagnostic(clang::DiagnosticsEngine::Level Level,
                      clang::SourceLocation Place);
  /// To be called when the module is finished, without an error. Returns false
  /// if it is of no use.
  bool replaceStubs();
  /// To be called after that, once the module has its canonical form.
  void conclude();
  /// Null if the unit has no headers.
  CodeReuser *reuser() { return Reuser ? &*Reuser : nullptr; }

private:
  class EndOfUnitHook;

  void HandleCXXImplicitFunctionInstantiation(clang::FunctionDecl *F) override;
  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl *Variable) override;
  void HandleTagDeclDefinition(clang::TagDecl *Tag) override;
  void HandleTranslationUnit(clang::ASTContext &AST) override;
  void argumentDependentLookup(clang::DeclarationName Name,
                               clang::SourceLocation Place,
                               ArrayRef<clang::Expr *> Arguments) override;
  void externInBlock(const clang::FunctionDecl &F) override;
  void symbolPragma() override { HasEffect = true; }
  void openMPDirective() override;
  void explicitInstantiation(const clang::Decl &D, unsigned Kind) override;
  void completeness(const clang::Type &T, bool IsComplete) override;
  bool takesStub(const clang::FunctionDecl &F) override;
  void functionUse(const clang::FunctionDecl &F) override;
  void variableUse(const clang::VarDecl &Variable) override;
  void lambda(const clang::CXXRecordDecl &Closure) override;
  bool takeDiagnostic(const clang::Diagnostic &Info) override;
  void noteOccasion(unsigned ID, clang::SourceLocation Place);
  void noteFriend(const clang::FunctionDecl &F, bool ClassMayBeClosed);

  /// The headers up to some boundary, and their certificate.
  struct Prefix {
    HeaderScope Scope;
    std::string Digest;
    std::string Key;
    /// Empty if it is not to be used.
    Certificate Known;

    bool seesRest(const clang::ASTContext &AST, const Certificate &Of) const;
    bool lists(std::vector<uint64_t> Certificate::*List,
               const clang::FunctionDecl &F);
  };

  bool mayBeClosed(const clang::Decl &D) {
    return Own && Own->Scope.describe(D).Is != HeaderScope::Open;
  }
  size_t moduleSize() const;
  void beforeInstantiating();
  void findCertificate(Prefix &Headers, StringRef Source);
  void watchForDeviceCalls(clang::FunctionDecl &F);
  void noteStub(const clang::FunctionDecl &F);
  void consider(clang::FunctionDecl &F);
  bool moduleMayShowSkips();
  std::vector<std::string> namesLookedUp() const;
  EffectTracker::DeclSet calledOnDevice() const;
  void certify(Prefix &Headers, const EffectTracker::DeclSet &Called,
               const std::optional<EffectTracker::DeclSet> &Causes);

  clang::CompilerInstance &CI;
  clang::CodeGenerator &Generator;

  enum class Phase : uint8_t {
    Parsing,
    Instantiating,
    Emitting
  } Now = Phase::Parsing;
  /// Other sources share this certificate, so it leaves out the small headers
  /// that come last, and the functions that their device code is likely to
  /// call. Events are recorded from its end on.
  std::optional<Prefix> Shared;
  /// All the headers. This certificate is for the present source alone.
  std::optional<Prefix> Own;
  bool HasSeenDirective = false;
  bool HeadersHaveDirective = false;

  /// Something has happened that a skip might cause, prevent or change.
  bool HasEffect = false;
  std::optional<EffectTracker> Effects;
  /// It goes by the shared headers, so that the others may be edited.
  std::optional<CodeReuser> Reuser;
  llvm::DenseSet<clang::DeclarationName> LookedUp;
  /// More names, whose arguments have not led to the global namespace.
  llvm::DenseSet<clang::DeclarationName> LookedUpElsewhere;
  /// The friends that instances of classes have defined.
  std::vector<const clang::FunctionDecl *> Friends;
  /// What the rest of the unit has instantiated explicitly, and how.
  std::vector<std::pair<const clang::Decl *, unsigned>> Explicit;

  /// Whether certificates are to be looked for and stored.
  bool IsCertifiable = false;
  /// The closed functions that could be skipped, whether or not they are.
  std::vector<const clang::FunctionDecl *> Candidates;
  bool HasSkipped = false;
  /// The diagnostic by which Sema tells that device code names a candidate, and
  /// those for which it has done so.
  std::optional<unsigned> CallMarker;
  EffectTracker::DeclSet NamedOnDevice;
  size_t ModuleSizeBefore = 0;
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_SNAPSHOT_INSTANTIATIONSKIPPER_H
