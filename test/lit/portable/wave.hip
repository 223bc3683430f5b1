// HIP sees the real wave, and compiles for NVIDIA too.
// RUN: %scratch && env PLATFORMS="sm_80 gfx90a-libclc gfx1100-libclc" execute %s
// RUN: %ir %s --profile gfx90a --rocm-path none | FileCheck %s -DSIZE=64
// RUN: %ir %s --profile gfx1100 --rocm-path none | FileCheck %s -DSIZE=32
// RUN: %ir %s --profile gfx1100 --rocm-path none -- -mwavefrontsize64 | FileCheck %s -DSIZE=64
// RUN: %ir %s --profile sm_80 | FileCheck %s -DSIZE=32
// CHECK: define {{.*}}_kernel void @_Z4sizeIiEvPT_
// CHECK: store i32 [[SIZE]]

/*!
[test]
kernel_name: whole
global_size: 64 0 0
local_size: 64 0 0
arg_out: 0 buffer float[4] 1 1 3 9
!*/

#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#if !defined(__HIPCC__) || !__HIP_DEVICE_COMPILE__
#error
#endif

extern "C" __global__ void whole(float4 *out) {
  int last = __shfl(int(hipThreadIdx_x), warpSize - 1), lanes = __popcll(__ballot(1));
  float4 result = make_float4(last == warpSize - 1, lanes == warpSize, 3, 9);
  if (threadIdx.x == 0)
    *out = 2 * result - result;
}

template <typename T> __global__ void size(T *out) { *out = warpSize; }

void launch(int *out) {
  hipMalloc(&out, sizeof(int));
  hipLaunchKernelGGL(HIP_KERNEL_NAME(size<int>), 1, dim3(1), 0, 0, out);
}
