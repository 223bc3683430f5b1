#include "codegen/link/Concatenate.h"
#include "codegen/Record.h"
#include "codegen/target/Vendor.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Linker/IRMover.h"

using namespace llvm;

namespace gpuir {

static std::string placeholder(size_t Index) {
  return "gpuir.symbol." + std::to_string(Index);
}

/// Removes the module flags that only say how the unit was compiled. They have
/// had their effect, and LLVM would refuse to link different values.
static void dropUnitFlags(Module &M) {
  NamedMDNode *Flags = M.getModuleFlagsMetadata();
  if (!Flags)
    return;
  SmallVector<MDNode *> All(Flags->operands());
  Flags->clearOperands();
  for (MDNode *Flag : All)
    if (!is_contained({"nvvm-reflect-ftz", "SDK Version", "wchar_size"},
                      cast<MDString>(Flag->getOperand(1))->getString()))
      Flags->addOperand(Flag);
}

/// Takes `llvm.used` or `llvm.compiler.used` out of \p M. Appending to these
/// arrays unit by unit would take quadratic time.
static SmallPtrSet<GlobalValue *, 8> takeUsedList(Module &M, bool Compiler) {
  SmallVector<GlobalValue *> Members;
  if (GlobalVariable *List = collectUsedGlobalVariables(M, Members, Compiler))
    List->eraseFromParent();
  for (GlobalValue *Member : Members)
    Member->removeDeadConstantUsers();
  return {from_range, Members};
}

/// Describes \p M's symbols in \p Symbols, and names each after its place
/// there.
static void anonymize(Module &M, size_t UnitIndex,
                      std::vector<UnitSymbol> &Symbols) {
  StringSet<> Private(from_range, Record::read(M).Private);
  auto Used = takeUsedList(M, /*Compiler=*/false);
  auto CompilerUsed = takeUsedList(M, /*Compiler=*/true);
  for (GlobalValue &Symbol : M.global_values()) {
    if (isReserved(Symbol))
      continue;
    UnitSymbol Info{nullptr,
                    Symbol.getName().str(),
                    UnitIndex,
                    Symbol.hasComdat(),
                    Private.contains(Symbol.getName()),
                    Symbol.isDeclaration() &&
                        Vendor::of(M).supplierOf(Symbol) == Supplier::Driver};
    // C's inline definition is the unit's own, and may differ from the external
    // one.
    if (auto *F = dyn_cast<Function>(&Symbol);
        F && F->hasAvailableExternallyLinkage() && !F->hasAddressTaken())
      F->setLinkage(GlobalValue::InternalLinkage);
    if (Used.contains(&Symbol))
      Info.Used = UnitSymbol::UsedList::Linker;
    else if (CompilerUsed.contains(&Symbol))
      Info.Used = UnitSymbol::UsedList::Compiler;
    if (auto *Object = dyn_cast<GlobalObject>(&Symbol))
      Object->setComdat(nullptr);
    Symbol.setName(placeholder(Symbols.size()));
    Symbols.push_back(std::move(Info));
  }
}

Expected<Concatenation> concatenate(MutableArrayRef<Unit> Units,
                                    ArrayRef<size_t> Order) {
  const Module &First = *Units[Order.front()].IR;
  Concatenation Result;
  Result.IR =
      std::make_unique<Module>(First.getSourceFileName(), First.getContext());
  Result.IR->setTargetTriple(First.getTargetTriple());
  Result.IR->setDataLayout(First.getDataLayout());

  IRMover Mover(*Result.IR);
  for (size_t Index : Order) {
    Unit &U = Units[Index];
    if (U.IR->getDataLayout() != Result.IR->getDataLayout())
      return fail(U.Source + " and " + Units[Order.front()].Source +
                  " have different data layouts");
    // Their entries are numbered from 1 in each module.
    if (U.IR->getNamedMetadata("llvm.printf.fmts") &&
        Result.IR->getNamedMetadata("llvm.printf.fmts"))
      return fail(U.Source +
                  ": its printf formats are already numbered, like "
                  "those of another input; link the sources instead");
    anonymize(*U.IR, Index, Result.Symbols);
    dropUnitFlags(*U.IR);
    std::vector<GlobalValue *> Definitions;
    for (GlobalValue &Symbol : U.IR->global_values())
      if (!Symbol.isDeclaration())
        Definitions.push_back(&Symbol);
    if (Error E = Mover.move(std::move(U.IR), Definitions, nullptr,
                             /*IsPerformingImport=*/false))
      return createFileError(U.Source, std::move(E));
  }

  // A declaration that nothing uses has stayed behind.
  for (auto [Index, Symbol] : enumerate(Result.Symbols))
    Symbol.Handle = Result.IR->getNamedValue(placeholder(Index));
  erase_if(Result.Symbols, [](const UnitSymbol &S) { return !S.Handle; });
  return Result;
}

} // namespace gpuir
