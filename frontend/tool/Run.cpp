#include "frontend/tool/Run.h"
#include "frontend/Files.h"
#include "frontend/Messages.h"
#include "frontend/cache/ResultCache.h"
#include "frontend/tool/Progress.h"
#include "frontend/tool/Schedule.h"
#include "frontend/tool/Tasks.h"
#include "frontend/workers/Workers.h"

using namespace llvm;

namespace gpuir {
namespace {

class Runner {
public:
  Runner(Plan &P, const Options &O, Depfile *Inputs)
      : P(P), O(O), Inputs(Inputs), Shop(P, O), Describe(P, O),
        Workers{O.Jobs, O.TimeoutSeconds}, Results(P.Jobs.size()),
        Units(P.Emit.Linked ? P.Jobs.size() : 0) {
    if (Shop.Cache && O.Cache == CacheMode::All)
      Cache.emplace(*Shop.Cache, Shop.Known);
  }

  void compileAll();
  void linkAll();
  std::vector<UnitResult> finish();

private:
  size_t indexOf(const Job &J) const { return &J - P.Jobs.data(); }
  std::vector<Job *> settleUnrunnable();
  std::vector<Job *> replayCached(ArrayRef<Job *> Jobs);
  std::vector<std::shared_ptr<Reply>> runSharedHostPasses(ArrayRef<Job *> Jobs);
  Reply receive(WorkerResult &Worker, const Twine &Subject);
  void remember(StringRef Task, StringRef Source, const Reply &Answer,
                double Seconds);
  void write(StringRef Path, Product &Made);
  void refuseOverwriting(const Job &J, StringRef Files, Product &Made) const;
  void finishJob(const Job &J, Product Made, StringRef Files, CacheUse Use,
                 double Seconds);
  std::string describeLink(const OutputFile &Output) const;
  void finishLink(const OutputFile &Output, Product Made);

  Plan &P;
  const Options &O;
  Depfile *Inputs;
  Workshop Shop;
  TaskDescriber Describe;
  std::optional<ResultCache> Cache;
  WorkerOptions Workers;
  Progress Line;
  std::vector<UnitResult> Results;
  /// The units that wait to be linked, and their rows once they are.
  std::vector<Product> Units;
  std::vector<UnitResult> LinkedRows;
};

} // namespace

Reply Runner::receive(WorkerResult &Worker, const Twine &Subject) {
  Reply Answer;
  if (!Worker.Accident.empty() || !decode(Worker.Reply, Answer)) {
    Answer = {};
    Worker.Log += formatError(
        Subject + " " +
        (Worker.Accident.empty() ? "lost its reply" : Worker.Accident));
  }
  if (Shop.Cache)
    Shop.Known.learn(Answer.Files);
  Answer.Made.Diagnostics = std::move(Worker.Log);
  return Answer;
}

void Runner::remember(StringRef Task, StringRef Source, const Reply &Answer,
                      double Seconds) {
  if (!Cache)
    return;
  if (Answer.Made.State == Status::Failed && !Answer.Notes.Rejected)
    Cache->decline("the unit failed");
  else if (!Answer.Notes.Unrepeatable.empty())
    Cache->decline(Answer.Notes.Unrepeatable);
  else
    Cache->store(Task, Source, Answer.Files, encode(Answer.Made),
                 std::ceil(Seconds * 1000));
}

/// Only the parent writes outputs, so a worker that is killed leaves nothing
/// half done.
void Runner::write(StringRef Path, Product &Made) {
  if (Made.State != Status::Ok)
    return;
  if (Error E = writeFile(Path, Made.Bytes)) {
    Made.State = Status::Failed;
    Made.Diagnostics += formatError(toString(std::move(E)));
  }
}

/// Which headers a unit has is known only now. Only -o can name one: other
/// outputs have endings of their own.
void Runner::refuseOverwriting(const Job &J, StringRef Files,
                               Product &Made) const {
  if (O.Output.empty() || !sys::fs::is_regular_file(O.Output))
    return;
  Dependencies Read = Dependencies::decode(Files);
  if (any_of(Read.filesRead(), [&](StringRef Path) {
        return sys::fs::equivalent(Path, O.Output);
      })) {
    Made.State = Status::Failed;
    Made.Diagnostics += formatError(J.Name + ": the output " + O.Output +
                                    " would overwrite an input");
  }
}

void Runner::finishJob(const Job &J, Product Made, StringRef Files,
                       CacheUse Use, double Seconds) {
  UnitResult &Result = Results[indexOf(J)];
  refuseOverwriting(J, Files, Made);
  if (!P.Emit.Linked)
    write(Result.Output, Made);
  if (Inputs)
    Inputs->add(indexOf(J), Files);
  Result.State = Made.State;
  Result.Cache = Use;
  Result.Seconds = Seconds;
  Result.Diagnostics = Made.Diagnostics;
  if (Made.State == Status::Ok)
    Result.Symbols = Made.Symbols.front();
  else
    Result.Output.clear();
  if (P.Emit.Linked)
    Units[indexOf(J)] = std::move(Made);
  Line.print(Result.Diagnostics);
  Line.advance(J.Name + " for " + J.ProfileName);
}

/// Returns the other jobs.
std::vector<Job *> Runner::settleUnrunnable() {
  std::vector<Job *> Runnable;
  StringSet<> Printed;
  for (auto [Index, J] : enumerate(P.Jobs)) {
    UnitResult &Result = Results[Index];
    Result.JobIndex = Index;
    if (J.isRunnable()) {
      Runnable.push_back(&J);
      continue;
    }
    Result.Output.clear();
    Result.State = J.Problem.empty() ? Status::Skipped : Status::Failed;
    if (!J.Problem.empty())
      Result.Diagnostics = formatError(J.Name + ": " + J.Problem);
    if (Printed.insert(Result.Diagnostics).second)
      Line.print(Result.Diagnostics);
  }
  return Runnable;
}

/// Returns the other jobs, the longest first: a long one that starts last
/// leaves the other cores idle.
std::vector<Job *> Runner::replayCached(ArrayRef<Job *> Jobs) {
  std::vector<std::pair<Job *, std::pair<uint64_t, uint64_t>>> Missed;
  for (Job *J : Jobs) {
    ResultCache::Lookup Found;
    if (Cache)
      Found = Cache->find(Describe(*J), J->Source);
    if (Product Made; Found.Result && decode(*Found.Result, Made)) {
      finishJob(*J, std::move(Made), Found.Files, CacheUse::Hit, 0);
      continue;
    }
    uint64_t Size = 0;
    std::ignore = sys::fs::file_size(J->Source, Size);
    Missed.push_back({J, {Found.Milliseconds, Size}});
  }
  if (O.Jobs > 1)
    sort(Missed, [](const auto &A, const auto &B) {
      return std::tie(B.second, A.first) < std::tie(A.second, B.first);
    });
  auto Ordered = make_first_range(Missed);
  return {Ordered.begin(), Ordered.end()};
}

/// Returns for each job the host pass that it can use, or null.
std::vector<std::shared_ptr<Reply>>
Runner::runSharedHostPasses(ArrayRef<Job *> Jobs) {
  std::vector<std::shared_ptr<Reply>> Hosts(Jobs.size());
  std::vector<std::vector<size_t>> Groups = groupByHostPass(Jobs);
  runInWorkers(
      Groups.size(), Workers,
      [&](size_t Task) {
        return encode(hostTask(*Jobs[Groups[Task].front()], Shop));
      },
      [&](size_t Task, WorkerResult Worker) {
        // After an accident each unit tries for itself, and is told of it in
        // its own right.
        bool Ended = Worker.Accident.empty();
        auto Host = std::make_shared<Reply>(receive(Worker, ""));
        if (Ended && !Host->Made.Host.DependsOnGPU)
          for (size_t Member : Groups[Task])
            Hosts[Member] = Host;
      });
  return Hosts;
}

void Runner::compileAll() {
  if (!P.Emit.Linked)
    for (const OutputFile &Output : P.Outputs)
      Results[Output.Jobs.front()].Output = Output.Path;
  std::vector<Job *> Runnable = settleUnrunnable();
  Line.start(Runnable.size());
  std::vector<Job *> Missed = replayCached(Runnable);
  if (Shop.Cache)
    planPreambles(Missed);
  for (const Job *J : Missed)
    Shop.prepareFor(*J);
  Shop.Drivers.run(Missed, Workers);

  // Host passes wait in this process's memory for their units, so there is a
  // limit to them.
  constexpr size_t Batch = 512;
  for (ArrayRef<Job *> Left = Missed; !Left.empty();
       Left = Left.drop_front(std::min(Batch, Left.size()))) {
    ArrayRef<Job *> Jobs = Left.take_front(Batch);
    std::vector<std::shared_ptr<Reply>> Hosts = runSharedHostPasses(Jobs);
    runInWorkers(
        Jobs.size(), Workers,
        [&](size_t Task) {
          return encode(compileTask(*Jobs[Task], Hosts[Task].get(), Shop));
        },
        [&](size_t Task, WorkerResult Worker) {
          const Job &J = *Jobs[Task];
          if (O.Verbose && J.Lang != Language::IR)
            Line.print(shellJoin(J.ClangCommand) + "\n");
          if (!Worker.Accident.empty())
            Worker.Accident += "; to repeat it:\n  " + commandToRepeat(J, O);
          Reply Answer = receive(Worker, J.Name + ": the compiler");
          remember(Describe(J), J.Source, Answer, Worker.Seconds);
          finishJob(J, std::move(Answer.Made), Answer.Files,
                    Answer.Notes.UsedPreamble ? CacheUse::Headers
                                              : CacheUse::Miss,
                    Worker.Seconds);
        });
    if (Shop.Cache)
      Shop.Cache->prune();
  }
}

std::string Runner::describeLink(const OutputFile &Output) const {
  std::string Task = Output.Path;
  for (size_t Index : Output.Jobs)
    Task += digestOf(Describe(P.Jobs[Index]) + encode(Units[Index]));
  return Task;
}

/// Adds a row for each unit of the output.
void Runner::finishLink(const OutputFile &Output, Product Made) {
  write(Output.Path, Made);
  Line.print(Made.Diagnostics);
  for (auto [Position, Index] : enumerate(Output.Jobs)) {
    if (Results[Index].State != Status::Ok)
      continue;
    UnitResult &Row = LinkedRows.emplace_back(Results[Index]);
    // Saying it for every unit would make the report quadratic.
    if (Position == 0 || Made.Diagnostics.size() < 1000)
      Row.Diagnostics += Made.Diagnostics;
    Row.State = Made.State;
    if (Made.State == Status::Ok) {
      Row.Output = Output.Path;
      Row.Symbols = Made.Symbols[Position];
    }
  }
}

void Runner::linkAll() {
  std::vector<OutputFile> Ready;
  for (OutputFile Output : P.Outputs) {
    erase_if(Output.Jobs,
             [&](size_t I) { return Results[I].State == Status::Skipped; });
    if (Output.Jobs.empty())
      continue;
    auto Failed = find_if(Output.Jobs, [&](size_t I) {
      return Results[I].State == Status::Failed;
    });
    // A module that lacks a unit would lack its kernels in silence.
    if (Failed != Output.Jobs.end()) {
      finishLink(Output, {.Diagnostics = formatError(
                              Output.Path + " is not written, since " +
                              P.Jobs[*Failed].Name + " failed")});
      continue;
    }
    ResultCache::Lookup Found =
        Cache ? Cache->find(describeLink(Output), "") : ResultCache::Lookup();
    if (Product Made; Found.Result && decode(*Found.Result, Made))
      finishLink(Output, std::move(Made));
    else
      Ready.push_back(std::move(Output));
  }

  Line.start(Ready.size());
  runInWorkers(
      Ready.size(), Workers,
      [&](size_t Task) { return encode(linkTask(Ready[Task], Units, Shop)); },
      [&](size_t Task, WorkerResult Worker) {
        const OutputFile &Output = Ready[Task];
        Reply Answer = receive(Worker, Output.Path + ": the link");
        remember(describeLink(Output), "", Answer, Worker.Seconds);
        finishLink(Output, std::move(Answer.Made));
        Line.advance(Output.Path);
      });
}

/// A unit that has been linked has its rows from there.
std::vector<UnitResult> Runner::finish() {
  std::vector<bool> IsLinked(P.Jobs.size());
  for (const UnitResult &Row : LinkedRows)
    IsLinked[Row.JobIndex] = true;
  erase_if(Results,
           [&](const UnitResult &Row) { return IsLinked[Row.JobIndex]; });
  append_range(Results, LinkedRows);
  sort(Results, [](const UnitResult &A, const UnitResult &B) {
    return std::tie(A.JobIndex, A.Output) < std::tie(B.JobIndex, B.Output);
  });
  return std::move(Results);
}

std::vector<UnitResult> run(Plan &P, const Options &O, Depfile *Inputs) {
  Runner R(P, O, Inputs);
  R.compileAll();
  // A shard has only some of the units. It leaves them in the cache for the run
  // that links.
  if (P.Emit.Linked && !O.Shard)
    R.linkAll();
  return R.finish();
}

} // namespace gpuir
