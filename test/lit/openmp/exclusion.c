// REQUIRES: offload
// RUN: %run --schedules 3 %s

#include "Inputs/expect.h"

// Loses counts unless it runs alone: the executor switches threads at a volatile.
#define INCREMENT(x) (*(volatile int *)&(x) = *(volatile int *)&(x) + 1)

int main(void) {
  FOR_EACH_SIZE(size) {
    int n = size > 200 ? 200 : size;
    int critical = 0, locked = 0, nested = 0, once = 0, message = 0, ready = 0;
    omp_lock_t lock;
    omp_nest_lock_t nest;
#pragma omp target parallel num_threads(n) thread_limit(256) map(critical, locked, nested, once, message, ready, lock, nest)
    {
#pragma omp single
      {
        omp_init_lock(&lock);
        omp_init_nest_lock(&nest);
        ++once;
      }
#pragma omp critical(name)
      INCREMENT(critical);
#pragma omp barrier

      omp_set_lock(&lock);
      INCREMENT(locked);
      omp_unset_lock(&lock);
#pragma omp barrier

      omp_set_nest_lock(&nest);
      omp_set_nest_lock(&nest);
      EXPECT(omp_test_nest_lock(&nest), 3);
      omp_unset_nest_lock(&nest);
      omp_unset_nest_lock(&nest);
      INCREMENT(nested);
      omp_unset_nest_lock(&nest);
#pragma omp barrier

#pragma omp master
      {
        EXPECT(omp_test_lock(&lock), 1);
        EXPECT(omp_test_lock(&lock), 0);
        omp_unset_lock(&lock);
        omp_destroy_lock(&lock);
        omp_destroy_nest_lock(&nest);
        message = 42;
#pragma omp flush
#pragma omp atomic write
        ready = 1;
      }
      if (omp_get_thread_num() == 70) {
        for (int seen = 0; !seen;)
#pragma omp atomic read
          seen = ready;
#pragma omp flush
        EXPECT(message, 42);
      }
    }
    EXPECT(critical, n);
    EXPECT(locked, n);
    EXPECT(nested, n);
    EXPECT(once, 1);
  }
}
