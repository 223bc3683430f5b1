#ifndef GPUIR_TEST_UNIT_TESTING_H
#define GPUIR_TEST_UNIT_TESTING_H

#include "codegen/Support.h"
#include <gmock/gmock.h>

namespace gpuir {

/// The value, or the error's message after "error: ".
inline std::string outcome(Expected<std::string> Result) {
  return Result ? *Result : "error: " + toString(Result.takeError());
}

} // namespace gpuir

#endif // GPUIR_TEST_UNIT_TESTING_H
