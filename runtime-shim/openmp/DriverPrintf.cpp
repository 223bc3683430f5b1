// printf() for nvptx64. Clang turns a region's own calls into the driver's
// vprintf(); this serves the runtime, and code that was not compiled as OpenMP.

#include "ABI.h"

/// The back end lays out a `va_list` as the driver expects.
extern "C" int vprintf(const char *Format, __builtin_va_list Arguments);

extern "C" [[gnu::weak]] int printf(const char *Format, ...) {
  __builtin_va_list Arguments;
  __builtin_va_start(Arguments, Format);
  int Result = vprintf(Format, Arguments);
  __builtin_va_end(Arguments);
  return Result;
}
