// RUN: echo '{"version": 1, "numbered": {"3": "CUshared"}}' > %t.json
// RUN: %ir %s --address-map %t.json -- %bare | FileCheck %s
// CHECK: define {{.*}} @_Z4readPU8CUsharedi(ptr addrspace(3)
// CHECK: define {{.*}} @_Z4readPU3AS1i(ptr addrspace(1)

// The unused overload counts.
// RUN: echo '{"version": 1, "numbered": {"3": null}}' > %t.json
// RUN: exits 1 %ir %s --address-map %t.json -- %bare | FileCheck %s --check-prefix=CLASH
// CLASH: 'read(int AS3*)' and 'read(int*)' would both be named '_Z4readPi'

__device__ int read(__attribute__((address_space(3))) int *p) { return *p; }
__device__ int read(__attribute__((address_space(1))) int *p) { return *p; }
__device__ int read(int *p);
