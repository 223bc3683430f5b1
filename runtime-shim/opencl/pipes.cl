// Pipes, in the layout that ROCm's runtime gives them. The pass opencl-pipes
// copies the packets; these functions only say where to.
//
// A reservation is the number of its first packet. What a launch writes can be
// read from the next launch on, so committing has nothing to do.

#include "shim.h"

typedef struct {
  ulong Read, Written, Capacity;
  char Padding[104];
  char Packets[];
} Pipe;

// What Clang makes of reserve_id_t.
#ifdef __NVPTX__
typedef generic void *Reservation;
#else
typedef global void *Reservation;
#endif
#define INVALID ((Reservation)ULONG_MAX)

/// Advances \p Counter by \p Count, unless that takes it past \p Limit.
static Reservation advance(global ulong *Counter, uint Count, ulong Limit) {
  ulong First = __atomic_load_n(Counter, __ATOMIC_RELAXED);
  do {
    if (First + Count > Limit)
      return INVALID;
  } while (!__atomic_compare_exchange_n(Counter, &First, First + Count, false,
                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED));
  return (Reservation)First;
}

Reservation __reserve_read_pipe(global Pipe *P, uint Count, uint Size,
                                uint Align) {
  return advance(&P->Read, Count,
                 __atomic_load_n(&P->Written, __ATOMIC_RELAXED));
}

Reservation __reserve_write_pipe(global Pipe *P, uint Count, uint Size,
                                 uint Align) {
  return advance(&P->Written, Count,
                 __atomic_load_n(&P->Read, __ATOMIC_RELAXED) + P->Capacity);
}

/// Null for an invalid reservation.
global char *__gpuir_pipe_packet(global Pipe *P, Reservation First, uint Index,
                                 uint Size) {
  return First == INVALID
             ? 0
             : P->Packets + ((ulong)First + Index) % P->Capacity * Size;
}

BUILTIN bool is_valid_reserve_id(reserve_id_t Id) {
  return __builtin_astype(Id, ulong) != (ulong)INVALID;
}

#define COMMIT(Name)                                                           \
  void Name(global Pipe *P, Reservation First, uint Size, uint Align) {}

#define END(Verb, Suffix)                                                      \
  global char *__gpuir_pipe_##Verb##_next(global Pipe *P, uint Size) {         \
    return __gpuir_pipe_packet(P, __reserve_##Verb##_pipe(P, 1, Size, 1), 0,   \
                               Size);                                          \
  }                                                                            \
  Reservation __work_group_reserve_##Verb##_pipe(global Pipe *P, uint Count,   \
                                                 uint Size, uint Align) {      \
    ulong First = get_local_linear_id()                                        \
                      ? 0                                                      \
                      : (ulong)__reserve_##Verb##_pipe(P, Count, Size, Align); \
    return (Reservation)work_group_broadcast(First, 0, 0, 0);                  \
  }                                                                            \
  Reservation __sub_group_reserve_##Verb##_pipe(global Pipe *P, uint Count,    \
                                                uint Size, uint Align) {       \
    ulong First = get_sub_group_local_id()                                     \
                      ? 0                                                      \
                      : (ulong)__reserve_##Verb##_pipe(P, Count, Size, Align); \
    return (Reservation)sub_group_broadcast(First, 0);                         \
  }                                                                            \
  COMMIT(__commit_##Verb##_pipe)                                               \
  COMMIT(__work_group_commit_##Verb##_pipe)                                    \
  COMMIT(__sub_group_commit_##Verb##_pipe)                                     \
  uint __get_pipe_num_packets_##Suffix(global Pipe *P, uint Size,              \
                                       uint Align) {                           \
    return __atomic_load_n(&P->Written, __ATOMIC_RELAXED) -                    \
           __atomic_load_n(&P->Read, __ATOMIC_RELAXED);                        \
  }                                                                            \
  uint __get_pipe_max_packets_##Suffix(global Pipe *P, uint Size,              \
                                       uint Align) {                           \
    return P->Capacity;                                                        \
  }

END(read, ro)
END(write, wo)
