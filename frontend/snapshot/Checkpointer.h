// The part of a snapshot that lives within the image. It follows the
// preprocessor, suspends the front end at a boundary, and when that returns in
// a later process makes it the front end of that process's unit.

#ifndef GPUIR_FRONTEND_SNAPSHOT_CHECKPOINTER_H
#define GPUIR_FRONTEND_SNAPSHOT_CHECKPOINTER_H

#include "frontend/internals/MacroUseTracker.h"
#include "frontend/snapshot/HoistChecker.h"
#include "frontend/snapshot/RepeatChecker.h"
#include "frontend/snapshot/SnapshotSession.h"
#include "clang/Lex/PPCallbacks.h"
#include <set>

namespace clang {
class CodeGenerator;
class CompilerInstance;
class StoredDiagnostic;
} // namespace clang

namespace gpuir {

class InstantiationSkipper;

class Checkpointer final : public clang::PPCallbacks {
public:
  /// To be called just before the parse. \p Files is what Clang reads through.
  /// The preprocessor owns the result.
  static Checkpointer &attach(clang::CompilerInstance &CI,
                              clang::CodeGenerator &Generator,
                              RecordingFileSystem &Files,
                              InstantiationSkipper &Skipper);

  /// To be shown every diagnostic when it arises, and when it is printed.
  void noteDiagnostic(const clang::StoredDiagnostic &Info);
  void checkDiagnostic(const clang::StoredDiagnostic &Info) const;
  void endSource() const;
  /// Something has been read that may be different next time.
  void noteVolatileInput() { CanSave = false; }
  /// To be shown the finished module.
  void checkResult(const llvm::Module &M) const;

private:
  Checkpointer(clang::CompilerInstance &CI, clang::CodeGenerator &Generator,
               RecordingFileSystem &Files, InstantiationSkipper &Skipper);

  static SnapshotSession &session() { return SnapshotSession::current(); }
  static const SnapshotUnit &unit() { return session().unit(); }

  void FileChanged(clang::SourceLocation, FileChangeReason,
                   clang::SrcMgr::CharacteristicKind, clang::FileID) override;
  void LexedFileChanged(clang::FileID, LexedFileChangeReason Reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override;
  void FileSkipped(const clang::FileEntryRef &, const clang::Token &,
                   clang::SrcMgr::CharacteristicKind) override;
  void Endif(clang::SourceLocation, clang::SourceLocation) override;
  void SourceRangeSkipped(clang::SourceRange, clang::SourceLocation) override;
  void InclusionDirective(clang::SourceLocation, const clang::Token &,
                          StringRef Name, bool IsAngled, clang::CharSourceRange,
                          clang::OptionalFileEntryRef File, StringRef,
                          StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override;
  void HasInclude(clang::SourceLocation, StringRef Name, bool IsAngled,
                  clang::OptionalFileEntryRef File,
                  clang::SrcMgr::CharacteristicKind) override;
  void EmbedDirective(clang::SourceLocation, StringRef, bool,
                      clang::OptionalFileEntryRef File,
                      const clang::LexEmbedParametersResult &) override;
  void HasEmbed(clang::SourceLocation, StringRef, bool,
                clang::OptionalFileEntryRef File) override;
  void MacroDefined(const clang::Token &Name,
                    const clang::MacroDirective *) override;
  void MacroUndefined(const clang::Token &Name, const clang::MacroDefinition &,
                      const clang::MacroDirective *) override;

  void noteSearch(StringRef Name, bool IsAngled,
                  clang::OptionalFileEntryRef File);
  void noteFile(clang::OptionalFileEntryRef File);
  void noteMacro(const clang::Token &Name);
  bool isInCommandLine(clang::SourceLocation Place) const;
  void noteDebugFiles();

  void betweenLines();
  bool hasParsedEnough() const;
  void checkpoint(unsigned Boundary, unsigned Offset);
  Manifest describeConditions() const;
  MacroOptions usedMacros() const;
  std::string describeHeaders(unsigned Boundary) const;
  void forgetUnitsOwn(Dependencies &Seen) const;
  bool usesOffloadTable() const;

  // In Adoption.cpp.
  void adoptUnit();
  void adoptOptions();
  void adoptDebugInfo(clang::FileEntryRef Source);
  void adoptText(clang::FileEntryRef Source);
  void adoptMacros();

  clang::CompilerInstance &CI;
  clang::Preprocessor &PP;
  clang::CodeGenerator &Generator;
  RecordingFileSystem &Files;
  InstantiationSkipper &Skipper;
  MacroUseTracker Tracker;
  HoistChecker *Hoists;
  RepeatChecker *Repeats;

  /// Those of the unit that this process, or the one before it, compiles.
  MacroOptions Macros;
  std::string SourcePath;
  /// The -D and -U options that Clang has started with.
  std::vector<std::pair<std::string, bool>> CommandLine;

  std::set<std::string> NamesOnPath;
  std::set<std::string> NamesBesideSource;
  std::set<std::string> NamesInWorkingDirectory;

  /// A hash of what each search has found.
  uint64_t SearchResults = 0;

  unsigned NextBoundary = 0;
  /// The sizes of the files and of the AST at the last snapshot.
  uint64_t BytesSaved = 0;
  size_t ASTSaved = 0;
  size_t InitialVariables;
  bool CanSave = true;
  /// The state has come to depend on more of the unit than a manifest can say.
  bool IsPinned = false;
  bool UsesDebugDirectory = false;
  /// The text of "<command line>" is that of another unit.
  bool HasOtherCommandLine = false;
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_SNAPSHOT_CHECKPOINTER_H
