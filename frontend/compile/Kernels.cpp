#include "frontend/compile/Kernels.h"
#include "codegen/mangling/MangledName.h"
#include "frontend/compile/Describe.h"
#include "frontend/snapshot/CodeReuser.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace clang;

namespace gpuir {

static constexpr StringRef InstancePrefix = "__gpuir_instance_";

/// To take a function's address for the host is to instantiate it. In messages,
/// each name is a file of one line.
std::string requestInstances(ArrayRef<std::string> Names) {
  std::string Text;
  for (auto [Index, Name] : enumerate(Names))
    Text +=
        ("\n\n__attribute__((unused)) static auto " + InstancePrefix +
         Twine(Index) + " = &\n#line 1 \"--instantiate\"\n" + Name + "\n;\n")
            .str();
  return Text;
}

/// A target region has no declaration, but an entry in the offload table:
/// kind 0, device, file, parent function, line, count on that line, order.
static void describeTargetRegions(const SourceManager &Sources,
                                  const llvm::Module &M, const Request &R,
                                  std::vector<Kernel> &Kernels) {
  const NamedMDNode *Table = M.getNamedMetadata("omp_offload.info");
  if (!Table)
    return;
  DenseMap<uint32_t, StringRef> Files;
  for (auto It = Sources.fileinfo_begin(); It != Sources.fileinfo_end(); ++It)
    Files[Lo_32(It->first.getUniqueID().getFile())] = It->first.getName();
  for (const MDNode *Entry : Table->operands()) {
    auto Number = [&](unsigned I) {
      return mdconst::extract<ConstantInt>(Entry->getOperand(I))
          ->getZExtValue();
    };
    if (Number(0) != 0)
      continue;
    StringRef Parent = cast<MDString>(Entry->getOperand(3))->getString();
    std::string Name = "__omp_offloading_" + utohexstr(Number(1), true) + "_" +
                       utohexstr(Number(2), true) + "_" + Parent.str() + "_l" +
                       utostr(Number(4)) +
                       (Number(5) ? "_" + utostr(Number(5)) : "");
    StringRef File = Files.lookup(Number(2));
    Kernels.push_back({Name, demangle(Parent),
                       File.empty() ? "" : describePlace(File, Number(4), R)});
  }
}

namespace {

/// Finds the lambda or functor that a kernel runs. A framework wraps the user's
/// in types of its own, so it is looked for all through the kernel's template
/// arguments and parameters.
class BodyFinder {
public:
  BodyFinder(CodeGenerator &Generator, CodeReuser *Stored);

  std::optional<CallOperator> find(const FunctionDecl &Kernel);

private:
  void visit(ArrayRef<TemplateArgument> Arguments, unsigned Depth);
  void visit(QualType T, unsigned Depth);
  std::optional<CallOperator> operatorOf(const CXXRecordDecl &Class) const;

  CodeReuser *Stored;
  /// Those that Clang has emitted, by their classes.
  DenseMap<const CXXRecordDecl *, SmallVector<const Decl *, 1>> Operators;
  SmallPtrSet<const CXXRecordDecl *, 16> Seen;
  std::optional<CallOperator> Best;
  /// The source's own comes before a header's, a lambda before a functor, and
  /// then what is wrapped before its wrapper.
  std::tuple<bool, bool, bool, unsigned> BestRank;
};

} // namespace

BodyFinder::BodyFinder(CodeGenerator &Generator, CodeReuser *Stored)
    : Stored(Stored) {
  for (const Function &F : *Generator.GetModule())
    if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(
            Generator.GetDeclForMangledName(F.getName()));
        Method && Method->getOverloadedOperator() == OO_Call)
      Operators[Method->getParent()->getCanonicalDecl()].push_back(Method);
}

/// Of those that the module has code for, the first in the source.
std::optional<CallOperator>
BodyFinder::operatorOf(const CXXRecordDecl &Class) const {
  std::optional<CallOperator> First =
      Stored ? Stored->findOperator(Class) : std::nullopt;
  for (const Decl *Method : Operators.lookup(Class.getCanonicalDecl()))
    if (std::optional<CallOperator> Own = CallOperator::of(Method);
        Own && (!First || Own < First))
      First = Own;
  return First;
}

void BodyFinder::visit(ArrayRef<TemplateArgument> Arguments, unsigned Depth) {
  for (const TemplateArgument &Argument : Arguments)
    if (Argument.getKind() == TemplateArgument::Type)
      visit(Argument.getAsType(), Depth);
    else if (Argument.getKind() == TemplateArgument::Pack)
      visit(Argument.pack_elements(), Depth);
}

void BodyFinder::visit(QualType T, unsigned Depth) {
  const CXXRecordDecl *Class = T.getNonReferenceType()
                                   ->getPointeeOrArrayElementType()
                                   ->getAsCXXRecordDecl();
  if (!Class || !Seen.insert(Class->getCanonicalDecl()).second)
    return;
  if (std::optional<CallOperator> Call = operatorOf(*Class)) {
    std::tuple Rank(Call->IsInMainFile, !Call->IsInSystemHeader,
                    Class->isLambda(), Depth);
    if (!Best || Rank > BestRank)
      std::tie(Best, BestRank) = std::pair(Call, Rank);
  }
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class))
    visit(Instance->getTemplateArgs().asArray(), Depth + 1);
}

std::optional<CallOperator> BodyFinder::find(const FunctionDecl &Kernel) {
  Seen.clear();
  Best.reset();
  for (const ParmVarDecl *Parameter : Kernel.parameters())
    visit(Parameter->getType(), 0);
  if (const TemplateArgumentList *Own = Kernel.getTemplateSpecializationArgs())
    visit(Own->asArray(), 0);
  return Best;
}

/// The kernel of each name of --instantiate; null after an error.
static std::vector<const Decl *> findInstances(ASTContext &AST, size_t Count) {
  std::vector<const Decl *> Instances;
  for (size_t Index : seq(Count)) {
    const auto *Pointer =
        AST.getTranslationUnitDecl()
            ->lookup(&AST.Idents.get((InstancePrefix + Twine(Index)).str()))
            .find_first<VarDecl>();
    const auto *Address = dyn_cast<clang::UnaryOperator>(
        Pointer->getInit()->IgnoreParenImpCasts());
    const auto *Name =
        Address ? dyn_cast<DeclRefExpr>(Address->getSubExpr()->IgnoreParens())
                : nullptr;
    const FunctionDecl *F = Name ? Name->getDecl()->getAsFunction() : nullptr;
    bool IsKernel = F && F->hasAttr<CUDAGlobalAttr>() && F->isDefined();
    Instances.push_back(IsKernel ? F->getCanonicalDecl() : nullptr);
    DiagnosticsEngine &Diagnostics = AST.getDiagnostics();
    if (!IsKernel)
      Diagnostics.Report(
          Pointer->getInit()->getEndLoc(),
          Diagnostics.getCustomDiagID(
              DiagnosticsEngine::Error,
              "this is not a kernel whose definition the source has"));
  }
  return Instances;
}

static void warnOfUnusedTemplates(ASTContext &AST) {
  const FunctionDecl *First = nullptr;
  forEachUserDecl(*AST.getTranslationUnitDecl(), [&](const Decl &D) {
    if (const auto *Template = dyn_cast<FunctionTemplateDecl>(&D);
        Template && !First && Template->isThisDeclarationADefinition() &&
        Template->getTemplatedDecl()->hasAttr<CUDAGlobalAttr>())
      First = Template->getTemplatedDecl();
  });
  DiagnosticsEngine &Diagnostics = AST.getDiagnostics();
  // A build that compiles without a word must not fail on this.
  Diagnostics.setWarningsAsErrors(false);
  if (First)
    Diagnostics.Report(
        First->getLocation(),
        Diagnostics.getCustomDiagID(
            DiagnosticsEngine::Warning,
            "the unit has no kernel, since nothing instantiates a template "
            "such as %0; name an instance with --instantiate"))
        << First;
}

std::vector<Kernel> describeKernels(const CompilerInstance &CI,
                                    CodeGenerator &Generator,
                                    CodeReuser *Stored, const Request &R) {
  const SourceManager &Sources = CI.getSourceManager();
  auto PlaceOf = [&](const Decl *D) {
    PresumedLoc At = Sources.getPresumedLoc(D->getLocation());
    return At.isValid() ? describePlace(At.getFilename(), At.getLine(), R) : "";
  };
  std::vector<const Decl *> Instances =
      findInstances(CI.getASTContext(), R.Run->Instances.size());
  BodyFinder Bodies(Generator, Stored);
  std::vector<Kernel> Kernels;
  for (const Function &F : *Generator.GetModule()) {
    const auto *D = dyn_cast_or_null<FunctionDecl>(
        isKernel(F) ? Generator.GetDeclForMangledName(F.getName()) : nullptr);
    if (!D || PlaceOf(D).empty())
      continue;
    Kernels.push_back({F.getName().str(), demangle(F.getName()), PlaceOf(D)});
    if (std::optional<CallOperator> Body = Bodies.find(*D))
      Kernels.back().Body = describePlace(Body->File, Body->Line, R);
    for (auto [Instance, Name] : zip(Instances, R.Run->Instances))
      if (Instance == D->getCanonicalDecl())
        Kernels.back().RequestedAs.push_back(Name);
  }
  describeTargetRegions(Sources, *Generator.GetModule(), R, Kernels);
  if (Kernels.empty() && CI.getLangOpts().CUDA && Instances.empty() &&
      R.Run->Output.Kernels.empty())
    warnOfUnusedTemplates(CI.getASTContext());
  return Kernels;
}

} // namespace gpuir
