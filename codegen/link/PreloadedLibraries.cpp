#include "codegen/link/PreloadedLibraries.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace gpuir {

/// Bitcode lists all the names that its context knows, and reading a library's
/// index adds that library's. So every context starts with those of the usual
/// libraries, and those that a unit's code may bring in any order.
static std::unique_ptr<LLVMContext> newContext() {
  auto Context = std::make_unique<LLVMContext>();
  for (StringRef Kind :
       {"heapallocsite", "srcloc", "gpuir.place",
        "amdgpu.no.fine.grained.memory", "amdgpu.no.remote.memory",
        "amdgpu.ignore.denormal.mode"})
    std::ignore = Context->getMDKindID(Kind);
  for (StringRef Scope :
       {"agent", "workgroup", "wavefront", "cluster", "one-as", "agent-one-as",
        "workgroup-one-as", "wavefront-one-as", "singlethread-one-as", "block",
        "device"})
    Context->getOrInsertSyncScopeID(Scope);
  return Context;
}

static size_t countNames(const LLVMContext &Context) {
  SmallVector<StringRef> Kinds;
  SmallVector<StringRef> Scopes;
  SmallVector<StringRef> Tags;
  Context.getMDKindNames(Kinds);
  Context.getSyncScopeNames(Scopes);
  Context.getOperandBundleTags(Tags);
  return Kinds.size() + Scopes.size() + Tags.size();
}

bool hasUnusualNames(const LLVMContext &Context) {
  return countNames(Context) != countNames(*newContext());
}

PreloadedLibraries::PreloadedLibraries() : Context(newContext()) {}

PreloadedLibraries::PreloadedLibraries(ArrayRef<std::string> Paths,
                                       vfs::FileSystem &Files)
    : PreloadedLibraries() {
  for (const std::string &Path : Paths) {
    auto File = Files.getBufferForFile(Path, /*FileSize=*/-1,
                                       /*RequiresNullTerminator=*/false);
    std::unique_ptr<Module> IR;
    if (!File ||
        errorToBool(getOwningLazyBitcodeModule(std::move(*File), *Context)
                        .moveInto(IR)))
      continue;
    Item &New = Items[Path];
    for (StructType *Struct : IR->getIdentifiedStructTypes()) {
      New.Structs.emplace_back(Struct, Struct->getName());
      Struct->setName("");
    }
    New.IR.emplace(std::move(IR));
  }
  if (hasUnusualNames(*Context)) {
    Items.clear();
    Context = newContext();
  }
}

std::optional<IndexedModule> PreloadedLibraries::take(StringRef Path) {
  Item Taken = std::move(Items[Path]);
  Items.erase(Path);
  for (auto &[Struct, Name] : Taken.Structs)
    Struct->setName(Name);
  return std::move(Taken.IR);
}

} // namespace gpuir
