// Cooperative groups: the grid, the block, and groups within a warp.

#pragma once
#pragma clang system_header

#include <gpuir/device.h>

#ifdef __AMDGCN__
extern "C" __device__ void __ockl_grid_sync();
#endif

#define __GPUIR_GROUP __device__ __forceinline__

namespace cooperative_groups {

/// The whole block, or some lanes of a warp.
class thread_group {
public:
  __GPUIR_GROUP unsigned num_threads() const {
    return __mask ? __builtin_popcountg(__mask)
                  : blockDim.x * blockDim.y * blockDim.z;
  }
  __GPUIR_GROUP unsigned size() const { return num_threads(); }
  __GPUIR_GROUP unsigned thread_rank() const {
    return __mask ? __builtin_popcountg(
                        __mask & ((__gpuir_mask(1) << __gpuir::__lane()) - 1))
                  : __gpuir::__rank_in_block();
  }
  __GPUIR_GROUP void sync() const {
    __mask ? __syncwarp(__mask) : __syncthreads();
  }

  __GPUIR_GROUP explicit thread_group(__gpuir_mask __lanes) : __mask(__lanes) {}
  /// 0 for the block.
  __gpuir_mask __mask;
};

struct thread_block : thread_group {
  __GPUIR_GROUP thread_block() : thread_group(0) {}
  __GPUIR_DEVICE unsigned num_threads() {
    return blockDim.x * blockDim.y * blockDim.z;
  }
  __GPUIR_DEVICE unsigned size() { return num_threads(); }
  __GPUIR_DEVICE unsigned thread_rank() { return __gpuir::__rank_in_block(); }
  __GPUIR_DEVICE void sync() { __syncthreads(); }
  __GPUIR_DEVICE dim3 group_index() { return blockIdx; }
  __GPUIR_DEVICE dim3 thread_index() { return threadIdx; }
  __GPUIR_DEVICE dim3 group_dim() { return blockDim; }
  __GPUIR_DEVICE dim3 dim_threads() { return blockDim; }
};

struct grid_group {
  __GPUIR_DEVICE unsigned long long num_blocks() {
    return 1ULL * gridDim.x * gridDim.y * gridDim.z;
  }
  __GPUIR_DEVICE unsigned long long block_rank() {
    return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x +
           blockIdx.x;
  }
  __GPUIR_DEVICE unsigned long long num_threads() {
    return num_blocks() * thread_block::size();
  }
  __GPUIR_DEVICE unsigned long long size() { return num_threads(); }
  __GPUIR_DEVICE unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  __GPUIR_DEVICE dim3 block_index() { return blockIdx; }
  __GPUIR_DEVICE dim3 group_dim() { return gridDim; }
  __GPUIR_DEVICE dim3 dim_blocks() { return gridDim; }
#ifdef __AMDGCN__
  __GPUIR_DEVICE void sync() { __ockl_grid_sync(); }
#else
  __GPUIR_LACKS("a barrier across the grid") __device__ static void sync();
#endif
};

/// Any lanes of a warp. Masks in and out count ranks, not lanes.
class coalesced_group : public thread_group {
public:
  __GPUIR_GROUP explicit coalesced_group(__gpuir_mask __lanes,
                                         unsigned __rank = 0,
                                         unsigned __count = 1)
      : thread_group(__lanes), __meta_rank(__rank), __meta_size(__count) {}

  __GPUIR_GROUP void sync() const { __syncwarp(__mask); }
  __GPUIR_GROUP unsigned meta_group_rank() const { return __meta_rank; }
  __GPUIR_GROUP unsigned meta_group_size() const { return __meta_size; }

  template <typename _T>
  __GPUIR_GROUP _T shfl(_T __value, unsigned __rank) const {
    __gpuir_mask __left = __mask;
    for (__rank %= size(); __rank; --__rank)
      __left &= __left - 1;
    return __gpuir::__shuffle<__gpuir::__by_index>(
        __mask, __value, __builtin_ctzg(__left), warpSize);
  }
  template <typename _T>
  __GPUIR_GROUP _T shfl_up(_T __value, unsigned __by) const {
    return shfl(__value, thread_rank() - (__by <= thread_rank() ? __by : 0));
  }
  template <typename _T>
  __GPUIR_GROUP _T shfl_down(_T __value, unsigned __by) const {
    return shfl(__value,
                thread_rank() + (__by < size() - thread_rank() ? __by : 0));
  }

  __GPUIR_GROUP int any(int __p) const { return __any_sync(__mask, __p); }
  __GPUIR_GROUP int all(int __p) const { return __all_sync(__mask, __p); }
  __GPUIR_GROUP __gpuir_mask ballot(int __p) const {
    return __ranks(__ballot_sync(__mask, __p));
  }
  template <typename _T>
  __GPUIR_GROUP __gpuir_mask match_any(_T __value) const {
    return __ranks(__match_any_sync(__mask, __value));
  }
  template <typename _T>
  __GPUIR_GROUP __gpuir_mask match_all(_T __value, int &__all) const {
    return __ranks(__match_all_sync(__mask, __value, &__all));
  }

private:
  __GPUIR_GROUP __gpuir_mask __ranks(__gpuir_mask __lanes) const {
    __gpuir_mask __result = 0, __rank = 1;
    for (__gpuir_mask __left = __mask; __left;
         __left &= __left - 1, __rank <<= 1)
      __result |= __lanes & __left & -__left ? __rank : 0;
    return __result;
  }

  unsigned __meta_rank, __meta_size;
};

namespace __detail {
/// The lanes of the caller's aligned group of __size.
__GPUIR_DEVICE __gpuir_mask __tile(unsigned __size) {
  return ~__gpuir_mask() >> (8 * sizeof(__gpuir_mask) - __size)
                                << (__gpuir::__lane() & -__size);
}
} // namespace __detail

/// Neighbouring lanes, which need no search for the lane of a rank.
template <unsigned _Size, typename _Parent = void>
struct thread_block_tile : thread_block_tile<_Size> {
  using thread_block_tile<_Size>::thread_block_tile;
};

template <unsigned _Size>
struct thread_block_tile<_Size, void> : coalesced_group {
  static_assert(
      _Size <= warpSize && (_Size & (_Size - 1)) == 0,
      "with gpuir's own headers, a tile is a power of two up to a warp");
  __GPUIR_GROUP thread_block_tile(unsigned __rank_in_parent,
                                  unsigned __parent_size)
      : coalesced_group(__detail::__tile(_Size), __rank_in_parent / _Size,
                        (__parent_size + _Size - 1) / _Size) {}

  __GPUIR_DEVICE constexpr unsigned num_threads() { return _Size; }
  __GPUIR_DEVICE constexpr unsigned size() { return _Size; }
  __GPUIR_DEVICE unsigned thread_rank() { return __gpuir::__lane() % _Size; }
  __GPUIR_GROUP __gpuir_mask ballot(int __p) const {
    return __ballot_sync(__mask, __p) >> (__gpuir::__lane() & -_Size);
  }

#define __GPUIR_TILE_SHUFFLE(__name, __kind)                                   \
  template <typename _T>                                                       \
  __GPUIR_GROUP _T __name(_T __value, unsigned __by) const {                   \
    return __gpuir::__shuffle<__gpuir::__kind>(__mask, __value, __by, _Size);  \
  }
  __GPUIR_TILE_SHUFFLE(shfl, __by_index)
  __GPUIR_TILE_SHUFFLE(shfl_up, __up)
  __GPUIR_TILE_SHUFFLE(shfl_down, __down)
  __GPUIR_TILE_SHUFFLE(shfl_xor, __by_xor)
};

__GPUIR_DEVICE grid_group this_grid() { return {}; }
__GPUIR_DEVICE thread_block this_thread_block() { return {}; }
__GPUIR_DEVICE thread_block_tile<1> this_thread() { return {0, 1}; }
__GPUIR_DEVICE coalesced_group coalesced_threads() {
  return coalesced_group(__activemask());
}

template <unsigned _Size, typename _Parent>
__GPUIR_DEVICE thread_block_tile<_Size, _Parent>
tiled_partition(const _Parent &__parent) {
  return {__parent.thread_rank(), __parent.size()};
}

__GPUIR_DEVICE coalesced_group tiled_partition(const thread_group &__parent,
                                               unsigned __size) {
  unsigned __number = __parent.thread_rank() / __size;
  return coalesced_group(__parent.__mask
                             ? __match_any_sync(__parent.__mask, __number)
                             : __detail::__tile(__size),
                         __number, (__parent.size() + __size - 1) / __size);
}

template <typename _Label>
__GPUIR_DEVICE coalesced_group
labeled_partition(const coalesced_group &__parent, _Label __label) {
  __gpuir_mask __lanes = __match_any_sync(__parent.__mask, __label);
  __gpuir_mask __first = __lanes & -__lanes;
  __gpuir_mask __leaders =
      __ballot_sync(__parent.__mask, __first >> __gpuir::__lane() & 1);
  return coalesced_group(__lanes,
                         __builtin_popcountg(__leaders & (__first - 1)),
                         __builtin_popcountg(__leaders));
}

__GPUIR_DEVICE coalesced_group binary_partition(const coalesced_group &__parent,
                                                bool __p) {
  __gpuir_mask __yes = __ballot_sync(__parent.__mask, __p);
  return coalesced_group(__p ? __yes : __parent.__mask & ~__yes, __p, 2);
}

template <typename _G> __GPUIR_DEVICE void sync(const _G &__group) {
  __group.sync();
}
template <typename _G> __GPUIR_DEVICE void synchronize(const _G &__group) {
  __group.sync();
}
template <typename _G>
__GPUIR_DEVICE auto thread_rank(const _G &__group)
    -> decltype(__group.thread_rank()) {
  return __group.thread_rank();
}
template <typename _G>
__GPUIR_DEVICE auto group_size(const _G &__group) -> decltype(__group.size()) {
  return __group.size();
}

#define __GPUIR_COMBINER(__name, __result)                                     \
  template <typename _T> struct __name {                                       \
    __GPUIR_GROUP _T operator()(_T __a, _T __b) const { return __result; }     \
  };
__GPUIR_COMBINER(plus, __a + __b)
__GPUIR_COMBINER(less, __b < __a ? __b : __a)
__GPUIR_COMBINER(greater, __a < __b ? __b : __a)
__GPUIR_COMBINER(bit_and, __a &__b)
__GPUIR_COMBINER(bit_or, __a | __b)
__GPUIR_COMBINER(bit_xor, __a ^ __b)

template <typename _G, typename _T, typename _F = plus<_T>>
__GPUIR_DEVICE _T inclusive_scan(const _G &__group, _T __value,
                                 _F __combine = {}) {
  for (unsigned __by = 1; __by < __group.size(); __by *= 2) {
    _T __before = __group.shfl_up(__value, __by);
    if (__group.thread_rank() >= __by)
      __value = __combine(__before, __value);
  }
  return __value;
}

template <typename _G, typename _T, typename _F = plus<_T>>
__GPUIR_DEVICE _T exclusive_scan(const _G &__group, _T __value,
                                 _F __combine = {}) {
  _T __before = __group.shfl_up(inclusive_scan(__group, __value, __combine), 1);
  return __group.thread_rank() == 0 ? _T() : __before;
}

template <typename _G, typename _T, typename _F>
__GPUIR_DEVICE _T reduce(const _G &__group, _T __value, _F __combine) {
  return __group.shfl(inclusive_scan(__group, __value, __combine),
                      __group.size() - 1);
}

} // namespace cooperative_groups
