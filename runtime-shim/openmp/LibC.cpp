// The little of the C library that target regions commonly use. A program may
// define any of it itself.

#include "Debug.h"

using namespace gpuir;

#define FALLBACK extern "C" [[gnu::weak]]

FALLBACK [[noreturn]] void abort() { __builtin_trap(); }
FALLBACK [[noreturn]] void exit(int) { die("exit() was called"); }
FALLBACK [[noreturn]] void __cxa_pure_virtual() {
  die("a pure virtual function was called");
}

FALLBACK [[noreturn]] void __assert_fail(const char *Condition,
                                         const char *File, unsigned Line,
                                         const char *Function) {
  printf("%s:%u: %s: Assertion `%s' failed.\n", File, Line, Function,
         Condition);
  __builtin_trap();
}

/// On nvptx64 it is the driver's, and the back end lays out a `va_list` as that
/// expects.
extern "C" int vprintf(const char *Format, __builtin_va_list Arguments);

FALLBACK int printf(const char *Format, ...) {
  __builtin_va_list Arguments;
  __builtin_va_start(Arguments, Format);
  int Result = vprintf(Format, Arguments);
  __builtin_va_end(Arguments);
  return Result;
}

FALLBACK int puts(const char *Text) { return printf("%s\n", Text); }
FALLBACK int putchar(int Character) {
  return printf("%c", Character) < 0 ? -1 : Character;
}

FALLBACK void *calloc(size_t Count, size_t Size) {
  void *Memory =
      __builtin_mul_overflow(Count, Size, &Size) ? nullptr : malloc(Size);
  return Memory ? __builtin_memset(Memory, 0, Size) : nullptr;
}

// The back ends turn these three builtins into loops.
FALLBACK void *memcpy(void *To, const void *From, size_t Size) {
  return __builtin_memcpy(To, From, Size);
}
FALLBACK void *memmove(void *To, const void *From, size_t Size) {
  return __builtin_memmove(To, From, Size);
}
FALLBACK void *memset(void *To, int Byte, size_t Size) {
  return __builtin_memset(To, Byte, Size);
}

FALLBACK int memcmp(const uint8_t *A, const uint8_t *B, size_t Size) {
  for (size_t I = 0; I != Size; ++I)
    if (A[I] != B[I])
      return A[I] - B[I];
  return 0;
}

FALLBACK size_t strlen(const char *Text) {
  size_t Length = 0;
  while (Text[Length])
    ++Length;
  return Length;
}

FALLBACK int strcmp(const uint8_t *A, const uint8_t *B) {
  for (; *A && *A == *B; ++A)
    ++B;
  return *A - *B;
}
