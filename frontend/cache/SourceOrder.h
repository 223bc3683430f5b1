// Gives the code generator a precompiled header's definitions in the order in
// which it would have met them in the source.
//
// Clang hands them over in the order in which it happened to write them: a
// namespace's after the file's own, and those of `extern "C"` by their hashes.
// The order of a module's symbols would show that.

#ifndef GPUIR_FRONTEND_CACHE_SOURCEORDER_H
#define GPUIR_FRONTEND_CACHE_SOURCEORDER_H

#include <memory>

namespace clang {
class ASTConsumer;
} // namespace clang

namespace gpuir {

std::unique_ptr<clang::ASTConsumer>
inSourceOrder(std::unique_ptr<clang::ASTConsumer> Generator);

} // namespace gpuir

#endif // GPUIR_FRONTEND_CACHE_SOURCEORDER_H
