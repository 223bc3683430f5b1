#include "frontend/compile/Compile.h"
#include "frontend/compile/Clang.h"
#include "frontend/compile/Languages.h"
#include "frontend/profile/Profile.h"
#include "frontend/toolchain/DataFiles.h"
#include "clang/Basic/OffloadArch.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gpuir {

std::string clangArchitecture(const Target &GPU) {
  // Clang 22 lacks the family variants, such as sm_100f. The specific variant
  // has all their features; the module is retargeted afterwards.
  StringRef Arch = GPU.Arch;
  if (GPU.Triple.isNVPTX() &&
      clang::StringToOffloadArch(Arch) == clang::OffloadArch::UNKNOWN &&
      Arch.consume_back("f"))
    return Arch.str() + "a";
  return GPU.Arch;
}

void addOffloadFlags(Job &J) {
  append_values(J.ClangCommand, "--offload-device-only",
                "--offload-arch=" + clangArchitecture(J.Platform->GPU),
                "-idirafter", dataPath("include/openmp"));
}

void addDefaults(Job &J, ArrayRef<std::string> Flags) {
  J.ClangCommand.insert(J.ClangCommand.begin() + 1, Flags.begin(), Flags.end());
}

/// A header's path is part of a precompiled header, so units that reach one
/// folder as `a/../include` and `b/../include` could not share it.
static void shortenIncludeFolders(Job &J) {
  if (any_of(J.ClangCommand, [](StringRef Flag) {
        return Flag.contains("-prefix-map=") && Flag.contains("..");
      }))
    return;
  for (std::string &Flag : J.ClangCommand) {
    StringRef Folder = Flag;
    if (!Folder.consume_front("-I") || !Folder.starts_with("/") ||
        !Folder.contains("/.."))
      continue;
    SmallString<256> Short(Folder);
    sys::path::remove_dots(Short, /*remove_dot_dot=*/true);
    if (sys::fs::equivalent(Short, Folder))
      Flag = ("-I" + Short).str();
  }
}

Error configure(Job &J, const Setup &S) {
  shortenIncludeFolders(J);
  static constexpr Error (*ByLanguage[])(Job &, const Setup &) = {
      configureOpenMP, configureOpenCL, configureCUDA, configureHIP,
      configureIR};
  if (Error E = ByLanguage[to_underlying(J.Settings.Lang)](J, S))
    return E;
  // gpuir links the libraries itself, after the pre-link passes.
  J.ClangCommand.emplace_back("-nogpulib");
  const Target &GPU = J.Platform->GPU;
  if (GPU.CodeObject.Version && GPU.Triple.isAMDGCN())
    J.ClangCommand.push_back("-mcode-object-version=" +
                             std::to_string(*GPU.CodeObject.Version));
  return Error::success();
}

Expected<CompiledUnit> compilePlainly(const Job &J, const Environment &Env) {
  Expected<Invocations> Planned = planInvocations(J, Env);
  if (!Planned)
    return Planned.takeError();
  return generateIR(J, Env, *Planned->Device);
}

Expected<CompiledUnit> compile(const Job &J, const Environment &Env) {
  static constexpr Expected<CompiledUnit> (*ByLanguage[])(
      const Job &, const Environment &) = {
      compileOpenMP, compilePlainly, compilePlainly, compilePlainly, compileIR};
  Expected<CompiledUnit> U = ByLanguage[to_underlying(J.Settings.Lang)](J, Env);
  if (U) {
    U->Source = J.Name;
    U->Id = J.Id;
  }
  return U;
}

bool mayReadOtherFiles(const CompiledUnit &U) {
  auto Includes = [](StringRef Assembly) {
    return Assembly.contains(".incbin") || Assembly.contains(".include");
  };
  for (const Function &F : *U.IR)
    for (const Instruction &I : instructions(F))
      if (const auto *Call = dyn_cast<CallBase>(&I);
          Call && Call->isInlineAsm() &&
          Includes(cast<InlineAsm>(Call->getCalledOperand())->getAsmString()))
        return true;
  return Includes(U.IR->getModuleInlineAsm()) ||
         any_of(U.LLVMOptions, [](StringRef Option) {
           return sys::fs::exists(Option.rsplit('=').second) ||
                  sys::fs::exists(Option);
         });
}

Error applyLLVMOptions(ArrayRef<std::string> Options) {
  if (Options.empty())
    return Error::success();
  std::vector<const char *> Args = {"-mllvm"};
  for (const std::string &Option : Options)
    Args.push_back(Option.c_str());
  std::string Problem;
  raw_string_ostream Stream(Problem);
  if (!cl::ParseCommandLineOptions(static_cast<int>(Args.size()), Args.data(),
                                   "", &Stream))
    return fail(Problem.empty() ? "-mllvm: bad value"
                                : StringRef(Problem).rtrim());
  return Error::success();
}

} // namespace gpuir
