// The words by which users name languages and kinds of output.

#ifndef GPUIR_FRONTEND_NAMES_H
#define GPUIR_FRONTEND_NAMES_H

#include "codegen/Options.h"

namespace gpuir {

/// In the order of Language.
inline constexpr StringRef LanguageNames[] = {"openmp", "opencl", "cuda", "hip",
                                              "ir"};
/// In the order of OutputKind. Each is also the ending of such a file.
inline constexpr StringRef OutputKindNames[] = {"bc",    "ll",  "ptx",
                                                "cubin", "asm", "hsaco"};

inline StringRef nameOf(Language Lang) {
  return LanguageNames[llvm::to_underlying(Lang)];
}
inline StringRef nameOf(OutputKind Kind) {
  return OutputKindNames[llvm::to_underlying(Kind)];
}

} // namespace gpuir

#endif // GPUIR_FRONTEND_NAMES_H
