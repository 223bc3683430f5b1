// The shared stack, and OpenMP's allocators.

#include "Memory.h"
#include "Controls.h"

using namespace gpuir;

/// The size and the alignment of the smallest allocation.
constexpr size_t Unit = 16;
/// The thread whose variables parallel regions share has one half. All threads
/// have an equal part of the other.
constexpr uint32_t UnitsInHalf = 128;

alignas(Unit) static TEAM_SHARED char Stack[2 * UnitsInHalf][Unit];
TEAM_SHARED uint8_t state::StackUnits[gpu::MaxThreads];

namespace {
struct Part {
  uint32_t First, Units;
};
} // namespace

static Part ownPart() {
  if (gpu::thread() == (context().IsSPMD ? 0 : mainThread()))
    return {0, UnitsInHalf};
  uint32_t Units = UnitsInHalf / gpu::threads();
  return {UnitsInHalf + gpu::thread() * Units, Units};
}

static size_t unitsFor(size_t Size) {
  return Size ? gpu::divideCeil(Size, Unit) : 1;
}

void *gpuir::pushShared(size_t Size) {
  Part Own = ownPart();
  uint32_t Used = state::StackUnits[gpu::thread()];
  if (unitsFor(Size) <= Own.Units - Used) {
    state::StackUnits[gpu::thread()] = Used + unitsFor(Size);
    return (void *)Stack[Own.First + Used];
  }
  warn("the shared stack is full, so a variable goes to the heap");
  void *Memory = malloc(unitsFor(Size) * Unit);
  if (!Memory)
    die("no memory is left for a variable that threads share");
  return Memory;
}

void gpuir::popShared(void *Memory, size_t Size) {
  if (!__gpu_is_ptr_local(Memory))
    return free(Memory);
  uint32_t Used = state::StackUnits[gpu::thread()] -= unitsFor(Size);
  check(Memory == (void *)Stack[ownPart().First + Used],
        "shared variables are freed out of order");
}

/// Outside its parallel regions, all threads of an SPMD kernel play the part of
/// one, so they get one variable between them: a `lastprivate`, for example. In
/// a kernel that was generic, OpenMPOpt sees to that.
static bool allPlayOneThread() {
  return context().IsSPMD && context().Level == 0 &&
         state::Kernel->Mode == SPMDMode;
}

// OpenMPOpt looks for these calls, to move the variable to the thread's stack
// or to a fixed place.
EXPORT void *__kmpc_alloc_shared(size_t Size) {
  trace();
  if (!allPlayOneThread())
    return pushShared(Size);
  static void *TEAM_SHARED Common;
  gpu::barrier();
  if (gpu::thread() == 0)
    Common = pushShared(Size);
  gpu::barrier();
  return Common;
}

EXPORT void __kmpc_free_shared(void *Memory, size_t Size) {
  trace();
  if (allPlayOneThread()) {
    gpu::barrier();
    if (gpu::thread() != 0)
      return;
  }
  popShared(Memory, Size);
}

namespace {
/// Lies just below what an allocator returns.
struct Allocation {
  void *Start;
  size_t Size;
};
} // namespace

using Allocator = uintptr_t;

/// A device has only the predefined allocators, and the heap serves them all.
EXPORT void *omp_aligned_alloc(size_t Alignment, size_t Size, Allocator) {
  trace();
  check((Alignment & (Alignment - 1)) == 0, "an alignment is no power of two");
  size_t Padding =
      Alignment > sizeof(Allocation) ? Alignment : sizeof(Allocation);
  if (Size == 0)
    return nullptr;
  void *Start = Size + Padding < Size ? nullptr : malloc(Size + Padding);
  if (!Start) {
    warn("an allocation failed");
    return nullptr;
  }
  auto *Memory = static_cast<Allocation *>(__builtin_align_up(
      (void *)(static_cast<Allocation *>(Start) + 1), Padding));
  Memory[-1] = {Start, Size};
  return Memory;
}

EXPORT void *omp_alloc(size_t Size, Allocator From) {
  return omp_aligned_alloc(1, Size, From);
}

EXPORT void omp_free(void *Memory, Allocator) {
  trace();
  if (Memory)
    free(static_cast<Allocation *>(Memory)[-1].Start);
}

EXPORT void *omp_aligned_calloc(size_t Alignment, size_t Count, size_t Size,
                                Allocator From) {
  if (__builtin_mul_overflow(Count, Size, &Size))
    Size = SIZE_MAX;
  void *Memory = omp_aligned_alloc(Alignment, Size, From);
  return Memory ? __builtin_memset(Memory, 0, Size) : nullptr;
}

EXPORT void *omp_calloc(size_t Count, size_t Size, Allocator From) {
  return omp_aligned_calloc(1, Count, Size, From);
}

EXPORT void *omp_realloc(void *Old, size_t Size, Allocator From,
                         Allocator OldFrom) {
  void *New = omp_alloc(Size, From);
  if (New && Old)
    __builtin_memcpy(New, Old,
                     gpu::min(Size, static_cast<Allocation *>(Old)[-1].Size));
  if (New || Size == 0)
    omp_free(Old, OldFrom);
  return New;
}

EXPORT void omp_set_default_allocator(Allocator Default) {
  changeControls([&](Controls &C) { C.Allocator = Default; });
}

EXPORT Allocator omp_get_default_allocator() {
  constexpr Allocator DefaultMemory = 1;
  return controls().Allocator ?: DefaultMemory;
}

// The `allocate` clause and directive.
EXPORT void *__kmpc_aligned_alloc(int32_t, size_t Alignment, size_t Size,
                                  void *From) {
  void *Memory = omp_aligned_alloc(Alignment, Size ?: 1, Allocator(From));
  if (!Memory)
    die("no memory is left for a variable with an allocator");
  return Memory;
}

EXPORT void *__kmpc_alloc(int32_t Thread, size_t Size, void *From) {
  return __kmpc_aligned_alloc(Thread, 1, Size, From);
}

EXPORT void __kmpc_free(int32_t, void *Memory, void *From) {
  omp_free(Memory, Allocator(From));
}
