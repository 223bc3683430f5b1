#include "frontend/cache/HeaderCache.h"
#include "frontend/toolchain/DataFiles.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace clang;

namespace gpuir {

static constexpr StringRef PCHPath = "/gpuir/preamble.pch";

static StringRef macroName(StringRef Definition) {
  return Definition.take_until([](char C) { return C == '=' || C == '('; });
}

static bool holdsAnyOf(StringRef Folder, ArrayRef<std::string> Names) {
  return any_of(Names, [&](StringRef Name) {
    return sys::path::is_relative(Name) && sys::fs::exists(Folder + "/" + Name);
  });
}

namespace {

/// The macros and search folders of a unit that its preamble is built with.
class Relevance {
public:
  /// A first guess. A wrong one costs one more build, never a wrong result.
  explicit Relevance(const CompilerInvocation &Unit) : Unit(Unit) {
    for (const auto &[Definition, IsUndef] : Unit.getPreprocessorOpts().Macros)
      if (StringRef Name = macroName(Definition); any_of(
              ArrayRef<StringRef>{"__CUDA", "__NV", "CUDA_", "NDEBUG",
                                  "_GLIBCXX", "_GNU_SOURCE", "_FORTIFY_SOURCE"},
              [&](StringRef Prefix) { return Name.starts_with(Prefix); }))
        Macros.insert(Name);
    std::vector<std::string> Landmarks = {
        "cuda_runtime.h", "nv/target", "cmath",     "stddef.h",
        "stdlib.h",       "bits",      "auto_ptr.h"};
    for (const HeaderSearchOptions::Entry &Entry :
         Unit.getHeaderSearchOpts().UserEntries) {
      // What is not a plain folder cannot be searched here.
      bool IsPlain = Entry.IgnoreSysRoot && !Entry.IsFramework &&
                     !sys::fs::is_regular_file(Entry.Path);
      if (!IsPlain || holdsAnyOf(Entry.Path, Landmarks))
        Folders.insert(Entry.Path);
    }
  }

  /// Adds what was left out of \p P but might have changed it. Returns whether
  /// there was anything.
  bool widenFor(const Preamble &P) {
    size_t Before = Macros.size() + Folders.size();
    for (const auto &[Definition, IsUndef] : Unit.getPreprocessorOpts().Macros)
      if (P.mentions(macroName(Definition)))
        Macros.insert(macroName(Definition));
    for (const HeaderSearchOptions::Entry &Entry :
         Unit.getHeaderSearchOpts().UserEntries)
      if (!Folders.contains(Entry.Path) && sys::fs::exists(Entry.Path) &&
          holdsAnyOf(Entry.Path, P.IncludeNames))
        Folders.insert(Entry.Path);
    return Macros.size() + Folders.size() != Before;
  }

  bool hasMacro(StringRef Definition) const {
    return Macros.contains(macroName(Definition));
  }

  /// The unit's invocation without anything that is particular to the unit.
  CompilerInvocation preambleInvocation(size_t HeaderCount) const {
    CompilerInvocation Shared(Unit);
    PreprocessorOptions &Preprocessor = Shared.getPreprocessorOpts();
    Preprocessor.Includes.resize(HeaderCount);
    erase_if(Preprocessor.Macros,
             [&](const auto &M) { return !hasMacro(M.first); });
    erase_if(Shared.getHeaderSearchOpts().UserEntries,
             [&](const auto &Entry) { return !Folders.contains(Entry.Path); });

    FrontendOptions &Frontend = Shared.getFrontendOpts();
    Frontend.Inputs = {{Preamble::MainFile, Frontend.Inputs.front().getKind()}};
    Frontend.OutputFile.clear();
    // Only the code generator reads these.
    Shared.getLangOpts().CUID.clear();
    Shared.getCodeGenOpts().MainFileName.clear();
    Shared.getCodeGenOpts().DebugCompilationDir.clear();
    Shared.getCodeGenOpts().CoverageCompilationDir.clear();
    Shared.getDiagnosticOpts().ShowColors = false;
    Shared.getDiagnosticOpts().MessageLength = 0;
    return Shared;
  }

private:
  const CompilerInvocation &Unit;
  StringSet<> Macros;
  StringSet<> Folders;
};

} // namespace

static std::optional<Preamble> loadOrBuild(const Store &Cache,
                                           const CompilerInvocation &Shared) {
  std::string Key = digestOf(
      buildId() + join(Shared.getCC1CommandLine(), StringRef("\0", 1)));
  std::optional<Preamble> P = Preamble::load(Cache.get(Key));
  if (P && P->Files.stillHold())
    return P;
  P.reset();
  Cache.ifUnclaimed(Key, [&] {
    std::string Entry = Preamble::build(Shared);
    Cache.put(Key, Entry);
    P = Preamble::load(MemoryBuffer::getMemBufferCopy(Entry));
  });
  return P;
}

/// Whether a precompiled header leaves the unit's IR exactly as it would be.
static bool canPrecompile(const CompilerInvocation &Unit,
                          ArrayRef<std::string> Headers) {
  const PreprocessorOptions &Preprocessor = Unit.getPreprocessorOpts();
  // Full debug info describes even unused declarations, such as `using`, but
  // only those that were parsed in this very compilation.
  return !Headers.empty() &&
         ArrayRef(Preprocessor.Includes).take_front(Headers.size()) ==
             Headers &&
         Preprocessor.MacroIncludes.empty() &&
         Preprocessor.ImplicitPCHInclude.empty() &&
         Preprocessor.RemappedFiles.empty() &&
         Unit.getHeaderSearchOpts().VFSOverlayFiles.empty() &&
         !Unit.getCodeGenOpts().hasReducedDebugInfo() &&
         !Unit.getLangOpts().EmitAllDecls;
}

std::optional<Preamble> usePreamble(const Store &Cache,
                                    ArrayRef<std::string> Headers,
                                    CompilerInvocation &Invocation,
                                    vfs::InMemoryFileSystem &Files) {
  if (!canPrecompile(Invocation, Headers))
    return std::nullopt;
  Relevance Relevant(Invocation);
  std::optional<Preamble> P;
  do
    P = loadOrBuild(Cache, Relevant.preambleInvocation(Headers.size()));
  while (P && Relevant.widenFor(*P));
  if (!P || P->PCH.empty())
    return std::nullopt;

  Files.addFile(Preamble::MainFile, 0, MemoryBuffer::getMemBuffer(""));
  Files.addFile(PCHPath, 0,
                MemoryBuffer::getMemBuffer(P->PCH, PCHPath,
                                           /*RequiresNullTerminator=*/false));
  // What the preamble lacks is defined and included after it.
  PreprocessorOptions &Preprocessor = Invocation.getPreprocessorOpts();
  Preprocessor.ImplicitPCHInclude = PCHPath;
  Preprocessor.DisablePCHOrModuleValidation =
      DisableValidationForModuleKind::PCH;
  erase_if(Preprocessor.Macros,
           [&](const auto &M) { return Relevant.hasMacro(M.first); });
  Preprocessor.Includes.erase(Preprocessor.Includes.begin(),
                              Preprocessor.Includes.begin() +
                                  std::ssize(Headers));
  return P;
}

} // namespace gpuir
