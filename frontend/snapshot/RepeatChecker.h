// Shows that the includes which have been cut out of a source do nothing.
//
// Most CUDA sources start with <stdio.h>, <math.h> and the like, each in its
// own order, although the forced includes have brought those in. Without such
// lines far more sources start alike.
//
// After the last snapshot, this has Clang read each of them after all. The line
// would have done nothing in its own place if it does nothing now, and if each
// macro that it looks at is defined now as it was there.

#ifndef GPUIR_FRONTEND_SNAPSHOT_REPEATCHECKER_H
#define GPUIR_FRONTEND_SNAPSHOT_REPEATCHECKER_H

#include "codegen/Support.h"
#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/DenseSet.h"

namespace gpuir {

/// It lives within the image, but does nothing before the last snapshot.
class RepeatChecker final : public clang::PPCallbacks {
public:
  explicit RepeatChecker(clang::Preprocessor &PP) : PP(PP) {}

  /// To be called whenever the preprocessor stands between two lines of the
  /// main file, from its last boundary on. It may enter a file.
  void advance(unsigned MainFileOffset);
  bool isReading() const { return Present.has_value(); }
  /// Whether every line has been read, and would have done nothing.
  bool hasConfirmedAll() const;

private:
  struct Reading {
    /// Where the line was, and where it is read.
    clang::SourceLocation Cut;
    clang::SourceLocation Place;
    unsigned TokensBefore = 0;
    llvm::DenseSet<const clang::IdentifierInfo *> Macros;
    unsigned PushedDiagnostics = 0;
    /// It has done something that is not known to be harmless.
    bool HasEffect = false;
  };

  void FileChanged(clang::SourceLocation Place, FileChangeReason Reason,
                   clang::SrcMgr::CharacteristicKind, clang::FileID) override;
  void FileSkipped(const clang::FileEntryRef &File, const clang::Token &,
                   clang::SrcMgr::CharacteristicKind) override;
  void PragmaDirective(clang::SourceLocation Place,
                       clang::PragmaIntroducerKind) override;
  void MacroExpands(const clang::Token &Name,
                    const clang::MacroDefinition &Macro, clang::SourceRange,
                    const clang::MacroArgs *) override;
  void MacroDefined(const clang::Token &Name,
                    const clang::MacroDirective *) override;
  void MacroUndefined(const clang::Token &Name, const clang::MacroDefinition &,
                      const clang::MacroDirective *) override;
  void If(clang::SourceLocation Place, clang::SourceRange,
          ConditionValueKind) override;
  void Elif(clang::SourceLocation Place, clang::SourceRange, ConditionValueKind,
            clang::SourceLocation) override;
  void Ifdef(clang::SourceLocation, const clang::Token &Name,
             const clang::MacroDefinition &) override;
  void Ifndef(clang::SourceLocation, const clang::Token &Name,
              const clang::MacroDefinition &) override;
  using PPCallbacks::Elifdef;
  void Elifdef(clang::SourceLocation, const clang::Token &Name,
               const clang::MacroDefinition &) override;
  using PPCallbacks::Elifndef;
  void Elifndef(clang::SourceLocation, const clang::Token &Name,
                const clang::MacroDefinition &) override;

  llvm::SmallVector<StringRef>
  wordsOfDirective(clang::SourceLocation Place) const;
  void noteMacro(const clang::Token &Name);
  void noteCondition(clang::SourceLocation Place);
  bool hasDoneNothing(const Reading &Done) const;

  clang::Preprocessor &PP;
  std::optional<Reading> Present;
  size_t Confirmed = 0;
  bool HasFailed = false;
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_SNAPSHOT_REPEATCHECKER_H
