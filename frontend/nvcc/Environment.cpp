#include "frontend/nvcc/Environment.h"
#include "codegen/target/PTX.h"
#include "frontend/toolchain/DataFiles.h"
#include "frontend/toolchain/Toolchain.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace llvm;
using namespace clang::options;

namespace gpuir::nvcc {

/// nvcc has its host compiler preprocess device code too.
static std::map<std::string, std::string>
projectMacros(const HostCompiler &Host, bool IsForNVPTX) {
  std::map<std::string, std::string> Macros = {
      {"__NVCC__", "1"},
      {"__NVCC_DIAG_PRAGMA_SUPPORT__", "1"},
      {"__OPTIMIZE__", Host.Optimizes ? "1" : ""},
      {"__NO_INLINE__", Host.Optimizes ? "" : "1"},
      {"__FAST_MATH__", Host.FastMath ? "1" : ""},
      {"__FINITE_MATH_ONLY__", Host.FastMath ? "1" : "0"}};
  auto Hide = [&](std::initializer_list<const char *> Names) {
    for (const char *Name : Names)
      Macros[Name];
  };
  Hide({"CUDA_VERSION", "__GPUIR_DIALECT__", "__CUDA__", "__USE_FAST_MATH__",
        "__CLANG_RDC__", "__CLANG_GPU_APPROX_TRANSCENDENTALS__"});
  if (IsForNVPTX)
    Hide({"__NVPTX__", "__PTX__"});
  if (Host.IsClang)
    return Macros;

  Hide({"__clang__", "__clang_major__", "__clang_minor__",
        "__clang_patchlevel__", "__clang_version__",
        "__clang_literal_encoding__", "__clang_wide_literal_encoding__",
        "__llvm__", "__has_warning", "__has_declspec_attribute",
        "__is_identifier", "__LITTLE_ENDIAN__", "__FLOAT128__",
        "__BITINT_MAXWIDTH__", "__GNUC_GNU_INLINE__", "__NO_MATH_INLINES"});
  Macros["__GNUC_STDC_INLINE__"] = "1";
  Macros["__GCC_IEC_559"] = Macros["__GCC_IEC_559_COMPLEX"] =
      Host.FastMath ? "0" : "2";
  Macros["__SANITIZE_ADDRESS__"] = Host.SanitizesAddresses ? "1" : "";
  Macros["__FLOAT_WORD_ORDER__"] = "1234";
  Macros["__NO_MATH_ERRNO__"] = Host.FastMath ? "1" : "";
  if (!Host.GccVersion.empty()) {
    VersionTuple Version;
    std::ignore = Version.tryParse(Host.GccVersion);
    Macros["__GNUC__"] = Macros["__GNUG__"] = utostr(Version.getMajor());
    Macros["__GNUC_MINOR__"] = utostr(Version.getMinor().value_or(0));
    Macros["__GNUC_PATCHLEVEL__"] = utostr(Version.getSubminor().value_or(0));
    Macros["__VERSION__"] = '"' + Version.getAsString() + '"';
    if (Version.getMajor() < 14)
      Hide({"__has_feature", "__has_extension"});
  }
  return Macros;
}

void addDialect(RequestDraft &R) {
  // nvcc draws no conclusions from these kinds of undefined behaviour.
  R.addDefaults({"-fno-strict-aliasing", "-fno-strict-float-cast-overflow",
                 "-fno-strict-return", "-fno-finite-loops", "-fcheck-new"});
  // Clang 18 began to mangle the types of some template parameters.
  R.addDefaults({"-fgnu-keywords", "-fclang-abi-compat=17", "-Wno-pass-failed",
                 "-Wno-cuda-compat", "-Wno-vla-cxx-extension",
                 "-Wno-c++20-extensions", "-Wno-unknown-warning-option"});
  R.Settings.NativeConversions = R.Settings.Optimizer.AvoidStack = true;
  R.ProjectMacros = projectMacros(R.Given.Host, R.vendor().nativeLanguage() ==
                                                    Language::CUDA);
  // The command's own definitions hold everywhere.
  for (const opt::Arg *A : R.GivenFlags.filtered(OPT_D, OPT_U))
    R.ProjectMacros.erase(StringRef(A->getValue()).split('=').first.str());
  R.RuntimeHeaders.push_back(dataPath("include/cuda/nvcc_language.h"));
}

void addVersionMacros(RequestDraft &R, const CudaToolkit &Toolkit) {
  std::vector<std::string> Flags;
  auto Define = [&](StringRef Name, const Twine &Value) {
    Flags.push_back(("-D" + Name + "=" + Value).str());
  };
  Define("__CUDACC_VER_MAJOR__", Twine(Toolkit.Major));
  Define("__CUDACC_VER_MINOR__", Twine(Toolkit.Minor));
  Define("__CUDACC_VER_BUILD__", Twine(Toolkit.Build));
  Define("__CUDA_API_VER_MAJOR__", Twine(Toolkit.Major));
  Define("__CUDA_API_VER_MINOR__", Twine(Toolkit.Minor));
  Define("CUDA_DOUBLE_MATH_FUNCTIONS", "1");
  if (std::pair(Toolkit.Major, Toolkit.Minor) >= std::pair(12U, 8U))
    Define("__CUDACC_DEVICE_ATOMIC_BUILTINS__", "1");

  // Thrust and CUB put this list into the names of their kernels.
  std::set<unsigned> Capabilities;
  for (StringRef Name : R.Architectures)
    if (Name.starts_with("sm_"))
      Capabilities.insert(ptx::computeCapability(Name) * 10);
  if (R.gpu().Triple.isNVPTX()) {
    Flags.emplace_back("-U__CUDA_ARCH_LIST__");
    Define("__CUDA_ARCH_LIST__",
           join(map_range(Capabilities, [](unsigned N) { return utostr(N); }),
                ","));
  }
  R.addDefaults(Flags);
}

void addEnvironment(RequestDraft &R, const CudaToolkit &Toolkit) {
  addVersionMacros(R, Toolkit);
  R.RuntimeHeaders.insert(R.RuntimeHeaders.begin(),
                          dataPath("include/cuda/nvcc_prelude.h"));
  R.RuntimeHeaders.push_back(dataPath("include/cuda/nvcc_builtins.h"));
  R.ImplicitHeaders.insert(
      R.ImplicitHeaders.end(),
      {"assert.h", "cassert", "ctype.h", "math.h", "stdio.h", "time.h"});
}

} // namespace gpuir::nvcc
