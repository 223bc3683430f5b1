// Clang's driver and front end, run in this process.

#ifndef GPUIR_FRONTEND_COMPILE_CLANG_H
#define GPUIR_FRONTEND_COMPILE_CLANG_H

#include "frontend/compile/Compile.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace gpuir {

using Invocation = std::shared_ptr<clang::CompilerInvocation>;

struct Invocations {
  /// Only OpenMP has one.
  Invocation Host;
  Invocation Device;
};

/// Asks Clang's driver for the front-end jobs of \p J's command. ClangTool is
/// no help here: it runs just one job of an offloading command.
Expected<Invocations> planInvocations(const Job &J);

/// Files that exist only for Clang, beside those on disk.
using MemoryFiles = llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem>;
inline MemoryFiles memoryFiles() {
  return llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
}

/// Runs the front end and no pass. The names in the module are logical.
Expected<CompiledUnit> generateIR(const Job &J, const Invocation &How,
                                  llvm::LLVMContext &Context,
                                  const MemoryFiles &Extra);

struct HostPass {
  std::unique_ptr<llvm::Module> IR;
  /// Whether the user's code has `declare target` functions or variables.
  bool DeclaresTarget = false;
};

Expected<HostPass> runHostPass(const Job &J, const Invocation &How,
                               llvm::LLVMContext &Context);

} // namespace gpuir

#endif // GPUIR_FRONTEND_COMPILE_CLANG_H
