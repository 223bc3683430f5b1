#include "codegen/passes/Optimize.h"
#include "codegen/Unit.h"
#include "codegen/passes/AvoidStack.h"
#include "codegen/passes/UnrollMatrixLoops.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/IPO/AlwaysInliner.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/WarnMissedTransforms.h"

using namespace llvm;

namespace gpuir {

static OptimizationLevel levelOf(const OptimizerOptions &Options) {
  if (Options.SizeLevel)
    return Options.SizeLevel == 1 ? OptimizationLevel::Os
                                  : OptimizationLevel::Oz;
  const OptimizationLevel Levels[] = {
      OptimizationLevel::O0, OptimizationLevel::O1, OptimizationLevel::O2,
      OptimizationLevel::O3};
  return Levels[std::min(Options.Level, 3U)];
}

namespace {
struct LinkPass : PassInfoMixin<LinkPass> {
  function_ref<Error()> Link;
  Error *Failures;

  PreservedAnalyses run(Module & /*M*/,
                        ModuleAnalysisManager & /*Analyses*/) const {
    addFailure(*Failures, Link());
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
};

struct DropCopiesPass : PassInfoMixin<DropCopiesPass> {
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &Analyses) {
    std::vector<std::pair<WeakVH, GlobalValue::LinkageTypes>> Copies;
    for (const Metadata *Name :
         M.getNamedMetadata(CopyListName)->getOperand(0)->operands()) {
      Function *F = M.getFunction(cast<MDString>(Name)->getString());
      Copies.emplace_back(F, F->getLinkage());
      F->setLinkage(GlobalValue::LinkOnceAnyLinkage);
    }
    if (Copies.empty())
      return PreservedAnalyses::all();
    PreservedAnalyses Kept = GlobalDCEPass().run(M, Analyses);
    for (auto &[F, Linkage] : Copies)
      if (F)
        cast<Function>(F)->setLinkage(Linkage);
    return Kept;
  }
};
} // namespace

/// The instructions of one source statement share an "atom group". The numbers
/// that cloned code gets can differ between two runs on the same module.
static void numberAtomGroupsInOrder(Function &F) {
  DenseMap<uint64_t, uint64_t> Numbers;
  for (Instruction &I : instructions(F))
    if (const DILocation *At = I.getDebugLoc(); At && At->getAtomGroup())
      I.setDebugLoc(DILocation::get(
          F.getContext(), At->getLine(), At->getColumn(), At->getScope(),
          At->getInlinedAt(), At->isImplicitCode(),
          Numbers.try_emplace(At->getAtomGroup(), Numbers.size() + 1)
              .first->second,
          At->getAtomRank()));
}

/// The always-inliner keeps a function with a comdat until it has finished, and
/// meanwhile inlines into that dead body too. Returns what has been taken.
static std::vector<std::pair<WeakVH, Comdat *>>
takeComdatsOfInlinedFunctions(Module &M) {
  std::vector<std::pair<WeakVH, Comdat *>> Taken;
  for (Function &F : M)
    if (F.hasFnAttribute(Attribute::AlwaysInline) && F.hasLinkOnceLinkage() &&
        F.hasComdat() && F.getComdat()->getUsers().size() == 1 &&
        !F.hasAddressTaken()) {
      Taken.emplace_back(&F, F.getComdat());
      F.setComdat(nullptr);
    }
  return Taken;
}

Error optimize(Module &M, TargetMachine &Machine,
               const OptimizerOptions &Options,
               function_ref<Error()> LinkRuntime) {
  PipelineTuningOptions Tuning;
  Tuning.LoopUnrolling = Options.UnrollLoops;
  Tuning.LoopInterleaving = Options.UnrollLoops;
  Tuning.LoopVectorization = Options.VectorizeLoops;
  Tuning.SLPVectorization = Options.VectorizeSLP;
  bool AvoidsStack =
      Options.AvoidStack && Options.Level >= 2 && !Options.SizeLevel;
  if (AvoidsStack)
    Tuning.InlinerThreshold = NvccInlineThreshold;

  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager CallGraphs;
  ModuleAnalysisManager Modules;
  // The instrumentation is what makes passes respect `optnone`.
  PassInstrumentationCallbacks Callbacks;
  StandardInstrumentations Instrumentation(M.getContext(),
                                           /*DebugLogging=*/false);
  Instrumentation.registerCallbacks(Callbacks, &Modules);

  if (!Options.WarnAboutPragmas)
    Callbacks.registerShouldRunOptionalPassCallback(
        [](StringRef Pass, const Any &) {
          return Pass != WarnMissedTransformationsPass::name();
        });

  PassBuilder Builder(&Machine, Tuning, std::nullopt, &Callbacks);
  if (Options.Level != 0)
    Builder.registerPipelineStartEPCallback(
        [](ModulePassManager &Passes, OptimizationLevel) {
          Passes.addPass(AssignmentTrackingPass());
        });
  if (AvoidsStack && Options.UnrollLoops)
    Builder.registerLateLoopOptimizationsEPCallback(
        [](LoopPassManager &Passes, OptimizationLevel) {
          Passes.addPass(UnrollForArraysPass());
        });
  if (AvoidsStack && Options.UnrollLoops)
    Builder.registerVectorizerStartEPCallback(
        [](FunctionPassManager &Passes, OptimizationLevel) {
          Passes.addPass(UnrollMatrixLoopsPass());
        });
  if (M.getNamedMetadata(CopyListName))
    Builder.registerOptimizerEarlyEPCallback(
        [](ModulePassManager &Passes, OptimizationLevel, ThinOrFullLTOPhase) {
          Passes.addPass(DropCopiesPass());
        });
  if (AvoidsStack)
    Builder.registerOptimizerEarlyEPCallback(
        [](ModulePassManager &Passes, OptimizationLevel, ThinOrFullLTOPhase) {
          FunctionPassManager Each;
          Each.addPass(ExposeCopiesPass());
          Each.addPass(SROAPass(SROAOptions::ModifyCFG));
          Passes.addPass(createModuleToFunctionPassAdaptor(std::move(Each)));
        });
  Error Failures = Error::success();
  if (LinkRuntime)
    Builder.registerPipelineEarlySimplificationEPCallback(
        [&](ModulePassManager &Passes, OptimizationLevel, ThinOrFullLTOPhase) {
          Passes.addPass(LinkPass{{}, LinkRuntime, &Failures});
          Passes.addPass(
              AlwaysInlinerPass(/*InsertLifetime=*/Options.Level != 0));
        });
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(CallGraphs);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, CallGraphs, Modules);

  // Nothing in the module calls a kernel, so one that is not exported looks
  // dead.
  std::vector<std::pair<Function *, GlobalValue::LinkageTypes>> Guarded;
  for (Function &F : M)
    if (isKernel(F) && F.isDiscardableIfUnused()) {
      Guarded.emplace_back(&F, F.getLinkage());
      F.setLinkage(GlobalValue::WeakODRLinkage);
    }
  auto Comdats = takeComdatsOfInlinedFunctions(M);
  Builder.buildPerModuleDefaultPipeline(levelOf(Options)).run(M, Modules);
  for (auto &[F, Group] : Comdats)
    if (F)
      cast<Function>(F)->setComdat(Group);
  for (auto [F, Linkage] : Guarded)
    F->setLinkage(Linkage);
  if (M.getModuleFlag("openmp-device"))
    for_each(M, numberAtomGroupsInOrder);
  return Failures;
}

} // namespace gpuir
