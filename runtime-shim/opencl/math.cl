// The math that libclc gets wrong on nvptx.

#include "shim.h"

// libclc's gives 1 for an infinite element of a vector, where -1 is right.
#define IS_INFINITE(N)                                                         \
  BUILTIN int##N isinf(float##N X) { return fabs(X) == INFINITY; }             \
  BUILTIN long##N isinf(double##N X) { return fabs(X) == INFINITY; }

IS_INFINITE(2)
IS_INFINITE(3)
IS_INFINITE(4)
IS_INFINITE(8)
IS_INFINITE(16)

// libclc's native_* use intrinsics that the back end cannot select.

BUILTIN float native_exp2(float X) { return __nvvm_ex2_approx_f(X); }
BUILTIN float native_log2(float X) { return __nvvm_lg2_approx_f(X); }
BUILTIN float native_sin(float X) { return __nvvm_sin_approx_f(X); }
BUILTIN float native_cos(float X) { return __nvvm_cos_approx_f(X); }

#define BY_HALVES(Name, N)                                                     \
  BUILTIN float##N Name(float##N X) {                                          \
    return (float##N)(Name(X.lo), Name(X.hi));                                 \
  }

#define VECTORS(Name)                                                          \
  BY_HALVES(Name, 2)                                                           \
  BUILTIN float3 Name(float3 X) { return (float3)(Name(X.xy), Name(X.z)); }    \
  BY_HALVES(Name, 4)                                                           \
  BY_HALVES(Name, 8)                                                           \
  BY_HALVES(Name, 16)

VECTORS(native_exp2)
VECTORS(native_log2)
VECTORS(native_sin)
VECTORS(native_cos)

#define DERIVED(T)                                                             \
  BUILTIN T native_exp(T X) { return native_exp2(X * M_LOG2E_F); }             \
  BUILTIN T native_exp10(T X) {                                                \
    return native_exp2(X * (M_LN10_F / M_LN2_F));                              \
  }                                                                            \
  BUILTIN T native_log(T X) { return native_log2(X) * M_LN2_F; }               \
  BUILTIN T native_log10(T X) {                                                \
    return native_log2(X) * (M_LN2_F / M_LN10_F);                              \
  }                                                                            \
  BUILTIN T native_tan(T X) { return native_sin(X) / native_cos(X); }          \
  BUILTIN T native_powr(T X, T Y) { return native_exp2(native_log2(X) * Y); }

DERIVED(float)
DERIVED(float2)
DERIVED(float3)
DERIVED(float4)
DERIVED(float8)
DERIVED(float16)
