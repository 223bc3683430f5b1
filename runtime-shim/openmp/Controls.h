// OpenMP's internal control variables, of which each task has its own.

#pragma once

#include "State.h"

namespace gpuir {

/// All zero by default.
struct Controls {
  /// The chunk size and the omp_sched_t of `schedule(runtime)`.
  uint32_t Chunk;
  uint32_t Schedule : 3;
  uint32_t IsMonotonic : 1;
  uint32_t NumThreads : 11;
  /// max-active-levels-var is 0.
  uint32_t NoTeams : 1;
  uint32_t IsDynamic : 1;
  uint32_t InFinalTask : 1;
  uint32_t InExplicitTask : 1;
  uint32_t Allocator : 7;
  uint32_t DefaultDevice : 6;
};

namespace state {
/// The last is for code outside parallel regions, whichever thread runs it.
extern __gpu_local uint64_t AllControls[gpu::MaxThreads + 1];
/// Set by the first change. In a program that makes none, this is a constant,
/// and the array takes no shared memory.
extern bool ControlsChange;
} // namespace state

inline uint32_t controlsSlot() {
  return context().Level == 0 ? gpu::MaxThreads : gpu::thread();
}

inline Controls controls() {
  return __builtin_bit_cast(
      Controls,
      state::ControlsChange ? uint64_t(state::AllControls[controlsSlot()]) : 0);
}

/// Gives the thread controls that some task has had before, or the defaults.
inline void adopt(Controls Known) {
  state::AllControls[controlsSlot()] = __builtin_bit_cast(uint64_t, Known);
}

template <typename F> void changeControls(F Change) {
  Controls New = controls();
  Change(New);
  state::ControlsChange = true;
  adopt(New);
}

} // namespace gpuir
