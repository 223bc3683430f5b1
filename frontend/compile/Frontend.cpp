#include "frontend/compile/Frontend.h"
#include "frontend/Messages.h"
#include "frontend/cache/HeaderCache.h"
#include "frontend/cache/SourceOrder.h"
#include "frontend/compile/ASTMemory.h"
#include "frontend/compile/ForeignAssembly.h"
#include "frontend/compile/LibraryTemplates.h"
#include "frontend/compile/NvccDialect.h"
#include "frontend/compile/StableFiles.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/Basic/Stack.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Lex/Preprocessor.h"

using namespace llvm;
using namespace clang;

namespace gpuir {

static constexpr StringRef HostIRPath = "/gpuir/host.bc";

namespace {

class ClockWatcher final : public PPCallbacks {
public:
  explicit ClockWatcher(Observations &Notes) : Notes(Notes) {}

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    if (Macro.getMacroInfo()->isBuiltinMacro() &&
        tellsTime(Name.getIdentifierInfo()->getName()))
      Notes.Unrepeatable = "the source asks for the date or time";
  }

private:
  Observations &Notes;
};

/// Clang emits the device variables that the host uses in the order of their
/// addresses in its memory. This asks for them first, in the order of their
/// names.
class VariableSorter final : public ASTConsumer {
public:
  explicit VariableSorter(CodeGenerator &Generator) : Generator(Generator) {}

  void HandleTranslationUnit(ASTContext &AST) override {
    if (AST.CUDADeviceVarODRUsedByHost.size() < 2 ||
        AST.getDiagnostics().hasErrorOccurred())
      return;
    std::map<StringRef, const VarDecl *> ByName;
    for (const VarDecl *Variable : AST.CUDADeviceVarODRUsedByHost)
      ByName[Generator.GetMangledName(Variable)] = Variable;
    for (const VarDecl *Variable : make_second_range(ByName))
      Generator.GetAddrOfGlobal(Variable, /*isForDefinition=*/false);
  }

private:
  CodeGenerator &Generator;
};

/// One try at a module.
class Attempt final : public ASTFrontendAction {
public:
  Attempt(const Job &J, const Environment &Env, const FrontendPass &Pass,
          const HeaderCache *Headers, bool Skips)
      : J(J), Env(Env), Pass(Pass), Headers(Headers), Skips(Skips) {}

  void run();

  /// Null after an error, or if the preambles did not fit.
  std::unique_ptr<llvm::Module> IR;
  std::string Diagnostics;
  bool NeedsSkippedTemplate = false;

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef File) override {
    LLVMContext &Context = Pass.NewContext();
    Context.setDiscardValueNames(CI.getCodeGenOpts().DiscardValueNames);
    useAlignedBlock(CI.getASTContext());
    CI.getPreprocessor().addPPCallbacks(
        std::make_unique<ClockWatcher>(Env.Notes));
    if (Headers) {
      std::unique_ptr<StepHider> Own =
          Headers->hideSteps(CI.getSourceManager());
      Hider = Own.get();
      CI.getPreprocessor().addPPCallbacks(std::move(Own));
    }

    std::unique_ptr<CodeGenerator> Own = CreateLLVMCodeGen(
        CI, J.StableNames ? StringRef(J.Name) : File, Context);
    Generator = Own.get();
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(std::make_unique<VariableSorter>(*Own));
    Consumers.push_back(inSourceOrder(std::move(Own)));
    if (Skips)
      Consumers.push_back(std::make_unique<LibraryTemplateSkipper>(
          CI, [this] { NeedsSkippedTemplate = true; }));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  void EndSourceFileAction() override {
    CompilerInstance &CI = getCompilerInstance();
    if (CI.getDiagnostics().hasErrorOccurred() || !Generator->GetModule() ||
        (Hider && !Hider->wentAsPlanned()))
      return;
    if (CI.getTarget().getTriple().isGPU()) {
      // The printer has been told that the source has ended.
      CI.getDiagnosticClient().BeginSourceFile(CI.getLangOpts());
      rejectForeignAssembly(*Generator->GetModule(), CI.getDiagnostics());
      CI.getDiagnosticClient().EndSourceFile();
      NeedsSkippedTemplate |= Skips && usesSkippedTemplate(*Generator);
    }
    const IdentifierTable &Identifiers =
        CI.getPreprocessor().getIdentifierTable();
    Pass.Inspect(CI, *Generator, [&](StringRef Name) {
      return Identifiers.find(Name) != Identifiers.end() ||
             (Headers && Headers->mentions(Name));
    });
    IR = Generator->ReleaseModule();
    // Gives the AST's memory to the optimiser, without the cost of destructors.
    if (CI.getFrontendOpts().DisableFree) {
      CI.getASTContext().cleanup();
      CI.getASTContext().getAllocator().Reset();
    }
  }

  const Job &J;
  const Environment &Env;
  const FrontendPass &Pass;
  const HeaderCache *Headers;
  bool Skips;
  const StepHider *Hider = nullptr;
  CodeGenerator *Generator = nullptr;
};

} // namespace

void Attempt::run() {
  auto How = std::make_shared<CompilerInvocation>(Pass.How);
  MemoryFiles Extra = memoryFiles();
  if (Headers)
    Headers->apply(*How, *Extra);
  if (!Pass.OffloadTable.empty()) {
    How->getLangOpts().OMPHostIRFile = HostIRPath;
    Extra->addFile(HostIRPath, 0,
                   MemoryBuffer::getMemBufferCopy(Pass.OffloadTable));
  }
  IntrusiveRefCntPtr<vfs::FileSystem> Disk = Env.Files;
  if (J.StableNames)
    Disk = withStableIdentities(std::move(Disk), J.Root);

  raw_string_ostream Stream(Diagnostics);
  Stream.enable_colors(usesColor());
  auto CI = std::make_unique<CompilerInstance>(How);
  CI->setVerboseOutputStream(Stream);
  CI->createVirtualFileSystem(overlay(Disk, Extra));
  CI->createDiagnostics(
      J.NvccDialect
          ? explainNvccDifferences(Stream, CI->getDiagnosticOpts()).release()
          : new TextDiagnosticPrinter(Stream, CI->getDiagnosticOpts()));
  if (!CI->ExecuteAction(*this))
    IR.reset();
  if (CI->getFrontendOpts().DisableFree)
    BuryPointer(std::move(CI));
  if (Headers)
    Diagnostics = Headers->restorePlaces(std::move(Diagnostics));
}

Expected<std::unique_ptr<llvm::Module>>
runFrontend(const Job &J, const Environment &Env, const FrontendPass &Pass) {
  noteBottomOfStack();
  bool Skips = Pass.How.getLangOpts().CPlusPlus;
  bool Precompiles = true;
  for (;;) {
    HeaderCache Headers(J, Env, Pass.How, Skips);
    bool HasPreamble = Precompiles && Headers.findOrBuild();
    Attempt Try(J, Env, Pass, HasPreamble ? &Headers : nullptr, Skips);
    Try.run();
    if (Try.NeedsSkippedTemplate) {
      Skips = false;
    } else if (HasPreamble && (!Try.IR || !Headers.servedFaithfully(*Try.IR) ||
                               !Env.Files->Seen.isConsistent())) {
      // An error is never left to rest on the cache, nor is a source that has
      // changed since its first lines were scanned.
      Precompiles = false;
    } else {
      errs() << Try.Diagnostics;
      Env.Notes.UsedPreamble |= HasPreamble;
      Env.Notes.Rejected = !Try.IR;
      if (!Try.IR)
        return make_error<AlreadyReported>();
      return std::move(Try.IR);
    }
  }
}

} // namespace gpuir
