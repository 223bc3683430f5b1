// From Clang's module to a unit.

#include "codegen/Record.h"
#include "codegen/passes/CanonicalForm.h"
#include "codegen/target/Vendor.h"
#include "frontend/compile/Describe.h"
#include "frontend/compile/Frontend.h"
#include "frontend/compile/Kernels.h"
#include "frontend/compile/Places.h"
#include "frontend/nvcc/BuiltinVariables.h"
#include "frontend/nvcc/Names.h"
#include "frontend/support/Files.h"
#include "clang/AST/Attr.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace clang;

namespace gpuir {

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

/// Clang declares a kernel of another unit, which the device launches, as a
/// plain function. nvlink refuses that.
static void markDeclaredKernels(CodeGenerator &Generator) {
  llvm::Module &M = *Generator.GetModule();
  for (Function &F : M)
    if (const Decl *D = F.isDeclaration() && !F.isIntrinsic()
                            ? Generator.GetDeclForMangledName(F.getName())
                            : nullptr;
        D && D->hasAttr<CUDAGlobalAttr>())
      F.setCallingConv(Vendor::of(M).kernelCallingConvention());
}

/// Clang takes the attribute behind `__cluster_dims__` on nvptx64 too, and then
/// emits nothing for it.
static void markClusters(const ASTContext &AST, CodeGenerator &Generator) {
  for (Function &F : *Generator.GetModule()) {
    const Decl *D = F.getCallingConv() == llvm::CallingConv::PTX_Kernel
                        ? Generator.GetDeclForMangledName(F.getName())
                        : nullptr;
    auto Extent = [&](const Expr *E) {
      return E ? utostr(E->EvaluateKnownConstInt(AST).getZExtValue()) : "1";
    };
    if (const auto *Dims = D ? D->getAttr<CUDAClusterDimsAttr>() : nullptr)
      F.addFnAttr("nvvm.cluster_dim", Extent(Dims->getX()) + "," +
                                          Extent(Dims->getY()) + "," +
                                          Extent(Dims->getZ()));
  }
}

static Error rename(Unit &U, const std::map<std::string, std::string> &Names) {
  for (const auto &[Old, New] : Names) {
    if (Old != New && U.IR->getNamedValue(New))
      return fail("nvcc's symbol for both " + Old + " and another is " + New);
    U.IR->getNamedValue(Old)->setName(New);
  }
  for (Kernel &K : U.Symbols.Kernels)
    if (auto Found = Names.find(K.Name); Found != Names.end())
      K.Name = Found->second;
  return Error::success();
}

Expected<CompiledUnit> generateIR(const Request &R, CompileContext &Context) {
  CompiledUnit U;
  U.Settings = R.Settings;
  std::string WholeLibrary;
  std::map<std::string, std::string> NvccNames;
  // Only a map can make two overloads clash, and it leaves most of C++ alone.
  bool OverloadsMatter =
      R.Settings.Lang == Language::OpenCL ||
      any_of(make_first_range(R.Target->Map.Spellings), qualifier::isNumbered);
  // Those of every instance are recorded.
  // And a certificate would not have seen what other kernels instantiate.
  if (OverloadsMatter || !R.Run->Output.Kernels.empty())
    Context.Allowed = std::min(Context.Allowed, Shortcuts::Snapshots);
  if (!R.Run->Instances.empty())
    Context.Files->Appendix = {Context.Files->absolute(R.Command.Source),
                               requestInstances(R.Run->Instances)};
  auto Inspect = [&](CompilerInstance &CI, CodeGenerator &Generator,
                     CodeReuser *Stored) {
    U.LLVMOptions = CI.getFrontendOpts().LLVMArgs;
    for (const auto &Library : CI.getCodeGenOpts().LinkBitcodeFiles)
      if (Library.Internalize)
        U.Settings.BuiltinLibraries.push_back(
            absolutePath(Library.Filename, R.Directory));
      else
        WholeLibrary = Library.Filename;
    describeSettings(CI, Generator, U.Settings);
    U.Symbols.Kernels = describeKernels(CI, Generator, Stored, R);
    notePlaces(CI.getASTContext(), Generator, U.Symbols.Kernels, R);
    markDeclaredKernels(Generator);
    markClusters(CI.getASTContext(), Generator);
    Record Known;
    Known.Private = privateSymbols(Generator);
    if (OverloadsMatter)
      Known.Overloads = declaredOverloads(CI.getASTContext());
    if (R.NvccDialect || R.usesNvccNames())
      NvccNames = nvcc::findNames(CI.getASTContext(), Generator, R.Source,
                                  R.usesNvccNames());
    for (std::string &Name : Known.Private)
      if (NvccNames.contains(Name))
        Name = NvccNames[Name];
    Known.write(*Generator.GetModule());
  };
  if (Error E = runFrontend(R, Side::Device, Context, Inspect).moveInto(U.IR))
    return E;
  if (!WholeLibrary.empty())
    return fail("-mlink-bitcode-file is not supported; give " + WholeLibrary +
                " to --library, or make it an input of --link");
  reuniteStaticVariables(*U.IR);
  if (Error E = rename(U, NvccNames))
    return E;
  // Clang lists the variables that the host uses in the order of their
  // addresses in its memory.
  if (is_contained({gpuir::Language::CUDA, gpuir::Language::HIP},
                   R.Settings.Lang))
    sortUsedLists(*U.IR);
  if (R.NvccDialect)
    if (Error E = nvcc::lowerBuiltinVariables(*U.IR))
      return E;
  return U;
}

} // namespace gpuir
