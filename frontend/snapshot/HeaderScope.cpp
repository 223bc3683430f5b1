#include "frontend/snapshot/HeaderScope.h"
#include "frontend/internals/MainFile.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StableHashing.h"

using namespace llvm;
using namespace clang;

namespace gpuir {

HeaderScope::HeaderScope(const SourceManager &Sources, unsigned MainFileOffset)
    : Sources(Sources), End(Sources.getNextLocalOffset()) {
  unsigned MainBegin =
      Sources.getSLocEntry(Sources.getMainFileID()).getOffset();
  RestBegin = MainBegin + MainFileOffset;
  MainEnd = MainBegin + LargestMainFile + 1;
}

/// Files and macro expansions get their locations in the order of the parse.
bool HeaderScope::contains(SourceLocation Place) const {
  constexpr unsigned MacroBit = 1U << 31;
  unsigned Offset = Place.getRawEncoding() & ~MacroBit;
  return Offset < RestBegin || (Offset >= MainEnd && Offset < End);
}

unsigned HeaderScope::sizeOfLaterHeaders() const {
  return Sources.getNextLocalOffset() - End;
}

void HeaderScope::Description::add(const Description &Part) {
  Is = std::min(Is, Part.Is);
  Hash = stable_hash_combine(Hash, Part.Hash);
}

HeaderScope::Description HeaderScope::describe(QualType Written) {
  QualType Canonical = Written.getCanonicalType();
  const clang::Type &T = *Canonical;
  Description Result = {
      Closed,
      stable_hash_combine(T.getTypeClass(),
                          Canonical.getQualifiers().getAsOpaqueValue())};
  if (const auto *Builtin = dyn_cast<BuiltinType>(&T)) {
    Result.add({Closed, Builtin->getKind()});
  } else if (T.isPointerType() || T.isReferenceType()) {
    Result.add(describe(T.getPointeeType()));
  } else if (const auto *Array = dyn_cast<clang::ArrayType>(&T)) {
    Result.add(describe(Array->getElementType()));
    if (const auto *Sized = dyn_cast<ConstantArrayType>(Array))
      Result.add({Closed, Sized->getLimitedSize()});
  } else if (const auto *Function = dyn_cast<FunctionProtoType>(&T)) {
    // The text has its qualifiers, and attributes such as `noreturn`.
    Result.add({Closed, xxh3_64bits(Canonical.getAsString())});
    Result.add(describe(Function->getReturnType()));
    for (QualType Parameter : Function->getParamTypes())
      Result.add(describe(Parameter));
  } else if (const TagDecl *Tag = T.getAsTagDecl()) {
    Result.add(describe(*Tag));
  } else {
    Result.add({Unknown, xxh3_64bits(Canonical.getAsString())});
  }
  return Result;
}

HeaderScope::Description
HeaderScope::describe(const TemplateArgument &Argument) {
  if (Argument.getKind() == TemplateArgument::Type)
    return describe(Argument.getAsType());
  if (Argument.getKind() == TemplateArgument::Pack)
    return describe(Argument.pack_elements());
  if (Argument.getKind() == TemplateArgument::Template)
    if (const TemplateDecl *D = Argument.getAsTemplate().getAsTemplateDecl())
      return describe(*D);

  Description Result;
  if (QualType T = Argument.getNonTypeTemplateArgumentType(); !T.isNull())
    Result = describe(T);
  if (Argument.getKind() == TemplateArgument::Integral) {
    Result.add({Closed, xxh3_64bits(toString(Argument.getAsIntegral(), 16))});
  } else if (Argument.getKind() == TemplateArgument::Declaration &&
             isa<FunctionDecl, VarDecl>(Argument.getAsDecl())) {
    Result.add(describe(*Argument.getAsDecl()));
  } else {
    std::string Text;
    raw_string_ostream Stream(Text);
    Argument.print(PrintingPolicy(LangOptions()), Stream, /*IncludeType=*/true);
    Result.add({Unknown, xxh3_64bits(Text)});
  }
  return Result;
}

HeaderScope::Description
HeaderScope::describe(ArrayRef<TemplateArgument> Arguments) {
  Description Result;
  for (const TemplateArgument &Argument : Arguments)
    Result.add(describe(Argument));
  return Result;
}

/// Tells a token from every other by the includes and macros that lead to it.
/// Its encoded location would too, but depends on the length of the command.
uint64_t HeaderScope::hashOf(SourceLocation Place) {
  // A header that has been hoisted may since have got its includer.
  if (Place.isInvalid() || !contains(Place))
    return 0;
  auto [Around, Offset] = Sources.getDecomposedLoc(Place);
  const SrcMgr::SLocEntry &Entry = Sources.getSLocEntry(Around);
  OptionalFileEntryRef File = Sources.getFileEntryRefForID(Around);
  if (Entry.isFile() && !File)
    return 0;
  if (Around == Sources.getMainFileID())
    return Offset;
  if (!Ways.contains(Around)) {
    uint64_t Way =
        File ? stable_hash_combine(xxh3_64bits(File->getName()),
                                   hashOf(Entry.getFile().getIncludeLoc()))
             : stable_hash_combine(
                   hashOf(Entry.getExpansion().getSpellingLoc()),
                   hashOf(Entry.getExpansion().getExpansionLocStart()));
    Ways[Around] = Way;
  }
  return stable_hash_combine(Ways[Around], Offset);
}

/// What \p D is instantiated from, or itself. The location of an instance moves
/// to the pattern's definition once it is instantiated.
static const Decl &originOf(const Decl &D) {
  const Decl *Origin = nullptr;
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D))
    Origin = Class->getSpecializedTemplate();
  else if (const auto *Variable = dyn_cast<VarTemplateSpecializationDecl>(&D))
    Origin = Variable->getSpecializedTemplate();
  else if (const auto *Member = dyn_cast<CXXRecordDecl>(&D))
    Origin = Member->getInstantiatedFromMemberClass();
  else if (const auto *Member = dyn_cast<VarDecl>(&D))
    Origin = Member->getInstantiatedFromStaticDataMember();
  else if (const auto *F = dyn_cast<FunctionDecl>(&D))
    Origin = F->getPrimaryTemplate()
                 ?: static_cast<const Decl *>(
                        F->getInstantiatedFromMemberFunction());
  return *(Origin ?: &D)->getCanonicalDecl();
}

HeaderScope::Description HeaderScope::describeAnew(const Decl &D) {
  if (!contains(D.getCanonicalDecl()))
    return {Open};
  Description Result;
  if (const auto *Named = dyn_cast<NamedDecl>(&D);
      Named && Named->getIdentifier())
    Result.Hash = xxh3_64bits(Named->getName());
  if (isa<NamespaceDecl>(D))
    return Result;
  // A lambda and its members have one location.
  Result.add({Closed, stable_hash_combine(D.getKind(),
                                          hashOf(originOf(D).getLocation()))});

  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D))
    Result.add(describe(Class->getTemplateArgs().asArray()));
  else if (const auto *Variable = dyn_cast<VarTemplateSpecializationDecl>(&D))
    Result.add(describe(Variable->getTemplateArgs().asArray()));
  else if (const auto *F = dyn_cast<FunctionDecl>(&D);
           F && F->getTemplateSpecializationArgs())
    Result.add(describe(F->getTemplateSpecializationArgs()->asArray()));
  // One lambda of a pack expansion or an initialiser has many instances.
  if (const auto *Closure = dyn_cast<CXXRecordDecl>(&D);
      Closure && Closure->isLambda()) {
    Result.add({Closed, Closure->getLambdaManglingNumber()});
    if (const Decl *Owner = Closure->getLambdaContextDecl())
      Result.add(describe(*Owner));
  }
  // A friend belongs to the instance of the class that defines it.
  for (const DeclContext *Around :
       {D.getDeclContext(), D.getLexicalDeclContext()})
    if (Around = Around->getRedeclContext(); !Around->isTranslationUnit())
      Result.add(describe(*cast<Decl>(Around)));
  return Result;
}

HeaderScope::Description HeaderScope::describe(const Decl &D) {
  if (auto Found = Known.find(&D); Found != Known.end())
    return Found->second;
  Description Result = describeAnew(D);
  return Known[&D] = Result;
}

/// A function that is emitted whoever calls it, and whose declaration here
/// tells a caller nothing new.
static bool isPlainRedeclaration(const FunctionDecl &F) {
  return F.getTemplatedKind() == FunctionDecl::TK_NonTemplate &&
         !F.isTemplated() && !F.isInlined() && F.isExternallyVisible() &&
         !F.isDefaulted() &&
         !F.getDeclaredReturnType()->getContainedAutoType() &&
         all_of(F.attrs(),
                [](const Attr *A) {
                  return A->isInherited() ||
                         isa<CUDAHostAttr, CUDADeviceAttr, CUDAGlobalAttr>(A);
                }) &&
         // nvcc's dialect adds the sides of a later declaration to the first.
         all_of(F.getFirstDecl()->attrs(),
                [](const Attr *A) {
                  return A->isImplicit() || A->getLocation().isValid();
                }) &&
         all_of(F.parameters(), [](const ParmVarDecl *P) {
           return !P->hasDefaultArg() || P->hasInheritedDefaultArg();
         });
}

/// Whether \p D, of the rest, declares again or specialises what the headers
/// have.
bool HeaderScope::changesHeaders(const Decl &D) const {
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D))
    return contains(Class->getSpecializedTemplate()->getCanonicalDecl());
  if (const auto *Variable = dyn_cast<VarTemplateSpecializationDecl>(&D))
    return contains(Variable->getSpecializedTemplate()->getCanonicalDecl());
  const auto *F = dyn_cast<FunctionDecl>(&D);
  if (F && F->getPrimaryTemplate())
    return contains(F->getPrimaryTemplate()->getCanonicalDecl());
  if (F && isPlainRedeclaration(*F))
    return false;
  return contains(D.getCanonicalDecl()) ||
         (D.getDeclContext()->isRecord() &&
          contains(cast<Decl>(D.getDeclContext())));
}

static bool definesFriend(const Decl &D) {
  if (const auto *Friend = dyn_cast<FriendDecl>(&D)) {
    const FunctionDecl *F = Friend->getFriendDecl()
                                ? Friend->getFriendDecl()->getAsFunction()
                                : nullptr;
    return F && F->isThisDeclarationADefinition();
  }
  const auto *Template = dyn_cast<ClassTemplateDecl>(&D);
  const auto *Scope =
      dyn_cast<DeclContext>(Template ? Template->getTemplatedDecl() : &D);
  return Scope && !Scope->isFunctionOrMethod() &&
         any_of(Scope->decls(),
                [](const Decl *Inner) { return definesFriend(*Inner); });
}

/// What is `extern "C"` is one thing in all namespaces, and the headers may
/// have used its value.
static bool mayGiveValueToHeaders(const Decl &D) {
  if (isa<NamespaceDecl, LinkageSpecDecl>(D))
    return any_of(cast<DeclContext>(D).decls(), [](const Decl *Inner) {
      return mayGiveValueToHeaders(*Inner);
    });
  const auto *F = dyn_cast<FunctionDecl>(&D);
  const auto *Variable = dyn_cast<VarDecl>(&D);
  return F ? F->isExternC() && F->isInlined()
           : Variable && Variable->isExternC();
}

/// `__PRETTY_FUNCTION__` names an inline namespace only if it must.
static bool hasTwinInInlineNamespace(const Decl &D) {
  const auto *Named = dyn_cast<NamedDecl>(&D);
  const DeclContext *Scope = D.getDeclContext()->getRedeclContext();
  return Named && Named->getIdentifier() &&
         any_of(Scope->lookup(Named->getDeclName()), [&](const Decl *Twin) {
           return Twin->getDeclContext()->isInlineNamespace() &&
                  !Twin->getDeclContext()->Equals(Scope);
         });
}

/// A template binds its other names where it is defined. Later it finds only
/// the functions that argument-dependent lookup gives it, the global `new` and
/// `delete`, deduction guides, what Sema looks up in `std`, and OpenMP's
/// variants, which have `$` in their names. One that declares something
/// `extern` finds more, and is never skipped.
bool HeaderScope::isVisible(const Decl &D, const StringSet<> &LookedUp) const {
  if (changesHeaders(D) || definesFriend(D) || D.isInStdNamespace() ||
      hasTwinInInlineNamespace(D))
    return true;
  if (!isa<FunctionDecl, FunctionTemplateDecl, UsingShadowDecl>(D) ||
      D.getDeclContext()->isRecord() || contains(D.getCanonicalDecl()))
    return false;
  DeclarationName Name = cast<NamedDecl>(D).getDeclName();
  if (Name.isIdentifier()
          ? !isValidAsciiIdentifier(Name.getAsString())
          : Name.getNameKind() != DeclarationName::CXXOperatorName ||
                Name.isAnyOperatorNewOrDelete())
    return true;
  return LookedUp.contains(Name.getAsString()) ||
         (LookedUp.contains(notGlobal(Name)) &&
          !D.getDeclContext()->getRedeclContext()->isTranslationUnit());
}

bool HeaderScope::canSeeRest(const DeclContext &Scope,
                             const StringSet<> &LookedUp) const {
  return any_of(Scope.decls(), [&](const Decl *D) {
    // Sema declares builtins, and instances, as it needs them.
    if (D->isImplicit() && !isa<UsingShadowDecl>(D))
      return false;
    const auto *Space = dyn_cast<NamespaceDecl>(D);
    if (Space && !Space->isInline() && !Space->isStdNamespace() &&
        !contains(Space->getFirstDecl()))
      return definesFriend(*D) || mayGiveValueToHeaders(*D);
    if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(D))
      return !contains(D->getEndLoc()) &&
             canSeeRest(*cast<DeclContext>(D), LookedUp);
    return contains(D->getBeginLoc()) ? !contains(D->getEndLoc())
                                      : isVisible(*D, LookedUp);
  });
}

} // namespace gpuir
