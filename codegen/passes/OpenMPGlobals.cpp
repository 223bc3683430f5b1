#include "codegen/passes/OpenMPGlobals.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"

using namespace llvm;

namespace gpuir {

static constexpr StringLiteral DebugKindName = "__omp_rtl_debug_kind";

static const ConstantInt *valueOf(const GlobalVariable *Variable) {
  return Variable && Variable->hasInitializer()
             ? dyn_cast<ConstantInt>(Variable->getInitializer())
             : nullptr;
}

void defineDebugKind(Module &M, std::optional<uint32_t> Kind) {
  GlobalVariable *Variable = M.getGlobalVariable(DebugKindName);
  if (valueOf(Variable) ? !Kind : !M.getModuleFlag("openmp-device"))
    return;
  Type *I32 = Type::getInt32Ty(M.getContext());
  if (!Variable)
    Variable =
        new GlobalVariable(M, I32, /*isConstant=*/true,
                           GlobalValue::WeakODRLinkage, nullptr, DebugKindName);
  // weak_odr is not discardable, so the global needs no place in `llvm.used`.
  Variable->setLinkage(GlobalValue::WeakODRLinkage);
  Variable->setVisibility(GlobalValue::HiddenVisibility);
  Variable->setConstant(true);
  Variable->replaceInitializer(ConstantInt::get(I32, Kind.value_or(0)));
}

void reconcileOpenMPGlobals(MutableArrayRef<Unit> Units) {
  std::map<StringRef, uint64_t> Agreed;
  std::map<uint64_t, const Unit *> FirstWithKind;
  std::vector<GlobalVariable *> Variables;
  for (Unit &U : Units)
    for (GlobalVariable &Variable : U.IR->globals()) {
      StringRef Name = Variable.getName();
      if (!valueOf(&Variable) ||
          (Name != DebugKindName && !Name.starts_with("__omp_rtl_assume_")))
        continue;
      uint64_t Value = valueOf(&Variable)->getZExtValue();
      uint64_t &All = Agreed.try_emplace(Name, Value).first->second;
      All = Name == DebugKindName ? All | Value : All & Value;
      if (Name == DebugKindName)
        FirstWithKind.try_emplace(Value, &U);
      Variables.push_back(&Variable);
    }

  if (FirstWithKind.size() > 1) {
    std::string Message = "the units differ in their OpenMP debug kind (";
    ListSeparator Comma;
    for (auto [Kind, U] : FirstWithKind)
      Message +=
          (Twine(StringRef(Comma)) + Twine(Kind) + " in " + U->Source).str();
    warn(*Units.front().IR,
         Message + "); the linked module has " + Twine(Agreed[DebugKindName]));
  }
  for (GlobalVariable *Variable : Variables)
    Variable->setInitializer(ConstantInt::get(Variable->getValueType(),
                                              Agreed[Variable->getName()]));
}

} // namespace gpuir
