#pragma once
#pragma clang system_header

#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#define __GPUIR_T __nv_bfloat16
#define __GPUIR_T2 __nv_bfloat162
#define __GPUIR_NATIVE __bf16
#define __GPUIR_NAME(__before, __after) __before##bfloat16##__after
#include <gpuir/narrow.h>

#ifdef __GPUIR_HIP__
typedef __nv_bfloat16 __hip_bfloat16, hip_bfloat16;
typedef __nv_bfloat162 __hip_bfloat162;
#else
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#endif
