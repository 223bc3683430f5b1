#include "frontend/cache/Store.h"
#include "frontend/Files.h"
#include "frontend/cache/Dependencies.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace gpuir {

/// LLVM's pruning touches only files with this prefix.
static constexpr StringLiteral EntryPrefix = "llvmcache-";
static constexpr uint64_t MaxBytes = uint64_t(2) << 30;
/// An entry starts with the digest of the rest.
static constexpr size_t DigestSize = 32;

std::string Store::defaultFolder() {
  if (std::optional<std::string> Chosen =
          sys::Process::GetEnv("GPUIR_CACHE_DIR");
      Chosen && !Chosen->empty())
    return absolutePath(*Chosen);
  SmallString<128> Caches;
  return sys::path::cache_directory(Caches) ? absolutePath(Caches + "/gpuir")
                                            : "";
}

std::string Store::pathOf(StringRef Key) const {
  return (Folder + "/" + EntryPrefix + Key).str();
}

namespace {
class EntryBuffer final : public MemoryBuffer {
public:
  explicit EntryBuffer(std::unique_ptr<MemoryBuffer> Whole)
      : File(std::move(Whole)) {
    init(File->getBufferStart() + DigestSize, File->getBufferEnd(),
         /*RequiresNullTerminator=*/false);
  }
  BufferKind getBufferKind() const override { return File->getBufferKind(); }

private:
  std::unique_ptr<MemoryBuffer> File;
};
} // namespace

std::unique_ptr<MemoryBuffer> Store::get(StringRef Key) const {
  auto File = MemoryBuffer::getFile(pathOf(Key), /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    return nullptr;
  StringRef Bytes = (*File)->getBuffer();
  if (Bytes.take_front(DigestSize) != digestOf(Bytes.substr(DigestSize)))
    return nullptr;
  return std::make_unique<EntryBuffer>(std::move(*File));
}

void Store::put(StringRef Key, StringRef Contents) const {
  consumeError(writeFile(pathOf(Key), digestOf(Contents) + Contents.str()));
  CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(60);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = MaxBytes;
  pruneCache(Folder, Policy);
}

void Store::ifUnclaimed(StringRef Key, function_ref<void()> Work) const {
  // The lock ends with its process, however that ends.
  std::string Path = pathOf(Key) + ".lock";
  int FD = -1;
  if (sys::fs::create_directories(Folder) ||
      sys::fs::openFileForWrite(Path, FD, sys::fs::CD_OpenAlways))
    return;
  if (!sys::fs::tryLockFile(FD)) {
    Work();
    std::ignore = sys::fs::remove(Path);
  }
  std::ignore = sys::Process::SafelyCloseFileDescriptor(FD);
}

std::vector<std::string> Store::entryPaths() const {
  std::vector<std::string> Paths = listFolder(Folder);
  erase_if(Paths, [](StringRef Path) {
    return !sys::path::filename(Path).starts_with(EntryPrefix);
  });
  return Paths;
}

Store::Usage Store::usage() const {
  Usage Total;
  for (const std::string &Path : entryPaths())
    if (uint64_t Size = 0; !sys::fs::file_size(Path, Size) && Size != 0) {
      ++Total.Entries;
      Total.Bytes += Size;
    }
  return Total;
}

Error Store::clear() const {
  for (const std::string &Path : entryPaths())
    if (std::error_code EC = sys::fs::remove(Path))
      return createFileError(Path, EC);
  return Error::success();
}

} // namespace gpuir
