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

/// The excerpt will be destroyed. A constant that outlived one of its symbols
/// would be taken for a constant of whatever symbol next has that address.
static void dropReferences(Module &Rest) {
  for (GlobalVariable &Variable : Rest.globals())
    Variable.dropAllReferences();
  for (GlobalAlias &Alias : Rest.aliases())
    Alias.dropAllReferences();
  // Most have not been parsed, and writing to each would copy the parent's
  // pages.
  for (Function &F : Rest)
    if (!F.empty() || F.getNumOperands() != 0)
      F.dropAllReferences();
}

Expected<std::unique_ptr<Module>> excerpt(std::unique_ptr<Module> Library,
                                          ArrayRef<GlobalValue *> Roots) {
  if (Error E = Library->materializeMetadata())
    return E;
  if (!all_of(Library->named_metadata(), isSelfContained) ||
      !Library->getModuleInlineAsm().empty() || !Library->ifunc_empty())
    return Library;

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

  auto Part = std::make_unique<Module>(Library->getModuleIdentifier(),
                                       Library->getContext());
  Part->setTargetTriple(Library->getTargetTriple());
  Part->setDataLayout(Library->getDataLayout());
  for (NamedMDNode &List : Library->named_metadata())
    for (MDNode *Node : List.operands())
      Part->getOrInsertNamedMetadata(List.getName())->addOperand(Node);
  // The library's order decides that of the linked module.
  std::vector<GlobalValue *> Symbols;
  for (GlobalValue &Symbol : Library->global_values())
    if (Reached.contains(&Symbol))
      Symbols.push_back(&Symbol);
  for (GlobalValue *Symbol : Symbols) {
    Symbol->removeFromParent();
    if (auto *F = dyn_cast<Function>(Symbol))
      Part->getFunctionList().push_back(F);
    else if (auto *Variable = dyn_cast<GlobalVariable>(Symbol))
      Part->insertGlobalVariable(Variable);
    else
      Part->insertAlias(cast<GlobalAlias>(Symbol));
  }
  dropReferences(*Library);
  BuryPointer(std::move(Library));
  return Part;
}

} // namespace gpuir
