// Makes code that comes from a library fit the module that it has entered.

#ifndef GPUIR_CODEGEN_LINK_NATURALIZE_H
#define GPUIR_CODEGEN_LINK_NATURALIZE_H

#include "codegen/Options.h"

namespace gpuir {

/// Gives \p F the chip, the features and the floating-point environment of the
/// unit that it was linked into.
void inheritAttributes(llvm::Function &F, const UnitSettings &Settings);

/// Turns a symbol of a spir64 library into one for the GPU. Fails if it uses an
/// address space whose number means something else there.
Error naturalizeSPIR(llvm::GlobalValue &Symbol);

} // namespace gpuir

#endif // GPUIR_CODEGEN_LINK_NATURALIZE_H
