// What the later stages need to know, and only Clang's AST and options say.

#ifndef GPUIR_FRONTEND_COMPILE_DESCRIBE_H
#define GPUIR_FRONTEND_COMPILE_DESCRIBE_H

#include "frontend/compile/CompileContext.h"

namespace clang {
class ASTContext;
class CodeGenerator;
class CompilerInstance;
class Decl;
class DeclContext;
} // namespace clang

namespace gpuir {

void describeSettings(const clang::CompilerInstance &CI,
                      clang::CodeGenerator &Generator, UnitSettings &Settings);

/// Visits the declarations in and below \p Scope that the user wrote, and the
/// instances of their templates.
void forEachUserDecl(const clang::DeclContext &Scope,
                     llvm::function_ref<void(const clang::Decl &)> Visit);

/// Static and anonymous kernels and variables. Clang makes them external, so
/// that the host can find them.
std::vector<std::string> privateSymbols(clang::CodeGenerator &Generator);

/// The mangled names of the functions that the user's source declares, used or
/// not, and that share their plain name with another.
std::vector<std::string> declaredOverloads(clang::ASTContext &AST);

/// Whether the user's source has anything in `declare target`.
bool declaresTarget(const clang::ASTContext &AST);

/// Canonical, and relative to the root if it is below that.
std::string describeFile(StringRef File, const Request &R);
/// "file:line".
std::string describePlace(StringRef File, unsigned Line, const Request &R);

} // namespace gpuir

#endif // GPUIR_FRONTEND_COMPILE_DESCRIBE_H
