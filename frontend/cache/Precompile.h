// Builds a preamble, and watches for what a precompiled header would not
// preserve.

#ifndef GPUIR_FRONTEND_CACHE_PRECOMPILE_H
#define GPUIR_FRONTEND_CACHE_PRECOMPILE_H

#include "frontend/cache/Preamble.h"
#include "frontend/compile/Clang.h"

namespace gpuir {

struct PreambleRequest {
  /// Its input is the preamble's main file, and it loads the parent, if there
  /// is one.
  Invocation How;
  MemoryFiles Files;
  /// The unit's. The parent's used macros are left out of the invocation.
  MacroOptions Macros;
  /// For each line of the main file, the step that it belongs to.
  std::vector<unsigned> StepOfLine;
  bool SkipsLibraryTemplates;
};

/// Fills in \p P, of which the steps are set, and returns the precompiled
/// header. That is null if it would not be faithful, or would not pay.
std::unique_ptr<llvm::MemoryBuffer> precompile(const PreambleRequest &Request,
                                               Preamble &P);

} // namespace gpuir

#endif // GPUIR_FRONTEND_CACHE_PRECOMPILE_H
