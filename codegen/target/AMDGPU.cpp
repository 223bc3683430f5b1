#include "codegen/Unit.h"
#include "codegen/emit/Lld.h"
#include "codegen/target/Vendor.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/TargetParser/TargetParser.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace gpuir {

static constexpr StringLiteral VersionFlag = "amdhsa_code_object_version";
static constexpr unsigned DefaultCodeObjectVersion = 6;

/// States the code object version in \p M, and returns it.
static Expected<unsigned> fixCodeObjectVersion(Module &M, const Target &GPU) {
  const auto *Flag =
      mdconst::dyn_extract_or_null<ConstantInt>(M.getModuleFlag(VersionFlag));
  unsigned Own = Flag ? Flag->getZExtValue() / 100 : 0;
  unsigned Version =
      GPU.CodeObject.Version.value_or(Own ? Own : DefaultCodeObjectVersion);
  // Version 5 moved the hidden kernel arguments; 6 left them where they were.
  if (Own && (Own < 5) != (Version < 5))
    return fail("the module is for code object version " + Twine(Own) +
                ", whose hidden kernel arguments differ from those of the "
                "profile's version " +
                Twine(Version));
  M.setModuleFlag(Module::Error, VersionFlag, Version * 100);
  return Version;
}

static bool hasWave64(const Target &GPU, const UnitSettings &Settings) {
  auto Features = Settings.FunctionAttributes.find("target-features");
  if (is_contained(GPU.Features, "+wavefrontsize64") ||
      (Features != Settings.FunctionAttributes.end() &&
       StringRef(Features->second).contains("+wavefrontsize64")))
    return true;
  return !(AMDGPU::getArchAttrAMDGCN(AMDGPU::parseArchAMDGCN(GPU.Arch)) &
           AMDGPU::FEATURE_WAVE32);
}

/// Defines the constants that ROCm's libraries branch on. They are internal, so
/// that each unit keeps its own.
static void defineLibraryControls(Module &M, const Target &GPU,
                                  const UnitSettings &Settings,
                                  unsigned CodeObjectVersion) {
  const MathModes &Math = Settings.Math;
  AMDGPU::IsaVersion ISA = AMDGPU::getIsaVersion(GPU.Arch);
  const std::pair<StringRef, unsigned> Controls[] = {
      {"__oclc_ABI_version", CodeObjectVersion * 100},
      {"__oclc_ISA_version", ISA.Major * 1000 + ISA.Minor * 100 + ISA.Stepping},
      {"__oclc_wavefrontsize64", hasWave64(GPU, Settings)},
      {"__oclc_daz_opt", Math.FlushDenormals},
      {"__oclc_finite_only_opt", Math.FiniteOnly},
      {"__oclc_unsafe_math_opt", Math.Unsafe},
      {"__oclc_correctly_rounded_sqrt32", Math.PreciseSqrt.value_or(true)}};
  for (auto [Name, Value] : Controls) {
    GlobalVariable *Control = M.getGlobalVariable(Name);
    if (!Control || !Control->isDeclaration() ||
        !Control->getValueType()->isIntegerTy())
      continue;
    Control->setInitializer(ConstantInt::get(Control->getValueType(), Value));
    Control->setConstant(true);
    Control->setLinkage(GlobalValue::InternalLinkage);
  }
}

/// HIP marks each compilation with a variable that only its host object reads.
static void removeCompilationMarker(Module &M) {
  auto IsMarker = [](const Constant *Symbol) {
    return Symbol->getName().starts_with("__hip_cuid_");
  };
  removeFromUsedLists(M, IsMarker);
  for (GlobalVariable &Variable : make_early_inc_range(M.globals())) {
    Variable.removeDeadConstantUsers();
    if (IsMarker(&Variable) && Variable.use_empty())
      Variable.eraseFromParent();
  }
}

namespace {

class AMDGCN final : public Vendor {
public:
  Triple triple() const override { return Triple("amdgcn-amd-amdhsa"); }
  StringRef defaultArchitecture() const override { return "gfx90a"; }

  std::vector<StringRef> architectures() const override {
    SmallVector<StringRef> Names;
    AMDGPU::fillValidArchListAMDGCN(Names);
    return {Names.begin(), Names.end()};
  }

  /// The wave size and the instruction set are baked into the IR.
  bool canRetarget(StringRef From, StringRef To) const override {
    return AMDGPU::parseArchAMDGCN(From) == AMDGPU::parseArchAMDGCN(To);
  }

  bool canEmit(OutputKind Kind) const override {
    return Kind != OutputKind::PTX && Kind != OutputKind::Cubin;
  }

  AddressMap addressMap() const override {
    using namespace qualifier;
    return {AddressMap::TargetName,
            {{Global, "AS1"},
             {GlobalDevice, "AS1"},
             {GlobalHost, "AS1"},
             {Local, "AS3"},
             {qualifier::Constant, "AS4"},
             {Private, "AS5"},
             {Generic, ""}}};
  }

  bool supportsAliases() const override { return true; }

  Supplier supplierOf(const GlobalValue &Undefined) const override {
    // Dynamic shared memory has no size until the launch.
    const auto *Array = dyn_cast<ArrayType>(Undefined.getValueType());
    bool IsDynamic = Undefined.getAddressSpace() == LocalSpace && Array &&
                     Array->getNumElements() == 0;
    return IsDynamic ? Supplier::Driver : Supplier::Nobody;
  }

  bool selects(const IntrinsicInst &Call) const override {
    Intrinsic::ID ID = Call.getIntrinsicID();
    if (is_contained({Intrinsic::lround, Intrinsic::llround, Intrinsic::lrint,
                      Intrinsic::llrint},
                     ID))
      return true;
    if (Call.getArgOperand(0)->getType()->getScalarType()->isDoubleTy())
      return false;
    switch (ID) {
    case Intrinsic::exp:
    case Intrinsic::exp2:
    case Intrinsic::exp10:
    case Intrinsic::log:
    case Intrinsic::log2:
    case Intrinsic::log10:
      return true;
    // These become bare hardware approximations.
    case Intrinsic::sin:
    case Intrinsic::cos:
      return Call.hasApproxFunc();
    default:
      return false;
    }
  }

  std::string mathFunction(StringRef Stem, const Type &Type) const override {
    return ("__ocml_" + (Stem == "powi" ? "pown" : Stem) +
            (Type.isFloatTy() ? "_f32" : "_f64"))
        .str();
  }

  bool sincosReturnsSine() const override { return true; }

  bool runsInLockstep() const override { return true; }

  bool hasVPrintf() const override { return false; }

  std::pair<unsigned, unsigned> addressSpaceTests() const override {
    return {Intrinsic::amdgcn_is_shared, Intrinsic::amdgcn_is_private};
  }

  Error fixSettings(Module &M, const Target &GPU,
                    const UnitSettings &Settings) const override {
    Expected<unsigned> Version = fixCodeObjectVersion(M, GPU);
    if (!Version)
      return Version.takeError();
    defineLibraryControls(M, GPU, Settings, *Version);
    removeCompilationMarker(M);
    for (Function &F : M)
      if (!F.isDeclaration()) {
        F.addFnAttr("target-cpu", GPU.Arch);
        overrideFeatures(F, GPU.Features);
      }
    return Error::success();
  }

  std::vector<std::string> features(const Module & /*M*/,
                                    const Target &GPU) const override {
    return GPU.Features;
  }

  bool binaryStartsAsText() const override { return false; }

  Expected<std::string> makeBinary(StringRef Code,
                                   const BinaryOptions &How) const override {
    // The object file is what a later link step takes.
    if (How.Incomplete)
      return Code.str();
    return linkCodeObject(Code, How.GPU.CodeObject);
  }
};

} // namespace

const Vendor &amd() {
  static const AMDGCN Instance;
  return Instance;
}

} // namespace gpuir
