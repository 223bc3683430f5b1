// CUDA and HIP with gpuir's own headers, which serve either language on either
// GPU.
//
// Clang compiles CUDA only for nvptx64 and HIP only for amdgcn. The two
// dialects differ in nothing but their macros and headers, so Clang is told the
// dialect that suits the GPU, and the source sees the macros of its own.

#include "codegen/target/PTX.h"
#include "frontend/languages/Offloading.h"
#include "frontend/nvcc/Environment.h"
#include "frontend/support/Files.h"
#include "frontend/toolchain/DataFiles.h"
#include "frontend/toolchain/Toolchain.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace gpuir {

/// The CUDA release whose API the headers follow.
static constexpr unsigned CudaMajor = 12, CudaMinor = 9;

/// For a command that names none: the last whose warps run in lockstep, as
/// AMD's waves do.
static constexpr unsigned LockstepCapability = 60;
/// The last without clusters and bulk copies, which amdgcn has no equal for.
static constexpr unsigned HighestLoweredCapability = 89;

/// The compute capability that a CUDA source is compiled as for amdgcn: the
/// highest of its command's that the lowering covers.
static unsigned capabilityOnAMD(ArrayRef<std::string> Architectures) {
  unsigned Covered = 0;
  bool NamesLater = false;
  for (StringRef Arch : Architectures) {
    unsigned Own = Arch.starts_with("sm_")   ? ptx::computeCapability(Arch)
                   : Arch.starts_with("all") ? HighestLoweredCapability
                                             : 0;
    if (Own > HighestLoweredCapability)
      NamesLater = true;
    else
      Covered = std::max(Covered, Own);
  }
  return Covered      ? Covered
         : NamesLater ? HighestLoweredCapability
                      : LockstepCapability;
}

static std::vector<std::string> macrosFor(const RequestDraft &R) {
  Language Lang = R.Settings.Lang, Native = R.vendor().nativeLanguage();
  if (Lang == Language::HIP) {
    if (Native == Language::HIP)
      return {"-D__GPUIR_HIP__", "-D__HIP_PLATFORM_AMD__"};
    return {"-D__GPUIR_HIP__", "-D__HIP_PLATFORM_NVIDIA__", "-D__HIPCC__",
            "-D__HIP_DEVICE_COMPILE__"};
  }
  if (Native == Language::CUDA)
    return {"-D__CUDACC__"};
  std::string Arch = utostr(capabilityOnAMD(R.Given.Architectures) * 10);
  return {"-D__CUDACC__",
          "-D__CUDA__",
          "-D__CUDA_ARCH__=" + Arch,
          "-D__CUDA_ARCH_LIST__=" + Arch,
          "-U__HIP__",
          "-U__HIPCC__",
          "-U__HIP_DEVICE_COMPILE__"};
}

/// The vendor's directories serve for its libraries: cuBLAS, Thrust and so on.
/// Those that the command names become system directories, so that -I does not
/// put them before gpuir's.
static void addVendorIncludes(RequestDraft &R,
                              std::vector<std::string> &Flags) {
  auto Add = [&](const std::string &Flag, const std::string &Directory) {
    std::string Absolute = absolutePath(Directory, R.Directory);
    if (is_contained(R.VendorIncludes, Absolute))
      return;
    R.VendorIncludes.push_back(Absolute);
    if (Absolute != "/usr/include")
      append_values(Flags, Flag, Directory);
    if (sys::fs::is_directory(Absolute + "/cccl"))
      append_values(Flags, "-idirafter", Directory + "/cccl");
  };
  using namespace clang::options;
  for (const opt::Arg *A :
       R.GivenFlags.filtered(OPT_I, OPT_isystem, OPT_idirafter))
    if (std::string Directory = absolutePath(A->getValue(), R.Directory);
        sys::fs::exists(Directory + "/cuda_runtime.h") ||
        sys::fs::exists(Directory + "/hip/hip_runtime.h"))
      Add("-isystem", A->getValue());
  if (R.Settings.Lang == Language::CUDA)
    if (const CudaToolkit *Toolkit = R.Tools.cuda(R.Given.ToolkitHint))
      Add("-idirafter", Toolkit->Include);
}

void useBuiltinHeaders(RequestDraft &R) {
  Language Lang = R.Settings.Lang;
  R.Headers = "builtin";
  R.UsesBuiltinHeaders = true;

  std::vector<std::string> Flags = macrosFor(R);
  append_values(Flags,
                "-D__GPUIR_CUDA_VERSION__=" +
                    utostr(CudaMajor * 1000 + CudaMinor * 10),
                "-isystem", dataPath("include/builtin"));
  addWrapperDirectory(Flags);
  addVendorIncludes(R, Flags);
  R.RuntimeHeaders = {dataPath(Lang == Language::CUDA
                                   ? "include/builtin/cuda_runtime.h"
                                   : "include/builtin/gpuir/base.h")};
  R.ImplicitHeaders = {"assert.h", "limits.h", "math.h",   "stddef.h",
                       "stdio.h",  "stdlib.h", "string.h", "time.h"};
  if (Lang == Language::CUDA)
    R.ImplicitHeaders.emplace_back("cuda_runtime.h");
  R.addDefaults(Flags);
  if (R.NvccDialect)
    nvcc::addVersionMacros(R, {.Major = CudaMajor, .Minor = CudaMinor});
  if (R.vendor().nativeLanguage() == Language::CUDA)
    addPTXFlags(R, CudaMajor, CudaMinor, ptx::DefaultVersion);
}

} // namespace gpuir
