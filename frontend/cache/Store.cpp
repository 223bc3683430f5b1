#include "frontend/cache/Store.h"
#include "frontend/Files.h"
#include "frontend/cache/Dependencies.h"
#include "frontend/cache/Fields.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <fcntl.h>
#include <sys/stat.h>

using namespace llvm;

namespace gpuir {

/// LLVM's pruning touches only files with this prefix.
static constexpr StringLiteral EntryPrefix = "llvmcache-";

static constexpr StringLiteral CountersKey = "counters-1";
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

uint64_t Store::sizeLimit() {
  uint32_t Megabytes = 5000;
  to_integer(sys::Process::GetEnv("GPUIR_CACHE_MB").value_or(""), Megabytes,
             10);
  return std::max<uint64_t>(Megabytes, 1) * 1'000'000;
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

bool Store::has(StringRef Key) const { return sys::fs::exists(pathOf(Key)); }

std::unique_ptr<MemoryBuffer> Store::get(StringRef Key) const {
  std::string Path = pathOf(Key);
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    return nullptr;
  // Pruning goes by the time of access, which most file systems seldom update.
  const timespec AccessedNow[] = {{0, UTIME_NOW}, {0, UTIME_OMIT}};
  utimensat(AT_FDCWD, Path.c_str(), AccessedNow, 0);
  StringRef Bytes = (*File)->getBuffer();
  if (Bytes.take_front(DigestSize) != digestOf(Bytes.substr(DigestSize)))
    return nullptr;
  return std::make_unique<EntryBuffer>(std::move(*File));
}

bool Store::put(StringRef Key, StringRef Contents) const {
  return !errorToBool(writeFile(pathOf(Key), {digestOf(Contents), Contents}));
}

void Store::prune() const {
  CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = sizeLimit();
  // A folder that cannot be written is no reason for a message.
  if (sys::fs::can_write(Folder))
    pruneCache(Folder, Policy);
}

void Store::withClaim(StringRef Key, function_ref<void()> Work) const {
  // The lock ends with its process, however that ends.
  std::string Path = pathOf(Key) + ".lock";
  int FD = -1;
  if (sys::fs::create_directories(Folder) ||
      sys::fs::openFileForWrite(Path, FD, sys::fs::CD_OpenAlways))
    return;
  if (!sys::fs::tryLockFile(FD, std::chrono::seconds(30))) {
    Work();
    std::ignore = sys::fs::remove(Path);
  }
  std::ignore = sys::Process::SafelyCloseFileDescriptor(FD);
}

Store::Counters Store::counters() const {
  Counters All;
  std::unique_ptr<MemoryBuffer> Entry = get(CountersKey);
  return Entry && decodeFields(Entry->getBuffer(), All) ? All : Counters();
}

void Store::count(const Counters &More) const {
  if (!More.empty())
    withClaim(CountersKey, [&] {
      Counters All = counters();
      for (const auto &[What, Number] : More)
        All[What] += Number;
      put(CountersKey, encodeFields(All));
    });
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
