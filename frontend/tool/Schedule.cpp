#include "frontend/tool/Schedule.h"
#include "frontend/Messages.h"
#include "frontend/cache/Dependencies.h"
#include "frontend/cache/Fields.h"
#include "frontend/cache/SourcePrefix.h"
#include "frontend/cache/Store.h"
#include "frontend/tool/Result.h"
#include "frontend/toolchain/DataFiles.h"
#include "frontend/toolchain/Toolchain.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace gpuir {

TaskDescriber::TaskDescriber(const Plan &P, const Options &O) {
  // Clang's driver reads these, and finds a toolkit by the ptxas on the path.
  std::vector<std::optional<std::string>> Environment = {findProgram("ptxas")};
  for (StringRef Name :
       {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "SOURCE_DATE_EPOCH",
        "ROCM_PATH", "HIP_PATH", "CLANG_NO_DEFAULT_CONFIG", "PTXAS_OPTIONS"})
    Environment.push_back(sys::Process::GetEnv(Name));
  Common = encodeFields(Environment, dataPath(""), P.Emit.Kind, P.Emit.Complete,
                        P.Emit.Linked, P.Emit.Assembler, O.InputMap.has_value(),
                        O.InputMap.value_or(AddressMap()).Name,
                        O.InputMap.value_or(AddressMap()).Spellings,
                        O.AssumedSpace, usesColor());
  for (const Profile &Platform : P.Profiles)
    Profiles[&Platform] = digestOf(describe(Platform));
}

std::string TaskDescriber::operator()(const Job &J) const {
  return encodeFields(Common, Profiles.at(J.Platform), J.Source, J.Root, J.Name,
                      J.Directory, J.ClangCommand, encode(J.Settings),
                      J.NvccDialect, J.MaybeHostOnly, J.StableNames, J.Id);
}

void planPreambles(ArrayRef<Job *> Jobs) {
  std::vector<std::vector<uint64_t>> Steps(Jobs.size());
  for (auto [J, Own] : zip(Jobs, Steps))
    if (J->Lang != Language::IR)
      for (const PrefixStep &Step :
           scanPrefix(J->Source, *vfs::getRealFileSystem()).Steps)
        Own.push_back(xxh3_64bits(Step.Text + J->SourceType + J->ProfileName));

  // A preamble for one unit alone pays when that is next edited, if it is still
  // there.
  constexpr uint64_t TypicalBytes = 16 << 20;
  bool RoomForAll = Jobs.size() * TypicalBytes <= Store::sizeLimit();
  for (auto [J, Own, Forks] : zip(Jobs, Steps, findForks(Steps))) {
    J->Forks = Forks;
    if (RoomForAll)
      J->Forks.push_back(Own.size());
  }
}

std::vector<std::vector<size_t>> groupByHostPass(ArrayRef<Job *> Jobs) {
  MapVector<std::string, std::vector<size_t>, StringMap<unsigned>> All;
  for (auto [Index, J] : enumerate(Jobs))
    if (J->Lang == Language::OpenMP)
      All[digestOf(describeHostPass(*J))].push_back(Index);
  std::vector<std::vector<size_t>> Groups;
  for (std::vector<size_t> &Group : make_second_range(All))
    if (Group.size() > 1)
      Groups.push_back(std::move(Group));
  return Groups;
}

} // namespace gpuir
