// CUDA: for nvptx64 with the headers of an installed toolkit, else with
// gpuir's.
//
// Clang's driver knows only NVIDIA's layout of a toolkit, and neither conda's
// nor the directory that CUDA 13 moved Thrust and CUB to. So it is told to look
// for nothing, and is given what it would have added.

#include "codegen/target/PTX.h"
#include "frontend/languages/LanguageSupport.h"
#include "frontend/languages/Offloading.h"
#include "frontend/nvcc/Environment.h"
#include "frontend/toolchain/DataFiles.h"
#include "frontend/toolchain/Toolchain.h"

using namespace llvm;

namespace gpuir {

/// Clang treats any newer toolkit as this one.
static constexpr std::pair<unsigned, unsigned> NewestForClang = {12, 9};

static void useToolkitHeaders(RequestDraft &R, const CudaToolkit &Toolkit) {
  R.Headers = Toolkit.Include;
  R.RuntimeHeaders = {dataPath("include/cuda/toolkit_runtime.h")};
  R.ImplicitHeaders = {"climits",
                       "cmath",
                       "cstdlib",
                       "cuda_runtime.h",
                       "cuda_runtime_api.h",
                       "device_launch_parameters.h",
                       "limits.h",
                       "stddef.h",
                       "stdlib.h",
                       "string.h",
                       "vector_types.h"};
  R.addFlags({"-isystem", dataPath("include/cuda/mended"), "-idirafter",
              dataPath("include/cuda/fallback")});
  if (Toolkit.Include != "/usr/include")
    R.addFlags({"-isystem", Toolkit.Include});
  if (sys::fs::is_directory(Toolkit.Include + "/cccl"))
    R.addFlags({"-isystem", Toolkit.Include + "/cccl"});

  std::pair Version(Toolkit.Major, Toolkit.Minor);
  auto [Major, Minor] = std::min(Version, NewestForClang);
  addPTXFlags(R, Major, Minor,
              R.NvccDialect
                  ? ptx::versionOfToolkit(Toolkit.Major, Toolkit.Minor)
                  : ptx::versionOfToolkit(Major, Minor));
  if (R.NvccDialect)
    nvcc::addEnvironment(R, Toolkit);
}

namespace {
class CUDA final : public LanguageSupport {
public:
  Error configure(RequestDraft &R) const override {
    const CudaToolkit *Toolkit = R.vendor().nativeLanguage() == Language::CUDA
                                     ? R.Tools.cuda(R.Given.ToolkitHint)
                                     : nullptr;
    useNativeSourceType(R);
    if (R.Given.VendorHeaders && !Toolkit) {
      useBuiltinHeaders(R);
    } else if (R.Given.VendorHeaders) {
      if (Toolkit->Libdevice.empty() && R.Given.VendorLibraries)
        return fail("the CUDA toolkit in " + Toolkit->Root +
                    " lacks nvvm/libdevice/libdevice.10.bc");
      useToolkitHeaders(R, *Toolkit);
    }
    if (R.NvccDialect)
      nvcc::addDialect(R);
    else if (R.usesNvccNames())
      R.addDefaults({"-fclang-abi-compat=17"});
    addKernelLanguageFlags(R);
    return Error::success();
  }
};
} // namespace

const LanguageSupport &cudaSupport() {
  static const CUDA Instance;
  return Instance;
}

} // namespace gpuir
