// Without nvcc's macros, this compiles cleanly to traps.
// REQUIRES: nvcc, cutlass
// DEFINE: %{flags} = -arch=sm_80 -std=c++17 --expt-relaxed-constexpr -w -I%cutlass
// RUN: %scratch && database "%s: nvcc %{flags} -c %s"
// RUN: gpuir -p . --emit ptx -o - | grep -c mma.sync > ours
// RUN: nvcc %{flags} -ptx %s -o - | grep -c mma.sync | diff - ours

#include <cutlass/gemm/device/gemm.h>

using Gemm = cutlass::gemm::device::Gemm<
    cutlass::half_t, cutlass::layout::RowMajor, cutlass::half_t, cutlass::layout::ColumnMajor,
    float, cutlass::layout::RowMajor, float, cutlass::arch::OpClassTensorOp, cutlass::arch::Sm80>;

cutlass::Status run(const Gemm::Arguments &arguments) { return Gemm()(arguments); }
