// The files that are installed with gpuir, and Clang's.

#ifndef GPUIR_FRONTEND_TOOLCHAIN_DATAFILES_H
#define GPUIR_FRONTEND_TOOLCHAIN_DATAFILES_H

#include "codegen/Support.h"

namespace gpuir {

/// \p Relative below share/gpuir, which is found from the program's own path.
std::string dataPath(const Twine &Relative);

/// The stems of the files in the data folder \p Folder.
std::vector<std::string> dataNames(StringRef Folder);

/// Where stock Clang lives. It is never run: Clang's driver finds its resource
/// headers and the system's C++ library from this path.
StringRef clangPath();

/// The folder whose `include` has Clang's own headers: an installed gpuir's
/// copy, else Clang's.
std::string clangResources();

/// Differs between any two builds of gpuir.
std::string buildId();

} // namespace gpuir

#endif // GPUIR_FRONTEND_TOOLCHAIN_DATAFILES_H
