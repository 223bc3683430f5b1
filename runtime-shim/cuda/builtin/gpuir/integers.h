// Integer intrinsics, and loads and stores with a hint.

#pragma once
#pragma clang system_header

#include "base.h"

__GPUIR_DEVICE int __popc(unsigned __x) { return __builtin_popcountg(__x); }
__GPUIR_DEVICE int __popcll(unsigned long long __x) {
  return __builtin_popcountg(__x);
}
__GPUIR_DEVICE int __clz(int __x) { return __builtin_clzg((unsigned)__x, 32); }
__GPUIR_DEVICE int __clzll(long long __x) {
  return __builtin_clzg((unsigned long long)__x, 64);
}
__GPUIR_DEVICE int __ffs(int __x) { return __builtin_ffs(__x); }
__GPUIR_DEVICE int __ffsll(long long __x) { return __builtin_ffsll(__x); }
__GPUIR_DEVICE unsigned __brev(unsigned __x) {
  return __builtin_bitreverse32(__x);
}
__GPUIR_DEVICE unsigned long long __brevll(unsigned long long __x) {
  return __builtin_bitreverse64(__x);
}

__GPUIR_DEVICE int __mulhi(int __a, int __b) {
  return (long long)__a * __b >> 32;
}
__GPUIR_DEVICE unsigned __umulhi(unsigned __a, unsigned __b) {
  return (unsigned long long)__a * __b >> 32;
}
__GPUIR_DEVICE long long __mul64hi(long long __a, long long __b) {
  return (__int128)__a * __b >> 64;
}
__GPUIR_DEVICE unsigned long long __umul64hi(unsigned long long __a,
                                             unsigned long long __b) {
  return (unsigned __int128)__a * __b >> 64;
}
__GPUIR_DEVICE unsigned __umul24(unsigned __a, unsigned __b) {
  return (__a & 0xFFFFFF) * (__b & 0xFFFFFF);
}
__GPUIR_DEVICE int __mul24(int __a, int __b) {
  return unsigned(int(unsigned(__a) << 8) >> 8) *
         unsigned(int(unsigned(__b) << 8) >> 8);
}

__GPUIR_DEVICE int __hadd(int __a, int __b) {
  return ((long long)__a + __b) >> 1;
}
__GPUIR_DEVICE int __rhadd(int __a, int __b) {
  return ((long long)__a + __b + 1) >> 1;
}
__GPUIR_DEVICE unsigned __uhadd(unsigned __a, unsigned __b) {
  return ((long long)__a + __b) >> 1;
}
__GPUIR_DEVICE unsigned __urhadd(unsigned __a, unsigned __b) {
  return ((long long)__a + __b + 1) >> 1;
}
__GPUIR_DEVICE unsigned __sad(int __a, int __b, unsigned __sum) {
  return __sum + max(__a, __b) - min(__a, __b);
}
__GPUIR_DEVICE unsigned __usad(unsigned __a, unsigned __b, unsigned __sum) {
  return __sum + max(__a, __b) - min(__a, __b);
}

__GPUIR_DEVICE unsigned __funnelshift_lc(unsigned __low, unsigned __high,
                                         unsigned __by) {
  return ((unsigned long long)__high << 32 | __low) << min(__by, 32U) >> 32;
}
__GPUIR_DEVICE unsigned __funnelshift_rc(unsigned __low, unsigned __high,
                                         unsigned __by) {
  return ((unsigned long long)__high << 32 | __low) >> min(__by, 32U);
}
__GPUIR_DEVICE unsigned __funnelshift_l(unsigned __low, unsigned __high,
                                        unsigned __by) {
  return __builtin_elementwise_fshl(__high, __low, __by);
}
__GPUIR_DEVICE unsigned __funnelshift_r(unsigned __low, unsigned __high,
                                        unsigned __by) {
  return __builtin_elementwise_fshr(__high, __low, __by);
}

__GPUIR_DEVICE unsigned __byte_perm(unsigned __low, unsigned __high,
                                    unsigned __selector) {
#ifdef __NVPTX__
  return __nvvm_prmt(__low, __high, __selector & 0x7777);
#else
  return __builtin_amdgcn_perm(__high, __low,
                               (__selector & 7) | (__selector & 0x70) << 4 |
                                   (__selector & 0x700) << 8 |
                                   (__selector & 0x7000) << 12);
#endif
}

// Four bytes or two halves of a word at once.
#define __GPUIR_PACKED(__name, _T, __result)                                   \
  __GPUIR_DEVICE unsigned __name(unsigned __x, unsigned __y) {                 \
    typedef _T _V __attribute__((vector_size(4)));                             \
    _V __a = (_V)__x, __b = (_V)__y;                                           \
    return (unsigned)(__result);                                               \
  }
#define __GPUIR_PACKED_SIGNED(__sign, __count, _T, _U)                         \
  __GPUIR_PACKED(__vmin##__sign##__count, _T,                                  \
                 __builtin_elementwise_min(__a, __b))                          \
  __GPUIR_PACKED(__vmax##__sign##__count, _T,                                  \
                 __builtin_elementwise_max(__a, __b))                          \
  __GPUIR_PACKED(__vadd##__sign##s##__count, _T,                               \
                 __builtin_elementwise_add_sat(__a, __b))                      \
  __GPUIR_PACKED(__vsub##__sign##s##__count, _T,                               \
                 __builtin_elementwise_sub_sat(__a, __b))                      \
  __GPUIR_PACKED(__vcmplt##__sign##__count, _T, __a < __b)                     \
  __GPUIR_PACKED(__vcmple##__sign##__count, _T, __a <= __b)                    \
  __GPUIR_PACKED(__vcmpgt##__sign##__count, _T, __a > __b)                     \
  __GPUIR_PACKED(__vcmpge##__sign##__count, _T, __a >= __b)                    \
  __GPUIR_DEVICE unsigned __vabsdiff##__sign##__count(unsigned __x,            \
                                                      unsigned __y) {          \
    return __vsub##__count(__vmax##__sign##__count(__x, __y),                  \
                           __vmin##__sign##__count(__x, __y));                 \
  }                                                                            \
  __GPUIR_DEVICE unsigned __vsad##__sign##__count(unsigned __x,                \
                                                  unsigned __y) {              \
    typedef _U _V __attribute__((vector_size(4)));                             \
    typedef unsigned _Wide __attribute__((vector_size(4 * __count)));          \
    return __builtin_reduce_add(__builtin_convertvector(                       \
        (_V)__vabsdiff##__sign##__count(__x, __y), _Wide));                    \
  }
#define __GPUIR_ALL_PACKED(__count, _T)                                        \
  __GPUIR_PACKED(__vadd##__count, unsigned _T, __a + __b)                      \
  __GPUIR_PACKED(__vsub##__count, unsigned _T, __a - __b)                      \
  __GPUIR_PACKED(__vcmpeq##__count, unsigned _T, __a == __b)                   \
  __GPUIR_PACKED(__vcmpne##__count, unsigned _T, __a != __b)                   \
  __GPUIR_PACKED_SIGNED(s, __count, signed _T, unsigned _T)                    \
  __GPUIR_PACKED_SIGNED(u, __count, unsigned _T, unsigned _T)
__GPUIR_ALL_PACKED(2, short)
__GPUIR_ALL_PACKED(4, char)

#define __GPUIR_DOT(_T, _Byte)                                                 \
  __GPUIR_DEVICE _T __dp4a(_T __a, _T __b, _T __sum) {                         \
    for (int __bit = 0; __bit != 32; __bit += 8)                               \
      __sum = unsigned(__sum) + (_Byte)(__a >> __bit) * (_Byte)(__b >> __bit); \
    return __sum;                                                              \
  }
__GPUIR_DOT(int, signed char)
__GPUIR_DOT(unsigned, unsigned char)

namespace __gpuir {
template <typename _T> struct __exactly {
  typedef _T __type;
};

/// A load that does not trust this multiprocessor's cache.
template <typename _T> __GPUIR_DEVICE _T __load_afresh(const _T *__p) {
  typedef unsigned _BitInt(__alignof__(_T) < 8 ? 8 * __alignof__(_T) : 64)
      _Word;
  _Word __words[sizeof(_T) / sizeof(_Word)];
  for (unsigned __i = 0; __i != sizeof(_T) / sizeof(_Word); ++__i)
    __words[__i] =
        ((const volatile __attribute__((may_alias)) _Word *)__p)[__i];
  return __builtin_bit_cast(_T, __words);
}
} // namespace __gpuir

// The other hints are about speed alone.
#define __GPUIR_LOAD(__name, __result)                                         \
  template <typename _T> __GPUIR_DEVICE _T __name(const _T *__p) {             \
    return __result;                                                           \
  }
#define __GPUIR_STORE(__name)                                                  \
  template <typename _T>                                                       \
  __GPUIR_DEVICE void __name(                                                  \
      _T *__p, typename __gpuir::__exactly<_T>::__type __value) {              \
    *__p = __value;                                                            \
  }
__GPUIR_LOAD(__ldg, *__p)
__GPUIR_LOAD(__ldca, *__p)
__GPUIR_LOAD(__ldcs, *__p)
__GPUIR_LOAD(__ldlu, *__p)
__GPUIR_LOAD(__ldcg, __gpuir::__load_afresh(__p))
__GPUIR_LOAD(__ldcv, __gpuir::__load_afresh(__p))
__GPUIR_STORE(__stwb)
__GPUIR_STORE(__stcg)
__GPUIR_STORE(__stcs)
__GPUIR_STORE(__stwt)
