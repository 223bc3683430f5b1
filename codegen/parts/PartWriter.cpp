#include "codegen/parts/PartWriter.h"
#include "codegen/Record.h"
#include "codegen/SourcePlace.h"
#include "codegen/passes/Optimize.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/TypeFinder.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace gpuir {

std::string writePart(const Module &M, bool KeepsUseOrder) {
  SmallString<0> Bytes;
  {
    BitcodeWriter Writer(Bytes);
    Writer.writeModule(M, KeepsUseOrder);
    Writer.writeStrtab();
  }
  return std::string(Bytes);
}

Expected<std::unique_ptr<Module>> readPart(StringRef Bitcode,
                                           LLVMContext &Context) {
  return parseBitcodeFile({Bitcode, ""}, Context);
}

void appendSymbol(Module &M, GlobalValue &Symbol) {
  if (auto *F = dyn_cast<Function>(&Symbol))
    M.getFunctionList().push_back(F);
  else
    M.insertGlobalVariable(cast<GlobalVariable>(&Symbol));
}

/// The optimiser names the pieces of a variable after it.
std::string PartIndex::realName(const GlobalValue &Symbol) const {
  StringRef Name = Symbol.getName();
  size_t Number = 0;
  if (!Name.consume_front(LocalVariablePrefix) ||
      Name.consumeInteger(10, Number))
    return Symbol.getName().str();
  return LocalVariables[Number] + Name.str();
}

PartWriter::PartWriter(Module &M, Places Kept)
    : M(M), Listed(listedSymbols(M)) {
  for (GlobalObject &Symbol : M.global_objects()) {
    if (Kept == Places::None || Symbol.isDeclaration())
      Hidden.emplace_back(&Symbol, takePlace(Symbol));
    Order.push_back(&Symbol);
  }
  for (GlobalValue *Symbol : Order)
    Symbol->removeFromParent();
}

PartWriter::~PartWriter() {
  for (GlobalValue *Symbol : Order)
    appendSymbol(M, *Symbol);
  for (auto [Symbol, Place] : Hidden)
    restorePlace(*Symbol, Place);
  for (const auto &[Type, Name] : TypeNames)
    Type->setName(Name);
}

void PartWriter::addNamedMetadata(Module &To) const {
  auto IsElsewhere = [&](const Metadata *Field) {
    const auto *Symbol = mdconst::dyn_extract_or_null<GlobalValue>(Field);
    return Symbol && Symbol->getParent() != &To;
  };
  for (NamedMDNode &List : M.named_metadata())
    if (!isRecordMetadata(List.getName()) && List.getName() != "llvm.dbg.cu")
      for (MDNode *Entry : List.operands())
        if (none_of(Entry->operands(), IsElsewhere))
          To.getOrInsertNamedMetadata(List.getName())->addOperand(Entry);
}

static std::vector<DICompileUnit *> addCompileUnits(Module &M) {
  DebugInfoFinder Finder;
  Finder.processModule(M);
  for (DICompileUnit *Unit : Finder.compile_units())
    M.getOrInsertNamedMetadata("llvm.dbg.cu")->addOperand(Unit);
  return {Finder.compile_units().begin(), Finder.compile_units().end()};
}

std::string PartWriter::write(const Part &Symbols, PartIndex *Index) {
  Module Own("", M.getContext());
  Own.setTargetTriple(M.getTargetTriple());
  Own.setDataLayout(M.getDataLayout());
  std::vector<GlobalValue *> Renamed;
  std::vector<GlobalValue *> Used;
  SmallVector<Metadata *> Copies;
  for (GlobalValue *Symbol : Symbols) {
    if (Index && isa<GlobalVariable>(Symbol) && Symbol->hasLocalLinkage()) {
      Index->LocalVariables.push_back(Symbol->getName().str());
      Symbol->setName(LocalVariablePrefix + Twine(Renamed.size()));
      Renamed.push_back(Symbol);
    }
    // An earlier part defines it, so this one needs it only for its own calls.
    if (Index && isa<Function>(Symbol) && !Symbol->isDeclaration() &&
        !Symbol->isDiscardableIfUnused() && !Exported.insert(Symbol).second)
      Copies.push_back(MDString::get(M.getContext(), Symbol->getName()));
    appendSymbol(Own, *Symbol);
    if (Listed.contains(Symbol))
      Used.push_back(Symbol);
  }
  appendToCompilerUsed(Own, Used);
  addNamedMetadata(Own);
  std::vector<DICompileUnit *> Units;
  // debug_compile_units() leaves out those that only give remarks their lines.
  if (M.getNamedMetadata("llvm.dbg.cu"))
    Units = addCompileUnits(Own);

  TypeFinder Types;
  Types.run(Own, /*onlyNamed=*/false);
  SmallVector<Metadata *> Values;
  for (StructType *Type : Types) {
    if (Type->hasName()) {
      TypeNames.emplace_back(Type, Type->getName());
      Type->setName("");
    }
    if (Index && !Type->isLiteral()) {
      Index->Types.push_back(Type);
      Values.push_back(ConstantAsMetadata::get(PoisonValue::get(Type)));
    }
  }
  if (Index) {
    Index->CompileUnits = std::move(Units);
    Own.getOrInsertNamedMetadata(CopyListName)
        ->addOperand(MDTuple::get(M.getContext(), Copies));
    Own.getOrInsertNamedMetadata(TypeListName)
        ->addOperand(MDTuple::get(M.getContext(), Values));
  }

  std::string Bytes = writePart(Own, /*KeepsUseOrder=*/false);
  for (GlobalValue *Symbol : Symbols)
    Symbol->removeFromParent();
  for (auto [Number, Symbol] : enumerate(Renamed))
    Symbol->setName(Index->LocalVariables[Number]);
  return Bytes;
}

std::string PartWriter::writeToOptimize(const Part &Symbols, PartIndex &Index) {
  return write(Symbols, &Index);
}

std::string PartWriter::writeToGenerate(const Part &Symbols) {
  return write(Symbols, nullptr);
}

} // namespace gpuir
