// What workers do. Each task is the last thing that its process does, so it
// changes directory and global options freely, and frees nothing.

#ifndef GPUIR_FRONTEND_TOOL_TASKS_H
#define GPUIR_FRONTEND_TOOL_TASKS_H

#include "codegen/link/LibraryShelf.h"
#include "frontend/cache/Dependencies.h"
#include "frontend/cache/Store.h"
#include "frontend/tool/Plan.h"
#include "frontend/tool/Result.h"
#include "frontend/tool/SharedDrivers.h"
#include <ctime>

namespace gpuir {

/// What the parent has prepared for all its workers.
struct Workshop {
  Workshop(const Plan &P, const Options &O);

  /// Reads what \p J has in common with others, which its worker then need not.
  void prepareFor(const Job &J);

  const Plan &P;
  const Options &O;
  std::optional<Store> Cache;
  Disk Known;
  SharedDrivers Drivers;
  /// By the list of builtin libraries.
  std::map<std::vector<std::string>, std::unique_ptr<LibraryShelf>> Shelves;
  /// When the run began, by the clock that files get their times from.
  timespec Start = {};
};

/// OpenMP's host pass, for the units that share it.
Reply hostTask(const Job &J, Workshop &Shop);

/// Makes the output of \p J, or its unit if that is to be linked. \p Host may
/// be null.
Reply compileTask(const Job &J, const Reply *Host, Workshop &Shop);

/// Links the units of \p Output, which are among \p Units by job index.
Reply linkTask(const OutputFile &Output, ArrayRef<Product> Units,
               Workshop &Shop);

} // namespace gpuir

#endif // GPUIR_FRONTEND_TOOL_TASKS_H
