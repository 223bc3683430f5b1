// The directives at the top of a source, which is what can be precompiled of
// it.

#ifndef GPUIR_FRONTEND_CACHE_SOURCEPREFIX_H
#define GPUIR_FRONTEND_CACHE_SOURCEPREFIX_H

#include "codegen/Support.h"

namespace gpuir {

/// An #include with the #defines before it, or a whole #if that holds one.
struct PrefixStep {
  /// As written, without the comments between the directives.
  std::string Text;
  /// For each line of the text, its line in the source.
  std::vector<unsigned> Lines;
  /// The names in its includes.
  std::vector<std::string> Names;
  /// The offset in the source after it.
  unsigned End = 0;
};

/// Stops at the first token, and at the first directive whose effect depends on
/// where it stands. \p Source ends in a null byte, beyond its size.
std::vector<PrefixStep> scanPrefix(StringRef Source);

/// Takes a list of steps for each unit. Returns for each the numbers of steps
/// after which fewer units go the same way.
std::vector<std::vector<unsigned>>
findForks(ArrayRef<std::vector<uint64_t>> Units);

} // namespace gpuir

#endif // GPUIR_FRONTEND_CACHE_SOURCEPREFIX_H
