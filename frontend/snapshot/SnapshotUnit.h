// One pass over one source, in the terms of snapshots: what it has in common
// with other units, and what is its own.

#ifndef GPUIR_FRONTEND_SNAPSHOT_SNAPSHOTUNIT_H
#define GPUIR_FRONTEND_SNAPSHOT_SNAPSHOTUNIT_H

#include "frontend/cache/RecordingFileSystem.h"
#include "frontend/snapshot/Manifest.h"
#include "frontend/snapshot/ScannedSource.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace gpuir {

/// Where the engine would like snapshots, by the index of the boundary.
struct SnapshotPlan {
  /// Other units of this run go the same way up to these.
  std::vector<unsigned> Shared;
  /// Whether the cache has room for snapshots that serve this unit alone, when
  /// it is next edited.
  bool KeepsOwn = false;
  IncludeChanges Includes;
};

struct SnapshotInput {
  /// The front end's arguments, and what Clang has made of them.
  ArrayRef<std::string> Arguments;
  const clang::CompilerInvocation &Invocation;
  /// All else that the pass has been set up with.
  std::string Settings;
  std::string ModuleName;
  /// For OpenMP's device pass.
  StringRef OffloadTable;
  const IncludeChanges &Includes;
  /// The compiler's macros whose values depend on the file that asks, and not
  /// on the place: see nvcc/MacroView.h.
  std::vector<std::string> ExchangedMacros;
  RecordingFileSystem &Files;
};

struct SnapshotUnit : SnapshotInput {
  /// Gives nothing unless snapshots are known to be exact for this command.
  static std::optional<SnapshotUnit> describe(SnapshotInput Input);

  /// As the command spells it.
  std::string SourcePath;
  /// The answer to FileQuery::Stamp.
  std::string SourceStamp;
  std::unique_ptr<llvm::MemoryBuffer> Original;
  ScannedSource Source;

  MacroOptions Macros;
  PrefixMapOptions PrefixMaps;
  std::vector<SearchDirectory> Directories;
  SearchDirectory SourceDirectory;
  SearchDirectory WorkingDirectory;
  /// A digest of all that must be the same in every user of a snapshot.
  std::string CommonOptions;
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_SNAPSHOT_SNAPSHOTUNIT_H
