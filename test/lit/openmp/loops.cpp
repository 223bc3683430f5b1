// REQUIRES: offload
// RUN: %run --schedules 2 %s

#include "Inputs/expect.h"
#include <initializer_list>

constexpr int N = 203;
#define PRAGMA(...) _Pragma(#__VA_ARGS__)

// Each iteration runs once, and the last one's value is kept.
#define LOOP(...)                                                              \
  PRAGMA(omp for lastprivate(last) __VA_ARGS__)                                \
  for (Index i = first; i < first + N; ++i) {                                  \
    ++runs[i - first];                                                         \
    owner[i - first] = omp_get_thread_num();                                   \
    last = i;                                                                  \
  }                                                                            \
  PRAGMA(omp single) {                                                         \
    EXPECT(last - first, N - 1);                                               \
    for (int k = 0; k < N; ++k)                                                \
      EXPECT(runs[k]--, 1);                                                    \
  }
#define OWNERS(wanted)                                                         \
  PRAGMA(omp single) for (int k = 0; k < N; ++k) EXPECT(owner[k], wanted);

template <typename Index> void schedules(int n, Index first) {
  int runs[N] = {}, owner[N], order = 0;
  Index last;
#pragma omp target parallel num_threads(n) thread_limit(1024) map(runs, owner, last, order)
  {
    LOOP()
    LOOP(schedule(static))
    OWNERS(k < N % n * (N / n + 1) ? k / (N / n + 1) : (k - N % n) / (N / n))
    LOOP(schedule(static, 4))
    OWNERS(k / 4 % n)
    LOOP(schedule(static, 0x7FFFFFFF))
    LOOP(schedule(dynamic, 3))
    LOOP(schedule(guided, 2))
    omp_set_schedule(omp_sched_static, 5);
    LOOP(schedule(runtime))
    OWNERS(k / 5 % n)

#pragma omp for ordered schedule(dynamic, 2)
    for (Index i = first; i < first + N; ++i) {
      int inner = 0;
#pragma omp parallel for schedule(dynamic)
      for (int k = 3; k < 6; ++k)
        inner += k;
      EXPECT(inner, 12);
#pragma omp ordered
      EXPECT(order++, i - first);
    }
  }
  EXPECT(order, N);

  for (int teams : {1, 5}) {
#pragma omp target teams distribute parallel for num_teams(teams) num_threads(n) lastprivate(last) map(runs, last)
    for (Index i = first; i < first + N; ++i)
      ++runs[i - first], last = i + teams;
    EXPECT(last - first, N - 1 + teams);
#pragma omp target teams distribute dist_schedule(static, 9) num_teams(teams) map(runs)
    for (Index i = first; i < first + N; ++i)
      runs[i - first] += omp_get_team_num() == (i - first) / 9 % teams;
  }
  for (int count : runs)
    EXPECT(count, 4);
}

int main() {
  FOR_EACH_SIZE(n) {
    schedules<int>(n, -50);
    schedules<unsigned>(n, 4000000000);
    schedules<long>(n, -(1L << 40));
    schedules<unsigned long>(n, 1UL << 63);

    int parts[3] = {}, sum = 0;
#pragma omp target teams num_teams(1) thread_limit(1024) map(parts, sum)
    {
      EXPECT(omp_get_level(), 0);
#pragma omp parallel num_threads(n)
      {
#pragma omp sections
        {
          ++parts[0];
#pragma omp section
          ++parts[1];
#pragma omp section
          ++parts[2];
        }
        // A fast thread comes to the next loop while others are in this one.
        for (int round = 0; round < 3; ++round)
#pragma omp for schedule(dynamic) nowait
          for (int i = 0; i < 20; ++i)
#pragma omp atomic
            sum += i;
      }
    }
    EXPECT(parts[0] * 100 + parts[1] * 10 + parts[2], 111);
    EXPECT(sum, 570);
  }
}
