#include "frontend/cache/SourceOrder.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclGroup.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Serialization/ASTDeserializationListener.h"

using namespace llvm;
using namespace clang;

namespace gpuir {

static SourceLocation placeOf(const Decl &D) {
  if (const auto *Variable = dyn_cast<VarDecl>(&D);
      Variable && Variable->getPointOfInstantiation().isValid())
    return Variable->getPointOfInstantiation();
  return D.getLocation();
}

static bool comesFirst(const Decl *A, const Decl *B) {
  const SourceManager &Sources = A->getASTContext().getSourceManager();
  FileIDAndOffset Left = Sources.getDecomposedLoc(placeOf(*A));
  FileIDAndOffset Right = Sources.getDecomposedLoc(placeOf(*B));
  // The files of a chain's later links have the lower numbers.
  bool InEarlierLink = Right.first < Left.first;
  if (Left.first.isInvalid() || Right.first.isInvalid())
    return InEarlierLink;
  auto [InOneLink, IsBefore] = Sources.isInTheSameTranslationUnit(Left, Right);
  return InOneLink ? IsBefore : InEarlierLink;
}

namespace {
class Sorter final : public MultiplexConsumer,
                     public ASTDeserializationListener {
public:
  using MultiplexConsumer::MultiplexConsumer;

  ASTDeserializationListener *GetASTDeserializationListener() override {
    return this;
  }

  void Initialize(ASTContext &AST) override {
    Holding = true;
    MultiplexConsumer::Initialize(AST);
  }

  void HandleInterestingDecl(DeclGroupRef Group) override {
    if (Holding)
      append_range(Held, Group);
    else
      MultiplexConsumer::HandleInterestingDecl(Group);
  }

  /// Comes once before Initialize(), and again between the last definition that
  /// the reader loads unasked and the source's first token.
  void ReaderInitialized(ASTReader * /*Reader*/) override { release(); }

  /// No definition is lost, whatever the reader does.
  void HandleTranslationUnit(ASTContext &AST) override {
    release();
    MultiplexConsumer::HandleTranslationUnit(AST);
  }

private:
  void release() {
    Holding = false;
    sort(Held, comesFirst);
    for (Decl *D : std::exchange(Held, {}))
      HandleInterestingDecl(DeclGroupRef(D));
  }

  bool Holding = false;
  std::vector<Decl *> Held;
};
} // namespace

std::unique_ptr<ASTConsumer>
inSourceOrder(std::unique_ptr<ASTConsumer> Generator) {
  return std::make_unique<Sorter>(std::move(Generator));
}

} // namespace gpuir
