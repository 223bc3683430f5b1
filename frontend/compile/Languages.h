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
Expected<CompiledUnit> compileCUDA(const Job &J, const Environment &Env);
Expected<CompiledUnit> compileIR(const Job &J, const Environment &Env);
/// For the languages that need nothing but one run of Clang.
Expected<CompiledUnit> compilePlainly(const Job &J, const Environment &Env);

/// The architecture that Clang's driver is told for \p GPU.
std::string clangArchitecture(const Target &GPU);

/// Adds the flags for a C or C++ source that has host code and device code.
void addOffloadFlags(Job &J);

} // namespace gpuir

#endif // GPUIR_FRONTEND_COMPILE_LANGUAGES_H
