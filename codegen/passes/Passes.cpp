#include "codegen/passes/Passes.h"

using namespace llvm;

namespace gpuir {
namespace {
struct PassInfo {
  StringLiteral Name;
  Stage When;
  Error (*Run)(Module &, PassContext &);
};
} // namespace

static constexpr PassInfo Registry[] = {
    {"math-to-library", Stage::Prelink, mathToLibrary},
    {"strip-dead", Stage::Cleanup, stripDead},
    {"final-names", Stage::Cleanup, finalNames},
};

std::vector<StringRef> passNames(Stage When) {
  std::vector<StringRef> Names;
  for (const PassInfo &Info : Registry)
    if (Info.When == When)
      Names.push_back(Info.Name);
  return Names;
}

Error runPasses(ArrayRef<std::string> Names, Module &M, PassContext &Context) {
  for (const std::string &Name : Names)
    for (const PassInfo &Info : Registry)
      if (Info.Name == Name)
        if (Error E = Info.Run(M, Context))
          return E;
  return Error::success();
}

} // namespace gpuir
