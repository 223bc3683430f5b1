#include "frontend/cache/StepHider.h"
#include "clang/Basic/SourceManager.h"

using namespace llvm;
using namespace clang;

namespace gpuir {

StepHider::StepHider(SourceManager &Sources, const SourcePrefix &Prefix,
                     size_t Count)
    : Sources(Sources), Prefix(Prefix) {
  for (const PrefixStep &Step : ArrayRef(Prefix.Steps).take_front(Count)) {
    while (Blanked.size() <= Step.File)
      Blanked.push_back(Prefix.Files[Blanked.size()].Text);
    std::string &Text = Blanked.back();
    std::replace_if(
        Text.begin() + Step.Begin, Text.begin() + Step.End,
        [](char C) { return C != '\n' && C != '\r'; }, ' ');
  }
  if (!Blanked.empty()) {
    Awaited = Sources.getFileEntryRefForID(Sources.getMainFileID());
    show(Blanked.front());
  }
}

void StepHider::show(StringRef Text) {
  if (Awaited)
    Sources.overrideFileContents(*Awaited,
                                 MemoryBufferRef(Text, Awaited->getName()));
}

/// All that a file includes before the next one is hidden.
void StepHider::InclusionDirective(SourceLocation Place, const Token &,
                                   StringRef, bool, CharSourceRange,
                                   OptionalFileEntryRef File, StringRef,
                                   StringRef, const clang::Module *, bool,
                                   SrcMgr::CharacteristicKind) {
  if (Strayed || Entered == Blanked.size() ||
      Sources.getFileID(Place) != Innermost)
    return;
  Strayed = !File || File->getName() != Prefix.Files[Entered].Path;
  if (!Strayed) {
    Awaited = File;
    show(Blanked[Entered]);
  }
}

void StepHider::LexedFileChanged(FileID File, LexedFileChangeReason,
                                 SrcMgr::CharacteristicKind, FileID,
                                 SourceLocation) {
  if (!Awaited)
    return;
  show(Prefix.Files[Entered++].Text);
  Innermost = File;
  Awaited = std::nullopt;
}

void StepHider::FileSkipped(const FileEntryRef &, const Token &,
                            SrcMgr::CharacteristicKind) {
  if (!Awaited)
    return;
  show(Prefix.Files[Entered].Text);
  Awaited = std::nullopt;
  Strayed = true;
}

} // namespace gpuir
