// The PTX version follows the architecture.
// RUN: for arch in sm_52 sm_90a sm_100f sm_110; do \
// RUN:   gpuir %s --profile $arch --emit ptx -o - --cuda-path none -- %bare; done | FileCheck %s
// CHECK: .target sm_52
// CHECK: .target sm_90a
// CHECK:      .version 8.8
// CHECK-NEXT: .target sm_100f
// CHECK-NOT:  specific
// CHECK:      .version 9.0
// CHECK-NEXT: .target sm_110

__global__ void k() {}
#ifdef __CUDA_ARCH_FEAT_SM100_ALL
__global__ void specific() {}
#endif
