// All that device code has once the runtime's header is included.

#pragma once
#pragma clang system_header

#include "atomics.h"
#include "integers.h"
#include "rounding.h"
#include "warps.h"

// Host code may set textures up, but a kernel that uses one is an error.
#define __GPUIR_TEXTURE(__name)                                                \
  template <typename _T = float, typename... _A>                               \
  __device__ __GPUIR_LACKS("textures and surfaces") _T __name(_A...);
// clang-format off
__GPUIR_TEXTURE(tex1D) __GPUIR_TEXTURE(tex2D) __GPUIR_TEXTURE(tex3D)
__GPUIR_TEXTURE(tex1Dfetch) __GPUIR_TEXTURE(tex2Dgather) __GPUIR_TEXTURE(texCubemap)
__GPUIR_TEXTURE(tex1DLod) __GPUIR_TEXTURE(tex2DLod) __GPUIR_TEXTURE(tex3DLod)
__GPUIR_TEXTURE(tex1DLayered) __GPUIR_TEXTURE(tex2DLayered)
__GPUIR_TEXTURE(surf1Dread) __GPUIR_TEXTURE(surf2Dread) __GPUIR_TEXTURE(surf3Dread)
__GPUIR_TEXTURE(surf1Dwrite) __GPUIR_TEXTURE(surf2Dwrite) __GPUIR_TEXTURE(surf3Dwrite);
// clang-format on
