// What gpuir says about a run as a whole.

#ifndef GPUIR_FRONTEND_TOOL_REPORT_H
#define GPUIR_FRONTEND_TOOL_REPORT_H

#include "frontend/tool/Plan.h"
#include "frontend/tool/Result.h"

namespace gpuir {

/// Warns once about each flag that is dropped, however many commands have it.
void warnAboutDroppedFlags(const Plan &P);

/// For --dry-run: each Clang command, and what became of each flag.
void printPlan(const Plan &P, llvm::raw_ostream &Stream);

/// json-configs/schemas/report.schema.json.
std::string formatReport(const Plan &P, const Options &O,
                         ArrayRef<UnitResult> Results);

std::string formatSummary(ArrayRef<UnitResult> Results, double Seconds);

} // namespace gpuir

#endif // GPUIR_FRONTEND_TOOL_REPORT_H
