#include "codegen/passes/CanonicalForm.h"
#include "codegen/Unit.h"
#include "codegen/passes/Passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace gpuir {

bool isEmittedAnyway(const GlobalValue &Symbol) {
  return (!Symbol.isDeclaration() &&
          (!Symbol.isDiscardableIfUnused() || isKernel(Symbol))) ||
         Symbol.isUsedByMetadata();
}

void sortUsedLists(Module &M) {
  for (StringRef Name : {"llvm.used", "llvm.compiler.used"}) {
    GlobalVariable *List = M.getNamedGlobal(Name);
    if (!List || List->isDeclaration())
      continue;
    auto Entries = to_vector_of<Constant *>(
        map_range(List->getInitializer()->operand_values(), CastTo<Constant>));
    sort(Entries, [](const Constant *A, const Constant *B) {
      return A->stripPointerCasts()->getName() <
             B->stripPointerCasts()->getName();
    });
    List->setInitializer(
        ConstantArray::get(cast<ArrayType>(List->getValueType()), Entries));
  }
}

/// Clang names a string after its first use, and on nvptx64 puts no dot before
/// a number.
static StringRef stemOfPrivate(StringRef Name) {
  for (StringRef Macro : {"__func__.", "__FUNCTION__.", "__PRETTY_FUNCTION__."})
    if (Name.starts_with(Macro))
      return ".str";
  return Name.rtrim(".0123456789");
}

static void mergePrivateConstants(Module &M) {
  DenseMap<std::tuple<const Constant *, StringRef, StringRef, unsigned>,
           GlobalVariable *>
      Firsts;
  for (GlobalVariable &Variable : M.globals()) {
    if (!Variable.hasPrivateLinkage() || !Variable.isConstant() ||
        !Variable.hasGlobalUnnamedAddr())
      continue;
    auto [First, IsNew] = Firsts.try_emplace(
        {Variable.getInitializer(), stemOfPrivate(Variable.getName()),
         Variable.getSection(), Variable.getAddressSpace()},
        &Variable);
    if (!IsNew && First->second->getAlign() == Variable.getAlign())
      Variable.replaceAllUsesWith(First->second);
  }
}

namespace {

/// Lists symbols much as Clang does: each where it is first referred to, with
/// the definitions that are emitted anyway first, and the others depth-first.
class Walk {
public:
  explicit Walk(Module &M);

  SetVector<GlobalValue *> Order;

private:
  void visitDefinition(GlobalValue &Symbol);
  void visitOperands(User &Of);

  DenseSet<const Constant *> Visited;
  std::vector<GlobalValue *> Deferred;
};

} // namespace

Walk::Walk(Module &M) {
  SmallVector<GlobalValue *> Lists;
  for (GlobalValue &Symbol :
       concat<GlobalValue>(M.globals(), M.functions(), M.aliases(), M.ifuncs()))
    if (Symbol.hasAppendingLinkage())
      Lists.push_back(&Symbol);
    else if (isEmittedAnyway(Symbol))
      visitDefinition(Symbol);
  sort(Lists, [](const GlobalValue *A, const GlobalValue *B) {
    return A->getName() > B->getName();
  });
  append_range(Deferred, Lists);

  std::ranges::reverse(Deferred);
  while (!Deferred.empty()) {
    GlobalValue *Next = Deferred.back();
    Deferred.pop_back();
    ptrdiff_t Earlier = std::ssize(Deferred);
    visitDefinition(*Next);
    std::reverse(Deferred.begin() + Earlier, Deferred.end());
  }
}

void Walk::visitDefinition(GlobalValue &Symbol) {
  if (!Visited.insert(&Symbol).second)
    return;
  Order.insert(&Symbol);
  visitOperands(Symbol);
  if (auto *F = dyn_cast<Function>(&Symbol))
    for (Instruction &I : instructions(*F))
      visitOperands(I);
}

void Walk::visitOperands(User &Of) {
  for (Use &Operand : Of.operands()) {
    // That moves it to the front of its value's list.
    Operand.set(Operand.get());
    auto *Known = dyn_cast_or_null<Constant>(Operand.get());
    if (!Known || isa<ConstantData>(Known))
      continue;
    if (auto *Symbol = dyn_cast<GlobalValue>(Known)) {
      if (Order.insert(Symbol))
        Deferred.push_back(Symbol);
    } else if (Visited.insert(Known).second) {
      visitOperands(*Known);
    }
  }
}

/// For a static variable of a function, the start of its name, which names the
/// function. It is empty for other symbols.
static StringRef ownerOf(const GlobalValue &Symbol) {
  StringRef Name = Symbol.getName();
  if (!isa<GlobalVariable>(Symbol) || !Name.starts_with("_ZZ"))
    return "";
  size_t End = Name.size() - 1;
  while (End != 0 && (Name[End - 1] != 'E' || !isDigit(Name[End])))
    --End;
  return Name.take_front(End);
}

/// The static variables of one function stay in the order of their
/// declarations, which is also their order in shared memory.
static void keepOrderOfStatics(Module &M,
                               MutableArrayRef<GlobalValue *> Order) {
  StringMap<SmallVector<GlobalValue *>> Remaining;
  for (GlobalVariable &Variable : reverse(M.globals()))
    Remaining[ownerOf(Variable)].push_back(&Variable);
  for (GlobalValue *&Symbol : Order)
    if (StringRef Owner = ownerOf(*Symbol); !Owner.empty())
      Symbol = Remaining[Owner].pop_back_val();
}

static void renumberPrivateSymbols(Module &M) {
  std::vector<std::pair<GlobalVariable *, std::string>> Stems;
  for (GlobalVariable &Variable : M.globals())
    if (Variable.hasPrivateLinkage() && Variable.hasName()) {
      Stems.emplace_back(&Variable, stemOfPrivate(Variable.getName()));
      Variable.setName("");
    }
  StringRef Dot = M.getTargetTriple().isNVPTX() ? "" : ".";
  unsigned Count = 0;
  for (const auto &[Variable, Stem] : Stems) {
    std::string Name = Stem;
    while (M.getNamedValue(Name))
      Name = Stem + Dot.str() + utostr(++Count);
    Variable->setName(Name);
  }
}

void canonicalize(Module &M) {
  mergePrivateConstants(M);
  sortUsedLists(M);
  Walk Reached(M);
  eraseSymbols(M, [&](const GlobalValue &Symbol) {
    return !Reached.Order.contains(const_cast<GlobalValue *>(&Symbol));
  });
  auto Order = Reached.Order.takeVector();
  keepOrderOfStatics(M, Order);
  for (GlobalValue *Symbol : Order) {
    Symbol->removeDeadConstantUsers();
    if (auto *F = dyn_cast<Function>(Symbol)) {
      M.getFunctionList().splice(M.end(), M.getFunctionList(), F);
    } else if (auto *Variable = dyn_cast<GlobalVariable>(Symbol)) {
      M.removeGlobalVariable(Variable);
      M.insertGlobalVariable(Variable);
    }
  }
  renumberPrivateSymbols(M);
  renumberTypes(M);
}

StringRef stemOf(const StructType &Type) {
  auto [Stem, Number] = Type.getName().rsplit('.');
  return all_of(Number, isDigit) ? Stem : Type.getName();
}

void renumberTypes(Module &M) {
  std::vector<std::pair<StructType *, std::string>> Stems;
  for (StructType *Type : M.getIdentifiedStructTypes()) {
    Stems.emplace_back(Type, stemOf(*Type));
    Type->setName("");
  }
  StringMap<unsigned> Counts;
  for (const auto &[Type, Stem] : Stems) {
    unsigned Earlier = Counts[Stem]++;
    std::string Name = Earlier ? Stem + "." + utostr(Earlier - 1) : Stem;
    // A type that the module does not use may have the name.
    if (StructType *Unused = StructType::getTypeByName(M.getContext(), Name))
      Unused->setName("");
    Type->setName(Name);
  }
}

} // namespace gpuir
