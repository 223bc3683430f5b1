#include "frontend/cache/Dependencies.h"
#include "frontend/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace gpuir {

std::string digestOf(StringRef Bytes) {
  XXH128_hash_t Hash = xxh3_128bits(arrayRefFromStringRef(Bytes));
  return utohexstr(Hash.high64, /*LowerCase=*/true, /*Width=*/16) +
         utohexstr(Hash.low64, /*LowerCase=*/true, /*Width=*/16);
}

static StringRef kindOf(const ErrorOr<vfs::Status> &Status) {
  return !Status ? "" : Status->isDirectory() ? "folder" : "file";
}

static std::string identityOf(const ErrorOr<vfs::Status> &Status) {
  return Status ? utohexstr(Status->getUniqueID().getDevice()) + ":" +
                      utohexstr(Status->getUniqueID().getFile())
                : "";
}

static std::string listingOf(StringRef Folder) {
  return digestOf(join(listFolder(Folder), "\n"));
}

static SmallString<256> keyOf(Question What, StringRef Path) {
  SmallString<256> Key;
  Key += to_underlying(What);
  Key += Path;
  return Key;
}

const std::string &Disk::keep(Question What, StringRef Path, StringRef Answer) {
  return Known.try_emplace(keyOf(What, Path), Answer).first->second;
}

/// One system call answers two questions.
ErrorOr<vfs::Status> Disk::status(StringRef Path) {
  ErrorOr<vfs::Status> Status = vfs::getRealFileSystem()->status(Path);
  if (Status) {
    keep(Question::Kind, Path, kindOf(Status));
    keep(Question::Identity, Path, identityOf(Status));
  }
  return Status;
}

/// Where there is nothing, the answer is empty.
std::string Disk::ask(Question What, StringRef Path) {
  switch (What) {
  case Question::Kind:
    return kindOf(status(Path)).str();
  case Question::Identity:
    return identityOf(status(Path));
  case Question::Listing:
    return listingOf(Path);
  case Question::RealPath: {
    SmallString<256> Result;
    return sys::fs::real_path(Path, Result) ? "" : std::string(Result);
  }
  case Question::Contents:
    // A pipe can be read only once.
    if (ErrorOr<vfs::Status> Status = status(Path);
        !Status || !Status->isRegularFile())
      return "";
    auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false,
                                      /*IsVolatile=*/true);
    return File ? digestOf((*File)->getBuffer()) : "";
  }
  return "";
}

const std::string &Disk::answer(Question What, StringRef Path) {
  auto Entry = Known.find(keyOf(What, Path));
  return Entry != Known.end() ? Entry->second
                              : keep(What, Path, ask(What, Path));
}

void Dependencies::note(Question What, StringRef Path, StringRef Answer) {
  Consistent &= Answers.try_emplace(to_underlying(What) + Path.str(), Answer)
                    .first->second == Answer;
}

void Dependencies::add(const Dependencies &More) {
  Consistent &= More.Consistent;
  for (const auto &Entry : More.Answers)
    Consistent &= Answers.insert(Entry).first->second == Entry.second;
}

std::vector<StringRef> Dependencies::pathsOf(Question What) const {
  std::vector<StringRef> Paths;
  for (const auto &[Key, Answer] : Answers)
    if (Key.front() == to_underlying(What) && !Answer.empty() &&
        Answer != "folder")
      Paths.push_back(StringRef(Key).drop_front());
  return Paths;
}

std::string Dependencies::encode() const {
  std::string Encoded;
  for (const auto &[Key, Answer] : Answers)
    Encoded.append(Key.c_str(), Key.size() + 1)
        .append(Answer.c_str(), Answer.size() + 1);
  return Encoded;
}

static void forEachAnswer(
    StringRef Encoded,
    function_ref<void(Question, StringRef Path, StringRef Answer)> Visit) {
  while (!Encoded.empty()) {
    auto [Key, Rest] = Encoded.split('\0');
    auto [Answer, Others] = Rest.split('\0');
    if (!Key.empty())
      Visit(Question(Key.front()), Key.drop_front(), Answer);
    Encoded = Others;
  }
}

void Disk::learn(StringRef Encoded) {
  forEachAnswer(Encoded, [&](Question What, StringRef Path, StringRef Answer) {
    if (What == Question::Contents)
      keep(What, Path, Answer);
  });
}

Dependencies Dependencies::decode(StringRef Encoded) {
  Dependencies All;
  forEachAnswer(Encoded, [&](Question What, StringRef Path, StringRef Answer) {
    All.Answers.emplace_hint(All.Answers.end(),
                             to_underlying(What) + Path.str(), Answer);
  });
  return All;
}

std::vector<Dependencies::Change> Dependencies::changes(StringRef Encoded,
                                                        Disk &Now) {
  std::vector<Change> Changes;
  forEachAnswer(Encoded, [&](Question What, StringRef Path, StringRef Answer) {
    if (Now.answer(What, Path) != Answer)
      Changes.push_back({What, Path});
  });
  return Changes;
}

std::string Dependencies::aliasing(StringRef Encoded, Disk &Now) {
  // Clang reads a file once, so its other names have been asked only their
  // kind.
  StringMap<StringRef> FirstName;
  std::string Pairs;
  forEachAnswer(Encoded, [&](Question What, StringRef Path, StringRef Answer) {
    if (What != Question::Kind || Answer != "file")
      return;
    auto [First, IsNew] =
        FirstName.try_emplace(Now.answer(Question::Identity, Path), Path);
    if (!IsNew)
      Pairs += (First->second + "\n" + Path + "\n").str();
  });
  return digestOf(Pairs);
}

namespace {
class RecordedFile final : public vfs::File {
public:
  RecordedFile(std::unique_ptr<vfs::File> Base, std::string Path,
               RecordingFileSystem &Recorder)
      : Base(std::move(Base)), Path(std::move(Path)), Recorder(Recorder) {}

  ErrorOr<vfs::Status> status() override { return Base->status(); }
  ErrorOr<std::string> getName() override { return Base->getName(); }
  std::error_code close() override { return Base->close(); }

  /// A copy, since a mapped file may change under its reader.
  ErrorOr<std::unique_ptr<MemoryBuffer>>
  getBuffer(const Twine &Name, int64_t Size, bool NullTerminated,
            bool /*IsVolatile*/) override {
    auto Buffer =
        Base->getBuffer(Name, Size, NullTerminated, /*IsVolatile=*/true);
    Recorder.Seen.note(Question::Contents, Path,
                       Buffer ? digestOf((*Buffer)->getBuffer()) : "");
    if (Buffer)
      Recorder.BytesRead += (*Buffer)->getBufferSize();
    return Buffer;
  }

private:
  std::unique_ptr<vfs::File> Base;
  std::string Path;
  RecordingFileSystem &Recorder;
};
} // namespace

RecordingFileSystem::RecordingFileSystem(bool IdentitiesMatter,
                                         StringRef Directory)
    : ProxyFileSystem(vfs::getRealFileSystem()),
      Directory(Directory.empty() ? absolutePath(".") : Directory.str()),
      IdentitiesMatter(IdentitiesMatter) {}

std::string RecordingFileSystem::absolute(const Twine &Path) const {
  std::string Text = Path.str();
  return sys::path::is_absolute(Text) ? Text : Directory + "/" + Text;
}

void RecordingFileSystem::note(StringRef Path,
                               const ErrorOr<vfs::Status> &Status) {
  Seen.note(Question::Kind, Path, kindOf(Status));
  if (IdentitiesMatter && Status && Status->isRegularFile())
    Seen.note(Question::Identity, Path, identityOf(Status));
}

ErrorOr<vfs::Status> RecordingFileSystem::status(const Twine &Path) {
  ErrorOr<vfs::Status> Status = ProxyFileSystem::status(Path);
  note(absolute(Path), Status);
  return Status;
}

ErrorOr<std::unique_ptr<vfs::File>>
RecordingFileSystem::openFileForRead(const Twine &Path) {
  ErrorOr<std::unique_ptr<vfs::File>> File =
      ProxyFileSystem::openFileForRead(Path);
  std::string Absolute = absolute(Path);
  if (!File) {
    note(Absolute, File.getError());
    return File;
  }
  note(Absolute, (*File)->status());
  return std::make_unique<RecordedFile>(std::move(*File), std::move(Absolute),
                                        *this);
}

vfs::directory_iterator RecordingFileSystem::dir_begin(const Twine &Folder,
                                                       std::error_code &EC) {
  std::string Absolute = absolute(Folder);
  Seen.note(Question::Listing, Absolute, listingOf(Absolute));
  return ProxyFileSystem::dir_begin(Folder, EC);
}

std::error_code RecordingFileSystem::getRealPath(const Twine &Path,
                                                 SmallVectorImpl<char> &Real) {
  std::error_code EC = ProxyFileSystem::getRealPath(Path, Real);
  Seen.note(Question::RealPath, absolute(Path),
            EC ? "" : StringRef(Real.data(), Real.size()));
  return EC;
}

} // namespace gpuir
