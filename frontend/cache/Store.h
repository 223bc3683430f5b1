// The cache folder: entries that are whole or absent, for any number of
// processes at once. Whatever goes wrong here costs only time.

#ifndef GPUIR_FRONTEND_CACHE_STORE_H
#define GPUIR_FRONTEND_CACHE_STORE_H

#include "codegen/Support.h"
#include "llvm/Support/MemoryBuffer.h"

namespace gpuir {

class Store {
public:
  explicit Store(std::string Folder) : Folder(std::move(Folder)) {}

  /// $GPUIR_CACHE_DIR, else `gpuir` in the user's cache folder, else nothing.
  static std::string defaultFolder();

  /// Null if the entry is missing or damaged.
  std::unique_ptr<llvm::MemoryBuffer> get(StringRef Key) const;
  void put(StringRef Key, StringRef Contents) const;

  /// Runs \p Work unless another process is at work on \p Key, or the folder
  /// cannot be written.
  void ifUnclaimed(StringRef Key, llvm::function_ref<void()> Work) const;

  struct Usage {
    size_t Entries = 0;
    uint64_t Bytes = 0;
  };
  Usage usage() const;
  Error clear() const;

private:
  std::string pathOf(StringRef Key) const;
  std::vector<std::string> entryPaths() const;

  std::string Folder;
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_CACHE_STORE_H
