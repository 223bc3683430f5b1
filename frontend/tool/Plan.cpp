#include "frontend/tool/Plan.h"
#include "codegen/target/Vendor.h"
#include "frontend/Files.h"
#include "frontend/Messages.h"
#include "frontend/Names.h"
#include "frontend/compile/Compile.h"
#include "frontend/tool/Shards.h"
#include "frontend/tool/Sources.h"
#include "frontend/toolchain/Architectures.h"
#include "frontend/toolchain/DataFiles.h"
#include "frontend/toolchain/Toolchain.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include <set>

using namespace llvm;

namespace gpuir {
namespace {

class Planner {
public:
  explicit Planner(const Options &O) : O(O), Tools(O.CudaPath, O.RocmPath) {}

  Expected<Plan> run();

private:
  Expected<const Profile *> adopt(Expected<Profile> Loaded);
  Error loadRequestedProfiles();
  Expected<const Profile *> profileFor(StringRef Arch);
  Expected<std::vector<std::string>> architecturesOf(const SourceEntry &Entry);
  std::string fingerprint(const SourceEntry &Entry) const;
  void addJobs(const SourceEntry &Entry, Job Common);
  Error completeJob(Job &J, const SourceEntry &Entry,
                    ArrayRef<std::string> Architectures);

  const Options &O;
  Toolchain Tools;
  Plan P;
  std::string Root;
  std::vector<const Profile *> Requested;
  StringMap<const Profile *> ByArchitecture;
};

} // namespace

/// Reads the flags that \p Platform has for \p Lang.
static Expected<Translation> flagsOf(const Profile &Platform, StringRef Lang) {
  Translation T;
  T.Directory = canonicalPath(".");
  for (StringRef Key : {StringRef("all"), Lang})
    if (auto Flags = Platform.Flags.find(Key.str());
        Flags != Platform.Flags.end())
      if (Error E = translateUserFlags(Flags->second, T))
        return fail("profile " + Platform.Name + ": flags." + Key + ": " +
                    toString(std::move(E)));
  if (!T.Sources.empty())
    return fail("profile " + Platform.Name + ": flags: '" +
                T.Sources.front().Path + "' is no Clang flag");
  return T;
}

/// Applies the command line to a profile, and keeps it.
Expected<const Profile *> Planner::adopt(Expected<Profile> Loaded) {
  if (!Loaded)
    return Loaded.takeError();
  if (O.Map)
    Loaded->Map = *O.Map;
  if (O.LinkLibraries)
    Loaded->OpenMPRuntime = openMPRuntime(Loaded->GPU.Triple);
  if (!O.Cleanup)
    Loaded->CleanupPasses.clear();
  Loaded->Libraries.insert(Loaded->Libraries.begin(), O.Libraries.begin(),
                           O.Libraries.end());
  if (!Vendor::of(Loaded->GPU).canEmit(O.Kind))
    return fail("the profile " + Loaded->Name + " is for " +
                Loaded->GPU.Triple.getArchName() + ", which has no " +
                nameOf(O.Kind) + " output");
  for (const LibraryFile &Library : Loaded->Libraries)
    if (!sys::fs::is_regular_file(Library.Path))
      return fail("the library " + Library.Path + " does not exist");
  for (StringRef Lang : LanguageNames)
    if (Error E = flagsOf(*Loaded, Lang).takeError())
      return E;
  return &P.Profiles.emplace_back(std::move(*Loaded));
}

Error Planner::loadRequestedProfiles() {
  for (const std::string &Name : O.Profiles) {
    Expected<const Profile *> Loaded = adopt(loadProfile(Name));
    if (!Loaded)
      return Loaded.takeError();
    auto Namesake = find_if(
        Requested, [&](auto *Other) { return Other->Name == (*Loaded)->Name; });
    if (Namesake == Requested.end())
      Requested.push_back(*Loaded);
    else if (describe(**Namesake) != describe(**Loaded))
      return fail("two different profiles are named '" + (*Loaded)->Name +
                  "'; give one of them another \"name\"");
  }
  return Error::success();
}

Expected<const Profile *> Planner::profileFor(StringRef Arch) {
  const Profile *&Known = ByArchitecture[Arch];
  if (!Known)
    if (Error E = adopt(profileForArchitecture(Arch)).moveInto(Known))
      return E;
  return Known;
}

/// The architectures to compile \p Entry for when the user has named none.
Expected<std::vector<std::string>>
Planner::architecturesOf(const SourceEntry &Entry) {
  std::vector<std::string> Names;
  for (const std::string &Arch : Entry.Command->Architectures) {
    if (Arch == "native") {
      Expected<std::vector<std::string>> Native = nativeArchitectures();
      if (!Native)
        return Native;
      append_range(Names, *Native);
    } else if (Arch == "all" || Arch == "all-major") {
      const CudaToolkit *Toolkit = Tools.cuda(Entry.Command->ToolkitHint);
      if (!Toolkit)
        return fail("what '" + Arch +
                    "' architectures are depends on the CUDA "
                    "toolkit, and none was found; name one with --cuda-path");
      append_range(Names, allArchitectures(*Toolkit, Arch == "all-major"));
    } else {
      Names.push_back(Arch);
    }
  }
  if (!Names.empty())
    return Names;

  if (Entry.Lang == Language::IR) {
    if (Error E =
            architectureOfModule(Entry.Path).moveInto(Names.emplace_back()))
      return E;
    return Names;
  }
  bool ForAMD = Entry.Lang == Language::HIP || !nvidia().canEmit(O.Kind);
  Names.emplace_back((ForAMD ? amd() : nvidia()).defaultArchitecture());
  return Names;
}

/// Equal for two entries of a source if they compile it alike, wherever the
/// project lies.
std::string Planner::fingerprint(const SourceEntry &Entry) const {
  const Translation &T = *Entry.Command;
  std::string Text = Entry.Argument.Type + Entry.Problem +
                     (T.OpenMP ? "+" : "-") + (T.NvccDialect ? "+" : "-");
  for (const std::string &Flag :
       concat<const std::string>(T.Flags, T.DeviceFlags))
    Text += '\0' + Flag;
  // Some flags end up in the settings instead.
  for (const FlagFate &Fate : T.Fates)
    if (Fate.What != FlagFate::Kind::Ignored && Fate.Detail != "the profile")
      Text += '\0' + Fate.Flag;
  // A relative path means something else in another directory.
  Text += '\0' + T.Directory;
  return Root == "/" ? Text : join(split(Text, Root), "");
}

Error Planner::completeJob(Job &J, const SourceEntry &Entry,
                           ArrayRef<std::string> Architectures) {
  if (!sys::fs::exists(J.Source))
    return fail("no such file");
  if (!sys::fs::is_directory(J.Directory))
    return fail("the entry's directory " + J.Directory + " does not exist");
  Translation Own = cantFail(flagsOf(*J.Platform, nameOf(J.Settings.Lang)));
  Translation T = *Entry.Command;
  T.VendorHeaders &= Own.VendorHeaders;
  T.VendorLibraries &= Own.VendorLibraries;
  append_range(J.Fates, make_filter_range(Own.Fates, [](const FlagFate &Fate) {
                 return Fate.What == FlagFate::Kind::Dropped;
               }));
  append_range(J.Settings.AssemblerFlags, Own.Settings.AssemblerFlags);
  // From the weakest wish to the strongest.
  for (std::optional<uint32_t> Kind :
       {J.Platform->DebugKind, Own.Settings.DebugKind, T.Settings.DebugKind,
        O.DebugKind})
    if (Kind)
      J.Settings.DebugKind = Kind;

  std::vector<std::string> &Command = J.ClangCommand;
  Command = {clangPath().str()};
  if (StringRef Type = Entry.Argument.Type; Type != "c" && Type != "cl")
    Command.emplace_back("--driver-mode=g++");
  if (clangResources() == dataPath("clang"))
    Command.push_back("-resource-dir=" + clangResources());
  // A database's flags are for the host's object and the link too.
  Command.emplace_back(O.Database.empty() ? "-O2" : "-Qunused-arguments");
  append_range(Command,
               concat<const std::string>(Own.Flags, T.Flags, T.DeviceFlags));
  if (!O.Optimization.empty())
    Command.push_back(O.Optimization);
  if (O.StableNames) {
    J.StableNames = true;
    append_values(Command, "-ffile-prefix-map=" + Root + "=.",
                  "-fdebug-compilation-dir=.");
  }
  J.SourceType = Entry.Argument.Type;
  if (Error E = configure(J, {T, Architectures, Tools, O.LinkLibraries}))
    return E;
  // Clang would take a name with a leading dash for a flag.
  bool AsSpelled =
      !O.StableNames && !StringRef(Entry.Argument.Path).starts_with("-");
  append_values(Command, "-c", "-emit-llvm", "-x", J.SourceType,
                AsSpelled ? Entry.Argument.Path : J.Source);
  return Error::success();
}

/// Adds one job for each profile that \p Entry is compiled for.
void Planner::addJobs(const SourceEntry &Entry, Job Common) {
  std::vector<std::string> Architectures;
  for (const Profile *Platform : Requested)
    Architectures.push_back(Platform->GPU.Arch);
  if (Common.isRunnable() && Requested.empty())
    if (Error E = architecturesOf(Entry).moveInto(Architectures))
      Common.Problem = toString(std::move(E));
  if (!Common.isRunnable()) {
    P.Jobs.push_back(std::move(Common));
    return;
  }

  for (auto [Index, Arch] : enumerate(Architectures)) {
    Job &J = P.Jobs.emplace_back(Common);
    Expected<const Profile *> Platform =
        Requested.empty() ? profileFor(Arch) : Requested[Index];
    J.Platform = Platform ? *Platform : nullptr;
    J.ProfileName = Platform ? J.Platform->Name : Arch;
    if (Error E = Platform ? completeJob(J, Entry, Architectures)
                           : Platform.takeError())
      J.Problem = toString(std::move(E));
  }
}

/// Keeps the first of the jobs that would do the same, for all their targets.
static void removeRepeats(std::vector<Job> &Jobs) {
  std::map<std::tuple<std::string, std::string, std::string>, size_t> Seen;
  std::vector<Job> Distinct;
  for (Job &J : Jobs) {
    auto [First, IsNew] =
        Seen.try_emplace({J.Source, J.Variant, J.ProfileName}, Distinct.size());
    if (IsNew)
      Distinct.push_back(std::move(J));
    else if (auto &Targets = Distinct[First->second].BuildTargets;
             !is_contained(Targets, J.BuildTargets.front()))
      Targets.push_back(J.BuildTargets.front());
  }
  Jobs = std::move(Distinct);
}

Expected<Plan> Planner::run() {
  if (Error E = joinErrors(Tools.checkPaths(), loadRequestedProfiles()))
    return E;
  for (const LibraryFile &Library : O.Libraries)
    if (!sys::fs::is_regular_file(Library.Path))
      return fail("the library " + Library.Path + " does not exist");
  Expected<SourceList> Sources = collectSources(O);
  if (!Sources)
    return Sources.takeError();
  Root = Sources->Root;

  StringMap<std::set<std::string>> Fingerprints;
  for (const SourceEntry &Entry : Sources->Entries)
    if (Entry.Lang)
      Fingerprints[Entry.Path].insert(fingerprint(Entry));
  for (const SourceEntry &Entry : Sources->Entries) {
    const Translation &T = *Entry.Command;
    Job J;
    J.Source = Entry.Path;
    J.Root = Root;
    J.Name = pathBelow(Entry.Path, Root).value_or(Entry.Path);
    J.Directory = T.Directory;
    J.Lang = Entry.Lang;
    J.Fates = T.Fates;
    J.Settings = T.Settings;
    J.Settings.Lang = Entry.Lang.value_or(Language::IR);
    J.NvccDialect = T.NvccDialect && Entry.Lang == Language::CUDA;
    J.MaybeHostOnly = !T.Offload;
    if (!Entry.Lang || Fingerprints[Entry.Path].size() > 1)
      J.Variant = shortHash(fingerprint(Entry));
    J.Id = shortHash(J.Name + J.Variant);
    J.BuildTargets = {Entry.BuildTarget};
    J.Problem = Entry.Problem;
    addJobs(Entry, std::move(J));
  }
  removeRepeats(P.Jobs);

  P.Emit = {.Kind = O.Kind,
            .Complete = O.LinkLibraries,
            .Linked = O.Link != LinkMode::None,
            .Assembler = Tools.ptxas()};
  if (Error E = planOutputs(P, O))
    return E;
  if (O.Shard)
    keepShard(P, *O.Shard);
  return std::move(P);
}

std::string commandToRepeat(const Job &J, const Options &O) {
  std::vector<std::string> Words = {
      sys::fs::getMainExecutable(nullptr, nullptr),
      J.Source,
      "--out-dir",
      "gpuir-repeat",
      "--emit",
      nameOf(O.Kind).str()};
  if (O.Profiles.empty())
    append_values(Words, "--profile", J.ProfileName);
  append_range(Words, O.UnitWords);
  return "cd " + shellJoin(absolutePath(".")) + " && " + shellJoin(Words);
}

Expected<Plan> makePlan(const Options &O) { return Planner(O).run(); }

} // namespace gpuir
