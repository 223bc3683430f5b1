#pragma once
#pragma clang system_header

#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#define __GPUIR_T __half
#define __GPUIR_T2 __half2
#define __GPUIR_NATIVE _Float16
#define __GPUIR_NAME(__before, __after) __before##half##__after
#include <gpuir/narrow.h>

typedef __half half, __nv_half, nv_half;
typedef __half2 half2, __nv_half2, nv_half2;
