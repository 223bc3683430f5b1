// The constants through which a module configures the OpenMP device runtime.

#ifndef GPUIR_CODEGEN_PASSES_OPENMPGLOBALS_H
#define GPUIR_CODEGEN_PASSES_OPENMPGLOBALS_H

#include "codegen/Unit.h"

namespace gpuir {

/// Makes sure that an OpenMP device module defines `__omp_rtl_debug_kind`: as
/// \p Kind if that is set, else as it already does, else as 0.
void defineDebugKind(llvm::Module &M, std::optional<uint32_t> Kind);

/// Gives each constant one value in all \p Units, whatever their order. Debug
/// bits that any unit asks for are on; an assumption holds if all make it.
void reconcileOpenMPGlobals(llvm::MutableArrayRef<Unit> Units);

} // namespace gpuir

#endif // GPUIR_CODEGEN_PASSES_OPENMPGLOBALS_H
