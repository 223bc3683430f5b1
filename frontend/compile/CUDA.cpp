// CUDA, with the headers of an installed toolkit.
//
// Clang's driver knows only NVIDIA's layout of a toolkit, and neither conda's
// nor the folder that CUDA 13 moved Thrust and CUB to. So it is told to look
// for nothing, and is given what it would have added.

#include "codegen/target/PTX.h"
#include "frontend/cache/HeaderCache.h"
#include "frontend/compile/Clang.h"
#include "frontend/compile/Languages.h"
#include "frontend/compile/NvccDialect.h"
#include "frontend/profile/Profile.h"
#include "frontend/toolchain/Toolchain.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gpuir {

/// Clang treats any newer toolkit as this one.
static constexpr std::pair<unsigned, unsigned> NewestForClang = {12, 9};

static void addToolkitFlags(Job &J, const CudaToolkit &Toolkit) {
  std::vector<std::string> &Command = J.ClangCommand;
  J.RuntimeHeaders = {"__clang_cuda_runtime_wrapper.h"};
  if (Toolkit.Include != "/usr/include")
    append_values(Command, "-isystem", Toolkit.Include);
  if (sys::fs::is_directory(Toolkit.Include + "/cccl"))
    append_values(Command, "-isystem", Toolkit.Include + "/cccl");

  std::pair Version(Toolkit.Major, Toolkit.Minor);
  auto [Major, Minor] = std::min(Version, NewestForClang);
  append_values(Command, "-Xclang",
                "-target-sdk-version=" + utostr(Major) + "." + utostr(Minor));
  unsigned PTX = J.NvccDialect
                     ? ptx::versionOfToolkit(Toolkit.Major, Toolkit.Minor)
                     : ptx::versionOfToolkit(Major, Minor);
  if (none_of(Command, [](StringRef Flag) {
        return Flag.starts_with("--cuda-feature");
      }))
    Command.push_back(
        "--cuda-feature=+ptx" +
        utostr(std::max(PTX, ptx::firstVersion(J.Platform->GPU.Arch))));
}

Error configureCUDA(Job &J, const Setup &S) {
  const Target &GPU = J.Platform->GPU;
  if (!GPU.Triple.isNVPTX())
    return fail("CUDA can be compiled only for nvptx64, not for " + GPU.Arch);
  addOffloadFlags(J);
  // Left to itself, Clang would derive the id from the path of the output.
  append_values(J.ClangCommand, "-nogpuinc", "-Wno-unknown-cuda-version",
                "-cuid=" + J.Id);
  if (clangArchitecture(GPU) != GPU.Arch)
    J.ClangCommand.push_back("-U__CUDA_ARCH_FEAT_SM" +
                             utostr(ptx::computeCapability(GPU.Arch)) + "_ALL");
  if (S.Command.VendorLibraries || S.LinkLibraries)
    J.Settings.BuiltinLibraries =
        S.Tools.mathLibraries(GPU, S.Command.ToolkitHint);
  if (!S.Command.VendorHeaders)
    return Error::success();

  const CudaToolkit *Toolkit = S.Tools.cuda(S.Command.ToolkitHint);
  if (!Toolkit)
    return fail(
        "CUDA sources need a CUDA toolkit, and none was found; name one "
        "with --cuda-path or CUDA_PATH");
  if (Toolkit->Libdevice.empty() && S.Command.VendorLibraries)
    return fail("the CUDA toolkit in " + Toolkit->Root +
                " lacks nvvm/libdevice/libdevice.10.bc");
  addToolkitFlags(J, *Toolkit);
  if (J.NvccDialect)
    addNvccEnvironment(J, S, *Toolkit);
  for (const std::string &Header : J.RuntimeHeaders)
    append_values(J.ClangCommand, "-include", Header);
  return Error::success();
}

Expected<CompiledUnit> compileCUDA(const Job &J, const Environment &Env) {
  Expected<Invocations> Planned = planInvocations(J);
  if (!Planned)
    return Planned.takeError();
  auto Cached = std::make_shared<clang::CompilerInvocation>(*Planned->Device);
  MemoryFiles Files = memoryFiles();
  std::optional<Preamble> Headers;
  if (Env.Cache)
    Headers = usePreamble(*Env.Cache, J.RuntimeHeaders, *Cached, *Files);
  Expected<CompiledUnit> U = generateIR(J, Cached, Env.NewContext(), Files);
  if (!U || !Headers)
    return U;

  if (Headers->servedFaithfully(*U->IR)) {
    U->UsedPreamble = true;
    return U;
  }
  // Rare: parse after all. The source's warnings have been given.
  Planned->Device->getDiagnosticOpts().IgnoreWarnings = true;
  return generateIR(J, Planned->Device, Env.NewContext(), memoryFiles());
}

} // namespace gpuir
