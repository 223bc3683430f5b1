#include "frontend/cache/Precompile.h"
#include "frontend/compile/LibraryTemplates.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Mangle.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"
#include "llvm/Support/xxhash.h"
#include <set>

using namespace llvm;
using namespace clang;

namespace gpuir {

/// Less source than this is parsed sooner than one more precompiled header is
/// loaded.
static constexpr uint64_t BytesWorthCaching = 150'000;

namespace {

struct Findings {
  Preamble &P;
  /// The step that is being parsed.
  unsigned Step = P.Begin;
  std::set<std::string> IncludeNames;
  /// The directive by which the command line has defined each macro.
  StringMap<const MacroDirective *> Given;

  /// A unit would not come out the same with this step precompiled.
  void spoil() { P.FaithfulSteps = std::min(P.FaithfulSteps, Step); }
};

class Watcher final : public PPCallbacks {
public:
  Watcher(CompilerInstance &CI, const PreambleRequest &Request, Findings &Found)
      : CI(CI), Sources(CI.getSourceManager()), Request(Request), Found(Found) {
  }

  void InclusionDirective(SourceLocation Place, const Token &, StringRef Name,
                          bool, CharSourceRange, OptionalFileEntryRef File,
                          StringRef, StringRef, const clang::Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (Sources.isWrittenInMainFile(Place))
      startStepAt(Place);
    else if (Sources.getFileID(Place) ==
             CI.getPreprocessor().getPredefinesFileID())
      startStep(Found.P.Begin + ForcedIncludes++);
    Found.IncludeNames.emplace(Name);
    // A precompiled header has no "./" in its paths, and __FILE__ would show
    // that.
    if (File &&
        (File->getName().starts_with("./") || File->getName().contains("/./") ||
         File->getName().contains("//")))
      Found.spoil();
  }

  void HasInclude(SourceLocation, StringRef Name, bool, OptionalFileEntryRef,
                  SrcMgr::CharacteristicKind) override {
    Found.IncludeNames.emplace(Name);
  }

  void MacroDefined(const Token &Name,
                    const MacroDirective *Definition) override {
    if (Sources.getFileID(Name.getLocation()) ==
        CI.getPreprocessor().getPredefinesFileID())
      Found.Given[Name.getIdentifierInfo()->getName()] = Definition;
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    if (!Macro.getMacroInfo()->isBuiltinMacro())
      return;
    StringRef Builtin = Name.getIdentifierInfo()->getName();
    if (tellsTime(Builtin) || Builtin == "__BASE_FILE__" ||
        Builtin == "__INCLUDE_LEVEL__" ||
        (Sources.isWrittenInMainFile(
             Sources.getExpansionLoc(Name.getLocation())) &&
         !Builtin.starts_with("__has_")))
      Found.spoil();
  }

  void PragmaDirective(SourceLocation Place, PragmaIntroducerKind) override {
    if (Sources.isWrittenInMainFile(Sources.getExpansionLoc(Place))) {
      startStepAt(Sources.getExpansionLoc(Place));
      Found.spoil();
    }
    // The code generator must see a target region when it is parsed, to keep
    // the order of the kernels.
    if (CI.getLangOpts().OpenMP && !Sources.isInSystemHeader(Place) &&
        !StringRef(Sources.getCharacterData(Place))
             .take_until([](char C) { return C == '\n'; })
             .contains("once"))
      Found.spoil();
  }

  void EndOfMainFile() override { startStep(Found.Step); }

private:
  void startStepAt(SourceLocation InMainFile) {
    startStep(
        Request.StepOfLine[Sources.getSpellingLineNumber(InMainFile) - 1]);
  }

  void startStep(unsigned Next) {
    // A precompiled header forgets which device variables the host has used,
    // and a unit would not see the headers' diagnostics.
    const ASTContext &AST = CI.getASTContext();
    if (!AST.CUDADeviceVarODRUsedByHost.empty() ||
        !AST.CUDAExternalDeviceDeclODRUsedByHost.empty() ||
        CI.getDiagnostics().getNumWarnings() +
                CI.getDiagnostics().getNumErrors() !=
            0)
      Found.spoil();
    Found.Step = Next;
  }

  CompilerInstance &CI;
  const SourceManager &Sources;
  const PreambleRequest &Request;
  Findings &Found;
  unsigned ForcedIncludes = 0;
};

/// The code generator emits some functions as it meets them, and what they call
/// in the order of those calls. From a precompiled header it would meet the
/// callees in another order.
class EagerFunctionWatcher final : public ASTConsumer {
public:
  explicit EagerFunctionWatcher(Findings &Found) : Found(Found) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (const Decl *D : Group)
      inspect(*D);
    return true;
  }

private:
  /// HIP's runtime wrapper has a few such functions, which call nothing inline.
  static bool isForDevice(const FunctionDecl &F) {
    const ASTContext &AST = F.getASTContext();
    if (AST.getLangOpts().OpenMPIsTargetDevice)
      return F.hasAttr<OMPDeclareTargetDeclAttr>();
    return (AST.getLangOpts().OpenCL || F.hasAttr<CUDADeviceAttr>() ||
            F.hasAttr<CUDAGlobalAttr>()) &&
           !AST.getSourceManager()
                .getFilename(F.getLocation())
                .ends_with("__clang_hip_runtime_wrapper.h");
  }

  void inspect(const Decl &D) {
    ASTContext &AST = D.getASTContext();
    if (isa<NamespaceDecl, LinkageSpecDecl>(D))
      for (const Decl *Inner : cast<DeclContext>(D).noload_decls())
        inspect(*Inner);
    else if (const auto *F = dyn_cast<FunctionDecl>(&D);
             F && F->doesThisDeclarationHaveABody() &&
             !F->isDependentContext() && isForDevice(*F) &&
             AST.DeclMustBeEmitted(F))
      Found.spoil();
  }

  Findings &Found;
};

/// Writes nothing where the result would be thrown away.
class ChoosyGenerator final : public PCHGenerator {
public:
  using PCHGenerator::PCHGenerator;
  std::function<bool()> IsWanted;

  void HandleTranslationUnit(ASTContext &AST) override {
    if (IsWanted())
      PCHGenerator::HandleTranslationUnit(AST);
  }
};

class PreambleAction final : public ASTFrontendAction {
public:
  PreambleAction(const PreambleRequest &Request, Preamble &P,
                 const RecordingFileSystem &Recorder)
      : Request(Request), Recorder(Recorder), Found{P} {}

  std::shared_ptr<PCHBuffer> PCH = std::make_shared<PCHBuffer>();

private:
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    CI.getPreprocessor().addPPCallbacks(
        std::make_unique<Watcher>(CI, Request, Found));
    auto Generator = std::make_unique<ChoosyGenerator>(
        CI.getPreprocessor(), CI.getModuleCache(), /*OutputFile=*/"",
        /*isysroot=*/"", PCH, CI.getCodeGenOpts(),
        ArrayRef<std::shared_ptr<ModuleFileExtension>>(),
        /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false);
    Generator->IsWanted = [this, &CI] {
      CI.getPreprocessor().getPPCallbacks()->EndOfMainFile();
      // Before the writer, which looks up identifiers of its own.
      describe(CI);
      forgetUnemitted(CI.getSema());
      forgetUnused(CI.getSema());
      return Found.P.FaithfulSteps == Found.P.End &&
             Recorder.BytesRead >= BytesWorthCaching;
    };
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(std::make_unique<EagerFunctionWatcher>(Found));
    Consumers.push_back(std::move(Generator));
    if (Request.SkipsLibraryTemplates)
      Consumers.push_back(std::make_unique<LibraryTemplateSkipper>(
          CI, [this] { Found.spoil(); }));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  /// At its end, each unit would load every function of the headers, to see
  /// whether it is emitted and has deferred errors. FaultyFunctions sees to
  /// those that come to be.
  static void forgetUnemitted(Sema &S) {
    S.DeclsToCheckForDeferredDiags.remove_if([&](Decl *D) {
      auto *F = dyn_cast<FunctionDecl>(D);
      return F &&
             S.getEmissionStatus(F) != Sema::FunctionEmissionStatus::Emitted;
    });
  }

  /// Each unit would also load every static function that nothing has called,
  /// for a warning that a system header does not get.
  static void forgetUnused(Sema &S) {
    auto &Unused = S.UnusedFileScopedDecls;
    auto Begin = Unused.begin(nullptr, /*LocalOnly=*/true);
    if (!S.getDiagnostics().getSuppressSystemWarnings() ||
        Begin == Unused.end())
      return;
    SmallVector<const DeclaratorDecl *> All(Begin, Unused.end());
    Unused.erase(Begin, Unused.end());
    for (const DeclaratorDecl *D : All)
      if (!all_of(D->redecls(), [&](const Decl *Again) {
            return S.getSourceManager().isInSystemHeader(Again->getLocation());
          }))
        Unused.push_back(D);
  }

  void describe(CompilerInstance &CI) {
    Preamble &P = Found.P;
    P.Counter = CI.getPreprocessor().getCounterValue();
    describeMacros(CI.getPreprocessor());
    for (const auto &Entry : CI.getPreprocessor().getIdentifierTable())
      P.Identifiers.push_back(xxh3_64bits(Entry.getKey()));
    sort(P.Identifiers);
    append_range(P.IncludeNames, Found.IncludeNames);

    findInlineCFunctions(*CI.getASTContext().getTranslationUnitDecl());
    ASTNameGenerator Names(CI.getASTContext());
    for (const auto &[Function, Diagnostics] :
         CI.getSema().DeviceDeferredDiags) {
      // A template is checked again when it is instantiated.
      if (Function->isDependentContext())
        continue;
      P.FaultyFunctions.push_back(Names.getName(Function));
      append_range(P.FaultyFunctions, Names.getAllManglings(Function));
    }
  }

  /// A macro is unused if nothing has expanded, tested or changed it. It is
  /// then undefined, for each unit to give it a value of its own. That must not
  /// take a macro of Clang's with it.
  void describeMacros(Preprocessor &PP) {
    for (const auto &Macro : Request.Macros) {
      const MacroDirective *Given = Found.Given.lookup(Macro.first);
      IdentifierInfo *Name = PP.getIdentifierInfo(Macro.first);
      if (!Given || Given != PP.getLocalMacroDirective(Name) ||
          Given->getMacroInfo()->isUsed() ||
          !Given->getMacroInfo()->isObjectLike() ||
          Macro.first.starts_with("_")) {
        Found.P.UsedMacros.insert(Macro);
        continue;
      }
      Found.P.UnusedMacros.push_back(Macro.first);
      PP.appendMacroDirective(Name,
                              new (PP.getPreprocessorAllocator())
                                  UndefMacroDirective(Given->getLocation()));
    }
  }

  void findInlineCFunctions(const DeclContext &Scope) {
    for (const Decl *D : Scope.noload_decls())
      if (const auto *Block = dyn_cast<LinkageSpecDecl>(D))
        findInlineCFunctions(*Block);
      else if (const auto *F = dyn_cast<FunctionDecl>(D);
               F && F->isExternC() && F->isInlined() &&
               F->doesThisDeclarationHaveABody() &&
               (F->hasAttr<CUDADeviceAttr>() ||
                F->hasAttr<OMPDeclareTargetDeclAttr>()))
        Found.P.InlineCFunctions.emplace_back(F->getName());
  }

  const PreambleRequest &Request;
  const RecordingFileSystem &Recorder;
  Findings Found;
};

/// Clang would make the paths in a precompiled header absolute, which would
/// show in __FILE__ and in line tables.
class KeepRelativePaths final : public vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;
  std::error_code
  makeAbsolute(SmallVectorImpl<char> & /*Path*/) const override {
    return {};
  }
};

} // namespace

std::unique_ptr<MemoryBuffer> precompile(const PreambleRequest &Request,
                                         Preamble &P) {
  auto Recorder = makeIntrusiveRefCnt<RecordingFileSystem>();
  CompilerInstance CI(Request.How);
  // The unit is compiled in this process afterwards.
  CI.getFrontendOpts().DisableFree = false;
  CI.getLangOpts().CompilingPCH = true;
  CI.getDiagnosticOpts().ShowCarets = false;
  CI.setVirtualFileSystem(
      makeIntrusiveRefCnt<KeepRelativePaths>(overlay(Recorder, Request.Files)));
  DiagnosticConsumer Silent;
  CI.createDiagnostics(&Silent, /*ShouldOwnClient=*/false);

  P.FaithfulSteps = P.End;
  PreambleAction Action(Request, P, *Recorder);
  bool Succeeded = CI.ExecuteAction(Action);
  if (!Recorder->Seen.isConsistent() ||
      (!Succeeded && P.FaithfulSteps == P.End))
    P.FaithfulSteps = P.Begin;

  P.Files = Recorder->Seen.encode();
  std::vector<StringRef> Found = Recorder->Seen.filesFound();
  for (auto [Index, Folder] : enumerate(P.Folders))
    if (std::string Prefix = Recorder->absolute(Folder.Path);
        any_of(Found, [&](StringRef Path) {
          return Path.starts_with(StringRef(Prefix).rtrim('/'));
        }))
      P.UsedFolders.push_back(Index);
  if (P.FaithfulSteps != P.End || !Action.PCH->IsComplete)
    return nullptr;
  return std::make_unique<SmallVectorMemoryBuffer>(
      std::move(Action.PCH->Data), /*RequiresNullTerminator=*/false);
}

} // namespace gpuir
