// What OpenCL C cannot say: local memory outside a kernel, and the lanes of a
// wave.

#include <gpuintrin.h>

[[clang::loader_uninitialized]] static __gpu_local uint64_t Scratch[64];

__gpu_local uint64_t *__gpuir_scratch(void) { return Scratch; }

uint32_t __gpuir_wave_size(void) { return __gpu_num_lanes(); }

static uint64_t firstLanes(uint32_t Count) { return ~0ULL >> (64 - Count); }

uint32_t __gpuir_shuffle(uint32_t Value, uint32_t From, uint32_t Lanes) {
#ifdef __NVPTX__
  return __nvvm_shfl_sync_idx_i32(firstLanes(Lanes), Value, From, 31);
#else
  return __builtin_amdgcn_ds_bpermute(From * 4, Value);
#endif
}

void __gpuir_wave_barrier(uint32_t Lanes) {
  __gpu_sync_lane(firstLanes(Lanes));
}
