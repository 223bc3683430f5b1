// Changes to Clang's calls of the OpenMP runtime that hold only for gpuir's.

#ifndef GPUIR_CODEGEN_PASSES_OPENMPCALLS_H
#define GPUIR_CODEGEN_PASSES_OPENMPCALLS_H

#include "codegen/Support.h"

namespace gpuir {

/// Without `dist_schedule`, Clang asks for chunks of one iteration for each
/// thread, and so starts a parallel region, with its barriers, for every
/// iteration. This lets the runtime give each team a single chunk.
void leaveDistributionToRuntime(llvm::Module &M);

/// Where the lanes of a wave run in lockstep, one that spins for a lock stops
/// the one that holds it. This makes the lanes take turns from an
/// omp_set_lock() to its omp_unset_lock(), as Clang does for `critical`.
void takeLocksLaneByLane(llvm::Module &M);

} // namespace gpuir

#endif // GPUIR_CODEGEN_PASSES_OPENMPCALLS_H
