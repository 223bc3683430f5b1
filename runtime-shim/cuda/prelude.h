// Included before Clang's CUDA runtime wrapper, in sources whose command is
// nvcc's.
//
// Under nvcc's macros, CUDA 13's headers include <new> before the wrapper has
// declared the device's malloc and free. Clang's device `operator new` then
// binds to the host's, and any use of it is an error.

#pragma once
#pragma clang system_header

// The host's must come first, under the conditions that the wrapper sets.
#include <__clang_cuda_math_forward_declares.h>
#define __CUDACC__
#include <cstdlib>
#undef __CUDACC__

extern "C" {
__attribute__((device, nothrow)) void *malloc(__SIZE_TYPE__);
__attribute__((device, nothrow)) void free(void *);
}
