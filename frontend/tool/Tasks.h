// What workers do. Each task is the last thing that its process does, so it
// changes directory and global options freely, and frees nothing.

#ifndef GPUIR_FRONTEND_TOOL_TASKS_H
#define GPUIR_FRONTEND_TOOL_TASKS_H

#include "frontend/tool/Plan.h"
#include "frontend/tool/Result.h"

namespace gpuir {

/// Compiles \p J. Writes its output to \p Path, which is absolute or "-"; or
/// without a path, returns the unit for linking.
UnitReply compileTask(const Job &J, StringRef Path, const Plan &P,
                      const Options &O);

/// Links the units of \p Output, which are among \p Units by job index. Returns
/// a reply for each job of the output, or nothing if the link fails.
std::vector<UnitReply> linkTask(const OutputFile &Output,
                                ArrayRef<UnitReply> Units, const Plan &P);

} // namespace gpuir

#endif // GPUIR_FRONTEND_TOOL_TASKS_H
