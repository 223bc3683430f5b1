// Where each output goes.

#include "frontend/Files.h"
#include "frontend/Names.h"
#include "frontend/tool/Plan.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gpuir {

/// The names, without ending, of the outputs that hold \p J's unit.
static std::vector<std::string> outputNames(Job &J, LinkMode Link) {
  if (Link == LinkMode::All)
    return {"linked"};
  if (Link == LinkMode::ByTarget) {
    erase(J.BuildTargets, "");
    if (J.BuildTargets.empty() && J.Problem.empty())
      J.Problem =
          "--link-by-target: the entry's object file is not in a folder "
          "of a CMake or Meson target";
    return J.BuildTargets;
  }
  StringRef Outside = sys::path::is_absolute(J.Name) ? "_outside" : "";
  return {
      (Outside + J.Name + (J.Variant.empty() ? "" : ".") + J.Variant).str()};
}

static Error checkNoInputIsOverwritten(const Plan &P, const Options &O) {
  StringSet<> Inputs;
  for (const Job &J : P.Jobs)
    Inputs.insert(J.Source);
  for (const Profile &Platform : P.Profiles)
    for (const LibraryFile &Library : Platform.Libraries)
      Inputs.insert(canonicalPath(Library.Path));
  for (const std::string &Path : textFilesRead())
    Inputs.insert(canonicalPath(Path));

  std::vector<StringRef> Written = {O.Report, O.Depfile};
  for (const OutputFile &Output : P.Outputs)
    Written.emplace_back(Output.Path);
  for (StringRef Path : Written)
    if (!Path.empty() && Path != "-" && Inputs.contains(canonicalPath(Path)))
      return fail("the output " + Path + " would overwrite an input");
  return Error::success();
}

Error planOutputs(Plan &P, const Options &O) {
  StringMap<size_t> ByPath;
  for (auto [Index, J] : enumerate(P.Jobs)) {
    if (J.ProfileName.empty())
      continue;
    for (const std::string &Name : outputNames(J, O.Link)) {
      SmallString<256> Path(O.OutDir);
      sys::path::append(Path, J.ProfileName, Name + "." + nameOf(O.Kind));
      auto [Entry, IsNew] = ByPath.try_emplace(Path, P.Outputs.size());
      if (IsNew)
        P.Outputs.push_back({std::string(Path), {}});
      else if (O.Link == LinkMode::None)
        return fail("two sources would both be written to " + Path +
                    "; choose another --root");
      P.Outputs[Entry->second].Jobs.push_back(Index);
    }
  }

  // A source that failed before it had a profile is missing from every module.
  if (O.Link != LinkMode::None)
    for (auto [Index, J] : enumerate(P.Jobs))
      if (J.ProfileName.empty() && !J.Problem.empty())
        for (OutputFile &Output : P.Outputs)
          if (O.Link == LinkMode::All ||
              is_contained(J.BuildTargets, sys::path::stem(Output.Path)) ||
              is_contained(J.BuildTargets, ""))
            Output.Jobs.push_back(Index);

  if (!O.Output.empty()) {
    if (P.Outputs.size() > 1)
      return fail("-o takes one output, but there are " +
                  Twine(P.Outputs.size()) +
                  "; use --out-dir, or --link and one --profile");
    for (OutputFile &Output : P.Outputs)
      Output.Path = O.Output;
  }
  if (O.Output == "-" && O.Report == "-")
    return fail("the output and the report cannot both go to standard output");
  return checkNoInputIsOverwritten(P, O);
}

} // namespace gpuir
