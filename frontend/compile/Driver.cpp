#include "frontend/compile/Driver.h"
#include "frontend/Messages.h"
#include "frontend/compile/Clang.h"
#include "frontend/profile/Profile.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Frontend/Utils.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using namespace clang;

namespace gpuir {

static SmallVector<const char *> asArgv(ArrayRef<std::string> Words) {
  return map_to_vector(Words,
                       [](const std::string &Word) { return Word.c_str(); });
}

namespace {
/// For messages about a command, subject to its own -W flags.
class CommandDiagnostics {
public:
  CommandDiagnostics(ArrayRef<std::string> Command, StringRef Subject)
      : Options(CreateAndPopulateDiagOpts(asArgv(Command))),
        Printer(errs(), *Options),
        Engine(DiagnosticIDs::create(), *Options, &Printer,
               /*ShouldOwnClient=*/false) {
    Options->ShowColors = usesColor();
    Printer.setPrefix(("gpuir: " + Subject).str());
    ProcessWarningOptions(Engine, *Options, *vfs::getRealFileSystem(),
                          /*ReportDiags=*/false);
  }

  DiagnosticsEngine &engine() { return Engine; }

private:
  std::unique_ptr<DiagnosticOptions> Options;
  TextDiagnosticPrinter Printer;
  DiagnosticsEngine Engine;
};

/// The disk as it is for any unit, in any directory.
class FormFileSystem final : public vfs::ProxyFileSystem {
public:
  FormFileSystem(IntrusiveRefCntPtr<RecordingFileSystem> Disk, StringRef Source)
      : ProxyFileSystem(std::move(Disk)), Source(Source) {}

  bool exists(const Twine &Path) override {
    return Path.str() == Source || ProxyFileSystem::exists(Path);
  }
  ErrorOr<std::string> getCurrentWorkingDirectory() const override {
    return CommandForm::DirectoryBlank.str();
  }
  std::error_code setCurrentWorkingDirectory(const Twine &) override {
    return std::make_error_code(std::errc::not_supported);
  }

private:
  StringRef Source;
};
} // namespace

static std::vector<std::string> withoutFiles(ArrayRef<const char *> Arguments) {
  std::vector<std::string> Rest;
  for (size_t I = 0; I < Arguments.size(); ++I)
    if (StringRef Option = Arguments[I];
        Option == "-o" || Option == "-fopenmp-host-ir-file-path")
      ++I;
    else
      Rest.emplace_back(Arguments[I]);
  return Rest;
}

Expected<FrontendJobs> runDriver(ArrayRef<std::string> Command,
                                 StringRef Subject,
                                 IntrusiveRefCntPtr<vfs::FileSystem> Files) {
  CommandDiagnostics Diagnostics(Command, Subject);
  clang::driver::Driver Driver(Command.front(), sys::getDefaultTargetTriple(),
                               Diagnostics.engine(), "gpuir", std::move(Files));
  std::unique_ptr<clang::driver::Compilation> Compilation(
      Driver.BuildCompilation(asArgv(Command)));
  if (Compilation)
    Compilation->CleanupFileList(Compilation->getTempFiles());
  if (!Compilation || Diagnostics.engine().hasErrorOccurred())
    return make_error<AlreadyReported>();

  FrontendJobs Jobs;
  for (const clang::driver::Command &Step : Compilation->getJobs())
    if (ArrayRef<const char *> Arguments = Step.getArguments();
        !Arguments.empty() && StringRef(Arguments.front()) == "-cc1")
      Jobs.push_back(withoutFiles(Arguments.drop_front()));
  return Jobs;
}

std::optional<SharedJobs> runDriverOnForm(ArrayRef<std::string> Form) {
  // A relative path, too, is recorded with a blank.
  auto Disk = makeIntrusiveRefCnt<RecordingFileSystem>(
      /*IdentitiesMatter=*/false, CommandForm::DirectoryBlank);
  std::optional<FrontendJobs> Jobs = expectedToOptional(runDriver(
      Form, "", makeIntrusiveRefCnt<FormFileSystem>(Disk, Form.back())));
  if (!Jobs || !Disk->Seen.isConsistent() ||
      CommandForm::hasBlank(Disk->Seen.encode()))
    return std::nullopt;
  return SharedJobs{std::move(*Jobs), std::move(Disk->Seen)};
}

std::optional<FrontendJobs> SharedJobs::fillIn(const CommandForm &Form) const {
  FrontendJobs Own;
  for (ArrayRef<std::string> Job : Jobs) {
    std::optional<std::vector<std::string>> Filled = Form.fillIn(Job);
    if (!Filled)
      return std::nullopt;
    Own.push_back(std::move(*Filled));
  }
  return Own;
}

static Expected<FrontendJobs> jobsOf(const Job &J, const Environment &Env) {
  ErrorOr<std::string> Directory = Env.Files->getCurrentWorkingDirectory();
  if (Env.Driver && Directory)
    if (std::optional<FrontendJobs> Jobs =
            Env.Driver->fillIn(CommandForm(J.ClangCommand, *Directory))) {
      Env.Files->Seen.add(Env.Driver->Files);
      return *Jobs;
    }
  return runDriver(J.ClangCommand, J.Name, Env.Files);
}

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
  Expected<FrontendJobs> Jobs = jobsOf(J, Env);
  if (!Jobs)
    return Jobs.takeError();
  CommandDiagnostics Diagnostics(J.ClangCommand, J.Name);
  Invocations Planned;
  for (ArrayRef<std::string> Arguments : *Jobs) {
    auto Parsed = std::make_shared<CompilerInvocation>();
    if (!CompilerInvocation::CreateFromArgs(*Parsed, asArgv(Arguments),
                                            Diagnostics.engine(),
                                            J.ClangCommand.front().c_str()))
      return make_error<AlreadyReported>();
    bool IsDevice = Triple(Parsed->getTargetOpts().Triple).isGPU();
    Invocation &Slot = IsDevice ? Planned.Device : Planned.Host;
    if (!Slot)
      Slot = std::move(Parsed);
  }
  if (!Planned.Device)
    return fail("Clang finds nothing to compile for the device in: " +
                shellJoin(J.ClangCommand));
  adjustDevice(*Planned.Device, J);
  if (Planned.Host)
    adjustAny(*Planned.Host);
  return Planned;
}

} // namespace gpuir
