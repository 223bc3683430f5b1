#include "frontend/compile/LibraryTemplates.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaOpenMP.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace clang;

namespace gpuir {

static bool isLibrarys(const Decl &D);
static bool isLibrarys(const TemplateArgument &Argument);

static bool isLibrarys(QualType Written) {
  const clang::Type &T = *Written.getCanonicalType();
  if (T.isPointerType() || T.isReferenceType())
    return isLibrarys(T.getPointeeType());
  if (T.isArrayType())
    return isLibrarys(cast<clang::ArrayType>(T).getElementType());
  return T.isBuiltinType() ||
         (T.getAsTagDecl() && isLibrarys(*T.getAsTagDecl()));
}

static bool areLibrarys(ArrayRef<TemplateArgument> Arguments) {
  return all_of(Arguments,
                [](const TemplateArgument &A) { return isLibrarys(A); });
}

static bool isLibrarys(const TemplateArgument &Argument) {
  switch (Argument.getKind()) {
  case TemplateArgument::Type:
    return isLibrarys(Argument.getAsType());
  case TemplateArgument::Integral:
    return isLibrarys(Argument.getIntegralType());
  case TemplateArgument::Pack:
    return areLibrarys(Argument.pack_elements());
  default:
    return false;
  }
}

/// Whether \p D is in the library's namespace, with no argument from outside at
/// any level.
static bool isLibrarys(const Decl &D) {
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D);
      Class && !areLibrarys(Class->getTemplateArgs().asArray()))
    return false;
  if (const auto *F = dyn_cast<FunctionDecl>(&D);
      F && F->getTemplateSpecializationArgs() &&
      !areLibrarys(F->getTemplateSpecializationArgs()->asArray()))
    return false;
  const DeclContext *Around = D.getDeclContext()->getRedeclContext();
  if (!Around->isTranslationUnit())
    return isLibrarys(*cast<Decl>(Around));
  const auto *Space = dyn_cast<NamespaceDecl>(&D);
  return Space && is_contained({"std", "__gnu_cxx"}, Space->getName());
}

void LibraryTemplateSkipper::HandleCXXImplicitFunctionInstantiation(
    FunctionDecl *F) {
  const FunctionDecl *Pattern = F->getTemplateInstantiationPattern();
  if (!Pattern || F->isDefined() || F->isConstexpr() ||
      F->hasAttr<CUDADeviceAttr>() ||
      F->getReturnType()->getContainedAutoType() ||
      !CI.getSourceManager().isInSystemHeader(Pattern->getLocation()) ||
      !isLibrarys(*F))
    return;
  // A use in a target region is a sure sign, and spares the unit a second
  // attempt.
  if (CI.getLangOpts().OpenMPIsTargetDevice &&
      (CI.getSema().OpenMP().isInOpenMPTargetExecutionDirective() ||
       CI.getSema().OpenMP().isInOpenMPDeclareTargetContext()))
    return;
  F->setHasSkippedBody();
}

bool usesSkippedTemplate(CodeGenerator &Generator) {
  return any_of(*Generator.GetModule(), [&](const Function &F) {
    const auto *D = F.isDeclaration()
                        ? dyn_cast_or_null<FunctionDecl>(
                              Generator.GetDeclForMangledName(F.getName()))
                        : nullptr;
    return D && D->isDefined(D) && D->hasSkippedBody();
  });
}

} // namespace gpuir
