// One function for each of gpuir's own parsers, which may be given any bytes.
// libFuzzer drives them, and so does a seeded test.

#ifndef GPUIR_TEST_FUZZ_TARGETS_H
#define GPUIR_TEST_FUZZ_TARGETS_H

#include "codegen/Support.h"

namespace gpuir::fuzz {

struct Target {
  StringRef Name;
  /// Aborts if the parser breaks one of its rules.
  void (*Run)(StringRef Input);
  /// Good inputs, to start from, and those that once broke it.
  std::vector<std::string> Seeds;
};

ArrayRef<Target> targets();

} // namespace gpuir::fuzz

#endif // GPUIR_TEST_FUZZ_TARGETS_H
