// One source for one profile: all that a worker needs, as plain data.

#ifndef GPUIR_FRONTEND_COMMANDS_JOB_H
#define GPUIR_FRONTEND_COMMANDS_JOB_H

#include "frontend/commands/Translation.h"

namespace gpuir {

struct Profile;

inline constexpr StringRef BuiltinHeaders = "builtin";

struct Job {
  /// Canonical.
  std::string Source;
  std::string Root;
  /// The source relative to the root, for messages and the report.
  std::string Name;
  /// The working directory of the command.
  std::string Directory;
  /// Null for a job that is skipped, or fails before it has a profile.
  const Profile *Platform = nullptr;
  std::string ProfileName;
  /// Unset for a source without device code.
  std::optional<Language> Lang;

  /// A whole command for Clang's driver, which stock Clang could run.
  std::vector<std::string> ClangCommand;
  std::vector<FlagFate> Fates;
  /// What is known before Clang has run.
  UnitSettings Settings;
  /// Clang's -x.
  std::string SourceType;
  /// For CUDA and HIP, the folder of the vendor's headers, or BuiltinHeaders.
  std::string Headers;
  /// The forced includes that gpuir adds.
  std::vector<std::string> RuntimeHeaders;
  /// The numbers of the source's leading includes after which to precompile.
  std::vector<unsigned> Forks;
  bool NvccDialect = false;
  /// The command may be for host OpenMP alone; the source will tell.
  bool MaybeHostOnly = false;
  bool StableNames = false;

  /// Tells apart the jobs of a source that is listed with different flags.
  std::string Variant;
  /// The same wherever the project lies, and whatever the output is.
  std::string Id;
  /// The targets of the build system that the source is compiled for.
  std::vector<std::string> BuildTargets;
  /// Its place among the jobs of all shards.
  size_t Position = 0;
  /// Why the job fails without being run, if it does.
  std::string Problem;

  bool isRunnable() const { return Lang && Problem.empty(); }
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_COMMANDS_JOB_H
