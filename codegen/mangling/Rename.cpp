#include "codegen/mangling/Rename.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpuir {

static void renameComdats(Module &M, const Renames &Names) {
  struct Member {
    GlobalObject *Object;
    const std::string *NewName;
    Comdat::SelectionKind Kind;
  };
  std::vector<Member> Members;
  for (GlobalObject &Object : M.global_objects())
    if (const Comdat *Old = Object.getComdat())
      if (auto It = Names.find(Old->getName().str()); It != Names.end()) {
        Members.push_back({&Object, &It->second, Old->getSelectionKind()});
        Object.setComdat(nullptr);
      }
  for (const auto &Entry : Names)
    M.getComdatSymbolTable().erase(Entry.first);
  for (const auto &[Object, NewName, Kind] : Members) {
    Object->setComdat(M.getOrInsertComdat(*NewName));
    Object->getComdat()->setSelectionKind(Kind);
  }
}

void renameSymbols(Module &M, const Renames &Names) {
  std::vector<std::pair<GlobalValue *, StringRef>> Moves;
  for (const auto &[Old, New] : Names)
    if (GlobalValue *Symbol = M.getNamedValue(Old))
      Moves.emplace_back(Symbol, New);
  for (auto [Symbol, New] : Moves)
    Symbol->setName("");
  for (auto [Symbol, New] : Moves)
    Symbol->setName(New);
  renameComdats(M, Names);
}

void appendRenames(Renames &Earlier, Renames Later) {
  for (auto &[Old, Current] : Earlier)
    if (auto Step = Later.extract(Current))
      Current = std::move(Step.mapped());
  Earlier.merge(Later);
}

/// The nodes that \p M refers to directly.
static SetVector<MDNode *> metadataRoots(Module &M) {
  SetVector<MDNode *> Roots;
  auto AddAttachments = [&](const auto &Holder) {
    SmallVector<std::pair<unsigned, MDNode *>> Attachments;
    Holder.getAllMetadata(Attachments);
    Roots.insert_range(make_second_range(Attachments));
  };
  // OpenMP's entry table holds names that must match the host's.
  for (NamedMDNode &List : M.named_metadata())
    if (!isRecordMetadata(List.getName()) &&
        List.getName() != "omp_offload.info")
      Roots.insert_range(List.operands());
  for (GlobalObject &Object : M.global_objects())
    AddAttachments(Object);
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      AddAttachments(I);
      for (DbgVariableRecord &Variable : filterDbgVars(I.getDbgRecordRange()))
        Roots.insert(Variable.getRawVariable());
    }
  return Roots;
}

void rewriteMetadataStrings(Module &M,
                            function_ref<std::string(StringRef)> Rewrite) {
  SetVector<MDNode *> Nodes = metadataRoots(M);
  // The list grows as it is walked.
  for (size_t Next = 0; Next != Nodes.size(); ++Next) {
    MDNode *Node = Nodes[Next];
    for (unsigned I = 0, E = Node->getNumOperands(); I != E; ++I) {
      Metadata *Operand = Node->getOperand(I);
      if (auto *Child = dyn_cast_or_null<MDNode>(Operand))
        Nodes.insert(Child);
      else if (const auto *Old = dyn_cast_or_null<MDString>(Operand))
        if (std::string New = Rewrite(Old->getString());
            New != Old->getString())
          Node->replaceOperandWith(I, MDString::get(M.getContext(), New));
    }
  }
}

} // namespace gpuir
