// What a compilation learned from the file system. Its result is good for as
// long as every one of these answers is still the same.

#ifndef GPUIR_FRONTEND_CACHE_DEPENDENCIES_H
#define GPUIR_FRONTEND_CACHE_DEPENDENCIES_H

#include "codegen/Support.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>

namespace gpuir {

/// A digest of a file's contents. Sizes and times are never trusted.
std::string digestOf(StringRef Bytes);

/// What can be asked about a path.
enum class Question : char {
  /// Is it a file, a folder, or nothing?
  Kind = 'k',
  Contents = 'c',
  Listing = 'l',
  /// Its device and inode.
  Identity = 'i',
  RealPath = 'r'
};

/// The file system as this run first saw it. Workers inherit what their parent
/// has learned, so a header is read once however many results depend on it.
class Disk {
public:
  const std::string &answer(Question What, StringRef Path);
  /// Takes over what a worker of this run has read, as encoded Dependencies.
  void learn(StringRef Encoded);

private:
  /// Leaves an earlier answer as it is.
  const std::string &keep(Question What, StringRef Path, StringRef Answer);
  llvm::ErrorOr<llvm::vfs::Status> status(StringRef Path);
  std::string ask(Question What, StringRef Path);

  llvm::StringMap<std::string> Known;
};

class Dependencies {
public:
  /// \p Path is absolute.
  void note(Question What, StringRef Path, StringRef Answer);
  void add(const Dependencies &More);

  /// False if one question has had two answers: a file changed while it was in
  /// use.
  bool isConsistent() const { return Consistent; }
  std::vector<StringRef> filesRead() const {
    return pathsOf(Question::Contents);
  }
  std::vector<StringRef> filesFound() const { return pathsOf(Question::Kind); }

  std::string encode() const;
  static Dependencies decode(StringRef Encoded);

  struct Change {
    Question What;
    StringRef Path;
  };
  /// The encoded questions that \p Now answers otherwise.
  static std::vector<Change> changes(StringRef Encoded, Disk &Now);

  /// A digest of which of the files read are one file under two names, which is
  /// what `#pragma once` goes by.
  static std::string aliasing(StringRef Encoded, Disk &Now);

private:
  std::vector<StringRef> pathsOf(Question What) const;

  /// By the question's letter and the path.
  std::map<std::string, std::string, std::less<>> Answers;
  bool Consistent = true;
};

/// Records the very bytes that it hands out, so that a file which changes
/// during the compilation cannot be recorded in a state that the compiler did
/// not see.
class RecordingFileSystem final : public llvm::vfs::ProxyFileSystem {
public:
  /// Relative paths are recorded as being in \p Directory, by default the
  /// present one.
  explicit RecordingFileSystem(bool IdentitiesMatter = false,
                               StringRef Directory = "");

  llvm::ErrorOr<llvm::vfs::Status> status(const Twine &Path) override;
  bool exists(const Twine &Path) override { return bool(status(Path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const Twine &Path) override;
  llvm::vfs::directory_iterator dir_begin(const Twine &Folder,
                                          std::error_code &EC) override;
  std::error_code getRealPath(const Twine &Path,
                              llvm::SmallVectorImpl<char> &Real) override;

  std::string absolute(const Twine &Path) const;

  Dependencies Seen;
  uint64_t BytesRead = 0;

private:
  void note(StringRef Path, const llvm::ErrorOr<llvm::vfs::Status> &Status);

  std::string Directory;
  bool IdentitiesMatter;
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_CACHE_DEPENDENCIES_H
