// The front-end action. It stops after IR generation, where Clang would go on
// to link libraries and optimise: those steps belong to codegen/.

#include "codegen/Record.h"
#include "frontend/Messages.h"
#include "frontend/compile/ASTMemory.h"
#include "frontend/compile/Clang.h"
#include "frontend/compile/Describe.h"
#include "frontend/compile/ForeignAssembly.h"
#include "frontend/compile/NvccDialect.h"
#include "frontend/compile/StableFiles.h"
#include "frontend/profile/Profile.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/Stack.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "llvm/IR/AutoUpgrade.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace clang;

namespace gpuir {
namespace {

/// Is shown the AST and the finished module, while both still exist.
using Inspector = function_ref<void(CompilerInstance &, CodeGenerator &)>;

class GenerateAction final : public ASTFrontendAction {
public:
  GenerateAction(StringRef Name, LLVMContext &Context, Inspector Inspect)
      : Name(Name), Context(Context), Inspect(Inspect) {}

  std::unique_ptr<llvm::Module> IR;

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef File) override {
    Context.setDiscardValueNames(CI.getCodeGenOpts().DiscardValueNames);
    useAlignedBlock(CI.getASTContext());
    std::unique_ptr<CodeGenerator> Consumer =
        CreateLLVMCodeGen(CI, Name.empty() ? File : Name, Context);
    Generator = Consumer.get();
    return Consumer;
  }

  void EndSourceFileAction() override {
    CompilerInstance &CI = getCompilerInstance();
    if (CI.getDiagnostics().hasErrorOccurred() || !Generator->GetModule())
      return;
    // The printer has been told that the source has ended.
    CI.getDiagnosticClient().BeginSourceFile(CI.getLangOpts());
    rejectForeignAssembly(*Generator->GetModule(), CI.getDiagnostics());
    CI.getDiagnosticClient().EndSourceFile();
    Inspect(CI, *Generator);
    IR = Generator->ReleaseModule();
    // Gives the AST's memory to the optimiser, without the cost of destructors.
    if (CI.getFrontendOpts().DisableFree) {
      CI.getASTContext().cleanup();
      CI.getASTContext().getAllocator().Reset();
    }
  }

  /// The module's, in place of the source's path.
  StringRef Name;
  LLVMContext &Context;
  Inspector Inspect;
  CodeGenerator *Generator = nullptr;
};

} // namespace

static Expected<std::unique_ptr<llvm::Module>>
runFrontend(const Job &J, const Invocation &How, LLVMContext &Context,
            const MemoryFiles &Extra, Inspector Inspect) {
  noteBottomOfStack();
  IntrusiveRefCntPtr<vfs::FileSystem> Disk = vfs::getRealFileSystem();
  if (J.StableNames)
    Disk = withStableIdentities(std::move(Disk), J.Root);
  auto Files = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(std::move(Disk));
  Files->pushOverlay(Extra);

  auto CI = std::make_unique<CompilerInstance>(How);
  CI->createVirtualFileSystem(Files);
  CI->createDiagnostics(
      J.NvccDialect ? explainNvccDifferences(CI->getDiagnosticOpts()).release()
                    : nullptr);
  GenerateAction Action(J.StableNames ? StringRef(J.Name) : "", Context,
                        Inspect);
  bool Succeeded = CI->ExecuteAction(Action);
  if (CI->getFrontendOpts().DisableFree)
    BuryPointer(std::move(CI));
  if (!Succeeded || !Action.IR)
    return make_error<AlreadyReported>();
  return std::move(Action.IR);
}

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

Expected<CompiledUnit> generateIR(const Job &J, const Invocation &How,
                                  LLVMContext &Context,
                                  const MemoryFiles &Extra) {
  CompiledUnit U;
  U.Settings = J.Settings;
  U.LLVMOptions = How->getFrontendOpts().LLVMArgs;
  if (Error E = applyLLVMOptions(U.LLVMOptions))
    return E;
  for (const auto &Library : How->getCodeGenOpts().LinkBitcodeFiles) {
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
  auto Inspect = [&](CompilerInstance &CI, CodeGenerator &Generator) {
    describeSettings(CI, Generator, U.Settings);
    U.Symbols.Kernels = describeKernels(CI, Generator, J);
    Record Known;
    Known.Private = privateSymbols(Generator);
    if (OverloadsMatter)
      Known.Overloads = declaredOverloads(CI.getASTContext());
    Known.write(*Generator.GetModule());
  };
  if (Error E = runFrontend(J, How, Context, Extra, Inspect).moveInto(U.IR))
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

Expected<HostPass> runHostPass(const Job &J, const Invocation &How,
                               LLVMContext &Context) {
  HostPass Result;
  auto Inspect = [&](CompilerInstance &CI, CodeGenerator &) {
    Result.DeclaresTarget =
        J.MaybeHostOnly && declaresTarget(CI.getASTContext());
  };
  if (Error E = runFrontend(J, How, Context, memoryFiles(), Inspect)
                    .moveInto(Result.IR))
    return E;
  return Result;
}

} // namespace gpuir
