#include "codegen/target/Vendor.h"
#include "frontend/Messages.h"
#include "frontend/ResponseFiles.h"
#include "frontend/tool/Subcommands.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Process.h"
#include <csignal>

using namespace llvm;
using namespace gpuir;

static Expected<ExitStatus> dispatch(ArrayRef<const char *> CommandLine) {
  Expected<std::vector<std::string>> Expanded = expandResponseFiles(
      std::vector<std::string>(CommandLine.begin(), CommandLine.end()));
  if (!Expanded)
    return Expanded.takeError();
  auto Words = map_to_vector(
      *Expanded, [](const std::string &Word) { return Word.c_str(); });

  auto *Command = StringSwitch<decltype(&compileCommand)>(
                      Words.empty() ? "" : Words.front())
                      .Case("remangle", remangleCommand)
                      .Case("profiles", profilesCommand)
                      .Case("cache", cacheCommand)
                      .Case("merge-reports", mergeReportsCommand)
                      .Case("doctor", doctorCommand)
                      .Default(compileCommand);
  Expected<Options> O = parseOptions(
      ArrayRef(Words).drop_front(Command == compileCommand ? 0 : 1),
      Command == remangleCommand);
  if (!O)
    return O.takeError();
  if (O->Help)
    printHelp();
  else if (O->Version)
    outs() << "gpuir " GPUIR_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  else
    return Command(*O);
  return Success;
}

int main(int Argc, const char **Argv) {
  setUseColor(sys::Process::StandardErrHasColors() &&
              sys::Process::GetEnv("NO_COLOR").value_or("").empty());
  // A file that grows too large is a failed write, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  initializeTargets();
  Expected<ExitStatus> Status = dispatch(ArrayRef(Argv, Argc).drop_front());
  if (Status)
    return *Status;
  printError(Status.takeError());
  return BadCall;
}
