#include "frontend/internals/SemaHooks.h"
#include "frontend/internals/Wrap.h"
#include "clang/Basic/DiagnosticComment.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"
#include "clang/Sema/SemaOpenMP.h"

using namespace clang;

// NOLINTBEGIN(misc-use-internal-linkage): the linker refers to the wrappers.
namespace gpuir {

static SemaObserver *Observer = nullptr;

void setSemaObserver(SemaObserver *New) { Observer = New; }
SemaObserver *semaObserver() { return Observer; }

GPUIR_WRAP(GPUIR_TARGET_OF_VARIABLE, SemaCUDA::CUDAVariableTarget,
           TargetOfVariable, SemaCUDA &CUDA, const VarDecl *Variable) {
  SemaCUDA::CUDAVariableTarget Side = clangsTargetOfVariable(CUDA, Variable);
  if (Observer && Side == SemaCUDA::CVT_Device)
    Observer->variableUse(*Variable);
  return Side;
}

void clangsLookup(Sema &, DeclarationName, SourceLocation, ArrayRef<Expr *>,
                  ADLResult &) asm("__real_" GPUIR_ARGUMENT_DEPENDENT_LOOKUP);
void lookup(Sema &, DeclarationName, SourceLocation, ArrayRef<Expr *>,
            ADLResult &) asm("__wrap_" GPUIR_ARGUMENT_DEPENDENT_LOOKUP);
void lookup(Sema &S, DeclarationName Name, SourceLocation Place,
            ArrayRef<Expr *> Arguments, ADLResult &Result) {
  if (Observer)
    Observer->argumentDependentLookup(Name, Place, Arguments);
  clangsLookup(S, Name, Place, Arguments, Result);
}

void clangsStartDirective(
    SemaOpenMP &, OpenMPDirectiveKind, const DeclarationNameInfo &, Scope *,
    SourceLocation) asm("__real_" GPUIR_START_OPENMP_DIRECTIVE);
void startDirective(SemaOpenMP &, OpenMPDirectiveKind,
                    const DeclarationNameInfo &, Scope *,
                    SourceLocation) asm("__wrap_" GPUIR_START_OPENMP_DIRECTIVE);
void startDirective(SemaOpenMP &S, OpenMPDirectiveKind Kind,
                    const DeclarationNameInfo &Name, Scope *Current,
                    SourceLocation Place) {
  if (Observer)
    Observer->openMPDirective();
  clangsStartDirective(S, Kind, Name, Current, Place);
}

bool clangsIsIncomplete(const Type &,
                        NamedDecl **) asm("__real_" GPUIR_IS_INCOMPLETE_TYPE);
bool isIncomplete(const Type &,
                  NamedDecl **) asm("__wrap_" GPUIR_IS_INCOMPLETE_TYPE);
bool isIncomplete(const Type &T, NamedDecl **Declaration) {
  bool Answer = clangsIsIncomplete(T, Declaration);
  if (Observer)
    Observer->completeness(T, !Answer);
  return Answer;
}

/// Only for the body of a function is this called from another file.
GPUIR_WRAP(GPUIR_INSTANTIATE_BODY, StmtResult, InstantiateBody, Sema &S,
           Stmt *Pattern, const MultiLevelTemplateArgumentList &Arguments) {
  auto *F = dyn_cast<FunctionDecl>(S.CurContext);
  if (!Observer || !F || !Observer->takesStub(*F))
    return clangsInstantiateBody(S, Pattern, Arguments);
  // As for `main`, there is then no warning that it lacks a `return`.
  F->setHasImplicitReturnZero(!F->getReturnType()->isVoidType());
  // A call of an empty function is spared some warnings.
  Stmt *Nothing = new (S.getASTContext()) NullStmt(Pattern->getBeginLoc());
  return CompoundStmt::Create(S.getASTContext(), Nothing, {},
                              Pattern->getBeginLoc(), Pattern->getEndLoc());
}

GPUIR_WRAP(GPUIR_DECLARE_IN_BLOCK, bool, DeclareInBlock, DeclContext *&Scope) {
  if (const auto *F = dyn_cast<FunctionDecl>(Scope); F && Observer)
    Observer->externInBlock(*F);
  return clangsDeclareInBlock(Scope);
}

static void noteSymbolPragma() {
  if (Observer)
    Observer->symbolPragma();
}

GPUIR_WRAP(GPUIR_PRAGMA_EXTNAME, void, PragmaExtname, Sema &S,
           IdentifierInfo *Name, IdentifierInfo *Other, SourceLocation Pragma,
           SourceLocation AtName, SourceLocation AtOther) {
  noteSymbolPragma();
  clangsPragmaExtname(S, Name, Other, Pragma, AtName, AtOther);
}

GPUIR_WRAP(GPUIR_PRAGMA_WEAK, void, PragmaWeak, Sema &S, IdentifierInfo *Name,
           SourceLocation Pragma, SourceLocation AtName) {
  noteSymbolPragma();
  clangsPragmaWeak(S, Name, Pragma, AtName);
}

GPUIR_WRAP(GPUIR_PRAGMA_WEAK_ALIAS, void, PragmaWeakAlias, Sema &S,
           IdentifierInfo *Name, IdentifierInfo *Other, SourceLocation Pragma,
           SourceLocation AtName, SourceLocation AtOther) {
  noteSymbolPragma();
  clangsPragmaWeakAlias(S, Name, Other, Pragma, AtName, AtOther);
}

void clangsSetKind(FunctionDecl &, TemplateSpecializationKind,
                   SourceLocation) asm("__real_" GPUIR_SET_FUNCTION_KIND);
void setKind(FunctionDecl &, TemplateSpecializationKind,
             SourceLocation) asm("__wrap_" GPUIR_SET_FUNCTION_KIND);
void setKind(FunctionDecl &F, TemplateSpecializationKind Kind,
             SourceLocation Place) {
  if (Observer && Kind > TSK_ExplicitSpecialization)
    Observer->explicitInstantiation(F, Kind);
  clangsSetKind(F, Kind, Place);
}

void clangsSetKind(VarDecl &, TemplateSpecializationKind,
                   SourceLocation) asm("__real_" GPUIR_SET_VARIABLE_KIND);
void setKind(VarDecl &, TemplateSpecializationKind,
             SourceLocation) asm("__wrap_" GPUIR_SET_VARIABLE_KIND);
void setKind(VarDecl &Variable, TemplateSpecializationKind Kind,
             SourceLocation Place) {
  if (Observer && Kind > TSK_ExplicitSpecialization)
    Observer->explicitInstantiation(Variable, Kind);
  clangsSetKind(Variable, Kind, Place);
}

void clangsActOnComment(Sema &,
                        SourceRange) asm("__real_" GPUIR_ACT_ON_COMMENT);
void actOnComment(Sema &, SourceRange) asm("__wrap_" GPUIR_ACT_ON_COMMENT);
void actOnComment(Sema &S, SourceRange Comment) {
  if (readsComments(S.getDiagnostics()))
    clangsActOnComment(S, Comment);
}

bool readsComments(const DiagnosticsEngine &Diagnostics) {
  return !Diagnostics.isIgnored(diag::warn_doc_param_not_found, {}) ||
         !Diagnostics.isIgnored(diag::warn_unknown_comment_command_name, {});
}

} // namespace gpuir
// NOLINTEND(misc-use-internal-linkage)
