// What older ROCm headers expect of Clang, and Clang 22 no longer has. It is
// included before them.

#pragma once
#pragma clang system_header

#define __AMDGCN_WAVEFRONT_SIZE __GPUIR_WAVE_SIZE__
#define __AMDGCN_WAVEFRONT_SIZE__ __GPUIR_WAVE_SIZE__

#if HIP_VERSION_MAJOR == 5 && HIP_VERSION_MINOR < 7
typedef _Float16 __gpuir_2f16 __attribute__((ext_vector_type(2)));
static inline __device__ _Float16 __llvm_amdgcn_rcp_f16(_Float16 __x) {
  return __builtin_amdgcn_rcph(__x);
}
static inline __device__ __gpuir_2f16 __llvm_amdgcn_rcp_2f16(__gpuir_2f16 __x) {
  return {__builtin_amdgcn_rcph(__x.x), __builtin_amdgcn_rcph(__x.y)};
}
#endif
