// What becomes of a job, and how a worker tells its parent.

#ifndef GPUIR_FRONTEND_TOOL_RESULT_H
#define GPUIR_FRONTEND_TOOL_RESULT_H

#include "codegen/Unit.h"

namespace gpuir {

enum class Status : uint8_t { Ok, Failed, Skipped };

/// What a worker knows of one unit.
struct UnitReply {
  Status State = Status::Failed;
  bool UsedPreamble = false;
  SymbolReport Symbols;
  /// The rest is for a unit that waits to be linked.
  std::vector<uint8_t> Bitcode;
  UnitSettings Settings;
  std::vector<std::string> LLVMOptions;
};

std::string encode(const std::vector<UnitReply> &Replies);
/// Nothing if \p Bytes are cut short.
std::vector<UnitReply> decode(StringRef Bytes);

/// One unit in one output: a row of the report.
struct UnitResult {
  size_t JobIndex = 0;
  Status State = Status::Failed;
  std::string Output;
  bool UsedPreamble = false;
  double Seconds = 0;
  SymbolReport Symbols;
  std::string Diagnostics;
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_TOOL_RESULT_H
