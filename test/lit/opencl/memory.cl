// RUN: %scratch && export SCHEDULES=3 && execute %s -- -cl-std=CL2.0 && execute %s -O0 -- -cl-std=CL3.0 -Xclang -cl-ext=+all

// On nvptx, no constant pointer is left to be read from the constant bank.
// RUN: gpuir %s --emit ptx -o - -- -cl-std=CL2.0 | not grep -E '\.const'
// RUN: gpuir %s -o k.cubin -- -cl-std=CL2.0

/*!
[config]
global_size: 4 0 0
local_size: 4 0 0

[test]
kernel_name: two_locals
arg_in: 0 buffer int[4] 1 2 3 4
arg_out: 0 buffer int[4] 4040 3030 2020 1010
arg_in: 1 buffer char[5] NULL
arg_in: 2 buffer int[4] NULL

[test]
kernel_name: constants
arg_out: 0 buffer int[4] 5 11 7 13
arg_in: 1 buffer int[4] 5 6 7 8

[test]
kernel_name: spaces
arg_out: 0 buffer int[3] 1 2 4

[test]
kernel_name: atomics
global_size: 100 0 0
local_size: 50 0 0
arg_in: 0 buffer long[4] 0 0 0 0
arg_out: 0 buffer long[4] 4950 99 100 100

[test]
kernel_name: natives
arg_in: 0 buffer float4[2] 1 2 3 4 0 0 0 0
arg_out: 0 buffer float4[2] 1 2 3 4 1 4 9 16 tolerance 0.001
!*/

kernel void two_locals(global int *data, local char *small, local int *large) {
  local int own[4];
  int i = get_local_id(0);
  event_t copy = async_work_group_copy(large, data, 4, 0);
  wait_group_events(1, &copy);
  small[i] = large[i] * 10;
  own[i] = large[i] * 1000;
  barrier(CLK_LOCAL_MEM_FENCE);
  data[i] = own[3 - i] + small[3 - i];
}

constant int table[4] = {10, 11, 12, 13};
kernel void constants(global int *out, constant int *in) {
  int i = get_global_id(0);
  out[i] = (i % 2 ? table : in)[i];
}

__attribute__((noinline)) int space(int *p) {
  return (to_global(p) != 0) + 2 * (to_local(p) != 0) + 4 * (to_private(p) != 0);
}
kernel void spaces(global int *out) {
  local int shared;
  int own;
  out[0] = space(out);
  out[1] = space(&shared);
  out[2] = space(&own);
}

kernel void atomics(global atomic_long *cells) {
  long i = get_global_id(0);
  atomic_fetch_add(cells, i);
  atomic_fetch_max_explicit(cells + 1, i, memory_order_relaxed, memory_scope_device);
  long seen = atomic_load_explicit(cells + 2, memory_order_acquire);
  while (!atomic_compare_exchange_weak(cells + 2, &seen, seen + 1))
    ;
  atom_inc((global long *)cells + 3);
}

kernel void natives(global float4 *v) {
  if (get_global_id(0) == 0) {
    v[1] = native_powr(v[0], (float4)2);
    v[0] = native_exp10(native_log10(native_exp(native_log(v[0]))));
  }
}
