// Carries out a plan.

#ifndef GPUIR_FRONTEND_TOOL_RUN_H
#define GPUIR_FRONTEND_TOOL_RUN_H

#include "frontend/tool/Plan.h"
#include "frontend/tool/Result.h"

namespace gpuir {

/// Prints each unit's diagnostics as it ends. The results are in job order.
std::vector<UnitResult> run(const Plan &P, const Options &O);

} // namespace gpuir

#endif // GPUIR_FRONTEND_TOOL_RUN_H
