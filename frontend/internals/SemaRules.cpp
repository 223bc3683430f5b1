#include "frontend/internals/SemaRules.h"
#include "frontend/internals/SemaHooks.h"
#include "frontend/internals/Wrap.h"
#include "clang/AST/ASTLambda.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/ParsedTemplate.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace clang;

// NOLINTBEGIN(misc-use-internal-linkage): the linker refers to the wrappers.
namespace gpuir {

static SemaRules *Rules = nullptr;
/// While Sema matches a specialisation, this makes it and its template seem of
/// one side.
static bool HidesWrittenSides = false;
static bool AcceptsMissingTypename = false;

void setSemaRules(SemaRules *New) { Rules = New; }

void noteHiddenError(DiagnosticsEngine &Diagnostics) {
  ++Diagnostics.TrapNumErrorsOccurred;
  ++Diagnostics.TrapNumUnrecoverableErrorsOccurred;
}

GPUIR_WRAP(GPUIR_EMIT_DIAGNOSTIC, bool, EmitDiagnostic,
           DiagnosticsEngine &Diagnostics, const DiagnosticBuilder &Built,
           bool Force) {
  Diagnostic Info(&Diagnostics, Built);
  if (SemaObserver *Observer = semaObserver();
      Observer && Observer->takeDiagnostic(Info))
    return false;
  if (AcceptsMissingTypename && Info.getID() == diag::err_typename_missing)
    return false;
  return (Rules && !Diagnostics.getSuppressAllDiagnostics() &&
          Rules->takeDiagnostic(Info)) ||
         clangsEmitDiagnostic(Diagnostics, Built, Force);
}

/// Overload resolution looks at a preference only to break a tie.
GPUIR_WRAP(GPUIR_PREFERENCE, SemaRules::Preference, Preference, SemaCUDA &CUDA,
           const FunctionDecl *Caller, const FunctionDecl *Callee) {
  SemaRules::Preference Own = clangsPreference(CUDA, Caller, Callee);
  return Own == SemaCUDA::CFP_Never && Rules &&
                 Rules->mayChoose(Caller, *Callee)
             ? SemaCUDA::CFP_WrongSide
             : Own;
}

GPUIR_WRAP(GPUIR_CHECK_CALL, bool, CheckCall, SemaCUDA &CUDA,
           SourceLocation Place, FunctionDecl *Callee) {
  if (SemaObserver *Observer = semaObserver())
    Observer->functionUse(*Callee);
  return (Rules &&
          clangsPreference(
              CUDA, CUDA.SemaRef.getCurFunctionDecl(/*AllowLambda=*/true),
              Callee) == SemaCUDA::CFP_Never &&
          Rules->mayUse(Place, *Callee)) ||
         clangsCheckCall(CUDA, Place, Callee) ||
         (Rules && Rules->hasAllowedCall(*Callee));
}

GPUIR_WRAP(GPUIR_TARGET_OF_FUNCTION, CUDAFunctionTarget, TargetOfFunction,
           SemaCUDA &CUDA, const FunctionDecl *F, bool OnlyWritten) {
  CUDAFunctionTarget Own = clangsTargetOfFunction(CUDA, F, OnlyWritten);
  return HidesWrittenSides && OnlyWritten && Own != CUDAFunctionTarget::Global
             ? CUDAFunctionTarget::HostDevice
             : Own;
}

GPUIR_WRAP(GPUIR_TARGET_OF_ATTRIBUTES, CUDAFunctionTarget, TargetOfAttributes,
           SemaCUDA &CUDA, const ParsedAttributesView &Attributes) {
  CUDAFunctionTarget Own = clangsTargetOfAttributes(CUDA, Attributes);
  return HidesWrittenSides && Own != CUDAFunctionTarget::Global
             ? CUDAFunctionTarget::HostDevice
             : Own;
}

GPUIR_WRAP(GPUIR_CHECK_OVERLOAD, OverloadKind, CheckOverload, Sema &S,
           Scope *Current, FunctionDecl *New, const LookupResult &Previous,
           NamedDecl *&Match, bool IsUsing) {
  if (Rules && !New->isImplicit() && !S.inTemplateInstantiation())
    for (auto Found = Previous.begin(); Found != Previous.end(); ++Found) {
      FunctionDecl *Old = (*Found)->getAsFunction();
      if (Old && !isa<UsingShadowDecl>(Found.getDecl()) &&
          S.CUDA().IdentifyTarget(Old) != S.CUDA().IdentifyTarget(New) &&
          !S.IsOverload(New, Old, /*UseMemberUsingDeclRules=*/false,
                        /*ConsiderCudaAttrs=*/false))
        Rules->mergeSides(*New, *Old);
    }
  return clangsCheckOverload(S, Current, New, Previous, Match, IsUsing);
}

GPUIR_WRAP(GPUIR_CHECK_SPECIALIZATION, bool, CheckSpecialization, Sema &S,
           FunctionDecl *F, TemplateArgumentListInfo *Arguments,
           LookupResult &Previous, bool IsFriend) {
  SaveAndRestore Hiding(HidesWrittenSides, Rules != nullptr);
  return clangsCheckSpecialization(S, F, Arguments, Previous, IsFriend);
}

GPUIR_WRAP(GPUIR_EXPLICIT_INSTANTIATION, DeclResult, ExplicitInstantiation,
           Sema &S, Scope *Current, SourceLocation Extern,
           SourceLocation Template, Declarator &D) {
  SaveAndRestore Hiding(HidesWrittenSides, Rules != nullptr);
  return clangsExplicitInstantiation(S, Current, Extern, Template, D);
}

GPUIR_WRAP(GPUIR_CHECK_CUDA_INITIALIZER, void, CheckInitializer, SemaCUDA &CUDA,
           VarDecl *Variable) {
  if (!Rules || !Rules->acceptsInitializer(*Variable))
    clangsCheckInitializer(CUDA, Variable);
}

GPUIR_WRAP(GPUIR_ADD_CONSTANT, void, AddConstant, SemaCUDA &CUDA,
           VarDecl *Variable) {
  if (!Rules || !Rules->staysInGlobalMemory(*Variable))
    clangsAddConstant(CUDA, Variable);
}

/// In `object.name<a>(b)` on a dependent object, Clang takes `<` for a
/// comparison unless a type follows. Within parentheses, `f(x.y < a, b > (c))`
/// may well be two.
GPUIR_WRAP(GPUIR_IS_ARGUMENT_LIST, Parser::TPResult, IsArgumentList, Parser &P,
           unsigned Skipped) {
  Parser::TPResult Own = clangsIsArgumentList(P, Skipped);
  if (!Rules || Own != Parser::TPResult::Ambiguous)
    return Own;
  int Angles = 0;
  int Brackets = 0;
  for (unsigned Ahead = Skipped;; ++Ahead) {
    Token T = P.GetLookAheadToken(Ahead);
    Brackets += T.isOneOf(tok::l_paren, tok::l_square, tok::l_brace) -
                T.isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
    if (Brackets < 0 || T.isOneOf(tok::semi, tok::eof))
      return Own;
    if (Brackets > 0)
      continue;
    if (T.isOneOf(tok::ampamp, tok::pipepipe, tok::question, tok::equal) ||
        (T.is(tok::comma) && Angles == 1 && P.ParenCount != 0))
      return Own;
    Angles +=
        T.is(tok::less) - T.is(tok::greater) - 2 * T.is(tok::greatergreater);
    if (Angles <= 0)
      return Angles == 0 && P.GetLookAheadToken(Ahead + 1).is(tok::l_paren)
                 ? Parser::TPResult::True
                 : Own;
  }
}

/// `T::type(arguments)` without `typename`. The name becomes a placeholder that
/// holds the type, for the call that follows.
GPUIR_WRAP(GPUIR_BUILD_QUALIFIED_NAME, ExprResult, BuildQualifiedName, Sema &S,
           CXXScopeSpec &Qualifier, const DeclarationNameInfo &Name,
           bool IsAddressOf, TypeSourceInfo **Recovered) {
  if (!Rules || Recovered || S.isSFINAEContext())
    return clangsBuildQualifiedName(S, Qualifier, Name, IsAddressOf, Recovered);
  TypeSourceInfo *Named = nullptr;
  {
    SaveAndRestore Accepting(AcceptsMissingTypename, true);
    ExprResult Own =
        clangsBuildQualifiedName(S, Qualifier, Name, IsAddressOf, &Named);
    if (!Named)
      return Own;
  }
  std::optional<Token> Next = Lexer::findNextToken(
      S.SourceMgr.getSpellingLoc(Name.getEndLoc()), S.SourceMgr, S.LangOpts);
  if (!Next || Next->isNot(tok::l_paren))
    return clangsBuildQualifiedName(S, Qualifier, Name, IsAddressOf, nullptr);
  Rules->assumedTypename(Name.getLoc());
  return new (S.Context)
      OpaqueValueExpr(Name.getLoc(), Named->getType(), VK_PRValue);
}

GPUIR_WRAP(GPUIR_ACT_ON_CALL, ExprResult, ActOnCall, Sema &S, Scope *Current,
           Expr *Callee, SourceLocation Open, MultiExprArg Arguments,
           SourceLocation Close, Expr *Launch) {
  if (const auto *Held = dyn_cast_or_null<OpaqueValueExpr>(Callee);
      Rules && Held && !Held->getSourceExpr())
    return S.BuildCXXTypeConstructExpr(
        S.Context.getTrivialTypeSourceInfo(Held->getType(),
                                           Held->getLocation()),
        Open, Arguments, Close, /*ListInitialization=*/false);
  return clangsActOnCall(S, Current, Callee, Open, Arguments, Close, Launch);
}

/// When Clang recovers by taking a member of a dependent base, it chooses among
/// the overloads without regard to the object, and so may take the const one.
GPUIR_WRAP(GPUIR_DIAGNOSE_EMPTY_LOOKUP, bool, DiagnoseEmptyLookup, Sema &S,
           Scope *Current, CXXScopeSpec &Qualifier, LookupResult &Found,
           CorrectionCandidateCallback &Corrector,
           TemplateArgumentListInfo *TemplateArguments,
           ArrayRef<Expr *> Arguments, DeclContext *Context) {
  bool Failed =
      clangsDiagnoseEmptyLookup(S, Current, Qualifier, Found, Corrector,
                                TemplateArguments, Arguments, Context);
  if (!Rules || Failed || Found.empty() ||
      !(*Found.begin())->isCXXClassMember())
    return Failed;
  NamedDecl *Chosen = *Found.begin();
  for (DeclContext *Around = S.CurContext; Around;
       Around = Around->getParent()) {
    Found.clear();
    if (isa<CXXRecordDecl>(Around) && S.LookupQualifiedName(Found, Around))
      return false;
  }
  Found.addDecl(Chosen);
  return false;
}

/// The operand of a cast to \p To, by way of uintptr_t if that is too narrow
/// for a pointer.
static Expr *widenPointer(Sema &S, QualType To, Expr *Operand) {
  if (!Rules || !To->isIntegralType(S.Context) || To->isBooleanType() ||
      !(Operand->getType()->isPointerType() ||
        Operand->getType()->isArrayType()) ||
      S.Context.getTypeSize(To) >= S.Context.getTypeSize(S.Context.VoidPtrTy))
    return Operand;
  Rules->narrowedPointer(*Operand);
  SourceLocation Place = Operand->getBeginLoc();
  ExprResult Wide = S.BuildCStyleCastExpr(
      Place,
      S.Context.getTrivialTypeSourceInfo(S.Context.getUIntPtrType(), Place),
      Place, Operand);
  return Wide.isUsable() ? Wide.get() : Operand;
}

GPUIR_WRAP(GPUIR_BUILD_C_STYLE_CAST, ExprResult, BuildCStyleCast, Sema &S,
           SourceLocation Open, TypeSourceInfo *To, SourceLocation Close,
           Expr *Operand) {
  return clangsBuildCStyleCast(S, Open, To, Close,
                               widenPointer(S, To->getType(), Operand));
}

GPUIR_WRAP(GPUIR_BUILD_FUNCTIONAL_CAST, ExprResult, BuildFunctionalCast,
           Sema &S, TypeSourceInfo *Written, QualType To, SourceLocation Open,
           Expr *Operand, SourceLocation Close) {
  return clangsBuildFunctionalCast(S, Written, To, Open,
                                   widenPointer(S, To, Operand), Close);
}

/// Makes the `0` of `pointer > 0` a pointer too.
static Expr *comparableWith(Sema &S, const Expr *Left, Expr *Right) {
  if (!Rules || !Left->getType()->isPointerType() ||
      !isa<IntegerLiteral>(Right) ||
      !cast<IntegerLiteral>(Right)->getValue().isZero() || S.isSFINAEContext())
    return Right;
  Rules->orderedWithNull(*Right);
  return S
      .ImpCastExprToType(Right, Left->getType().getUnqualifiedType(),
                         CK_NullToPointer)
      .get();
}

GPUIR_WRAP(GPUIR_ACT_ON_BINARY, ExprResult, ActOnBinary, Sema &S,
           Scope *Current, SourceLocation Place, tok::TokenKind Kind,
           Expr *Left, Expr *Right) {
  if (is_contained({tok::less, tok::lessequal, tok::greater, tok::greaterequal},
                   Kind))
    Right = comparableWith(S, Left, Right);
  return clangsActOnBinary(S, Current, Place, Kind, Left, Right);
}

GPUIR_WRAP(GPUIR_BUILD_BINARY, ExprResult, BuildBinary, Sema &S, Scope *Current,
           SourceLocation Place, BinaryOperatorKind Kind, Expr *Left,
           Expr *Right, bool IsFold) {
  if (BinaryOperator::isRelationalOp(Kind))
    Right = comparableWith(S, Left, Right);
  return clangsBuildBinary(S, Current, Place, Kind, Left, Right, IsFold);
}

GPUIR_WRAP(GPUIR_SET_DEFAULTED, void, SetDefaulted, Sema &S, Decl *D,
           SourceLocation Place) {
  if (auto *F = dyn_cast_or_null<FunctionDecl>(D); Rules && F)
    Rules->beforeDefaulting(*F);
  clangsSetDefaulted(S, D, Place);
}

GPUIR_WRAP(GPUIR_FINISH_BODY, Decl *, FinishBody, Sema &S, Decl *D, Stmt *Body,
           bool IsInstantiation, bool KeepsScope) {
  if (const auto *Call = dyn_cast_or_null<CXXMethodDecl>(D);
      Body && Call && isLambdaCallOperator(Call) && S.getCurLambda()) {
    if (SemaObserver *Observer = semaObserver())
      Observer->lambda(*Call->getParent());
    if (Rules)
      Rules->beforeClosing(*Call, *Body);
  }
  return clangsFinishBody(S, D, Body, IsInstantiation, KeepsScope);
}

static ParsedTemplateArgument withoutAlias(const ParsedTemplateArgument &Own) {
  if (!Rules || Own.getKind() != ParsedTemplateArgument::Template ||
      Own.isInvalid())
    return Own;
  TemplateName Written = Own.getAsTemplate().get();
  TemplateName Meant = Rules->meaningOf(Written);
  if (Meant == Written)
    return Own;
  return {{}, {}, ParsedTemplateTy::make(Meant), Own.getNameLoc()};
}

GPUIR_WRAP(GPUIR_ACT_ON_TEMPLATE_ARGUMENT, ParsedTemplateArgument,
           ActOnTemplateArgument, Sema &S,
           const ParsedTemplateArgument &Written) {
  return withoutAlias(clangsActOnTemplateArgument(S, Written));
}

/// A template's name may have been parsed as a type with deduced arguments.
GPUIR_WRAP(GPUIR_ACT_ON_TYPE_ARGUMENT, ParsedTemplateArgument,
           ActOnTypeArgument, Sema &S, TypeResult Written) {
  return withoutAlias(clangsActOnTypeArgument(S, Written));
}

GPUIR_WRAP(GPUIR_ADD_INITIALIZER, void, AddInitializer, Sema &S, Decl *D,
           Expr *Value, bool IsDirect) {
  if (auto *Variable = dyn_cast_or_null<VarDecl>(D);
      Rules && Variable && Rules->dropsInitializer(*Variable))
    S.ActOnUninitializedDecl(D);
  else
    clangsAddInitializer(S, D, Value, IsDirect);
}

GPUIR_WRAP(GPUIR_CHECK_CONSTEXPR, bool, CheckConstexpr, Sema &S,
           const FunctionDecl *F, Sema::CheckConstexprKind Kind) {
  return (Rules && Kind == Sema::CheckConstexprKind::Diagnose &&
          !clangsCheckConstexpr(S, F, Sema::CheckConstexprKind::CheckValid) &&
          Rules->acceptsConstexpr(*F)) ||
         clangsCheckConstexpr(S, F, Kind);
}

GPUIR_WRAP(GPUIR_ACT_ON_ASM, StmtResult, ActOnAsm, Sema &S,
           SourceLocation Place, bool IsSimple, bool IsVolatile,
           unsigned Outputs, unsigned Inputs, IdentifierInfo **Names,
           MultiExprArg Constraints, MultiExprArg Operands, Expr *Text,
           MultiExprArg Clobbers, unsigned Labels, SourceLocation End) {
  AsmStatement Statement = {Place, Text, Constraints, Operands};
  if (Rules && !IsSimple)
    Rules->rewrite(Statement);
  return clangsActOnAsm(S, Place, IsSimple, IsVolatile, Outputs, Inputs, Names,
                        Constraints, Operands, Statement.Text, Clobbers, Labels,
                        End);
}

static bool namesStaticMemberOfObject(const Stmt *S) {
  if (const auto *Access = dyn_cast_or_null<MemberExpr>(S);
      Access && !Access->getMemberDecl()->isCXXInstanceMember())
    return true;
  return S && any_of(S->children(), namesStaticMemberOfObject);
}

/// In Microsoft's mode, the evaluator does not look at the object in
/// `this->constant`. \p Notes say why an expression is not constant.
static bool evaluate(const Expr &E, const ASTContext &AST,
                     SmallVectorImpl<PartialDiagnosticAt> *Notes,
                     function_ref<bool()> Evaluate) {
  bool IsDiagnosed = Rules && Notes && Notes->empty();
  bool HasValue = Evaluate();
  if (!IsDiagnosed || (HasValue && Notes->empty()) ||
      !namesStaticMemberOfObject(&E))
    return HasValue;
  auto &Language = const_cast<LangOptions &>(AST.getLangOpts());
  bool Before = Language.MSVCCompat;
  Notes->clear();
  Language.MSVCCompat = true;
  HasValue = Evaluate();
  Language.MSVCCompat = Before;
  if (HasValue && Notes->empty())
    Rules->ignoredObject(E);
  return HasValue;
}

GPUIR_WRAP(GPUIR_EVALUATE_CONSTANT, bool, EvaluateConstant, const Expr &E,
           Expr::EvalResult &Result, const ASTContext &AST,
           Expr::ConstantExprKind Kind) {
  bool HadSideEffects = Result.HasSideEffects;
  return evaluate(E, AST, Result.Diag, [&] {
    Result.HasSideEffects = HadSideEffects;
    return clangsEvaluateConstant(E, Result, AST, Kind);
  });
}

GPUIR_WRAP(GPUIR_EVALUATE_RVALUE, bool, EvaluateRValue, const Expr &E,
           Expr::EvalResult &Result, const ASTContext &AST, bool IsRequired) {
  bool HadSideEffects = Result.HasSideEffects;
  return evaluate(E, AST, Result.Diag, [&] {
    Result.HasSideEffects = HadSideEffects;
    return clangsEvaluateRValue(E, Result, AST, IsRequired);
  });
}

GPUIR_WRAP(GPUIR_EVALUATE_INITIALIZER, bool, EvaluateInitializer, const Expr &E,
           APValue &Result, const ASTContext &AST, const VarDecl *Variable,
           SmallVectorImpl<PartialDiagnosticAt> &Notes, bool IsConstant) {
  return evaluate(E, AST, IsConstant ? &Notes : nullptr, [&] {
    return clangsEvaluateInitializer(E, Result, AST, Variable, Notes,
                                     IsConstant);
  });
}

} // namespace gpuir
// NOLINTEND(misc-use-internal-linkage)
