#include "frontend/snapshot/StoredCode.h"
#include "codegen/SourcePlace.h"
#include "codegen/parts/PartMover.h"
#include "codegen/passes/CanonicalForm.h"
#include "codegen/passes/Passes.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace gpuir {

StoredCode::StoredCode(Module &M, const Part &Symbols, const TypeKeys &Keys) {
  PartIndex Index;
  Bitcode = PartWriter(M, PartWriter::Places::OfDefinitions)
                .writeToOptimize(Symbols, Index);
  LocalVariables = std::move(Index.LocalVariables);
  for (StructType *Type : Index.Types)
    Types.push_back({Keys.lookup(Type), stemOf(*Type).str()});
}

/// A declaration is as its first use has made it.
static bool agree(const GlobalObject &Stored, const GlobalValue &Known,
                  PartMover &Mover) {
  if (Mover.remapType(Stored.getValueType()) != Known.getValueType() ||
      Stored.getAddressSpace() != Known.getAddressSpace())
    return false;
  if (!Stored.isDeclaration())
    return Stored.getLinkage() == Known.getLinkage() && !Known.isDeclaration();
  if (Stored.getValueID() != Known.getValueID())
    return false;
  if (const auto *F = dyn_cast<Function>(&Stored))
    return !Known.isDeclaration() ||
           F->getAttributes() == cast<Function>(Known).getAttributes();
  return cast<GlobalVariable>(Stored).getAlign() ==
         cast<GlobalVariable>(Known).getAlign();
}

bool StoredCode::replace(ArrayRef<Function *> Stubs, Module &M,
                         TypeKeys &Keys) const {
  std::unique_ptr<Module> Stored;
  if (errorToBool(readPart(Bitcode, M.getContext()).moveInto(Stored)))
    return false;
  PartIndex Index = {.LocalVariables = LocalVariables};
  DenseMap<uint64_t, StructType *> ByKey;
  for (auto [Type, Key] : Keys)
    ByKey[Key] = Type;
  for (const Structure &Type : Types)
    Index.Types.push_back(ByKey.lookup(Type.Key));
  if (Stored->getNamedMetadata("llvm.dbg.cu"))
    for (MDNode *Unit : M.getNamedMetadata("llvm.dbg.cu")->operands())
      Index.CompileUnits.push_back(cast<DICompileUnit>(Unit));
  PartMover Mover(M, *Stored, Index);

  DenseMap<const GlobalValue *, Function *> StubOf;
  for (Function *Stub : Stubs)
    StubOf[Stored->getFunction(Stub->getName())] = Stub;
  if (StubOf.contains(nullptr))
    return false;
  auto Needed = reachedFrom(
      *Stored, [&](const GlobalValue &Own) { return StubOf.contains(&Own); });
  auto Listed = listedSymbols(*Stored);
  SmallVector<GlobalValue *> Used;
  for (GlobalObject &Own : Stored->global_objects()) {
    if (!Needed.contains(&Own))
      continue;
    std::string Name = Index.realName(Own);
    GlobalValue *Known =
        Own.hasPrivateLinkage() ? nullptr : M.getNamedValue(Name);
    if (Known ? !agree(Own, *Known, Mover)
              : !Own.isDeclaration() && !Own.isDiscardableIfUnused())
      return false;
    if (Function *Stub = StubOf.lookup(&Own)) {
      auto &New = cast<Function>(Mover.move(Own));
      M.getFunctionList().splice(Stub->getIterator(), M.getFunctionList(), New);
      New.takeName(Stub);
      Stub->replaceAllUsesWith(&New);
      Stub->eraseFromParent();
    } else if (Known) {
      Mover.bind(Own, *Known);
    } else {
      GlobalObject &New = Mover.move(Own);
      New.setName(Name);
      if (Listed.contains(&Own))
        Used.push_back(&New);
    }
  }
  Mover.finish();
  if (!Used.empty())
    appendToCompilerUsed(M, Used);

  for (auto [Type, Own, Known] :
       zip_equal(Types, Mover.listedTypes(), Index.Types)) {
    auto *New = cast<StructType>(Mover.remapType(Own));
    if (!equal(map_range(Own->elements(),
                         [&](llvm::Type *T) { return Mover.remapType(T); }),
               New->elements()))
      return false;
    if (!Known)
      New->setName(Type.Stem);
    if (Type.Key)
      Keys[New] = Type.Key;
  }
  return true;
}

} // namespace gpuir
