// HIP, with the headers of an installed ROCm.

#include "frontend/compile/Languages.h"
#include "frontend/profile/Profile.h"
#include "frontend/toolchain/Toolchain.h"

using namespace llvm;

namespace gpuir {

Error configureHIP(Job &J, const Setup &S) {
  const Target &GPU = J.Platform->GPU;
  if (!GPU.Triple.isAMDGCN())
    return fail("HIP can be compiled only for amdgcn, not for " + GPU.Arch);
  addOffloadFlags(J);
  append_values(J.ClangCommand, "--no-gpu-bundle-output", "-cuid=" + J.Id);
  if (!S.Command.VendorHeaders)
    J.ClangCommand.emplace_back("-nogpuinc");
  if (!S.Tools.rocmRoot().empty())
    J.ClangCommand.push_back("--rocm-path=" + S.Tools.rocmRoot().str());
  if (S.Command.VendorLibraries || S.LinkLibraries)
    J.Settings.BuiltinLibraries =
        S.Tools.mathLibraries(GPU, S.Command.ToolkitHint);
  return Error::success();
}

} // namespace gpuir
