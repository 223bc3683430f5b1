// Follows the preprocessor through the includes that Hoisting.h describes.
//
// When Clang enters a header whose first includes have been moved before it,
// this has it pass over them, and makes those files children of that header. It
// allows only what is known to be the same either way:
//
// - The header has not been entered, and nothing has looked at its guard.
// - Nothing but the guard and `#pragma once` comes before its includes.
// - Each of those finds the file of its moved line, by the same name.
//
// The header's lines get the `#pragma diagnostic` state that they would have
// had.

#ifndef GPUIR_FRONTEND_SNAPSHOT_HOISTCHECKER_H
#define GPUIR_FRONTEND_SNAPSHOT_HOISTCHECKER_H

#include "frontend/internals/MainFile.h"
#include "frontend/snapshot/ScannedSource.h"
#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/DenseSet.h"
#include <deque>

namespace gpuir {

/// It lives within the image, so it keeps nothing of the present unit.
class HoistChecker final : public clang::PPCallbacks {
public:
  explicit HoistChecker(clang::Preprocessor &PP) : PP(PP) {}

  /// Whether a header has been entered, and has yet to come to a moved include.
  bool isCatchingUp() const { return !Awaited.empty(); }
  /// To be called when the source has ended, with or without errors.
  void conclude() const;

private:
  /// An include of the main file.
  struct Included {
    clang::OptionalFileEntryRef File;
    clang::SrcMgr::CharacteristicKind Kind = clang::SrcMgr::C_User;
    /// Before the line, and before those that stand for its own includes.
    DiagnosticState Before;
    /// Invalid if Clang has passed over it.
    clang::FileID Entered;
    bool IsAdopted = false;
  };

  void InclusionDirective(clang::SourceLocation Hash, const clang::Token &,
                          StringRef, bool, clang::CharSourceRange Name,
                          clang::OptionalFileEntryRef File, StringRef,
                          StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind Kind) override;
  void LexedFileChanged(clang::FileID File, LexedFileChangeReason Reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override;
  void FileSkipped(const clang::FileEntryRef &, const clang::Token &,
                   clang::SrcMgr::CharacteristicKind) override;
  void MacroExpands(const clang::Token &Name,
                    const clang::MacroDefinition &Macro, clang::SourceRange,
                    const clang::MacroArgs *) override;

  void failAtOnce();
  void catchUp(Included &Header, ArrayRef<unsigned> Leading);
  void passOverNext();
  void adopt(const Included &Found, clang::SourceLocation Place);

  clang::Preprocessor &PP;
  /// By the boundary that follows the line.
  std::map<unsigned, Included> Includes;
  /// The one that Clang is about to enter, if any.
  std::optional<unsigned> Opening;
  llvm::DenseSet<const clang::FileEntry *> EnteredFiles;
  bool HasAskedForDepth = false;

  /// The boundaries of the moved lines that the header is still to come to.
  std::deque<unsigned> Awaited;
  /// Whether the next of them has `#pragma once` of its own.
  bool WasOnceOnly = false;
  /// What the last of them has left.
  DiagnosticState AfterAwaited;
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_SNAPSHOT_HOISTCHECKER_H
