#include "frontend/compile/Describe.h"
#include "codegen/target/Vendor.h"
#include "frontend/support/Files.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Mangle.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/CodeGen/CodeGenABITypes.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include <set>

using namespace llvm;
using namespace clang;

namespace gpuir {

static std::string patternOf(const CodeGenOptions::OptRemark &Remarks) {
  return Remarks.hasValidPattern() ? Remarks.Pattern : "";
}

void describeSettings(const CompilerInstance &CI, CodeGenerator &Generator,
                      UnitSettings &Settings) {
  const CodeGenOptions &CodeGen = CI.getCodeGenOpts();
  const LangOptions &Lang = CI.getLangOpts();
  Settings.Relocatable = Lang.GPURelocatableDeviceCode;
  Settings.Optimizer = {
      .Level = CodeGen.OptimizationLevel,
      .SizeLevel = CodeGen.OptimizeSize,
      .UnrollLoops = CodeGen.UnrollLoops != 0,
      .AvoidStack = Settings.Optimizer.AvoidStack,
      .VectorizeLoops = CodeGen.VectorizeLoop != 0,
      .VectorizeSLP = CodeGen.VectorizeSLP != 0,
      .FuseAlways = Lang.getDefaultFPContractMode() == LangOptions::FPM_Fast,
      .WarnAboutPragmas = !CI.getDiagnostics().isIgnored(
          diag::warn_fe_backend_optimization_failure, {}),
      .PassedRemarks = patternOf(CodeGen.OptimizationRemark),
      .MissedRemarks = patternOf(CodeGen.OptimizationRemarkMissed),
      .AnalysisRemarks = patternOf(CodeGen.OptimizationRemarkAnalysis)};

  MathModes &Math = Settings.Math;
  Math.FlushDenormals =
      CodeGen.FP32DenormalMode.Output == DenormalMode::PreserveSign;
  Math.FiniteOnly = Lang.NoHonorInfs && Lang.NoHonorNaNs;
  Math.Unsafe = Lang.UnsafeFPMath;
  if (Lang.HIP)
    Math.PreciseSqrt = CodeGen.HIPCorrectlyRoundedDivSqrt != 0;
  else if (Lang.OpenCL &&
           (CodeGen.OpenCLCorrectlyRoundedDivSqrt ||
            Vendor::of(*Generator.GetModule()).nativeLanguage() ==
                gpuir::Language::HIP))
    Math.PreciseSqrt = CodeGen.OpenCLCorrectlyRoundedDivSqrt != 0;
  // On nvptx, Clang's default is an approximate root. Neither nvcc's nor C's
  // is.
  else if (!Lang.OpenCL && !Math.PreciseSqrt && !Lang.ApproxFunc &&
           !Lang.GPUDeviceApproxTranscendentals)
    Math.PreciseSqrt = true;

  AttrBuilder Defaults(Generator.GetModule()->getContext());
  CodeGen::addDefaultFunctionDefinitionAttributes(Generator.CGM(), Defaults);
  for (const Attribute &A : Defaults.attrs())
    if (A.isStringAttribute())
      Settings.FunctionAttributes[A.getKindAsString().str()] =
          A.getValueAsString();
    else if (A.isEnumAttribute())
      Settings.FunctionAttributes
          [Attribute::getNameFromAttrKind(A.getKindAsEnum()).str()];
}

std::string describeFile(StringRef File, const Request &R) {
  std::string Path = canonicalPath(File, R.Directory);
  return pathBelow(Path, R.Run->Root).value_or(Path).str();
}

std::string describePlace(StringRef File, unsigned Line, const Request &R) {
  return describeFile(File, R) + ":" + std::to_string(Line);
}

std::vector<std::string> privateSymbols(CodeGenerator &Generator) {
  std::vector<std::string> Names;
  for (const GlobalValue &Symbol : Generator.GetModule()->global_values()) {
    if (Symbol.isDeclaration() || Symbol.hasLocalLinkage())
      continue;
    const auto *D = dyn_cast_or_null<NamedDecl>(
        Generator.GetDeclForMangledName(Symbol.getName()));
    const auto *Variable = dyn_cast_or_null<VarDecl>(D);
    if (D && !D->isExternallyVisible() &&
        !(Variable && Variable->isStaticLocal()))
      Names.push_back(Symbol.getName().str());
  }
  return Names;
}

void forEachUserDecl(const DeclContext &Scope,
                     function_ref<void(const Decl &)> Visit) {
  const SourceManager &Sources = Scope.getParentASTContext().getSourceManager();
  auto Enter = [&](const Decl *D) {
    Visit(*D);
    if (const auto *Inner = dyn_cast<DeclContext>(D))
      forEachUserDecl(*Inner, Visit);
  };
  for (const Decl *D : Scope.decls()) {
    if (D->isImplicit() || Sources.isInSystemHeader(D->getLocation()))
      continue;
    Enter(D);
    if (const auto *Class = dyn_cast<ClassTemplateDecl>(D);
        Class && Class->isFirstDecl())
      for_each(Class->specializations(), Enter);
    else if (const auto *F = dyn_cast<FunctionTemplateDecl>(D);
             F && F->isFirstDecl())
      for_each(F->specializations(), Enter);
  }
}

std::vector<std::string> declaredOverloads(ASTContext &AST) {
  ASTNameGenerator Mangler(AST);
  std::map<std::string, std::set<std::string>> ByName;
  forEachUserDecl(*AST.getTranslationUnitDecl(), [&](const Decl &D) {
    const auto *F = dyn_cast<FunctionDecl>(&D);
    if (!F || F->isDependentContext() || F->isInvalidDecl() || F->isDeleted() ||
        isa<CXXDeductionGuideDecl>(F) ||
        F->getReturnType()->isUndeducedType() || F->hasAttr<DeviceKernelAttr>())
      return;
    std::set<std::string> &Names = ByName[F->getNameAsString()];
    Names.insert(Mangler.getName(F));
    if (isa<CXXConstructorDecl, CXXDestructorDecl>(F))
      for (const std::string &Variant : Mangler.getAllManglings(F))
        Names.insert(Variant);
  });
  std::vector<std::string> Overloads;
  for (const auto &[Plain, Names] : ByName)
    if (Names.size() > 1)
      append_range(Overloads, Names);
  return Overloads;
}

bool declaresTarget(const ASTContext &AST) {
  bool Found = false;
  forEachUserDecl(*AST.getTranslationUnitDecl(), [&](const Decl &D) {
    Found |= D.hasAttr<OMPDeclareTargetDeclAttr>();
  });
  return Found;
}

} // namespace gpuir
