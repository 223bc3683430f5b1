// Shapes as types, with deduced results and forced inlining, and a kernel that
// is large once its loops are unrolled.
#include <chrono>
#include <cuda_fp16.h>
#include <random>
#include <tuple>
#include <type_traits>
#include <utility>

#define INLINE __host__ __device__ __forceinline__ constexpr

template <int N> using Int = std::integral_constant<int, N>;

template <int A, int B> INLINE auto times(Int<A>, Int<B>) {
  return Int<A * B>();
}
template <typename A, typename B,
          std::enable_if_t<!std::is_empty_v<A> || !std::is_empty_v<B>, int> = 0>
INLINE int times(A Left, B Right) {
  return Left * Right;
}

template <typename... Extents> struct Shape {};

INLINE auto size(Shape<>) { return Int<1>(); }
template <typename First, typename... Rest>
INLINE auto size(Shape<First, Rest...>) {
  return times(First(), size(Shape<Rest...>()));
}

template <typename Index> INLINE auto offset(Shape<>, Index) { return 0; }
template <typename First, typename... Rest, typename Index>
INLINE auto offset(Shape<First, Rest...>, Index At) {
  using Outer = Int<Index::value / First::value>;
  return times(Int<Index::value % First::value>(), size(Shape<Rest...>())) +
         offset(Shape<Rest...>(), Outer());
}

template <typename Function, int... Indices>
INLINE void forEach(Function &&Do, std::integer_sequence<int, Indices...>) {
  (std::forward<Function>(Do)(Int<Indices>()), ...);
}

template <typename T, typename Layout> struct Tile {
  static constexpr int Size = decltype(size(Layout()))::value;
  T Values[Size];

  template <typename Function> INLINE void visit(Function &&Do) {
    forEach(
        [&](auto At) {
          auto [Value, Place] =
              std::make_tuple(&Values[At], offset(Layout(), At));
          Do(*Value, Place);
        },
        std::make_integer_sequence<int, Size>());
  }
};

template <typename T, int Rows, int Columns>
__global__ void multiply(const T *__restrict__ Left,
                         const T *__restrict__ Right, float *Result, int Depth,
                         int Stride) {
  __shared__ T Staged[2][32][Rows + Columns];
  Tile<float, Shape<Int<Rows / 2>, Int<2>, Int<Columns>>> Sums;
  Sums.visit([](float &Sum, int) { Sum = 0; });
  for (int Start = 0; Start < Depth; Start += 4) {
    auto &Own = Staged[Start / 4 % 2];
#pragma unroll
    for (int I = 0; I != Rows + Columns; ++I)
      if (Start + I < Depth)
        Own[threadIdx.x][I] = (I < Rows ? Left : Right)[I * Stride + Start];
    __syncthreads();
#pragma unroll
    for (int Step = 0; Step != 4; ++Step)
#pragma unroll
      for (int I = 0; I != Rows; ++I)
#pragma unroll
        for (int J = 0; J != Columns; ++J)
          Sums.Values[I * Columns + J] +=
              float(Own[threadIdx.x ^ Step][I]) * float(Own[Step][Rows + J]);
  }
  Sums.visit([&](float Sum, int Place) {
    if (Place + blockIdx.x < Stride)
      Result[Place * Stride + threadIdx.x] += Sum;
  });
}

template <typename T> double time(const T *Left, const T *Right, float *Out) {
  std::mt19937 Dice;
  int Depth = std::uniform_int_distribution<int>(1, 64)(Dice);
  auto Start = std::chrono::steady_clock::now();
  multiply<T, 8, 8><<<8, 32>>>(Left, Right, Out, Depth, 256);
  multiply<T, 4, 12><<<8, 32>>>(Left, Right, Out, Depth, 256);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - Start)
      .count();
}
template double time(const float *, const float *, float *);
template double time(const __half *, const __half *, float *);
