// Following a unit, giving out stubs, and checking what comes of them.

#include "frontend/snapshot/CodeReuser.h"
#include "codegen/Unit.h"
#include "codegen/link/PreloadedLibraries.h"
#include "codegen/passes/CanonicalForm.h"
#include "frontend/internals/RecordTypes.h"
#include "frontend/snapshot/SnapshotSession.h"
#include "clang/AST/Attr.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"
#include "llvm/ADT/StableHashing.h"
#include <ranges>

using namespace llvm;
using namespace clang;

namespace gpuir {

std::optional<CallOperator> CallOperator::of(const Decl *D) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(D);
  if (!Method || Method->getOverloadedOperator() != OO_Call)
    return std::nullopt;
  const SourceManager &Sources = D->getASTContext().getSourceManager();
  SourceLocation Place = Sources.getExpansionLoc(D->getLocation());
  PresumedLoc At = Sources.getPresumedLoc(Place);
  if (At.isInvalid())
    return std::nullopt;
  return {{At.getFilename(), At.getLine(), Sources.isWrittenInMainFile(Place),
           Sources.isInSystemHeader(Place)}};
}

const Decl *CodeReuser::declOf(const GlobalValue &Symbol) const {
  return Generator.GetDeclForMangledName(Symbol.getName());
}

uint64_t CodeReuser::hashOf(const Decl &D) {
  auto [Is, Hash] = Headers.describe(D);
  return Is == HeaderScope::Open ? 0 : Hash;
}

void CodeReuser::start(std::string NewKey, bool MayUseStubs) {
  Key = std::move(NewKey);
  std::unique_ptr<MemoryBuffer> Entry =
      SnapshotSession::current().cache().get(Key);
  if (!Entry || !deserialize(Entry->getBuffer(), Old) || !MayUseStubs ||
      Headers.canSeeRest(*S.getASTContext().getTranslationUnitDecl(),
                         StringSet<>(from_range, Old.LookedUp)))
    Old = {.IsRevoked = Old.IsRevoked};
  for (const StoredUnit::Definition &Stored :
       make_second_range(Old.Definitions))
    if (Stored.Function)
      Stubbable.insert(Stored.Function);
}

void CodeReuser::noteRequest(const FunctionDecl &F) {
  if (!Key.empty() && !F.isDefined() &&
      Headers.describe(F).Is == HeaderScope::Closed)
    Requested.insert(F.getCanonicalDecl());
}

bool CodeReuser::skips(const FunctionDecl &F) {
  bool IsIdle = Requested.contains(F.getCanonicalDecl()) &&
                binary_search(Old.Idle, hashOf(F));
  HasSkips |= IsIdle;
  return IsIdle;
}

bool CodeReuser::takesStub(const FunctionDecl &F) {
  if (!Requested.contains(F.getCanonicalDecl()) ||
      !Stubbable.contains(hashOf(F)))
    return false;
  Stubs.insert(F.getCanonicalDecl());
  return true;
}

void CodeReuser::noteDefinition(const TagDecl &Class) {
  if (S.CodeSynthesisContexts.empty() &&
      !isa<ClassTemplateSpecializationDecl>(Class))
    return;
  const Decl *&Cause =
      Classes.emplace_back(Class.getCanonicalDecl(), nullptr).second;
  for (const Sema::CodeSynthesisContext &Outer : S.CodeSynthesisContexts)
    if (Outer.Kind == Sema::CodeSynthesisContext::TemplateInstantiation &&
        Requested.contains(Outer.Entity->getCanonicalDecl())) {
      Cause = Outer.Entity->getCanonicalDecl();
      break;
    }
}

/// No function that Sema is now instantiating is to get a stub.
void CodeReuser::keepInstantiating() {
  for (const Sema::CodeSynthesisContext &Outer : S.CodeSynthesisContexts)
    if (isa_and_nonnull<FunctionDecl>(Outer.Entity))
      FirstToName.insert(Outer.Entity->getCanonicalDecl());
}

void CodeReuser::noteCName(const NamedDecl &D) {
  if (D.getIdentifier())
    ByCName[D.getName()].insert(D.getCanonicalDecl());
}

void CodeReuser::noteUse(const FunctionDecl &F) {
  if (!F.isInlined() && F.hasAttr<CUDADeviceAttr>() && F.isExternC())
    noteCName(F);
  if (F.hasAttr<CUDAGlobalAttr>() && !F.isUsed())
    keepInstantiating();
}

void CodeReuser::noteUse(const VarDecl &Variable) {
  ASTContext &AST = S.getASTContext();
  if (Variable.isExternC())
    noteCName(Variable);
  if (Variable.hasAttr<CUDASharedAttr>() || Variable.hasExternalStorage())
    return;
  // The module lists an exported variable once anything has used it.
  bool IsListed =
      !Variable.isUsed() &&
      !isDiscardableGVALinkage(AST.GetGVALinkageForVariable(&Variable));
  bool IsKept =
      !AST.CUDADeviceVarODRUsedByHost.contains(&Variable) &&
      is_contained({CUDAFunctionTarget::Host, CUDAFunctionTarget::HostDevice},
                   S.CUDA().CurrentTarget());
  if (IsListed || IsKept)
    keepInstantiating();
}

void CodeReuser::noteQuery(const TagDecl &Class, bool IsComplete) {
  if (Key.empty())
    return;
  Queried.insert(Class.getCanonicalDecl());
  HasIncomplete |= !IsComplete && hashOf(Class);
}

bool CodeReuser::hasRequired() {
  DenseSet<uint64_t> Present;
  for (const Decl *D : Requested)
    Present.insert(hashOf(*D));
  for (const TagDecl *Class : make_first_range(Classes))
    Present.insert(hashOf(*Class));
  return all_of(Old.Required,
                [&](uint64_t Hash) { return Present.contains(Hash); });
}

/// A body may add to other lists, as to the formats of a buffered `printf`.
static bool hasUnknownMetadata(const llvm::Module &M) {
  return any_of(M.named_metadata(), [](const NamedMDNode &List) {
    return !is_contained({"llvm.dbg.cu", "llvm.errno.tbaa", "llvm.ident",
                          "llvm.module.flags", "nvvm.annotations",
                          "nvvmir.version", "opencl.ocl.version"},
                         List.getName());
  });
}

/// Most of these show in which order Clang has come to things, even in the
/// canonical form. A kernel that device code names stands where that first
/// does.
bool CodeReuser::moduleMayShowStubs() const {
  const llvm::Module &M = *Generator.GetModule();
  return HasIncomplete || hasUnknownMetadata(M) ||
         hasUnusualNames(M.getContext()) ||
         M.getNamedGlobal("llvm.global.annotations") ||
         !S.getASTContext().CUDAExternalDeviceDeclODRUsedByHost.empty() ||
         any_of(M.globals(),
                [](const GlobalVariable &Variable) {
                  return Variable.isUsedByMetadata() &&
                         Variable.isDiscardableIfUnused();
                }) ||
         any_of(M, [](const Function &F) {
           return isKernel(F) &&
                  F.hasAddressTaken(nullptr, /*IgnoreCallbackUses=*/false,
                                    /*IgnoreAssumeLikeCalls=*/false,
                                    /*IngoreLLVMUsed=*/true);
         });
}

decltype(StoredUnit::Roots) CodeReuser::findRoots() {
  const llvm::Module &M = *Generator.GetModule();
  auto Listed = listedSymbols(M);
  EffectTracker::DeclSet Kept = keptForHost(S.getASTContext());
  decltype(StoredUnit::Roots) Roots;
  for (const GlobalValue &Symbol : M.global_values()) {
    if (!isEmittedAnyway(Symbol) && !Listed.contains(&Symbol))
      continue;
    // What has no declaration has come with stored code.
    const Decl *D = declOf(Symbol);
    uint64_t Name = xxh3_64bits(Symbol.getName());
    if (D ? hashOf(*D) != 0 : Old.Definitions.contains(Name))
      Roots[Name] = {Listed.contains(&Symbol),
                     D && Kept.contains(D->getCanonicalDecl())};
  }
  return Roots;
}

/// A variable has another linkage, and perhaps another name, if the host uses
/// it.
bool CodeReuser::keepsSameVariables() {
  auto Kept = std::views::filter(
      [](const auto &Root) { return Root.second.IsUsedByHost; });
  auto Roots = findRoots();
  return std::ranges::equal(Roots | Kept, Old.Roots | Kept);
}

TypeKeys CodeReuser::findTypeKeys() {
  TypeKeys Found;
  for (const RecordType &One : recordTypes())
    if (uint64_t Hash = hashOf(*One.Record))
      Found[One.Type] = stable_hash_combine(Hash, One.IsBase);
  return Found;
}

bool CodeReuser::refute(bool ForGood) const {
  SnapshotSession::current().cache().put(
      Key, serialize(StoredUnit{.IsRevoked = ForGood}));
  return false;
}

bool CodeReuser::replaceStubs() {
  llvm::Module &M = *Generator.GetModule();
  if (!hasRequired() || !keepsSameVariables())
    return refute(/*ForGood=*/false);
  std::vector<Function *> Emitted;
  for (const FunctionDecl *F : Stubs)
    if (Function *Stub = M.getFunction(Generator.GetMangledName(
            F->hasAttr<CUDAGlobalAttr>()
                ? GlobalDecl(F, KernelReferenceKind::Kernel)
                : GlobalDecl(F))))
      Emitted.push_back(Stub);
  Keys = findTypeKeys();
  return Emitted.empty() || Old.Code.replace(Emitted, M, Keys) ||
         refute(/*ForGood=*/true);
}

bool CodeReuser::confirm(bool MayDiffer) {
  if (MayDiffer || moduleMayShowStubs())
    return refute(/*ForGood=*/true);
  // Clang emits an inline function only for a call that it has seen itself.
  auto LacksDefinition = [&](const Function &F) {
    const auto *D =
        dyn_cast_or_null<FunctionDecl>(F.isDeclaration() ? declOf(F) : nullptr);
    return D && D->isDefined() &&
           Old.Definitions.contains(xxh3_64bits(F.getName()));
  };
  if (any_of(*Generator.GetModule(), LacksDefinition) ||
      !std::ranges::includes(findRoots(), Old.Roots))
    return refute(/*ForGood=*/false);

  for (const Function &F : *Generator.GetModule())
    if (auto Stored = Old.Definitions.find(xxh3_64bits(F.getName()));
        Stored != Old.Definitions.end() && Stored->second.Operator) {
      const StoredUnit::Definition &Own = Stored->second;
      CallOperator &First =
          Operators.try_emplace(Own.Class, *Own.Operator).first->second;
      First = std::min(First, *Own.Operator);
    }
  return true;
}

std::optional<CallOperator>
CodeReuser::findOperator(const CXXRecordDecl &Class) {
  if (Operators.empty())
    return std::nullopt;
  auto Found = Operators.find(hashOf(Class));
  return Found == Operators.end() ? std::nullopt : std::optional(Found->second);
}

} // namespace gpuir
