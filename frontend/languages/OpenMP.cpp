// OpenMP offloading. The device pass emits only the target regions that the
// host pass has listed: without that list it emits no kernel, and no error
// either.

#include "frontend/compile/Describe.h"
#include "frontend/compile/Frontend.h"
#include "frontend/internals/OffloadTable.h"
#include "frontend/languages/LanguageSupport.h"
#include "frontend/languages/Offloading.h"
#include "frontend/toolchain/DataFiles.h"
#include "frontend/toolchain/Toolchain.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/BuryPointer.h"

using namespace llvm;

namespace gpuir {
namespace {

class OpenMP final : public LanguageSupport {
public:
  Error configure(RequestDraft &R) const override {
    R.addFlags({"-fopenmp"});
    addOffloadFlags(R);
    // It is an error on amdgcn, for want of the functions that the runtime has.
    R.addDefaults({"-Wno-error=atomic-alignment"});
    if (!R.linksLibraries())
      return Error::success();
    R.Settings.BuiltinLibraries = {
        dataPath("lib/" + R.gpu().Triple.getArchName() + "/libm.bc")};
    append_range(R.Settings.BuiltinLibraries,
                 R.Tools.mathLibraries(R.gpu(), R.Given.ToolkitHint));
    return Error::success();
  }

  bool hasHostPass() const override { return true; }

  Expected<HostPass> runHostPass(const Request &R,
                                 CompileContext &Context) const override {
    HostPass Result;
    auto Inspect = [&](clang::CompilerInstance &CI,
                       clang::CodeGenerator &Generator, CodeReuser *) {
      const Module &Host = *Generator.GetModule();
      const clang::IdentifierTable &Names =
          CI.getPreprocessor().getIdentifierTable();
      Result.OffloadTable = extractOffloadTable(Host);
      Result.HasDeviceCode = !R.MaybeHostOnly || hasOffloadEntries(Host) ||
                             declaresTarget(CI.getASTContext());
      Result.DependsOnGPU = Names.find("target_device") != Names.end();
    };
    Expected<std::unique_ptr<Module>> IR =
        runFrontend(R, Side::Host, Context, Inspect);
    if (!IR)
      return IR.takeError();
    BuryPointer(std::move(*IR));
    if (ErrorOr<vfs::Status> Status = Context.Files->base().status(R.Source);
        Status && !Status->isRegularFile())
      return fail("an OpenMP source is read twice, so it cannot be a pipe");
    return Result;
  }
};

} // namespace

const LanguageSupport &openMPSupport() {
  static const OpenMP Instance;
  return Instance;
}

} // namespace gpuir
