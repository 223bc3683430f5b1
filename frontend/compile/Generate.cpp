// From Clang's module to a unit.

#include "codegen/Record.h"
#include "frontend/compile/Describe.h"
#include "frontend/compile/Frontend.h"
#include "frontend/compile/NvccDialect.h"
#include "frontend/profile/Profile.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/AutoUpgrade.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace clang;

namespace gpuir {

/// `!srcloc` holds offsets into Clang's source manager, which is gone by now.
/// They also depend on whether headers were precompiled.
static void dropSourceOffsets(llvm::Module &M) {
  unsigned Kind = M.getContext().getMDKindID("srcloc");
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      I.setMetadata(Kind, nullptr);
}

/// With relocatable code, a static variable that the host uses gets a suffix.
/// Device code that comes before the host's use keeps the plain name, and so
/// refers to a variable that does not exist.
static void reuniteStaticVariables(llvm::Module &M) {
  for (GlobalVariable *Variable : to_vector(make_pointer_range(M.globals())))
    for (StringRef Infix : {"__static__", ".static."})
      if (auto [Plain, Id] = Variable->getName().rsplit(Infix); !Id.empty())
        if (GlobalVariable *Twin = M.getNamedGlobal(Plain);
            Twin && Twin->isDeclaration())
          Twin->replaceAllUsesWith(Variable);
}

Expected<CompiledUnit> generateIR(const Job &J, const Environment &Env,
                                  const CompilerInvocation &How,
                                  StringRef OffloadTable) {
  CompiledUnit U;
  U.Settings = J.Settings;
  U.LLVMOptions = How.getFrontendOpts().LLVMArgs;
  if (Error E = applyLLVMOptions(U.LLVMOptions))
    return E;
  for (const auto &Library : How.getCodeGenOpts().LinkBitcodeFiles) {
    if (!Library.Internalize)
      return fail("-mlink-bitcode-file is not supported; give " +
                  Library.Filename +
                  " to --library, or make it an input of --link");
    U.Settings.BuiltinLibraries.push_back(Library.Filename);
  }

  // Only a map can make two overloads clash, and it leaves most of C++ alone.
  bool OverloadsMatter = J.Settings.Lang == Language::OpenCL ||
                         any_of(make_first_range(J.Platform->Map.Spellings),
                                qualifier::isNumbered);
  auto Inspect = [&](CompilerInstance &CI, CodeGenerator &Generator,
                     function_ref<bool(StringRef)>) {
    describeSettings(CI, Generator, U.Settings);
    U.Symbols.Kernels = describeKernels(CI, Generator, J);
    Record Known;
    Known.Private = privateSymbols(Generator);
    if (OverloadsMatter)
      Known.Overloads = declaredOverloads(CI.getASTContext());
    Known.write(*Generator.GetModule());
  };
  if (Error E =
          runFrontend(J, Env, {How, Env.NewContext, Inspect, OffloadTable})
              .moveInto(U.IR))
    return E;
  dropSourceOffsets(*U.IR);
  reuniteStaticVariables(*U.IR);
  // ROCm 5's headers call intrinsics by the names of an older LLVM.
  if (J.Settings.Lang == Language::HIP)
    for (Function &F : make_early_inc_range(*U.IR))
      if (F.isIntrinsic())
        UpgradeCallsToIntrinsic(&F);
  if (J.NvccDialect || J.Headers == BuiltinHeaders)
    applyNvccAnnotations(*U.IR);

  return U;
}

} // namespace gpuir
