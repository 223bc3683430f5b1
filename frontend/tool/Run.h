// Carries out a plan.

#ifndef GPUIR_FRONTEND_TOOL_RUN_H
#define GPUIR_FRONTEND_TOOL_RUN_H

#include "frontend/tool/Depfile.h"
#include "frontend/tool/Plan.h"
#include "frontend/tool/Result.h"

namespace gpuir {

/// Prints each unit's diagnostics as it ends. The results are in job order. \p
/// Inputs may be null.
std::vector<UnitResult> run(Plan &P, const Options &O, Depfile *Inputs);

} // namespace gpuir

#endif // GPUIR_FRONTEND_TOOL_RUN_H
