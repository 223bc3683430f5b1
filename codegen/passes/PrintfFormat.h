// OpenCL's printf formats, which add vectors to C's.

#ifndef GPUIR_CODEGEN_PASSES_PRINTFFORMAT_H
#define GPUIR_CODEGEN_PASSES_PRINTFFORMAT_H

#include "codegen/Support.h"

namespace gpuir {

/// Literal text, then perhaps one conversion.
struct FormatPiece {
  /// With "%%" left as it is.
  std::string Text;
  /// Flags, width and precision.
  std::string Options;
  /// 1 for a scalar.
  unsigned Elements = 1;
  /// What the length modifier says, or 0 without one.
  unsigned Bits = 0;
  /// 0 if the piece is only text.
  char Conversion = 0;

  bool operator==(const FormatPiece &) const = default;
};

Expected<std::vector<FormatPiece>> parseFormat(StringRef Format);

} // namespace gpuir

#endif // GPUIR_CODEGEN_PASSES_PRINTFFORMAT_H
