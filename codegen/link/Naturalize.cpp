#include "codegen/link/Naturalize.h"
#include "codegen/Unit.h"
#include "codegen/target/Vendor.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpuir {

void inheritAttributes(Function &F, const UnitSettings &Settings) {
  std::vector<std::string> OwnFeatures = featuresOf(F);
  for (const auto &[Key, Value] : Settings.FunctionAttributes) {
    Attribute::AttrKind Kind = Attribute::getAttrKindFromName(Key);
    bool AboutSize =
        Kind == Attribute::OptimizeForSize || Kind == Attribute::MinSize;
    if (Kind == Attribute::None)
      F.addFnAttr(Key, Value);
    else if (!(AboutSize && F.hasOptNone()))
      F.addFnAttr(Kind);
  }
  // A function for one generation of chips keeps the features that it needs;
  // only code for such a chip calls it.
  std::vector<std::string> UnitFeatures = featuresOf(F);
  overrideFeatures(F, OwnFeatures);
  overrideFeatures(F, UnitFeatures);

  // A library that works in any denormal mode takes on the unit's.
  for (const char *Key : {"denormal-fp-math", "denormal-fp-math-f32"})
    if (F.getFnAttribute(Key).getValueAsString().starts_with("dynamic"))
      F.removeFnAttr(Key);
}

Error naturalizeSPIR(GlobalValue &Symbol) {
  // SPIR's global and local spaces are those of both GPUs. Its private space is
  // number 0, which is right only where the stack is too.
  auto IsPortable = [&](const Type *T) {
    if (!T->isPtrOrPtrVectorTy())
      return true;
    unsigned Space = T->getPointerAddressSpace();
    return Space == GlobalSpace || Space == LocalSpace ||
           (Space == 0 && Symbol.getDataLayout().getAllocaAddrSpace() == 0);
  };
  auto Refuse = [&](const Type *T) {
    return fail(quoted(Symbol.getName()) + " uses SPIR's address space " +
                Twine(T->getPointerAddressSpace()) +
                ", which is another one on this GPU; build the library for " +
                Symbol.getParent()->getTargetTriple().str());
  };

  auto *F = dyn_cast<Function>(&Symbol);
  if (!F)
    return Symbol.isDeclaration() || IsPortable(Symbol.getType())
               ? Error::success()
               : Refuse(Symbol.getType());
  if (F->getCallingConv() == CallingConv::SPIR_FUNC)
    F->setCallingConv(CallingConv::C);
  for (Instruction &I : instructions(*F)) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (Call && Call->getCallingConv() == CallingConv::SPIR_FUNC)
      Call->setCallingConv(CallingConv::C);
    if (!IsPortable(I.getType()))
      return Refuse(I.getType());
    for (const Value *Operand : I.operand_values())
      if (!isa<Function>(Operand) && !IsPortable(Operand->getType()))
        return Refuse(Operand->getType());
  }
  return Error::success();
}

} // namespace gpuir
