#include "frontend/compile/Frontend.h"
#include "codegen/link/PreloadedLibraries.h"
#include "frontend/compile/Describe.h"
#include "frontend/compile/DiagnosticPrinter.h"
#include "frontend/compile/Driver.h"
#include "frontend/compile/ForeignAssembly.h"
#include "frontend/compile/HiddenHeaders.h"
#include "frontend/compile/HostLayout.h"
#include "frontend/compile/KernelFilter.h"
#include "frontend/internals/ASTMemory.h"
#include "frontend/internals/CodeGenFixes.h"
#include "frontend/internals/EmissionOrder.h"
#include "frontend/internals/FastLookups.h"
#include "frontend/internals/NVPTXDialect.h"
#include "frontend/internals/OffloadTable.h"
#include "frontend/internals/StableFiles.h"
#include "frontend/nvcc/Annotations.h"
#include "frontend/nvcc/Dialect.h"
#include "frontend/nvcc/Names.h"
#include "frontend/nvcc/SourceRepair.h"
#include "frontend/snapshot/Checkpointer.h"
#include "frontend/snapshot/InstantiationSkipper.h"
#include "frontend/support/Messages.h"
#include "clang/Basic/Stack.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace clang;

namespace gpuir {
namespace {

/// The pass that this process has been asked for, and what becomes of it.
struct Pass {
  const Request &R;
  Side Which;
  ArrayRef<std::string> Arguments;
  CompileContext &Context;
  Inspector Inspect;

  /// Null after an error.
  std::unique_ptr<llvm::Module> IR;
  std::string Diagnostics;

  StringRef moduleName() const {
    return R.Run->StableNames ? R.Name : R.Command.Source;
  }
  StringRef offloadTable() const {
    return Context.Host ? StringRef(Context.Host->OffloadTable) : "";
  }
  ArrayRef<std::string> libraries() const {
    return Which == Side::Device ? ArrayRef(R.Settings.BuiltinLibraries)
                                 : ArrayRef<std::string>();
  }
  /// Only OpenMP puts a file's identity into names.
  bool hasStableIdentities() const {
    return R.Run->StableNames && R.Settings.Lang == gpuir::Language::OpenMP;
  }
  /// See codegen/passes/CanonicalForm.h. It would drop what these options ask
  /// for, and full debug info has an order of its own.
  bool hasCanonicalForm(const CompilerInvocation &How) const {
    return How.getLangOpts().CUDA && !R.Run->Output.WholeModule &&
           !keepsUnusedDeclarations(How) &&
           !How.getCodeGenOpts().hasReducedDebugInfo();
  }
  /// Messages of a later link need lines that only the AST has, and nvcc's
  /// symbols need the AST too. A filter would see the numbers of types.
  bool mayStoreCode(const CompilerInvocation &How) const {
    return hasCanonicalForm(How) && How.getCodeGenOpts().DiscardValueNames &&
           !R.Run->Output.Linked && !R.usesNvccNames() &&
           R.Run->Output.Kernels.empty() && R.Run->Filter.empty();
  }
  /// What a Compilation takes from the request when it starts, besides the
  /// arguments. A snapshot serves only units that agree on it.
  std::string settings() const {
    return serialize(Which, R.NvccDialect, R.ProjectMacros, R.usesNvccNames(),
                     R.hasNVVMBuiltins(), R.VendorIncludes, R.Settings.Builtins,
                     libraries(), hasStableIdentities() ? R.Run->Root : "",
                     R.Run->Environment);
  }
};

/// Clang at work on a source. With snapshots, it may end in another process and
/// for another unit than it has begun, so it keeps nothing of pass().
class Compilation final : public ASTFrontendAction {
public:
  /// \p Plain is null within a process image.
  explicit Compilation(Pass *Plain) : Plain(Plain) {}

  void run();
  void noteVolatileInput(StringRef Why);

private:
  Pass &pass() const {
    return Plain ? *Plain
                 : *static_cast<Pass *>(SnapshotSession::current().client());
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override;
  std::unique_ptr<ASTConsumer> makeDialect(Preprocessor &PP);
  DiagnosticConsumer *makePrinter(raw_ostream &Stream,
                                  DiagnosticOptions &Options);
  void noteRepairs(const SourceManager &Sources) const;
  void ExecuteAction() override;
  void EndSourceFileAction() override;

  Pass *Plain;
  IntrusiveRefCntPtr<RecordingFileSystem> Files;
  PreloadedLibraries *Libraries = nullptr;
  CodeGenerator *Generator = nullptr;
  KernelFilter *Filter = nullptr;
  EmissionOrder *Order = nullptr;
  /// Both are null in a plain compile.
  Checkpointer *Snapshots = nullptr;
  InstantiationSkipper *Skipper = nullptr;
  /// Null unless the source is written for nvcc.
  nvcc::Dialect *Nvcc = nullptr;
  std::string Diagnostics;
};

class ClockWatcher final : public PPCallbacks {
public:
  explicit ClockWatcher(Compilation &Owner) : Owner(Owner) {}

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    if (Macro.getMacroInfo()->isBuiltinMacro() &&
        is_contained({"__DATE__", "__TIME__", "__TIMESTAMP__"},
                     Name.getIdentifierInfo()->getName()))
      Owner.noteVolatileInput("the source asks for the date or time");
  }

private:
  Compilation &Owner;
};

} // namespace

DiagnosticConsumer *Compilation::makePrinter(raw_ostream &Stream,
                                             DiagnosticOptions &Options) {
  auto OnArising = [this](const StoredDiagnostic &Info) {
    if (!Snapshots)
      return;
    Snapshots->noteDiagnostic(Info);
    Skipper->noteDiagnostic(Info.getLevel(), Info.getLocation());
  };
  auto OnPrinting = [this](const StoredDiagnostic &Info) {
    if (Snapshots)
      Snapshots->checkDiagnostic(Info);
  };
  return new DiagnosticPrinter(Stream, Options, OnArising, OnPrinting);
}

void Compilation::noteVolatileInput(StringRef Why) {
  pass().Context.Notes.Unrepeatable = Why;
  if (Snapshots)
    Snapshots->noteVolatileInput();
}

std::unique_ptr<ASTConsumer> Compilation::makeDialect(Preprocessor &PP) {
  auto View = std::make_unique<nvcc::MacroView>(PP, pass().R.ProjectMacros);
  auto Dialect = std::make_unique<nvcc::Dialect>(*View);
  PP.addPPCallbacks(std::move(View));
  Nvcc = Dialect.get();
  // The report shows a repair, as the log does a warning.
  Nvcc->OnRepair = [this](SourceLocation Place) {
    if (Skipper)
      Skipper->noteDiagnostic(DiagnosticsEngine::Warning, Place);
  };
  return Dialect;
}

void Compilation::noteRepairs(const SourceManager &Sources) const {
  const Request &R = pass().R;
  std::set<Repair> All;
  for (auto [Place, Kind] : Nvcc->Repairs)
    if (PresumedLoc Written = Sources.getPresumedLoc(Place); Written.isValid())
      All.insert({describePlace(Written.getFilename(), Written.getLine(), R),
                  Kind.str()});
  // A snapshot has read the main file through the request's file system.
  for (const auto *Reader : {Files.get(), pass().Context.Files.get()})
    for (const auto &[Path, Changes] : Reader->Rewritten)
      for (const auto &[Line, Kind] : Changes)
        All.insert({describePlace(Path, Line, R), Kind});
  pass().Context.Notes.Repairs.assign(All.begin(), All.end());
}

std::unique_ptr<ASTConsumer>
Compilation::CreateASTConsumer(CompilerInstance &CI, StringRef) {
  Libraries->context().setDiscardValueNames(
      CI.getCodeGenOpts().DiscardValueNames);
  useAlignedBlock(CI.getASTContext());
  setOnlyAST(CI.getASTContext());
  setDefinesInlineFunctions(pass().R.Settings.Builtins != OpenCLBuiltins::None);
  CI.getPreprocessor().addPPCallbacks(std::make_unique<ClockWatcher>(*this));
  watchDependencyPragmas(CI.getPreprocessor(), [this] {
    noteVolatileInput("the source asks for the date or time");
  });

  std::unique_ptr<CodeGenerator> Own =
      CreateLLVMCodeGen(CI, pass().moduleName(), Libraries->context());
  Generator = Own.get();
  std::vector<std::unique_ptr<ASTConsumer>> Consumers;
  if (pass().R.NvccDialect)
    Consumers.push_back(makeDialect(CI.getPreprocessor()));
  // The symbols that --names nvcc gives are not known until later.
  Filter = new KernelFilter([this]() -> ArrayRef<std::string> {
    if (pass().R.usesNvccNames())
      return {};
    return pass().R.Run->Output.Kernels;
  });
  Consumers.emplace_back(Filter);
  if (!Plain) {
    Skipper = new InstantiationSkipper(CI, *Own);
    Consumers.emplace_back(Skipper);
  }
  if (pass().R.usesNvccNames())
    Consumers.push_back(nvcc::emitAllVariables(*Own));
  Order = new EmissionOrder(*Own);
  Consumers.emplace_back(Order);
  Consumers.push_back(std::move(Own));
  return std::make_unique<MultiplexConsumer>(std::move(Consumers));
}

void Compilation::ExecuteAction() {
  CompilerInstance &CI = getCompilerInstance();
  if (CI.getLangOpts().OpenMPIsTargetDevice && pass().Context.Host)
    setOffloadTable(pass().offloadTable());
  if (!Plain) {
    Snapshots = &Checkpointer::attach(CI, *Generator, *Files, *Skipper);
    CI.createSema(TU_Complete, /*CompletionConsumer=*/nullptr);
    Skipper->attach();
  }
  ASTFrontendAction::ExecuteAction();
  if (Snapshots)
    Snapshots->endSource();
}

/// `!srcloc` holds offsets into Clang's source manager, which is about to go.
/// They also depend on whether it has gone on from a snapshot.
static void dropSourceOffsets(llvm::Module &M) {
  unsigned Kind = M.getContext().getMDKindID("srcloc");
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      I.setMetadata(Kind, nullptr);
}

void Compilation::EndSourceFileAction() {
  CompilerInstance &CI = getCompilerInstance();
  if (CI.getDiagnostics().hasErrorOccurred() || !Generator->GetModule())
    return;
  // The printer has been told that the source has ended.
  CI.getDiagnosticClient().BeginSourceFile(CI.getLangOpts());
  if (pass().Which == Side::Device) {
    rejectAMDGPUAssembly(*Generator->GetModule(), CI.getDiagnostics());
    warnOfLongDouble(CI.getASTContext(), *Generator);
    Filter->checkModule(*Generator);
  }
  if (CI.getLangOpts().CUDA)
    nvcc::applyAnnotations(*Generator->GetModule());
  if (Skipper && !Skipper->replaceStubs())
    return;
  if (pass().hasCanonicalForm(CI.getInvocation()))
    Order->canonicalize();
  if (Snapshots) {
    Snapshots->checkResult(*Generator->GetModule());
    Skipper->conclude();
  }
  if (Nvcc) {
    Nvcc->finishModule(*Generator);
    noteRepairs(CI.getSourceManager());
  }
  CodeReuser *Reuser = Skipper ? Skipper->reuser() : nullptr;
  pass().Inspect(CI, *Generator, Reuser);
  if (pass().Which == Side::Device)
    dropSourceOffsets(*Generator->GetModule());
  CI.getDiagnosticClient().EndSourceFile();
  pass().IR = Generator->ReleaseModule();
  if (CI.getFrontendOpts().DisableFree)
    releaseMemory(CI.getASTContext());
  if (Reuser && !CI.getDiagnostics().hasErrorOccurred())
    Reuser->store(*pass().IR);
}

void Compilation::run() {
  noteBottomOfStack(/*ForceSet=*/true);
  const Request &R = pass().R;
  // The same arguments have been parsed before, with messages.
  std::string Repeated;
  std::shared_ptr<CompilerInvocation> How =
      cantFail(parseFrontendArguments(pass().Arguments, "", Repeated));
  // Clang leaves out the constants that configure OpenMP's runtime unless this
  // path exists. It is never read: the table comes from memory.
  if (pass().Context.Host)
    How->getLangOpts().OMPHostIRFile = "/";
  if (Plain) {
    Files = Plain->Context.Files;
    Libraries = Plain->Context.Libraries ? Plain->Context.Libraries
                                         : new PreloadedLibraries;
  } else {
    cantFail(applyLLVMOptions(How->getFrontendOpts().LLVMArgs));
    Files = new RecordingFileSystem(pass().Context.Files->base(), R.Directory);
    Libraries = new PreloadedLibraries(pass().libraries(), *Files);
    Files->Rewrite = pass().Context.Files->Rewrite;
    Files->Appendix = pass().Context.Files->Appendix;
  }
  IntrusiveRefCntPtr<vfs::FileSystem> Visible = Files;
  if (!R.VendorIncludes.empty())
    Visible = withoutReplacedHeaders(std::move(Visible), R.VendorIncludes);
  if (pass().hasStableIdentities())
    Visible = withStableIdentities(std::move(Visible), R.Run->Root);

  raw_string_ostream Stream(Diagnostics);
  Stream.enable_colors(How->getDiagnosticOpts().ShowColors);
  auto *CI = new CompilerInstance(How);
  BuryPointer(CI);
  CI->setVerboseOutputStream(Stream);
  CI->createVirtualFileSystem(Visible);
  CI->createDiagnostics(makePrinter(Stream, CI->getDiagnosticOpts()));
  if (R.Target->GPU.Triple.isAMDGCN())
    acceptNVPTXDialect(CI->getDiagnostics(), R.hasNVVMBuiltins());
  bool Succeeded = CI->ExecuteAction(*this);

  // From here on, R may be gone.
  Pass &Asked = pass();
  if (!Succeeded)
    BuryPointer(std::move(Asked.IR));
  Asked.Diagnostics = std::move(Diagnostics);
  Asked.Context.Libraries = Libraries;
  if (!Plain) {
    Asked.Context.Files->Seen.add(Files->Seen);
    Asked.Context.Files->OpenedSpecialFile |= Files->OpenedSpecialFile;
  }
}

/// Returns false if the pass is better run without snapshots.
static bool runWithSnapshots(Pass &P, const CompilerInvocation &How) {
  CompileContext &Context = P.Context;
  if (Context.Allowed < Shortcuts::Snapshots || !P.R.TrustedValues.empty() ||
      !image::isSupported())
    return false;
  // Where changing the includes has failed once, it would again.
  SnapshotPlan Plan = Context.Snapshots;
  std::string NoChanges =
      digestOf(serialize(P.R.Source, P.R.Command.Flags, Plan.Includes));
  if (!Plan.Includes.empty() && Context.Cache->has(NoChanges))
    Plan = {.KeepsOwn = Plan.KeepsOwn};
  auto Exchanged = make_first_range(P.R.ProjectMacros);
  std::optional<SnapshotUnit> Unit =
      SnapshotUnit::describe({P.Arguments,
                              How,
                              P.settings(),
                              P.moduleName().str(),
                              P.offloadTable(),
                              Plan.Includes,
                              {Exchanged.begin(), Exchanged.end()},
                              *Context.Files});
  if (!Unit)
    return false;
  SnapshotSession Session(std::move(*Unit), Plan, *Context.Cache,
                          Context.Known);
  if (!Session.prepare())
    return false;

  using SkipState = SnapshotSession::SkipState;
  if (Context.Allowed >= Shortcuts::SkippedInstantiations)
    Session.Skip = SkipState::Allowed;
  if (Context.Allowed >= Shortcuts::StoredCode)
    Session.Stubs = SkipState::Allowed;
  if (P.mayStoreCode(How))
    Session.CodeKey = P.R.key();
  Context.OnSnapshot();
  Session.run([] { Compilation(nullptr).run(); }, &P, *Context.Resident);
  // The globals are now those of the image.
  setUseColor(P.R.Run->ColorDiagnostics);
  reportCrashesOf(P.R.Name);
  Context.Notes.UsedSnapshot = Session.usedSnapshot();
  Context.Notes.LoadedImage = Session.LoadedImage;
  Context.Notes.SkippedInstantiations = Session.Skip == SkipState::Confirmed;
  Context.Notes.UsedStoredCode = Session.Stubs == SkipState::Confirmed;
  Context.Notes.BytesCached = Session.bytesWritten();
  Context.Notes.IncludeChangesFailed = Session.IncludeChangesFailed;
  if (Session.IncludeChangesFailed)
    Context.Cache->put(NoChanges, "");
  if (Session.IsInexact || !Context.Files->Seen.isConsistent())
    Context.Notes.RetryWith = Shortcuts::SharedWork;
  else if (Session.Stubs == SkipState::Refuted)
    Context.Notes.RetryWith = Shortcuts::SkippedInstantiations;
  else if (is_contained({Session.Skip, Session.Stubs}, SkipState::Unconfirmed))
    Context.Notes.RetryWith = Shortcuts::Snapshots;
  return true;
}

Expected<std::unique_ptr<llvm::Module>> runFrontend(const Request &R,
                                                    Side Which,
                                                    CompileContext &Context,
                                                    Inspector Inspect) {
  Expected<std::vector<std::string>> Arguments =
      frontendArguments(R, Which, Context);
  if (!Arguments)
    return Arguments.takeError();
  std::string Messages;
  auto How = parseFrontendArguments(*Arguments, R.Name, Messages);
  if (!How || Which == Side::Device)
    errs() << Messages;
  if (!How)
    return How.takeError();
  if (Error E = applyLLVMOptions((*How)->getFrontendOpts().LLVMArgs))
    return E;

  if (R.NvccDialect)
    Context.Files->Rewrite = nvcc::repairSource;
  Pass P = {R, Which, *Arguments, Context, Inspect};
  if (!runWithSnapshots(P, **How)) {
    Context.Resident->drop();
    reportCrashesOf(R.Name);
    Compilation(&P).run();
  }
  if (Context.Notes.RetryWith) {
    BuryPointer(std::move(P.IR));
    return make_error<AlreadyReported>();
  }
  errs() << P.Diagnostics;
  Context.Notes.Rejected = !P.IR;
  if (!P.IR)
    return make_error<AlreadyReported>();
  printDiagnosticsOf(P.IR->getContext(), R.Name);
  return std::move(P.IR);
}

LLVMContext &prepareLLVMContext(const Request &R, CompileContext &Context) {
  reportCrashesOf(R.Name);
  if (!Context.Libraries)
    Context.Libraries = new PreloadedLibraries;
  printDiagnosticsOf(Context.Libraries->context(), R.Name);
  return Context.Libraries->context();
}

} // namespace gpuir
