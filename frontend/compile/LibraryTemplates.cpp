#include "frontend/compile/LibraryTemplates.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaOpenMP.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"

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
  // The one type of the C library's that the streams are instantiated with.
  if (const auto *Struct = dyn_cast<RecordDecl>(&D)) {
    const NamedDecl *Named = Struct->getTypedefNameForAnonDecl();
    return (Named ? Named : Struct)->getName() == "__mbstate_t";
  }
  const auto *Space = dyn_cast<NamespaceDecl>(&D);
  return Space && is_contained({"std", "__gnu_cxx"}, Space->getName());
}

/// A guess, on which only speed depends. The names are those of libstdc++.
static bool hasLittleForUserTypes(StringRef Header) {
  static constexpr StringRef Families[] = {
      "basic_file",  "basic_ios", "basic_string", "char_traits", "codecvt",
      "fs_",         "fstream",   "ios_base",     "istream",     "locale_",
      "ostream",     "random",    "regex",        "specfun",     "sstream",
      "stl_bvector", "streambuf", "string_view",  "system_error"};
  StringRef Name = sys::path::filename(Header);
  return sys::path::parent_path(Header).ends_with("tr1") ||
         any_of(Families,
                [&](StringRef Family) { return Name.starts_with(Family); });
}

LibraryTemplateSkipper::LibraryTemplateSkipper(CompilerInstance &CI,
                                               std::function<void()> Regret)
    : CI(CI), Regret(std::move(Regret)) {
  // Debug info describes a class in full only if some code needs its members.
  CI.getFrontendOpts().SkipFunctionBodies =
      !CI.getCodeGenOpts().hasReducedDebugInfo();
}

/// In OpenMP code this too is a guess. But a use in a target region is a sure
/// sign, and spares the unit a second attempt.
bool LibraryTemplateSkipper::isForHostOnly(const FunctionDecl &F) const {
  return !F.isConstexpr() && !F.hasAttr<CUDADeviceAttr>() &&
         !F.hasAttr<CUDAGlobalAttr>() &&
         !(CI.getLangOpts().OpenMPIsTargetDevice &&
           (CI.getSema().OpenMP().isInOpenMPTargetExecutionDirective() ||
            CI.getSema().OpenMP().isInOpenMPDeclareTargetContext()));
}

void LibraryTemplateSkipper::HandleCXXImplicitFunctionInstantiation(
    FunctionDecl *F) {
  const FunctionDecl *Pattern = F->getTemplateInstantiationPattern();
  if (Pattern && !F->isDefined() && isForHostOnly(*F) &&
      !F->getReturnType()->getContainedAutoType() &&
      CI.getSourceManager().isInSystemHeader(Pattern->getLocation()) &&
      isLibrarys(*F))
    F->setHasSkippedBody();
}

/// Clang does not ask about a function whose body decides its type or value.
bool LibraryTemplateSkipper::shouldSkipFunctionBody(Decl *D) {
  const FunctionDecl *F = D->getAsFunction();
  const SourceManager &Sources = CI.getSourceManager();
  return F && Sources.isInSystemHeader(F->getLocation()) &&
         (F->isInlined() || F->isTemplated()) && isForHostOnly(*F) &&
         isLibrarys(*F) &&
         hasLittleForUserTypes(Sources.getFilename(F->getLocation()));
}

/// An instance of a skipped body comes here as one itself.
bool LibraryTemplateSkipper::HandleTopLevelDecl(DeclGroupRef Group) {
  for (const Decl *D : Group)
    if (const auto *F = dyn_cast<FunctionDecl>(D);
        F && F->hasSkippedBody() && !isLibrarys(*F))
      Regret();
  return true;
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
