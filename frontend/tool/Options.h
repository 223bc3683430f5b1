// gpuir's command line, checked and as plain data.

#ifndef GPUIR_FRONTEND_TOOL_OPTIONS_H
#define GPUIR_FRONTEND_TOOL_OPTIONS_H

#include "codegen/Options.h"

namespace gpuir {

enum class LinkMode : uint8_t { None, All, ByTarget };

enum class CacheMode : uint8_t { Off, Headers, All };

struct ShardChoice {
  unsigned Index = 0;
  unsigned Count = 1;
};

struct Options {
  /// Sources, or with a database what to select from it.
  std::vector<std::string> Inputs;
  std::string Database;
  std::vector<std::string> Profiles;
  std::vector<std::string> FlagsBefore;
  std::vector<std::string> FlagsAfter;
  std::string Optimization;
  std::optional<uint32_t> DebugKind;

  OutputKind Kind = OutputKind::Bitcode;
  std::string Output;
  std::string OutDir = "gpuir-out";
  std::string Root;
  std::string Report;
  std::string Depfile;

  std::optional<AddressMap> Map;
  std::optional<AddressMap> InputMap;
  /// A logical qualifier.
  std::string AssumedSpace;
  std::vector<LibraryFile> Libraries;
  LinkMode Link = LinkMode::None;
  bool LinkLibraries = false;
  bool StableNames = false;
  bool Cleanup = true;

  unsigned Jobs = 1;
  double TimeoutSeconds = 0;
  CacheMode Cache = CacheMode::All;
  std::optional<ShardChoice> Shard;
  std::string CudaPath;
  std::string RocmPath;

  bool DryRun = false;
  bool Verbose = false;
  bool Help = false;
  bool Version = false;

  /// The words of the options that bear on how a unit is compiled.
  std::vector<std::string> UnitWords;
};

/// With \p Remangling, --from and --to stand for --input-map and --address-map.
Expected<Options> parseOptions(ArrayRef<const char *> Args, bool Remangling);

void printHelp();

} // namespace gpuir

#endif // GPUIR_FRONTEND_TOOL_OPTIONS_H
