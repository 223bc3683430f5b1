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

/// The passes of the front end that Clang's driver makes of \p J's command.
Expected<Invocations> planInvocations(const Job &J, const Environment &Env);

/// Files that exist only for Clang, beside those on disk.
using MemoryFiles = llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem>;
MemoryFiles memoryFiles();
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
overlay(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Base,
        const MemoryFiles &Extra);

/// Runs the front end and no pass. The names in the module are logical. For
/// OpenMP, \p OffloadTable is the host pass's.
Expected<CompiledUnit> generateIR(const Job &J, const Environment &Env,
                                  const clang::CompilerInvocation &How,
                                  StringRef OffloadTable = "");

/// The macros that make a compilation depend on more than its files and flags.
inline bool tellsTime(StringRef Macro) {
  return llvm::is_contained({"__DATE__", "__TIME__", "__TIMESTAMP__"}, Macro);
}

} // namespace gpuir

#endif // GPUIR_FRONTEND_COMPILE_CLANG_H
