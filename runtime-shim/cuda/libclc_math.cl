// libclc's math functions under the names of libdevice or ocml, for a machine
// that has neither.

#ifdef __NVPTX__
#define F32(Nvidia, AMD) __nv_##Nvidia##f
#define F64(Nvidia, AMD) __nv_##Nvidia
#else
#define F32(Nvidia, AMD) __ocml_##AMD##_f32
#define F64(Nvidia, AMD) __ocml_##AMD##_f64
#endif

#define UNARY(Name)                                                            \
  float F32(Name, Name)(float X) { return Name(X); }                           \
  double F64(Name, Name)(double X) { return Name(X); }
#define BINARY(Name)                                                           \
  float F32(Name, Name)(float X, float Y) { return Name(X, Y); }               \
  double F64(Name, Name)(double X, double Y) { return Name(X, Y); }

// clang-format off
UNARY(acos) UNARY(acosh) UNARY(asin) UNARY(asinh) UNARY(atan) UNARY(atanh)
UNARY(cbrt) UNARY(cos) UNARY(cosh) UNARY(cospi) UNARY(erf) UNARY(erfc) UNARY(exp)
UNARY(exp10) UNARY(exp2) UNARY(expm1) UNARY(lgamma) UNARY(log) UNARY(log10)
UNARY(log1p) UNARY(log2) UNARY(logb) UNARY(rsqrt) UNARY(sin) UNARY(sinh)
UNARY(sinpi) UNARY(tan) UNARY(tanh) UNARY(tgamma)
BINARY(atan2) BINARY(fdim) BINARY(fmod) BINARY(hypot) BINARY(nextafter) BINARY(pow)
BINARY(remainder)
// clang-format on

#define OTHERS(T, Named)                                                       \
  T Named(ldexp, ldexp)(T X, int N) { return ldexp(X, N); }                    \
  T Named(scalbn, scalbn)(T X, int N) { return ldexp(X, N); }                  \
  T Named(powi, pown)(T X, int N) { return pown(X, N); }                       \
  T Named(rcbrt, rcbrt)(T X) { return 1 / cbrt(X); }                           \
  T Named(rhypot, rhypot)(T X, T Y) { return 1 / hypot(X, Y); }                \
  T Named(norm3d, len3)(T X, T Y, T Z) { return hypot(hypot(X, Y), Z); }       \
  T Named(norm4d, len4)(T X, T Y, T Z, T W) {                                  \
    return hypot(hypot(X, Y), hypot(Z, W));                                    \
  }                                                                            \
  int Named(ilogb, ilogb)(T X) { return isnan(X) ? INT_MIN : ilogb(X); }       \
  T Named(frexp, frexp)(T X, private int *Exponent) {                          \
    return frexp(X, Exponent);                                                 \
  }                                                                            \
  T Named(remquo, remquo)(T X, T Y, private int *Quotient) {                   \
    return remquo(X, Y, Quotient);                                             \
  }
                            OTHERS(float, F32) OTHERS(double, F64)
