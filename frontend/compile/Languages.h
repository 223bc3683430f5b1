// The two halves of each language; see Compile.h.

#ifndef GPUIR_FRONTEND_COMPILE_LANGUAGES_H
#define GPUIR_FRONTEND_COMPILE_LANGUAGES_H

#include "frontend/compile/Compile.h"

namespace gpuir {

Error configureOpenMP(Job &J, const Setup &S);
Error configureOpenCL(Job &J, const Setup &S);
Error configureCUDA(Job &J, const Setup &S);
Error configureHIP(Job &J, const Setup &S);
Error configureIR(Job &J, const Setup &S);

Expected<CompiledUnit> compileOpenMP(const Job &J, const Environment &Env);

Expected<CompiledUnit> compileIR(const Job &J, const Environment &Env);
/// For the languages that need nothing but one run of Clang.
Expected<CompiledUnit> compilePlainly(const Job &J, const Environment &Env);

/// The architecture that Clang's driver is told for \p GPU.
std::string clangArchitecture(const Target &GPU);

/// Adds the flags for a C or C++ source that has host code and device code.
void addOffloadFlags(Job &J);

/// Puts \p Flags before the command's own, which so override them.
void addDefaults(Job &J, ArrayRef<std::string> Flags);

// What CUDA and HIP share.

/// Sets \p J up for the headers of runtime-shim/cuda/builtin.
void useBuiltinHeaders(Job &J);
/// Adds the folder of Clang's device versions of <new>, <complex> and others.
void addWrapperFolder(std::vector<std::string> &Flags);
/// Tells Clang the version of CUDA, and of PTX unless the command does.
void addPTXFlags(Job &J, unsigned CudaMajor, unsigned CudaMinor, unsigned PTX);
/// The last step, once the headers are chosen.
void addKernelLanguageFlags(Job &J, const Setup &S);

} // namespace gpuir

#endif // GPUIR_FRONTEND_COMPILE_LANGUAGES_H
