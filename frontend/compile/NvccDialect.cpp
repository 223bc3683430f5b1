#include "frontend/compile/NvccDialect.h"
#include "codegen/target/PTX.h"
#include "frontend/Messages.h"
#include "frontend/compile/Languages.h"
#include "frontend/profile/Profile.h"
#include "frontend/toolchain/DataFiles.h"
#include "frontend/toolchain/Toolchain.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include <set>

using namespace llvm;
using namespace clang;

namespace gpuir {

void addNvccEnvironment(Job &J, const Setup &S, const CudaToolkit &Toolkit) {
  std::vector<std::string> Flags;
  auto Define = [&](StringRef Name, const Twine &Value) {
    Flags.push_back(("-D" + Name + "=" + Value).str());
  };
  // Without the version, CUTLASS compiles its tensor-core code to traps. But
  // __NVCC__ stays undefined: it takes libcu++ off its paths for Clang.
  Define("__CUDACC_VER_MAJOR__", Twine(Toolkit.Major));
  Define("__CUDACC_VER_MINOR__", Twine(Toolkit.Minor));
  Define("__CUDACC_VER_BUILD__", Twine(Toolkit.Build));
  Define("__CUDA_API_VER_MAJOR__", Twine(Toolkit.Major));
  Define("__CUDA_API_VER_MINOR__", Twine(Toolkit.Minor));
  Define("CUDA_DOUBLE_MATH_FUNCTIONS", "1");

  StringRef Arch = J.Platform->GPU.Arch;
  if (Arch.ends_with("a"))
    Define("__CUDA_ARCH_SPECIFIC__", Twine(ptx::computeCapability(Arch) * 10));
  if (!isDigit(Arch.back()))
    Define("__CUDA_ARCH_FAMILY_SPECIFIC__",
           Twine(ptx::computeCapability(Arch) * 10));
  // Thrust and CUB put this list into the names of their kernels.
  std::set<unsigned> Capabilities;
  for (StringRef Name : S.Architectures)
    if (Name.starts_with("sm_"))
      Capabilities.insert(ptx::computeCapability(Name) * 10);
  Flags.emplace_back("-U__CUDA_ARCH_LIST__");
  Define(
      "__CUDA_ARCH_LIST__",
      join(map_range(Capabilities, [](unsigned N) { return utostr(N); }), ","));

  // -fgpu-defer-diag would forgive more host code, but in silence it would also
  // lose the kernel templates that such code launches.
  append_values(Flags, "-Wno-pass-failed", "-Wno-cuda-compat");
  addDefaults(J, Flags);
  J.RuntimeHeaders.insert(J.RuntimeHeaders.begin(),
                          dataPath("include/cuda/prelude.h"));
  J.RuntimeHeaders.push_back(dataPath("include/cuda/nvcc_compat.h"));
}

/// \p Entry holds a symbol, the annotation's text, its file, its line and its
/// arguments. Returns whether it is one of gpuir's.
static bool applyAnnotation(llvm::Constant &Entry, llvm::Module &M) {
  auto Field = [&](unsigned I) {
    return Entry.getOperand(I)->stripPointerCasts();
  };
  StringRef Text;
  getConstantStringInfo(Field(1), Text);
  LLVMContext &Context = M.getContext();
  if (Text == "gpuir.managed") {
    M.getOrInsertNamedMetadata("nvvm.annotations")
        ->addOperand(MDNode::get(
            Context,
            {ValueAsMetadata::get(Field(0)), MDString::get(Context, "managed"),
             ValueAsMetadata::get(
                 ConstantInt::get(llvm::Type::getInt32Ty(Context), 1))}));
    return true;
  }
  auto *F = dyn_cast<Function>(Field(0));
  if (Text != "gpuir.maxnreg" || !F)
    return false;
  const auto *Limit = cast<ConstantInt>(
      cast<GlobalVariable>(Field(4))->getInitializer()->getAggregateElement(
          0U));
  F->addFnAttr("nvvm.maxnreg", utostr(Limit->getZExtValue()));
  return true;
}

void applyNvccAnnotations(llvm::Module &M) {
  GlobalVariable *List = M.getNamedGlobal("llvm.global.annotations");
  if (!List)
    return;
  SmallVector<llvm::Constant *> Others;
  for (llvm::Value *Entry : List->getInitializer()->operand_values())
    if (!applyAnnotation(*cast<llvm::Constant>(Entry), M))
      Others.push_back(cast<llvm::Constant>(Entry));
  if (Others.empty())
    List->eraseFromParent();
  else
    List->replaceInitializer(ConstantArray::get(
        llvm::ArrayType::get(Others.front()->getType(), Others.size()),
        Others));
}

static StringRef knownDifference(unsigned Diagnostic) {
  switch (Diagnostic) {
  case diag::err_cuda_ovl_target:
    return "nvcc merges the __host__ and __device__ of all declarations of a "
           "function; for Clang, give each declaration the same ones";
  case diag::err_dynamic_var_init:
    return "nvcc accepts some constructors of device variables that Clang "
           "finds not empty; make the constructor constexpr";
  case diag::err_ref_bad_target:
    return "nvcc only warns when __host__ __device__ code uses host code; "
           "guard the use with __CUDA_ARCH__";
  case diag::err_asm_invalid_escape:
    return "nvcc accepts one % before a special register; write %%, which both "
           "accept";
  case diag::err_typename_missing:
  case diag::err_template_kw_missing:
  case diag::err_not_found_by_two_phase_lookup:
    return "nvcc is laxer than the C++ standard about names in templates";
  default:
    return "";
  }
}

namespace {
class ExplainingPrinter final : public TextDiagnosticPrinter {
public:
  ExplainingPrinter(raw_ostream &Stream, DiagnosticOptions &Options)
      : TextDiagnosticPrinter(Stream, Options), Stream(Stream) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    TextDiagnosticPrinter::HandleDiagnostic(Level, Info);
    if (StringRef Why = knownDifference(Info.getID());
        !Why.empty() && Level >= DiagnosticsEngine::Error)
      Stream << formatNote("this is a known difference from nvcc: " + Why);
  }

private:
  raw_ostream &Stream;
};
} // namespace

std::unique_ptr<DiagnosticConsumer>
explainNvccDifferences(raw_ostream &Stream, DiagnosticOptions &Options) {
  return std::make_unique<ExplainingPrinter>(Stream, Options);
}

} // namespace gpuir
