#include "frontend/snapshot/ImageFile.h"
#include "frontend/cache/Dependencies.h"
#include "frontend/support/Serialization.h"
#include "llvm/Support/xxhash.h"
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;
using gpuir::image::PageSize;

namespace gpuir {

static uint64_t hashOf(const char *Page) {
  return xxh3_64bits(StringRef(Page, PageSize));
}

static void clear(MutableArrayRef<char> Range) {
  constexpr size_t HugePage = 2 << 20;
  madvise(Range.data(), alignTo(Range.size(), HugePage), MADV_DONTNEED);
}

/// Copying costs less than the page faults of a mapping would, since the heap
/// is in huge pages. And what is checked is what is used.
bool ImageFile::read(ArrayRef<Page> Pages, ArrayRef<FileDescriptor> Files,
                     MutableArrayRef<char> Range) {
  // So much is still in the processor's cache when it is checked.
  constexpr size_t LongestRun = 64;
  for (char *To = Range.data(); !Pages.empty();) {
    const Page &First = Pages.front();
    if (First.File == NoFile) {
      To += PageSize;
      Pages = Pages.drop_front();
      continue;
    }
    size_t Count = 1;
    while (Count != std::min(Pages.size(), LongestRun) &&
           Pages[Count].File == First.File &&
           Pages[Count].Position == First.Position + Count)
      ++Count;
    if (pread(Files[First.File].get(), To, Count * PageSize,
              off_t(First.Position) * PageSize) != ssize_t(Count * PageSize))
      return false;
    for (const Page &P : Pages.take_front(Count))
      if (hashOf(std::exchange(To, To + PageSize)) != P.Hash)
        return false;
    Pages = Pages.drop_front(Count);
  }
  return true;
}

std::optional<ImageFile::Mapped> ImageFile::map(const Store &Cache,
                                                StringRef Key) {
  std::optional<FileDescriptor> IndexFile = Cache.openPrivate(Key);
  std::string Bytes = IndexFile ? IndexFile->readAll() : "";
  Mapped Image;
  std::vector<StringRef> Packed;
  if (digestOf(Bytes) != Key ||
      !deserialize(Bytes, Image.State.Small, Image.Pages.FileKeys, Packed))
    return std::nullopt;

  std::vector<FileDescriptor> Files;
  for (const std::string &FileKey : Image.Pages.FileKeys) {
    std::optional<FileDescriptor> File = Cache.openPrivate(FileKey);
    if (!File)
      return std::nullopt;
    Files.push_back(std::move(*File));
  }
  std::vector<uint64_t> Sizes;
  for (StringRef Table : Packed) {
    std::vector<Page> &Own =
        Image.Pages.Tables.emplace_back(Table.size() / sizeof(Page));
    copy(Table, reinterpret_cast<char *>(Own.data()));
    Sizes.push_back(Own.size() * PageSize);
  }
  Image.State.Ranges = image::mapRanges(Sizes);
  if (Image.State.Ranges.empty())
    return std::nullopt;
  for (auto [Table, Range] : zip(Image.Pages.Tables, Image.State.Ranges)) {
    clear(Range);
    if (!read(Table, Files, Range))
      return std::nullopt;
  }
  return Image;
}

bool ImageFile::load(StringRef Key, ResidentImage &Resident) {
  std::optional<Mapped> Image;
  if (Resident.Key == Key)
    Image.swap(Resident.Image);
  Resident.drop();
  if (!Image)
    Image = map(Cache, Key);
  if (!Image || !image::restore(Image->State.Small))
    return false;
  Last = std::move(Image->Pages);
  return true;
}

void ResidentImage::load(const Store &Cache, StringRef Wanted) {
  if (Image && Key == Wanted)
    return;
  drop();
  Key = Wanted;
  if (image::isSupported())
    Image = ImageFile::map(Cache, Key);
}

void ResidentImage::drop() {
  if (Image)
    for_each(Image->State.Ranges, clear);
  Image.reset();
}

std::string ImageFile::save(const image::State &State) {
  auto &[FileKeys, Tables] = Last;
  std::vector<StringRef> Changed;
  std::vector<StringRef> Packed;
  uint32_t Count = 0;
  uint64_t HashOfZeros = hashOf(std::array<char, PageSize>().data());
  Tables.resize(State.Ranges.size());
  for (auto [Table, Range] : zip(Tables, State.Ranges)) {
    size_t Known = Table.size();
    Table.resize(Range.size() / PageSize);
    for (auto [Number, P] : enumerate(Table)) {
      const char *Bytes = &Range[Number * PageSize];
      uint64_t Hash = hashOf(Bytes);
      if (Number < Known && P.Hash == Hash)
        continue;
      if (Hash == HashOfZeros) {
        P = {Hash, NoFile};
        continue;
      }
      P = {Hash, uint32_t(FileKeys.size()), Count++};
      if (!Changed.empty() && Changed.back().end() == Bytes)
        Changed.back() = {Changed.back().data(),
                          Changed.back().size() + PageSize};
      else
        Changed.emplace_back(Bytes, PageSize);
    }
    Packed.emplace_back(reinterpret_cast<const char *>(Table.data()),
                        Table.size() * sizeof(Page));
  }
  FileKeys.push_back(digestOf(serialize(FileKeys, Packed)));
  std::string Bytes = serialize(State.Small, FileKeys, Packed);
  std::string Key = digestOf(Bytes);
  BytesWritten += Count * PageSize + Bytes.size();
  if (Cache.putPrivate(FileKeys.back(), Changed) &&
      Cache.putPrivate(Key, StringRef(Bytes)))
    return Key;
  FileKeys.clear();
  Tables.clear();
  return "";
}

} // namespace gpuir
