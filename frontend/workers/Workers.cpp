#include "frontend/workers/Workers.h"
#include "frontend/workers/Heap.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Signals.h"
#include <chrono>
#include <csignal>
#include <cstring>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace gpuir {
namespace {

/// Unlike a pipe, it never blocks its writer, so the parent need only wait.
class MemoryFile {
public:
  MemoryFile() : FD(memfd_create("gpuir", MFD_CLOEXEC)) {}
  MemoryFile(const MemoryFile &) = delete;
  MemoryFile &operator=(const MemoryFile &) = delete;
  ~MemoryFile() { close(FD); }

  int descriptor() const { return FD; }

  std::string contents() const {
    SmallString<0> Bytes;
    lseek(FD, 0, SEEK_SET);
    consumeError(sys::fs::readNativeFileToEOF(FD, Bytes));
    return std::string(Bytes);
  }

private:
  int FD;
};

struct Worker {
  size_t Index = 0;
  MemoryFile Log;
  MemoryFile Reply;
  std::chrono::steady_clock::time_point Start =
      std::chrono::steady_clock::now();
};

} // namespace

/// Removes the worker's scratch files, and ends it with the programs that it
/// has started.
static void endGroup(int Signal) {
  sys::RunInterruptHandlers();
  std::signal(Signal, SIG_DFL);
  kill(0, Signal);
}

[[noreturn]] static void work(pid_t Parent, const Worker &W,
                              const WorkerOptions &Options,
                              function_ref<std::string(size_t)> Task) {
  // However the parent ends, its workers end at once.
  setpgid(0, 0);
  std::signal(SIGTERM, endGroup);
  std::signal(SIGALRM, endGroup);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != Parent)
    _exit(1);
  dup2(W.Log.descriptor(), STDERR_FILENO);
  auto Limit = static_cast<long>(Options.TimeoutSeconds * 1e6);
  itimerval Timer = {{}, {Limit / 1000000, Limit % 1000000}};
  setitimer(ITIMER_REAL, &Timer, nullptr);

  growHeapInHugePages();
  raw_fd_ostream Reply(W.Reply.descriptor(), /*shouldClose=*/false);
  Reply << Task(W.Index);
  Reply.flush();
  // Nothing needs to be torn down, and Clang's data would take long to.
  _exit(Reply.has_error() ? 1 : 0);
}

static std::string describeEnd(int Status, const WorkerOptions &Options) {
  if (WIFEXITED(Status))
    return WEXITSTATUS(Status) == 0 ? "" : "stopped on a fatal error";
  if (WTERMSIG(Status) == SIGALRM)
    return formatv("took longer than {0} s", Options.TimeoutSeconds);
  if (WTERMSIG(Status) == SIGKILL)
    return "was killed, perhaps for lack of memory";
  return formatv("crashed ({0})", strsignal(WTERMSIG(Status)));
}

void runInWorkers(size_t Count, const WorkerOptions &Options,
                  function_ref<std::string(size_t)> Task,
                  function_ref<void(size_t, WorkerResult)> Done) {
  // If the caller ignores this signal, children leave no status behind.
  std::signal(SIGCHLD, SIG_DFL);
  HeapPlugs Plugs;
  constexpr size_t ForksWorthACopy = 64;
  if (Count >= ForksWorthACopy)
    gatherHeapInHugePages();
  pid_t Parent = getpid();
  DenseMap<pid_t, std::unique_ptr<Worker>> Running;
  // A result waits until the next worker has started: writing its files would
  // leave a core idle.
  std::optional<std::pair<size_t, WorkerResult>> Waiting;
  auto Deliver = [&] {
    if (auto Result = std::exchange(Waiting, std::nullopt))
      Done(Result->first, std::move(Result->second));
  };
  auto ReapOne = [&] {
    Deliver();
    int Status = 0;
    auto It = Running.find(sys::RetryAfterSignal(-1, waitpid, -1, &Status, 0));
    if (It == Running.end())
      return;
    if (WIFSIGNALED(Status))
      kill(-It->first, SIGKILL);
    std::unique_ptr<Worker> W = std::move(It->second);
    Running.erase(It);
    std::chrono::duration<double> Time =
        std::chrono::steady_clock::now() - W->Start;
    Waiting = {W->Index,
               {W->Reply.contents(), W->Log.contents(),
                describeEnd(Status, Options), Time.count()}};
  };

  for (size_t Next = 0; Next != Count;) {
    if (Running.size() >= Options.Parallelism) {
      ReapOne();
      continue;
    }
    auto W = std::make_unique<Worker>();
    W->Index = Next;
    // Or the child would write it again.
    outs().flush();
    pid_t Child =
        W->Log.descriptor() < 0 || W->Reply.descriptor() < 0 ? -1 : fork();
    if (Child == 0)
      work(Parent, *W, Options, Task);
    if (Child > 0) {
      Running[Child] = std::move(W);
      ++Next;
    } else if (!Running.empty()) {
      // Out of processes or descriptors: try again with one fewer.
      ReapOne();
    } else {
      Done(Next++, {"", "", "could not be started: " + sys::StrError(), 0});
    }
  }
  while (!Running.empty())
    ReapOne();
  Deliver();
}

} // namespace gpuir
