// What nvcc provides and Clang's CUDA runtime wrapper does not. It is included
// after the wrapper, in sources whose command is nvcc's.

#pragma once
#pragma clang system_header

#define __GPUIR_NVCC_DIALECT__ 1

// See prelude.h.
#pragma pop_macro("MAT")
#pragma pop_macro("N")
#pragma pop_macro("V")
#pragma pop_macro("X")
#pragma pop_macro("X1")
#pragma pop_macro("X2")
#pragma pop_macro("Y")

// The device's new and delete.
#include <new>

// Attributes that Clang would ignore. gpuir turns the annotations into IR.

#undef __managed__
#define __managed__ __attribute__((device, annotate("gpuir.managed")))
#undef __maxnreg__
#define __maxnreg__(n) __attribute__((annotate("gpuir.maxnreg", n)))
#undef __nv_pure__
#define __nv_pure__ __attribute__((pure))
#undef __inline_hint__
#define __inline_hint__ inline

// The host's min and max. Host code is only parsed, so they need no bodies.

#define __GPUIR_MIN_MAX(Result, A, B)                                          \
  static inline Result min(A, B);                                              \
  static inline Result max(A, B);
#define __GPUIR_MIXED_MIN_MAX(Narrow, Wide)                                    \
  __GPUIR_MIN_MAX(Narrow, Narrow, Narrow)                                      \
  __GPUIR_MIN_MAX(Wide, Wide, Wide)                                            \
  __GPUIR_MIN_MAX(Wide, Narrow, Wide)                                          \
  __GPUIR_MIN_MAX(Wide, Wide, Narrow)

__GPUIR_MIXED_MIN_MAX(int, unsigned)
__GPUIR_MIXED_MIN_MAX(long, unsigned long)
__GPUIR_MIXED_MIN_MAX(long long, unsigned long long)
__GPUIR_MIXED_MIN_MAX(float, double)

static inline unsigned umin(unsigned, unsigned);
static inline unsigned umax(unsigned, unsigned);
static inline long long llmin(long long, long long);
static inline long long llmax(long long, long long);
static inline unsigned long long ullmin(unsigned long long, unsigned long long);
static inline unsigned long long ullmax(unsigned long long, unsigned long long);

// Loads and stores with a cache hint. Clang has some of them, for some types;
// its overloads win over these templates, which move any type as plain bits.

#define __GPUIR_INLINE static inline __device__ __attribute__((always_inline))

namespace __gpuir {
template <typename _T> struct __exactly {
  typedef _T __type;
};
} // namespace __gpuir

#define __GPUIR_LOAD(Name, Hint)                                               \
  template <typename _T> __GPUIR_INLINE _T Name(const _T *__p) {               \
    _Static_assert(sizeof(_T) == __alignof__(_T) && sizeof(_T) <= 16,          \
                   #Name " needs a scalar or an aligned vector");              \
    unsigned long long __bits[2];                                              \
    if (sizeof(_T) == 16)                                                      \
      asm volatile("ld.global." Hint ".v2.b64 {%0, %1}, [%2];"                 \
                   : "=l"(__bits[0]), "=l"(__bits[1])                          \
                   : "l"(__p)                                                  \
                   : "memory");                                                \
    else                                                                       \
      asm volatile("ld.global." Hint ".u%2 %0, [%1];"                          \
                   : "=l"(__bits[0])                                           \
                   : "l"(__p), "n"(8 * sizeof(_T))                             \
                   : "memory");                                                \
    _T __value;                                                                \
    __builtin_memcpy(&__value, __bits, sizeof(_T));                            \
    return __value;                                                            \
  }

#define __GPUIR_STORE(Name, Hint)                                              \
  template <typename _T>                                                       \
  __GPUIR_INLINE void Name(_T *__p,                                            \
                           typename __gpuir::__exactly<_T>::__type __value) {  \
    _Static_assert(sizeof(_T) == __alignof__(_T) && sizeof(_T) <= 16,          \
                   #Name " needs a scalar or an aligned vector");              \
    unsigned long long __bits[2] = {};                                         \
    __builtin_memcpy(__bits, &__value, sizeof(_T));                            \
    if (sizeof(_T) == 16)                                                      \
      asm volatile("st.global." Hint ".v2.b64 [%0], {%1, %2};"                 \
                   :                                                           \
                   : "l"(__p), "l"(__bits[0]), "l"(__bits[1])                  \
                   : "memory");                                                \
    else                                                                       \
      asm volatile("st.global." Hint ".u%2 [%0], %1;"                          \
                   :                                                           \
                   : "l"(__p), "l"(__bits[0]), "n"(8 * sizeof(_T))             \
                   : "memory");                                                \
  }

__GPUIR_LOAD(__ldca, "ca")
__GPUIR_LOAD(__ldcg, "cg")
__GPUIR_LOAD(__ldcs, "cs")
__GPUIR_LOAD(__ldlu, "lu")
__GPUIR_LOAD(__ldcv, "cv")
__GPUIR_STORE(__stwb, "wb")
__GPUIR_STORE(__stcg, "cg")
__GPUIR_STORE(__stcs, "cs")
__GPUIR_STORE(__stwt, "wt")

// Functions that are built into nvcc.

__GPUIR_INLINE float __tanhf(float __x) {
  asm("tanh.approx.f32 %0, %0;" : "+f"(__x));
  return __x;
}

__GPUIR_INLINE double nan(const char *) { return __builtin_nan(""); }
__GPUIR_INLINE float nanf(const char *) { return __builtin_nanf(""); }

extern "C" inline __device__ void __cxa_pure_virtual() { __builtin_trap(); }
extern "C" inline __device__ void __cxa_deleted_virtual() { __builtin_trap(); }

#if CUDA_VERSION >= 12080
extern "C" {
inline __device__ unsigned short __nv_bswap16_impl(unsigned short __x) {
  return __builtin_bswap16(__x);
}
inline __device__ unsigned __nv_bswap32_impl(unsigned __x) {
  return __builtin_bswap32(__x);
}
inline __device__ unsigned long long __nv_bswap64_impl(unsigned long long __x) {
  return __builtin_bswap64(__x);
}
}
#endif

#undef __GPUIR_INLINE
#undef __GPUIR_LOAD
#undef __GPUIR_MIN_MAX
#undef __GPUIR_MIXED_MIN_MAX
#undef __GPUIR_STORE
