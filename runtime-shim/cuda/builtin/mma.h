// Tensor cores are NVIDIA's. A source may include this; a use is an error.

#pragma once
#pragma clang system_header

#include <cuda_bf16.h>
#include <cuda_fp16.h>

namespace nvcuda {
namespace wmma {
struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };
namespace precision {
struct tf32;
}

template <typename, int, int, int, typename, typename = void>
struct __GPUIR_LACKS("tensor cores") fragment {};
} // namespace wmma
} // namespace nvcuda
