// Test cases in piglit's format: a comment at the top of an OpenCL file.
//
//   [test]
//   kernel_name: scale
//   global_size: 4 0 0
//   arg_in:  1 float 2.5
//   arg_out: 0 buffer float[4] 0 2.5 5 7.5 tolerance 1 ulp

#ifndef GPUIR_TEST_EXECUTOR_CASES_H
#define GPUIR_TEST_EXECUTOR_CASES_H

#include "test/executor/Device.h"
#include <map>

namespace gpuir::executor {

/// A scalar or vector type of OpenCL.
struct ValueType {
  enum class Kind : uint8_t { Signed, Unsigned, Real } Is = Kind::Unsigned;
  unsigned Bytes = 1;
  unsigned Elements = 1;

  /// A vector of three is stored as one of four.
  unsigned slots() const { return Elements == 3 ? 4 : Elements; }
};

struct CaseArgument {
  enum class Kind : uint8_t { Value, Buffer, Null, Image } Is = Kind::Value;
  ValueType Type;
  /// As it lies in memory.
  std::string Bytes;
  double Tolerance = 0;
  bool InUlps = false;
  /// An image's layout, without the address of its data.
  std::string Descriptor;

  /// How \p Actual differs from this argument's value; empty if it does not.
  std::string compare(StringRef Actual) const;
};

struct Case {
  std::string Name;
  std::string Kernel;
  /// A local size of 0 leaves the choice to the host.
  Range Grid = {.Local = {}};
  bool ExpectsFailure = false;
  std::map<unsigned, CaseArgument> Inputs, Outputs;
};

Expected<std::vector<Case>> parseCases(StringRef Source);

} // namespace gpuir::executor

#endif // GPUIR_TEST_EXECUTOR_CASES_H
