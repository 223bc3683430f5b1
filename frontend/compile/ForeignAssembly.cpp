#include "frontend/compile/ForeignAssembly.h"
#include "clang/Basic/Diagnostic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpuir {

static bool isAMDInstruction(StringRef Line) {
  return any_of(ArrayRef<StringRef>{"s_", "v_", "ds_", "buffer_", "flat_",
                                    "global_", "scratch_", "image_",
                                    "tbuffer_"},
                [&](StringRef Prefix) { return Line.starts_with(Prefix); });
}

/// PTX ends each instruction with a semicolon, which for amdgcn starts a
/// comment.
static bool isPTXInstruction(StringRef Line) {
  return !isAMDInstruction(Line) && !Line.starts_with(";") &&
         !Line.starts_with("//") && Line.contains(';');
}

void rejectForeignAssembly(const Module &M,
                           clang::DiagnosticsEngine &Diagnostics) {
  bool ForAMD = M.getTargetTriple().isAMDGCN();
  auto IsForeign = [&](StringRef Line) {
    return (ForAMD ? isPTXInstruction : isAMDInstruction)(Line.trim());
  };
  DenseSet<uint64_t> Reported;
  for (const Function &F : M)
    for (const Instruction &I : instructions(F)) {
      const auto *Call = dyn_cast<CallBase>(&I);
      const MDNode *Places = I.getMetadata("srcloc");
      if (!Call || !Call->isInlineAsm() || !Places ||
          none_of(
              split(cast<InlineAsm>(Call->getCalledOperand())->getAsmString(),
                    '\n'),
              IsForeign))
        continue;
      uint64_t Place =
          mdconst::extract<ConstantInt>(Places->getOperand(0))->getZExtValue();
      if (Reported.insert(Place).second)
        Diagnostics.Report(clang::SourceLocation::getFromRawEncoding(Place),
                           Diagnostics.getCustomDiagID(
                               clang::DiagnosticsEngine::Error,
                               "inline %select{AMDGPU assembly|PTX}0 cannot be "
                               "compiled for %select{nvptx64|amdgcn}0"))
            << ForAMD;
    }
}

} // namespace gpuir
