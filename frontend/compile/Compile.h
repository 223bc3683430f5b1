// From a command to a Job, and from a Job to IR. Each language has one file,
// which holds both halves.

#ifndef GPUIR_FRONTEND_COMPILE_COMPILE_H
#define GPUIR_FRONTEND_COMPILE_COMPILE_H

#include "codegen/Unit.h"
#include "frontend/cache/Dependencies.h"
#include "frontend/commands/Job.h"

namespace gpuir {

struct SharedJobs;
class Store;
class Toolchain;

/// What a job's command is completed from, in the parent.
struct Setup {
  const Translation &Command;
  /// All architectures that the source is compiled for.
  ArrayRef<std::string> Architectures;
  Toolchain &Tools;
  bool LinkLibraries;
};

/// Adds to \p J the flags and libraries that its language and profile call for.
Error configure(Job &J, const Setup &S);

/// What OpenMP's host pass finds out.
struct HostPass {
  std::string OffloadTable;
  bool HasDeviceCode = false;
  /// The source may choose its directives by the GPU.
  bool DependsOnGPU = false;
};

/// What a compilation notes on its way.
struct Observations {
  bool UsedPreamble = false;
  /// Clang has found an error in the source. Other failures may be the
  /// machine's.
  bool Rejected = false;
  /// Why the same files and flags might give another result, if they might.
  std::string Unrepeatable;
};

/// What a job runs in, in its worker.
struct Environment {
  llvm::function_ref<llvm::LLVMContext &()> NewContext;
  /// Null without a cache.
  const Store *Cache;
  Disk &Known;
  /// All that Clang reads, it reads through this.
  llvm::IntrusiveRefCntPtr<RecordingFileSystem> Files;
  Observations &Notes;
  /// How the names of IR inputs are spelled, if the user has said.
  std::optional<AddressMap> InputMap;
  std::string AssumedSpace;
  /// Null unless another worker has run the host pass.
  const HostPass *Host = nullptr;
  /// Null unless another worker has run the driver on this form of command.
  const SharedJobs *Driver = nullptr;
};

struct CompiledUnit : Unit {
  /// The command's -mllvm options.
  std::vector<std::string> LLVMOptions;
};

/// The unit has no module if the source turns out to have no device code.
Expected<CompiledUnit> compile(const Job &J, const Environment &Env);

/// Whether later stages may read files for \p U that nobody records.
bool mayReadOtherFiles(const CompiledUnit &U);

Expected<HostPass> runHostPass(const Job &J, const Environment &Env);
/// Equal for two OpenMP jobs that can share a host pass, unless that
/// DependsOnGPU.
std::string describeHostPass(const Job &J);

/// Sets LLVM's global options, for the rest of this process.
Error applyLLVMOptions(ArrayRef<std::string> Options);

/// Reads a .ll or .bc file, and checks that it is valid IR.
Expected<std::unique_ptr<llvm::Module>> readModule(StringRef Path,
                                                   llvm::LLVMContext &Context);

/// The architecture that the IR in \p Path was compiled for, or its vendor's
/// default.
Expected<std::string> architectureOfModule(StringRef Path);

} // namespace gpuir

#endif // GPUIR_FRONTEND_COMPILE_COMPILE_H
