// Makes Clang a stand-in for nvcc, as far as that goes.

#ifndef GPUIR_FRONTEND_COMPILE_NVCCDIALECT_H
#define GPUIR_FRONTEND_COMPILE_NVCCDIALECT_H

#include "frontend/compile/Compile.h"

namespace clang {
class DiagnosticConsumer;
class DiagnosticOptions;
} // namespace clang

namespace gpuir {

struct CudaToolkit;

/// Adds nvcc's predefined macros, and the header that supplies what only nvcc
/// declares.
void addNvccEnvironment(Job &J, const Setup &S, const CudaToolkit &Toolkit);

/// Turns the annotations that stand for `__managed__` and `__maxnreg__` into
/// what the back end reads.
void applyNvccAnnotations(llvm::Module &M);

/// Prints diagnostics as Clang does, with a note under each error that nvcc is
/// known not to give.
std::unique_ptr<clang::DiagnosticConsumer>
explainNvccDifferences(llvm::raw_ostream &Stream,
                       clang::DiagnosticOptions &Options);

} // namespace gpuir

#endif // GPUIR_FRONTEND_COMPILE_NVCCDIALECT_H
