// Both passes run, and agree about __OPTIMIZE__.
// RUN: { gpuir %s -o %t.ll 2>&1; cat %t.ll; } | FileCheck %s
// CHECK: warning: host pass
// CHECK: warning: device pass
// CHECK: define {{.*}}ptx_kernel void @__omp_offloading_{{.*}}_f_l

#ifdef __NVPTX__
#warning device pass
#else
#warning host pass
#endif
void f(int *v) {
#ifdef __OPTIMIZE__
#pragma omp target map(v[0 : 1])
  v[0] = 1;
#endif
}
