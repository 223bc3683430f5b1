#include "codegen/link/Excerpt.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/BuryPointer.h"

using namespace llvm;

namespace gpuir {

static bool isSelfContained(const NamedMDNode &List) {
  return List.getNumOperands() == 0 ||
         is_contained({"llvm.ident", "llvm.module.flags", "llvm.errno.tbaa",
                       "nvvmir.version", "opencl.ocl.version"},
                      List.getName());
}

IndexedModule::Index::Index(Module &M) {
  Positions.reserve(M.size() + M.global_size() + M.alias_size());
  for (GlobalValue &Symbol : M.global_values()) {
    Positions.try_emplace(&Symbol, Positions.size());
    if (const auto *F = dyn_cast<Function>(&Symbol);
        Symbol.getNumOperands() != 0 || (F && !F->empty()))
      Referrers.push_back(&Symbol);
  }
}

IndexedModule::IndexedModule(std::unique_ptr<Module> IR)
    : IR(std::move(IR)), Symbols(std::make_unique<Index>(*this->IR)) {}

IndexedModule::~IndexedModule() {
  if (IR)
    BuryPointer(std::move(IR));
  if (Symbols)
    BuryPointer(std::move(Symbols));
}

void IndexedModule::sort(MutableArrayRef<GlobalValue *> Some) {
  // Parsing a function from an older LLVM may declare an intrinsic.
  if (!all_of(Some,
              [&](GlobalValue *S) { return Symbols->Positions.count(S); }))
    *Symbols = Index(*IR);
  llvm::sort(Some, [&](GlobalValue *A, GlobalValue *B) {
    return Symbols->Positions.at(A) < Symbols->Positions.at(B);
  });
}

static void dropReferences(GlobalValue &Symbol) {
  if (auto *F = dyn_cast<Function>(&Symbol))
    F->dropAllReferences();
  else if (auto *Variable = dyn_cast<GlobalVariable>(&Symbol))
    Variable->dropAllReferences();
  else
    Symbol.dropAllReferences();
}

Expected<std::unique_ptr<Module>>
IndexedModule::excerpt(ArrayRef<GlobalValue *> Roots) && {
  if (Error E = IR->materializeMetadata())
    return E;
  if (!all_of(IR->named_metadata(), isSelfContained) ||
      !IR->getModuleInlineAsm().empty() || !IR->ifunc_empty())
    return std::move(IR);

  SetVector<Constant *> Reached(from_range, Roots);
  auto AddOperands = [&](User &U) {
    for (Value *Operand : U.operand_values())
      if (isa_and_nonnull<Constant>(Operand) && !isa<ConstantData>(Operand))
        Reached.insert(cast<Constant>(Operand));
  };
  // The list grows as it is walked.
  for (size_t Next = 0; Next != Reached.size(); ++Next) {
    if (auto *F = dyn_cast<Function>(Reached[Next])) {
      if (Error E = F->materialize())
        return E;
      for_each(instructions(F), AddOperands);
    }
    AddOperands(*Reached[Next]);
  }

  auto Part =
      std::make_unique<Module>(IR->getModuleIdentifier(), IR->getContext());
  Part->setTargetTriple(IR->getTargetTriple());
  Part->setDataLayout(IR->getDataLayout());
  for (NamedMDNode &List : IR->named_metadata())
    for (MDNode *Node : List.operands())
      Part->getOrInsertNamedMetadata(List.getName())->addOperand(Node);
  // The library's order decides that of the linked module.
  std::vector<GlobalValue *> Moved;
  for (Constant *C : Reached)
    if (auto *Symbol = dyn_cast<GlobalValue>(C))
      Moved.push_back(Symbol);
  sort(Moved);
  for (GlobalValue *Symbol : Moved) {
    Symbol->removeFromParent();
    if (auto *F = dyn_cast<Function>(Symbol))
      Part->getFunctionList().push_back(F);
    else if (auto *Variable = dyn_cast<GlobalVariable>(Symbol))
      Part->insertGlobalVariable(Variable);
    else
      Part->insertAlias(cast<GlobalAlias>(Symbol));
  }
  // The excerpt will be destroyed. A constant that outlived one of its symbols
  // would be taken for a constant of whatever symbol next has that address.
  for (GlobalValue *Symbol : Symbols->Referrers)
    if (!Reached.contains(Symbol))
      dropReferences(*Symbol);
  return Part;
}

} // namespace gpuir
