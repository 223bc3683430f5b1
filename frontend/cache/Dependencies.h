// What a compilation learned from the file system. Its result is good for as
// long as every one of these answers is still the same.

#ifndef GPUIR_FRONTEND_CACHE_DEPENDENCIES_H
#define GPUIR_FRONTEND_CACHE_DEPENDENCIES_H

#include "codegen/Support.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>

namespace gpuir {

/// A digest of a file's contents. Sizes and times are never trusted.
std::string digestOf(StringRef Bytes);

struct Dependencies {
  /// Path → the digest of what was read there, or one of the answers below.
  std::map<std::string, std::string> Answers;

  static constexpr const char *Absent = "absent";
  static constexpr const char *Folder = "folder";
  /// It was looked for, but not read.
  static constexpr const char *Present = "present";

  bool stillHold() const;
};

/// Records the very bytes that it hands out, so that a file which changes
/// during the compilation cannot be recorded in a state that the compiler did
/// not see.
class RecordingFileSystem final : public llvm::vfs::ProxyFileSystem {
public:
  explicit RecordingFileSystem(llvm::IntrusiveRefCntPtr<FileSystem> Base)
      : ProxyFileSystem(std::move(Base)) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const Twine &Path) override;
  bool exists(const Twine &Path) override { return bool(status(Path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const Twine &Path) override;

  Dependencies Seen;

private:
  void note(const Twine &Path, const llvm::ErrorOr<llvm::vfs::Status> &Status);
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_CACHE_DEPENDENCIES_H
