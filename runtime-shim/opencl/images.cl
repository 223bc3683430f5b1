// Images in plain global memory, for chips and platforms without ROCm's image
// functions. docs/opencl.md has the layout. A sampler is its CLK_* bits.

#include "shim.h"

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

typedef struct {
  global uchar *Data;
  /// Width, height and depth. The layers of an array are its last dimension.
  int Size[3];
  uint Order, Format, Reserved;
  ulong RowPitch, SlicePitch;
} Image;

#define IMAGE(Handle) ((const global Image *)__builtin_astype(Handle, ulong))
#define SAMPLER(Handle) ((uint)__builtin_astype(Handle, ulong))
#define SHARED static __attribute__((noinline))

enum { ADDRESS_MASK = 0xE };

// Texels. A value is four channels: floats for read_imagef, else integers.

/// For each stored channel from the first, one hexadecimal digit from the
/// right: 1 to 4 for red, green, blue and alpha.
static uint channelsOf(uint Order) {
  switch (Order) {
  case CLK_A:
    return 0x4;
  case CLK_RG:
  case CLK_RGx:
    return 0x21;
  case CLK_RA:
    return 0x41;
  case CLK_RGB:
  case CLK_RGBx:
  case CLK_sRGB:
    return 0x321;
  case CLK_RGBA:
  case CLK_sRGBA:
  case CLK_sRGBx:
    return 0x4321;
  case CLK_BGRA:
  case CLK_sBGRA:
    return 0x4123;
  case CLK_ARGB:
    return 0x3214;
  case CLK_ABGR:
    return 0x1234;
  default:
    return 0x1;
  }
}

static bool isSRGB(uint Order) {
  return Order >= CLK_sRGB && Order <= CLK_sBGRA;
}
static bool isInteger(uint Type) {
  return Type >= CLK_SIGNED_INT8 && Type <= CLK_UNSIGNED_INT32;
}
static bool isPacked(uint Type) {
  return Type >= CLK_UNORM_SHORT_565 && Type <= CLK_UNORM_INT_101010;
}

/// Of a channel, or of a whole texel if it is packed.
static uint bytesOf(uint Type) {
  switch (Type) {
  case CLK_SNORM_INT8:
  case CLK_UNORM_INT8:
  case CLK_SIGNED_INT8:
  case CLK_UNSIGNED_INT8:
    return 1;
  case CLK_SIGNED_INT32:
  case CLK_UNSIGNED_INT32:
  case CLK_FLOAT:
  case CLK_UNORM_INT_101010:
    return 4;
  default:
    return 2;
  }
}

/// The widths of red, green and blue in a packed texel, where blue is lowest.
static uint3 packedBits(uint Type) {
  return Type == CLK_UNORM_INT_101010
             ? (uint3)10
             : (uint3)(5, Type == CLK_UNORM_SHORT_565 ? 6 : 5, 5);
}

static global uchar *texelAt(const global Image *I, int3 At) {
  uint Count = isPacked(I->Format) ? 1 : (35 - clz(channelsOf(I->Order))) / 4;
  return I->Data + At.z * I->SlicePitch + At.y * I->RowPitch +
         (ulong)At.x * Count * bytesOf(I->Format);
}

static uint loadBits(const global uchar *P, uint Bytes) {
  return Bytes == 1   ? *P
         : Bytes == 2 ? *(const global ushort *)P
                      : *(const global uint *)P;
}

static void storeBits(global uchar *P, uint Bytes, uint Bits) {
  if (Bytes == 1)
    *P = Bits;
  else if (Bytes == 2)
    *(global ushort *)P = Bits;
  else
    *(global uint *)P = Bits;
}

static uint decode(uint Bits, uint Type) {
  switch (Type) {
  case CLK_SNORM_INT8:
    return as_uint(max((char)Bits / 127.0f, -1.0f));
  case CLK_SNORM_INT16:
    return as_uint(max((short)Bits / 32767.0f, -1.0f));
  case CLK_UNORM_INT8:
    return as_uint(Bits / 255.0f);
  case CLK_UNORM_INT16:
    return as_uint(Bits / 65535.0f);
  case CLK_SIGNED_INT8:
    return (char)Bits;
  case CLK_SIGNED_INT16:
    return (short)Bits;
  case CLK_HALF_FLOAT:
    return as_uint((float)as_half((ushort)Bits));
  default:
    return Bits;
  }
}

static uint encode(uint Value, uint Type) {
  switch (Type) {
  case CLK_SNORM_INT8:
    return convert_char_sat_rte(as_float(Value) * 127);
  case CLK_SNORM_INT16:
    return convert_short_sat_rte(as_float(Value) * 32767);
  case CLK_UNORM_INT8:
    return convert_uchar_sat_rte(as_float(Value) * 255);
  case CLK_UNORM_INT16:
    return convert_ushort_sat_rte(as_float(Value) * 65535);
  case CLK_SIGNED_INT8:
    return convert_char_sat((int)Value);
  case CLK_SIGNED_INT16:
    return convert_short_sat((int)Value);
  case CLK_UNSIGNED_INT8:
    return convert_uchar_sat(Value);
  case CLK_UNSIGNED_INT16:
    return convert_ushort_sat(Value);
  case CLK_HALF_FLOAT:
    return as_ushort((half)as_float(Value));
  default:
    return Value;
  }
}

/// Outside the image lies the border: black, and transparent if there is alpha.
SHARED uint4 loadTexel(const global Image *I, int3 At) {
  uint Order = I->Order, Type = I->Format, Bytes = bytesOf(Type);
  uint4 Value = (uint4)(0, 0, 0, isInteger(Type) ? 1 : as_uint(1.0f));
  if (any(At < 0 || At >= (int3)(I->Size[0], I->Size[1], I->Size[2]))) {
    bool Opaque = Order == CLK_R || Order == CLK_RG || Order == CLK_RGB ||
                  Order == CLK_sRGB || Order == CLK_LUMINANCE ||
                  Order == CLK_DEPTH;
    return Opaque ? Value : 0;
  }
  const global uchar *P = texelAt(I, At);
  if (isPacked(Type)) {
    uint3 Bits = packedBits(Type), Largest = ((uint3)1 << Bits) - 1;
    uint3 Fields =
        (uint3)loadBits(P, Bytes) >> (uint3)(Bits.y + Bits.z, Bits.z, 0) &
        Largest;
    Value.xyz = as_uint3(convert_float3(Fields) / convert_float3(Largest));
    return Value;
  }
  for (uint Channels = channelsOf(Order); Channels; Channels >>= 4, P += Bytes)
    Value = (uint4)(1, 2, 3, 4) == (Channels & 15)
                ? decode(loadBits(P, Bytes), Type)
                : Value;
  if (isSRGB(Order)) {
    float3 C = as_float3(Value.xyz);
    Value.xyz = as_uint3(C <= 0.04045f ? C / 12.92f
                                       : powr((C + 0.055f) / 1.055f, 2.4f));
    if (Order == CLK_sRGBx)
      Value.w = as_uint(1.0f);
  }
  return Order == CLK_INTENSITY   ? Value.xxxx
         : Order == CLK_LUMINANCE ? Value.xxxw
                                  : Value;
}

/// A write outside the image does nothing.
SHARED void storeTexel(const global Image *I, int3 At, uint4 Value) {
  if (any(At < 0 || At >= (int3)(I->Size[0], I->Size[1], I->Size[2])))
    return;
  uint Type = I->Format, Bytes = bytesOf(Type);
  global uchar *P = texelAt(I, At);
  float3 C = as_float3(Value.xyz);
  if (isPacked(Type)) {
    uint3 Bits = packedBits(Type), Largest = ((uint3)1 << Bits) - 1;
    uint3 Fields =
        min(convert_uint3_sat_rte(C * convert_float3(Largest)), Largest);
    storeBits(P, Bytes, (Fields.x << Bits.y | Fields.y) << Bits.z | Fields.z);
    return;
  }
  if (isSRGB(I->Order))
    Value.xyz = as_uint3(C <= 0.0031308f ? C * 12.92f
                                         : 1.055f * powr(C, 1 / 2.4f) - 0.055f);
  for (uint Channels = channelsOf(I->Order); Channels;
       Channels >>= 4, P += Bytes)
    storeBits(P, Bytes, encode(Value[(Channels & 15) - 1], Type));
}

// Sampling, as section 8 of the OpenCL specification has it.

/// The texel that \p Index stands for, or one outside the image for the border.
static int address(int Index, int Size, uint Sampler) {
  switch (Sampler & ADDRESS_MASK) {
  case CLK_ADDRESS_CLAMP:
    return Index;
  case CLK_ADDRESS_REPEAT:
    return Index < 0 ? Index + Size : Index >= Size ? Index - Size : Index;
  default:
    return clamp(Index, 0, Size - 1);
  }
}

/// \p Coordinate in texels.
static float unnormalize(float Coordinate, int Size, uint Sampler) {
  if (!(Sampler & CLK_NORMALIZED_COORDS_TRUE))
    return Coordinate;
  if ((Sampler & ADDRESS_MASK) == CLK_ADDRESS_REPEAT)
    Coordinate -= floor(Coordinate);
  else if ((Sampler & ADDRESS_MASK) == CLK_ADDRESS_MIRRORED_REPEAT)
    Coordinate = fabs(Coordinate - 2 * rint(Coordinate / 2));
  return Coordinate * Size;
}

/// The first \p Dims coordinates are sampled. One more is the layer of an
/// array.
static uint4 sampleAtIndex(const global Image *I, uint Sampler, int3 At,
                           int Dims) {
#pragma unroll
  for (int D = 0; D != 3; ++D)
    At[D] = address(At[D], I->Size[D],
                    D < Dims ? Sampler : CLK_ADDRESS_CLAMP_TO_EDGE);
  return loadTexel(I, At);
}

SHARED uint4 sampleAt(const global Image *I, uint Sampler, float3 At,
                      int Dims) {
  bool Linear = Sampler & CLK_FILTER_LINEAR;
#pragma unroll
  for (int D = 0; D != 3; ++D)
    At[D] = D < Dims
                ? unnormalize(At[D], I->Size[D], Sampler) - (Linear ? 0.5f : 0)
                : rint(At[D]);
  int3 Low = convert_int3_sat(floor(At));
  if (!Linear)
    return sampleAtIndex(I, Sampler, Low, Dims);

  float3 Fraction = At - floor(At);
  float4 Sum = 0;
  for (int Corner = 0; Corner != 1 << Dims; ++Corner) {
    int3 Step = (int3)Corner >> (int3)(0, 1, 2) & 1;
    float3 Weight = Step != 0 ? Fraction : 1 - Fraction;
    Sum += Weight.x * Weight.y * Weight.z *
           as_float4(sampleAtIndex(I, Sampler, add_sat(Low, Step), Dims));
  }
  return as_uint4(Sum);
}

// The builtins.

#define AT_1(T, C) ((T##3)(C, 0, 0))
#define AT_2(T, C) ((T##3)(C, 0))
#define AT_4(T, C) ((C).xyz)
#define VECTOR_1(T) T
#define VECTOR_2(T) T##2
#define VECTOR_4(T) T##4

#define FROM_f(V) as_float4(V)
#define FROM_i(V) as_int4(V)
#define FROM_ui(V) (V)
#define FROM_h(V) convert_half4(as_float4(V))
#define TO_f(V) as_uint4(V)
#define TO_i(V) as_uint4(V)
#define TO_ui(V) (V)
#define TO_h(V) as_uint4(convert_float4(V))

#define READ(Access, Type, N, Suffix, Color)                                   \
  BUILTIN Color read_image##Suffix(Access Type I, VECTOR_##N(int) At) {        \
    return FROM_##Suffix(                                                      \
        sampleAtIndex(IMAGE(I), CLK_ADDRESS_NONE, AT_##N(int, At), 0));        \
  }
#define WRITE(Access, Type, N, Suffix, Color)                                  \
  BUILTIN void write_image##Suffix(Access Type I, VECTOR_##N(int) At,          \
                                   Color Value) {                              \
    storeTexel(IMAGE(I), AT_##N(int, At), TO_##Suffix(Value));                 \
  }
#define SAMPLE(Dims, Type, N, Suffix, Color)                                   \
  BUILTIN Color read_image##Suffix(read_only Type I, sampler_t S,              \
                                   VECTOR_##N(int) At) {                       \
    return FROM_##Suffix(                                                      \
        sampleAtIndex(IMAGE(I), SAMPLER(S), AT_##N(int, At), Dims));           \
  }                                                                            \
  BUILTIN Color read_image##Suffix(read_only Type I, sampler_t S,              \
                                   VECTOR_##N(float) At) {                     \
    return FROM_##Suffix(                                                      \
        sampleAt(IMAGE(I), SAMPLER(S), AT_##N(float, At), Dims));              \
  }
#define EACH_COLOR(Define, First, Type, N)                                     \
  Define(First, Type, N, f, float4) Define(First, Type, N, i, int4)            \
      Define(First, Type, N, ui, uint4) Define(First, Type, N, h, half4)

#define QUERY(Result, Name, Kind, Answer)                                      \
  BUILTIN Result get_image_##Name(read_only Kind Handle) {                     \
    const global Image *I = IMAGE(Handle);                                     \
    return Answer;                                                             \
  }                                                                            \
  BUILTIN Result get_image_##Name(write_only Kind Handle) {                    \
    const global Image *I = IMAGE(Handle);                                     \
    return Answer;                                                             \
  }                                                                            \
  BUILTIN Result get_image_##Name(read_write Kind Handle) {                    \
    const global Image *I = IMAGE(Handle);                                     \
    return Answer;                                                             \
  }

#define IMAGE_TYPE(Type, N)                                                    \
  EACH_COLOR(READ, read_only, Type, N)                                         \
  EACH_COLOR(READ, read_write, Type, N)                                        \
  EACH_COLOR(WRITE, write_only, Type, N)                                       \
  EACH_COLOR(WRITE, read_write, Type, N)                                       \
  QUERY(int, width, Type, I->Size[0])                                          \
  QUERY(int, channel_order, Type, I->Order)                                    \
  QUERY(int, channel_data_type, Type, I->Format)

// clang-format off
IMAGE_TYPE(image1d_buffer_t, 1)
IMAGE_TYPE(image1d_t, 1)       EACH_COLOR(SAMPLE, 1, image1d_t, 1)
IMAGE_TYPE(image1d_array_t, 2) EACH_COLOR(SAMPLE, 1, image1d_array_t, 2)
IMAGE_TYPE(image2d_t, 2)       EACH_COLOR(SAMPLE, 2, image2d_t, 2)
IMAGE_TYPE(image2d_array_t, 4) EACH_COLOR(SAMPLE, 2, image2d_array_t, 4)
IMAGE_TYPE(image3d_t, 4)       EACH_COLOR(SAMPLE, 3, image3d_t, 4)

QUERY(int, height, image2d_t, I->Size[1])
QUERY(int, height, image2d_array_t, I->Size[1])
QUERY(int, height, image3d_t, I->Size[1])
QUERY(int, depth, image3d_t, I->Size[2])
QUERY(int2, dim, image2d_t, ((int2)(I->Size[0], I->Size[1])))
QUERY(int2, dim, image2d_array_t, ((int2)(I->Size[0], I->Size[1])))
QUERY(int4, dim, image3d_t, ((int4)(I->Size[0], I->Size[1], I->Size[2], 0)))
QUERY(size_t, array_size, image1d_array_t, I->Size[1])
QUERY(size_t, array_size, image2d_array_t, I->Size[2])
    // clang-format on
