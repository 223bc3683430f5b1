// OpenCL C and C++ for OpenCL. There is no host code, so the GPU is the target.

#include "frontend/compile/Languages.h"
#include "frontend/profile/Profile.h"
#include "frontend/toolchain/Toolchain.h"

using namespace llvm;

namespace gpuir {

Error configureOpenCL(Job &J, const Setup &S) {
  const Target &GPU = J.Platform->GPU;
  append_values(J.ClangCommand, "--target=" + GPU.Triple.str(),
                (GPU.Triple.isNVPTX() ? "-march=" : "-mcpu=") + GPU.Arch);
  if (!S.LinkLibraries)
    return Error::success();
  return S.Tools.openCLLibraries(GPU).moveInto(J.Settings.BuiltinLibraries);
}

} // namespace gpuir
