// Each work-item checks its own results, in groups that are no multiple of a wave.
// RUN: %scratch && SCHEDULES=2 PLATFORMS="sm_80 gfx90a-libclc gfx1100-libclc" execute %s -- -cl-std=CL2.0
// With ROCm's library they link, but use instructions that the executor lacks.
// RUN: gpuir %s -o k.hsaco -- -cl-std=CL2.0

/*!
[config]
kernel_name: check
arg_in: 0 buffer int[2] 0 0
[test]
global_size: 1 0 0
arg_out: 0 buffer int[2] 0 1
[test]
global_size: 154 0 0
local_size: 77 0 0
arg_out: 0 buffer int[2] 0 154
[test]
dimensions: 2
global_size: 32 8 0
local_size: 32 8 0
arg_out: 0 buffer int[2] 0 256
!*/

#define EXPECT(Condition) if (!(Condition)) atomic_max(out, __LINE__)

kernel void check(global int *out) {
  int i = get_local_linear_id(), n = get_local_size(0) * get_local_size(1);
  EXPECT(work_group_reduce_add(i) == n * (n - 1) / 2);
  EXPECT(work_group_scan_inclusive_add((long)i << 32) == (long)(i * (i + 1) / 2) << 32);
  EXPECT(work_group_scan_exclusive_add(1.0f) == i);
  EXPECT(work_group_scan_exclusive_min(n - i) == (i ? n - i + 1 : INT_MAX));
  EXPECT(work_group_scan_inclusive_max((double)(i % 50)) == min(i, 49));
  EXPECT(work_group_broadcast(i + 5u, get_local_size(0) - 1, get_local_size(1) - 1) == n + 4);
  EXPECT(work_group_any(i == n - 1));
  EXPECT(!work_group_all(i != n - 1));

  int lane = get_sub_group_local_id(), lanes = get_sub_group_size();
  EXPECT(get_sub_group_id() * get_max_sub_group_size() + lane == i);
  EXPECT(work_group_reduce_add(lane == 0 ? 1 : 0) == get_num_sub_groups());
  EXPECT(sub_group_reduce_add(1) == lanes);
  EXPECT(sub_group_scan_exclusive_max((uint)lane) == max(lane - 1, 0));
  EXPECT(sub_group_broadcast((ulong)i, lanes - 1) == i - lane + lanes - 1);
  EXPECT(sub_group_all(lane < lanes));
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(out + 1);
}
