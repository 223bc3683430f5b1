// Keeps the preprocessor from seeing again the steps that are precompiled.
//
// They are blanks in the text that the lexer is started on. All else in Clang
// has the true text, with the same offsets.

#ifndef GPUIR_FRONTEND_CACHE_STEPHIDER_H
#define GPUIR_FRONTEND_CACHE_STEPHIDER_H

#include "frontend/cache/SourcePrefix.h"
#include "clang/Lex/PPCallbacks.h"

namespace gpuir {

class StepHider final : public clang::PPCallbacks {
public:
  /// Hides the first \p Count steps of \p Prefix, which outlives the parse.
  StepHider(clang::SourceManager &Sources, const SourcePrefix &Prefix,
            size_t Count);

  /// Whether the preprocessor has entered each file, as the steps assumed.
  bool wentAsPlanned() const { return !Strayed && Entered == Blanked.size(); }

  void InclusionDirective(clang::SourceLocation Place, const clang::Token &,
                          StringRef, bool, clang::CharSourceRange,
                          clang::OptionalFileEntryRef File, StringRef,
                          StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override;
  void LexedFileChanged(clang::FileID File, LexedFileChangeReason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override;
  void FileSkipped(const clang::FileEntryRef &, const clang::Token &,
                   clang::SrcMgr::CharacteristicKind) override;

private:
  void show(StringRef Text);

  clang::SourceManager &Sources;
  const SourcePrefix &Prefix;
  std::vector<std::string> Blanked;
  size_t Entered = 0;
  clang::FileID Innermost;
  /// The file that the lexer is about to be started on.
  clang::OptionalFileEntryRef Awaited;
  bool Strayed = false;
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_CACHE_STEPHIDER_H
