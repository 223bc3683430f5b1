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

// The wrapper also includes a cuRAND header that nvcc does not, where a -DN=64
// would break variables of these names. nvcc_compat.h brings the macros back.
#pragma push_macro("MAT")
#undef MAT
#pragma push_macro("N")
#undef N
#pragma push_macro("V")
#undef V
#pragma push_macro("X")
#undef X
#pragma push_macro("X1")
#undef X1
#pragma push_macro("X2")
#undef X2
#pragma push_macro("Y")
#undef Y
