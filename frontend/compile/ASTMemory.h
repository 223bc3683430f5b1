// Where Clang keeps its AST.

#ifndef GPUIR_FRONTEND_COMPILE_ASTMEMORY_H
#define GPUIR_FRONTEND_COMPILE_ASTMEMORY_H

namespace clang {
class ASTContext;
} // namespace clang

namespace gpuir {

/// Makes \p AST allocate from one large, aligned block.
///
/// Clang's OpenMP code generator walks hash tables that are keyed by the
/// addresses of declarations, so its output varies from run to run. In this
/// block, the low bits of an address depend on the source alone. Huge pages
/// also spare the kernel most of its work.
void useAlignedBlock(clang::ASTContext &AST);

} // namespace gpuir

#endif // GPUIR_FRONTEND_COMPILE_ASTMEMORY_H
