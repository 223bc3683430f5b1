// Ordinary host code parses, and instantiates its kernels, under the toolkit's names.
// RUN: %ir %s --cuda-path none | FileCheck %s --check-prefixes=CHECK,NVIDIA
// RUN: %ir %s --profile gfx90a | FileCheck %s --check-prefixes=CHECK,AMD
// RUN: %if cuda %{ %ir %s | FileCheck %s --check-prefixes=CHECK,NVIDIA %}
// RUN: %if rocm %{ gpuir %s -o %t.hsaco %}
// CHECK-DAG: @{{.*}}weights{{.*}} = {{.*}}addrspace(4)
// CHECK-DAG: _kernel void @_Z4showI6float4EvPT_(
// CHECK-DAG: _kernel void @_Z4showI6__halfEvPT_(
// NVIDIA-DAG: call {{.*}}@vprintf
// NVIDIA-DAG: call {{.*}}@__assertfail
// AMD-DAG: @__ockl_hostcall_internal
// AMD-DAG: call void @llvm.trap

#include <cassert>
#include <cmath>
#include <complex>
#include <cuda_fp16.h>
#include <cuda_runtime_api.h>
#include <vector>

#if !defined(__CUDACC__) || defined(__HIPCC__) || __CUDA_ARCH__ < 600
#error
#endif

static __constant__ float weights[4];

template <typename T> __global__ void show(T *p) {
  assert(p);
  printf("%f\n", std::abs(std::complex<float>(weights[0], 1) * weights[threadIdx.x]));
}

void launch(std::vector<float> values, cudaStream_t stream) {
  cudaDeviceProp properties;
  float4 *p;
  if (cudaError_t error = cudaGetDeviceProperties(&properties, 0))
    puts(cudaGetErrorString(error));
  cudaMalloc(&p, properties.multiProcessorCount * std::beta(1, 2));
  cudaMemcpyToSymbol(weights, values.data(), sizeof(weights));
  show<<<dim3(1, 2), 32, 0, stream>>>(p);
  cudaFuncSetAttribute(show<__half>, cudaFuncAttributeMaxDynamicSharedMemorySize, 0);
}
