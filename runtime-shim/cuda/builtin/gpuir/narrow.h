// A floating-point type of 16 bits, and its pair. It is included once for half
// and once for bfloat16, with
//   __GPUIR_T, __GPUIR_T2   the two structs
//   __GPUIR_NATIVE          Clang's type of the same format
//   __GPUIR_NAME(a, b)      a, the type's word in function names, and b, pasted

#pragma clang system_header

#include "device.h"

#define _H __GPUIR_T
#define _H2 __GPUIR_T2
#define __GPUIR_PASTE_NOW(__a, __b) __a##__b
#define __GPUIR_PASTE(__a, __b) __GPUIR_PASTE_NOW(__a, __b)

struct __GPUIR_PASTE(_H, _raw) {
  unsigned short x;
};
struct __align__(4) __GPUIR_PASTE(_H2, _raw) {
  unsigned short x, y;
};

struct _H {
  _H() = default;
  __GPUIR_MEMBER constexpr _H(__GPUIR_PASTE(_H, _raw) __raw) : __x(__raw.x) {}
  template <typename _T, typename = typename __clang_cuda_enable_if<
                             __is_arithmetic(_T)>::type>
  __GPUIR_MEMBER _H(_T __value)
      : __x(__builtin_bit_cast(unsigned short, (__GPUIR_NATIVE)__value)) {}
  __GPUIR_MEMBER operator float() const { return __native(); }
  __GPUIR_MEMBER operator __GPUIR_PASTE(_H, _raw)() const { return {__x}; }
  __GPUIR_MEMBER __GPUIR_NATIVE __native() const {
    return __builtin_bit_cast(__GPUIR_NATIVE, __x);
  }

  unsigned short __x;
};

struct __align__(4) _H2 {
  _H2() = default;
  __GPUIR_MEMBER constexpr _H2(_H __low, _H __high) : x(__low), y(__high) {}
  __GPUIR_MEMBER constexpr _H2(__GPUIR_PASTE(_H2, _raw) __raw)
      : x(__GPUIR_PASTE(_H, _raw){__raw.x}),
        y(__GPUIR_PASTE(_H, _raw){__raw.y}) {}
  __GPUIR_MEMBER operator __GPUIR_PASTE(_H2, _raw)() const {
    return {x.__x, y.__x};
  }

  _H x, y;
};

// Conversions.

#define __GPUIR_INTEGER(__word, _I, __mode)                                    \
  __GPUIR_ANY _I __GPUIR_NAME(__, 2##__word##_##__mode)(_H __a) {              \
    return __gpuir::__to_integer<__gpuir::__##__mode, _I>((float)__a);         \
  }                                                                            \
  __GPUIR_ANY _H __GPUIR_NAME(__##__word##2, _##__mode)(_I __a) {              \
    return __gpuir::__from_integer<__gpuir::__##__mode, __GPUIR_NATIVE>(__a);  \
  }
#define __GPUIR_NARROW_MODE(__mode)                                            \
  __GPUIR_ANY _H __GPUIR_NAME(__float2, _##__mode)(float __a) {                \
    return __gpuir::__narrow<__gpuir::__##__mode, __GPUIR_NATIVE>(__a);        \
  }                                                                            \
  __GPUIR_INTEGER(short, short, __mode)                                        \
  __GPUIR_INTEGER(ushort, unsigned short, __mode)                              \
  __GPUIR_INTEGER(int, int, __mode)                                            \
  __GPUIR_INTEGER(uint, unsigned, __mode)                                      \
  __GPUIR_INTEGER(ll, long long, __mode)                                       \
  __GPUIR_INTEGER(ull, unsigned long long, __mode)
__GPUIR_NARROW_MODE(rn)
__GPUIR_NARROW_MODE(rz)
__GPUIR_NARROW_MODE(ru)
__GPUIR_NARROW_MODE(rd)

__GPUIR_ANY _H __GPUIR_NAME(__float2, )(float __a) { return __a; }
__GPUIR_ANY _H __GPUIR_NAME(__double2, )(double __a) { return __a; }
__GPUIR_ANY float __GPUIR_NAME(__, 2float)(_H __a) { return __a; }
__GPUIR_ANY short __GPUIR_NAME(__, _as_short)(_H __a) { return __a.__x; }
__GPUIR_ANY unsigned short __GPUIR_NAME(__, _as_ushort)(_H __a) {
  return __a.__x;
}
__GPUIR_ANY _H __GPUIR_NAME(__short_as_, )(short __a) {
  return __builtin_bit_cast(_H, __a);
}
__GPUIR_ANY _H __GPUIR_NAME(__ushort_as_, )(unsigned short __a) {
  return __builtin_bit_cast(_H, __a);
}

__GPUIR_ANY _H2 __GPUIR_NAME(make_, 2)(_H __a, _H __b) { return {__a, __b}; }
__GPUIR_ANY _H2 __GPUIR_NAME(__halves2, 2)(_H __a, _H __b) {
  return {__a, __b};
}
__GPUIR_ANY _H2 __GPUIR_PASTE(__GPUIR_NAME(__, 2), __GPUIR_NAME(, 2))(_H __a) {
  return {__a, __a};
}
__GPUIR_ANY _H2 __GPUIR_NAME(__float2, 2_rn)(float __a) { return {__a, __a}; }
__GPUIR_ANY _H2 __GPUIR_NAME(__floats2, 2_rn)(float __a, float __b) {
  return {__a, __b};
}
__GPUIR_ANY _H2 __GPUIR_NAME(__float22, 2_rn)(float2 __a) {
  return {__a.x, __a.y};
}
__GPUIR_ANY float2 __GPUIR_NAME(__, 22float2)(_H2 __a) {
  return {__a.x, __a.y};
}
__GPUIR_ANY float __low2float(_H2 __a) { return __a.x; }
__GPUIR_ANY float __high2float(_H2 __a) { return __a.y; }
__GPUIR_ANY _H __GPUIR_NAME(__low2, )(_H2 __a) { return __a.x; }
__GPUIR_ANY _H __GPUIR_NAME(__high2, )(_H2 __a) { return __a.y; }
__GPUIR_ANY _H2 __GPUIR_NAME(__low2, 2)(_H2 __a) { return {__a.x, __a.x}; }
__GPUIR_ANY _H2 __GPUIR_NAME(__high2, 2)(_H2 __a) { return {__a.y, __a.y}; }
__GPUIR_ANY _H2 __GPUIR_NAME(__lows2, 2)(_H2 __a, _H2 __b) {
  return {__a.x, __b.x};
}
__GPUIR_ANY _H2 __GPUIR_NAME(__highs2, 2)(_H2 __a, _H2 __b) {
  return {__a.y, __b.y};
}
__GPUIR_ANY _H2 __lowhigh2highlow(_H2 __a) { return {__a.y, __a.x}; }

// Arithmetic. The back ends join the two halves of a pair into one instruction.

#define __GPUIR_PAIRED(__one, __pair)                                          \
  __GPUIR_ANY _H2 __pair(_H2 __a, _H2 __b) {                                   \
    return {__one(__a.x, __b.x), __one(__a.y, __b.y)};                         \
  }

__GPUIR_ANY _H __saturate(_H __a) {
  return __builtin_fminf(__builtin_fmaxf(__a, 0), 1);
}

#define __GPUIR_OPERATION(__name, __pair, __op)                                \
  __GPUIR_ANY _H __name(_H __a, _H __b) {                                      \
    return __GPUIR_NATIVE(__a.__native() __op __b.__native());                 \
  }                                                                            \
  __GPUIR_ANY _H __name##_sat(_H __a, _H __b) {                                \
    return __saturate(__name(__a, __b));                                       \
  }                                                                            \
  __GPUIR_PAIRED(__name, __pair)                                               \
  __GPUIR_PAIRED(__name##_sat, __pair##_sat)                                   \
  __GPUIR_ANY _H operator __op(const _H &__a, const _H &__b) {                 \
    return __name(__a, __b);                                                   \
  }                                                                            \
  __GPUIR_ANY _H2 operator __op(const _H2 &__a, const _H2 &__b) {              \
    return __pair(__a, __b);                                                   \
  }                                                                            \
  __GPUIR_ANY _H &operator __op## = (_H & __a, const _H &__b) {                \
    return __a = __name(__a, __b);                                             \
  }                                                                            \
  __GPUIR_ANY _H2 &operator __op## = (_H2 & __a, const _H2 &__b) {             \
    return __a = __pair(__a, __b);                                             \
  }
__GPUIR_OPERATION(__hadd, __hadd2, +)
__GPUIR_OPERATION(__hsub, __hsub2, -)
__GPUIR_OPERATION(__hmul, __hmul2, *)
__GPUIR_OPERATION(__hdiv, __h2div, /)

__GPUIR_ANY _H __hfma(_H __a, _H __b, _H __c) {
  return __builtin_elementwise_fma(__a.__native(), __b.__native(),
                                   __c.__native());
}
__GPUIR_ANY _H __hfma_sat(_H __a, _H __b, _H __c) {
  return __saturate(__hfma(__a, __b, __c));
}
__GPUIR_ANY _H2 __hfma2(_H2 __a, _H2 __b, _H2 __c) {
  return {__hfma(__a.x, __b.x, __c.x), __hfma(__a.y, __b.y, __c.y)};
}
__GPUIR_ANY _H __hmin(_H __a, _H __b) { return __builtin_fminf(__a, __b); }
__GPUIR_ANY _H __hmax(_H __a, _H __b) { return __builtin_fmaxf(__a, __b); }
__GPUIR_PAIRED(__hmin, __hmin2)
__GPUIR_PAIRED(__hmax, __hmax2)

__GPUIR_ANY _H __hneg(_H __a) {
  return __GPUIR_PASTE(_H, _raw){(unsigned short)(__a.__x ^ 0x8000)};
}
__GPUIR_ANY _H __habs(_H __a) {
  return __GPUIR_PASTE(_H, _raw){(unsigned short)(__a.__x & 0x7FFF)};
}
__GPUIR_ANY _H2 __hneg2(_H2 __a) { return {__hneg(__a.x), __hneg(__a.y)}; }
__GPUIR_ANY _H2 __habs2(_H2 __a) { return {__habs(__a.x), __habs(__a.y)}; }
__GPUIR_ANY _H operator+(const _H &__a) { return __a; }
__GPUIR_ANY _H operator-(const _H &__a) { return __hneg(__a); }
__GPUIR_ANY _H2 operator-(const _H2 &__a) { return __hneg2(__a); }
__GPUIR_ANY _H &operator++(_H &__a) { return __a += _H(1); }
__GPUIR_ANY _H &operator--(_H &__a) { return __a -= _H(1); }

// Comparisons. With NaN, those that end in u are true, and the others false.

__GPUIR_ANY bool __hisnan(_H __a) { return __builtin_isnan((float)__a); }
__GPUIR_ANY int __hisinf(_H __a) { return __builtin_isinf_sign((float)__a); }
__GPUIR_ANY _H2 __hisnan2(_H2 __a) {
  return {__hisnan(__a.x), __hisnan(__a.y)};
}

#define __GPUIR_COMPARISON(__name, __op)                                       \
  __GPUIR_ANY bool __h##__name##u(_H __a, _H __b) {                            \
    return __hisnan(__a) || __hisnan(__b) ||                                   \
           __a.__native() __op __b.__native();                                 \
  }                                                                            \
  __GPUIR_ANY bool __h##__name(_H __a, _H __b) {                               \
    return !__hisnan(__a) && !__hisnan(__b) &&                                 \
           __a.__native() __op __b.__native();                                 \
  }                                                                            \
  __GPUIR_PAIRED(__h##__name, __h##__name##2)                                  \
  __GPUIR_PAIRED(__h##__name##u, __h##__name##u2)                              \
  __GPUIR_ANY bool __hb##__name##2(_H2 __a, _H2 __b) {                         \
    return __h##__name(__a.x, __b.x) && __h##__name(__a.y, __b.y);             \
  }                                                                            \
  __GPUIR_ANY bool operator __op(const _H &__a, const _H &__b) {               \
    return __a.__native() __op __b.__native();                                 \
  }                                                                            \
  __GPUIR_ANY bool operator __op(const _H2 &__a, const _H2 &__b) {             \
    return __a.x __op __b.x && __a.y __op __b.y;                               \
  }
__GPUIR_COMPARISON(eq, ==)
__GPUIR_COMPARISON(ne, !=)
__GPUIR_COMPARISON(lt, <)
__GPUIR_COMPARISON(le, <=)
__GPUIR_COMPARISON(gt, >)
__GPUIR_COMPARISON(ge, >=)

// Math, by way of float.

#define __GPUIR_THROUGH_FLOAT(__name, __result)                                \
  __GPUIR_DEVICE _H h##__name(_H __a) { return __result((float)__a); }         \
  __GPUIR_DEVICE _H2 h2##__name(_H2 __a) {                                     \
    return {h##__name(__a.x), h##__name(__a.y)};                               \
  }
// clang-format off
__GPUIR_THROUGH_FLOAT(ceil, ceilf) __GPUIR_THROUGH_FLOAT(cos, cosf)
__GPUIR_THROUGH_FLOAT(exp, expf) __GPUIR_THROUGH_FLOAT(exp10, exp10f)
__GPUIR_THROUGH_FLOAT(exp2, exp2f) __GPUIR_THROUGH_FLOAT(floor, floorf)
__GPUIR_THROUGH_FLOAT(log, logf) __GPUIR_THROUGH_FLOAT(log10, log10f)
__GPUIR_THROUGH_FLOAT(log2, log2f) __GPUIR_THROUGH_FLOAT(rcp, 1 /)
__GPUIR_THROUGH_FLOAT(rint, rintf) __GPUIR_THROUGH_FLOAT(rsqrt, rsqrtf)
__GPUIR_THROUGH_FLOAT(sin, sinf) __GPUIR_THROUGH_FLOAT(sqrt, sqrtf)
__GPUIR_THROUGH_FLOAT(tanh, tanhf) __GPUIR_THROUGH_FLOAT(trunc, truncf)
__GPUIR_SHUFFLES(_H) __GPUIR_SHUFFLES(_H2)
    // clang-format on

    __GPUIR_DEVICE _H atomicAdd(_H *__p, _H __a) {
  return __scoped_atomic_fetch_add((__GPUIR_NATIVE *)__p, __a.__native(),
                                   __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
}
/// As in CUDA, each half is atomic by itself.
__GPUIR_DEVICE _H2 atomicAdd(_H2 *__p, _H2 __a) {
  return {atomicAdd(&__p->x, __a.x), atomicAdd(&__p->y, __a.y)};
}

#undef _H
#undef _H2
#undef __GPUIR_T
#undef __GPUIR_T2
#undef __GPUIR_NATIVE
#undef __GPUIR_NAME
