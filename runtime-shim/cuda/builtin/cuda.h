// The commonest part of CUDA's driver API; see gpuir/host_api.h.

#pragma once
#pragma clang system_header

#define CUDA_VERSION __GPUIR_CUDA_VERSION__
#define CUDAAPI
#define CUDA_CB

// clang-format off
typedef enum cudaError_enum {
  CUDA_SUCCESS, CUDA_ERROR_INVALID_VALUE, CUDA_ERROR_OUT_OF_MEMORY, CUDA_ERROR_NOT_INITIALIZED,
  CUDA_ERROR_NO_DEVICE = 100, CUDA_ERROR_NOT_FOUND = 500, CUDA_ERROR_NOT_READY = 600,
  CUDA_ERROR_NOT_SUPPORTED = 801, CUDA_ERROR_UNKNOWN = 999
} CUresult;

typedef enum CUdevice_attribute_enum {
  CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 1, CU_DEVICE_ATTRIBUTE_WARP_SIZE = 10,
  CU_DEVICE_ATTRIBUTE_CLOCK_RATE = 13, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT = 16,
  CU_DEVICE_ATTRIBUTE_COMPUTE_MODE = 20, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR = 39,
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR,
  CU_DEVICE_ATTRIBUTE_VIRTUAL_ADDRESS_MANAGEMENT_SUPPORTED = 102,
  CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED,
  CU_DEVICE_ATTRIBUTE_GENERIC_COMPRESSION_SUPPORTED = 107
} CUdevice_attribute;

typedef int CUdevice;
typedef unsigned long long CUdeviceptr, CUtexObject, CUsurfObject;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;

typedef CUresult __gpuir_driver_call(...);
__gpuir_driver_call
  cuInit, cuDriverGetVersion, cuGetErrorName, cuGetErrorString, cuDeviceGet, cuDeviceGetCount,
  cuDeviceGetName, cuDeviceGetAttribute, cuDeviceTotalMem, cuDevicePrimaryCtxRetain,
  cuDevicePrimaryCtxRelease, cuCtxCreate, cuCtxDestroy, cuCtxGetCurrent, cuCtxSetCurrent,
  cuCtxGetDevice, cuCtxPushCurrent, cuCtxPopCurrent, cuCtxSynchronize, cuModuleLoad, cuModuleLoadData,
  cuModuleLoadDataEx, cuModuleUnload, cuModuleGetFunction, cuModuleGetGlobal, cuLaunchKernel,
  cuMemAlloc, cuMemAllocHost, cuMemAllocManaged, cuMemFree, cuMemFreeHost, cuMemGetInfo, cuMemcpy,
  cuMemcpyHtoD, cuMemcpyDtoH, cuMemcpyDtoD, cuMemcpyHtoDAsync, cuMemcpyDtoHAsync, cuMemsetD8,
  cuMemsetD32, cuStreamCreate, cuStreamDestroy, cuStreamSynchronize, cuEventCreate, cuEventDestroy,
  cuEventRecord, cuEventSynchronize, cuEventElapsedTime;
// clang-format on
