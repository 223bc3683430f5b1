// Takes out of a module what tells in which order Clang has emitted it, and
// what else it has emitted and dropped. A module with stored code in it (see
// docs/cache.md) then has the bytes of one that is compiled plainly.

#ifndef GPUIR_CODEGEN_PASSES_CANONICALFORM_H
#define GPUIR_CODEGEN_PASSES_CANONICALFORM_H

#include "codegen/Support.h"

namespace llvm {
class StructType;
} // namespace llvm

namespace gpuir {

/// Whether the module would have \p Symbol if nothing referred to it.
bool isEmittedAnyway(const llvm::GlobalValue &Symbol);

/// The symbols that are emitted anyway keep their order, and so do the static
/// variables of each function. All other symbols, all uses and the numbers of
/// types follow a walk from those, and what that does not reach is removed.
/// Equal private constants become one.
void canonicalize(llvm::Module &M);

/// Sorts `llvm.used` and `llvm.compiler.used` by name.
void sortUsedLists(llvm::Module &M);

/// The name without the number that LLVM adds to make it unique.
StringRef stemOf(const llvm::StructType &Type);
/// LLVM takes those numbers from one counter, for all types that it has seen.
/// This counts the types of each stem that \p M has.
void renumberTypes(llvm::Module &M);

} // namespace gpuir

#endif // GPUIR_CODEGEN_PASSES_CANONICALFORM_H
