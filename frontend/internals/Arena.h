// A heap at a fixed address, for a process whose memory can be saved and mapped
// again by another: see ProcessImage.h.
//
// The linker routes the program's calls of malloc() here (--wrap), which covers
// LLVM, Clang and the C++ library since they are linked statically. The C
// library keeps its own heap for itself, and free() takes blocks of either.
//
// Relies on: static linking, and no second thread while the arena is in use.
// If the addresses are taken or cannot be mapped, isAvailable() is false and
// all memory comes from the C library; gpuir then makes no snapshots.

#ifndef GPUIR_FRONTEND_INTERNALS_ARENA_H
#define GPUIR_FRONTEND_INTERNALS_ARENA_H

#include "llvm/ADT/ArrayRef.h"

namespace gpuir::arena {

bool isAvailable();

/// Chooses where new blocks come from. The arena is in use when the program
/// starts, so that what static constructors allocate lies in it.
void setInUse(bool InUse);

/// All that has been handed out, freed or not.
llvm::MutableArrayRef<char> used();

/// Never again hands out any of the first \p Size bytes, which cover used().
void freeze(size_t Size);

/// Ends used() at a page's end, and forgets the small blocks that are free.
/// Pages that stay untouched need not be saved again.
void startNewPage(size_t PageSize);

/// Maps the heap up to \p End, for a restored image to be copied in.
bool mapUpTo(const char *End);

/// Address ranges beside the heap, which are the same in every process.
enum class Region : uint8_t { AST, Stack };
/// Maps the region on the first call. Empty if that fails.
llvm::MutableArrayRef<char> map(Region Which);

} // namespace gpuir::arena

#endif // GPUIR_FRONTEND_INTERNALS_ARENA_H
