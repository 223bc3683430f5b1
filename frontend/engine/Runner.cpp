#include "frontend/engine/Runner.h"
#include "codegen/passes/SelectKernels.h"
#include "frontend/cache/ResultCache.h"
#include "frontend/engine/Scheduler.h"
#include "frontend/engine/Verify.h"
#include "frontend/languages/LanguageSupport.h"
#include "frontend/support/Messages.h"
#include "frontend/support/Names.h"
#include "llvm/Support/BuryPointer.h"

using namespace llvm;

namespace gpuir {
namespace {

class Runner {
public:
  Runner(const Plan &P, const Options &O, vfs::FileSystem &Files,
         InputIndex &Inputs, EngineClient &Client, WarmState &Warm);

  void compileAll();
  void linkAll();
  std::vector<UnitResult> finish();

private:
  const Request &requestOf(size_t Index) const { return *P.Units[Index].Work; }
  Shortcuts allowedShortcuts() const;
  std::string repeatCommand(const Request &R) const;

  std::vector<size_t> settleUnrunnable();
  std::vector<size_t> replayCached(ArrayRef<size_t> Units);
  void verify(size_t Index, Outcome Normal, CacheUse Use);
  void store(StringRef Key, const Request *R, const Outcome &Made);
  void finishUnit(size_t Index, Outcome Made, CacheUse Use);
  bool mayOverwriteUnknownInput(StringRef Path, StringRef Bytes) const;
  void write(StringRef Path, TaskResult &Result);
  void report(size_t Index, const TaskResult &Result);
  void checkGlobs();

  std::string keyOfLink(const OutputFile &Output) const;
  void link(const OutputFile &Output, WorkerPool &Pool);
  void finishLink(const OutputFile &Output, TaskResult Result);

  const Plan &P;
  const Options &O;
  InputIndex &Inputs;
  EngineClient &Client;
  SharedState Shared;
  WorkerOptions Workers;
  Scheduler Compiler;
  std::optional<ResultCache> Cache;

  std::vector<UnitResult> Results;
  size_t Unfinished = 0;
  /// The units that wait to be linked, or to be written.
  std::map<size_t, TaskResult> Held;
  std::vector<UnitResult> LinkedRows;
  /// The units that the client knows to be finished.
  DenseSet<size_t> Announced;
};

} // namespace

Runner::Runner(const Plan &P, const Options &O, vfs::FileSystem &Files,
               InputIndex &Inputs, EngineClient &Client, WarmState &Warm)
    : P(P), O(O), Inputs(Inputs), Client(Client),
      Shared(Files,
             O.Cache == CacheMode::Off || O.NoShortcuts ? "" : O.CacheDirectory,
             Warm),
      Workers{O.Jobs, O.TimeoutSeconds, &Shared.IdleCores},
      Compiler(Shared, Workers,
               [this](const Request &R) { return repeatCommand(R); }),
      Results(P.Units.size()) {
  if (Shared.Cache && O.Cache == CacheMode::All)
    Cache.emplace(*Shared.Cache, Shared.Known);
  Shared.KeepsParts = Cache.has_value();
}

Shortcuts Runner::allowedShortcuts() const {
  if (O.NoShortcuts)
    return Shortcuts::None;
  return Shared.Cache ? Shortcuts::StoredCode : Shortcuts::SharedWork;
}

/// A shell command that has gpuir compile the source alone, as this run does.
std::string Runner::repeatCommand(const Request &R) const {
  std::vector<std::string> Words = {
      sys::fs::getMainExecutable(nullptr, nullptr),
      R.Source,
      "--out-dir",
      "gpuir-repeat",
      "--emit",
      nameOf(O.Kind).str()};
  if (O.Profiles.empty())
    append_values(Words, "--profile",
                  find_if(P.Units, [&](const PlannedUnit &Unit) {
                    return Unit.Work.get() == &R;
                  })->ProfileName);
  append_range(Words, O.RepeatWords);
  return "cd " + shellJoin(absolutePath(".")) + " && " + shellJoin(Words);
}

/// \p R is null for a link.
void Runner::store(StringRef Key, const Request *R, const Outcome &Made) {
  const Reply &Answer = Made.Answer;
  if (!Cache)
    return;
  if (Answer.Result.State == Status::Failed && !Answer.Notes.Rejected)
    return Cache->decline("the unit failed");
  if (!Answer.Notes.Unrepeatable.empty())
    return Cache->decline(Answer.Notes.Unrepeatable);
  // An OpenMP kernel's name holds its file's identity.
  bool IdentitiesMatter =
      R && R->Settings.Lang == Language::OpenMP && !R->Run->StableNames;
  Cache->store(Key, R ? StringRef(R->Source) : "", Answer.Files,
               IdentitiesMatter, serialize(Answer.Result),
               std::ceil(Made.Seconds * 1000));
}

/// Only the parent writes outputs, so a worker that is killed leaves nothing
/// half done.
void Runner::write(StringRef Path, TaskResult &Result) {
  if (Result.State != Status::Ok)
    return;
  Error E = Inputs.checkBeforeWriting(Path);
  if (!E)
    E = Client.write(Path, Result.Bytes);
  if (!E)
    return Inputs.addOutput(Path);
  Result.State = Status::Failed;
  Result.Diagnostics += formatError(toString(std::move(E)));
}

/// A unit that has yet to run may include the file that is at \p Path.
bool Runner::mayOverwriteUnknownInput(StringRef Path, StringRef Bytes) const {
  if (Unfinished == 0 || !sys::fs::is_regular_file(Path))
    return false;
  auto Old = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                   /*RequiresNullTerminator=*/false);
  return !Old || (*Old)->getBuffer() != Bytes;
}

void Runner::report(size_t Index, const TaskResult &Result) {
  UnitResult &Row = Results[Index];
  Client.diagnose(
      StringRef(Result.Diagnostics).drop_front(Row.Diagnostics.size()));
  Row.State = Result.State;
  Row.Diagnostics = Result.Diagnostics;
  Row.DroppedFlags = Result.DroppedFlags;
  Row.Repairs = Result.Repairs;
  Row.Symbols =
      Result.State == Status::Ok ? Result.Symbols.front() : SymbolReport();
  if (Result.State != Status::Ok)
    Row.Output.clear();
}

void Runner::finishUnit(size_t Index, Outcome Made, CacheUse Use) {
  const PlannedUnit &Unit = P.Units[Index];
  TaskResult &Result = Made.Answer.Result;
  std::vector<StringRef> Read = Dependencies::filesRead(Made.Answer.Files);
  for (StringRef Path : Read)
    Inputs.add(Path);
  Client.noteInputs(Index, Read);
  --Unfinished;

  UnitResult &Row = Results[Index];
  Row.Cache = Use;
  Row.Seconds = Made.Seconds;
  bool Waits = O.Link != LinkMode::None || !O.Kernels.empty() ||
               mayOverwriteUnknownInput(Row.Output, Result.Bytes);
  if (!Waits)
    write(Row.Output, Result);
  report(Index, Result);
  if (Waits) {
    Held[Index] = std::move(Result);
  } else {
    Client.finishUnit(Row);
    Announced.insert(Index);
  }
  Client.advanceProgress(Unit.Name + " for " + Unit.ProfileName);
}

/// Fails \p Normal if it differs. What may differ between any two runs cannot
/// be compared.
static void compare(Reply &Normal, const Reply &Plain, StringRef Name) {
  std::string Difference = describeDifference(Normal.Result, Plain.Result);
  if (Difference.empty())
    return;
  if (StringRef Why = Plain.Notes.Unrepeatable; !Why.empty()) {
    Normal.Result.Diagnostics += formatWarning(
        Name + ": --verify cannot compare the results, since " + Why);
    return;
  }
  Normal.Result.State = Status::Failed;
  Normal.Result.Diagnostics += formatError(Name + ": --verify: " + Difference);
  Normal.Notes.Rejected = false;
}

void Runner::verify(size_t Index, Outcome Normal, CacheUse Use) {
  const Request &R = requestOf(Index);
  auto Finish = [this, Index, Use, &R](Outcome Made) {
    if (Use != CacheUse::Hit)
      store(R.key(), &R, Made);
    finishUnit(Index, std::move(Made), Use);
  };
  if (!O.Verify)
    return Finish(std::move(Normal));
  Compiler.addNext(
      {&R,
       {Shortcuts::None},
       [Finish, &R, Normal = std::move(Normal)](const Outcome &Plain) mutable {
         compare(Normal.Answer, Plain.Answer, R.Name);
         Finish(std::move(Normal));
       }});
}

/// Returns the other units.
std::vector<size_t> Runner::settleUnrunnable() {
  std::vector<size_t> Runnable;
  StringSet<> Printed;
  for (auto [Index, Unit] : enumerate(P.Units)) {
    UnitResult &Row = Results[Index];
    Row.Index = Index;
    if (Unit.Work) {
      Runnable.push_back(Index);
      continue;
    }
    Row.Output.clear();
    Row.State = Unit.Problem.empty() ? Status::Skipped : Status::Failed;
    if (!Unit.Problem.empty())
      Row.Diagnostics = formatError(Unit.Name + ": " + Unit.Problem);
    if (Printed.insert(Row.Diagnostics).second)
      Client.diagnose(Row.Diagnostics);
  }
  return Runnable;
}

/// Returns the other units, the longest first: a long one that starts last
/// leaves the other cores idle.
std::vector<size_t> Runner::replayCached(ArrayRef<size_t> Units) {
  std::vector<size_t> Missed;
  DenseMap<size_t, std::pair<uint64_t, uint64_t>> Costs;
  for (size_t Index : Units) {
    const Request &R = requestOf(Index);
    ResultCache::Lookup Found =
        Cache ? Cache->find(R.key(), R.Source) : ResultCache::Lookup();
    if (Outcome Made;
        Found.Result && deserialize(*Found.Result, Made.Answer.Result)) {
      Made.Answer.Files = std::move(Found.Files);
      verify(Index, std::move(Made), CacheUse::Hit);
      continue;
    }
    ErrorOr<vfs::Status> Source = Shared.Files.status(R.Source);
    Costs[Index] = {Found.Milliseconds, Source ? Source->getSize() : 0};
    Missed.push_back(Index);
  }
  if (O.Jobs > 1)
    sort(Missed, [&](size_t A, size_t B) {
      return std::pair(Costs[B], A) < std::pair(Costs[A], B);
    });
  return Missed;
}

/// A glob that is misspelled must not leave empty outputs in the place of good
/// ones. The kernel may be in a unit that has failed, or in another shard.
void Runner::checkGlobs() {
  if (O.Shard || any_of(Results, [](const UnitResult &Row) {
        return Row.State == Status::Failed;
      }))
    return;
  std::string Errors;
  for (const std::string &Glob : O.Kernels) {
    KernelGlobs Wanted(Glob);
    if (none_of(Results, [&](const UnitResult &Row) {
          return any_of(Row.Symbols.Kernels,
                        [&](const Kernel &K) { return Wanted.match(K); });
        }))
      Errors += formatError("--kernel '" + Glob + "' matches no kernel");
  }
  if (Errors.empty())
    return;
  Client.diagnose(Errors);
  for (auto &[Index, Result] : Held) {
    Result.State = Status::Failed;
    Results[Index].Diagnostics = Result.Diagnostics += Errors;
    report(Index, Result);
  }
}

void Runner::compileAll() {
  if (O.Link == LinkMode::None)
    for (const OutputFile &Output : P.Outputs)
      Results[Output.Units.front()].Output = Output.Path;
  std::vector<size_t> Runnable = settleUnrunnable();
  Unfinished = Runnable.size();
  Client.startProgress(Runnable.size());

  std::vector<const Request *> Requests;
  std::vector<Scheduler::Entry> Entries;
  for (size_t Index : replayCached(Runnable)) {
    const Request &R = requestOf(Index);
    Requests.push_back(&R);
    Entries.push_back(
        {&R, {allowedShortcuts()}, [this, Index, &R](Outcome Made) {
           if (O.Verbose && LanguageSupport::of(R.Settings.Lang).usesClang())
             Client.diagnose(shellJoin(R.Command.words()) + "\n");
           CacheUse Use = Made.Answer.Notes.UsedSnapshot ? CacheUse::Headers
                                                         : CacheUse::Miss;
           verify(Index, std::move(Made), Use);
         }});
  }
  if (!O.NoShortcuts) {
    for (const Request *R : Requests)
      Shared.prepareFor(*R);
    Shared.Warm.Drivers.run(Requests, Shared.Files, Shared.Known, Workers);
  }
  Compiler.add(std::move(Entries));
  Compiler.run();
  if (Shared.Cache && !Requests.empty() &&
      (Cache || Compiler.hasStoredSnapshots()))
    Shared.Cache->prune();

  checkGlobs();
  if (O.Link == LinkMode::None)
    for (auto &[Index, Result] : Held) {
      write(Results[Index].Output, Result);
      report(Index, Result);
    }
}

std::string Runner::keyOfLink(const OutputFile &Output) const {
  std::string Key = Output.Path;
  for (size_t Index : Output.Units)
    Key += digestOf(serialize(requestOf(Index), Held.at(Index)));
  return Key;
}

/// Adds a row for each unit of the output.
void Runner::finishLink(const OutputFile &Output, TaskResult Result) {
  write(Output.Path, Result);
  Client.diagnose(Result.Diagnostics);
  for (auto [Position, Index] : enumerate(Output.Units)) {
    if (Results[Index].State != Status::Ok)
      continue;
    UnitResult &Row = LinkedRows.emplace_back(Results[Index]);
    // Saying it for every unit would make the report quadratic.
    if (Position == 0 || Result.Diagnostics.size() < 1000)
      Row.Diagnostics += Result.Diagnostics;
    Row.State = Result.State;
    if (Result.State == Status::Ok) {
      Row.Output = Output.Path;
      Row.Symbols = Result.Symbols[Position];
    }
  }
  Client.advanceProgress(Output.Path);
}

/// The cache is the only shortcut of a link, so --verify does without it.
void Runner::link(const OutputFile &Output, WorkerPool &Pool) {
  // A module that lacks a unit would lack its kernels in silence.
  for (size_t Index : Output.Units)
    if (Results[Index].State == Status::Failed)
      return finishLink(Output, {.Diagnostics = formatError(
                                     Output.Path + " is not written, since " +
                                     P.Units[Index].Name + " failed")});
  std::string Key = Cache ? keyOfLink(Output) : "";
  ResultCache::Lookup Found =
      Cache && !O.Verify ? Cache->find(Key, "") : ResultCache::Lookup();
  if (TaskResult Result; Found.Result && deserialize(*Found.Result, Result))
    return finishLink(Output, std::move(Result));

  auto Work = [this, Output] {
    std::vector<LinkInput> Units;
    for (size_t Index : Output.Units)
      Units.push_back({requestOf(Index), Held.at(Index)});
    return serialize(linkTask(Output.Path, Units,
                              O.Verify ? Shortcuts::None : allowedShortcuts(),
                              Shared));
  };
  auto Done = [this, Output, Key](WorkerResult Worker) {
    Outcome Made = {decodeReply(Worker, Output.Path + ": the link"),
                    Worker.Seconds};
    Compiler.countParts(Made.Answer.Notes);
    store(Key, nullptr, Made);
    finishLink(Output, std::move(Made.Answer.Result));
  };
  Pool.append({Work, Done});
}

void Runner::linkAll() {
  WorkerPool Pool(Workers);
  Client.startProgress(P.Outputs.size());
  for (OutputFile Output : P.Outputs) {
    erase_if(Output.Units,
             [&](size_t I) { return Results[I].State == Status::Skipped; });
    if (!Output.Units.empty())
      link(Output, Pool);
  }
  Pool.run();
  Compiler.storeCounts();
}

/// A unit that has been linked has its rows from there.
std::vector<UnitResult> Runner::finish() {
  std::vector<bool> IsLinked(P.Units.size());
  for (const UnitResult &Row : LinkedRows)
    IsLinked[Row.Index] = true;
  erase_if(Results, [&](const UnitResult &Row) { return IsLinked[Row.Index]; });
  append_range(Results, LinkedRows);
  sort(Results, [](const UnitResult &A, const UnitResult &B) {
    return std::tie(A.Index, A.Output) < std::tie(B.Index, B.Output);
  });
  for (const UnitResult &Row : Results)
    if (!Announced.contains(Row.Index))
      Client.finishUnit(Row);
  return std::move(Results);
}

std::vector<UnitResult> runPlan(const Plan &P, const Options &O,
                                vfs::FileSystem &Files, InputIndex &Inputs,
                                EngineClient &Client, WarmState *Warm) {
  // The process is about to end, and freeing the indices of libraries takes as
  // long as a small unit.
  if (!Warm) {
    Warm = new WarmState;
    BuryPointer(Warm);
  }
  Runner R(P, O, Files, Inputs, Client, *Warm);
  R.compileAll();
  // A shard has only some of the units. It leaves them in the cache for the run
  // that links.
  if (O.Link != LinkMode::None && !O.Shard)
    R.linkAll();
  return R.finish();
}

} // namespace gpuir
