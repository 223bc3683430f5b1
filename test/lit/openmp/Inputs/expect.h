// EXPECT(value, wanted) ends the program with a message if the two differ.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#define EXPECT(value, wanted)                                                  \
  do {                                                                         \
    long long got_ = (value), wanted_ = (wanted);                              \
    if (got_ != wanted_) {                                                     \
      printf("line %d: %s is %lld, not %lld\n", __LINE__, #value, got_,        \
             wanted_);                                                         \
      abort();                                                                 \
    }                                                                          \
  } while (0)

__attribute__((constructor)) static void unbuffer(void) { setbuf(stdout, NULL); }

// One thread, part of a wave, some waves and a part, and the most that a generic
// kernel with waves of 64 can have.
static const int sizes[] = {1, 7, 75, 960};
#define FOR_EACH_SIZE(n) for (int s_ = 0, n; s_ < 4 && (n = sizes[s_]); ++s_)
