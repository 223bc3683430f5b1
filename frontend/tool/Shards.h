// --shard: one run's units, spread over several machines.

#ifndef GPUIR_FRONTEND_TOOL_SHARDS_H
#define GPUIR_FRONTEND_TOOL_SHARDS_H

#include "frontend/tool/Plan.h"

namespace gpuir {

/// Removes from \p P the jobs of the other shards.
void keepShard(Plan &P, ShardChoice Shard);

/// The report that a single run would have written, from those of all its
/// shards.
Expected<std::string> mergeReports(ArrayRef<std::string> Paths);

} // namespace gpuir

#endif // GPUIR_FRONTEND_TOOL_SHARDS_H
