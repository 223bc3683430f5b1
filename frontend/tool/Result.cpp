#include "frontend/tool/Result.h"
#include "frontend/cache/Fields.h"

namespace gpuir {

static void fields(auto &Do, Kernel &K) {
  Do(K.Name, K.SourceName, K.Location);
}
static void fields(auto &Do, SymbolReport &S) {
  Do(S.Kernels, S.Renamed, S.Unresolved);
}
static void fields(auto &Do, OptimizerOptions &O) {
  Do(O.Level, O.SizeLevel, O.UnrollLoops, O.VectorizeLoops, O.VectorizeSLP,
     O.FuseAlways, O.WarnAboutPragmas);
}
static void fields(auto &Do, MathModes &M) {
  Do(M.FlushDenormals, M.FiniteOnly, M.Unsafe, M.PreciseSqrt, M.Divide);
}
static void fields(auto &Do, UnitSettings &S) {
  Do(S.Lang, S.Relocatable, S.Optimizer, S.Math, S.MaxRegisters,
     S.RestrictKernelPointers, S.DebugKind, S.BuiltinLibraries, S.Builtins,
     S.FunctionAttributes, S.AssemblerFlags);
}
static void fields(auto &Do, HostPass &H) {
  Do(H.OffloadTable, H.HasDeviceCode, H.DependsOnGPU);
}
static void fields(auto &Do, Product &P) {
  Do(P.State, P.Bytes, P.Symbols, P.Settings, P.LLVMOptions, P.Host,
     P.Diagnostics);
}
static void fields(auto &Do, Reply &R) {
  Do(R.Made, R.Notes.UsedPreamble, R.Notes.Rejected, R.Notes.Unrepeatable,
     R.Files);
}

std::string encode(const Product &Made) { return encodeFields(Made); }
std::string encode(const Reply &Answer) { return encodeFields(Answer); }
std::string encode(const UnitSettings &Settings) {
  return encodeFields(Settings);
}
bool decode(StringRef Bytes, Product &Made) {
  return decodeFields(Bytes, Made);
}
bool decode(StringRef Bytes, Reply &Answer) {
  return decodeFields(Bytes, Answer);
}

} // namespace gpuir
