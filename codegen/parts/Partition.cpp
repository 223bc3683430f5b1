#include "codegen/parts/Partition.h"
#include "codegen/Unit.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace gpuir {
namespace {

class ReferenceGraph {
public:
  /// \p Root first.
  Part reachedFrom(GlobalValue &Root);

  /// About how long the optimiser takes over \p Symbol: the number of its
  /// instructions once all its calls are inlined, and its loops are unrolled
  /// as their pragmas ask.
  uint64_t costOf(const GlobalValue &Symbol);

  /// Metadata on the way has referred to a symbol.
  bool HasHiddenReference = false;

private:
  ArrayRef<GlobalValue *> referencesOf(GlobalValue &Symbol);
  void checkMetadata(const Metadata *Node);

  DenseMap<const GlobalValue *, std::vector<GlobalValue *>> References;
  SmallPtrSet<const Metadata *, 32> Checked;
  DenseMap<const GlobalValue *, uint64_t> Costs;
};

} // namespace

void ReferenceGraph::checkMetadata(const Metadata *Node) {
  if (const auto *Wrapped = dyn_cast_or_null<ConstantAsMetadata>(Node))
    HasHiddenReference |= !isa<ConstantData>(Wrapped->getValue());
  else if (const auto *Tuple = dyn_cast_or_null<MDTuple>(Node);
           Tuple && Checked.insert(Tuple).second)
    for (const Metadata *Operand : Tuple->operands())
      checkMetadata(Operand);
}

ArrayRef<GlobalValue *> ReferenceGraph::referencesOf(GlobalValue &Symbol) {
  auto [Entry, IsNew] = References.try_emplace(&Symbol);
  if (!IsNew)
    return Entry->second;

  SmallSetVector<Constant *, 16> Constants;
  SmallVector<std::pair<unsigned, MDNode *>> Attached;
  auto AddOperands = [&](User &U) {
    for (Value *Operand : U.operand_values())
      if (const auto *Wrapped = dyn_cast_or_null<MetadataAsValue>(Operand))
        checkMetadata(Wrapped->getMetadata());
      else if (isa_and_nonnull<Constant>(Operand) &&
               !isa<ConstantData>(Operand))
        Constants.insert(cast<Constant>(Operand));
  };
  auto CheckAttached = [&] {
    for (const MDNode *Node : make_second_range(Attached))
      checkMetadata(Node);
    Attached.clear();
  };
  AddOperands(Symbol);
  // On amdgcn, the optimiser turns a call of the one into one of the other.
  if (Symbol.getName() == "printf")
    if (Function *Allocator = Symbol.getParent()->getFunction("__printf_alloc"))
      Constants.insert(Allocator);
  cast<GlobalObject>(Symbol).getAllMetadata(Attached);
  CheckAttached();
  if (auto *F = dyn_cast<Function>(&Symbol))
    for (Instruction &I : instructions(F)) {
      AddOperands(I);
      I.getAllMetadataOtherThanDebugLoc(Attached);
      CheckAttached();
      HasHiddenReference |= I.hasDbgRecords();
    }
  // The list grows as it is walked.
  for (size_t Next = 0; Next != Constants.size(); ++Next)
    if (auto *Other = dyn_cast<GlobalValue>(Constants[Next]))
      Entry->second.push_back(Other);
    else
      AddOperands(*Constants[Next]);
  return Entry->second;
}

Part ReferenceGraph::reachedFrom(GlobalValue &Root) {
  SetVector<GlobalValue *, Part> Reached;
  SmallVector<GlobalValue *> Stack = {&Root};
  while (!Stack.empty())
    if (GlobalValue *Next = Stack.pop_back_val(); Reached.insert(Next))
      append_range(Stack, reverse(referencesOf(*Next)));
  return Reached.takeVector();
}

static bool asksToUnroll(const BasicBlock &Latch) {
  MDNode *Options = Latch.back().getMetadata(LLVMContext::MD_loop);
  return findOptionMDForLoopID(Options, "llvm.loop.unroll.enable") ||
         findOptionMDForLoopID(Options, "llvm.loop.unroll.full");
}

/// For the blocks that are to be unrolled, how many copies that may give. The
/// counts of the loops are not known before the optimiser has run.
static DenseMap<const BasicBlock *, uint64_t> guessCopies(const Function &F) {
  constexpr uint64_t TypicalCount = 8;
  DenseMap<const BasicBlock *, uint64_t> Copies;
  if (none_of(F, asksToUnroll))
    return Copies;
  LoopInfo Loops{DominatorTree(const_cast<Function &>(F))};
  for (const Loop *L : Loops.getLoopsInPreorder())
    if (L->getLoopLatch() && asksToUnroll(*L->getLoopLatch()))
      for (const BasicBlock *Block : L->blocks()) {
        uint64_t &Count = Copies.try_emplace(Block, 1).first->second;
        Count = SaturatingMultiply(Count, TypicalCount);
      }
  return Copies;
}

uint64_t ReferenceGraph::costOf(const GlobalValue &Symbol) {
  constexpr uint64_t Largest = 1 << 30;
  const auto *F = dyn_cast<Function>(&Symbol);
  if (!F || !Costs.try_emplace(F, 0).second)
    return Costs.lookup(&Symbol);
  DenseMap<const BasicBlock *, uint64_t> Copies = guessCopies(*F);
  uint64_t Cost = 0;
  for (const Instruction &I : instructions(F)) {
    const auto *Call = dyn_cast<CallBase>(&I);
    const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    bool Inlines = Callee && !Callee->hasFnAttribute(Attribute::NoInline);
    Cost = std::min(Largest, SaturatingMultiplyAdd(
                                 1 + (Inlines ? costOf(*Callee) : 0),
                                 Copies.lookup_or(I.getParent(), 1), Cost));
  }
  return Costs[F] = Cost;
}

namespace {
struct FirstUse {
  unsigned Part;
  bool IsUnique = false;
};
} // namespace

/// The earlier part that shares most work with part \p Index, if so much that
/// it should not be done twice.
static std::optional<unsigned>
findOverlap(const Part &Own, unsigned Index, ReferenceGraph &Graph,
            const DenseMap<const GlobalValue *, FirstUse> &First) {
  constexpr uint64_t Noticeable = 2000;
  std::map<unsigned, uint64_t> Shares;
  for (const GlobalValue *Symbol : Own)
    Shares[First.at(Symbol).Part] += Graph.costOf(*Symbol);
  uint64_t Alone = std::exchange(Shares[Index], 0);
  auto [Other, Shared] = *max_element(Shares, less_second());
  if (Shared < Noticeable || Shared * 10 < Alone * 3)
    return std::nullopt;
  return Other;
}

static bool isUsedList(const GlobalValue &Symbol) {
  return is_contained({"llvm.used", "llvm.compiler.used"}, Symbol.getName());
}

/// Such as an entry of `nvvm.annotations`. It goes where its symbols go.
static bool isFlat(const MDNode *Entry) {
  return all_of(Entry->operands(), [](const Metadata *Field) {
    const auto *Wrapped = dyn_cast_or_null<ConstantAsMetadata>(Field);
    return Wrapped ? isa<ConstantData, GlobalValue>(Wrapped->getValue())
                   : !isa_and_nonnull<MDNode>(Field);
  });
}

static bool canBeParted(const Module &M) {
  auto IsPlainSymbol = [](const GlobalValue &Symbol) {
    return isa<Function, GlobalVariable>(Symbol) && Symbol.hasName() &&
           (!Symbol.hasAppendingLinkage() || isUsedList(Symbol));
  };
  auto HasOnlyLines = [](const DICompileUnit *Unit) {
    return Unit->getEmissionKind() != DICompileUnit::FullDebug;
  };
  const NamedMDNode *Annotations = M.getNamedMetadata("nvvm.annotations");
  return M.getModuleInlineAsm().empty() &&
         all_of(M.global_values(), IsPlainSymbol) &&
         all_of(M.debug_compile_units(), HasOnlyLines) &&
         (!Annotations || all_of(Annotations->operands(), isFlat));
}

std::vector<Part> partition(Module &M, SymbolTest IsRoot, SymbolTest IsUnique) {
  if (!canBeParted(M))
    return {};
  std::vector<GlobalValue *> Roots;
  for (bool Kernels : {true, false})
    for (GlobalValue &Symbol : M.global_values())
      if (!Symbol.isDeclaration() && isKernel(Symbol) == Kernels &&
          !isUsedList(Symbol) && (Kernels || IsRoot(Symbol)))
        Roots.push_back(&Symbol);

  ReferenceGraph Graph;
  std::vector<Part> Reached;
  IntEqClasses Together;
  DenseMap<const GlobalValue *, FirstUse> First;
  std::optional<unsigned> OnlyData;
  for (GlobalValue *Root : Roots) {
    if (First.contains(Root))
      continue;
    unsigned Index = Reached.size();
    Together.grow(Index + 1);
    const Part &Own = Reached.emplace_back(Graph.reachedFrom(*Root));
    for (const GlobalValue *Symbol : Own)
      if (auto [Entry, IsNew] = First.try_emplace(Symbol, FirstUse{Index});
          IsNew)
        Entry->second.IsUnique = IsUnique(*Symbol);
      else if (Entry->second.IsUnique)
        Together.join(Entry->second.Part, Index);
    if (std::optional<unsigned> Other = findOverlap(Own, Index, Graph, First))
      Together.join(*Other, Index);
    if (all_of(Own, IsaPred<GlobalVariable>))
      OnlyData = Together.join(OnlyData.value_or(Index), Index);
  }
  if (Graph.HasHiddenReference)
    return {};

  Together.compress();
  std::vector<SetVector<GlobalValue *, Part>> Joined(Together.getNumClasses());
  for (auto [Index, Own] : enumerate(Reached))
    Joined[Together[Index]].insert_range(Own);
  std::vector<Part> Parts;
  Parts.reserve(Joined.size());
  for (auto &Symbols : Joined)
    Parts.push_back(Symbols.takeVector());
  return Parts;
}

SmallPtrSet<const GlobalValue *, 8> listedSymbols(const Module &M) {
  SmallVector<GlobalValue *> Used;
  collectUsedGlobalVariables(M, Used, /*CompilerUsed=*/false);
  collectUsedGlobalVariables(M, Used, /*CompilerUsed=*/true);
  SmallPtrSet<const GlobalValue *, 8> Listed(from_range, Used);
  for (const GlobalValue &Symbol : M.global_values())
    if (Symbol.isUsedByMetadata())
      Listed.insert(&Symbol);
  return Listed;
}

} // namespace gpuir
