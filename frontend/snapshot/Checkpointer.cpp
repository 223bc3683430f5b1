// Watching the front end, and deciding what a snapshot of it depends on.

#include "frontend/snapshot/Checkpointer.h"
#include "frontend/internals/ASTMemory.h"
#include "frontend/internals/DebugFiles.h"
#include "frontend/internals/MainFile.h"
#include "frontend/internals/OffloadTable.h"
#include "frontend/snapshot/InstantiationSkipper.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace clang;

namespace gpuir {

Checkpointer::Checkpointer(CompilerInstance &CI, CodeGenerator &Generator,
                           RecordingFileSystem &Files,
                           InstantiationSkipper &Skipper)
    : CI(CI), PP(CI.getPreprocessor()), Generator(Generator), Files(Files),
      Skipper(Skipper), Tracker(PP), Hoists(new HoistChecker(PP)),
      Repeats(new RepeatChecker(PP)), Macros(unit().Macros),
      SourcePath(unit().SourcePath),
      CommandLine(CI.getPreprocessorOpts().Macros), BytesSaved(Files.BytesRead),
      InitialVariables(Generator.GetModule()->global_size()) {
  for (const std::string &Name : make_first_range(Macros))
    Tracker.expect(Name);
  // The compile unit's own file.
  takeDescribedFiles();
  SourceManager &Sources = CI.getSourceManager();
  if (reserveMainFileLocations(Sources))
    adoptText(*Sources.getFileEntryRefForID(Sources.getMainFileID()));
  else
    session().IsInexact = true;
}

Checkpointer &Checkpointer::attach(CompilerInstance &CI,
                                   CodeGenerator &Generator,
                                   RecordingFileSystem &Files,
                                   InstantiationSkipper &Skipper) {
  auto *New = new Checkpointer(CI, Generator, Files, Skipper);
  CI.getPreprocessor().addPPCallbacks(std::unique_ptr<PPCallbacks>(New));
  // The latest is called first, so it has seen a line when a snapshot is taken.
  CI.getPreprocessor().addPPCallbacks(
      std::unique_ptr<PPCallbacks>(New->Hoists));
  CI.getPreprocessor().addPPCallbacks(
      std::unique_ptr<PPCallbacks>(New->Repeats));
  return *New;
}

void Checkpointer::endSource() const {
  Hoists->conclude();
  if (!Repeats->hasConfirmedAll())
    session().rejectIncludeChanges();
}

/// The main file's text is not the file's, and its entry will be forgotten.
void Checkpointer::noteFile(OptionalFileEntryRef File) {
  const SourceManager &Sources = CI.getSourceManager();
  if (File && File == Sources.getFileEntryRefForID(Sources.getMainFileID()))
    session().IsInexact = true;
}

void Checkpointer::noteSearch(StringRef Name, bool IsAngled,
                              OptionalFileEntryRef File) {
  noteFile(File);
  SearchResults = stable_hash_combine(SearchResults,
                                      File ? xxh3_64bits(File->getName()) : 0);
  NamesOnPath.emplace(Name);
  PreprocessorLexer *Includer = PP.getCurrentFileLexer();
  if (IsAngled)
    return;
  if (Includer->getFileID() == CI.getSourceManager().getMainFileID())
    NamesBesideSource.emplace(Name);
  else if (!Includer->getFileEntry())
    NamesInWorkingDirectory.emplace(Name);
}

/// After `#pragma include_alias`, \p Name is not the name that was looked for.
void Checkpointer::InclusionDirective(SourceLocation, const Token &,
                                      StringRef Name, bool IsAngled,
                                      CharSourceRange,
                                      OptionalFileEntryRef File, StringRef,
                                      StringRef, const clang::Module *, bool,
                                      SrcMgr::CharacteristicKind) {
  IsPinned |= PP.getHeaderSearchInfo().HasIncludeAliasMap();
  noteSearch(Name, IsAngled, File);
}

void Checkpointer::HasInclude(SourceLocation, StringRef Name, bool IsAngled,
                              OptionalFileEntryRef File,
                              SrcMgr::CharacteristicKind) {
  noteSearch(Name, IsAngled, File);
}

void Checkpointer::EmbedDirective(SourceLocation, StringRef, bool,
                                  OptionalFileEntryRef File,
                                  const LexEmbedParametersResult &) {
  noteFile(File);
  IsPinned = true;
}

void Checkpointer::HasEmbed(SourceLocation, StringRef, bool,
                            OptionalFileEntryRef File) {
  noteFile(File);
  IsPinned = true;
}

/// Whether \p Place, or a macro that has led to it, is in a -D option.
bool Checkpointer::isInCommandLine(SourceLocation Place) const {
  const SourceManager &Sources = CI.getSourceManager();
  for (; Place.isMacroID();
       Place = Sources.getImmediateExpansionRange(Place).getBegin())
    if (isInCommandLine(Sources.getImmediateSpellingLoc(Place)))
      return true;
  return Place.isValid() &&
         !Sources.getFileEntryForID(Sources.getFileID(Place)) &&
         Sources.isWrittenInCommandLineFile(Place);
}

void Checkpointer::noteMacro(const Token &Name) {
  Tracker.noteDirective(*Name.getIdentifierInfo(),
                        isInCommandLine(Name.getLocation()));
}

void Checkpointer::MacroDefined(const Token &Name, const MacroDirective *) {
  noteMacro(Name);
}

void Checkpointer::MacroUndefined(const Token &Name, const MacroDefinition &,
                                  const MacroDirective *) {
  noteMacro(Name);
}

static SmallVector<SourceLocation> placesOf(const StoredDiagnostic &Info) {
  SmallVector<SourceLocation> Places = {Info.getLocation()};
  for (const CharSourceRange &Range : Info.getRanges())
    append_values(Places, Range.getBegin(), Range.getEnd());
  for (const FixItHint &Hint : Info.getFixIts())
    append_values(Places, Hint.RemoveRange.getBegin(),
                  Hint.RemoveRange.getEnd());
  return Places;
}

/// Every unit that has the headers gets a diagnostic that is about those alone.
void Checkpointer::noteDiagnostic(const StoredDiagnostic &Info) {
  const SourceManager &Sources = CI.getSourceManager();
  IsPinned |=
      Info.getLocation().isInvalid() ||
      any_of(placesOf(Info), [&](SourceLocation Place) {
        return Place.isValid() &&
               (isInCommandLine(Place) ||
                Sources.isWrittenInMainFile(Sources.getExpansionLoc(Place)));
      });
  // It would have come before those of other headers.
  if (Hoists->isCatchingUp() || Repeats->isReading())
    session().rejectIncludeChanges();
}

/// A diagnostic quotes the lines that it is about, and those must be the
/// unit's.
void Checkpointer::checkDiagnostic(const StoredDiagnostic &Info) const {
  const SourceManager &Sources = CI.getSourceManager();
  const ScannedSource &Source = unit().Source;
  size_t First = StringRef::npos;
  size_t Last = 0;
  for (SourceLocation Place : placesOf(Info)) {
    if (Place.isInvalid())
      continue;
    session().IsInexact |= HasOtherCommandLine && isInCommandLine(Place);
    CharSourceRange Range = Sources.getExpansionRange(Place);
    for (SourceLocation End : {Range.getBegin(), Range.getEnd()})
      if (auto [File, Offset] = Sources.getDecomposedLoc(End);
          File == Sources.getMainFileID()) {
        First = std::min<size_t>(First, Offset);
        Last = std::max(Last, Source.Text.find('\n', Offset));
      }
  }
  for (auto [Before, B] : zip(Source.Boundaries, drop_begin(Source.Boundaries)))
    if (B.IsHoisted && First < B.Offset && Last >= Before.Offset)
      session().rejectIncludeChanges();
  // These formats print physical line numbers.
  const DiagnosticOptions &Options = CI.getDiagnosticOpts();
  session().IsInexact |= Options.ShowSourceRanges ||
                         Options.ShowParseableFixits ||
                         !Options.ShowPresumedLoc;
  // These come in the order of a hash table of locations.
  session().IsInexact |= Info.getID() == diag::pp_macro_not_used;
  session().IsInexact |= any_of(
      Source.Cuts, [&](unsigned Cut) { return First < Cut && Cut <= Last; });
}

/// Clang names a few helpers of OpenMP after the number that encodes a source
/// location, which counts the bytes of every file before it.
void Checkpointer::checkResult(const llvm::Module &M) const {
  session().IsInexact |=
      CI.getLangOpts().OpenMP && any_of(M.globals(), [](const GlobalValue &V) {
        return V.getName().contains("reduction_size") ||
               V.getName().contains("pl_cond");
      });
}

/// Follows #line in the main file. The next unit would lose its note among the
/// ones for cut lines. And if it names a file that does not exist, OpenMP goes
/// by the lines of the text that Clang lexes.
void Checkpointer::FileChanged(SourceLocation, FileChangeReason,
                               SrcMgr::CharacteristicKind, FileID) {
  ArrayRef<LineNote> Notes = unit().Source.Notes;
  if (countLineNotes(CI.getSourceManager()) != Notes.size()) {
    CanSave = false;
    session().IsInexact |= !Notes.empty();
  }
}

void Checkpointer::LexedFileChanged(FileID, LexedFileChangeReason Reason,
                                    SrcMgr::CharacteristicKind, FileID,
                                    SourceLocation) {
  if (Reason == LexedFileChangeReason::ExitFile)
    betweenLines();
}

void Checkpointer::FileSkipped(const FileEntryRef &, const Token &,
                               SrcMgr::CharacteristicKind) {
  betweenLines();
}

void Checkpointer::Endif(SourceLocation, SourceLocation) { betweenLines(); }

void Checkpointer::SourceRangeSkipped(SourceRange, SourceLocation) {
  betweenLines();
}

/// Each of the callbacks that lead here is the last thing that the preprocessor
/// does for a directive, so no caller holds a position in the main file's text.
void Checkpointer::betweenLines() {
  std::optional<unsigned> Offset = offsetInMainFile(PP);
  if (!Offset)
    return;
  // After a checkpoint, the boundaries may be another unit's.
  while (NextBoundary < unit().Source.Boundaries.size() &&
         unit().Source.Boundaries[NextBoundary].Offset <= *Offset) {
    unsigned Boundary = NextBoundary++;
    if (unit().Source.Boundaries[Boundary].Offset == *Offset)
      checkpoint(Boundary, *Offset);
    session().pass(Boundary);
  }
  // A snapshot that has just been loaded may have entered a file of macros.
  if (NextBoundary >= unit().Source.Boundaries.size() && offsetInMainFile(PP))
    Repeats->advance(*Offset);
  // -Wdocumentation reads the comments that have been cut.
  session().IsInexact |=
      !unit().Source.Cuts.empty() && readsComments(CI.getDiagnostics());
}

/// Only the compile unit's own file can be changed afterwards. Clang describes
/// the main file again for what has no location, with the checksum of its whole
/// text.
void Checkpointer::noteDebugFiles() {
  llvm::Module &M = *Generator.GetModule();
  for (const std::string &Name : takeDescribedFiles()) {
    UsesDebugDirectory = true;
    const DIFile &Main = *compileUnitFile(M);
    if (Name == sys::path::filename(Main.getFilename()) ||
        Name == sys::path::filename(SourcePath)) {
      IsPinned = true;
      CanSave &= !Main.getChecksum();
    }
  }
}

/// Sema would check each of them at the end of every unit, and then suppress
/// its warning. CUDA's headers have thousands.
static void forgetUnusedSystemDecls(Sema &S) {
  if (!S.getDiagnostics().getSuppressSystemWarnings())
    return;
  auto &Unused = S.UnusedFileScopedDecls;
  auto InSystemHeader = [&](const DeclaratorDecl *D) {
    const auto *F = dyn_cast<FunctionDecl>(D);
    return F && F->doesThisDeclarationHaveABody() &&
           S.getSourceManager().isInSystemHeader(F->getLocation());
  };
  Unused.erase(std::remove_if(Unused.begin(nullptr, /*LocalOnly=*/true),
                              Unused.end(), InSystemHeader),
               Unused.end());
}

/// Whether that has taken longer than writing an image would. A small header
/// may instantiate much, and a file that is entered again is not read again.
bool Checkpointer::hasParsedEnough() const {
  constexpr size_t ASTWorthASnapshot = 500'000;
  return Files.BytesRead - BytesSaved >= SnapshotSession::BytesWorthASnapshot ||
         usedPartOfBlock(CI.getASTContext()) - ASTSaved >= ASTWorthASnapshot;
}

void Checkpointer::checkpoint(unsigned Boundary, unsigned Offset) {
  noteDebugFiles();
  IsPinned |= hasAskedForMainFileLines(CI.getSourceManager()) ||
              hasUsedUnitId(CI.getASTContext());
  Skipper.endHeadersAt(Offset, describeHeaders(Boundary));
  bool IsWanted =
      session().isOwn(Boundary) || (session().isShared(Boundary) && !IsPinned);
  if (!IsWanted || !CanSave || session().IsInexact || Files.OpenedSpecialFile ||
      !Files.Seen.isConsistent() || CI.getDiagnostics().hasErrorOccurred() ||
      !hasParsedEnough())
    return;
  BytesSaved = Files.BytesRead;
  ASTSaved = usedPartOfBlock(CI.getASTContext());
  forgetUnitsOwn(Files.Seen);
  forgetUnusedSystemDecls(CI.getSema());
  session().offer({Boundary, describeConditions(), IsPinned});
  if (image::suspend(usedPartOfBlock(CI.getASTContext())))
    adoptUnit();
}

MacroOptions Checkpointer::usedMacros() const {
  MacroOptions Used = Macros;
  std::erase_if(
      Used, [&](const auto &Macro) { return Tracker.isUnused(Macro.first); });
  return Used;
}

/// Equal for two units whose parsers have seen the same up to \p Boundary.
std::string Checkpointer::describeHeaders(unsigned Boundary) const {
  Serializer All;
  All(session().keyOf(Boundary, IsPinned), SearchResults, usedMacros());
  std::string Source = Files.absolute(SourcePath);
  Files.Seen.forEach(FileQuery::Contents,
                     [&](StringRef Path, StringRef Digest) {
                       if (Path != Source)
                         All(Digest);
                     });
  return digestOf(All.Bytes);
}

Manifest Checkpointer::describeConditions() const {
  Manifest M;
  M.Files = Files.Seen.encode();
  M.UsedMacros = usedMacros();
  M.PrefixMaps = unit().PrefixMaps;
  for (const auto &Entry : PP.getIdentifierTable())
    if (Entry.getValue())
      M.Identifiers.insert(Entry.getKey());

  auto Searches = [](ArrayRef<SearchDirectory> In, const auto &Names) {
    return HeaderSearches{In, {Names.begin(), Names.end()}};
  };
  M.OnPath = Searches(unit().Directories, NamesOnPath);
  M.BesideSource = Searches(unit().SourceDirectory, NamesBesideSource);
  M.InWorkingDirectory =
      Searches(unit().WorkingDirectory, NamesInWorkingDirectory);
  if (UsesDebugDirectory)
    M.DebugDirectory = CI.getCodeGenOpts().DebugCompilationDir;
  if (usesOffloadTable())
    M.OffloadTable = digestOf(unit().OffloadTable);
  return M;
}

/// A directory that vanishes takes its files with it, so it is enough to know
/// of those.
void Checkpointer::forgetUnitsOwn(Dependencies &Seen) const {
  std::string Source = Files.absolute(SourcePath);
  Seen.removeIf([&](FileQuery What, StringRef Path, StringRef Answer) {
    return Path == Source || (What == FileQuery::Kind && Answer == "directory");
  });
}

/// The table lists regions and variables.
bool Checkpointer::usesOffloadTable() const {
  return CI.getLangOpts().OpenMPIsTargetDevice &&
         (hasSearchedOffloadTable() ||
          Generator.GetModule()->global_size() != InitialVariables);
}

} // namespace gpuir
