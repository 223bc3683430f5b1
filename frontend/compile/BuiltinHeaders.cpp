// CUDA and HIP with gpuir's own headers, which serve either language on either
// GPU.
//
// Clang compiles CUDA only for nvptx64 and HIP only for amdgcn. The two
// dialects differ in nothing but their macros and headers, so Clang is told the
// dialect that suits the GPU, and the source sees the macros of its own.

#include "codegen/target/PTX.h"
#include "codegen/target/Vendor.h"
#include "frontend/compile/Languages.h"
#include "frontend/profile/Profile.h"
#include "frontend/toolchain/DataFiles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace gpuir {

/// The CUDA release whose API the headers follow.
static constexpr unsigned CudaMajor = 12, CudaMinor = 9;

/// The last architecture whose warps run in lockstep, as AMD's waves do. It has
/// half arithmetic and atomics on double, and no tensor cores.
static constexpr StringLiteral CudaArchOfAMD = "600";

static std::vector<std::string> macrosFor(Language Lang, const Target &GPU) {
  if (Lang == Language::HIP) {
    if (GPU.Triple.isAMDGCN())
      return {"-D__GPUIR_HIP__", "-D__HIP_PLATFORM_AMD__"};
    return {"-D__GPUIR_HIP__", "-D__HIP_PLATFORM_NVIDIA__", "-D__HIPCC__",
            "-D__HIP_DEVICE_COMPILE__"};
  }
  if (GPU.Triple.isNVPTX())
    return {"-D__CUDACC__"};
  return {
      "-D__CUDACC__", "-D__CUDA__",  "-D__CUDA_ARCH__=" + CudaArchOfAMD.str(),
      "-U__HIP__",    "-U__HIPCC__", "-U__HIP_DEVICE_COMPILE__"};
}

/// A build system may name the vendor's folder too, and for -I Clang searches
/// that first; but not if it has been named as a system folder before.
static void demoteVendorFolders(const Job &J, std::vector<std::string> &Flags) {
  for (StringRef Folder : J.ClangCommand)
    if (Folder.consume_front("-I");
        Folder.starts_with("/") && Folder != "/usr/include" &&
        (sys::fs::exists(Folder + "/cuda_runtime.h") ||
         sys::fs::exists(Folder + "/hip/hip_runtime.h")))
      append_values(Flags, "-isystem", Folder.str());
}

void useBuiltinHeaders(Job &J) {
  const Target &GPU = J.Platform->GPU;
  Language Lang = J.Settings.Lang;
  J.Headers = BuiltinHeaders;
  J.SourceType = GPU.Triple.isNVPTX() ? "cuda" : "hip";

  std::vector<std::string> Flags = macrosFor(Lang, GPU);
  append_values(Flags,
                "-D__GPUIR_CUDA_VERSION__=" +
                    utostr(CudaMajor * 1000 + CudaMinor * 10),
                "-isystem", dataPath("include/builtin"));
  if (J.NvccDialect)
    append_values(Flags, "-D__GPUIR_NVCC_DIALECT__",
                  "-D__CUDACC_VER_MAJOR__=" + utostr(CudaMajor),
                  "-D__CUDACC_VER_MINOR__=" + utostr(CudaMinor),
                  "-D__CUDACC_VER_BUILD__=0", "-Wno-pass-failed",
                  "-Wno-cuda-compat");
  addWrapperFolder(Flags);
  demoteVendorFolders(J, Flags);
  J.RuntimeHeaders = {dataPath(Lang == Language::CUDA
                                   ? "include/builtin/cuda_runtime.h"
                                   : "include/builtin/gpuir/base.h")};
  addDefaults(J, Flags);
  if (GPU.Triple.isNVPTX())
    addPTXFlags(J, CudaMajor, CudaMinor, ptx::DefaultVersion);
}

} // namespace gpuir
