#include "codegen/mangling/RestoreNames.h"
#include "codegen/mangling/Rename.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gpuir {

/// IR that gives no hint counts as OpenCL, the language that maps exist for.
/// The OpenCL version alone is no hint: ROCm's math library brings it along.
static bool mayBeOpenCL(const Module &M) {
  StringRef Ending = sys::path::extension(M.getSourceFileName());
  return !M.getModuleFlag("openmp-device") && !M.getModuleFlag("SDK Version") &&
         !is_contained({".cu", ".hip", ".cpp", ".cc", ".cxx"}, Ending);
}

static bool predatesGenericSpace(const Module &M) {
  const NamedMDNode *Versions = M.getNamedMetadata("opencl.ocl.version");
  return Versions && all_of(Versions->operands(), [](const MDNode *Version) {
           const auto *Major = Version->getNumOperands() == 0
                                   ? nullptr
                                   : mdconst::dyn_extract_or_null<ConstantInt>(
                                         Version->getOperand(0));
           return Major && Major->isOne();
         });
}

NameReader::NameReader(const Module &M, const std::optional<AddressMap> &Stated,
                       const AddressMap &TargetMap)
    : Known(Record::read(M)) {
  How.From = Stated ? Stated->over(TargetMap) : Known.Map.value_or(TargetMap);
  How.OpenCL = mayBeOpenCL(M);
  How.CPlusPlus = M.getNamedMetadata("opencl.cxx.version") != nullptr;
  if (predatesGenericSpace(M))
    How.Excluded.emplace_back(qualifier::Generic);
  Exact = Known.Map && Known.Map->Spellings == How.From.Spellings;
  if (!Exact)
    Known.LogicalNames.clear();
}

Expected<std::string> NameReader::logicalName(const GlobalValue &Symbol) const {
  StringRef Name = Symbol.getName();
  if (Symbol.hasLocalLinkage())
    return expectedToOptional(toLogical(Name, How)).value_or(Name.str());
  if (Exact)
    return renamed(Known.LogicalNames, Name).str();
  return toLogical(Name, How);
}

Error NameReader::restore(Module &M) const {
  Renames Names;
  for (const GlobalValue &Symbol : M.global_values()) {
    Expected<std::string> Logical = logicalName(Symbol);
    if (!Logical)
      return Logical.takeError();
    if (*Logical != Symbol.getName())
      Names[Symbol.getName().str()] = std::move(*Logical);
  }
  renameSymbols(M, Names);
  rewriteMetadataStrings(M, [&](StringRef Text) {
    if (StringRef Logical = renamed(Names, Text); Logical != Text)
      return Logical.str();
    return expectedToOptional(toLogical(Text, How)).value_or(Text.str());
  });

  Record Logical;
  Logical.Overloads = Known.Overloads;
  Logical.Private = Known.Private;
  Logical.write(M);
  return Error::success();
}

} // namespace gpuir
