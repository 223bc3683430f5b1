#include "frontend/snapshot/RepeatChecker.h"
#include "frontend/snapshot/SnapshotSession.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"

using namespace llvm;
using namespace clang;

namespace gpuir {

static ArrayRef<RepeatedInclude> repeats() {
  return SnapshotSession::current().unit().Source.Repeats;
}

bool RepeatChecker::hasConfirmedAll() const {
  return Confirmed == repeats().size();
}

void RepeatChecker::advance(unsigned MainFileOffset) {
  if (std::optional<Reading> Done = std::exchange(Present, std::nullopt)) {
    HasFailed = !hasDoneNothing(*Done);
    Confirmed += !HasFailed;
  }
  if (HasFailed || hasConfirmedAll())
    return;
  SourceManager &Sources = PP.getSourceManager();
  SourceLocation Start = Sources.getLocForStartOfFile(Sources.getMainFileID());
  const auto &[Header, Offset] = repeats()[Confirmed];
  Present = {.Cut = Start.getLocWithOffset(Offset),
             .Place = Start.getLocWithOffset(MainFileOffset - 1),
             .TokensBefore = PP.getTokenCount()};
  FileID Line = Sources.createFileID(
      MemoryBuffer::getMemBufferCopy("#include " + Header + "\n", "<repeat>"),
      SrcMgr::C_User, /*LoadedID=*/0, /*LoadedOffset=*/0, Present->Place);
  PP.EnterSourceFile(Line, nullptr, Present->Place);
}

/// <assert.h> defines its macro anew each time.
static bool isSameDefinition(const MacroInfo *A, const MacroInfo *B,
                             const SourceManager &Sources) {
  if (!A || !B || A == B)
    return A == B;
  auto [FileOfA, InA] = Sources.getDecomposedLoc(A->getDefinitionLoc());
  auto [FileOfB, InB] = Sources.getDecomposedLoc(B->getDefinitionLoc());
  OptionalFileEntryRef File = Sources.getFileEntryRefForID(FileOfA);
  return InA == InB && File && File == Sources.getFileEntryRefForID(FileOfB);
}

bool RepeatChecker::hasDoneNothing(const Reading &Done) const {
  const SourceManager &Sources = PP.getSourceManager();
  ArrayRef<std::string> Exchanged =
      SnapshotSession::current().unit().ExchangedMacros;
  auto IsConstant = [&](const IdentifierInfo *Name) {
    const MacroDirective *History = PP.getLocalMacroDirectiveHistory(Name);
    return !History || is_contained(Exchanged, Name->getName()) ||
           all_of(std::array{Done.Cut, Done.Place}, [&](SourceLocation Place) {
             return isSameDefinition(
                 History->findDirectiveAtLoc(Place, Sources).getMacroInfo(),
                 PP.getMacroInfo(Name), Sources);
           });
  };
  // With these options, a message may tell one inclusion from another.
  const DiagnosticsEngine &Diagnostics = PP.getDiagnostics();
  return Diagnostics.isIgnored(diag::pp_macro_not_used, Done.Cut) &&
         Diagnostics.getSuppressSystemWarnings() &&
         !Diagnostics.getDiagnosticOptions().ShowNoteIncludeStack &&
         !Done.HasEffect && Done.PushedDiagnostics == 0 &&
         PP.getTokenCount() == Done.TokensBefore &&
         all_of(Done.Macros, IsConstant);
}

/// The identifiers from \p Place to the end of its line.
SmallVector<StringRef>
RepeatChecker::wordsOfDirective(SourceLocation Place) const {
  const SourceManager &Sources = PP.getSourceManager();
  auto [File, Offset] = Sources.getDecomposedExpansionLoc(Place);
  StringRef Text = Sources.getBufferData(File);
  Lexer Lex(Sources.getLocForStartOfFile(File), PP.getLangOpts(), Text.begin(),
            Text.begin() + Offset, Text.end());
  SmallVector<StringRef> Words;
  Token Next;
  Lex.LexFromRawLexer(Next);
  do {
    if (Next.is(tok::raw_identifier))
      Words.push_back(PP.LookUpIdentifierInfo(Next)->getName());
    Lex.LexFromRawLexer(Next);
  } while (Next.isNot(tok::eof) && !Next.isAtStartOfLine());
  return Words;
}

void RepeatChecker::FileChanged(SourceLocation Place, FileChangeReason Reason,
                                SrcMgr::CharacteristicKind, FileID) {
  if (!Present || Reason != EnterFile)
    return;
  const SourceManager &Sources = PP.getSourceManager();
  Present->HasEffect |= Sources.getFileEntryForID(Sources.getFileID(Place)) &&
                        !Sources.isInSystemHeader(Place);
}

void RepeatChecker::FileSkipped(const FileEntryRef &File, const Token &,
                                SrcMgr::CharacteristicKind) {
  if (!Present)
    return;
  const HeaderFileInfo &Info = PP.getHeaderSearchInfo().getFileInfo(File);
  const SourceManager &Sources = PP.getSourceManager();
  if (Info.isPragmaOnce || Info.isImport)
    Present->HasEffect |= !Sources.isBeforeInTranslationUnit(
        Sources.getLocForStartOfFile(Sources.translateFile(File)),
        Present->Cut);
  else
    Present->Macros.insert(Info.LazyControllingMacro.getPtr());
}

void RepeatChecker::PragmaDirective(SourceLocation Place,
                                    PragmaIntroducerKind) {
  if (!Present)
    return;
  SmallVector<StringRef> Words = wordsOfDirective(Place);
  Words.resize(4);
  unsigned &Depth = Present->PushedDiagnostics;
  bool IsOfDiagnostics = Words[2] == "diagnostic";
  Depth += IsOfDiagnostics && Words[3] == "push";
  Present->HasEffect |=
      Words[0] != "pragma" || !is_contained({"GCC", "clang"}, Words[1]) ||
      (IsOfDiagnostics ? Depth == 0 : Words[2] != "system_header");
  Depth -= IsOfDiagnostics && Words[3] == "pop";
}

void RepeatChecker::noteMacro(const Token &Name) {
  if (Present)
    Present->Macros.insert(Name.getIdentifierInfo());
}

/// No callback tells of a name in a condition that is not defined.
void RepeatChecker::noteCondition(SourceLocation Place) {
  if (Present)
    for (StringRef Word : wordsOfDirective(Place))
      Present->Macros.insert(PP.getIdentifierInfo(Word));
}

void RepeatChecker::MacroExpands(const Token &Name,
                                 const MacroDefinition &Macro, SourceRange,
                                 const MacroArgs *) {
  if (!Present)
    return;
  noteMacro(Name);
  const MacroInfo &Definition = *Macro.getMacroInfo();
  // The answers of these are the same anywhere in a unit.
  Present->HasEffect |=
      Definition.isBuiltinMacro() &&
      !is_contained({"__has_attribute", "__has_cpp_attribute",
                     "__has_extension", "__has_feature", "__has_include",
                     "__has_include_next", "__building_module"},
                    Name.getIdentifierInfo()->getName());
  for (const Token &Part : Definition.tokens())
    if (Part.getIdentifierInfo())
      noteMacro(Part);
    else
      Present->HasEffect |= Part.is(tok::hashhash);
}

void RepeatChecker::MacroDefined(const Token &Name, const MacroDirective *) {
  noteMacro(Name);
}

void RepeatChecker::MacroUndefined(const Token &Name, const MacroDefinition &,
                                   const MacroDirective *) {
  noteMacro(Name);
}

void RepeatChecker::If(SourceLocation Place, SourceRange, ConditionValueKind) {
  noteCondition(Place);
}

void RepeatChecker::Elif(SourceLocation Place, SourceRange, ConditionValueKind,
                         SourceLocation) {
  noteCondition(Place);
}

void RepeatChecker::Ifdef(SourceLocation, const Token &Name,
                          const MacroDefinition &) {
  noteMacro(Name);
}

void RepeatChecker::Ifndef(SourceLocation, const Token &Name,
                           const MacroDefinition &) {
  noteMacro(Name);
}

void RepeatChecker::Elifdef(SourceLocation, const Token &Name,
                            const MacroDefinition &) {
  noteMacro(Name);
}

void RepeatChecker::Elifndef(SourceLocation, const Token &Name,
                             const MacroDefinition &) {
  noteMacro(Name);
}

} // namespace gpuir
