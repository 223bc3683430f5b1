// Names follow the map; the pointers keep the target's address spaces.
// RUN: %ir %s | FileCheck %s -DG=U3AS1 -DL=U3AS3 -DC=U3AS4 -DP= -DPRIVATE=ptr
// RUN: %ir %s --profile gfx90a | FileCheck %s -DG=U3AS1 -DL=U3AS3 -DC=U3AS4 -DP=U3AS5 -DPRIVATE='ptr addrspace(5)'
// RUN: %ir %s --profile gfx90a --address-map spir \
// RUN:   | FileCheck %s -DG=U3AS1 -DL=U3AS3 -DC=U3AS2 -DP= -DPRIVATE='ptr addrspace(5)'
// RUN: %ir %s --address-map logical \
// RUN:   | FileCheck %s -DG=U8CLglobal -DL=U7CLlocal -DC=U10CLconstant -DP=U9CLprivate -DPRIVATE=ptr

// Two spaces may trade numbers, and a key left out keeps the target's spelling.
// RUN: echo '{"version": 1, "global": 3, "local": 1, "private": "mine"}' > %t.json
// RUN: %ir %s --address-map %t.json | FileCheck %s -DG=U3AS3 -DL=U3AS1 -DC=U3AS4 -DP=U4mine -DPRIVATE=ptr

// CHECK-DAG: declare {{.*}} @_Z5probeP[[G]]f(ptr addrspace(1) noundef)
// CHECK-DAG: declare {{.*}} @_Z5probeP[[L]]f(ptr addrspace(3) noundef)
// CHECK-DAG: declare {{.*}} @_Z5probeP[[C]]f(ptr addrspace(4) noundef)
// CHECK-DAG: declare {{.*}} @_Z5probeP[[P]]f([[PRIVATE]] noundef)
// CHECK-DAG: declare {{.*}} @_Z6vload4mP[[C]]Kf(
// CHECK-DAG: declare {{.*}} @_Z10U8CLglobalP[[G]]fS0_(

#define OVERLOAD float __attribute__((overloadable))
OVERLOAD probe(global float *);
OVERLOAD probe(local float *);
OVERLOAD probe(constant float *);
OVERLOAD probe(private float *);
OVERLOAD U8CLglobal(global float *, global float *);

kernel void use(global float *g, local float *l, constant float *c) {
  float p = 0;
  *g = probe(g) + probe(l) + probe(c) + probe(&p) + vload4(0, c).x + U8CLglobal(g, g);
}
