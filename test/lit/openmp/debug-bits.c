// REQUIRES: offload
// DEFINE: %{with} = env LIBOMPTARGET_DEVICE_RTL_DEBUG

// RUN: %{with}=7 %run %s | FileCheck %s --implicit-check-not=openmp:
// RUN: %{with}=0 %run %s --gpuir=-fopenmp-target-debug=7 | FileCheck %s --implicit-check-not=openmp:
// CHECK: on gfx90a
// CHECK-NEXT: printed: -3 2.50 text 12345678901 x and a string that is longer than one packet of sixty-four bytes
// CHECK-NEXT: it passes

// RUN: %{with}=7 %run %s --gpuir=-fopenmp-target-debug=2 | FileCheck %s --check-prefix=TRACE --implicit-check-not=warning
// TRACE: on gfx90a
// TRACE: openmp: team 0, thread {{[0-9]+}}: trace: __kmpc_target_init
// TRACE: trace: omp_unset_lock
// TRACE: trace: __kmpc_target_deinit
// TRACE: on gfx1100
// TRACE: trace: omp_unset_lock

// RUN: %{with}=4 %run %s --gpuir=-fopenmp-target-debug=7 -- -O0 | FileCheck %s --check-prefix=WARN --implicit-check-not=trace
// WARN: warning: the shared stack is full, so a variable goes to the heap
// WARN: warning: an allocation failed
// WARN: on gfx1100

// RUN: %{with}=1 not %run %s --gpuir=-fopenmp-target-debug | FileCheck %s --check-prefix=ASSERT --implicit-check-not=passes
// ASSERT: assertion failed: a thread releases a lock that it does not hold

// C's assert does not depend on the debug kind.
// RUN: not %run %s -- -DWRONG | FileCheck %s --check-prefix=C --implicit-check-not=passes
// C: debug-bits.c:{{[0-9]+}}: {{.*}}: Assertion `size < 0' failed.

#include <assert.h>
#include <omp.h>
#include <stdio.h>

int main(void) {
  int size = 1000;
#pragma omp target
  {
    int shared[1000];
#pragma omp parallel num_threads(2)
    shared[omp_get_thread_num()] = -3;
    printf("printed: %d %.2f %s %ld %c %s\n", shared[1], 2.5, "text", 12345678901, 'x',
           "and a string that is longer than one packet of sixty-four bytes");
    omp_free(omp_alloc(1L << 40, omp_default_mem_alloc), omp_default_mem_alloc);
    omp_lock_t lock;
    omp_init_lock(&lock);
    omp_unset_lock(&lock);
#ifdef WRONG
    assert(size < 0);
#endif
  }
}
