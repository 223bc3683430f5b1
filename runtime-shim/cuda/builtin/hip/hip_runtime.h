// HIP's runtime header.

#pragma once
#pragma clang system_header

#define HIP_VERSION_MAJOR 6
#define HIP_VERSION_MINOR 0
#define HIP_VERSION_PATCH 0
#define HIP_VERSION (HIP_VERSION_MAJOR * 10000000 + HIP_VERSION_MINOR * 100000)

#include <gpuir/device.h>

#define _R(__name) hip##__name
#include <gpuir/host_api.h>

#include <stdint.h>

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(__variable) __variable
#define HIP_DYNAMIC_SHARED(_T, __name) extern __shared__ _T __name[];
#define hipLaunchKernelGGL(__kernel, __grid, __block, __bytes, __stream, ...)  \
  (__kernel)<<<(__grid), (__block), (__bytes), (__stream)>>>(__VA_ARGS__)

// clang-format off
#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z

enum hipDeviceAttribute_t {
  hipDeviceAttributeClockRate, hipDeviceAttributeComputeMode, hipDeviceAttributeCooperativeLaunch,
  hipDeviceAttributeComputeCapabilityMajor, hipDeviceAttributeComputeCapabilityMinor,
  hipDeviceAttributeManagedMemory, hipDeviceAttributeMaxBlockDimX, hipDeviceAttributeMaxGridDimX,
  hipDeviceAttributeMaxSharedMemoryPerBlock, hipDeviceAttributeMaxThreadsPerBlock,
  hipDeviceAttributeMaxThreadsPerMultiProcessor, hipDeviceAttributeMemoryBusWidth,
  hipDeviceAttributeMemoryClockRate, hipDeviceAttributeMultiprocessorCount, hipDeviceAttributeWarpSize
};
enum {
  hipHostMallocDefault = 0, hipHostMallocPortable = 1, hipHostMallocMapped = 2,
  hipHostMallocWriteCombined = 4, hipHostMallocCoherent = 1 << 30
};
constexpr unsigned hipHostMallocNonCoherent = 1U << 31;
constexpr hipError_t hipErrorOutOfMemory = hipErrorMemoryAllocation;

typedef hipDeviceProp hipDeviceProp_t;
typedef hipPointerAttributes hipPointerAttribute_t;
typedef int hipDevice_t;
typedef void *hipDeviceptr_t;
typedef struct __gpuir_module *hipModule_t;
typedef struct __gpuir_function *hipFunction_t;

hipCall_t hipInit, hipDeviceGet, hipDeviceGetName, hipDeviceTotalMem, hipHostMalloc, hipHostFree,
  hipMemcpyHtoD, hipMemcpyDtoH, hipMemcpyDtoD, hipMemcpyHtoDAsync, hipMemcpyDtoHAsync,
  hipMemcpyWithStream, hipModuleLoad, hipModuleLoadData, hipModuleUnload, hipModuleGetFunction,
  hipModuleLaunchKernel;

hipExtent make_hipExtent(size_t, size_t, size_t);
hipPos make_hipPos(size_t, size_t, size_t);
hipPitchedPtr make_hipPitchedPtr(void *, size_t, size_t, size_t);
// clang-format on
