// The architecture names that stand for others: `native`, `all`, `all-major`.

#ifndef GPUIR_FRONTEND_TOOLCHAIN_ARCHITECTURES_H
#define GPUIR_FRONTEND_TOOLCHAIN_ARCHITECTURES_H

#include "codegen/Options.h"

namespace gpuir {

struct CudaToolkit;

/// The GPUs of this machine.
Expected<std::vector<std::string>> nativeArchitectures();

/// What `-arch=all` or `-arch=all-major` means to \p Toolkit's nvcc.
std::vector<std::string> allArchitectures(const CudaToolkit &Toolkit,
                                          bool MajorOnly);

} // namespace gpuir

#endif // GPUIR_FRONTEND_TOOLCHAIN_ARCHITECTURES_H
