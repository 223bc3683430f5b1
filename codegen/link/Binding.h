// Binding a reference to a definition that was compiled apart from it.
//
// LLVM binds by name alone, and a call through the wrong type is undefined
// behaviour that the optimiser exploits in silence. So types are compared here.

#ifndef GPUIR_CODEGEN_LINK_BINDING_H
#define GPUIR_CODEGEN_LINK_BINDING_H

#include "codegen/Support.h"

namespace gpuir {

/// Fails, with both signatures, unless the uses of \p Reference can soundly be
/// given \p Definition. \p User and \p Definer say where each comes from.
Error checkBinding(const llvm::GlobalValue &Reference, const Twine &User,
                   const llvm::GlobalValue &Definition, const Twine &Definer);

/// Gives the calls of \p F its calling convention and pointer types. They must
/// have passed checkBinding().
void adaptCalls(llvm::Function &F);

/// Makes every use of \p Reference one of \p Definition, and erases it.
void bindTo(llvm::GlobalValue &Reference, llvm::GlobalValue &Definition);

} // namespace gpuir

#endif // GPUIR_CODEGEN_LINK_BINDING_H
