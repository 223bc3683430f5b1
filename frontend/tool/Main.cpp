#include "codegen/target/Vendor.h"
#include "frontend/Messages.h"
#include "frontend/tool/Subcommands.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace gpuir;

static Expected<ExitStatus> dispatch(ArrayRef<const char *> CommandLine) {
  BumpPtrAllocator Memory;
  SmallVector<const char *> Words(CommandLine);
  if (Error E = cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine)
                    .expandResponseFiles(Words))
    return E;

  auto *Command = StringSwitch<decltype(&compileCommand)>(
                      Words.empty() ? "" : Words.front())
                      .Case("remangle", remangleCommand)
                      .Case("profiles", profilesCommand)
                      .Case("cache", cacheCommand)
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
  initializeTargets();
  Expected<ExitStatus> Status = dispatch(ArrayRef(Argv, Argc).drop_front());
  if (Status)
    return *Status;
  printError(Status.takeError());
  return BadCall;
}
