#include "frontend/engine/Scheduler.h"
#include "frontend/languages/LanguageSupport.h"
#include "frontend/snapshot/Hoisting.h"
#include "frontend/support/Messages.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace gpuir {

/// A source that is saved again during every attempt is given up.
static constexpr unsigned MostRestarts = 3;

Reply decodeReply(WorkerResult &Worker, const Twine &Subject) {
  Reply Answer;
  if (!deserialize(Worker.Reply, Answer)) {
    Answer = {};
    if (Worker.Failure.empty())
      Worker.Failure = "lost its reply";
  }
  if (!Worker.Failure.empty()) {
    Answer = {.Notes = {.RetryWith = Answer.Notes.RetryWith}};
    Worker.Log += formatError(Subject + " " + Worker.Failure);
  }
  Answer.Result.Diagnostics = std::move(Worker.Log);
  return Answer;
}

void Scheduler::countParts(const Observations &Notes) {
  if (Notes.PartsReused)
    Counts["parts reused"] += Notes.PartsReused;
  if (Notes.PartsCompiled)
    Counts["parts compiled"] += Notes.PartsCompiled;
}

Reply Scheduler::receive(WorkerResult &Worker, const Request &R) {
  if (!Worker.Failure.empty())
    Worker.Failure += "; to repeat it:\n  " + RepeatCommand(R);
  Reply Answer = decodeReply(Worker, R.Name + ": the compiler");
  Shared.Warm.noteUse(Shared.Cache ? &*Shared.Cache : nullptr,
                      Answer.Notes.LoadedImage, Answer.Files);
  if (!Shared.Cache)
    return Answer;
  if (Answer.Notes.RetryWith)
    ++Counts[Worker.Failure.empty()
                 ? "compiled again: a shortcut was not exact"
                 : "compiled again: a crash with a snapshot"];
  else if (Answer.Notes.SkippedInstantiations)
    ++Counts["instantiations skipped"];
  if (!Answer.Notes.RetryWith && Answer.Notes.UsedStoredCode)
    ++Counts["stored code used"];
  countParts(Answer.Notes);
  Shared.Known.learn(Answer.Files);
  BytesSincePruning += Answer.Notes.BytesCached;
  if (BytesSincePruning > Store::sizeLimit() / 8) {
    Shared.Cache->prune();
    BytesSincePruning = 0;
  }
  return Answer;
}

/// Tells each entry after which of its includes others go another way.
static void planSnapshots(MutableArrayRef<Scheduler::Entry> Entries,
                          vfs::FileSystem &Files) {
  std::vector<std::vector<uint64_t>> Texts(Entries.size());
  HoistPlanner Planner(Files);
  for (auto [Entry, Own] : zip(Entries, Texts)) {
    const Request &R = *Entry.R;
    if (Entry.How.Allowed < Shortcuts::Snapshots ||
        !LanguageSupport::of(R.Settings.Lang).usesClang() ||
        !InputFiles(Files).isRegularFile(R.Source))
      continue;
    auto File = Files.getBufferForFile(R.Source, /*FileSize=*/-1,
                                       /*RequiresNullTerminator=*/true,
                                       /*IsVolatile=*/true);
    StringRef Text = File ? (*File)->getBuffer() : StringRef("");
    IncludeChanges &Includes = Entry.How.Snapshots.Includes;
    Includes = {Planner.plan(R, scanSource(Text)), R.ImplicitHeaders};
    ScannedSource Source = scanSource(Text, Includes);
    for (auto [Index, B] : enumerate(Source.Boundaries))
      Own.push_back(xxh3_64bits(serialize(Source.textBefore(Index), B.Leading,
                                          R.Command.SourceType)));
  }

  // A snapshot for one unit alone pays when that is next edited, if it is still
  // there.
  constexpr uint64_t TypicalBytes = 48 << 20;
  bool HasRoomForAll = Entries.size() * TypicalBytes <= Store::sizeLimit();
  for (auto [Entry, Points] : zip(Entries, findBranchPoints(Texts))) {
    Entry.How.Snapshots.Shared = Points;
    Entry.How.Snapshots.KeepsOwn = HasRoomForAll;
  }
}

void Scheduler::add(std::vector<Entry> Entries) {
  planSnapshots(Entries, Shared.Files);
  std::vector<std::vector<Entry>> Groups;
  StringMap<size_t> ByHostPass;
  for (Entry &One : Entries) {
    size_t Index = Groups.size();
    if (One.How.Allowed >= Shortcuts::SharedWork &&
        LanguageSupport::of(One.R->Settings.Lang).hasHostPass())
      Index = ByHostPass.try_emplace(digestOf(One.R->hostPassKey()), Index)
                  .first->second;
    if (Index == Groups.size())
      Groups.emplace_back();
    Groups[Index].push_back(std::move(One));
  }
  for (std::vector<Entry> &Group : Groups)
    Pool.append(firstTask(std::move(Group)));
}

void Scheduler::run() {
  Pool.run();
  storeCounts();
}

void Scheduler::storeCounts() {
  if (Shared.Cache)
    Shared.Cache->count(std::exchange(Counts, {}));
}

WorkerPool::Task Scheduler::firstTask(std::vector<Entry> Group) {
  const Entry &First = Group.front();
  if (!LanguageSupport::of(First.R->Settings.Lang).hasHostPass())
    return deviceTask(First, nullptr);
  return {[this, R = First.R, How = First.How] {
            return serialize(hostTask(*R, How, Shared));
          },
          [this, Group](WorkerResult Worker) {
            afterHostPass(Group, std::move(Worker));
          }};
}

WorkerPool::Task
Scheduler::deviceTask(const Entry &One,
                      const std::shared_ptr<const Reply> &Host) {
  return {[this, R = One.R, How = One.How, Host] {
            return serialize(compileTask(*R, Host.get(), How, Shared));
          },
          [this, One, Host](WorkerResult Worker) {
            afterDevicePass(One, Host, std::move(Worker));
          }};
}

/// Takes away the shortcut that has not been exact.
static void lower(Attempt &How, const Observations &Notes) {
  if (Notes.IncludeChangesFailed && !How.Snapshots.Includes.empty())
    How.Snapshots = {.KeepsOwn = How.Snapshots.KeepsOwn};
  else
    How.Allowed = Notes.RetryWith.value_or(Shortcuts::None);
}

void Scheduler::afterHostPass(std::vector<Entry> Group, WorkerResult Worker) {
  auto Host = std::make_shared<const Reply>(receive(Worker, *Group.front().R));
  for (Entry &One : Group)
    One.Seconds += Worker.Seconds / Group.size();
  if (Host->Notes.RetryWith) {
    for (Entry &One : Group)
      lower(One.How, Host->Notes);
    return Pool.prepend(firstTask(std::move(Group)));
  }
  // The pass has run with the first unit's command, and a message may say so.
  bool ServesAll =
      !Host->Host.DependsOnGPU &&
      (Host->Result.State != Status::Failed || Host->Notes.Rejected);
  for (Entry &One : reverse(Group))
    if (!ServesAll && &One != &Group.front())
      addNext(One);
    else if (Host->Result.State == Status::Ok)
      Pool.prepend(deviceTask(One, Host));
    else
      One.Done({*Host, One.Seconds});
}

void Scheduler::afterDevicePass(Entry One,
                                const std::shared_ptr<const Reply> &Host,
                                WorkerResult Worker) {
  Reply Answer = receive(Worker, *One.R);
  One.Seconds += Worker.Seconds;
  if (Answer.ChangedSinceHostPass) {
    // Snapshots are checked against the files as the run first saw them.
    One.How.Allowed = std::min(One.How.Allowed, Shortcuts::SharedWork);
    if (++One.Restarts <= MostRestarts)
      return addNext(std::move(One));
    Answer = {
        .Result = {.Diagnostics = formatError(
                       One.R->Name + ": the source or a header keeps changing "
                                     "between OpenMP's two passes")}};
  }
  if (Answer.Notes.RetryWith) {
    lower(One.How, Answer.Notes);
    return Pool.prepend(deviceTask(One, Host));
  }
  One.Done({std::move(Answer), One.Seconds});
}

} // namespace gpuir
