#include "frontend/cache/Preamble.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Mangle.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <set>

using namespace llvm;
using namespace clang;

namespace gpuir {
namespace {

/// What building a preamble finds out.
struct Findings {
  std::set<std::string> IncludeNames;
  std::vector<uint64_t> Identifiers;
  std::set<std::string> FaultyFunctions;
  std::set<std::string> InlineCFunctions;
  bool DependsOnUnitOrTime = false;
  std::shared_ptr<PCHBuffer> PCH = std::make_shared<PCHBuffer>();
};

class Watcher final : public PPCallbacks {
public:
  explicit Watcher(Findings &Found) : Found(Found) {}

  void InclusionDirective(SourceLocation, const Token &, StringRef Name, bool,
                          CharSourceRange, OptionalFileEntryRef, StringRef,
                          StringRef, const clang::Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    Found.IncludeNames.emplace(Name);
  }
  void HasInclude(SourceLocation, StringRef Name, bool, OptionalFileEntryRef,
                  SrcMgr::CharacteristicKind) override {
    Found.IncludeNames.emplace(Name);
  }
  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    Found.DependsOnUnitOrTime |=
        Macro.getMacroInfo()->isBuiltinMacro() &&
        is_contained({"__DATE__", "__TIME__", "__TIMESTAMP__", "__BASE_FILE__"},
                     Name.getIdentifierInfo()->getName());
  }

private:
  Findings &Found;
};

class PreambleAction final : public ASTFrontendAction {
public:
  explicit PreambleAction(Findings &Found) : Found(Found) {}

  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    CI.getPreprocessor().addPPCallbacks(std::make_unique<Watcher>(Found));
    return std::make_unique<PCHGenerator>(
        CI.getPreprocessor(), CI.getModuleCache(), /*OutputFile=*/"",
        /*isysroot=*/"", Found.PCH, CI.getCodeGenOpts(),
        ArrayRef<std::shared_ptr<ModuleFileExtension>>(),
        /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false);
  }

  void EndSourceFileAction() override {
    CompilerInstance &CI = getCompilerInstance();
    for (const auto &Entry : CI.getPreprocessor().getIdentifierTable())
      Found.Identifiers.push_back(xxh3_64bits(Entry.getKey()));
    sort(Found.Identifiers);

    findInlineCFunctions(*CI.getASTContext().getTranslationUnitDecl());
    ASTNameGenerator Names(CI.getASTContext());
    for (const auto &[Function, Diagnostics] :
         CI.getSema().DeviceDeferredDiags) {
      // A template is checked again when it is instantiated.
      if (Function->isDependentContext())
        continue;
      Found.FaultyFunctions.insert(Names.getName(Function));
      for (const std::string &Variant : Names.getAllManglings(Function))
        Found.FaultyFunctions.insert(Variant);
    }
  }

private:
  void findInlineCFunctions(const DeclContext &Scope) {
    for (const Decl *D : Scope.decls())
      if (const auto *Block = dyn_cast<LinkageSpecDecl>(D))
        findInlineCFunctions(*Block);
      else if (const auto *F = dyn_cast<FunctionDecl>(D);
               F && F->isExternC() && F->isInlined() && F->hasBody() &&
               F->hasAttr<CUDADeviceAttr>())
        Found.InlineCFunctions.emplace(F->getName());
  }

  Findings &Found;
};

} // namespace

/// Clang makes the paths in a precompiled header absolute, which would show in
/// __FILE__ and in line tables.
static bool readsRelativePaths(const Dependencies &Files) {
  return any_of(Files.Answers, [](const auto &Entry) {
    return sys::path::is_relative(Entry.first) &&
           Entry.second != Dependencies::Absent &&
           Entry.second != Dependencies::Folder;
  });
}

// An entry is a few counted lists, then the PCH, aligned as its reader needs.
static constexpr Align PCHAlignment = Align::Constant<8>();

template <typename Range>
static void writeStrings(raw_ostream &Stream, const Range &Strings) {
  encodeULEB128(range_size(Strings), Stream);
  for (StringRef Text : Strings)
    Stream << Text << '\0';
}

std::string Preamble::build(const CompilerInvocation &Invocation) {
  auto Recorder =
      makeIntrusiveRefCnt<RecordingFileSystem>(vfs::getRealFileSystem());
  auto Memory = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  Memory->addFile(MainFile, 0, MemoryBuffer::getMemBuffer(""));
  auto Files = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(Recorder);
  Files->pushOverlay(Memory);

  CompilerInstance CI(std::make_shared<CompilerInvocation>(Invocation));
  // The unit is compiled in this process afterwards.
  CI.getFrontendOpts().DisableFree = false;
  CI.getLangOpts().CompilingPCH = true;
  CI.getDiagnosticOpts().ShowCarets = false;
  CI.setVirtualFileSystem(Files);
  DiagnosticConsumer Counter;
  CI.createDiagnostics(&Counter, /*ShouldOwnClient=*/false);
  Findings Found;
  PreambleAction Action(Found);
  // A unit that uses the PCH would not see the headers' diagnostics.
  bool Faithful = CI.ExecuteAction(Action) && Counter.getNumWarnings() == 0 &&
                  Found.PCH->IsComplete && !Found.DependsOnUnitOrTime &&
                  !readsRelativePaths(Recorder->Seen);

  std::string Entry;
  raw_string_ostream Stream(Entry);
  writeStrings(Stream, make_first_range(Recorder->Seen.Answers));
  writeStrings(Stream, make_second_range(Recorder->Seen.Answers));
  writeStrings(Stream, Found.IncludeNames);
  writeStrings(Stream, Found.FaultyFunctions);
  writeStrings(Stream, Found.InlineCFunctions);
  encodeULEB128(Found.Identifiers.size(), Stream);
  support::endian::write_array(Stream, ArrayRef(Found.Identifiers),
                               endianness::little);
  Stream.write_zeros(offsetToAlignment(Entry.size(), PCHAlignment));
  if (Faithful)
    Stream << StringRef(Found.PCH->Data.data(), Found.PCH->Data.size());
  return Entry;
}

std::optional<Preamble> Preamble::load(std::unique_ptr<MemoryBuffer> Entry) {
  if (!Entry)
    return std::nullopt;
  DataExtractor Data(Entry->getBuffer(), /*IsLittleEndian=*/true,
                     /*AddressSize=*/8);
  DataExtractor::Cursor At(0);
  auto ReadStrings = [&] {
    std::vector<std::string> Strings;
    for (uint64_t Left = Data.getULEB128(At); Left != 0 && At; --Left)
      Strings.emplace_back(Data.getCStrRef(At));
    return Strings;
  };

  Preamble P;
  std::vector<std::string> Paths = ReadStrings();
  std::vector<std::string> Answers = ReadStrings();
  for (auto [Path, Answer] : zip(Paths, Answers))
    P.Files.Answers.emplace_hint(P.Files.Answers.end(), std::move(Path),
                                 std::move(Answer));
  P.IncludeNames = ReadStrings();
  P.FaultyFunctions = ReadStrings();
  P.InlineCFunctions = ReadStrings();
  for (uint64_t Left = Data.getULEB128(At); Left != 0 && At; --Left)
    P.Identifiers.push_back(Data.getU64(At));
  P.PCH = Entry->getBuffer().substr(alignTo(At.tell(), PCHAlignment));
  P.Storage = std::move(Entry);
  if (errorToBool(At.takeError()))
    return std::nullopt;
  return P;
}

bool Preamble::servedFaithfully(const llvm::Module &M) const {
  return none_of(FaultyFunctions,
                 [&](StringRef Name) { return M.getFunction(Name); }) &&
         none_of(InlineCFunctions, [&](StringRef Name) {
           const Function *F = M.getFunction(Name);
           return F && F->isDeclaration();
         });
}

bool Preamble::mentions(StringRef Identifier) const {
  return binary_search(Identifiers, xxh3_64bits(Identifier));
}

} // namespace gpuir
