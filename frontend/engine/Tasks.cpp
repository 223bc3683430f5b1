#include "frontend/engine/Tasks.h"
#include "codegen/Pipeline.h"
#include "codegen/emit/Emit.h"
#include "frontend/compile/Invocation.h"
#include "frontend/engine/CachedParts.h"
#include "frontend/engine/Environment.h"
#include "frontend/internals/Arena.h"
#include "frontend/languages/LanguageSupport.h"
#include "frontend/support/Messages.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/Support/BuryPointer.h"
#include <sys/stat.h>

using namespace llvm;

namespace gpuir {

static constexpr StringRef ReadsOtherFiles =
    "a flag or assembly may read other files";

SharedState::SharedState(vfs::FileSystem &Files, StringRef CacheDirectory,
                         WarmState &Warm)
    : Files(Files), Warm(Warm), Known(Files, &Warm.Files) {
  if (!CacheDirectory.empty())
    Cache.emplace(CacheDirectory.str());
  clock_gettime(CLOCK_REALTIME_COARSE, &Start);
}

/// The files that an output depends on, and that Clang does not read.
static std::vector<std::string> otherInputs(const Request &R,
                                            const UnitSettings &Settings) {
  std::vector<std::string> Paths = Settings.BuiltinLibraries;
  for (const LibraryFile &Library : R.Target->Libraries)
    Paths.push_back(Library.Path);
  for (const std::string &Own :
       {R.Target->OpenMPRuntime, R.Target->NVVMLibrary})
    if (!Own.empty())
      Paths.push_back(Own);
  if (R.Run->Output.Kind == OutputKind::Cubin)
    Paths.push_back(R.Run->Output.Assembler);
  return Paths;
}

void SharedState::prepareFor(const Request &R) {
  for (const std::string &Path : otherInputs(R, R.Settings))
    Known.answer(FileQuery::Contents, Path);
  // A unit on its own reads only the libraries that it turns out to need.
  const std::vector<std::string> &Paths = R.Settings.BuiltinLibraries;
  std::string Digests = "of";
  for (const std::string &Path : Paths)
    Digests += " " + Known.answer(FileQuery::Contents, Path);
  WarmState::OpenLibraries &Entry = Warm.Libraries[Paths];
  if (Entry.Digests != Digests)
    Entry = {Digests};
  else if (!Entry.Open)
    Entry.Open = std::make_unique<PreloadedLibraries>(Paths, Files);
}

/// Notes \p Paths, which have been used, as they were when the run first
/// looked. If one has been touched since the run began, that may not be what
/// was used.
static void noteOtherInputs(ArrayRef<std::string> Paths, SharedState &Shared,
                            Dependencies &Files, Observations &Notes) {
  for (const std::string &Path : Paths) {
    Files.note(FileQuery::Contents, Path,
               Shared.Known.answer(FileQuery::Contents, Path));
    struct stat Status = {};
    if (stat(Path.c_str(), &Status) != 0 ||
        std::tie(Status.st_ctim.tv_sec, Status.st_ctim.tv_nsec) >=
            std::tie(Shared.Start.tv_sec, Shared.Start.tv_nsec))
      Notes.Unrepeatable = "a file changed during the compilation";
  }
}

/// An option that only the user may give can make a pass print, or read a file.
static Shortcuts allowedForParts(const Request &R, Shortcuts Allowed) {
  return R.TrustedValues.empty() ? Allowed : Shortcuts::None;
}

static Error build(MutableArrayRef<Unit> Units, StringRef Subject,
                   const Request &R, ArrayRef<std::string> LLVMOptions,
                   Shortcuts Allowed, SharedState &Shared, TaskResult &Result,
                   Observations &Notes) {
  const LLVMContext &Context = Units.front().IR->getContext();
  // It is faster than the C library's heap, and no snapshot needs it any more.
  arena::setInUse(true);
  bool Shares = Allowed != Shortcuts::None;
  CachedParts Parts(Shares && Shared.KeepsParts ? &*Shared.Cache : nullptr,
                    Shares ? &Shared.IdleCores : nullptr, LLVMOptions, Notes);
  auto RunFilter = [&](StringRef Bitcode) {
    Notes.Unrepeatable = "a filter has run";
    return Shared.Filter.run(R.Run->Filter, Subject, R.Target->GPU.Arch,
                             Bitcode);
  };
  Expected<Output> Built =
      buildOutput(Units, *R.Target, R.Run->Output,
                  R.Run->Output.WholeModule ? nullptr : &Parts,
                  R.Run->Filter.empty() ? Filter() : RunFilter);
  if (!Built)
    return Built.takeError();
  if (Context.getDiagHandlerPtr()->HasErrors)
    return make_error<AlreadyReported>();
  if (Built->MayHaveReadFiles)
    Notes.Unrepeatable = ReadsOtherFiles;
  Result.State = Status::Ok;
  Result.Bytes = std::move(Built->Bytes);
  Result.Symbols = std::move(Built->Symbols);
  return Error::success();
}

static Reply runOnSource(const Request &R, const Attempt &How,
                         SharedState &Shared,
                         function_ref<Error(CompileContext &, Reply &)> Work) {
  Reply Answer;
  if (Error E = enterEnvironment(R)) {
    printError(std::move(E), R.Name);
    return Answer;
  }
  auto OnSnapshot = [] {
    setProvisionalReply(
        serialize(Reply{.Notes = {.RetryWith = Shortcuts::SharedWork}}));
  };
  CompileContext Context = {.Files = makeIntrusiveRefCnt<RecordingFileSystem>(
                                Shared.Files, R.Directory),
                            .Known = Shared.Known,
                            .Allowed = How.Allowed,
                            .Cache = Shared.Cache ? &*Shared.Cache : nullptr,
                            .Snapshots = How.Snapshots,
                            .Resident = &Shared.Warm.Resident,
                            .OnSnapshot = OnSnapshot};
  if (How.Allowed >= Shortcuts::SharedWork) {
    Context.Driver = Shared.Warm.Drivers.find(R);
    Context.Libraries =
        Shared.Warm.Libraries[R.Settings.BuiltinLibraries].Open.release();
  }
  if (Error E = Work(Context, Answer)) {
    printError(std::move(E), R.Name);
    Answer.Result = {};
    // The line of a use is found in the AST, which stored code lacks.
    if (Context.Notes.UsedStoredCode && !Context.Notes.RetryWith)
      Context.Notes.RetryWith = Shortcuts::SkippedInstantiations;
  }

  Answer.Notes = std::move(Context.Notes);
  Answer.Result.DroppedFlags = Answer.Notes.DroppedFlags;
  Answer.Result.Repairs = Answer.Notes.Repairs;
  if (!R.TrustedValues.empty())
    Answer.Notes.Unrepeatable = ReadsOtherFiles;
  if (Context.Files->OpenedSpecialFile)
    Answer.Notes.Unrepeatable = "a file is a pipe or a device";
  if (!Context.Files->Seen.isConsistent())
    Answer.Notes.Unrepeatable = "a file changed during the compilation";
  Answer.Files = Context.Files->Seen.encode();
  return Answer;
}

Reply hostTask(const Request &R, const Attempt &How, SharedState &Shared) {
  return runOnSource(
      R, How, Shared, [&](CompileContext &Context, Reply &Answer) {
        Error E = LanguageSupport::of(R.Settings.Lang)
                      .runHostPass(R, Context)
                      .moveInto(Answer.Host);
        Answer.Result.State =
            Answer.Host.HasDeviceCode ? Status::Ok : Status::Skipped;
        return E;
      });
}

Reply compileTask(const Request &R, const Reply *Host, const Attempt &How,
                  SharedState &Shared) {
  return runOnSource(
      R, How, Shared, [&](CompileContext &Context, Reply &Answer) -> Error {
        if (Host) {
          errs() << Host->Result.Diagnostics;
          Context.Host = &Host->Host;
          Context.Notes.Unrepeatable = Host->Notes.Unrepeatable;
          Context.Files->Seen = Dependencies::decode(Host->Files);
        }
        Expected<CompiledUnit> U =
            LanguageSupport::of(R.Settings.Lang).compile(R, Context);
        Answer.ChangedSinceHostPass =
            Host && !Context.Files->Seen.isConsistent();
        if (!U)
          return U.takeError();
        U->Source = R.Name;
        U->Id = R.Id;
        if (Error E = prepareUnit(*U, *R.Target, Context.Libraries))
          return E;

        TaskResult &Result = Answer.Result;
        std::vector<std::string> Inputs = otherInputs(R, U->Settings);
        if (R.Run->Output.Linked)
          Result = {Status::Ok,
                    writeIR(*U->IR, OutputKind::Bitcode),
                    {std::move(U->Symbols)},
                    std::move(U->Settings),
                    std::move(U->LLVMOptions)};
        else if (Error E =
                     build(static_cast<Unit &>(*U), R.Name, R, U->LLVMOptions,
                           allowedForParts(R, How.Allowed), Shared, Result,
                           Context.Notes))
          return E;
        noteOtherInputs(Inputs, Shared, Context.Files->Seen, Context.Notes);
        return Error::success();
      });
}

static Error linkUnits(StringRef Output, ArrayRef<LinkInput> Inputs,
                       Shortcuts Allowed, SharedState &Shared, Reply &Answer) {
  if (Error E = enterEnvironment(Inputs.front().R))
    return E;
  reportCrashesOf(Output);
  auto *Context = new LLVMContext;
  BuryPointer(Context);
  printDiagnosticsOf(*Context, Output);
  Context->setDiscardValueNames(true);
  std::vector<Unit> Units;
  std::vector<std::string> LLVMOptions;
  for (const auto &[R, Compiled] : Inputs) {
    auto IR = parseBitcodeFile({Compiled.Bytes, R.Name}, *Context);
    if (!IR)
      return IR.takeError();
    Units.push_back({std::move(*IR), R.Name, R.Id, Compiled.Settings,
                     Compiled.Symbols.front()});
    append_range(LLVMOptions, Compiled.LLVMOptions);
    Allowed = allowedForParts(R, Allowed);
    if (!R.TrustedValues.empty())
      Answer.Notes.Unrepeatable = ReadsOtherFiles;
  }
  sort(LLVMOptions);
  LLVMOptions.erase(unique(LLVMOptions), LLVMOptions.end());
  if (Error E = applyLLVMOptions(LLVMOptions))
    return E;
  return build(Units, Output, Inputs.front().R, LLVMOptions, Allowed, Shared,
               Answer.Result, Answer.Notes);
}

Reply linkTask(StringRef Output, ArrayRef<LinkInput> Inputs, Shortcuts Allowed,
               SharedState &Shared) {
  Reply Answer;
  if (Error E = linkUnits(Output, Inputs, Allowed, Shared, Answer)) {
    printError(std::move(E));
    return Answer;
  }
  std::set<std::string> Paths;
  for (const auto &[R, Compiled] : Inputs)
    for (std::string &Path : otherInputs(R, Compiled.Settings))
      Paths.insert(std::move(Path));
  Dependencies Files;
  noteOtherInputs(to_vector(Paths), Shared, Files, Answer.Notes);
  Answer.Files = Files.encode();
  return Answer;
}

} // namespace gpuir
