// Deciding what to skip, checking the module, and certifying.

#include "frontend/snapshot/InstantiationSkipper.h"
#include "frontend/snapshot/SnapshotSession.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace clang;

namespace gpuir {

using SkipState = SnapshotSession::SkipState;

static bool isDevicePass(const CompilerInstance &CI) {
  return CI.getLangOpts().isTargetDevice();
}

/// Sema asks an external source for more instantiations just before it starts
/// on its own, at the end of the unit.
class InstantiationSkipper::EndOfUnitHook final : public ExternalSemaSource {
public:
  explicit EndOfUnitHook(InstantiationSkipper &Owner) : Owner(Owner) {}

  void ReadPendingInstantiations(
      SmallVectorImpl<std::pair<ValueDecl *, SourceLocation>> &) override {
    if (Owner.Now == Phase::Parsing)
      Owner.beforeInstantiating();
  }

private:
  InstantiationSkipper &Owner;
};

bool keepsUnusedDeclarations(const CompilerInvocation &How) {
  return How.getLangOpts().EmitAllDecls ||
         How.getCodeGenOpts().KeepStaticConsts ||
         How.getCodeGenOpts().KeepPersistentStorageVariables;
}

void InstantiationSkipper::attach() {
  // Full debug info describes a class only if some code has needed it.
  if (!CI.getLangOpts().CPlusPlus ||
      keepsUnusedDeclarations(CI.getInvocation()) ||
      CI.getLangOpts().OffloadImplicitHostDeviceTemplates ||
      CI.getLangOpts().OpenCL || CI.getCodeGenOpts().hasReducedDebugInfo())
    return;
  CI.getSema().addExternalSource(makeIntrusiveRefCnt<EndOfUnitHook>(*this));
  setSemaObserver(this);
}

bool InstantiationSkipper::Prefix::seesRest(const ASTContext &AST,
                                            const Certificate &Of) const {
  return Scope.canSeeRest(*AST.getTranslationUnitDecl(),
                          StringSet<>(from_range, Of.LookedUp));
}

bool InstantiationSkipper::Prefix::lists(
    std::vector<uint64_t> Certificate::*List, const FunctionDecl &F) {
  if ((Known.*List).empty())
    return false;
  auto [Is, Hash] = Scope.describe(F);
  return Is == HeaderScope::Closed && binary_search(Known.*List, Hash);
}

static bool isRedeclared(const FunctionDecl *F) {
  return F->getFirstDecl() != F->getMostRecentDecl();
}

void InstantiationSkipper::endHeadersAt(unsigned MainFileOffset,
                                        std::string Digest) {
  HeadersHaveDirective = HasSeenDirective;
  Own.emplace(HeaderScope(CI.getSourceManager(), MainFileOffset),
              std::move(Digest));
  if (Shared && !HasEffect && none_of(Friends, isRedeclared) &&
      Shared->Scope.sizeOfLaterHeaders() <
          SnapshotSession::BytesWorthASnapshot &&
      !Shared->seesRest(CI.getASTContext(), {}))
    return;
  Shared.emplace(*Own);
  HasEffect = false;
  Effects.emplace(CI.getSema());
  Reuser.emplace(CI.getSema(), Generator, Shared->Scope);
  LookedUp.clear();
  LookedUpElsewhere.clear();
  Friends.clear();
  Explicit.clear();
}

size_t InstantiationSkipper::moduleSize() const {
  return Generator.GetModule()->size() + Generator.GetModule()->global_size();
}

/// A call of an empty function is spared some warnings. And a device variable
/// may have a constructor and a destructor only if those are empty.
static bool emptinessMayShow(const FunctionDecl &F,
                             const FunctionDecl &Pattern) {
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(F) && F.param_empty())
    return F.getLangOpts().CUDA &&
           (Pattern.hasTrivialBody() || Pattern.isDefaulted());
  return !F.param_empty() && Pattern.hasTrivialBody();
}

/// Whether nothing but a call depends on the body of \p F.
static bool canBeSkipped(const FunctionDecl &F) {
  const FunctionDecl *Pattern = F.getTemplateInstantiationPattern();
  return Pattern && !F.isDefined() && !F.isConstexpr() &&
         !F.getReturnType()->isUndeducedType() &&
         !emptinessMayShow(F, *Pattern) &&
         is_contained(
             {TSK_ImplicitInstantiation, TSK_ExplicitInstantiationDeclaration},
             F.getTemplateSpecializationKindForInstantiation()) &&
         none_of(F.attrs(),
                 IsaPred<CUDAGlobalAttr, UsedAttr, OMPDeclareTargetDeclAttr>);
}

void InstantiationSkipper::consider(FunctionDecl &F) {
  Reuser->noteRequest(F);
  if (!canBeSkipped(F) || Own->Scope.describe(F).Is != HeaderScope::Closed)
    return;
  Candidates.push_back(&F);
  // For CUDA, Sema lists all that device code names once it has any marker.
  if (CI.getLangOpts().CUDA ? Candidates.size() == 1 : isDevicePass(CI))
    watchForDeviceCalls(F);
  auto Lists = [&](std::vector<uint64_t> Certificate::*List) {
    return Own->lists(List, F) || Shared->lists(List, F);
  };
  if (Lists(&Certificate::Needed))
    return;
  if (!Lists(&Certificate::Harmless)) {
    if (!Reuser->skips(F))
      return;
    noteStub(F);
  }
  F.setHasSkippedBody();
  HasSkipped = true;
  SnapshotSession::current().Skip = SkipState::Unconfirmed;
}

void InstantiationSkipper::findCertificate(Prefix &Headers, StringRef Source) {
  std::vector<uint64_t> Given;
  for (auto [D, Kind] : Explicit)
    if (auto [Is, Hash] = Headers.Scope.describe(*D); Is != HeaderScope::Open)
      append_values(Given, Hash, Kind);
  Headers.Key = digestOf(serialize(Headers.Digest, Given, Source));

  const SnapshotSession &Session = SnapshotSession::current();
  if (Session.Skip != SkipState::Allowed)
    return;
  Headers.Known = Certificate::load(Session.cache(), Headers.Key);
  if (!Headers.Known.Harmless.empty() &&
      Headers.seesRest(CI.getASTContext(), Headers.Known))
    Headers.Known = {.IsRevoked = Headers.Known.IsRevoked};
}

void InstantiationSkipper::beforeInstantiating() {
  Now = Phase::Instantiating;
  // The check of effects such as `nonblocking` reads the bodies of callees.
  IsCertifiable = Own && !HasEffect && !HeadersHaveDirective &&
                  !CI.getASTContext().hasAnyFunctionEffects() &&
                  !CI.getDiagnostics().hasErrorOccurred();
  if (!IsCertifiable)
    return;
  ModuleSizeBefore = moduleSize();
  const SnapshotSession &Session = SnapshotSession::current();
  const SnapshotUnit &Unit = Session.unit();
  findCertificate(*Own, Unit.Files.absolute(Unit.SourcePath));
  findCertificate(*Shared, "");
  if (Own->Known.IsRevoked)
    Own->Known = Shared->Known = {};
  if (!Session.CodeKey.empty())
    Reuser->start(digestOf(serialize(Shared->Key, Session.CodeKey)),
                  Session.Stubs == SkipState::Allowed);
  for (ValueDecl *D : make_first_range(CI.getSema().PendingInstantiations))
    if (auto *F = dyn_cast<FunctionDecl>(D))
      consider(*F);
}

/// What the code generator emits amid the instantiations depends on their
/// order. Afterwards it goes by the order of the uses.
void InstantiationSkipper::HandleTranslationUnit(ASTContext &AST) {
  Now = Phase::Emitting;
  if (IsCertifiable && !AST.getDiagnostics().hasErrorOccurred())
    HasEffect |= moduleSize() != ModuleSizeBefore;
}

static bool namesUnnamedType(const MDNode *Tag,
                             DenseSet<const MDNode *> &Seen) {
  return Tag && Seen.insert(Tag).second &&
         any_of(Tag->operands(), [&](const Metadata *Field) {
           const auto *Name = dyn_cast<MDString>(Field);
           return Name ? Name->getString().contains("$_")
                       : namesUnnamedType(dyn_cast<MDNode>(Field), Seen);
         });
}

static bool accessesUnnamedType(const llvm::Module &M) {
  DenseSet<const MDNode *> Seen;
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      for (unsigned Kind : {LLVMContext::MD_tbaa, LLVMContext::MD_tbaa_struct})
        if (namesUnnamedType(I.getMetadata(Kind), Seen))
          return true;
  return false;
}

/// Unnamed types are numbered as the mangler meets them, in any instance. And
/// OpenMP emits variables in the order of a hash table that holds every
/// instance of a variable.
bool InstantiationSkipper::moduleMayShowSkips() {
  const llvm::Module &M = *Generator.GetModule();
  unsigned TargetVariables = 0;
  bool HasUnnamedType = false;
  if (const NamedMDNode *Table = M.getNamedMetadata("omp_offload.info"))
    for (const MDNode *Entry : Table->operands()) {
      TargetVariables += isa<MDString>(Entry->getOperand(1));
      for (const MDOperand &Field : Entry->operands())
        if (const auto *Name = dyn_cast<MDString>(Field))
          HasUnnamedType |= Name->getString().contains("$_");
    }
  if (HasUnnamedType || TargetVariables > 1)
    return true;
  if (!isDevicePass(CI))
    return false;
  return any_of(M.global_values(),
                [](const GlobalValue &Symbol) {
                  return Symbol.getName().contains("$_");
                }) ||
         accessesUnnamedType(M) ||
         any_of(M.getIdentifiedStructTypes(),
                std::mem_fn(&StructType::isOpaque));
}

/// A call that is never emitted may still be an error.
EffectTracker::DeclSet InstantiationSkipper::calledOnDevice() const {
  EffectTracker::DeclSet Called = NamedOnDevice;
  if (isDevicePass(CI))
    for (const Function &F : *Generator.GetModule())
      if (const Decl *D = Generator.GetDeclForMangledName(F.getName()))
        Called.insert(D->getCanonicalDecl());
  if (CI.getLangOpts().CUDA)
    for (const FunctionDecl *F :
         make_first_range(CI.getSema().CUDA().DeviceKnownEmittedFns))
      Called.insert(F);
  return Called;
}

/// A function that has been instantiated may call one that has been skipped.
std::vector<std::string> InstantiationSkipper::namesLookedUp() const {
  std::vector<std::string> Names = Own->Known.LookedUp;
  append_range(Names, Shared->Known.LookedUp);
  for (DeclarationName Name : LookedUp)
    Names.push_back(Name.getAsString());
  for (DeclarationName Name : LookedUpElsewhere)
    Names.push_back(HeaderScope::notGlobal(Name));
  return Names;
}

/// Adds what this compilation has found out to the certificate of \p Headers.
void InstantiationSkipper::certify(
    Prefix &Headers, const EffectTracker::DeclSet &Called,
    const std::optional<EffectTracker::DeclSet> &Causes) {
  Certificate New;
  for (const FunctionDecl *F : Candidates) {
    if (&Headers != &*Own && F->hasAttr<CUDADeviceAttr>())
      continue;
    auto [Is, Hash] = Headers.Scope.describe(*F);
    if (Is != HeaderScope::Closed)
      continue;
    if (Called.contains(F->getCanonicalDecl()))
      New.Needed.push_back(Hash);
    else if (Causes && !Causes->contains(F->getCanonicalDecl()))
      New.Harmless.push_back(Hash);
  }
  if (!Certificate(Headers.Known).add(New))
    return;

  New.LookedUp = namesLookedUp();
  if (Headers.seesRest(CI.getASTContext(), New))
    New = {.Needed = std::move(New.Needed)};
  New.addTo(SnapshotSession::current().cache(), Headers.Key);
}

/// So a skipped function might have had it instantiated, and emitted, sooner.
static bool isQueuedAtEachUse(const Decl *D) {
  const auto *F = dyn_cast<FunctionDecl>(D);
  return F && F->hasBody() &&
         F->getTemplateSpecializationKindForInstantiation() ==
             TSK_ExplicitInstantiationDeclaration;
}

/// So a class that a skipped function instantiates might have defined it.
static bool isUndefinedFriend(const Decl *D) {
  const auto *F = dyn_cast<FunctionDecl>(D);
  return F && F->getFriendObjectKind() != Decl::FOK_None && !F->isDefined() &&
         !F->getTemplateInstantiationPattern();
}

bool InstantiationSkipper::replaceStubs() {
  if (!Reuser || !Reuser->isInUse() || Reuser->replaceStubs())
    return true;
  SnapshotSession::current().Stubs = SkipState::Refuted;
  return false;
}

void InstantiationSkipper::conclude() {
  if (!IsCertifiable || (Candidates.empty() && !Reuser->hasRequests()))
    return;
  SnapshotSession &Session = SnapshotSession::current();
  EffectTracker::DeclSet Called = calledOnDevice();
  bool MayDiffer =
      HasEffect || moduleMayShowSkips() || any_of(Called, isQueuedAtEachUse) ||
      any_of(Called, isUndefinedFriend) || any_of(Friends, isRedeclared);
  if (Reuser->isInUse()) {
    Session.Stubs =
        Reuser->confirm(MayDiffer) ? SkipState::Confirmed : SkipState::Refuted;
    if (Session.Stubs == SkipState::Refuted)
      return;
  }
  if (MayDiffer)
    return Certificate{.IsRevoked = true}.addTo(Session.cache(), Own->Key);

  if (HasSkipped && none_of(Candidates, [&](const FunctionDecl *F) {
        return F->hasSkippedBody() && Called.contains(F->getCanonicalDecl());
      }))
    Session.Skip = SkipState::Confirmed;
  // Later callers then get no warning that they lack a `return`.
  for (const FunctionDecl *F : Candidates)
    if (F->hasAttr<InferredNoReturnAttr>())
      Effects->noteCause(*F);
  auto Matters = [&](const Decl &D) { return mayBeClosed(D); };
  std::optional<EffectTracker::DeclSet> Causes = Effects->findCauses(Matters);
  certify(*Own, Called, Causes);
  certify(*Shared, Called, Causes);

  std::optional<EffectTracker::DeclSet> Noisy =
      Effects->findCausesOfMessages(Matters);
  if (!Noisy || Session.Skip == SkipState::Unconfirmed)
    return;
  std::erase_if(Candidates, [&](const FunctionDecl *F) {
    return F->hasSkippedBody() || Called.contains(F->getCanonicalDecl()) ||
           (Causes && !Causes->contains(F->getCanonicalDecl()));
  });
  Reuser->choose(*Noisy, Candidates, namesLookedUp());
}

} // namespace gpuir
