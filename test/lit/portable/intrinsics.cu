// The executor lacks what NVIDIA's headers use for these, so only gpuir's run.
// RUN: %scratch && env PLATFORMS="sm_80-libclc gfx90a gfx1100" execute %s

/*!
[test]
kernel_name: integers
arg_in: 0 int 1
arg_out: 1 buffer int[16] 31 0x44112255 -6 0x34567811 0x80000000 5 260 \
  -3 2 2147483647 0 0x4B800001 0x3F7FFFFF 0x2E67 0x7BFF -2

[test]
kernel_name: groups
global_size: 96 0 0
local_size: 96 0 0
arg_out: 0 buffer int[10] 5 348 255 5 12 11 4 46 0x22222222 1520
!*/

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_fp16.h>
namespace cg = cooperative_groups;

extern "C" __global__ void integers(int one, int *out) {
  int all[] = {__clz(one),
               (int)__byte_perm(0x33221100 * one, 0x77665544, 0x4125),
               __mul24(0x7FFFFFFE * one, 3),
               (int)__funnelshift_l(0x11000000, 0x12345678, 40 * one),
               (int)__brev(one),
               __ffs(48 * one),
               (int)__vsadu4(0xFF000A00 * one, 0x00000500),
               __float2int_rd(-2.5f * one),
               __float2int_rn(2.5f * one),
               __float2int_rz(1e20f * one),
               (int)__float2uint_rz(-5.f * one),
               __float_as_int(__int2float_ru(0x1000001 * one)),
               __float_as_int(__double2float_rz(one - 1e-12)),
               __half_as_short(__float2half_ru(0.1f * one)),
               __half_as_short(__int2half_rz(100000 * one)),
               __half2int_rz(__half(-2.75f * one))};
  memcpy(out, all, sizeof(all));
}

// What thread 45 sees.
extern "C" __global__ void groups(int *out) {
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<8> tile = cg::tiled_partition<8>(block);
  int me = block.thread_rank();
  int all[10] = {(int)tile.thread_rank(), cg::reduce(tile, me, cg::plus<int>()),
                 cg::inclusive_scan(tile, me), (int)tile.meta_group_rank(),
                 (int)tile.meta_group_size()};
  cg::coalesced_group thirds = cg::labeled_partition(cg::tiled_partition<32>(block), me % 3);
  all[5] = thirds.size();
  all[6] = thirds.thread_rank();
  all[7] = thirds.shfl_down(me, 1) - 2;
  all[8] = __match_any_sync(~0U, me % 4);
  all[9] = __reduce_add_sync(~0U, me);
  cg::sync(block);
  if (me == 45)
    memcpy(out, all, sizeof(all));
}
