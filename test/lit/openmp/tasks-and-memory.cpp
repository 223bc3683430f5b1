// REQUIRES: offload
// RUN: %run %s

#include "Inputs/expect.h"
#include <stdint.h>

#pragma omp declare target
struct Counted {
  int *alive;
  Counted(int *alive) : alive(alive) { ++*alive; }
  Counted(const Counted &other) : Counted(other.alive) {}
  ~Counted() { --*alive; }
};

// Deep enough to spill the shared stack.
static int fibonacci(int n) {
  int a, b;
  if (n < 2)
    return n;
#pragma omp task shared(a) final(n < 5)
  a = fibonacci(n - 1);
#pragma omp task shared(b) if (n % 2) untied
  {
#pragma omp taskyield
    b = fibonacci(n - 2);
  }
#pragma omp taskwait
  return a + b;
}

struct Global {
  Global() : value(omp_is_initial_device() ? 1 : 2) {}
  int value;
} global;
#pragma omp end declare target

int main() {
#pragma omp target parallel num_threads(7)
  {
    EXPECT(global.value, 2);
    EXPECT(fibonacci(9), 34);
    int alive = 0, sum = 0, last = 0, tasks = 0, step = 0;
    {
      Counted counted(&alive);
#pragma omp taskloop num_tasks(4) firstprivate(counted, step) lastprivate(last) reduction(+ : sum) shared(tasks)
      for (int i = 0; i < 10; ++i) {
        tasks += step++ == 0;
        sum += last = i;
      }
    }
    EXPECT(alive, 0);
    EXPECT(tasks * 10000 + sum * 100 + last, 44509);
#pragma omp task final(1) depend(out : step) shared(step)
    step = omp_in_final();
#pragma omp task depend(in : step) shared(step)
    step += 10 + omp_in_final();
#pragma omp taskwait
    EXPECT(step, 11);
    omp_event_handle_t event;
#pragma omp task detach(event) shared(step)
    ++step;
    omp_fulfill_event(event);
#pragma omp taskwait
    EXPECT(step, 12);

    // What is freed is used again, or this would exhaust the heap.
    for (int round = 0; round < 100; ++round) {
      char *block = (char *)omp_aligned_alloc(256, 100000, omp_default_mem_alloc);
      EXPECT(block && (uintptr_t)block % 256 == 0, 1);
      block[99999] = omp_get_thread_num();
      block = (char *)omp_realloc(block, 100001);
      EXPECT(block[99999], omp_get_thread_num());
      omp_free(block);
    }
    int *zeros = (int *)omp_calloc(4, sizeof(int));
    EXPECT(zeros[3], 0);
    EXPECT(omp_alloc(1L << 40) == nullptr, 1);
    delete[] new int[3];
  }
}
