#include "codegen/parts/Reassembly.h"
#include "codegen/Record.h"
#include "codegen/SourcePlace.h"
#include "codegen/Unit.h"
#include "codegen/link/Equivalence.h"
#include "codegen/parts/PartMover.h"
#include "codegen/passes/Passes.h"

using namespace llvm;

namespace gpuir {

/// What the lists and the metadata refer to stays, as a declaration that a
/// part's definition replaces.
Reassembly::Reassembly(Module &M) : M(M) {
  auto Listed = listedSymbols(M);
  for (GlobalObject &Symbol : M.global_objects()) {
    if (Symbol.hasAppendingLinkage())
      continue;
    Originals.try_emplace(Symbol.getName(),
                          Original{Originals.size(), takePlace(Symbol),
                                   Listed.contains(&Symbol)});
    if (!Listed.contains(&Symbol) || Symbol.isDeclaration())
      continue;
    if (auto *F = dyn_cast<Function>(&Symbol))
      F->deleteBody();
    else
      cast<GlobalVariable>(Symbol).setInitializer(nullptr);
  }
  eraseSymbols(M, [&](const GlobalValue &Symbol) {
    return !Symbol.hasAppendingLinkage() && !Listed.contains(&Symbol);
  });
}

/// Each part may have raised the alignment, or found no use for the address.
static void reconcile(GlobalValue &Kept, const GlobalValue &Other) {
  Kept.setUnnamedAddr(GlobalValue::getMinUnnamedAddr(Kept.getUnnamedAddr(),
                                                     Other.getUnnamedAddr()));
  if (auto *Variable = dyn_cast<GlobalVariable>(&Kept))
    if (MaybeAlign Wanted = cast<GlobalVariable>(Other).getAlign();
        Wanted && Wanted.value() > Variable->getAlign().valueOrOne())
      Variable->setAlignment(Wanted);
}

/// If a later link may replace a function, no caller knows what it does.
bool Reassembly::isLocalCopy(const GlobalValue &Symbol, StringRef Name) const {
  if (Symbol.hasLocalLinkage() && !Originals.lookup(Name).IsListed)
    return true;
  const GlobalValue *Earlier = M.getNamedValue(Name);
  return isa<Function>(Symbol) && !Symbol.isDeclaration() && Earlier &&
         !Earlier->isDeclaration() && !Symbol.isInterposable();
}

void Reassembly::take(GlobalObject &Symbol, StringRef Name, PartMover &Mover) {
  if (isLocalCopy(Symbol, Name)) {
    if (!Symbol.hasLocalLinkage()) {
      Symbol.setLinkage(GlobalValue::InternalLinkage);
      Symbol.setComdat(nullptr);
    }
    Copies[&Mover.move(Symbol)] = Name;
    return;
  }
  GlobalValue *Earlier = M.getNamedValue(Name);
  if (Earlier && (Symbol.isDeclaration() || !Earlier->isDeclaration())) {
    reconcile(*Earlier, Symbol);
    return Mover.bind(Symbol, *Earlier);
  }
  GlobalObject &New = Mover.move(Symbol);
  if (Earlier) {
    Earlier->replaceAllUsesWith(&New);
    Earlier->eraseFromParent();
  }
  New.setName(Name);
}

Error Reassembly::add(StringRef Bitcode, const PartIndex &Index) {
  std::unique_ptr<Module> Part;
  if (Error E = readPart(Bitcode, M.getContext()).moveInto(Part))
    return E;
  // Such as the formats of `printf`, which only one part has.
  for (NamedMDNode &List : Part->named_metadata())
    if (!isRecordMetadata(List.getName()) &&
        !M.getNamedMetadata(List.getName()))
      for (MDNode *Entry : List.operands())
        M.getOrInsertNamedMetadata(List.getName())->addOperand(Entry);

  auto Needed = reachedFrom(*Part, [&](const GlobalValue &Symbol) {
    return !Symbol.isDeclaration() && !Symbol.hasAppendingLinkage() &&
           (isKernel(Symbol) || !isLocalCopy(Symbol, Index.realName(Symbol)));
  });
  PartMover Mover(M, *Part, Index);
  for (GlobalObject &Symbol : Part->global_objects())
    if (Needed.contains(&Symbol))
      take(Symbol, Index.realName(Symbol), Mover);
  Mover.finish();
  return Error::success();
}

void Reassembly::mergeEqualCopies() {
  // Two symbols that look alike still have two addresses.
  auto NameOf = [&](const GlobalValue &Symbol) {
    auto *Copy = Copies.find(const_cast<GlobalValue *>(&Symbol));
    return Copy == Copies.end() ? Symbol.getName() : StringRef(Copy->second);
  };
  Equivalence Same(NameOf, Equivalence::Names::MustAgree);
  StringMap<SmallVector<GlobalValue *>> Variants;
  MapVector<GlobalValue *, GlobalValue *> Replacements;
  for (const auto &[Copy, Name] : Copies) {
    SmallVector<GlobalValue *> &Known = Variants[Name];
    if (GlobalValue *Exported = M.getNamedValue(Name);
        Exported && Known.empty())
      Known.push_back(Exported);
    auto *Equal = find_if(Known, [&](const GlobalValue *Other) {
      return Same.holds(*Other, *Copy);
    });
    if (Equal == Known.end())
      Known.push_back(Copy);
    else
      Replacements[Copy] = *Equal;
  }
  Copies.remove_if(
      [&](const auto &Copy) { return Replacements.contains(Copy.first); });
  for (auto [Copy, Kept] : Replacements) {
    reconcile(*Kept, *Copy);
    Copy->replaceAllUsesWith(Kept);
    Copy->eraseFromParent();
  }
}

void Reassembly::finish() {
  mergeEqualCopies();
  // What is new comes last, as it does from the optimiser.
  std::multimap<unsigned, GlobalObject *> Order;
  for (GlobalObject &Symbol : M.global_objects()) {
    auto Was = Originals.find(Copies.contains(&Symbol) ? Copies[&Symbol]
                                                       : Symbol.getName());
    Order.emplace(Was == Originals.end() ? -1U : Was->second.Position, &Symbol);
    if (Was != Originals.end())
      restorePlace(Symbol, Was->second.Place);
  }
  for (GlobalObject *Symbol : make_second_range(Order)) {
    Symbol->removeFromParent();
    appendSymbol(M, *Symbol);
  }
  StringMap<unsigned> Counts;
  for (const auto &[Copy, Wanted] : Copies) {
    std::string Name = Wanted;
    while (M.getNamedValue(Name))
      Name = Wanted + "." + std::to_string(++Counts[Wanted]);
    Copy->setName(Name);
  }
}

} // namespace gpuir
