// Precompiles the headers that every unit of a language is made to include.
//
// Clang's own check of a precompiled header is not enough: it accepts one that
// was built without one of the unit's -D flags, and then compiles other code.
// Here the key holds every option, except for the macros and search folders
// that are *proven* not to matter; see Preamble. Units that differ only in
// those share one entry, which is what makes the cache pay in real projects.

#ifndef GPUIR_FRONTEND_CACHE_HEADERCACHE_H
#define GPUIR_FRONTEND_CACHE_HEADERCACHE_H

#include "frontend/cache/Preamble.h"
#include "frontend/cache/Store.h"

namespace gpuir {

/// Makes \p Invocation load its first forced includes, \p Headers, precompiled,
/// from files that it adds to \p Files. Builds them if need be. Changes nothing
/// if they cannot be had at once: parsing them takes no longer than waiting.
std::optional<Preamble> usePreamble(const Store &Cache,
                                    ArrayRef<std::string> Headers,
                                    clang::CompilerInvocation &Invocation,
                                    llvm::vfs::InMemoryFileSystem &Files);

} // namespace gpuir

#endif // GPUIR_FRONTEND_CACHE_HEADERCACHE_H
