#include "codegen/Pipeline.h"
#include "codegen/NameHistory.h"
#include "codegen/SourcePlace.h"
#include "codegen/emit/Emit.h"
#include "codegen/link/Library.h"
#include "codegen/link/Merge.h"
#include "codegen/link/OpenMPRuntime.h"
#include "codegen/link/Undefined.h"
#include "codegen/mangling/MangledName.h"
#include "codegen/mangling/Rename.h"
#include "codegen/nvvm/Lower.h"
#include "codegen/older/Translate.h"
#include "codegen/parts/InParts.h"
#include "codegen/passes/CanonicalForm.h"
#include "codegen/passes/FoldAliases.h"
#include "codegen/passes/OpenCL.h"
#include "codegen/passes/OpenMPCalls.h"
#include "codegen/passes/OpenMPGlobals.h"
#include "codegen/passes/Passes.h"
#include "codegen/passes/SelectKernels.h"
#include "codegen/passes/TrapUnsupported.h"
#include "codegen/passes/Unsupported.h"
#include "codegen/ptx/Lift.h"
#include "codegen/target/LiftedPTX.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;

namespace gpuir {

/// Without relocatable device code, a CUDA or HIP unit is a program of its own:
/// two of them may well define one device function or variable.
static void markSelfContained(Module &M) {
  Record Known = Record::read(M);
  for (const GlobalValue &Symbol : M.global_values())
    if (!Symbol.isDeclaration() && !Symbol.hasLocalLinkage() &&
        !isReserved(Symbol) && !isKernel(Symbol) &&
        (isState(Symbol) || !Symbol.isWeakForLinker()))
      Known.Private.push_back(Symbol.getName().str());
  Known.write(M);
}

/// Completes the code that is new in \p M. The passes come first because they
/// call library functions, and the settings last because libraries ask for
/// them.
static Error addBuiltins(Module &M, const UnitSettings &Settings,
                         const Platform &P, PassContext &Context,
                         PreloadedLibraries *Preloaded = nullptr) {
  Context.AssemblerFuses = ptx::assemblerFuses(Settings);
  if (Error E = runPasses(P.PrelinkPasses, M, Context))
    return E;

  if (!Settings.BuiltinLibraries.empty()) {
    // The user's libraries are linked later, but take precedence.
    Expected<StringSet<>> Overridden = providedBy(P.Libraries, M);
    if (!Overridden)
      return Overridden.takeError();
    Overridden->insert_range(Context.Withheld);
    std::vector<LibraryFile> Builtins;
    for (const std::string &Path : Settings.BuiltinLibraries)
      Builtins.push_back({Path, std::nullopt});
    if (Error E =
            linkInOrder(M, P.GPU, Builtins, Settings, *Overridden, Preloaded))
      return E;
    // libdevice has inline PTX too, which is none of the report's business.
    if (Context.InlinePTX)
      if (Error E = ptx::lift(M, {Context.AssemblerFuses}).takeError())
        return E;
  }
  return Vendor::of(P.GPU).fixSettings(M, P.GPU, Settings);
}

Error prepareUnit(Unit &U, const Platform &P, PreloadedLibraries *Preloaded) {
  Module &M = *U.IR;
  if (Error E = foldAliases(M, P.GPU))
    return E;
  listKernels(U);
  defineDebugKind(M, U.Settings.DebugKind);
  repairReductionHelpers(M);
  if (P.GPU.Triple.isAMDGCN())
    if (Error E = nvvm::lowerForAMDGPU(U, P))
      return E;
  PassContext Context{P.GPU, U.Settings.Builtins};
  if (Error E = addBuiltins(M, U.Settings, P, Context, Preloaded))
    return E;
  if (Context.InlinePTX)
    U.Symbols.InlinePTX = std::move(Context.InlinePTX);
  if (is_contained({Language::CUDA, Language::HIP}, U.Settings.Lang) &&
      !U.Settings.Relocatable)
    markSelfContained(M);
  return Error::success();
}

/// Functions from an unoptimised unit are `optnone`, and those from a unit
/// optimised for size are `optsize`, so the most ambitious level suits all.
static OptimizerOptions commonOptimizer(ArrayRef<Unit> Units) {
  OptimizerOptions All = Units.front().Settings.Optimizer;
  for (const Unit &U : Units) {
    const OptimizerOptions &Own = U.Settings.Optimizer;
    All.Level = std::max(All.Level, Own.Level);
    All.SizeLevel = std::min(All.SizeLevel, Own.SizeLevel);
    All.UnrollLoops |= Own.UnrollLoops;
    All.AvoidStack |= Own.AvoidStack;
    All.VectorizeLoops |= Own.VectorizeLoops;
    All.VectorizeSLP |= Own.VectorizeSLP;
    All.FuseAlways &= Own.FuseAlways;
    All.WarnAboutPragmas &= Own.WarnAboutPragmas;
    for (auto Pattern :
         {&OptimizerOptions::PassedRemarks, &OptimizerOptions::MissedRemarks,
          &OptimizerOptions::AnalysisRemarks})
      if (!(Own.*Pattern).empty() &&
          !is_contained(split(All.*Pattern, '|'), Own.*Pattern) &&
          All.*Pattern != Own.*Pattern)
        All.*Pattern += ((All.*Pattern).empty() ? "" : "|") + Own.*Pattern;
  }
  return All;
}

/// Of the units' settings, only what they agree on applies to library code.
static UnitSettings commonSettings(ArrayRef<Unit> Units) {
  UnitSettings Settings;
  Settings.Optimizer = commonOptimizer(Units);
  Settings.Math = Units.front().Settings.Math;
  Settings.FunctionAttributes = Units.front().Settings.FunctionAttributes;
  for (const Unit &U : Units) {
    std::erase_if(Settings.FunctionAttributes, [&](const auto &Attribute) {
      return !is_contained(U.Settings.FunctionAttributes, Attribute);
    });
    if (U.Settings.Math != Settings.Math)
      Settings.Math = {};
    Settings.Builtins = std::max(Settings.Builtins, U.Settings.Builtins);
    for (const std::string &Path : U.Settings.BuiltinLibraries)
      if (!is_contained(Settings.BuiltinLibraries, Path))
        Settings.BuiltinLibraries.push_back(Path);
  }
  // Division has been lowered where a unit asked for it.
  Settings.Math.Divide = Division::Rounded;
  return Settings;
}

/// The user's libraries may hold state, so each output gets one copy.
static Error addUserLibraries(Module &M, const UnitSettings &Settings,
                              const Platform &P) {
  if (P.Libraries.empty())
    return Error::success();
  if (Error E = linkAsGroup(M, P.GPU, P.Libraries, Settings))
    return E;
  PassContext Context{P.GPU, Settings.Builtins};
  return addBuiltins(M, Settings, P, Context);
}

static void forgetMissingKernels(MergedModule &Merged,
                                 MutableArrayRef<Unit> Units) {
  for (auto [U, Names] : zip(Units, Merged.Names))
    erase_if(U.Symbols.Kernels, [&](const Kernel &K) {
      const Function *F = Merged.IR->getFunction(renamed(Names, K.Name));
      return !F || F->isDeclaration() || !isKernel(*F);
    });
}

/// The filter may remove kernels and add others, and may call the libraries.
static Error runFilter(MergedModule &Merged, MutableArrayRef<Unit> Units,
                       const UnitSettings &Settings, const Platform &P,
                       Filter Run) {
  StringSet<> Before;
  for (const Function &F : *Merged.IR)
    if (isKernel(F))
      Before.insert(F.getName());
  if (Error E = applyFilter(Merged.IR, Run))
    return E;
  forgetMissingKernels(Merged, Units);
  for (const Function &F : *Merged.IR)
    if (isKernel(F) && !F.isDeclaration() && !Before.contains(F.getName()))
      Units.front().Symbols.Kernels.push_back(
          {F.getName().str(), demangle(F.getName())});
  PassContext Context{P.GPU, Settings.Builtins};
  return addBuiltins(*Merged.IR, Settings, P, Context);
}

/// A kernel that another launches stays too, and so stays in the report.
static void selectKernels(MergedModule &Merged, MutableArrayRef<Unit> Units,
                          ArrayRef<std::string> Globs, bool Relocatable) {
  KernelGlobs Wanted(Globs);
  std::vector<std::string> Kept;
  for (auto [U, Names] : zip(Units, Merged.Names))
    for (const Kernel &K : U.Symbols.Kernels)
      if (Kernel Linked = {renamed(Names, K.Name).str(), K.SourceName};
          Wanted.match(K) || Wanted.match(Linked))
        Kept.push_back(Linked.Name);
  keepKernels(*Merged.IR, Kept, Relocatable);
  forgetMissingKernels(Merged, Units);
}

/// The runtime comes after the user's libraries, which may call or replace it.
static Error optimizeWithRuntime(std::unique_ptr<Module> &M, PartJob Job,
                                 const UnitSettings &Settings,
                                 const Platform &P, PartRunner *Runner) {
  if (!P.OpenMPRuntime.empty() && needsOpenMPRuntime(*M)) {
    if (Error E = prepareForOpenMPRuntime(*M, P.GPU))
      return E;
    Job.Settings = Settings;
    Job.OpenMPRuntime = P.OpenMPRuntime;
  }
  if (Error E = optimizeInParts(M, Job, Runner))
    return E;
  if (M->getContext().getDiagHandlerPtr()->HasErrors)
    return make_error<AlreadyReported>();
  return Error::success();
}

/// The assembler's flags apply to a whole module, so all units must give them.
static std::vector<std::string> commonAssemblerFlags(ArrayRef<Unit> Units,
                                                     const Module &M) {
  const std::vector<std::string> &First = Units.front().Settings.AssemblerFlags;
  for (const Unit &U : Units)
    if (U.Settings.AssemblerFlags != First) {
      warn(M, U.Source + " and " + Units.front().Source +
                  " pass different options to ptxas; it gets none of them");
      return {};
    }
  return First;
}

/// ptxas says nothing of the number of threads.
static void noteResources(MutableArrayRef<SymbolReport> Reports,
                          const StringMap<Resources> &Measured) {
  for (SymbolReport &Report : Reports)
    for (Kernel &K : Report.Kernels)
      if (auto Found = Measured.find(K.Name); Found != Measured.end()) {
        std::optional<uint64_t> Threads = K.Needs.MaxThreads;
        K.Needs = Found->second;
        if (!K.Needs.MaxThreads)
          K.Needs.MaxThreads = Threads;
      }
}

static Error verify(const Module &M) {
  std::string Problems;
  raw_string_ostream Stream(Problems);
  if (verifyModule(M, &Stream))
    return fail("the module is not valid IR:\n" + StringRef(Problems).rtrim());
  return Error::success();
}

Expected<Output> buildOutput(MutableArrayRef<Unit> Units, const Platform &P,
                             const OutputOptions &Options, PartRunner *Runner,
                             Filter UsersFilter) {
  Expected<MergedModule> Merged = mergeUnits(Units);
  if (!Merged)
    return Merged.takeError();
  UnitSettings Common = commonSettings(Units);
  Common.Optimizer.IsSkipped = !Options.Optimizes;
  if (UsersFilter)
    if (Error E = runFilter(*Merged, Units, Common, P, UsersFilter))
      return E;
  if (Error E = addUserLibraries(*Merged->IR, Common, P))
    return E;
  bool Relocatable = !Options.Linked && Units.front().Settings.Relocatable;
  if (!Options.Kernels.empty())
    selectKernels(*Merged, Units, Options.Kernels, Relocatable);

  // The back end would fuse a lifted `mul.rn` with an `add.rn`.
  Common.Optimizer.FuseAlways &= !ptx::isLifted(*Merged->IR);
  PartJob Job = {.GPU = P.GPU,
                 .Features = Vendor::of(P.GPU).features(*Merged->IR, P.GPU),
                 .Settings = {.Optimizer = Common.Optimizer},
                 .KeepsValueNames =
                     !Merged->IR->getContext().shouldDiscardValueNames()};
  sealLaunchState(*Merged->IR);
  if (Options.Complete) {
    mergeKernelBodies(*Merged->IR);
    trapInPlaceOfSupportFunctions(*Merged->IR);
  }
  if (Error E = optimizeWithRuntime(Merged->IR, Job, Common, P, Runner))
    return E;
  Module &M = *Merged->IR;
  if (Error E = rejectUnsupported(M, Relocatable))
    return E;
  moveConstantsToGlobal(M);

  NameHistory History(P.Map.over(Vendor::of(P.GPU).addressMap()));
  if (Error E = History.applyMap(M))
    return E;
  PassContext Cleanup{P.GPU};
  if (Error E = runPasses(P.CleanupPasses, M, Cleanup))
    return E;
  History.noteCleanup(std::move(Cleanup.Renamed));
  History.record(M);

  if (Error E = verify(M))
    return E;
  if (Options.Complete)
    if (Error E = checkComplete(M, Relocatable))
      return E;

  Output Result;
  if (Error E = History.report(M, P.GPU, Units, Merged->Names)
                    .moveInto(Result.Symbols))
    return E;
  if (!isMachineCode(Options.Kind)) {
    recordKernels(M, Result.Symbols);
    // A library's type gets its number from a count of all that Clang has made.
    if (!Options.WholeModule)
      renumberTypes(M);
    if (Options.Reader != IRReader::Current) {
      if (Error E = older::translate(M, Options.Reader, P.GPU, Options.Kind)
                        .moveInto(Result.Bytes))
        return E;
      return Result;
    }
    dropPlaces(M);
    Result.Bytes = writeIR(M, Options.Kind);
    return Result;
  }
  Result.MayHaveReadFiles = assemblyMayReadFiles(M);
  std::vector<std::string> Flags;
  if (Options.Kind == OutputKind::Cubin)
    Flags = commonAssemblerFlags(Units, M);
  BinaryOptions How{P.GPU, Options.Assembler, Flags, Relocatable,
                    /*Incomplete=*/!unresolvedSymbols(M).empty()};
  Expected<MachineCode> Code = generateInParts(
      M, Options.Kind, Job, How, Result.MayHaveReadFiles ? nullptr : Runner);
  if (!Code)
    return Code.takeError();
  Result.Bytes = std::move(Code->Bytes);
  noteResources(Result.Symbols, Code->Kernels);
  return Result;
}

Error remangle(Module &M, const AddressMap &To, SymbolReport Known) {
  NameHistory History(To);
  if (Error E = History.applyMap(M))
    return E;
  History.record(M);
  for (Kernel &K : Known.Kernels)
    K.Name = History.finalName(K.Name).str();
  dropPlaces(M);
  recordKernels(M, Known);
  return verify(M);
}

} // namespace gpuir
