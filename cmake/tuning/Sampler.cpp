// Finds the code that gpuir's workers run, without perf or any privilege.
//
// Preloaded into gpuir, it interrupts each forked process with a timer. When
// gpuir exits, it writes the addresses that were hit to $GPUIR_SAMPLES.

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <pthread.h>
#include <sys/mman.h>
#include <ucontext.h>

/// The program is not position-independent, so all its code lies below this.
static constexpr size_t HighestAddress = size_t(1) << 30;
/// No two functions start within so many bytes.
static constexpr size_t Granule = 16;
static constexpr size_t Granules = HighestAddress / Granule;
static constexpr long NanosecondsPerSample = 50'000;

/// A flag for each granule, shared by all the processes.
static bool *WasHit;

static void sample(int /*Signal*/, siginfo_t * /*Info*/, void *Context) {
  size_t Address =
      static_cast<ucontext_t *>(Context)->uc_mcontext.gregs[REG_RIP];
  if (Address < HighestAddress)
    WasHit[Address / Granule] = true;
}

/// Not for the parent: a signal makes Linux start a fork all over again.
static void startTimer() {
  struct sigaction Action = {};
  Action.sa_sigaction = sample;
  Action.sa_flags = SA_SIGINFO | SA_RESTART;
  sigevent Event = {};
  Event.sigev_notify = SIGEV_SIGNAL;
  Event.sigev_signo = SIGPROF;
  const itimerspec Often = {{0, NanosecondsPerSample},
                            {0, NanosecondsPerSample}};
  if (timer_t Timer = {}; sigaction(SIGPROF, &Action, nullptr) != 0 ||
                          timer_create(CLOCK_MONOTONIC, &Event, &Timer) != 0 ||
                          timer_settime(Timer, 0, &Often, nullptr) != 0)
    std::abort();
}

[[gnu::constructor]] static void start() {
  void *Memory = mmap(nullptr, Granules, PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (Memory == MAP_FAILED)
    std::abort();
  WasHit = static_cast<bool *>(Memory);
  pthread_atfork(nullptr, nullptr, startTimer);
}

[[gnu::destructor]] static void report() {
  const char *Path = std::getenv("GPUIR_SAMPLES");
  std::FILE *Samples = Path ? std::fopen(Path, "a") : nullptr;
  if (!Samples)
    std::abort();
  for (size_t Index = 0; Index != Granules; ++Index)
    if (WasHit[Index])
      std::fprintf(Samples, "0x%zx\n", Index * Granule);
  std::fclose(Samples);
}
