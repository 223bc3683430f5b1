// Dots, Unicode and debug info: ptxas accepts it, and has the IR's symbols.
// REQUIRES: ptxas
// RUN: %scratch
// RUN: for flags in -O2 "-O0 -g" "-O2 -g" "-O2 -gline-tables-only" "-O2 -g -fgpu-rdc"; do \
// RUN:   gpuir %s -o k.cubin -- $flags && gpuir %s -o k.ptx -- $flags && gpuir %s -o k.bc -- $flags && \
// RUN:   llvm-dis k.bc -o - | grep -oP '^(define[^@]*)?@"?\K(?!llvm\.)[^ "(]+' | while read -r name; do \
// RUN:     grep -qwF -- "$name" k.ptx || { echo "$name is not in the PTX"; exit 1; }; done; done
// RUN: llvm-nm k.cubin | FileCheck %s
// CHECK-DAG: clock_$_ticks
// CHECK-DAG: gr_$C3__$B6__$C3__$9F_e

// ptxas's messages are passed on.
// RUN: gpuir %s -o k.cubin -- -Xcuda-ptxas -v 2>&1 | grep 'ptxas info.*registers'
// RUN: exits 1 gpuir %s -o bad.cubin -- -DBAD | grep "ptxas.*Not a name of any known instruction: 'nonsense'"
// RUN: mkdir -p headers-only && ln -sfn %cuda/include headers-only/include
// RUN: exits 1 gpuir %S/kernel-alias.ll --profile sm_80 -o bad.cubin --cuda-path headers-only | grep 'needs NVIDIA.s ptxas'
// RUN: test ! -e bad.cubin

#include <cassert>
#include <cstdio>
__device__ int ticks asm("clock.ticks");
__device__ float température;
extern "C" __global__ void größe(int *p) {
  static __shared__ int seen[2];
  seen[*p] = ++ticks + température;
  assert(seen[0] > 0);
  printf("%s\n", __func__);
#ifdef BAD
  asm("nonsense;");
#endif
}
