// OpenMP offloading. The device pass emits only the target regions that the
// host pass has listed: without that list it emits no kernel, and no error
// either.

#include "frontend/compile/Describe.h"
#include "frontend/compile/Frontend.h"
#include "frontend/compile/Languages.h"
#include "frontend/profile/Profile.h"
#include "frontend/toolchain/Toolchain.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include <deque>

using namespace llvm;

namespace gpuir {

static constexpr StringLiteral OffloadTable = "omp_offload.info";

Error configureOpenMP(Job &J, const Setup &S) {
  J.ClangCommand.emplace_back("-fopenmp");
  addOffloadFlags(J);
  if (S.LinkLibraries)
    J.Settings.BuiltinLibraries =
        S.Tools.mathLibraries(J.Platform->GPU, S.Command.ToolkitHint);
  return Error::success();
}

/// The offload table of \p Host as bitcode: all that the device pass reads.
static std::string extractOffloadTable(const Module &Host) {
  Module Table("host", Host.getContext());
  if (const NamedMDNode *Entries = Host.getNamedMetadata(OffloadTable))
    for (const MDNode *Entry : Entries->operands())
      Table.getOrInsertNamedMetadata(OffloadTable)
          ->addOperand(const_cast<MDNode *>(Entry));
  std::string Bytes;
  raw_string_ostream Stream(Bytes);
  WriteBitcodeToFile(Table, Stream);
  return Bytes;
}

/// It keeps the command's optimisation level, though no pass runs: a region
/// under __OPTIMIZE__ must be on both sides or on neither.
static Expected<HostPass> runHostPass(const Job &J, const Environment &Env,
                                      const Invocation &How) {
  if (!How)
    return fail("the command leaves out OpenMP's host pass");
  How->getCodeGenOpts().setDebugInfo(codegenoptions::NoDebugInfo);
  HostPass Result;
  std::deque<LLVMContext> Contexts;
  auto NewContext = [&]() -> LLVMContext & { return Contexts.emplace_back(); };
  auto Inspect = [&](clang::CompilerInstance &CI, clang::CodeGenerator &,
                     function_ref<bool(StringRef)> Mentions) {
    Result.HasDeviceCode =
        !J.MaybeHostOnly || declaresTarget(CI.getASTContext());
    Result.DependsOnGPU = Mentions("target_device");
  };
  Expected<std::unique_ptr<Module>> IR =
      runFrontend(J, Env, {*How, NewContext, Inspect});
  if (!IR)
    return IR.takeError();
  Result.HasDeviceCode |= (*IR)->getNamedMetadata(OffloadTable) != nullptr;
  Result.OffloadTable = extractOffloadTable(**IR);
  return Result;
}

Expected<HostPass> runHostPass(const Job &J, const Environment &Env) {
  Expected<Invocations> Planned = planInvocations(J, Env);
  if (!Planned)
    return Planned.takeError();
  return runHostPass(J, Env, Planned->Host);
}

std::string describeHostPass(const Job &J) {
  std::string Text = J.Directory;
  for (StringRef Flag : J.ClangCommand)
    if (!Flag.starts_with("--offload-arch=") &&
        !Flag.starts_with("-mcode-object-version="))
      Text += '\0' + Flag.str();
  return Text;
}

Expected<CompiledUnit> compileOpenMP(const Job &J, const Environment &Env) {
  Expected<Invocations> Planned = planInvocations(J, Env);
  if (!Planned)
    return Planned.takeError();
  // It frees its memory for the device pass.
  if (Planned->Host)
    Planned->Host->getFrontendOpts().DisableFree = false;
  Expected<HostPass> Host =
      Env.Host ? *Env.Host : runHostPass(J, Env, Planned->Host);
  if (!Host)
    return Host.takeError();
  if (!Host->HasDeviceCode)
    return CompiledUnit();

  clang::LangOptions &Lang = Planned->Device->getLangOpts();
  // -nogpulib was for the driver. The front end would take it as a reason to
  // leave out the constants that configure the runtime.
  Lang.NoGPULib = false;
  return generateIR(J, Env, *Planned->Device, Host->OffloadTable);
}

} // namespace gpuir
