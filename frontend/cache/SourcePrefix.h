// The directives at the top of a source, which is what can be precompiled of
// it.
//
// A header that defines kernels cannot be precompiled. If the source comes to
// one of its own, the prefix goes on with the directives at the top of that.

#ifndef GPUIR_FRONTEND_CACHE_SOURCEPREFIX_H
#define GPUIR_FRONTEND_CACHE_SOURCEPREFIX_H

#include "codegen/Support.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace gpuir {

/// An #include with the #defines before it, or a whole #if that holds one.
struct PrefixStep {
  /// As written, without the comments between the directives.
  std::string Text;
  /// For each line of the text, its line in the file.
  std::vector<unsigned> Lines;
  /// The names in its includes.
  std::vector<std::string> Names;
  /// The index of its file, and its offsets there.
  unsigned File = 0;
  unsigned Begin = 0;
  unsigned End = 0;
};

struct PrefixFile {
  std::string Path;
  std::string Text;
  /// The macro of its include guard. That is no step: the steps hold only if
  /// none of them has to do with it.
  std::string Guard;
  /// The line that includes the next file.
  unsigned IncludesNextAt = 0;
};

struct SourcePrefix {
  /// The source, and then each header that the one before it includes.
  std::vector<PrefixFile> Files;
  std::vector<PrefixStep> Steps;
};

/// Stops at the first code other than a namespace alias, and at the first
/// directive whose effect depends on where it stands.
SourcePrefix scanPrefix(StringRef Source, llvm::vfs::FileSystem &Disk);

/// Takes a list of steps for each unit. Returns for each the numbers of steps
/// after which fewer units go the same way.
std::vector<std::vector<unsigned>>
findForks(ArrayRef<std::vector<uint64_t>> Units);

} // namespace gpuir

#endif // GPUIR_FRONTEND_CACHE_SOURCEPREFIX_H
