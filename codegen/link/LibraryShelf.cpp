#include "codegen/link/LibraryShelf.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace gpuir {

LibraryShelf::LibraryShelf(ArrayRef<std::string> Paths) {
  for (const std::string &Path : Paths) {
    auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
    std::unique_ptr<Module> IR;
    if (!File ||
        errorToBool(
            getOwningLazyBitcodeModule(std::move(*File), Context).moveInto(IR)))
      continue;
    Item &New = Items[Path];
    for (StructType *Struct : IR->getIdentifiedStructTypes()) {
      New.Structs.emplace_back(Struct, Struct->getName());
      Struct->setName("");
    }
    New.IR = std::move(IR);
  }
}

std::unique_ptr<Module> LibraryShelf::take(StringRef Path) {
  Item Taken = std::exchange(Items[Path], {});
  for (auto &[Struct, Name] : Taken.Structs)
    Struct->setName(Name);
  return std::move(Taken.IR);
}

} // namespace gpuir
