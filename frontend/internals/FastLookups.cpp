#include "frontend/internals/FastLookups.h"
#include "frontend/internals/Wrap.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

// NOLINTBEGIN(misc-use-internal-linkage)
namespace gpuir {

static ASTContext *OnlyAST = nullptr;

void setOnlyAST(ASTContext &AST) { OnlyAST = &AST; }

GPUIR_WRAP(GPUIR_AST_OF_DECL, ASTContext &, ASTOf, const Decl &D) {
  return OnlyAST ? *OnlyAST : clangsASTOf(D);
}

/// A list stays where it is until it is erased.
static std::pair<const Decl *, const AttrVec *> &recentEntry(const Decl *D) {
  static std::array<std::pair<const Decl *, const AttrVec *>, 4096> Recent;
  return Recent[llvm::DenseMapInfo<const Decl *>::getHashValue(D) %
                Recent.size()];
}

GPUIR_WRAP(GPUIR_ATTRIBUTES_OF_DECL, const AttrVec &, AttributesOf,
           const Decl &D) {
  auto &[Known, Attributes] = recentEntry(&D);
  if (Known != &D) {
    Known = &D;
    Attributes = &ourASTOf(D).getDeclAttrs(&D);
  }
  return *Attributes;
}

GPUIR_WRAP(GPUIR_ERASE_ATTRIBUTES, void, EraseAttributes, ASTContext &AST,
           const Decl *D) {
  recentEntry(D) = {};
  clangsEraseAttributes(AST, D);
}

/// Most questions are about the file of the last one. A file's entry stays
/// where it is for as long as its source manager lives.
GPUIR_WRAP(GPUIR_DIAGNOSTIC_STATE_AT, DiagnosticsEngine::DiagState *, StateAt,
           const DiagnosticsEngine::DiagStateMap &States,
           SourceManager &Sources, SourceLocation Place) {
  if (States.Files.empty() || !OnlyAST ||
      &States != &OnlyAST->getDiagnostics().DiagStatesByLoc)
    return clangsStateAt(States, Sources, Place);
  using Entry =
      std::pair<FileID, const DiagnosticsEngine::DiagStateMap::File *>;
  static std::array<Entry, 64> Recent;
  auto [ID, Offset] = Sources.getDecomposedLoc(Place);
  auto &[Known, File] = Recent[ID.getHashValue() % Recent.size()];
  if (!File || Known != ID) {
    Known = ID;
    File = States.getFile(Sources, ID);
  }
  return File->lookup(Offset);
}

} // namespace gpuir
// NOLINTEND(misc-use-internal-linkage)
