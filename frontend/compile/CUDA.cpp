// CUDA: for nvptx64 with the headers of an installed toolkit, else with
// gpuir's.
//
// Clang's driver knows only NVIDIA's layout of a toolkit, and neither conda's
// nor the folder that CUDA 13 moved Thrust and CUB to. So it is told to look
// for nothing, and is given what it would have added.

#include "codegen/target/PTX.h"
#include "codegen/target/Vendor.h"
#include "frontend/compile/Languages.h"
#include "frontend/compile/NvccDialect.h"
#include "frontend/profile/Profile.h"
#include "frontend/toolchain/DataFiles.h"
#include "frontend/toolchain/Toolchain.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gpuir {

/// Clang treats any newer toolkit as this one.
static constexpr std::pair<unsigned, unsigned> NewestForClang = {12, 9};

void addPTXFlags(Job &J, unsigned CudaMajor, unsigned CudaMinor, unsigned PTX) {
  std::vector<std::string> &Command = J.ClangCommand;
  append_values(Command, "-Xclang",
                "-target-sdk-version=" + utostr(CudaMajor) + "." +
                    utostr(CudaMinor));
  if (none_of(Command, [](StringRef Flag) {
        return Flag.starts_with("--cuda-feature");
      }))
    Command.push_back(
        "--cuda-feature=+ptx" +
        utostr(std::max(PTX, ptx::firstVersion(J.Platform->GPU.Arch))));
}

void addWrapperFolder(std::vector<std::string> &Flags) {
  append_values(Flags, "-isystem", clangResources() + "/include/cuda_wrappers");
}

void addKernelLanguageFlags(Job &J, const Setup &S) {
  const Target &GPU = J.Platform->GPU;
  std::vector<std::string> &Command = J.ClangCommand;
  addOffloadFlags(J);
  // Left to itself, Clang would derive the id from the path of the output.
  append_values(Command, "-nogpuinc", "-cuid=" + J.Id,
                GPU.Triple.isNVPTX() ? "-Wno-unknown-cuda-version"
                                     : "--no-gpu-bundle-output");
  if (clangArchitecture(GPU) != GPU.Arch)
    Command.push_back("-U__CUDA_ARCH_FEAT_SM" +
                      utostr(ptx::computeCapability(GPU.Arch)) + "_ALL");
  if (J.NvccDialect && S.Command.OpenMP)
    addDefaults(J, {"-D_OPENMP=201511"});
  if (S.Command.VendorHeaders &&
      (J.Headers == BuiltinHeaders || GPU.Triple.isAMDGCN())) {
    bool Wants64 = is_contained(Command, "-mwavefrontsize64") ||
                   is_contained(GPU.Features, "+wavefrontsize64");
    bool Has64 = GPU.Triple.isAMDGCN() &&
                 (Wants64 || amd().hasFeature(GPU.Arch, "wavefrontsize64"));
    Command.push_back("-D__GPUIR_WAVE_SIZE__=" + utostr(Has64 ? 64 : 32));
  }
  std::vector<std::string> Includes;
  for (const std::string &Header : J.RuntimeHeaders)
    append_values(Includes, "-include", Header);
  addDefaults(J, Includes);
  if (S.Command.VendorLibraries || S.LinkLibraries)
    J.Settings.BuiltinLibraries =
        S.Tools.mathLibraries(GPU, S.Command.ToolkitHint);
}

static void useToolkitHeaders(Job &J, const Setup &S,
                              const CudaToolkit &Toolkit) {
  J.Headers = Toolkit.Include;
  J.RuntimeHeaders = {"__clang_cuda_runtime_wrapper.h"};
  if (Toolkit.Include != "/usr/include")
    append_values(J.ClangCommand, "-isystem", Toolkit.Include);
  if (sys::fs::is_directory(Toolkit.Include + "/cccl"))
    append_values(J.ClangCommand, "-isystem", Toolkit.Include + "/cccl");

  std::pair Version(Toolkit.Major, Toolkit.Minor);
  auto [Major, Minor] = std::min(Version, NewestForClang);
  addPTXFlags(J, Major, Minor,
              J.NvccDialect
                  ? ptx::versionOfToolkit(Toolkit.Major, Toolkit.Minor)
                  : ptx::versionOfToolkit(Major, Minor));
  if (J.NvccDialect)
    addNvccEnvironment(J, S, Toolkit);
}

Error configureCUDA(Job &J, const Setup &S) {
  bool ForNvidia = J.Platform->GPU.Triple.isNVPTX();
  const CudaToolkit *Toolkit =
      ForNvidia ? S.Tools.cuda(S.Command.ToolkitHint) : nullptr;
  if (!S.Command.VendorHeaders)
    J.SourceType = ForNvidia ? "cuda" : "hip";
  else if (!Toolkit)
    useBuiltinHeaders(J);
  else if (Toolkit->Libdevice.empty() && S.Command.VendorLibraries)
    return fail("the CUDA toolkit in " + Toolkit->Root +
                " lacks nvvm/libdevice/libdevice.10.bc");
  else
    useToolkitHeaders(J, S, *Toolkit);
  addKernelLanguageFlags(J, S);
  return Error::success();
}

} // namespace gpuir
