// All undefined symbols are reported at once; the driver's are no error.
// RUN: %scratch
// RUN: exits 1 gpuir %s -o k.ptx -- %bare | FileCheck %s --implicit-check-not=error
// CHECK: error: {{.*}}undefined symbol 'missing(int)', used by 'k(int*)'
// CHECK: error: {{.*}}undefined symbol 'absent', used by 'k(int*)'

// A relocatable unit may have them, until it is linked.
// RUN: gpuir %s -o k.ptx --report report.json -- %bare -fgpu-rdc
// RUN: report unresolved | grep -Fx '["_Z7missingi", "absent"]'
// RUN: exits 1 gpuir %s --link -o k.ptx -- %bare -fgpu-rdc | FileCheck %s
// RUN: %if ptxas %{ gpuir %s -o k.cubin -- %bare -fgpu-rdc && llvm-readelf -h k.cubin | grep 'Type: *REL' %}

__device__ int missing(int);
extern __device__ int absent;
extern __shared__ int dynamic[];
extern "C" __device__ int printf(const char *, ...);
__global__ void k(int *p) { printf("%d", missing(absent) + dynamic[0]); }
