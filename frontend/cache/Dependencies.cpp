#include "frontend/cache/Dependencies.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace gpuir {

std::string digestOf(StringRef Bytes) {
  XXH128_hash_t Hash = xxh3_128bits(arrayRefFromStringRef(Bytes));
  return utohexstr(Hash.high64, /*LowerCase=*/true, /*Width=*/16) +
         utohexstr(Hash.low64, /*LowerCase=*/true, /*Width=*/16);
}

static bool holds(const std::string &Path, StringRef Answer) {
  if (!is_contained(
          {Dependencies::Absent, Dependencies::Folder, Dependencies::Present},
          Answer)) {
    auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false,
                                      /*IsVolatile=*/true);
    return File && digestOf((*File)->getBuffer()) == Answer;
  }
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status))
    return Answer == Dependencies::Absent;
  return Answer == (sys::fs::is_directory(Status) ? Dependencies::Folder
                                                  : Dependencies::Present);
}

bool Dependencies::stillHold() const {
  return all_of(Answers, [](const auto &Entry) {
    return holds(Entry.first, Entry.second);
  });
}

namespace {
class RecordedFile final : public vfs::File {
public:
  RecordedFile(std::unique_ptr<vfs::File> Base, std::string &Answer)
      : Base(std::move(Base)), Answer(Answer) {}

  ErrorOr<vfs::Status> status() override { return Base->status(); }
  ErrorOr<std::string> getName() override { return Base->getName(); }
  std::error_code close() override { return Base->close(); }

  /// A copy, since a mapped file may change under its reader.
  ErrorOr<std::unique_ptr<MemoryBuffer>>
  getBuffer(const Twine &Name, int64_t Size, bool NullTerminated,
            bool /*IsVolatile*/) override {
    auto Buffer =
        Base->getBuffer(Name, Size, NullTerminated, /*IsVolatile=*/true);
    if (Buffer)
      Answer = digestOf((*Buffer)->getBuffer());
    return Buffer;
  }

private:
  std::unique_ptr<vfs::File> Base;
  std::string &Answer;
};
} // namespace

void RecordingFileSystem::note(const Twine &Path,
                               const ErrorOr<vfs::Status> &Status) {
  const char *Answer = Dependencies::Absent;
  if (Status)
    Answer =
        Status->isDirectory() ? Dependencies::Folder : Dependencies::Present;
  Seen.Answers.try_emplace(Path.str(), Answer);
}

ErrorOr<vfs::Status> RecordingFileSystem::status(const Twine &Path) {
  ErrorOr<vfs::Status> Status = ProxyFileSystem::status(Path);
  note(Path, Status);
  return Status;
}

ErrorOr<std::unique_ptr<vfs::File>>
RecordingFileSystem::openFileForRead(const Twine &Path) {
  ErrorOr<std::unique_ptr<vfs::File>> File =
      ProxyFileSystem::openFileForRead(Path);
  if (!File) {
    note(Path, File.getError());
    return File;
  }
  note(Path, (*File)->status());
  return std::make_unique<RecordedFile>(std::move(*File),
                                        Seen.Answers[Path.str()]);
}

} // namespace gpuir
