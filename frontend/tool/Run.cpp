#include "frontend/tool/Run.h"
#include "frontend/Files.h"
#include "frontend/Messages.h"
#include "frontend/tool/Progress.h"
#include "frontend/tool/Tasks.h"
#include "frontend/workers/Workers.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace gpuir {
namespace {

class Runner {
public:
  Runner(const Plan &P, const Options &O)
      : P(P), O(O), Workers{O.Jobs, O.TimeoutSeconds}, Results(P.Jobs.size()),
        Replies(P.Jobs.size()) {}

  void compileAll();
  void linkAll();

  std::vector<UnitResult> takeResults() { return std::move(Results); }

private:
  void finishJob(size_t Index, WorkerResult Worker);

  const Plan &P;
  const Options &O;
  WorkerOptions Workers;
  Progress Line;
  std::vector<UnitResult> Results;
  /// The units that wait to be linked.
  std::vector<UnitReply> Replies;
};

} // namespace

void Runner::finishJob(size_t Index, WorkerResult Worker) {
  const Job &J = P.Jobs[Index];
  if (std::vector<UnitReply> Decoded = decode(Worker.Reply);
      Worker.Accident.empty() && !Decoded.empty())
    Replies[Index] = std::move(Decoded.front());
  else
    Worker.Log += formatError(J.Name + ": the compiler " + Worker.Accident +
                              (J.Lang == Language::IR
                                   ? ""
                                   : "; its command, in " + J.Directory +
                                         ":\n  " + shellJoin(J.ClangCommand)));
  UnitResult &Result = Results[Index];
  Result.State = Replies[Index].State;
  Result.UsedPreamble = Replies[Index].UsedPreamble;
  Result.Symbols = Replies[Index].Symbols;
  Result.Seconds = Worker.Seconds;
  Result.Diagnostics = std::move(Worker.Log);
  if (Result.State != Status::Ok)
    Result.Output.clear();
  Line.print(Result.Diagnostics);
  Line.advance(J.Name + " for " + J.ProfileName);
}

void Runner::compileAll() {
  if (!P.Emit.Linked)
    for (const OutputFile &Output : P.Outputs)
      Results[Output.Jobs.front()].Output = Output.Path;

  std::vector<size_t> Runnable;
  StringSet<> Printed;
  for (auto [Index, J] : enumerate(P.Jobs)) {
    UnitResult &Result = Results[Index];
    Result.JobIndex = Index;
    if (J.isRunnable()) {
      Runnable.push_back(Index);
      continue;
    }
    Result.Output.clear();
    Result.State = J.Problem.empty() ? Status::Skipped : Status::Failed;
    if (!J.Problem.empty())
      Result.Diagnostics = formatError(J.Name + ": " + J.Problem);
    if (Printed.insert(Result.Diagnostics).second)
      Line.print(Result.Diagnostics);
  }

  Line.start(Runnable.size());
  runInWorkers(
      Runnable.size(), Workers,
      [&](size_t Task) {
        const Job &J = P.Jobs[Runnable[Task]];
        if (O.Verbose && J.Lang != Language::IR)
          errs() << shellJoin(J.ClangCommand) << '\n';
        std::string Path = Results[Runnable[Task]].Output;
        if (!Path.empty() && Path != "-")
          Path = absolutePath(Path);
        return encode({compileTask(J, Path, P, O)});
      },
      [&](size_t Task, WorkerResult Worker) {
        finishJob(Runnable[Task], std::move(Worker));
      });
}

/// Replaces the jobs' results by one for each unit of each output.
void Runner::linkAll() {
  std::vector<UnitResult> Rows;
  std::vector<bool> HasRow(P.Jobs.size());
  auto AddRows = [&](const OutputFile &Output, ArrayRef<UnitReply> Linked,
                     StringRef Log) {
    Line.print(Log);
    for (auto [Position, Index] : enumerate(Output.Jobs)) {
      if (Results[Index].State != Status::Ok)
        continue;
      HasRow[Index] = true;
      UnitResult &Row = Rows.emplace_back(Results[Index]);
      // Saying it for every unit would make the report quadratic.
      if (Position == 0 || Log.size() < 1000)
        Row.Diagnostics += Log;
      Row.State = Linked.empty() ? Status::Failed : Status::Ok;
      if (!Linked.empty()) {
        Row.Output = Output.Path;
        Row.Symbols = Linked[Position].Symbols;
      }
    }
  };

  std::vector<OutputFile> Ready;
  for (OutputFile Output : P.Outputs) {
    erase_if(Output.Jobs,
             [&](size_t I) { return Results[I].State == Status::Skipped; });
    auto Failed = find_if(Output.Jobs, [&](size_t I) {
      return Results[I].State == Status::Failed;
    });
    // A module that lacks a unit would lack its kernels in silence.
    if (Failed != Output.Jobs.end())
      AddRows(Output, {},
              formatError(Output.Path + " is not written, since " +
                          P.Jobs[*Failed].Name + " failed"));
    else if (!Output.Jobs.empty())
      Ready.push_back(std::move(Output));
  }

  Line.start(Ready.size());
  runInWorkers(
      Ready.size(), Workers,
      [&](size_t Task) { return encode(linkTask(Ready[Task], Replies, P)); },
      [&](size_t Task, WorkerResult Worker) {
        const OutputFile &Output = Ready[Task];
        if (!Worker.Accident.empty())
          Worker.Log +=
              formatError(Output.Path + ": the link " + Worker.Accident);
        AddRows(Output, decode(Worker.Reply), Worker.Log);
        Line.advance(Output.Path);
      });

  for (UnitResult &Result : Results)
    if (!HasRow[Result.JobIndex])
      Rows.push_back(std::move(Result));
  sort(Rows, [](const UnitResult &A, const UnitResult &B) {
    return std::tie(A.JobIndex, A.Output) < std::tie(B.JobIndex, B.Output);
  });
  Results = std::move(Rows);
}

std::vector<UnitResult> run(const Plan &P, const Options &O) {
  Runner R(P, O);
  R.compileAll();
  if (P.Emit.Linked)
    R.linkAll();
  return R.takeResults();
}

} // namespace gpuir
