#include "codegen/parts/PartMover.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

namespace gpuir {

PartMover::PartMover(Module &To, Module &Part, const PartIndex &Index)
    : To(To) {
  const MDNode *List = Part.getNamedMetadata(TypeListName)->getOperand(0);
  for (auto [Value, Type] : zip_equal(List->operands(), Index.Types)) {
    Listed.push_back(
        cast<StructType>(cast<ConstantAsMetadata>(Value.get())->getType()));
    Types[Listed.back()] = Type;
  }
  if (const NamedMDNode *Units = Part.getNamedMetadata("llvm.dbg.cu"))
    for (auto [Copy, Unit] : zip_equal(Units->operands(), Index.CompileUnits))
      Values.MD()[Copy].reset(Unit);
}

Type *PartMover::remapType(Type *From) {
  if (From->getNumContainedTypes() == 0 && !From->isStructTy())
    return From;
  if (Type *Known = Types.lookup(From))
    return Known;
  SmallVector<Type *> Inner;
  for (Type *Element : From->subtypes())
    Inner.push_back(remapType(Element));
  Type *Result = From;
  if (const auto *Array = dyn_cast<ArrayType>(From))
    Result = ArrayType::get(Inner.front(), Array->getNumElements());
  else if (const auto *Signature = dyn_cast<FunctionType>(From))
    Result = FunctionType::get(Inner.front(), ArrayRef(Inner).drop_front(),
                               Signature->isVarArg());
  else if (const auto *Struct = dyn_cast<StructType>(From);
           Struct && !equal(Inner, From->subtypes()))
    Result =
        Types.contains(From)
            ? StructType::create(Inner, "", Struct->isPacked())
            : StructType::get(From->getContext(), Inner, Struct->isPacked());
  return Types[From] = Result;
}

GlobalObject &PartMover::move(GlobalObject &Symbol) {
  Type *Own = remapType(Symbol.getValueType());
  GlobalObject *New = nullptr;
  if (const auto *F = dyn_cast<Function>(&Symbol)) {
    Function *Copy = Function::Create(cast<FunctionType>(Own), F->getLinkage(),
                                      F->getAddressSpace(), "", &To);
    Copy->copyAttributesFrom(F);
    AttributeList Attributes = F->getAttributes();
    for (unsigned Place : Attributes.indexes())
      for (Attribute A : F->getAttributes().getAttributes(Place))
        if (A.isTypeAttribute())
          Attributes = Attributes.replaceAttributeTypeAtIndex(
              To.getContext(), Place, A.getKindAsEnum(),
              remapType(A.getValueAsType()));
    Copy->setAttributes(Attributes);
    New = Copy;
  } else {
    const auto &Variable = cast<GlobalVariable>(Symbol);
    auto *Copy = new GlobalVariable(
        To, Own, Variable.isConstant(), Variable.getLinkage(), nullptr, "",
        nullptr, Variable.getThreadLocalMode(), Variable.getAddressSpace());
    Copy->copyAttributesFrom(&Variable);
    New = Copy;
  }
  if (const Comdat *Group = Symbol.getComdat()) {
    New->setComdat(To.getOrInsertComdat(Group->getName()));
    New->getComdat()->setSelectionKind(Group->getSelectionKind());
  }
  Values[&Symbol] = New;
  Moved.push_back(&Symbol);
  return *New;
}

void PartMover::finish() {
  ValueMapper Mapper(
      Values, RF_IgnoreMissingLocals | RF_ReuseAndMutateDistinctMDs, this);
  // The address of a block is mapped with its function, which must have it
  // then.
  for (GlobalObject *Symbol : Moved)
    if (auto *F = dyn_cast<Function>(Symbol); F && !F->empty()) {
      auto &New = *cast<Function>(Values[F]);
      New.stealArgumentListFrom(*F);
      New.splice(New.end(), F);
    }
  for (GlobalObject *Symbol : Moved) {
    auto &New = *cast<GlobalObject>(Values[Symbol]);
    New.copyMetadata(Symbol, 0);
    if (auto *F = dyn_cast<Function>(&New)) {
      Mapper.remapFunction(*F);
      continue;
    }
    Mapper.remapGlobalObjectMetadata(New);
    if (auto *Variable = cast<GlobalVariable>(Symbol);
        Variable->hasInitializer())
      cast<GlobalVariable>(New).setInitializer(
          Mapper.mapConstant(*Variable->getInitializer()));
  }
}

} // namespace gpuir
