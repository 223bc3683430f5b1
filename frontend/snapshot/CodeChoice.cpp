// What CodeReuser stores for the next compilation.

#include "codegen/Unit.h"
#include "codegen/nvvm/Lower.h"
#include "codegen/passes/CanonicalForm.h"
#include "codegen/passes/Passes.h"
#include "codegen/target/Vendor.h"
#include "frontend/snapshot/CodeReuser.h"
#include "frontend/snapshot/SnapshotSession.h"
#include "clang/AST/Attr.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"

using namespace llvm;
using namespace clang;

namespace gpuir {

/// An undefined symbol has the attributes of the declaration that is used
/// first.
static bool declarationsDiffer(const Decl &D) {
  return any_of(D.redecls(), [](const Decl *Later) {
    return !Later->isFirstDecl() && any_of(Later->attrs(), [](const Attr *A) {
      return !A->isInherited() && !isa<CUDADeviceAttr, CUDASharedAttr>(A);
    });
  });
}

/// Whether the headers alone decide what \p Symbol is, and nothing of it lies
/// elsewhere in the module.
bool CodeReuser::canBeStored(const GlobalValue &Symbol) {
  if (!isa<Function, GlobalVariable>(Symbol) || Symbol.isUsedByMetadata())
    return false;
  const auto *F = dyn_cast<Function>(&Symbol);
  if (F && F->isIntrinsic())
    return !F->getParent()->getTargetTriple().isAMDGCN() ||
           !nvvm::isUnsupported(*F);
  const Decl *D = declOf(Symbol);
  if (!D)
    return Symbol.hasPrivateLinkage() || (F && F->isDeclaration()) ||
           Old.Definitions.contains(xxh3_64bits(Symbol.getName()));

  // A comment may move the lines of the source, and leave the headers the same.
  const SourceManager &Sources = S.getSourceManager();
  if (!hashOf(*D) || !Headers.contains(D->getLocation()) ||
      Sources.isWrittenInMainFile(Sources.getExpansionLoc(D->getLocation())) ||
      D->hasAttr<UsedAttr>())
    return false;
  if (!Symbol.isDeclaration())
    return true;
  if (declarationsDiffer(*D) || ByCName.lookup(Symbol.getName()).size() > 1)
    return false;
  if (F)
    return D->hasAttr<CUDADeviceAttr>() && !D->hasBody() &&
           cast<FunctionDecl>(D)->isExternC();
  // nvcc's dialect defines shared memory that has a size.
  return Symbol.getAddressSpace() != LocalSpace ||
         Vendor::of(*Symbol.getParent()).supplierOf(Symbol) != Supplier::Nobody;
}

/// In the module's order, which counts for static variables.
static Part symbolsReachedFrom(llvm::Module &M, SymbolTest IsRoot) {
  auto Reached = reachedFrom(M, IsRoot);
  Part Symbols;
  for (GlobalValue &Symbol : M.global_values())
    if (Reached.contains(&Symbol))
      Symbols.push_back(&Symbol);
  return Symbols;
}

/// Removes those that refer to something which cannot be stored.
void CodeReuser::keepStorable(FunctionHashes &Functions) {
  SetVector<const Value *> Unfit;
  for (const GlobalValue *Symbol : symbolsReachedFrom(
           *Generator.GetModule(), [&](const GlobalValue &Symbol) {
             return Functions.contains(&Symbol);
           }))
    if (!canBeStored(*Symbol))
      Unfit.insert(Symbol);
  // The list grows as it is walked.
  for (size_t Next = 0; Next != Unfit.size(); ++Next) {
    Functions.erase(Unfit[Next]);
    for (const User *U : Unfit[Next]->users()) {
      const auto *I = dyn_cast<Instruction>(U);
      Unfit.insert(I ? I->getFunction() : U);
    }
  }
}

/// Whether nothing but a call depends on the body of \p F, and Clang emits one
/// symbol for it.
static bool canHaveStub(const FunctionDecl &F) {
  return !isa<CXXConstructorDecl, CXXDestructorDecl>(F) && !F.isConstexpr() &&
         !F.getDeclaredReturnType()->getContainedAutoType() &&
         !F.getParentFunctionOrMethod() && !F.isDefaulted() &&
         !F.isNoReturn() && !F.hasAttr<InferredNoReturnAttr>() &&
         isa<CompoundStmt>(F.getBody()) && !F.hasTrivialBody() &&
         F.getTemplateSpecializationKindForInstantiation() ==
             TSK_ImplicitInstantiation;
}

bool CodeReuser::mayBeLeftOut(const FunctionDecl &F,
                              const EffectTracker::DeclSet &Noisy) const {
  const Decl *D = F.getCanonicalDecl();
  return Requested.contains(D) && !Noisy.contains(D) &&
         !FirstToName.contains(D);
}

/// The functions of the module that may get a stub next time.
CodeReuser::FunctionHashes
CodeReuser::findStubbable(const EffectTracker::DeclSet &Noisy) {
  FunctionHashes Found;
  for (const Function &Symbol : *Generator.GetModule()) {
    const auto *F = dyn_cast_or_null<FunctionDecl>(declOf(Symbol));
    if (!F) {
      if (uint64_t Hash = describe(Symbol).Function)
        Found[&Symbol] = Hash;
      continue;
    }
    // Only then has Sema given the messages that wait until a function is known
    // to be the device's.
    bool IsChecked =
        isKernel(Symbol) || S.CUDA().DeviceKnownEmittedFns.contains(F);
    if (!Symbol.isDeclaration() &&
        (Stubs.contains(F->getCanonicalDecl()) ||
         (IsChecked && mayBeLeftOut(*F, Noisy) && canHaveStub(*F))))
      Found[&Symbol] = hashOf(*F);
  }
  keepStorable(Found);
  return Found;
}

/// What has no declaration has come with stored code, or is the compiler's own.
StoredUnit::Definition CodeReuser::describe(const GlobalValue &Symbol) {
  const Decl *D = declOf(Symbol);
  if (!D) {
    auto Stored = Old.Definitions.find(xxh3_64bits(Symbol.getName()));
    return Stored == Old.Definitions.end() ? StoredUnit::Definition()
                                           : Stored->second;
  }
  StoredUnit::Definition Result = {.Operator = CallOperator::of(D)};
  if (Result.Operator)
    Result.Class = hashOf(*cast<CXXMethodDecl>(D)->getParent());
  return Result;
}

static void sortUniquely(auto &List) {
  sort(List);
  List.erase(unique(List), List.end());
}

/// What completes the classes that the code generator has asked about.
std::vector<uint64_t> CodeReuser::findRequired() {
  std::vector<uint64_t> Required = Old.Required;
  for (auto [Class, Cause] : Classes)
    if (Queried.contains(Class) && hashOf(*Class))
      Required.push_back(hashOf(Cause ? *Cause : *Class));
  sortUniquely(Required);
  return Required;
}

void CodeReuser::choose(const EffectTracker::DeclSet &Noisy,
                        ArrayRef<const FunctionDecl *> Uncalled,
                        std::vector<std::string> LookedUp) {
  if (Key.empty() || Old.IsRevoked)
    return;
  // What has not been confirmed is not passed on.
  if (!isInUse())
    Old = {};
  StoredUnit Next = {.Idle = Old.Idle, .LookedUp = std::move(LookedUp)};
  append_range(Next.LookedUp, Old.LookedUp);
  sortUniquely(Next.LookedUp);
  for (const FunctionDecl *F : Uncalled)
    if (mayBeLeftOut(*F, Noisy))
      Next.Idle.push_back(hashOf(*F));
  sortUniquely(Next.Idle);

  FunctionHashes Functions = findStubbable(Noisy);
  bool HasNews = Next.Idle.size() != Old.Idle.size() ||
                 any_of(make_second_range(Functions), [&](uint64_t Hash) {
                   return !Stubbable.contains(Hash);
                 });
  if (!HasNews || moduleMayShowStubs() ||
      Headers.canSeeRest(*S.getASTContext().getTranslationUnitDecl(),
                         StringSet<>(from_range, Next.LookedUp)))
    return;
  if (!isInUse())
    Keys = findTypeKeys();
  // Two types with one key could not be told apart.
  if (DenseSet<uint64_t>(from_range, make_second_range(Keys)).size() !=
      Keys.size())
    return;

  Next.Roots = findRoots();
  Next.Required = findRequired();
  Chosen = symbolsReachedFrom(
      *Generator.GetModule(),
      [&](const GlobalValue &Symbol) { return Functions.contains(&Symbol); });
  for (const GlobalValue *Symbol : Chosen) {
    StoredUnit::Definition Own = describe(*Symbol);
    Own.Function = Functions.lookup(Symbol);
    Next.Definitions[xxh3_64bits(Symbol->getName())] = std::move(Own);
  }
  New = std::move(Next);
}

void CodeReuser::store(llvm::Module &M) {
  if (!New)
    return;
  if (!Chosen.empty())
    New->Code = StoredCode(M, Chosen, Keys);
  SnapshotSession::current().cache().put(Key, serialize(*New));
  New.reset();
}

} // namespace gpuir
