#include "frontend/tool/Tasks.h"
#include "codegen/Pipeline.h"
#include "codegen/emit/Emit.h"
#include "frontend/Files.h"
#include "frontend/Messages.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include <sys/stat.h>

using namespace llvm;

namespace gpuir {

Workshop::Workshop(const Plan &P, const Options &O) : P(P), O(O) {
  if (std::string Folder = Store::defaultFolder();
      O.Cache != CacheMode::Off && !Folder.empty())
    Cache.emplace(Folder);
  clock_gettime(CLOCK_REALTIME_COARSE, &Start);
}

/// The files that an output depends on, and that Clang does not read.
static std::vector<std::string> otherInputs(const Platform &Target,
                                            const UnitSettings &Settings,
                                            const Plan &P) {
  std::vector<std::string> Paths = Settings.BuiltinLibraries;
  for (const LibraryFile &Library : Target.Libraries)
    Paths.push_back(Library.Path);
  if (!Target.OpenMPRuntime.empty())
    Paths.push_back(Target.OpenMPRuntime);
  if (P.Emit.Kind == OutputKind::Cubin)
    Paths.push_back(P.Emit.Assembler);
  return Paths;
}

void Workshop::prepareFor(const Job &J) {
  if (O.Cache == CacheMode::All || !O.Depfile.empty())
    for (const std::string &Path : otherInputs(*J.Platform, J.Settings, P))
      Known.answer(Question::Contents, Path);
  // A unit on its own reads only the libraries that it turns out to need.
  if (auto [Shelf, IsFirst] = Shelves.try_emplace(J.Settings.BuiltinLibraries);
      !IsFirst && !Shelf->second)
    Shelf->second = std::make_unique<LibraryShelf>(J.Settings.BuiltinLibraries);
}

/// Makes the last words of this process mention \p Subject.
static void startTask(const std::string &Subject) {
  // On a crash, Clang says what it was parsing and LLVM which pass was running.
  setBugReportMsg("");
  EnablePrettyStackTrace();
  install_fatal_error_handler(
      [](void *Name, const char *Reason, bool) {
        printError(fail(StringRef(Reason).rtrim()),
                   *static_cast<std::string *>(Name));
        sys::RunInterruptHandlers();
        sys::Process::Exit(1, /*NoCleanup=*/true);
      },
      const_cast<std::string *>(&Subject));
}

/// Notes \p Paths, which have been used, as they were when the run first
/// looked. If one has been touched since the run began, that may not be what
/// was used.
static void noteOtherInputs(ArrayRef<std::string> Paths, Workshop &Shop,
                            Dependencies &Files, Observations &Notes) {
  if (Shop.O.Cache != CacheMode::All && Shop.O.Depfile.empty())
    return;
  for (const std::string &Given : Paths) {
    std::string Path = absolutePath(Given);
    Files.note(Question::Contents, Path,
               Shop.Known.answer(Question::Contents, Path));
    struct stat Status = {};
    if (stat(Path.c_str(), &Status) != 0 ||
        std::tie(Status.st_ctim.tv_sec, Status.st_ctim.tv_nsec) >=
            std::tie(Shop.Start.tv_sec, Shop.Start.tv_nsec))
      Notes.Unrepeatable = "a file changed during the compilation";
  }
}

static Error build(MutableArrayRef<Unit> Units, const Platform &Target,
                   const OutputOptions &How, Product &Made) {
  const LLVMContext &Context = Units.front().IR->getContext();
  Expected<Output> Built = buildOutput(Units, Target, How);
  if (!Built)
    return Built.takeError();
  if (Context.getDiagHandlerPtr()->HasErrors)
    return make_error<AlreadyReported>();
  Made.Bytes = std::move(Built->Bytes);
  Made.Symbols = std::move(Built->Symbols);
  return Error::success();
}

namespace {
/// What a task on one source runs in.
class SourceTask {
public:
  SourceTask(const Job &J, Workshop &Shop) : J(J), Shop(Shop) {}

  Reply run(function_ref<Error(Environment &, Product &)> Work) {
    Reply Answer;
    if (std::error_code EC = sys::fs::set_current_path(J.Directory)) {
      printError(createFileError(J.Directory, EC), J.Name);
      return Answer;
    }
    startTask(J.Name);
    auto NewContext = [&]() -> LLVMContext & { return newContext(); };
    // An OpenMP kernel's name holds its file's identity.
    Environment Env = {NewContext,
                       Shop.Cache ? &*Shop.Cache : nullptr,
                       Shop.Known,
                       makeIntrusiveRefCnt<RecordingFileSystem>(
                           J.Lang == Language::OpenMP && !J.StableNames),
                       Answer.Notes,
                       Shop.O.InputMap,
                       Shop.O.AssumedSpace};
    Env.Driver = Shop.Drivers.find(J);
    if (Error E = Work(Env, Answer.Made)) {
      printError(std::move(E), J.Name);
      Answer.Made = {};
    }
    if (!Env.Files->Seen.isConsistent())
      Answer.Notes.Unrepeatable = "a file changed during the compilation";
    Answer.Files = Env.Files->Seen.encode();
    return Answer;
  }

  /// Holds the context of the latest attempt at a module, for the rest of the
  /// process.
  LibraryShelf *Shelf = nullptr;

private:
  LLVMContext &newContext() {
    std::unique_ptr<LibraryShelf> &Prepared =
        Shop.Shelves[J.Settings.BuiltinLibraries];
    Shelf = Prepared ? Prepared.release() : new LibraryShelf;
    BuryPointer(Shelf);
    printDiagnosticsOf(Shelf->context(), J.Name);
    return Shelf->context();
  }

  const Job &J;
  Workshop &Shop;
};
} // namespace

Reply hostTask(const Job &J, Workshop &Shop) {
  return SourceTask(J, Shop).run([&](Environment &Env, Product &Made) {
    Made.State = Status::Ok;
    return runHostPass(J, Env).moveInto(Made.Host);
  });
}

Reply compileTask(const Job &J, const Reply *Host, Workshop &Shop) {
  SourceTask Task(J, Shop);
  return Task.run([&](Environment &Env, Product &Made) -> Error {
    if (Host) {
      errs() << Host->Made.Diagnostics;
      if (Host->Made.State == Status::Failed)
        return make_error<AlreadyReported>();
      Env.Host = &Host->Made.Host;
      Env.Notes = Host->Notes;
      Env.Files->Seen = Dependencies::decode(Host->Files);
    }
    Expected<CompiledUnit> U = compile(J, Env);
    if (!U)
      return U.takeError();
    Made.State = U->IR ? Status::Ok : Status::Skipped;
    if (!U->IR)
      return Error::success();
    if (Error E = prepareUnit(*U, *J.Platform, Task.Shelf))
      return E;
    if (mayReadOtherFiles(*U))
      Env.Notes.Unrepeatable =
          "an -mllvm option or assembly may read other files";

    std::vector<std::string> Inputs =
        otherInputs(*J.Platform, U->Settings, Shop.P);
    if (J.Lang == Language::IR)
      Inputs.push_back(J.Source);
    if (Shop.P.Emit.Linked) {
      Made.Bytes = writeIR(*U->IR, OutputKind::Bitcode);
      Made.Symbols = {std::move(U->Symbols)};
      Made.Settings = std::move(U->Settings);
      Made.LLVMOptions = std::move(U->LLVMOptions);
    } else if (Error E = build(static_cast<Unit &>(*U), *J.Platform,
                               Shop.P.Emit, Made)) {
      return E;
    }
    noteOtherInputs(Inputs, Shop, Env.Files->Seen, Env.Notes);
    return Error::success();
  });
}

static Error linkUnits(const OutputFile &Output, ArrayRef<Product> Compiled,
                       const Plan &P, Product &Made) {
  startTask(Output.Path);
  auto *Context = new LLVMContext;
  BuryPointer(Context);
  printDiagnosticsOf(*Context, Output.Path);
  Context->setDiscardValueNames(true);
  std::vector<Unit> Units;
  std::vector<std::string> LLVMOptions;
  for (size_t Index : Output.Jobs) {
    const Job &J = P.Jobs[Index];
    const Product &Own = Compiled[Index];
    auto IR = parseBitcodeFile({Own.Bytes, J.Name}, *Context);
    if (!IR)
      return IR.takeError();
    Units.push_back(
        {std::move(*IR), J.Name, J.Id, Own.Settings, Own.Symbols.front()});
    append_range(LLVMOptions, Own.LLVMOptions);
  }
  sort(LLVMOptions);
  LLVMOptions.erase(unique(LLVMOptions), LLVMOptions.end());
  if (Error E = applyLLVMOptions(LLVMOptions))
    return E;
  return build(Units, *P.Jobs[Output.Jobs.front()].Platform, P.Emit, Made);
}

Reply linkTask(const OutputFile &Output, ArrayRef<Product> Units,
               Workshop &Shop) {
  Reply Answer;
  if (Error E = linkUnits(Output, Units, Shop.P, Answer.Made)) {
    printError(std::move(E));
    return Answer;
  }
  Answer.Made.State = Status::Ok;
  std::set<std::string> Inputs;
  for (size_t Index : Output.Jobs)
    for (std::string &Path : otherInputs(*Shop.P.Jobs[Index].Platform,
                                         Units[Index].Settings, Shop.P))
      Inputs.insert(std::move(Path));
  Dependencies Files;
  noteOtherInputs(to_vector(Inputs), Shop, Files, Answer.Notes);
  Answer.Files = Files.encode();
  return Answer;
}

} // namespace gpuir
