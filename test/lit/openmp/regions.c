// REQUIRES: offload
// RUN: %run --schedules 2 %s
// RUN: %run %s -- -O0

#include "Inputs/expect.h"

#pragma omp declare target
// Inside a team of n, each thread checks what it sees, and marks its place.
static void member(int n, int *seen) {
  int me = omp_get_thread_num();
  EXPECT(omp_get_num_threads(), n);
  EXPECT(omp_get_level(), 1);
  EXPECT(omp_in_parallel(), n > 1);
  seen[me] = me + 1;
#pragma omp barrier
  EXPECT(seen[n - 1 - me], n - me);
#pragma omp parallel num_threads(4)
  {
    EXPECT(omp_get_num_threads(), 1);
    EXPECT(omp_get_thread_num(), 0);
    EXPECT(omp_get_level(), 2);
    EXPECT(omp_get_active_level(), n > 1);
    EXPECT(omp_get_ancestor_thread_num(1), me);
    EXPECT(omp_get_team_size(1), n);
    EXPECT(omp_get_team_size(3), -1);
#pragma omp barrier
  }
  EXPECT(omp_get_thread_num(), me);
}
#pragma omp end declare target

int main(void) {
  int seen[1024];
  FOR_EACH_SIZE(n) {
    // SPMD mode.
#pragma omp target parallel num_threads(n) thread_limit(1024) map(from : seen)
    member(n, seen);
    EXPECT(seen[n - 1], n);

    // Generic mode: the controls are the main thread's, and it shares its locals.
    int regions = 0;
#pragma omp target teams num_teams(1) thread_limit(1024) map(tofrom : regions)
    {
      int big[1024], small = 0;
      EXPECT(omp_is_initial_device(), 0);
      EXPECT(omp_get_device_num(), 0);
      EXPECT(omp_get_num_devices(), 1);
      for (int round = 0; round < 2; ++round) {
#pragma omp parallel num_threads(n)
        {
          member(n, big);
#pragma omp masked filter(n - 1)
          ++small;
        }
#pragma omp parallel if (n < 0)
        small += omp_get_num_threads() + omp_get_level();
      }
      regions = small;
    }
    EXPECT(regions, 6);
  }

#pragma omp target parallel num_threads(1024) thread_limit(1024) map(from : seen)
  member(1024, seen);

#pragma omp target
  {
    omp_set_num_threads(5);
#pragma omp parallel
    {
      EXPECT(omp_get_num_threads(), 5);
      EXPECT(omp_get_max_threads(), 5);
      omp_set_num_threads(omp_get_thread_num() + 1);
#pragma omp parallel
      omp_set_num_threads(99);
      EXPECT(omp_get_max_threads(), omp_get_thread_num() + 1);
    }
    EXPECT(omp_get_max_threads(), 5);
    double start = omp_get_wtime();
    EXPECT(omp_get_wtime() >= start && omp_get_wtick() > 0, 1);
  }

#pragma omp target teams num_teams(3) map(from : seen)
  seen[omp_get_team_num()] = omp_get_num_teams() * 10 + omp_get_team_num();
  EXPECT(seen[0] + seen[1] + seen[2], 93);
}
