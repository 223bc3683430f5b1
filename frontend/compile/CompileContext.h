// What a request is compiled in, within its worker, and what comes of it.

#ifndef GPUIR_FRONTEND_COMPILE_COMPILECONTEXT_H
#define GPUIR_FRONTEND_COMPILE_COMPILECONTEXT_H

#include "codegen/Unit.h"
#include "frontend/cache/RecordingFileSystem.h"
#include "frontend/request/Request.h"
#include "frontend/snapshot/SnapshotUnit.h"

namespace gpuir {

class PreloadedLibraries;
class ResidentImage;
struct SharedJobs;
class Store;

/// Each level includes those before it. None changes an output or a diagnostic.
enum class Shortcuts : uint8_t {
  None,
  /// Units share the work of Clang's driver, OpenMP's host pass and the indices
  /// of libraries.
  SharedWork,
  /// The front end goes on from a snapshot.
  Snapshots,
  /// It leaves out the instantiations that are known to have no effect.
  SkippedInstantiations,
  /// It takes the code of unchanged templates from the last compilation.
  StoredCode,
};

/// What OpenMP's host pass finds out.
struct HostPass {
  std::string OffloadTable;
  bool HasDeviceCode = false;
  /// The source may choose its directives by the GPU.
  bool DependsOnGPU = false;
};

/// A place where a source has been read as nvcc does and Clang would not.
struct Repair {
  /// "file:line".
  std::string Location;
  std::string Kind;

  auto operator<=>(const Repair &) const = default;
};

/// What a compilation notes on its way.
struct Observations {
  bool UsedSnapshot = false;
  /// The key of the image that it has gone on from.
  std::string LoadedImage;
  bool SkippedInstantiations = false;
  bool UsedStoredCode = false;
  uint64_t BytesCached = 0;
  /// Of the optimiser and of the back end together.
  uint64_t PartsReused = 0;
  uint64_t PartsCompiled = 0;
  /// Set if a shortcut has turned out not to be exact: the level to try next.
  std::optional<Shortcuts> RetryWith;
  /// That is so only with the includes that have been moved or cut.
  bool IncludeChangesFailed = false;
  /// Clang has found an error in the source. Other failures may be the
  /// machine's.
  bool Rejected = false;
  /// Why the same files and flags might give another result, if they might.
  std::string Unrepeatable;
  /// Options that have reached the front end in spite of the planner.
  std::vector<std::string> DroppedFlags;
  std::vector<Repair> Repairs;
};

GPUIR_FIELDS(Repair, Location, Kind)
GPUIR_FIELDS(HostPass, OffloadTable, HasDeviceCode, DependsOnGPU)
GPUIR_FIELDS(Observations, UsedSnapshot, LoadedImage, SkippedInstantiations,
             UsedStoredCode, BytesCached, PartsReused, PartsCompiled, RetryWith,
             IncludeChangesFailed, Rejected, Unrepeatable, DroppedFlags,
             Repairs)

struct CompileContext {
  /// All that Clang reads is noted here.
  llvm::IntrusiveRefCntPtr<RecordingFileSystem> Files;
  FileStateCache &Known;
  Shortcuts Allowed = Shortcuts::None;
  /// Not null if snapshots are allowed.
  const Store *Cache = nullptr;
  SnapshotPlan Snapshots;
  /// Null unless another worker has run the driver on this form of command.
  const SharedJobs *Driver = nullptr;
  /// For OpenMP's device pass.
  const HostPass *Host = nullptr;
  /// The image that the parent process holds.
  ResidentImage *Resident = nullptr;
  /// Called before the first thing whose crash a plain compile might not have.
  llvm::function_ref<void()> OnSnapshot;

  /// Holds the context of the unit's module. It may be null beforehand, and
  /// lives as long as the process.
  PreloadedLibraries *Libraries = nullptr;
  Observations Notes;
};

struct CompiledUnit : Unit {
  /// The command's -mllvm options.
  std::vector<std::string> LLVMOptions;
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_COMPILE_COMPILECONTEXT_H
