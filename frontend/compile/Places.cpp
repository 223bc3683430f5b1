#include "frontend/compile/Places.h"
#include "codegen/SourcePlace.h"
#include "codegen/Unit.h"
#include "codegen/nvvm/Lower.h"
#include "codegen/ptx/Lift.h"
#include "frontend/compile/Describe.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace clang;

namespace gpuir {

/// The function around a target region is part of its kernel's name.
static StringRef functionAround(const GlobalValue &Symbol) {
  static const Regex Region(
      "^__omp_offloading_[0-9a-f]+_[0-9a-f]+_(.*)_l[0-9]+(_[0-9]+)?$");
  SmallVector<StringRef> Parts;
  return isKernel(Symbol) && Region.match(Symbol.getName(), &Parts)
             ? Parts[1]
             : sourceName(Symbol);
}

namespace {

/// Finds the first line from a given one on that names a declaration.
class UseFinder final : public DynamicRecursiveASTVisitor {
public:
  UseFinder(const NamedDecl &Wanted, unsigned FirstLine)
      : Wanted(Wanted), FirstLine(FirstLine) {}

  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    return see(*E->getDecl(), *E);
  }
  bool VisitMemberExpr(MemberExpr *E) override {
    return see(*E->getMemberDecl(), *E);
  }
  bool VisitCXXConstructExpr(CXXConstructExpr *E) override {
    return see(*E->getConstructor(), *E);
  }

  SourceLocation Found;

private:
  /// A variant for the device has the name of its base function, and a suffix.
  bool see(const NamedDecl &Named, const Expr &Use) {
    const SourceManager &Sources = Named.getASTContext().getSourceManager();
    bool IsSame =
        declaresSameEntity(&Named, &Wanted) ||
        (Named.getIdentifier() && Wanted.getIdentifier() &&
         Wanted.getName().starts_with((Named.getName() + "$ompvariant").str()));
    if (IsSame && Sources.getPresumedLineNumber(Use.getExprLoc()) >= FirstLine)
      Found = Use.getExprLoc();
    return Found.isInvalid();
  }

  const NamedDecl &Wanted;
  unsigned FirstLine;
};

/// Finds the first call of a C function, or of the builtin for an intrinsic.
class BuiltinFinder final : public DynamicRecursiveASTVisitor {
public:
  explicit BuiltinFinder(const llvm::Function &Wanted) : Wanted(Wanted) {}

  bool VisitCallExpr(CallExpr *Call) override {
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (Callee && Callee->getIdentifier() &&
        (Wanted.isIntrinsic()
             ? Intrinsic::getIntrinsicForClangBuiltin(
                   "nvvm", Callee->getName()) == Wanted.getIntrinsicID()
             : Callee->getName() == Wanted.getName()))
      Found = Call->getExprLoc();
    return Found.isInvalid();
  }

  SourceLocation Found;

private:
  const llvm::Function &Wanted;
};

/// Finding a file's canonical path takes several system calls.
class PlaceNames {
public:
  explicit PlaceNames(const Request &R) : R(R) {}

  std::string describe(const PresumedLoc &At) {
    std::string &File = Files[At.getFilename()];
    if (File.empty())
      File = describeFile(At.getFilename(), R);
    return File + ":" + std::to_string(At.getLine());
  }

private:
  const Request &R;
  StringMap<std::string> Files;
};

class PlaceFinder {
public:
  PlaceFinder(ASTContext &AST, CodeGenerator &Generator, PlaceNames &Names)
      : Sources(AST.getSourceManager()), Generator(Generator), Names(Names) {}

  void noteDefinition(llvm::Function &F) const {
    if (const NamedDecl *D = declOf(F.getName());
        D && !Sources.isInSystemHeader(D->getLocation()))
      note(F, sourceName(F), D->getLocation());
  }

  /// Goes up through the library's functions and OpenMP's outlined ones.
  void noteUse(GlobalObject &Undefined) const {
    const NamedDecl *Named = declOf(Undefined.getName());
    SmallPtrSet<const GlobalValue *, 8> Seen;
    const GlobalValue *User = findUser(Undefined);
    for (; User && !placeOf(*User); User = findUser(*User)) {
      if (!Seen.insert(User).second)
        return;
      if (const NamedDecl *D = declOf(User->getName()))
        Named = D;
    }
    if (!User)
      return;
    SourcePlace Place = *placeOf(*User);
    setPlace(Undefined, Place);
    const NamedDecl *Around = declOf(User->getName()) ?: declOf(Place.Function);
    unsigned FirstLine = 0;
    if (!Named || !Around ||
        StringRef(Place.Location)
            .rsplit(':')
            .second.getAsInteger(10, FirstLine))
      return;
    UseFinder Finder(*Named, FirstLine);
    Finder.TraverseStmt(Around->getBody());
    note(Undefined, Place.Function, Finder.Found);
  }

  /// In a library's function, it is the use of that function which counts.
  void noteBuiltin(CallInst &Call) const {
    llvm::Function &Around = *Call.getFunction();
    const NamedDecl *D = declOf(Around.getName());
    if (!D || Sources.isInSystemHeader(D->getLocation()))
      return noteUse(Around);
    BuiltinFinder Finder(*Call.getCalledFunction());
    Finder.TraverseStmt(D->getBody());
    if (PresumedLoc At = Sources.getPresumedLoc(Finder.Found); At.isValid())
      setLines(Call, Names.describe(At));
  }

private:
  const NamedDecl *declOf(StringRef Symbol) const {
    return dyn_cast_or_null<NamedDecl>(Generator.GetDeclForMangledName(Symbol));
  }

  void note(GlobalObject &Symbol, StringRef Function,
            SourceLocation Where) const {
    if (PresumedLoc At = Sources.getPresumedLoc(Where); At.isValid())
      setPlace(Symbol, {Function.str(), Names.describe(At)});
  }

  const SourceManager &Sources;
  CodeGenerator &Generator;
  PlaceNames &Names;
};

} // namespace

/// A line of PTX often starts with the tab at the end of the string before it.
static SourceLocation skipIndentation(SourceLocation Start,
                                      const SourceManager &Sources) {
  static const Regex RestOfString(R"(^( |\\t)*"[[:space:]]*")");
  if (!Start.isFileID() || Start.isInvalid())
    return Start;
  auto [File, Offset] = Sources.getDecomposedLoc(Start);
  SmallVector<StringRef> Found;
  return RestOfString.match(Sources.getBufferData(File).substr(Offset, 256),
                            &Found)
             ? Start.getLocWithOffset(static_cast<int>(Found[0].size()))
             : Start;
}

/// Clang gives a statement one offset for each line of its text.
static void noteLinesOfAssembly(llvm::Module &M, const SourceManager &Sources,
                                PlaceNames &Names) {
  unsigned Kind = M.getContext().getMDKindID("srcloc");
  for (llvm::Function &F : M)
    for (Instruction &I : instructions(F)) {
      const MDNode *Offsets = I.getMetadata(Kind);
      if (!Offsets || !cast<CallBase>(I).isInlineAsm())
        continue;
      std::vector<std::string> Lines;
      for (const Metadata *Offset : Offsets->operands())
        if (PresumedLoc At = Sources.getPresumedLoc(skipIndentation(
                SourceLocation::getFromRawEncoding(
                    mdconst::extract<ConstantInt>(Offset)->getZExtValue()),
                Sources));
            At.isValid())
          Lines.push_back(Names.describe(At));
      setLines(I, Lines);
    }
}

void notePlaces(ASTContext &AST, CodeGenerator &Generator,
                ArrayRef<Kernel> Kernels, const Request &R) {
  llvm::Module &M = *Generator.GetModule();
  PlaceNames Names(R);
  PlaceFinder Finder(AST, Generator, Names);
  for (llvm::Function &F : M)
    if (!F.isDeclaration())
      Finder.noteDefinition(F);
  for (const Kernel &K : Kernels)
    if (llvm::Function *F = M.getFunction(K.Name); F && !K.Location.empty())
      setPlace(*F, {functionAround(*F).str(), K.Location});
  if (R.Run->Output.Complete)
    for (GlobalObject &Symbol : M.global_objects())
      if (Symbol.isDeclaration() && !isReserved(Symbol))
        Finder.noteUse(Symbol);
  bool IsForAMD = M.getTargetTriple().isAMDGCN();
  if (IsForAMD || is_contained(R.Target->PrelinkPasses, ptx::LiftPass))
    noteLinesOfAssembly(M, AST.getSourceManager(), Names);
  for (llvm::Function &F : M)
    if (IsForAMD && nvvm::isUnsupported(F))
      for (User *U : F.users())
        if (auto *Call = dyn_cast<CallInst>(U);
            Call && Call->getCalledOperand() == &F)
          Finder.noteBuiltin(*Call);
}

} // namespace gpuir
