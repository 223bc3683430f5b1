// Runs each task in a process of its own.
//
// Threads would not do: `-mllvm` options are global, back ends end the process
// on ordinary bad input, and nothing in a process recovers from a stack
// overflow. A fork costs a few milliseconds, and inherits all that the parent
// has prepared. The parent must have no threads.

#ifndef GPUIR_FRONTEND_WORKERS_WORKERS_H
#define GPUIR_FRONTEND_WORKERS_WORKERS_H

#include "codegen/Support.h"

namespace gpuir {

struct WorkerOptions {
  unsigned Parallelism = 1;
  /// For each task; 0 for none.
  double TimeoutSeconds = 0;
};

struct WorkerResult {
  /// What the task returned.
  std::string Reply;
  /// All that it wrote to standard error.
  std::string Log;
  /// How it ended, if not by returning: "crashed (Segmentation fault)".
  std::string Accident;
  double Seconds = 0;
};

/// Calls \p Task with each number below \p Count, in order, in a child; and
/// \p Done in this process, as the children end.
void runInWorkers(size_t Count, const WorkerOptions &Options,
                  llvm::function_ref<std::string(size_t)> Task,
                  llvm::function_ref<void(size_t, WorkerResult)> Done);

} // namespace gpuir

#endif // GPUIR_FRONTEND_WORKERS_WORKERS_H
