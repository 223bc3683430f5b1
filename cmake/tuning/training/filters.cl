// Overloaded builtins, vectors, and library code to inline.
#define FILTERS(N)                                                             \
  kernel void tone##N(global float *Out, global const float *In, float Gain) { \
    size_t At = get_global_id(0);                                              \
    float##N Light = fabs(vload##N(At, In)) * Gain;                            \
    float##N Curve = pow(Light, (float##N)0.45f) + tanh(Light) * sin(Light);   \
    vstore##N(clamp(mix(Light, Curve, 0.8f), 0.0f, 1.0f), At, Out);            \
  }                                                                            \
  kernel void hash##N(global uint *Out, global const uchar *In) {              \
    size_t At = get_global_id(0);                                              \
    uint##N Bits = convert_uint##N(vload##N(At, In));                          \
    Bits = rotate(mul_hi(Bits, Bits + 77) ^ Bits, clz(Bits));                  \
    vstore##N(add_sat(shuffle(Bits, Bits), popcount(Bits)), At, Out);          \
  }
FILTERS(2)
FILTERS(4)
FILTERS(8)

kernel void histogram(global int *Bins, global const float4 *In, int Count) {
  local int Own[64];
  Own[get_local_id(0)] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int I = get_global_id(0); I < Count; I += get_global_size(0))
    atomic_inc(&Own[min(63, (int)log2(1 + length(In[I])))]);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&Bins[get_local_id(0)], Own[get_local_id(0)]);
}
