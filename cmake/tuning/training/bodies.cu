// Kernel templates, shared memory, unrolled loops and the math library.
#include "host.h"
#include <cooperative_groups.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

template <typename T, int Tile>
__global__ void attract(const Body *Bodies, T *Pull, int Count) {
  __shared__ Body Near[Tile];
  auto Block = cooperative_groups::this_thread_block();
  int Own = blockIdx.x * blockDim.x + threadIdx.x;
  T Sum = 0;
  for (int Start = 0; Start < Count; Start += Tile) {
    if (threadIdx.x < Tile)
      Near[threadIdx.x] = Bodies[Start + threadIdx.x];
    Block.sync();
#pragma unroll
    for (int Other = 0; Other != Tile; ++Other) {
      T Square = 1e-3;
      for (int Axis = 0; Axis != 3; ++Axis) {
        T Apart = Near[Other].Place[Axis] - Bodies[Own].Place[Axis];
        Square += Apart * Apart;
      }
      Sum += Near[Other].Mass / sqrt(Square);
    }
    Block.sync();
  }
  for (int Lanes = 16; Lanes != 0; Lanes /= 2)
    Sum += __shfl_down_sync(~0U, Sum, Lanes);
  if (threadIdx.x % 32 == 0)
    atomicAdd(Pull, log(Sum) * cos(Sum));
}

void step(const std::vector<Body> &Bodies, float *Rough, double *Exact) {
  attract<float, 16><<<64, 128>>>(Bodies.data(), Rough, Bodies.size());
  attract<double, 8><<<64, 128>>>(Bodies.data(), Exact, Bodies.size());
  std::puts(describe(Bodies).c_str());
}
