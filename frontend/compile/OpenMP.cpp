// OpenMP offloading. The device pass emits only the target regions that the
// host pass has listed: without that list it emits no kernel, and no error
// either.

#include "frontend/compile/Clang.h"
#include "frontend/compile/Languages.h"
#include "frontend/profile/Profile.h"
#include "frontend/toolchain/Toolchain.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "llvm/Bitcode/BitcodeWriter.h"

using namespace llvm;

namespace gpuir {

static constexpr StringLiteral OffloadTable = "omp_offload.info";
static constexpr StringLiteral HostIRPath = "/gpuir/host.bc";

Error configureOpenMP(Job &J, const Setup &S) {
  J.ClangCommand.emplace_back("-fopenmp");
  addOffloadFlags(J);
  if (S.LinkLibraries)
    J.Settings.BuiltinLibraries =
        S.Tools.mathLibraries(J.Platform->GPU, S.Command.ToolkitHint);
  return Error::success();
}

/// The offload table of \p Host as bitcode: all that the device pass reads.
static std::unique_ptr<MemoryBuffer> extractOffloadTable(const Module &Host) {
  Module Table("host", Host.getContext());
  if (const NamedMDNode *Entries = Host.getNamedMetadata(OffloadTable))
    for (const MDNode *Entry : Entries->operands())
      Table.getOrInsertNamedMetadata(OffloadTable)
          ->addOperand(const_cast<MDNode *>(Entry));
  std::string Bytes;
  raw_string_ostream Stream(Bytes);
  WriteBitcodeToFile(Table, Stream);
  return MemoryBuffer::getMemBufferCopy(Bytes);
}

Expected<CompiledUnit> compileOpenMP(const Job &J, const Environment &Env) {
  Expected<Invocations> Planned = planInvocations(J);
  if (!Planned)
    return Planned.takeError();
  if (!Planned->Host)
    return fail("the command leaves out OpenMP's host pass");

  MemoryFiles Files = memoryFiles();
  {
    // The host pass keeps the command's optimisation level, though no pass
    // runs: a region under __OPTIMIZE__ must be on both sides or on neither. It
    // frees its memory for the device pass.
    Planned->Host->getFrontendOpts().DisableFree = false;
    Planned->Host->getCodeGenOpts().setDebugInfo(codegenoptions::NoDebugInfo);
    LLVMContext HostContext;
    Expected<HostPass> Host = runHostPass(J, Planned->Host, HostContext);
    if (!Host)
      return Host.takeError();
    if (J.MaybeHostOnly && !Host->DeclaresTarget &&
        !Host->IR->getNamedMetadata(OffloadTable))
      return CompiledUnit();
    Files->addFile(HostIRPath, 0, extractOffloadTable(*Host->IR));
  }

  clang::LangOptions &Lang = Planned->Device->getLangOpts();
  Lang.OMPHostIRFile = HostIRPath;
  // -nogpulib was for the driver. The front end would take it as a reason to
  // leave out the constants that configure the runtime.
  Lang.NoGPULib = false;
  return generateIR(J, Planned->Device, Env.NewContext(), Files);
}

} // namespace gpuir
