// One source for one profile: all that decides its output, but for the contents
// of files.
//
// A request is made once, by the planner, and afterwards only read. A worker
// compiles from the request alone, and the key of the result in the cache is
// the serialized request. So what can change an output cannot be missing from
// the key, and a field that is not serialized stops the build.

#ifndef GPUIR_FRONTEND_REQUEST_REQUEST_H
#define GPUIR_FRONTEND_REQUEST_REQUEST_H

#include "frontend/request/OptionFields.h"

namespace gpuir {

/// A command for Clang's driver, which stock Clang could run.
struct ClangCommand {
  /// The program, and the flags that are the same for every GPU.
  std::vector<std::string> Flags;
  /// Those that name the GPU. OpenMP's host pass does not depend on them.
  std::vector<std::string> GPUFlags;
  /// The value of -x.
  std::string SourceType;
  /// As Clang is to spell it.
  std::string Source;

  std::vector<std::string> words() const;
};

/// What is the same for all units of a run.
struct RunSettings {
  OutputOptions Output;
  /// How the names of IR inputs are spelled, if the user has said.
  std::optional<AddressMap> InputMap;
  /// A logical qualifier.
  std::string AssumedSpace;
  /// Canonical.
  std::string Root;
  bool StableNames = false;
  /// What has internal linkage in CUDA gets nvcc's symbols.
  bool NvccNames = false;
  bool ColorDiagnostics = false;
  /// The values of --instantiate.
  std::vector<std::string> Instances;
  /// The shell command of --filter.
  std::string Filter;
  /// The variables that a worker has, besides those that only say where
  /// programs and temporary files are.
  std::map<std::string, std::string> Environment;
  /// What Clang's driver finds through PATH, and gpuir's own data.
  std::vector<std::string> Locations;
};

struct Request {
  /// Canonical.
  std::string Source;
  /// The source relative to the root, for messages and the report.
  std::string Name;
  /// The same wherever the project lies, and whatever the output is.
  std::string Id;
  /// The working directory of the command. Canonical.
  std::string Directory;

  ClangCommand Command;
  /// The spellings and values of the flags that only the user may give.
  std::vector<std::string> TrustedValues;
  /// What is known before Clang has run.
  UnitSettings Settings;
  /// The source is written for nvcc.
  bool NvccDialect = false;
  /// Then, the macros that only the project sees: see nvcc/MacroView.h.
  std::map<std::string, std::string> ProjectMacros;
  bool UsesBuiltinHeaders = false;
  /// Then, the include directories that hold a vendor's: see
  /// compile/HiddenHeaders.h.
  std::vector<std::string> VendorIncludes;
  /// Headers that the forced includes bring in. It is a guess, on which only
  /// speed depends.
  std::vector<std::string> ImplicitHeaders;
  /// The command may be for host OpenMP alone; the source will tell.
  bool MaybeHostOnly = false;

  std::shared_ptr<const Platform> Target;
  std::shared_ptr<const RunSettings> Run;

  bool usesNvccNames() const {
    return Run->NvccNames && Settings.Lang == Language::CUDA;
  }

  /// Whether the source may use the `__nvvm_*` builtins on any GPU. ROCm's
  /// headers define some of the names.
  bool hasNVVMBuiltins() const {
    return Settings.Lang == Language::CUDA || UsesBuiltinHeaders;
  }

  /// The key of its result.
  std::string key() const;
  /// Equal for two requests that can share OpenMP's host pass.
  std::string hostPassKey() const;
};

GPUIR_FIELDS(ClangCommand, Flags, GPUFlags, SourceType, Source)
GPUIR_FIELDS(RunSettings, Output, InputMap, AssumedSpace, Root, StableNames,
             NvccNames, ColorDiagnostics, Instances, Filter, Environment,
             Locations)
GPUIR_FIELDS(Request, Source, Name, Id, Directory, Command, TrustedValues,
             Settings, NvccDialect, ProjectMacros, UsesBuiltinHeaders,
             VendorIncludes, ImplicitHeaders, MaybeHostOnly, Target, Run)

} // namespace gpuir

#endif // GPUIR_FRONTEND_REQUEST_REQUEST_H
