// HIP: for amdgcn with the headers of an installed ROCm, else with gpuir's.

#include "frontend/compile/Languages.h"
#include "frontend/profile/Profile.h"
#include "frontend/toolchain/DataFiles.h"
#include "frontend/toolchain/Toolchain.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace gpuir {

static void useROCmHeaders(Job &J, const std::string &Include) {
  J.Headers = Include;
  std::vector<std::string> Flags = {"-D__HIP_PLATFORM_AMD__", "-idirafter",
                                    Include};
  // The system's own folder may hold another ROCm.
  if (Include != "/usr/include")
    Flags[1] = "-isystem";
  addWrapperFolder(Flags);
  addDefaults(J, Flags);
  J.RuntimeHeaders = {"__clang_hip_runtime_wrapper.h",
                      dataPath("include/cuda/rocm_compat.h")};
}

Error configureHIP(Job &J, const Setup &S) {
  std::string Include = J.Platform->GPU.Triple.isAMDGCN()
                            ? S.Tools.rocmHeaders(S.Command.ToolkitHint)
                            : "";
  if (!S.Command.VendorHeaders)
    J.SourceType = J.Platform->GPU.Triple.isNVPTX() ? "cuda" : "hip";
  else if (Include.empty())
    useBuiltinHeaders(J);
  else
    useROCmHeaders(J, Include);
  addKernelLanguageFlags(J, S);
  // ROCm 5's __syncthreads() has its fences there.
  std::vector<std::string> &Libraries = J.Settings.BuiltinLibraries;
  if (std::string Path =
          S.Tools.rocmLibraries(S.Command.ToolkitHint) + "/hip.bc";
      J.Headers == Include && !Include.empty() && !Libraries.empty() &&
      sys::fs::exists(Path))
    Libraries.insert(Libraries.begin(), Path);
  return Error::success();
}

} // namespace gpuir
