// REQUIRES: ptxas, eigen
// RUN: %scratch && database "%s: nvcc --expt-relaxed-constexpr -isystem %eigen -c %s"
// RUN: gpuir -p . -o k.cubin && llvm-nm k.cubin | FileCheck %s
// CHECK: T _Z9transform

#include <Eigen/Core>

__global__ void transform(const Eigen::Matrix3f *m, Eigen::Vector3f *v) {
  v[threadIdx.x] = (*m * v[threadIdx.x]).normalized();
}
