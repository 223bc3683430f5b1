// A template library that is heavy on macros, where the toolkit is installed.
#if __has_include(<cub/block/block_scan.cuh>)
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_scan.cuh>
#include <cuda/std/tuple>

template <typename T> __global__ void rank(T *All) {
  using Sort = cub::BlockRadixSort<T, 64, 4>;
  using Scan = cub::BlockScan<T, 64>;
  __shared__ typename Sort::TempStorage ForSort;
  __shared__ typename Scan::TempStorage ForScan;
  T Own[4];
  for (int I = 0; I != 4; ++I)
    Own[I] = All[threadIdx.x * 4 + I];
  Sort(ForSort).Sort(Own);
  Scan(ForScan).InclusiveSum(Own, Own);
  auto [Low, High] = cuda::std::make_tuple(Own[0], Own[3]);
  All[threadIdx.x] = High - Low;
}
template __global__ void rank(int *);
#endif
