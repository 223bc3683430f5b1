// Paths and whole files.

#ifndef GPUIR_FRONTEND_FILES_H
#define GPUIR_FRONTEND_FILES_H

#include "codegen/Support.h"
#include <set>

namespace gpuir {

/// \p Path, seen from \p Directory, or else from the working directory.
std::string absolutePath(const Twine &Path, StringRef Directory = "");

/// Like absolutePath(), but with the folders' symbolic links resolved, so that
/// two spellings of one place compare equal. The file itself may be a link.
std::string canonicalPath(const Twine &Path, StringRef Directory = "");

/// \p Path relative to \p Folder, if it lies in it. Both are canonical.
std::optional<StringRef> pathBelow(StringRef Path, StringRef Folder);

/// The entries of \p Folder, sorted with numbers in numerical order.
std::vector<std::string> listFolder(const Twine &Folder);

/// The first of \p Candidates that exists, or nothing.
std::string firstExisting(ArrayRef<std::string> Candidates);

inline constexpr uint64_t LargestText = uint64_t(64) << 20;
inline constexpr uint64_t LargestDatabase = uint64_t(4) << 30;

/// The contents of a text file as UTF-8, without a byte-order mark.
Expected<std::string> readText(StringRef Path, uint64_t MaxBytes = LargestText);
/// All that this process has read that way: its profiles, maps, database and
/// options files.
std::set<std::string> &textFilesRead();

/// Replaces \p Path in one step, or leaves it as it is. "-" is standard output.
Error writeFile(StringRef Path, ArrayRef<StringRef> Contents);
inline Error writeFile(StringRef Path, StringRef Contents) {
  return writeFile(Path, ArrayRef(Contents));
}

} // namespace gpuir

#endif // GPUIR_FRONTEND_FILES_H
