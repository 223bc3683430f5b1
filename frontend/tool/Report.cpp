#include "frontend/tool/Report.h"
#include "frontend/Json.h"
#include "frontend/Messages.h"
#include "frontend/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using nlohmann::ordered_json;

namespace gpuir {

static auto droppedFlags(const Job &J) {
  // Of a source without device code, only a flag that asks for some matters.
  return make_filter_range(J.Fates, [&](const FlagFate &Fate) {
    return Fate.What == FlagFate::Kind::Dropped &&
           (J.Lang || StringRef(Fate.Detail).contains("regions"));
  });
}

void warnAboutDroppedFlags(const Plan &P) {
  StringSet<> Seen;
  for (const Job &J : P.Jobs)
    for (const FlagFate &Fate : droppedFlags(J))
      if (Seen.insert(Fate.Flag).second)
        printWarning(J.Name + ": '" + Fate.Flag +
                     "' is dropped: " + Fate.Detail);
}

void printPlan(const Plan &P, raw_ostream &Stream) {
  static constexpr StringRef Verbs[] = {"kept", "mapped", "ignored", "dropped"};
  std::vector<std::vector<StringRef>> Outputs(P.Jobs.size());
  for (const OutputFile &Output : P.Outputs)
    for (size_t Index : Output.Jobs)
      Outputs[Index].emplace_back(Output.Path);

  // All but the commands are comments, so that a shell can run the whole.
  for (auto [J, Paths] : zip(P.Jobs, Outputs)) {
    Stream << "# " << J.Name << (J.ProfileName.empty() ? "" : " for ")
           << J.ProfileName;
    if (!J.isRunnable()) {
      Stream << (J.Problem.empty() ? ": skipped, no device code\n"
                                   : ": fails\n");
      continue;
    }
    Stream << " -> " << join(Paths, ", ") << '\n';
    for (const FlagFate &Fate : J.Fates)
      Stream << formatv("#   {0,-8} {1}", Verbs[to_underlying(Fate.What)],
                        Fate.Flag)
             << (Fate.Detail.empty() ? "" : "  => ") << Fate.Detail << '\n';
    for (const std::string &Library : J.Settings.BuiltinLibraries)
      Stream << formatv("#   {0,-8} {1}\n", "links", Library);
    if (J.Lang != Language::IR)
      Stream << "cd " << shellJoin(J.Directory) << " && "
             << shellJoin(J.ClangCommand) << '\n';
  }
}

/// In the order in which they are searched.
static std::vector<std::string> librariesOf(const Job &J) {
  if (!J.isRunnable())
    return {};
  std::vector<std::string> Paths;
  for (const LibraryFile &Library : J.Platform->Libraries)
    Paths.push_back(Library.Path);
  append_range(Paths, J.Settings.BuiltinLibraries);
  if (J.Lang == Language::OpenMP && !J.Platform->OpenMPRuntime.empty())
    Paths.push_back(J.Platform->OpenMPRuntime);
  return Paths;
}

static ordered_json describe(const UnitResult &Result, const Job &J,
                             const Options &O) {
  static constexpr const char *States[] = {"ok", "failed", "skipped"};
  static constexpr const char *CacheUses[] = {"miss", "headers", "hit"};
  ordered_json Kernels = ordered_json::array();
  for (const Kernel &K : Result.Symbols.Kernels)
    Kernels.push_back({{"name", K.Name},
                       {"source_name", K.SourceName},
                       {"location", K.Location}});
  ordered_json Dropped = ordered_json::array();
  for (const FlagFate &Fate : droppedFlags(J))
    Dropped.push_back(Fate.Flag);
  return {{"source", J.Name},
          {"profile", J.ProfileName},
          {"language", J.Lang ? nameOf(*J.Lang).str() : ""},
          {"status", States[to_underlying(Result.State)]},
          {"output", Result.Output},
          {"cache", O.Cache == CacheMode::Off
                        ? "off"
                        : CacheUses[to_underlying(Result.Cache)]},
          {"seconds", std::round(Result.Seconds * 1000) / 1000},
          {"kernels", Kernels},
          {"renamed", Result.Symbols.Renamed},
          {"unresolved", Result.Symbols.Unresolved},
          {"dropped_flags", Dropped},
          {"headers", J.Headers},
          {"libraries", librariesOf(J)},
          {"diagnostics", withoutColor(Result.Diagnostics)}};
}

std::string formatReport(const Plan &P, const Options &O,
                         ArrayRef<UnitResult> Results) {
  ordered_json Units = ordered_json::array();
  for (const UnitResult &Result : Results) {
    Units.push_back(describe(Result, P.Jobs[Result.JobIndex], O));
    if (O.Shard)
      Units.back()["position"] = P.Jobs[Result.JobIndex].Position;
  }
  ordered_json Report = {
      {"version", 1}, {"llvm", LLVM_VERSION_STRING}, {"units", Units}};
  if (O.Shard)
    Report["shard"] = {O.Shard->Index, O.Shard->Count};
  return printJson(Report);
}

std::string formatSummary(ArrayRef<UnitResult> Results, double Seconds) {
  auto Count = [&](Status State) {
    return count_if(Results,
                    [&](const UnitResult &R) { return R.State == State; });
  };
  return formatv("gpuir: {0} ok, {1} failed, {2} skipped in {3:F1} s\n",
                 Count(Status::Ok), Count(Status::Failed),
                 Count(Status::Skipped), Seconds);
}

} // namespace gpuir
