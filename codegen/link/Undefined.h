// What a finished module still needs from outside.

#ifndef GPUIR_CODEGEN_LINK_UNDEFINED_H
#define GPUIR_CODEGEN_LINK_UNDEFINED_H

#include "codegen/Support.h"

namespace gpuir {

/// The symbols that \p M uses and that neither it nor the driver defines.
std::vector<std::string> unresolvedSymbols(const llvm::Module &M);

/// Fails for all unresolved symbols at once, but for those of the vendor's
/// device runtime and, in a \p Relocatable module, the program's own.
Error checkComplete(const llvm::Module &M, bool Relocatable);

} // namespace gpuir

#endif // GPUIR_CODEGEN_LINK_UNDEFINED_H
