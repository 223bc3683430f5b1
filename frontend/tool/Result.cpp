// A worker is a fork of its parent, so the format needs no version.

#include "frontend/tool/Result.h"
#include <nlohmann/json.hpp>

using nlohmann::json;

template <typename T> struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(json &Out, const std::optional<T> &Value) {
    Out = Value ? json(*Value) : json();
  }
  static void from_json(const json &In, std::optional<T> &Value) {
    Value = In.is_null() ? std::nullopt : std::optional(In.get<T>());
  }
};

template <> struct nlohmann::adl_serializer<std::vector<uint8_t>> {
  static void to_json(json &Out, const std::vector<uint8_t> &Bytes) {
    Out = json::binary(Bytes);
  }
  static void from_json(const json &In, std::vector<uint8_t> &Bytes) {
    Bytes = In.get_binary();
  }
};

namespace gpuir {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Kernel, Name, SourceName, Location)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SymbolReport, Kernels, Renamed, Unresolved)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OptimizerOptions, Level, SizeLevel,
                                   UnrollLoops, VectorizeLoops, VectorizeSLP,
                                   FuseAlways, WarnAboutPragmas)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MathModes, FlushDenormals, FiniteOnly,
                                   Unsafe, PreciseSqrt, Divide)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UnitSettings, Lang, Relocatable, Optimizer,
                                   Math, MaxRegisters, RestrictKernelPointers,
                                   DebugKind, BuiltinLibraries, Builtins,
                                   FunctionAttributes, AssemblerFlags)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UnitReply, State, UsedPreamble, Symbols,
                                   Bitcode, Settings, LLVMOptions)

std::string encode(const std::vector<UnitReply> &Replies) {
  std::string Bytes;
  json::to_msgpack(json(Replies), Bytes);
  return Bytes;
}

std::vector<UnitReply> decode(StringRef Bytes) {
  json Replies = json::from_msgpack(Bytes.begin(), Bytes.end(), /*strict=*/true,
                                    /*allow_exceptions=*/false);
  return Replies.is_array() ? Replies.get<std::vector<UnitReply>>()
                            : std::vector<UnitReply>();
}

} // namespace gpuir
