// The same CUDA source gives the same values everywhere. Blocks of 96 threads are
// three warps, and one wave and a half.
// RUN: %scratch && env SCHEDULES=2 execute %s

/*!
[config]
global_size: 96 0 0
local_size: 96 0 0

[test]
kernel_name: reduce
arg_out: 0 buffer long[4] 496 1520 2544 32

[test]
kernel_name: scan
arg_out: 0 buffer int[6] 528 1552 2576 1 33 65

[test]
kernel_name: shuffles
arg_out: 0 buffer int[8] 43 40 47 45 34 -1 128 1

[test]
kernel_name: product
dimensions: 2
global_size: 4 4 0
local_size: 2 2 0
arg_in: 0 buffer float[16] 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16
arg_out: 1 buffer float[16] 90 100 110 120 202 228 254 280 314 356 398 440 426 484 542 600

[test]
kernel_name: histogram
global_size: 192 0 0
arg_in: 0 buffer uint[9] 0 0 0 0 0 0 0 0 0
arg_out: 0 buffer uint[9] 39 77 0 0 76 191 2 64 1
arg_in: 1 buffer double[1] 0.5
arg_out: 1 buffer double[1] 48.5

[test]
kernel_name: compact
arg_in: 0 buffer int[13] repeat -1
arg_out: 0 buffer int[13] 0 9 18 27 36 45 54 63 72 81 90 -1 11
!*/

constexpr unsigned All = 0xFFFFFFFF;

extern "C" __global__ void reduce(long *out) {
  long sum = threadIdx.x;
  for (int by = warpSize / 2; by; by /= 2)
    sum += __shfl_down_sync(All, sum, by);
  if (threadIdx.x % 32 == 0)
    out[threadIdx.x / 32] = sum;
  out[3] = warpSize;
}

extern "C" __global__ void __launch_bounds__(96, 2) scan(int *out) {
  int lane = threadIdx.x % 32, sum = threadIdx.x + 1;
  for (int by = 1; by < 32; by *= 2)
    if (int before = __shfl_up_sync(All, sum, by); lane >= by)
      sum += before;
  if (lane == 0 || lane == 31)
    out[threadIdx.x / 32 + (lane ? 0 : 3)] = sum;
}

// Thread 45 is lane 13 of the second warp.
extern "C" __global__ void shuffles(int *out) {
  int me = threadIdx.x;
  int results[] = {__shfl_sync(All, me, 11, 8), __shfl_up_sync(All, me, 5, 8),
                   __shfl_xor_sync(All, me, 2), __shfl_down_sync(All, me, 3, 8),
                   (int)__shfl_sync(All, double(me), 34), (int)__activemask(),
                   (int)__ballot_sync(All, me == 39 || me == 3),
                   __all_sync(All, me >= 32) && !__any_sync(All, me < 32)};
  for (int i = 0; i < 8 && me == 45; ++i)
    out[i] = results[i];
}

extern "C" __global__ void product(const float *a, float *square) {
  __shared__ float left[2][2], right[2][2];
  uint3 me = threadIdx;
  int row = blockIdx.y * blockDim.y + me.y, column = blockIdx.x * blockDim.x + me.x;
  float sum = 0;
  for (int tile = 0; tile < gridDim.x; ++tile) {
    left[me.y][me.x] = a[row * 4 + tile * 2 + me.x];
    right[me.y][me.x] = a[(tile * 2 + me.y) * 4 + column];
    __syncthreads();
    sum += left[me.y][0] * right[0][me.x] + left[me.y][1] * right[1][me.x];
    __syncthreads();
  }
  square[row * 4 + column] = sum;
}

extern "C" __global__ void histogram(unsigned *bins, double *total) {
  __shared__ unsigned own[5];
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x < 5)
    own[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&own[i * i % 5], 1);
  int thirds = __syncthreads_count(threadIdx.x % 3 == 0);
  if (threadIdx.x < 5)
    atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
  atomicMax(&bins[5], i);
  atomicInc(&bins[6], 9);
  if (threadIdx.x == 0)
    atomicAdd(&bins[7], thirds);
  atomicCAS(&bins[8], 0, __syncthreads_or(i % 96 == 7) && !__syncthreads_and(i % 96));
  atomicAdd(total, 0.25);
}

extern "C" __global__ void compact(int *out) {
  __shared__ int counts[3];
  bool keep = threadIdx.x % 9 == 0;
  unsigned votes = __ballot_sync(All, keep), warp = threadIdx.x / 32;
  counts[warp] = __popc(votes);
  __syncthreads();
  int place = __popc(votes & ((1U << threadIdx.x % 32) - 1));
  for (int before = 0; before < warp; ++before)
    place += counts[before];
  if (keep)
    out[place] = threadIdx.x;
  out[12] = counts[0] + counts[1] + counts[2];
}
