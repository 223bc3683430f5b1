#include "frontend/snapshot/HoistChecker.h"
#include "frontend/snapshot/SnapshotSession.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"

using namespace llvm;
using namespace clang;

namespace gpuir {

static ArrayRef<Boundary> boundaries() {
  return SnapshotSession::current().unit().Source.Boundaries;
}

/// After a fatal error, Clang enters no header and instantiates nothing. The
/// message is discarded with the rest of this attempt.
void HoistChecker::failAtOnce() {
  SnapshotSession::current().rejectIncludeChanges();
  Awaited.clear();
  DiagnosticsEngine &Diagnostics = PP.getDiagnostics();
  Diagnostics.Report(Diagnostics.getCustomDiagID(DiagnosticsEngine::Fatal,
                                                 "includes cannot be moved"));
}

void HoistChecker::InclusionDirective(SourceLocation Hash, const Token &,
                                      StringRef, bool, CharSourceRange Name,
                                      OptionalFileEntryRef File, StringRef,
                                      StringRef, const clang::Module *, bool,
                                      SrcMgr::CharacteristicKind Kind) {
  Opening.reset();
  if (isCatchingUp())
    return adopt({File, Kind}, Name.getBegin());
  const SourceManager &Sources = PP.getSourceManager();
  auto [Includer, Offset] = Sources.getDecomposedLoc(Hash);
  if (Includer != Sources.getMainFileID())
    return;
  const Boundary *Next = partition_point(
      boundaries(), [&](const Boundary &B) { return B.Offset <= Offset; });
  if (Next == boundaries().end())
    return;
  Opening = Next - boundaries().begin();
  Includes[*Opening] = {File, Kind, diagnosticState(PP)};
}

void HoistChecker::LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                                    SrcMgr::CharacteristicKind, FileID,
                                    SourceLocation) {
  if (isCatchingUp())
    return failAtOnce();
  std::optional<unsigned> Line = std::exchange(Opening, std::nullopt);
  const FileEntry *Entry = PP.getSourceManager().getFileEntryForID(File);
  if (Reason != LexedFileChangeReason::EnterFile || !Entry)
    return;
  bool IsFirstTime = EnteredFiles.insert(Entry).second;
  if (!Line)
    return;
  Includes[*Line].Entered = File;
  if (ArrayRef<unsigned> Leading = boundaries()[*Line].Leading;
      !Leading.empty())
    IsFirstTime ? catchUp(Includes[*Line], Leading) : failAtOnce();
}

/// Clang has passed over a header whose includes have been moved before it.
void HoistChecker::FileSkipped(const FileEntryRef &, const Token &,
                               SrcMgr::CharacteristicKind) {
  if (std::optional<unsigned> Line = std::exchange(Opening, std::nullopt);
      Line && !boundaries()[*Line].Leading.empty())
    failAtOnce();
}

void HoistChecker::MacroExpands(const Token &Name, const MacroDefinition &Macro,
                                SourceRange, const MacroArgs *) {
  HasAskedForDepth |= Macro.getMacroInfo()->isBuiltinMacro() &&
                      Name.getIdentifierInfo()->isStr("__INCLUDE_LEVEL__");
}

void HoistChecker::catchUp(Included &Header, ArrayRef<unsigned> Leading) {
  const SourceManager &Sources = PP.getSourceManager();
  LeadingIncludes Written =
      scanLeadingIncludes(Sources.getBufferData(Header.Entered));
  const IdentifierTable &Names = PP.getIdentifierTable();
  if (HasAskedForDepth || Written.Headers.size() < Leading.size() ||
      (!Written.Guard.empty() && Names.find(Written.Guard) != Names.end()) ||
      any_of(Leading, [&](unsigned Line) { return !Includes[Line].File; }))
    return failAtOnce();
  AfterAwaited = std::exchange(Header.Before, Includes[Leading.front()].Before);
  setDiagnosticState(PP, Header.Before,
                     Sources.getLocForStartOfFile(Header.Entered));
  Awaited.assign(Leading.begin(), Leading.end());
  passOverNext();
}

void HoistChecker::passOverNext() {
  if (Awaited.empty())
    return;
  HeaderFileInfo &Info =
      PP.getHeaderSearchInfo().getFileInfo(*Includes[Awaited.front()].File);
  WasOnceOnly = Info.isPragmaOnce;
  Info.isPragmaOnce = true;
}

void HoistChecker::adopt(const Included &Found, SourceLocation Place) {
  Included &Moved = Includes[Awaited.front()];
  Awaited.pop_front();
  PP.getHeaderSearchInfo().getFileInfo(*Moved.File).isPragmaOnce = WasOnceOnly;
  if (!Found.File || !Found.File->isSameRef(*Moved.File) ||
      Found.Kind != Moved.Kind) {
    return failAtOnce();
  }
  Moved.IsAdopted = true;
  if (Moved.Entered.isValid())
    setIncludeLocation(PP.getSourceManager(), Moved.Entered, Place);
  setDiagnosticState(
      PP, Awaited.empty() ? AfterAwaited : Includes[Awaited.front()].Before,
      Place);
  passOverNext();
}

void HoistChecker::conclude() const {
  for (const auto &[Line, Found] : Includes)
    if (boundaries()[Line].IsHoisted && !Found.IsAdopted)
      SnapshotSession::current().rejectIncludeChanges();
}

} // namespace gpuir
