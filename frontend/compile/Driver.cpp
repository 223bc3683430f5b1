#include "clang/Driver/Driver.h"
#include "frontend/Messages.h"
#include "frontend/compile/Clang.h"
#include "frontend/profile/Profile.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Driver/Compilation.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Frontend/Utils.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using namespace clang;

namespace gpuir {

/// What holds for the host's pass as for the device's.
static void adjustAny(CompilerInvocation &Any) {
  Any.getDiagnosticOpts().ShowColors = usesColor();
  // The output is the only file that a unit writes.
  Any.getDependencyOutputOpts() = DependencyOutputOptions();
  Any.getDiagnosticOpts().DiagnosticSerializationFile.clear();
  Any.getDiagnosticOpts().DiagnosticLogFile.clear();
  Any.getFrontendOpts().StatsFile.clear();
}

static void adjustDevice(CompilerInvocation &Device, const Job &J) {
  adjustAny(Device);
  Device.getLangOpts().setAddressSpaceMapMangling(LangOptions::ASMM_Off);
  append_range(Device.getTargetOpts().FeaturesAsWritten,
               J.Platform->GPU.Features);
  // With this option, HIP drops the device functions that a unit exports.
  erase(Device.getFrontendOpts().LLVMArgs, "-amdgpu-internalize-symbols");
}

Expected<Invocations> planInvocations(const Job &J, const Environment &Env) {
  std::vector<const char *> Args;
  Args.reserve(J.ClangCommand.size());
  for (const std::string &Arg : J.ClangCommand)
    Args.push_back(Arg.c_str());

  std::unique_ptr<DiagnosticOptions> Options = CreateAndPopulateDiagOpts(Args);
  Options->ShowColors = usesColor();
  TextDiagnosticPrinter Printer(errs(), *Options);
  Printer.setPrefix("gpuir: " + J.Name);
  DiagnosticsEngine Diagnostics(DiagnosticIDs::create(), *Options, &Printer,
                                /*ShouldOwnClient=*/false);
  ProcessWarningOptions(Diagnostics, *Options, *vfs::getRealFileSystem(),
                        /*ReportDiags=*/false);

  clang::driver::Driver Driver(Args.front(), sys::getDefaultTargetTriple(),
                               Diagnostics, "gpuir", Env.Files);
  std::unique_ptr<clang::driver::Compilation> Compilation(
      Driver.BuildCompilation(Args));
  if (!Compilation || Diagnostics.hasErrorOccurred())
    return make_error<AlreadyReported>();

  Invocations Planned;
  for (const clang::driver::Command &Step : Compilation->getJobs()) {
    ArrayRef<const char *> StepArgs = Step.getArguments();
    if (StepArgs.empty() || StringRef(StepArgs.front()) != "-cc1")
      continue;
    auto Parsed = std::make_shared<CompilerInvocation>();
    if (!CompilerInvocation::CreateFromArgs(*Parsed, StepArgs.drop_front(),
                                            Diagnostics, Args.front()))
      return make_error<AlreadyReported>();
    bool IsDevice = Triple(Parsed->getTargetOpts().Triple).isGPU();
    Invocation &Slot = IsDevice ? Planned.Device : Planned.Host;
    if (!Slot)
      Slot = std::move(Parsed);
  }
  Compilation->CleanupFileList(Compilation->getTempFiles());
  if (!Planned.Device)
    return fail("Clang finds nothing to compile for the device in: " +
                shellJoin(J.ClangCommand));
  adjustDevice(*Planned.Device, J);
  if (Planned.Host)
    adjustAny(*Planned.Host);
  return Planned;
}

} // namespace gpuir
