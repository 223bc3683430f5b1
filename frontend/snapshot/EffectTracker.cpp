#include "frontend/snapshot/EffectTracker.h"
#include "clang/AST/Attr.h"
#include "clang/Sema/Sema.h"

using namespace llvm;
using namespace clang;

namespace gpuir {

EffectTracker::DeclSet keptForHost(const ASTContext &AST) {
  EffectTracker::DeclSet Kept;
  for (const Decl *D : AST.CUDADeviceVarODRUsedByHost)
    Kept.insert(D->getCanonicalDecl());
  for (const Decl *D : AST.CUDAExternalDeviceDeclODRUsedByHost)
    Kept.insert(D->getCanonicalDecl());
  return Kept;
}

EffectTracker::EffectTracker(Sema &S)
    : S(S), KeptBefore(keptForHost(S.getASTContext())) {}

/// The function whose body Sema is at, if it is at nothing more particular.
static const FunctionDecl *
findBody(ArrayRef<Sema::CodeSynthesisContext> Contexts) {
  using Context = Sema::CodeSynthesisContext;
  for (const Context &Inner : reverse(Contexts))
    switch (Inner.Kind) {
    case Context::LambdaExpressionSubstitution:
    case Context::InitializingStructuredBinding:
    case Context::RewritingOperatorAsSpaceship:
      break;
    case Context::TemplateInstantiation:
    case Context::DefiningSynthesizedFunction:
      return dyn_cast<FunctionDecl>(Inner.Entity);
    default:
      return nullptr;
    }
  return nullptr;
}

/// What the parser itself uses is never skipped.
void EffectTracker::add(const Decl &Used) {
  if (S.CodeSynthesisContexts.empty())
    return;
  const FunctionDecl *User = findBody(S.CodeSynthesisContexts);
  Use New = {Used.getCanonicalDecl(),
             User ? User->getCanonicalDecl() : nullptr};
  // Sema tells of most calls twice.
  if (Uses.empty() || Uses.back() != New)
    Uses.push_back(New);
}

static bool hasDeducedResult(const FunctionDecl &F) {
  return F.getDeclaredReturnType()->getContainedAutoType();
}

void EffectTracker::noteUse(const FunctionDecl &F) {
  if (S.isUnevaluatedContext() && !F.isConstexpr() && !hasDeducedResult(F))
    return;
  if (F.hasAttr<CUDAGlobalAttr>())
    Origins.push_back(F.getCanonicalDecl());
  add(F);
}

/// Each use of an instance that is pending moves it up in the queue, and so in
/// the module.
void EffectTracker::noteUse(const VarDecl &Variable) {
  if (isTemplateInstantiation(Variable.getTemplateSpecializationKind()) &&
      !Variable.mightBeUsableInConstantExpressions(S.getASTContext()))
    Origins.push_back(Variable.getCanonicalDecl());
  add(Variable);
}

static bool isInTextOf(const FunctionDecl &Instance, SourceLocation Place,
                       const SourceManager &Sources) {
  const FunctionDecl *Pattern = Instance.getTemplateInstantiationPattern();
  if (!Pattern || Place.isInvalid())
    return false;
  CharSourceRange Text = Sources.getExpansionRange(Pattern->getSourceRange());
  return Sources.isPointWithin(Sources.getExpansionLoc(Place), Text.getBegin(),
                               Text.getEnd());
}

void EffectTracker::noteStub(const FunctionDecl &F) {
  Origins.push_back(F.getCanonicalDecl());
}

/// Only for CUDA and HIP is it known who uses a function.
void EffectTracker::noteCause(const FunctionDecl &F) {
  Messages.push_back(F.getCanonicalDecl());
  HasUnknownCause |= !S.getLangOpts().CUDA;
}

/// One about other text may be given only to the first function that asks.
void EffectTracker::noteDiagnostic(SourceLocation Place) {
  if (const FunctionDecl *F = findBody(S.CodeSynthesisContexts);
      F && isInTextOf(*F, Place, S.getSourceManager()))
    noteCause(*F);
  else
    noteUnknownCause();
}

/// Whether Sema may instantiate \p D with no use of it, and would not tell of a
/// second such occasion.
static bool hasSilentUses(const Decl &D) {
  const auto *F = dyn_cast<FunctionDecl>(&D);
  const auto *Method = dyn_cast<CXXMethodDecl>(&D);
  return F && (hasDeducedResult(*F) || F->getParentFunctionOrMethod() ||
               (Method && Method->isVirtual()));
}

std::optional<EffectTracker::DeclSet>
EffectTracker::findCauses(Filter Matters) {
  std::vector<const Decl *> All = Origins;
  append_range(All, Messages);
  for (const Decl *D : keptForHost(S.getASTContext()))
    if (!KeptBefore.contains(D))
      All.push_back(D);
  return findUsers(All, Matters);
}

std::optional<EffectTracker::DeclSet>
EffectTracker::findUsers(ArrayRef<const Decl *> Of, Filter Matters) {
  if (HasUnknownCause)
    return std::nullopt;
  DeclSet Causes;
  std::vector<const Decl *> Work;
  auto Add = [&](const Decl *D) {
    if (Matters(*D) && Causes.insert(D).second)
      Work.push_back(D);
  };
  for_each(Of, Add);
  if (Work.empty())
    return Causes;

  auto ByUsed = [](const Use &A, const Use &B) { return A.Used < B.Used; };
  sort(Uses, ByUsed);
  while (!Work.empty()) {
    const Decl *Cause = Work.back();
    Work.pop_back();
    if (hasSilentUses(*Cause))
      return std::nullopt;
    for (const Use &One : std::ranges::equal_range(Uses, Use{Cause}, ByUsed)) {
      if (!One.User)
        return std::nullopt;
      Add(One.User);
    }
  }
  return Causes;
}

} // namespace gpuir
