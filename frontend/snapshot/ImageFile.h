// A process image in the cache.
//
// An image that continues another has most of its pages in common with it. So
// each is an index, which says for every page where it is stored, and a file of
// only the pages that have changed.

#ifndef GPUIR_FRONTEND_SNAPSHOT_IMAGEFILE_H
#define GPUIR_FRONTEND_SNAPSHOT_IMAGEFILE_H

#include "frontend/cache/Store.h"
#include "frontend/internals/ProcessImage.h"

namespace gpuir {

class ResidentImage;

/// Keeps the index of the image that this process has last loaded or saved.
class ImageFile {
public:
  explicit ImageFile(const Store &Cache) : Cache(Cache) {}

  /// Sets the coroutine up from the image. Fails if a part is missing or
  /// damaged.
  [[nodiscard]] bool load(StringRef Key, ResidentImage &Resident);
  /// Returns the image's key, or nothing if it cannot be written.
  std::string save(const image::State &State);

  uint64_t BytesWritten = 0;

private:
  friend class ResidentImage;

  struct Page {
    uint64_t Hash;
    /// The index of its file, and its place there in pages.
    uint32_t File;
    uint32_t Position;
  };
  /// The file of a page of zeros, which is neither stored nor read. Most are
  /// the spare capacity of large vectors.
  static constexpr uint32_t NoFile = -1;

  static bool read(ArrayRef<Page> Pages, ArrayRef<FileDescriptor> Files,
                   llvm::MutableArrayRef<char> Range);

  struct Index {
    std::vector<std::string> FileKeys;
    /// For each range of the image.
    std::vector<std::vector<Page>> Tables;
  };

  struct Mapped {
    Index Pages;
    image::State State;
  };
  /// Reads the image's ranges to their addresses.
  static std::optional<Mapped> map(const Store &Cache, StringRef Key);

  const Store &Cache;
  Index Last;
};

/// An image that a parent process holds at its addresses, where it has no use
/// for them itself. Its workers get the pages from fork(), and need not read
/// them.
class ResidentImage {
public:
  void load(const Store &Cache, StringRef Key);
  /// To write to a page that is shared costs more than a fresh one.
  void drop();

private:
  friend class ImageFile;

  std::string Key;
  std::optional<ImageFile::Mapped> Image;
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_SNAPSHOT_IMAGEFILE_H
