// RUN: for arch in sm_80 gfx90a; do exits 1 gpuir %s --profile $arch --link-libs -o %t -- -cl-std=CL2.0 \
// RUN:   | FileCheck %s; done
kernel void spawn(global int *o) {
  // CHECK: enqueue.cl:[[@LINE+1]]:3: error: device-side enqueue is not supported
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(4), ^{ o[1] = 9; });
}
