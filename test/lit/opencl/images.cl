// The expected values are worked out from section 8 of the OpenCL specification.
// RUN: %scratch && execute %s -- -cl-std=CL2.0
// RUN: gpuir %s -o k.cubin -- -cl-std=CL2.0

// A chip with image instructions gets ROCm's functions.
// RUN: gpuir %s --profile gfx1030 --emit asm -o - -- -cl-std=CL2.0 | grep image_sample

/*!
[config]
global_size: 1 0 0

[test]
kernel_name: addressing
arg_out: 0 buffer float[12] 10 40 0 0 40 10 10 40 15 25 5 10
arg_in: 1 image float 10 20 30 40 image_width 4 image_channel_order R image_channel_data_type FLOAT

[test]
kernel_name: volume
arg_out: 0 buffer float4[4] 3.5 0 0 1  4.25 0 0 1  5 0 0 1  2 2 2 0
arg_in: 1 image float 0 1 2 3 4 5 6 7 image_width 2 image_height 2 image_depth 2 \
  image_channel_order R image_channel_data_type FLOAT
arg_in: 2 image float 0 1 2 3 4 5 6 7 image_width 2 image_height 2 image_depth 2 \
  image_channel_order R image_channel_data_type FLOAT
arg_in: 3 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode LINEAR

[test]
name: BGRA, UNORM_INT8
kernel_name: exchange
arg_in:  0 buffer float4[1] 0.5 2 -1 0.2
arg_out: 0 buffer float4[1] 1 0.2 0 0.4 tolerance 1 ulp
arg_in:  1 image uchar4 0 51 255 102 image_channel_order BGRA image_channel_data_type UNORM_INT8
arg_out: 1 image uchar4 0 255 128 51 image_channel_order BGRA image_channel_data_type UNORM_INT8

[test]
name: RA, SNORM_INT16
kernel_name: exchange
arg_in:  0 buffer float4[1] -1 9 9 1
arg_out: 0 buffer float4[1] -1 0 0 1
arg_in:  1 image short2 -32768 32767 image_channel_order RA image_channel_data_type SNORM_INT16
arg_out: 1 image short2 -32767 32767 image_channel_order RA image_channel_data_type SNORM_INT16

[test]
name: LUMINANCE, HALF_FLOAT
kernel_name: exchange
arg_in:  0 buffer float4[1] 0.25 9 9 9
arg_out: 0 buffer float4[1] 1.5 1.5 1.5 1
arg_in:  1 image half 1.5 image_channel_order LUMINANCE image_channel_data_type HALF_FLOAT
arg_out: 1 image half 0.25 image_channel_order LUMINANCE image_channel_data_type HALF_FLOAT

[test]
name: RGB, UNORM_SHORT_565
kernel_name: exchange
arg_in:  0 buffer float4[1] 0 1 0 9
arg_out: 0 buffer float4[1] 1 0 1 1
arg_in:  1 image ushort 0xF81F image_channel_order RGB image_channel_data_type UNORM_SHORT_565
arg_out: 1 image ushort 0x07E0 image_channel_order RGB image_channel_data_type UNORM_SHORT_565

[test]
kernel_name: integers
arg_out: 0 buffer int4[1] -5 7 0 1
arg_in:  1 image char2 -5 7 image_channel_order RG image_channel_data_type SIGNED_INT8
arg_out: 1 image char2 127 -128 image_channel_order RG image_channel_data_type SIGNED_INT8
!*/

#define NORMAL CLK_NORMALIZED_COORDS_TRUE
#define READ(Modes, At) { const sampler_t s = Modes; *out++ = read_imagef(image, s, At).x; }

kernel void addressing(global float *out, read_only image1d_t image) {
  READ(CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST, -3)
  READ(CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST, 9.0f)
  READ(CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST, -1)
  READ(CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST, 4.0f)
  READ(NORMAL | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST, -0.125f)
  READ(NORMAL | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST, 1.125f)
  READ(NORMAL | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_NEAREST, -0.125f)
  READ(NORMAL | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_NEAREST, 1.125f)
  READ(CLK_ADDRESS_NONE | CLK_FILTER_LINEAR, 1.0f)
  READ(NORMAL | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR, 0.0f)
  READ(CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR, 0.0f)
  READ(NORMAL | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_LINEAR, 0.0f)
}

kernel void volume(global float4 *out, read_only image3d_t cube, read_only image2d_array_t layers,
                   sampler_t linear) {
  out[0] = read_imagef(cube, linear, (float4)1);
  out[1] = read_imagef(layers, linear, (float4)(0.75f, 0.5f, 0.9f, 0));
  out[2] = read_imagef(cube, (int4)(1, 0, 1, 0));
  out[3] = convert_float4(get_image_dim(cube));
}

kernel void exchange(global float4 *value, read_write image2d_t image) {
  float4 old = read_imagef(image, (int2)0);
  write_imagef(image, (int2)0, *value);
  *value = old;
}

kernel void integers(global int4 *out, read_write image2d_t image) {
  *out = read_imagei(image, (int2)0);
  write_imagei(image, (int2)0, (int4)(1000, -1000, 0, 0));
}
