// What gpuir does besides compiling.

#ifndef GPUIR_FRONTEND_TOOL_SUBCOMMANDS_H
#define GPUIR_FRONTEND_TOOL_SUBCOMMANDS_H

#include "frontend/tool/Options.h"

namespace gpuir {

enum ExitStatus : uint8_t { Success = 0, UnitFailed = 1, BadCall = 2 };

// Each fails if the call is wrong.
Expected<ExitStatus> compileCommand(const Options &O);
Expected<ExitStatus> remangleCommand(const Options &O);
Expected<ExitStatus> profilesCommand(const Options &O);
Expected<ExitStatus> cacheCommand(const Options &O);
Expected<ExitStatus> mergeReportsCommand(const Options &O);
/// In Doctor.cpp.
Expected<ExitStatus> doctorCommand(const Options &O);

} // namespace gpuir

#endif // GPUIR_FRONTEND_TOOL_SUBCOMMANDS_H
