// The device's new and delete need no #include, and use the device's heap.
// REQUIRES: cuda
// RUN: %scratch && for flags in "" "--extended-lambda -rdc=true"; do database "%s: nvcc $flags -c %s"; \
// RUN:   %ir -p . | FileCheck %s; done
// CHECK: call {{.*}} @malloc(
// CHECK: call {{.*}} @free(
__global__ void k(int **p) {
  p[0] = new int;
  delete p[1];
}
