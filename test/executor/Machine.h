// The state of a simulated GPU, and the scheduling of its threads.
//
// Each GPU thread is a fiber, and one block runs at a time. A thread runs until
// it meets a barrier, a wave operation or an atomic; a seeded generator picks
// the next. Shared and private memory lie in the lowest 2 GB, so that amdgcn's
// 32-bit pointers are plain addresses.

#ifndef GPUIR_TEST_EXECUTOR_MACHINE_H
#define GPUIR_TEST_EXECUTOR_MACHINE_H

#include "test/executor/Device.h"
#include <csetjmp>
#include <random>

namespace gpuir::executor {

struct Thread {
  enum class State : uint8_t { Ready, AtBarrier, AtWaveOperation, Done };
  State Now = State::Ready;
  std::array<uint32_t, 3> Id = {};
  unsigned Index = 0;
  /// Where it goes on, once it has started.
  std::jmp_buf Place = {};
  bool HasStarted = false;

  /// The calls that it is in, and last the wave operation that it waits at. A
  /// lesser path is earlier in the program.
  llvm::SmallVector<unsigned> Path;
  /// What it brings to that operation.
  uint64_t Value = 0;
  /// The lanes that must take part; 0 for whichever arrive.
  uint64_t Needs = 0;
  /// What the lanes that took part brought, and which they were.
  std::array<uint64_t, 64> Wave = {};
  uint64_t Active = 0;
};

class Machine {
public:
  static constexpr size_t SharedSize = size_t(256) << 10;

  Machine(unsigned WaveSize, unsigned Seed);
  Machine(const Machine &) = delete;
  ~Machine();

  /// Runs \p Body in every thread of \p Launch.
  Error run(const Range &Launch, llvm::function_ref<void()> Body);

  // For the running thread.
  Thread &self() const { return *Running; }
  unsigned lane() const { return Running->Index % WaveSize; }
  void yield();
  void barrier();
  /// A barrier that tells how many threads have voted.
  unsigned countInBlock(bool Vote);
  /// Waits for the rest of the wave, and fills in the thread's Wave and Active.
  const Thread &meetWave(unsigned Site, uint64_t Value, uint64_t Needs);
  [[noreturn]] void trap(const Twine &Why);

  bool isShared(uint64_t Address) const;
  bool isPrivate(uint64_t Address) const;

  const unsigned WaveSize;
  char *const Shared;
  Range Grid;
  std::array<uint32_t, 3> Group = {};
  /// amdgcn's packet, arguments and hidden arguments.
  const void *Dispatch = nullptr;
  const char *Arguments = nullptr;
  const char *HiddenArguments = nullptr;

private:
  Error runBlock();
  bool releaseWaves();
  bool releaseBarrier();
  void suspend(Thread::State Why);
  void resume(Thread &T);

  char *const Stacks;
  std::mt19937 Random;
  std::vector<Thread> Threads;
  Thread *Running = nullptr;
  std::jmp_buf Scheduler = {};
  llvm::function_ref<void()> Body;
  std::string Fault;
};

} // namespace gpuir::executor

#endif // GPUIR_TEST_EXECUTOR_MACHINE_H
