#include "test/executor/Machine.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include <cstring>
#include <sys/mman.h>
#include <ucontext.h>

using namespace llvm;

namespace gpuir::executor {

static constexpr size_t StackSize = size_t(512) << 10;
static constexpr size_t MaxThreads = 1024;
/// A block that takes more turns than this from one barrier to the next is
/// taken to spin for ever.
static constexpr size_t MaxTurns = 30'000'000;

static char *mapLow(size_t Size) {
  void *Memory =
      mmap(nullptr, Size, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT | MAP_NORESERVE, -1, 0);
  if (Memory == MAP_FAILED)
    report_fatal_error("no memory in the lowest 2 GB");
  return static_cast<char *>(Memory);
}

Machine::Machine(unsigned WaveSize, unsigned Seed)
    : WaveSize(WaveSize), Shared(mapLow(SharedSize)),
      Stacks(mapLow(StackSize * MaxThreads)), Random(Seed) {}

Machine::~Machine() {
  munmap(Shared, SharedSize);
  munmap(Stacks, StackSize * MaxThreads);
}

bool Machine::isShared(uint64_t Address) const {
  return Address - reinterpret_cast<uintptr_t>(Shared) < SharedSize;
}

bool Machine::isPrivate(uint64_t Address) const {
  return Address - reinterpret_cast<uintptr_t>(Stacks) < StackSize * MaxThreads;
}

void Machine::suspend(Thread::State Why) {
  Running->Now = Why;
  if (!_setjmp(Running->Place))
    _longjmp(Scheduler, 1);
}

/// swapcontext() would make a system call for each switch.
void Machine::resume(Thread &T) {
  static Machine *Current;
  Current = this;
  Running = &T;
  if (_setjmp(Scheduler))
    return;
  if (std::exchange(T.HasStarted, true))
    _longjmp(T.Place, 1);
  ucontext_t Start;
  getcontext(&Start);
  Start.uc_stack = {Stacks + T.Index * StackSize, 0, StackSize};
  makecontext(
      &Start,
      [] {
        Current->Body();
        Current->suspend(Thread::State::Done);
      },
      0);
  setcontext(&Start);
}

void Machine::yield() { suspend(Thread::State::Ready); }
void Machine::barrier() { suspend(Thread::State::AtBarrier); }

unsigned Machine::countInBlock(bool Vote) {
  Running->Value = Vote;
  barrier();
  unsigned Count = count_if(Threads, [](const Thread &T) {
    return T.Now != Thread::State::Done && T.Value;
  });
  barrier();
  return Count;
}

const Thread &Machine::meetWave(unsigned Site, uint64_t Value, uint64_t Needs) {
  Running->Path.push_back(Site);
  Running->Value = Value;
  Running->Needs = Needs;
  suspend(Thread::State::AtWaveOperation);
  Running->Path.pop_back();
  return *Running;
}

void Machine::trap(const Twine &Why) {
  Fault = ("thread " + Twine(Running->Index) + ": " + Why).str();
  suspend(Thread::State::Done);
  llvm_unreachable("a thread that has trapped is never resumed");
}

/// In each wave, the lanes at one operation go on together: those at the
/// earliest in the program, since the others may be waiting for them to
/// reconverge. An operation that names no lanes waits until none of the wave
/// can run.
bool Machine::releaseWaves() {
  bool Any = false;
  for (size_t First = 0; First < Threads.size(); First += WaveSize) {
    MutableArrayRef<Thread> Lanes =
        MutableArrayRef(Threads).drop_front(First).take_front(WaveSize);
    auto LanesWhere = [&](auto Holds) {
      uint64_t Mask = 0;
      for (auto [Lane, T] : enumerate(Lanes))
        Mask |= uint64_t(Holds(T)) << Lane;
      return Mask;
    };
    uint64_t Alive =
        LanesWhere([](auto &T) { return T.Now != Thread::State::Done; });
    bool MoreMayCome =
        LanesWhere([](auto &T) { return T.Now == Thread::State::Ready; });
    const Thread *Earliest = nullptr;
    uint64_t Active = 0;
    for (const Thread &Waiting : Lanes) {
      if (Waiting.Now != Thread::State::AtWaveOperation ||
          (MoreMayCome && Waiting.Needs == 0) ||
          (Earliest && Earliest->Path <= Waiting.Path))
        continue;
      uint64_t Here = LanesWhere([&](auto &T) {
        return T.Now == Waiting.Now && T.Path == Waiting.Path &&
               T.Needs == Waiting.Needs;
      });
      if ((Waiting.Needs & Alive & ~Here) == 0) {
        Earliest = &Waiting;
        Active = Here;
      }
    }
    for (auto [Lane, T] : enumerate(Lanes))
      if (Active >> Lane & 1) {
        for (auto [Other, Source] : enumerate(Lanes))
          T.Wave[Other] = Source.Value;
        T.Active = Active;
        T.Now = Thread::State::Ready;
        Any = true;
      }
  }
  return Any;
}

/// As on a GPU, threads that have ended no longer count.
bool Machine::releaseBarrier() {
  if (any_of(Threads, [](const Thread &T) {
        return T.Now == Thread::State::AtWaveOperation;
      }))
    return false;
  for (Thread &T : Threads)
    if (T.Now == Thread::State::AtBarrier)
      T.Now = Thread::State::Ready;
  return true;
}

Error Machine::runBlock() {
  // On amdgcn, the last group of a dimension may be smaller.
  std::array<uint32_t, 3> Size = {};
  for (unsigned Dim : seq(3))
    Size[Dim] = std::min(Grid.Local[Dim],
                         Grid.Global[Dim] - Group[Dim] * Grid.Local[Dim]);
  Threads.assign(size_t(Size[0]) * Size[1] * Size[2], {});
  std::memset(Shared, 0xAB, SharedSize);

  for (auto [Index, T] : enumerate(Threads)) {
    T.Index = Index;
    T.Id = {T.Index % Size[0], T.Index / Size[0] % Size[1],
            T.Index / Size[0] / Size[1]};
  }

  for (size_t Turns = 0; Turns < MaxTurns;) {
    std::vector<Thread *> Ready;
    for (Thread &T : Threads)
      if (T.Now == Thread::State::Ready)
        Ready.push_back(&T);
    if (all_of(Threads,
               [](const Thread &T) { return T.Now == Thread::State::Done; }))
      return Error::success();
    if (!releaseWaves() && Ready.empty()) {
      if (!releaseBarrier())
        return fail("deadlock: a wave operation waits for lanes that are "
                    "waiting elsewhere");
      Turns = 0;
    }
    llvm::shuffle(Ready.begin(), Ready.end(), Random);
    for (Thread *T : Ready) {
      resume(*T);
      if (!Fault.empty())
        return fail(std::exchange(Fault, ""));
    }
    Turns += Ready.size();
  }
  return fail("deadlock: threads are still spinning after " + Twine(MaxTurns) +
              " turns");
}

Error Machine::run(const Range &Launch, function_ref<void()> ThreadBody) {
  Grid = Launch;
  Body = ThreadBody;
  if (Grid.Local[0] * Grid.Local[1] * Grid.Local[2] > MaxThreads)
    return fail("a group has at most " + Twine(MaxThreads) + " work-items");
  std::vector<uint64_t> Order(Grid.groups(0) * Grid.groups(1) * Grid.groups(2));
  std::iota(Order.begin(), Order.end(), 0);
  llvm::shuffle(Order.begin(), Order.end(), Random);
  for (uint64_t Number : Order) {
    for (unsigned Dim : seq(3)) {
      Group[Dim] = Number % Grid.groups(Dim);
      Number /= Grid.groups(Dim);
    }
    if (Error E = runBlock())
      return E;
  }
  return Error::success();
}

} // namespace gpuir::executor
