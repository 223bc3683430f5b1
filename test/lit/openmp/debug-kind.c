// DEFINE: %{kind} = grep '^@__omp_rtl_debug_kind = weak_odr hidden .*constant i32' | sed 's/.* i32 //'
// RUN: %scratch
// RUN: for arch in sm_80 gfx90a; do for flag in -O0 -fopenmp-target-debug -fopenmp-target-debug=111; do \
// RUN:   %ir %s --profile $arch -O3 $flag | %{kind}; done; done | xargs | grep -x '0 1 111 0 1 111'

// The option beats the command, which beats the profile.
// RUN: echo '{"extends": "sm_80", "openmp": {"debug_kind": 2}}' > two.json
// RUN: database "%s: clang -fopenmp --offload-arch=sm_80 -fopenmp-target-debug=3 -c %s"
// RUN: { %ir %s --profile two.json; %ir %s --profile two.json -- -fopenmp-target-debug=5; \
// RUN:   %ir -p . --profile two.json; %ir -p . -fopenmp-target-debug=0; } | %{kind} | xargs | grep -x '2 5 3 0'

// RUN: %ir %s -fopenmp-target-new-runtime -- -fopenmp-target-new-runtime -nogpulib 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning --implicit-check-not=.used
// CHECK: @__omp_rtl_debug_kind = weak_odr hidden {{.*}}constant i32 0

// RUN: for n in x -1 4294967296 ''; do exits 2 gpuir %s -fopenmp-target-debug=$n; \
// RUN:   exits 2 gpuir %s -- -fopenmp-target-debug=$n; done | FileCheck %s --check-prefix=BAD
// BAD-COUNT-8: the debug kind must be a whole number

// It is one symbol after any linker, and stock Clang's IR gets it too.
// RUN: gpuir %s -o a.bc && gpuir %s -o b.bc -- -Dfirst=second
// RUN: llvm-link a.bc b.bc -S | grep '^@__omp_rtl_debug_kind' | count 1
// RUN: clang -fopenmp --offload-arch=sm_80 --offload-device-only -nogpulib -c -emit-llvm %s -o stock.bc
// RUN: %ir stock.bc -fopenmp-target-debug=4 | %{kind} | grep -x 4

void first(int *v) {
#pragma omp target map(v[0 : 1])
  v[0] = 1;
}
