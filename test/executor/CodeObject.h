// Launches as ROCm's runtime does: by what a code object's metadata says.

#ifndef GPUIR_TEST_EXECUTOR_CODEOBJECT_H
#define GPUIR_TEST_EXECUTOR_CODEOBJECT_H

#include "test/executor/Device.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"

namespace gpuir::executor {

struct ArgumentSegment {
  std::string Bytes;
  /// Of the kernel's own parameters, and of the first hidden one.
  std::vector<size_t> Offsets;
  size_t HiddenOffset = 0;
  /// An HSA kernel dispatch packet.
  std::array<uint16_t, 32> Packet = {};
};

class CodeObject {
public:
  Error load(StringRef Bytes);
  unsigned waveSize();

  /// Local pointers get the memory from \p LocalAddress on.
  Expected<ArgumentSegment> layOut(StringRef Kernel, const Range &Grid,
                                   ArrayRef<Argument> Arguments,
                                   uint32_t LocalAddress);

  /// Prints each record of the printf buffer: its format, then its words.
  void flushPrintf();

private:
  llvm::msgpack::ArrayDocNode list(StringRef Key) {
    return Metadata.getRoot().getMap()[Key].getArray(/*Convert=*/true);
  }

  llvm::msgpack::Document Metadata;
  std::vector<uint32_t> PrintfBuffer;
};

} // namespace gpuir::executor

#endif // GPUIR_TEST_EXECUTOR_CODEOBJECT_H
