// What only the AST says about a unit's kernels.

#ifndef GPUIR_FRONTEND_COMPILE_KERNELS_H
#define GPUIR_FRONTEND_COMPILE_KERNELS_H

#include "frontend/compile/CompileContext.h"

namespace clang {
class CodeGenerator;
class CompilerInstance;
} // namespace clang

namespace gpuir {

class CodeReuser;

/// The text that follows the source, and asks for the instances \p Names.
std::string requestInstances(ArrayRef<std::string> Names);

/// The kernels whose place in the source is known. Reports an instance that is
/// no kernel, and a unit that has only templates of kernels. \p Stored may be
/// null.
std::vector<Kernel> describeKernels(const clang::CompilerInstance &CI,
                                    clang::CodeGenerator &Generator,
                                    CodeReuser *Stored, const Request &R);

} // namespace gpuir

#endif // GPUIR_FRONTEND_COMPILE_KERNELS_H
