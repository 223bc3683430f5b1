// Math, half, bfloat16 and intrinsics, on operands that the optimiser cannot see.
// RUN: %scratch && execute %s

/*!
[test]
kernel_name: single
arg_in: 0 float 0.75
arg_out: 1 buffer float[12] 0.68163876 2.11700002 -0.28768207 0.48713929 0.86602540 \
  0.35877067 0.71115563 0.90856030 1.22541670 2.13600094 3.75 1.15470054 tolerance 4 ulp

[test]
kernel_name: twice
arg_in: 0 double 0.75
arg_out: 1 buffer double[6] 0.7316888688738209 1.681792830507429 -0.12493873660829993 \
  0.6351489523872873 0.6495190528383290 0.25 tolerance 4 ulp

[test]
kernel_name: halves
arg_in: 0 float 0.1
arg_out: 1 buffer float[6] 0.0999755859375 3.099609375 0.2998046875 3.30078125 0.10009765625 9.1015625

[test]
kernel_name: rounded
arg_in: 0 float 1
arg_out: 1 buffer float[8] 0x1.000002p0 0x1p0 0x1.555554p-2 -0x1.555556p-2 0x1.6a09e8p0 \
  0x1.fffffep127 0x1p-149 0x1.000004p0
!*/

#include <cuda_bf16.h>
#include <cuda_fp16.h>

extern "C" __global__ void single(float x, float *out) {
  int exponent;
  float fraction = frexpf(x * 8, &exponent);
  float all[] = {sinf(x), exp(x),       logf(x),    powf(x, 2.5f), sqrtf(x),
                 atan2f(x, 2), erff(x), cbrt(x), tgammaf(x),    hypotf(x, 2),
                 fraction + exponent,   rsqrtf(x)};
  memcpy(out, all, sizeof(all));
}

extern "C" __global__ void twice(double x, double *out) {
  double all[] = {cos(x), exp2(x), log10(x), std::tanh(x), pow(x, 1.5), fmod(x, 0.5)};
  memcpy(out, all, sizeof(all));
}

extern "C" __global__ void halves(float x, float *out) {
  __half tenth = __float2half(x), three = __float2half(x * 30);
  __half2 pair = __hfma2(__half2(three, tenth), __half2(three, three), __half2(tenth, tenth));
  out[0] = __half2float(tenth);
  out[1] = __half2float(tenth + three);
  out[2] = __half2float(__hmul(tenth, three));
  out[3] = __half2float(__hfma(tenth, three, three));
  out[4] = __builtin_bit_cast(float, __bfloat16_as_ushort(__float2bfloat16(x)) << 16);
  out[5] = __half2float(pair.x);
}

extern "C" __global__ void rounded(float one, float *out) {
  float all[] = {__fadd_ru(one, 1e-20f), __fadd_rd(one, 1e-20f), __fdiv_rz(one, 3),
                 __fdiv_rd(-one, 3),     __fsqrt_ru(one + one),  __fmul_rz(one * 3e38f, 2),
                 __fmul_ru(one * 1e-30f, 1e-30f), __fmul_rd(one + 0x1p-23f, one + 0x1p-23f)};
  memcpy(out, all, sizeof(all));
}
