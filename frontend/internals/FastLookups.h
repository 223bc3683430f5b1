// Shorter ways to what Sema asks for all the time, the more so for CUDA, where
// every call is checked against attributes: a declaration's ASTContext, which
// Clang finds by walking up all its scopes; its attributes, which are in a hash
// table of that; and the warnings that are on in a file, which are in a tree.
//
// Relies on: a process having one AST, and on the linker routing these
// functions through this file (--wrap). If one is renamed, the link fails.

#ifndef GPUIR_FRONTEND_INTERNALS_FASTLOOKUPS_H
#define GPUIR_FRONTEND_INTERNALS_FASTLOOKUPS_H

namespace clang {
class ASTContext;
} // namespace clang

namespace gpuir {

void setOnlyAST(clang::ASTContext &AST);

} // namespace gpuir

#endif // GPUIR_FRONTEND_INTERNALS_FASTLOOKUPS_H
