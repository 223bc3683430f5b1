// What becomes of a job, and how a worker tells its parent.

#ifndef GPUIR_FRONTEND_TOOL_RESULT_H
#define GPUIR_FRONTEND_TOOL_RESULT_H

#include "frontend/compile/Compile.h"

namespace gpuir {

enum class Status : uint8_t { Ok, Failed, Skipped };

/// What a task has made.
struct Product {
  Status State = Status::Failed;
  /// An output, or a unit that waits to be linked.
  std::string Bytes;
  /// One for each unit.
  std::vector<SymbolReport> Symbols;
  /// For a unit that waits to be linked.
  UnitSettings Settings;
  std::vector<std::string> LLVMOptions;
  /// For a host pass that several units share.
  HostPass Host;
  std::string Diagnostics;
};

struct Reply {
  Product Made;
  Observations Notes;
  /// Encoded Dependencies.
  std::string Files;
};

std::string encode(const Product &Made);
std::string encode(const Reply &Answer);
std::string encode(const UnitSettings &Settings);
[[nodiscard]] bool decode(StringRef Bytes, Product &Made);
[[nodiscard]] bool decode(StringRef Bytes, Reply &Answer);

enum class CacheUse : uint8_t { Miss, Headers, Hit };

/// One unit in one output: a row of the report.
struct UnitResult {
  size_t JobIndex = 0;
  Status State = Status::Failed;
  std::string Output;
  CacheUse Cache = CacheUse::Miss;
  double Seconds = 0;
  SymbolReport Symbols;
  std::string Diagnostics;
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_TOOL_RESULT_H
