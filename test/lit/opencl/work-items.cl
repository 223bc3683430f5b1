// RUN: %scratch && export PLATFORMS="sm_80 gfx90a gfx90a-libclc gfx1100-libclc"
// RUN: execute %s -- -cl-std=CL2.0 && execute %s -O0 -- -cl-std=CL2.0
// RUN: echo '{"extends": "gfx90a", "code_object": {"version": 4}}' > v4.json
// RUN: PLATFORMS="v4.json v4.json-libclc" execute %s -- -cl-std=CL2.0

// The executor catches libclc's own get_global_id, which links cleanly.
// RUN: not env PLATFORMS=gfx90a-libclc execute %s --library %libclc/amdgcn-amd-amdhsa.bc -- -cl-std=CL2.0 \
// RUN:   | FileCheck %s
// CHECK: FAIL ids: argument 0

/*!
[test]
kernel_name: ids
dimensions: 2
global_size: 4 2 0
local_size: 2 1 0
global_offset: 10 20 0
arg_out: 0 buffer uint[8] 1020 1120 1220 1320 1021 1121 1221 1321

[test]
kernel_name: sizes
dimensions: 3
global_size: 4 6 10
local_size: 2 3 5
global_offset: 7 8 9
arg_out: 0 buffer uint4[6] 4 6 10 1  2 3 5 1  2 3 5 1  2 2 2 1  7 8 9 0  3 29 239 0
!*/

kernel void ids(global uint *out) {
  out[(get_group_id(1) * 2 + get_group_id(0)) * 2 + get_local_id(0)] =
      get_global_id(0) * 100 + get_global_id(1);
}

#define ALL(F) (uint4)(F(0), F(1), F(2), F(3))
kernel void sizes(global uint4 *out) {
  if (get_global_linear_id() != 239)
    return;
  out[0] = ALL(get_global_size);
  out[1] = ALL(get_local_size);
  out[2] = ALL(get_enqueued_local_size);
  out[3] = ALL(get_num_groups);
  out[4] = ALL(get_global_offset);
  out[5] = (uint4)(get_work_dim(), get_local_linear_id(), get_global_linear_id(), get_global_id(3));
}
