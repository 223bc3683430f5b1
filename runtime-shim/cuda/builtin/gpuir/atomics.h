// atomicAdd() and its kin. As in CUDA, they order no other access.

#pragma once
#pragma clang system_header

#include "base.h"

#define __GPUIR_ATOMIC(_T, __name, __operation, __scope)                       \
  __GPUIR_DEVICE _T __name(_T *__p, _T __value) {                              \
    return __scoped_atomic_##__operation(__p, __value, __ATOMIC_RELAXED,       \
                                         __scope);                             \
  }

#define __GPUIR_ATOMIC_EXCHANGE(_T, __suffix, __scope)                         \
  __GPUIR_DEVICE _T atomicExch##__suffix(_T *__p, _T __new) {                  \
    _T __old;                                                                  \
    __scoped_atomic_exchange(__p, &__new, &__old, __ATOMIC_RELAXED, __scope);  \
    return __old;                                                              \
  }

#define __GPUIR_ATOMIC_CAS(_T, __suffix, __scope)                              \
  __GPUIR_DEVICE _T atomicCAS##__suffix(_T *__p, _T __old, _T __new) {         \
    __scoped_atomic_compare_exchange(__p, &__old, &__new, false,               \
                                     __ATOMIC_RELAXED, __ATOMIC_RELAXED,       \
                                     __scope);                                 \
    return __old;                                                              \
  }

#define __GPUIR_ORDERED_ATOMICS(_T, __suffix, __scope)                         \
  __GPUIR_ATOMIC(_T, atomicMin##__suffix, fetch_min, __scope)                  \
  __GPUIR_ATOMIC(_T, atomicMax##__suffix, fetch_max, __scope)

#define __GPUIR_INTEGER_ATOMICS(_T, __suffix, __scope)                         \
  __GPUIR_ATOMIC(_T, atomicAdd##__suffix, fetch_add, __scope)                  \
  __GPUIR_ATOMIC(_T, atomicSub##__suffix, fetch_sub, __scope)                  \
  __GPUIR_ATOMIC_EXCHANGE(_T, __suffix, __scope)                               \
  __GPUIR_ATOMIC(_T, atomicAnd##__suffix, fetch_and, __scope)                  \
  __GPUIR_ATOMIC(_T, atomicOr##__suffix, fetch_or, __scope)                    \
  __GPUIR_ATOMIC(_T, atomicXor##__suffix, fetch_xor, __scope)                  \
  __GPUIR_ORDERED_ATOMICS(_T, __suffix, __scope)                               \
  __GPUIR_ATOMIC_CAS(_T, __suffix, __scope)

// CUDA sources define these for themselves, since CUDA has none.
#ifdef __GPUIR_HIP__
#define __GPUIR_HIP_ATOMICS(_T, __suffix, __scope)                             \
  __GPUIR_ATOMIC(_T, atomicSub##__suffix, fetch_sub, __scope)                  \
  __GPUIR_ORDERED_ATOMICS(_T, __suffix, __scope)                               \
  __GPUIR_ATOMIC_CAS(_T, __suffix, __scope)
#else
#define __GPUIR_HIP_ATOMICS(_T, __suffix, __scope)
#endif

#define __GPUIR_ATOMICS(__suffix, __scope)                                     \
  __GPUIR_INTEGER_ATOMICS(int, __suffix, __scope)                              \
  __GPUIR_INTEGER_ATOMICS(unsigned, __suffix, __scope)                         \
  __GPUIR_INTEGER_ATOMICS(long long, __suffix, __scope)                        \
  __GPUIR_INTEGER_ATOMICS(unsigned long long, __suffix, __scope)               \
  __GPUIR_ATOMIC_CAS(unsigned short, __suffix, __scope)                        \
  __GPUIR_ATOMIC(float, atomicAdd##__suffix, fetch_add, __scope)               \
  __GPUIR_ATOMIC_EXCHANGE(float, __suffix, __scope)                            \
  __GPUIR_ATOMIC(unsigned, atomicInc##__suffix, fetch_uinc, __scope)           \
  __GPUIR_ATOMIC(unsigned, atomicDec##__suffix, fetch_udec, __scope)           \
  __GPUIR_HIP_ATOMICS(float, __suffix, __scope)                                \
  __GPUIR_HIP_ATOMICS(double, __suffix, __scope)

__GPUIR_ATOMICS(, __MEMORY_SCOPE_DEVICE)
__GPUIR_ATOMICS(_block, __MEMORY_SCOPE_WRKGRP)
__GPUIR_ATOMICS(_system, __MEMORY_SCOPE_SYSTEM)

#if defined(__GPUIR_HIP__) || __CUDA_ARCH__ >= 600
__GPUIR_ATOMIC(double, atomicAdd, fetch_add, __MEMORY_SCOPE_DEVICE)
__GPUIR_ATOMIC(double, atomicAdd_block, fetch_add, __MEMORY_SCOPE_WRKGRP)
__GPUIR_ATOMIC(double, atomicAdd_system, fetch_add, __MEMORY_SCOPE_SYSTEM)
#endif

#ifdef __GPUIR_HIP__
__GPUIR_INTEGER_ATOMICS(unsigned long, , __MEMORY_SCOPE_DEVICE)
__GPUIR_ATOMIC_EXCHANGE(double, , __MEMORY_SCOPE_DEVICE)
__GPUIR_ATOMIC(float, unsafeAtomicAdd, fetch_add, __MEMORY_SCOPE_DEVICE)
__GPUIR_ATOMIC(double, unsafeAtomicAdd, fetch_add, __MEMORY_SCOPE_DEVICE)
#endif
