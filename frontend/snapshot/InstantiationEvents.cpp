// What InstantiationSkipper learns from Sema and the consumers on the way.

#include "frontend/snapshot/InstantiationSkipper.h"
#include "frontend/snapshot/SnapshotSession.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"

using namespace llvm;
using namespace clang;

namespace gpuir {

void InstantiationSkipper::noteDiagnostic(DiagnosticsEngine::Level Level,
                                          SourceLocation Place) {
  if (!Own || !Effects || !Own->Scope.contains(Place))
    return;
  // A skip itself may cause "unused function". And at the end of the unit Clang
  // gives a note without a warning, which shows unless the last diagnostic,
  // perhaps of a skipped function, has been ignored.
  if (CI.getSema().CodeSynthesisContexts.empty())
    HasEffect |= Level > DiagnosticsEngine::Note || Now != Phase::Parsing;
  else if (Level > DiagnosticsEngine::Note)
    Effects->noteDiagnostic(Place);
}

void InstantiationSkipper::argumentDependentLookup(DeclarationName Name,
                                                   SourceLocation Place,
                                                   ArrayRef<Expr *> Arguments) {
  if (!Own || !Own->Scope.contains(Place))
    return;
  // A source's `gemm` is out of the reach of a library that calls its own. To
  // find that out is worth the time only if the source has one.
  TranslationUnitDecl *Global = CI.getASTContext().getTranslationUnitDecl();
  if (Name.isIdentifier() && !LookedUp.contains(Name) &&
      any_of(Global->lookup(Name), [&](const Decl *D) {
        return !Shared->Scope.contains(D->getLocation());
      })) {
    Sema::AssociatedNamespaceSet Namespaces;
    Sema::AssociatedClassSet Classes;
    CI.getSema().FindAssociatedClassesAndNamespaces(Place, Arguments,
                                                    Namespaces, Classes);
    if (!Namespaces.contains(Global->getPrimaryContext())) {
      LookedUpElsewhere.insert(Name);
      return;
    }
  }
  LookedUp.insert(Name);
  // It decides whether the operands of == may be swapped.
  if (Name.getCXXOverloadedOperator() == OO_EqualEqual &&
      CI.getLangOpts().CPlusPlus20)
    LookedUp.insert(CI.getASTContext().DeclarationNames.getCXXOperatorName(
        OO_ExclaimEqual));
}

/// The declaration must agree with all others of its name, and takes on their
/// attributes.
void InstantiationSkipper::externInBlock(const FunctionDecl &F) {
  if (CI.getSema().inTemplateInstantiation() && mayBeClosed(F))
    Effects->noteCause(F);
}

static bool isShownInSystemHeader(DiagnosticsEngine &Diagnostics, unsigned ID,
                                  SourceLocation Place) {
  bool Suppresses = Diagnostics.getSuppressSystemWarnings();
  Diagnostics.setSuppressSystemWarnings(false);
  bool IsShown = !Diagnostics.isIgnored(ID, Place);
  Diagnostics.setSuppressSystemWarnings(Suppresses);
  return IsShown;
}

/// Sema holds a function's errors back until it finds that device code names
/// it, even where that is never emitted. A marker among them tells when it
/// does.
void InstantiationSkipper::watchForDeviceCalls(FunctionDecl &F) {
  if (!CallMarker)
    CallMarker = CI.getDiagnostics().getCustomDiagID(DiagnosticsEngine::Remark,
                                                     "device code names %0");
  CI.getSema().DeviceDeferredDiags[&F].emplace_back(
      F.getLocation(), CI.getSema().PDiag(*CallMarker) << &F);
}

bool InstantiationSkipper::takeDiagnostic(const Diagnostic &Info) {
  if (Info.getID() != CallMarker) {
    noteOccasion(Info.getID(), Info.getLocation());
    return false;
  }
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto *Named = reinterpret_cast<const NamedDecl *>(Info.getRawArg(0));
  NamedOnDevice.insert(Named->getCanonicalDecl());
  return true;
}

/// A warning that is off here may stand for one that is on.
void InstantiationSkipper::noteOccasion(unsigned ID, SourceLocation Place) {
  if (!Own || !Effects || Now == Phase::Parsing)
    return;
  DiagnosticsEngine &Diagnostics = CI.getDiagnostics();
  const SourceManager &Sources = CI.getSourceManager();
  switch (ID) {
  // Only the first use gets it, and in another source that is another one.
  case diag::warn_func_template_missing:
  case diag::warn_var_template_missing:
    if (!Diagnostics.isIgnored(
            ID, Sources.getLocForStartOfFile(Sources.getMainFileID())))
      Effects->noteUnknownCause();
    break;
  // A system header gets it if code outside those has begun the instantiation.
  case diag::warn_deprecated:
  case diag::warn_deprecated_message:
    if (isShownInSystemHeader(Diagnostics, ID, Place))
      noteDiagnostic(DiagnosticsEngine::Warning, Place);
    break;
  // It would be "not needed" if a skipped function had named it.
  case diag::warn_unused_const_variable:
  case diag::warn_unused_function:
  case diag::warn_unused_member_function:
  case diag::warn_unused_template:
  case diag::warn_unused_variable:
    HasEffect |=
        CI.getSema().CodeSynthesisContexts.empty() &&
        Own->Scope.contains(Place) &&
        !Diagnostics.isIgnored(diag::warn_unneeded_internal_decl, Place);
    break;
  default:
    break;
  }
}

void InstantiationSkipper::functionUse(const FunctionDecl &F) {
  if (!Effects)
    return;
  Effects->noteUse(F);
  Reuser->noteUse(F);
}

void InstantiationSkipper::variableUse(const VarDecl &Variable) {
  if (!Effects)
    return;
  Effects->noteUse(Variable);
  Reuser->noteUse(Variable);
}

bool InstantiationSkipper::takesStub(const FunctionDecl &F) {
  if (Now != Phase::Instantiating || !IsCertifiable || !Reuser->takesStub(F))
    return false;
  noteStub(F);
  return true;
}

void InstantiationSkipper::noteStub(const FunctionDecl &F) {
  Effects->noteStub(F);
  SnapshotSession::current().Stubs = SnapshotSession::SkipState::Unconfirmed;
}

/// The code for a directive depends on the addresses of its declarations, and
/// those on all that has been instantiated before.
void InstantiationSkipper::openMPDirective() {
  HasSeenDirective = true;
  HasEffect |= Now != Phase::Parsing;
}

/// A closed template that asks for the same entity then has no effect, in this
/// unit alone.
void InstantiationSkipper::explicitInstantiation(const Decl &D, unsigned Kind) {
  if (Own)
    Explicit.emplace_back(&D, Kind);
}

/// Outside functions and initialisers, as in an alias template, lambdas are
/// numbered in the order in which any code asks for them.
void InstantiationSkipper::lambda(const CXXRecordDecl &Closure) {
  HasEffect |=
      Own && !CI.getSema().CodeSynthesisContexts.empty() &&
      !Closure.isDependentContext() &&
      !Closure.getDeclContext()->isFunctionOrMethod() &&
      !isa_and_nonnull<VarDecl, FieldDecl>(Closure.getLambdaContextDecl()) &&
      Own->Scope.contains(Closure.getLocation());
}

/// A class that defines a friend which is declared elsewhere changes what other
/// code can call. Another source may be the one to declare it, or to define it.
void InstantiationSkipper::noteFriend(const FunctionDecl &F,
                                      bool ClassMayBeClosed) {
  bool IsDeduced = F.getReturnType()->isUndeducedType();
  if (!F.isThisDeclarationInstantiatedFromAFriendDefinition()) {
    HasEffect |= ClassMayBeClosed && (IsDeduced || F.isConstexpr()) &&
                 F.isFirstDecl() &&
                 is_contained({FunctionDecl::TK_NonTemplate,
                               FunctionDecl::TK_MemberSpecialization},
                              F.getTemplatedKind());
    return;
  }
  Friends.push_back(&F);
  if (ClassMayBeClosed) {
    LookedUp.insert(F.getDeclName());
    HasEffect |= IsDeduced;
  }
}

void InstantiationSkipper::HandleTagDeclDefinition(TagDecl *Tag) {
  if (!Reuser)
    return;
  Reuser->noteDefinition(*Tag);
  const auto *Class = dyn_cast<CXXRecordDecl>(Tag);
  if (!Class || !Class->hasFriends())
    return;
  for (const FriendDecl *Friend : Class->friends())
    if (const FunctionDecl *F = Friend->getFriendDecl()
                                    ? Friend->getFriendDecl()->getAsFunction()
                                    : nullptr)
      noteFriend(*F, mayBeClosed(*Class));
}

void InstantiationSkipper::HandleCXXImplicitFunctionInstantiation(
    FunctionDecl *F) {
  HasEffect |= F->hasAttr<UsedAttr>() && mayBeClosed(*F);
  if (IsCertifiable)
    consider(*F);
}

/// Clang marks every constexpr variable as constant memory, but emits it only
/// if device code uses it.
void InstantiationSkipper::HandleCXXStaticMemberVarInstantiation(
    VarDecl *Variable) {
  HasEffect |=
      any_of(Variable->attrs(),
             [](const Attr *A) {
               return isa<UsedAttr, OMPDeclareTargetDeclAttr,
                          OMPThreadPrivateDeclAttr, OMPAllocateDeclAttr>(A) ||
                      (!A->isImplicit() &&
                       isa<CUDADeviceAttr, CUDAConstantAttr, CUDASharedAttr,
                           HIPManagedAttr>(A));
             }) &&
      mayBeClosed(*Variable);
}

/// A skipped function might have completed the type, which shows in the
/// alignment and size that a pointer to it is given.
void InstantiationSkipper::completeness(const clang::Type &T, bool IsComplete) {
  if (Now != Phase::Emitting || !IsCertifiable)
    return;
  const TagDecl *Tag = T.getBaseElementTypeUnsafe()->getAsTagDecl();
  if (!Tag || (!isa<ClassTemplateSpecializationDecl>(Tag) &&
               !Tag->getDeclContext()->isRecord()))
    return;
  Reuser->noteQuery(*Tag, IsComplete);
  HasEffect |= !IsComplete && HasSkipped && mayBeClosed(*Tag);
}

} // namespace gpuir
