// What the targets' intrinsics, and the functions that a driver supplies, do.

#ifndef GPUIR_TEST_EXECUTOR_INTRINSICS_H
#define GPUIR_TEST_EXECUTOR_INTRINSICS_H

#include "test/executor/Machine.h"
#include <functional>

namespace gpuir::executor {

/// One call. Every value travels as its bits, zero-extended.
struct Operands {
  static constexpr unsigned Most = 4;
  Machine &GPU;
  std::array<uint64_t, Most> Bits;
  /// Which call in the program this is.
  unsigned Site;
  /// Whether the first operand is a double rather than a float.
  bool IsDouble;

  uint32_t u32(unsigned I) const { return Bits[I]; }
  double real(unsigned I) const {
    return IsDouble ? std::bit_cast<double>(Bits[I])
                    : std::bit_cast<float>(u32(I));
  }
  /// \p Value in the type of the first operand.
  uint64_t result(double Value) const {
    return IsDouble ? std::bit_cast<uint64_t>(Value)
                    : std::bit_cast<uint32_t>(static_cast<float>(Value));
  }
};

using Behaviour = std::function<uint64_t(const Operands &)>;

/// \p Name is an intrinsic's without its types. Empty if it is not known.
Behaviour behaviourOf(StringRef Name);

} // namespace gpuir::executor

#endif // GPUIR_TEST_EXECUTOR_INTRINSICS_H
