#include "frontend/Files.h"
#include "frontend/compile/Clang.h"

using namespace llvm;

namespace gpuir {
namespace {

/// LLVM's overlay would also hide the real folders that the extra files lie in,
/// and Clang tells by a folder's identity whether it is searched twice.
class FileOverlay final : public vfs::ProxyFileSystem {
public:
  FileOverlay(IntrusiveRefCntPtr<FileSystem> Base, MemoryFiles Extra)
      : ProxyFileSystem(std::move(Base)), Extra(std::move(Extra)) {}

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    return isExtra(Path) ? Extra->status(Path) : ProxyFileSystem::status(Path);
  }
  bool exists(const Twine &Path) override { return bool(status(Path)); }
  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    return isExtra(Path) ? Extra->openFileForRead(Path)
                         : ProxyFileSystem::openFileForRead(Path);
  }

private:
  bool isExtra(const Twine &Path) const {
    SmallString<256> Storage;
    StringRef Text = Path.toStringRef(Storage);
    return Text == "/gpuir" || Text.starts_with("/gpuir/")
               ? Extra->exists(Text)
               : Text.contains("gpuir-preamble-") && Extra->exists(Text);
  }

  MemoryFiles Extra;
};

} // namespace

MemoryFiles memoryFiles() {
  auto Files = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  std::ignore = Files->setCurrentWorkingDirectory(absolutePath("."));
  return Files;
}

IntrusiveRefCntPtr<vfs::FileSystem>
overlay(IntrusiveRefCntPtr<vfs::FileSystem> Base, const MemoryFiles &Extra) {
  return makeIntrusiveRefCnt<FileOverlay>(std::move(Base), Extra);
}

} // namespace gpuir
