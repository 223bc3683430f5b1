// A pipe is 16 words of header, then its packets.
// RUN: %scratch && SCHEDULES=2 PLATFORMS="sm_80 gfx90a-libclc" execute %s -- -cl-std=CL2.0
// RUN: gpuir %s -o k.hsaco -- -cl-std=CL2.0

/*!
[config]
global_size: 4 0 0
local_size: 4 0 0

[test]
name: three packets, across the end of the ring, for four readers
kernel_name: drain
arg_in:  0 buffer long[20] 3 6 4 0 0 0 0 0 0 0 0 0 0 0 0 0 20 300 9999 1
arg_out: 0 buffer long[20] 6 6 4 0 0 0 0 0 0 0 0 0 0 0 0 0 20 300 9999 1
arg_in:  1 buffer int[3] 0 0 0
arg_out: 1 buffer int[3] 321 1 4

[test]
name: a reservation keeps the order, and the next does not fit
kernel_name: fill
arg_in:  0 buffer long[21] 1 1 5 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
arg_out: 0 buffer long[21] 1 5 5 0 0 0 0 0 0 0 0 0 0 0 0 0 0 10 11 12 13
arg_out: 1 buffer int[2] 0 4
!*/

kernel void drain(read_only pipe long in, global int *out) {
  long value;
  if (read_pipe(in, &value) == 0)
    atomic_add(out, (int)value);
  else
    atomic_inc(out + 1);
  out[2] = get_pipe_max_packets(in);
}

kernel void fill(write_only pipe long to, global int *out) {
  long value = 10 + get_local_id(0);
  reserve_id_t id = work_group_reserve_write_pipe(to, 4);
  write_pipe(to, id, get_local_id(0), &value);
  work_group_commit_write_pipe(to, id);
  out[0] = is_valid_reserve_id(reserve_write_pipe(to, 2));
  out[1] = get_pipe_num_packets(to);
}
