#include "codegen/link/Merge.h"
#include "codegen/link/Binding.h"
#include "codegen/link/Concatenate.h"
#include "codegen/link/Equivalence.h"
#include "codegen/passes/OpenMPGlobals.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace gpuir {
namespace {

/// How a symbol claims its name, from the weakest claim to the strongest.
enum class Claim : uint8_t {
  Declaration,
  Private,
  Driver,
  Weak,
  Duplicable,
  Unique
};

/// The external symbols of all units that have one name.
struct Namesakes {
  std::vector<UnitSymbol *> Members;
  /// The one that declarations are bound to.
  UnitSymbol *Prevailing = nullptr;
  /// The members that have not been bound to another.
  std::vector<UnitSymbol *> Survivors;
};

class Merger {
public:
  Merger(ArrayRef<Unit> Units, Concatenation All)
      : Units(Units), M(std::move(All.IR)), Symbols(std::move(All.Symbols)) {}

  Expected<MergedModule> run();

private:
  const std::string &sourceOf(const UnitSymbol &S) const {
    return Units[S.UnitIndex].Source;
  }
  Error conflict(const UnitSymbol &A, const UnitSymbol &B,
                 const Twine &Advice) const {
    return fail(quoted(A.Name) + " is defined in both " + sourceOf(A) +
                " and " + sourceOf(B) + Advice);
  }

  Error bindReferences(Namesakes &Group);
  Error mergeDuplicates();
  void assignNames();
  void restoreLists();

  ArrayRef<Unit> Units;
  std::unique_ptr<Module> M;
  std::vector<UnitSymbol> Symbols;
  MapVector<StringRef, Namesakes> Groups;
  /// The initial values of variables that were merged by name.
  struct MergedVariable {
    const UnitSymbol *Kept, *Dropped;
    WeakTrackingVH DroppedValue;
  };
  std::vector<MergedVariable> MergedVariables;
};

} // namespace

static Claim claimOf(const UnitSymbol &S) {
  const GlobalValue &Symbol = S.value();
  if (Symbol.isDeclarationForLinker())
    return S.FromDriver ? Claim::Driver : Claim::Declaration;
  if (S.Private)
    return Claim::Private;
  if (Symbol.isInterposable() && Symbol.isWeakForLinker())
    return Claim::Weak;
  // Without -fgpu-rdc, Clang gives a kernel template a comdat and no more.
  return Symbol.isWeakForLinker() || S.HadComdat ? Claim::Duplicable
                                                 : Claim::Unique;
}

/// Picks the prevailing member, and binds to it all that has no body of its own
/// to keep: declarations, weak definitions, and copies of one variable.
Error Merger::bindReferences(Namesakes &Group) {
  UnitSymbol &Winner = **max_element(Group.Members, [](auto *A, auto *B) {
    return claimOf(*A) < claimOf(*B);
  });
  Group.Prevailing = &Winner;
  auto Rival = find_if(Group.Members, [&](const UnitSymbol *S) {
    return S != &Winner && claimOf(*S) == claimOf(Winner);
  });
  bool Contested = Rival != Group.Members.end();
  if (Contested && claimOf(Winner) == Claim::Unique) {
    // The kernel itself is reported, so its body need not be.
    if (StringRef(Winner.Name).starts_with("__clang_ocl_kern_imp_"))
      return Error::success();
    return conflict(Winner, **Rival,
                    "; if they are separate programs, use --link-by-target");
  }

  for (UnitSymbol *S : Group.Members) {
    Claim Own = claimOf(*S);
    bool IsCopy = Own == Claim::Duplicable && isState(S->value());
    if (S == &Winner ||
        (!is_contained({Claim::Declaration, Claim::Driver, Claim::Weak}, Own) &&
         !IsCopy)) {
      Group.Survivors.push_back(S);
      continue;
    }
    if (Contested && claimOf(Winner) == Claim::Private)
      return conflict(Winner, **Rival,
                      ", and " + sourceOf(*S) + " could mean either");
    // The placeholder would say nothing in a message.
    S->value().setName(S->Name);
    if (Error E = checkBinding(S->value(), sourceOf(*S), Winner.value(),
                               sourceOf(Winner)))
      return E;
    if (IsCopy)
      MergedVariables.push_back(
          {&Winner, S, cast<GlobalVariable>(S->value()).getInitializer()});
    bindTo(S->value(), Winner.value());
  }
  return Error::success();
}

Error Merger::mergeDuplicates() {
  // Keeping a copy is always sound, so the search is bounded to stay linear.
  constexpr size_t MaxVariantsTried = 16;

  DenseMap<const GlobalValue *, StringRef> SourceNames;
  for (const UnitSymbol &S : Symbols)
    SourceNames.try_emplace(&S.value(), S.Name);
  auto NameOf = [&](const GlobalValue &V) { return SourceNames.lookup(&V); };
  Equivalence Same(NameOf);

  Error Conflicts = Error::success();
  for (const auto &[Kept, Dropped, Value] : MergedVariables)
    if (!Same.holds(*cast<GlobalVariable>(Kept->value()).getInitializer(),
                    *cast<Constant>(Value)))
      addFailure(Conflicts,
                 conflict(*Kept, *Dropped, ", with different values"));

  std::vector<std::pair<UnitSymbol *, UnitSymbol *>> Duplicates;
  for (auto &[Name, Group] : Groups) {
    std::vector<UnitSymbol *> Variants = {Group.Prevailing};
    erase_if(Group.Survivors, [&](UnitSymbol *S) {
      if (S == Group.Prevailing || claimOf(*S) != Claim::Duplicable)
        return false;
      for (UnitSymbol *Variant :
           ArrayRef(Variants).take_front(MaxVariantsTried))
        if (Same.holds(Variant->value(), S->value())) {
          Duplicates.emplace_back(S, Variant);
          return true;
        }
      Variants.push_back(S);
      return false;
    });
    if (Variants.size() == 1 || !isKernel(Variants.front()->value()))
      continue;
    // An OpenMP kernel's name ties it to its host and to its environment.
    if (Name.starts_with("__omp_offloading_"))
      addFailure(Conflicts, conflict(*Variants[0], *Variants[1],
                                     ", with different code; compile both with "
                                     "the same macros and options"));
    else
      warn(*M, "the kernel " + quoted(Name) + " differs between " +
                   sourceOf(*Variants[0]) + " and " + sourceOf(*Variants[1]) +
                   "; all are kept, and the first has the plain name");
  }
  for (auto [Copy, Original] : Duplicates) {
    // The copy may have promised the symbol to other modules.
    if (!Copy->value().isDiscardableIfUnused() &&
        Original->value().isDiscardableIfUnused())
      Original->value().setLinkage(Copy->value().getLinkage());
    bindTo(Copy->value(), Original->value());
  }
  return Conflicts;
}

void Merger::assignNames() {
  auto Suffixed = [&](const UnitSymbol &S) {
    return S.Name + "." + Units[S.UnitIndex].Id;
  };
  for (const UnitSymbol &S : Symbols)
    S.value().setName("");

  for (auto &[Name, Group] : Groups)
    for (UnitSymbol *S : Group.Survivors) {
      bool KeepsName =
          S == Group.Prevailing && (Group.Survivors.size() == 1 || !S->Private);
      GlobalValue &Symbol = S->value();
      Symbol.setName(KeepsName ? S->Name : Suffixed(*S));
      // No other module can ask for this variant of an inline function.
      if (!KeepsName && !S->Private && !isKernel(Symbol))
        Symbol.setLinkage(GlobalValue::InternalLinkage);
    }
  for (const UnitSymbol &S : Symbols)
    if (GlobalValue &Symbol = S.value(); !Symbol.hasName() && !S.Name.empty())
      Symbol.setName(M->getNamedValue(S.Name) ? Suffixed(S) : S.Name);
}

/// Puts back what concatenate() took away.
void Merger::restoreLists() {
  SetVector<GlobalValue *> Used;
  SetVector<GlobalValue *> CompilerUsed;
  Record Merged = Record::read(*M);
  Merged.Private.clear();
  sort(Merged.Overloads);
  Merged.Overloads.erase(unique(Merged.Overloads), Merged.Overloads.end());
  for (const UnitSymbol &S : Symbols) {
    GlobalValue &Symbol = S.value();
    if (auto *Object = dyn_cast<GlobalObject>(&Symbol);
        Object && S.HadComdat && !Symbol.hasLocalLinkage())
      Object->setComdat(M->getOrInsertComdat(Symbol.getName()));
    if (S.Used == UnitSymbol::UsedList::Linker)
      Used.insert(&Symbol);
    else if (S.Used == UnitSymbol::UsedList::Compiler)
      CompilerUsed.insert(&Symbol);
    if (S.Private)
      Merged.Private.push_back(Symbol.getName().str());
  }
  appendToUsed(*M, Used.getArrayRef());
  appendToCompilerUsed(*M, CompilerUsed.getArrayRef());
  Merged.write(*M);
}

Expected<MergedModule> Merger::run() {
  for (UnitSymbol &S : Symbols)
    if (!S.value().hasLocalLinkage())
      Groups[S.Name].Members.push_back(&S);

  Error Conflicts = Error::success();
  for (auto &[Name, Group] : Groups)
    addFailure(Conflicts, bindReferences(Group));
  if (Conflicts)
    return Conflicts;
  for (auto &[Name, Group] : Groups)
    if (auto *F = dyn_cast<Function>(&Group.Prevailing->value());
        F && !F->isDeclaration())
      adaptCalls(*F);
  if (Error E = mergeDuplicates())
    return E;
  assignNames();
  restoreLists();

  std::vector<Renames> Names(Units.size());
  for (const UnitSymbol &S : Symbols)
    if (!S.Name.empty())
      Names[S.UnitIndex][S.Name] = S.value().getName();
  return MergedModule{std::move(M), std::move(Names)};
}

Expected<MergedModule> mergeUnits(MutableArrayRef<Unit> Units) {
  if (Units.size() == 1) {
    Renames Unchanged;
    for (const GlobalValue &Symbol : Units.front().IR->global_values())
      if (Symbol.hasName())
        Unchanged.emplace(Symbol.getName(), Symbol.getName());
    return MergedModule{std::move(Units.front().IR), {std::move(Unchanged)}};
  }

  reconcileOpenMPGlobals(Units);
  auto Order = to_vector(seq(Units.size()));
  sort(Order, [&](size_t A, size_t B) {
    return std::tie(Units[A].Source, Units[A].Id) <
           std::tie(Units[B].Source, Units[B].Id);
  });
  Expected<Concatenation> All = concatenate(Units, Order);
  if (!All)
    return All.takeError();
  return Merger(Units, std::move(*All)).run();
}

} // namespace gpuir
