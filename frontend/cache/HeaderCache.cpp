#include "frontend/cache/HeaderCache.h"
#include "frontend/Files.h"
#include "frontend/cache/Precompile.h"
#include "frontend/cache/Store.h"
#include "frontend/toolchain/DataFiles.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace clang;

namespace gpuir {

/// So many preambles may have the same steps and options, and differ in the
/// macros or folders that matter.
static constexpr unsigned Variants = 16;

static StringRef macroName(StringRef Definition) {
  return Definition.take_until([](char C) { return C == '=' || C == '('; });
}

static std::string pathOfPCH(StringRef Key) {
  return ("/gpuir/" + Key + ".pch").str();
}

/// Whether a precompiled header can leave the unit's IR exactly as it would be.
static bool canPrecompile(const CompilerInvocation &Unit) {
  const PreprocessorOptions &Preprocessor = Unit.getPreprocessorOpts();
  const LangOptions &Lang = Unit.getLangOpts();
  // Full debug info describes even unused declarations, such as `using`, but
  // only those that were parsed in this very compilation.
  return Preprocessor.MacroIncludes.empty() &&
         Preprocessor.ImplicitPCHInclude.empty() &&
         Preprocessor.RemappedFiles.empty() &&
         Unit.getHeaderSearchOpts().VFSOverlayFiles.empty() &&
         !Unit.getCodeGenOpts().hasReducedDebugInfo() && !Lang.EmitAllDecls &&
         !Lang.Modules &&
         all_of(Unit.getHeaderSearchOpts().UserEntries,
                [](const HeaderSearchOptions::Entry &Entry) {
                  return Entry.IgnoreSysRoot && !Entry.IsFramework &&
                         !StringRef(Entry.Path).ends_with(".hmap");
                });
}

/// Takes out what only the code generator reads, and names \p MainFile as the
/// input.
static void makeAnonymous(CompilerInvocation &How, StringRef MainFile) {
  FrontendOptions &Frontend = How.getFrontendOpts();
  Frontend.Inputs = {{MainFile, Frontend.Inputs.front().getKind()}};
  How.getLangOpts().CUID.clear();
  How.getCodeGenOpts().MainFileName.clear();
  How.getCodeGenOpts().DebugCompilationDir.clear();
  How.getCodeGenOpts().CoverageCompilationDir.clear();
  How.getDiagnosticOpts().ShowColors = false;
  How.getDiagnosticOpts().MessageLength = 0;
}

HeaderCache::HeaderCache(const Job &J, const Environment &Env,
                         const CompilerInvocation &Unit,
                         bool SkipsLibraryTemplates)
    : J(J), Env(Env), Unit(Unit), SkipsLibraryTemplates(SkipsLibraryTemplates),
      Source(Unit.getFrontendOpts().Inputs.front().getFile()),
      Forced(Unit.getPreprocessorOpts().Includes) {
  for (const auto &[Definition, IsUndef] : Unit.getPreprocessorOpts().Macros)
    Macros[macroName(Definition).str()] +=
        (IsUndef ? "-U" : "-D") + Definition + "\n";
  for (const HeaderSearchOptions::Entry &Entry :
       Unit.getHeaderSearchOpts().UserEntries)
    Folders.push_back({Entry.Path, utostr(Entry.Group)});
}

const PrefixStep *HeaderCache::stepOfSource(unsigned Step) const {
  return Step < Forced.size() ? nullptr : &Prefix.Steps[Step - Forced.size()];
}

std::string HeaderCache::textOf(unsigned Begin, unsigned End) const {
  std::string Text;
  for (unsigned Step : seq(Begin, End))
    if (const PrefixStep *Own = stepOfSource(Step))
      Text += Own->Text;
  return Text;
}

/// The unit's result depends on the answer too.
bool HeaderCache::exists(const Twine &Path) const {
  std::string Absolute = Env.Files->absolute(Path);
  const std::string &Kind = Env.Known.answer(Question::Kind, Absolute);
  Env.Files->Seen.note(Question::Kind, Absolute, Kind);
  return !Kind.empty();
}

/// A file that stands in for the source. It lies beside it only if a header
/// does.
std::string HeaderCache::mainFileFor(unsigned End) const {
  StringRef Beside = sys::path::parent_path(Source);
  SmallString<256> Path("/gpuir");
  for (unsigned Step : seq(End))
    if (const PrefixStep *Own = stepOfSource(Step))
      for (StringRef Name : Own->Names)
        if (exists((Beside.empty() ? "." : Beside) + "/" + Name))
          Path = Beside;
  sys::path::append(Path, "gpuir-preamble-" + utostr(End));
  return std::string(Path);
}

/// Where the steps' own includes are first found is part of the key, or all the
/// sources that include a "config.h" would contend for its variants.
std::string HeaderCache::keyFor(unsigned End) const {
  std::string MainFile = mainFileFor(End);
  std::string Key = Options + join(Forced.take_front(End), "\n") + '\0' +
                    textOf(0, End) + MainFile;
  bool IsRelative = sys::path::is_relative(MainFile);
  for (unsigned Step : seq(End)) {
    const PrefixStep *Own = stepOfSource(Step);
    // A forced include is first looked for in the working directory.
    IsRelative |=
        !Own && sys::path::is_relative(Forced[Step]) && exists(Forced[Step]);
    for (StringRef Name : Own ? ArrayRef(Own->Names) : ArrayRef<std::string>())
      if (auto Home = find_if(Folders,
                              [&](const SearchFolder &F) {
                                return exists(F.Path + "/" + Name);
                              });
          Home != Folders.end())
        Key += '\0' + Home->Path;
  }
  IsRelative |= any_of(Folders, [](const SearchFolder &F) {
    return sys::path::is_relative(F.Path);
  });
  return digestOf(IsRelative ? Key + J.Directory : Key);
}

/// The preamble under \p Key and those before it, if all of them are there and
/// suit the unit.
HeaderCache::Chain HeaderCache::load(StringRef Key) const {
  std::unique_ptr<MemoryBuffer> Entry = Env.Cache->get(Key);
  std::optional<Preamble> P =
      Entry ? Preamble::decode(Entry->getBuffer()) : std::nullopt;
  if (!P || !P->suits(Macros) ||
      !P->suits(Folders, [&](const Twine &Path) { return exists(Path); }) ||
      !P->isCurrent(Env.Known))
    return {};
  Chain Found;
  if (!P->Parent.empty()) {
    bool IsLoaded = !Links.empty() && Links.back().Key == P->Parent;
    Found = IsLoaded ? Links : load(P->Parent);
    if (Found.empty())
      return {};
  }
  std::unique_ptr<MemoryBuffer> Bytes =
      P->PCH.empty() ? nullptr : Env.Cache->get(P->PCH);
  if (!Bytes && !P->PCH.empty())
    return {};
  Found.push_back({std::move(*P), Key.str(), std::move(Bytes)});
  return Found;
}

/// A slot holds the key of a preamble, which is the digest of its contents.
std::optional<HeaderCache::Chain>
HeaderCache::find(unsigned End, std::string *FreeSlot) const {
  std::string Key = keyFor(End);
  for (unsigned Variant : seq(Variants)) {
    std::string Slot = Key + "-" + utostr(Variant);
    std::unique_ptr<MemoryBuffer> Entry = Env.Cache->get(Slot);
    if (Chain Found = Entry ? load(Entry->getBuffer()) : Chain();
        !Found.empty())
      return Found;
    if (FreeSlot && (!Entry || FreeSlot->empty() ||
                     Variant <= sys::Process::GetRandomNumber() % Variants))
      *FreeSlot = Slot;
    if (!Entry)
      break;
  }
  return std::nullopt;
}

HeaderCache::Chain HeaderCache::build(unsigned End, StringRef Slot) const {
  Link New;
  New.Parent = Links.empty() ? "" : Links.back().Key;
  New.Begin = covered();
  New.End = End;
  New.MainFile = mainFileFor(End);
  New.Folders = Folders;

  PreambleRequest Request{std::make_shared<CompilerInvocation>(Unit),
                          memoryFiles(),
                          Macros,
                          {},
                          SkipsLibraryTemplates};
  makeAnonymous(*Request.How, New.MainFile);
  Request.How->getPreprocessorOpts().Includes = Forced.take_front(End);
  apply(*Request.How, *Request.Files);
  Request.Files->addFile(
      New.MainFile, 0, MemoryBuffer::getMemBufferCopy(textOf(New.Begin, End)));
  for (unsigned Step : seq(New.Begin, End))
    if (const PrefixStep *Own = stepOfSource(Step))
      Request.StepOfLine.insert(Request.StepOfLine.end(), Own->Lines.size(),
                                Step);

  New.Bytes = precompile(Request, New);
  if (New.Bytes) {
    New.PCH = digestOf(New.Bytes->getBuffer());
    Env.Cache->put(New.PCH, New.Bytes->getBuffer());
  }
  New.Aliasing = Dependencies::aliasing(New.Files, Env.Known);
  std::string Entry = New.encode();
  New.Key = digestOf(Entry);
  Env.Cache->put(New.Key, Entry);
  Env.Cache->put(Slot, New.Key);
  Chain Built = Links;
  Built.push_back(std::move(New));
  return Built;
}

/// The steps within an include guard are precompiled before it is tested and
/// defined.
bool HeaderCache::leavesGuardsAlone(const Chain &Found) const {
  const PrefixStep *Last = stepOfSource(Found.back().End - 1);
  return none_of(ArrayRef(Prefix.Files).take_front(Last ? Last->File + 1 : 0),
                 [&](const PrefixFile &File) {
                   return !File.Guard.empty() &&
                          (Macros.contains(File.Guard) ||
                           any_of(Found, [&](const Link &L) {
                             return L.mentions(File.Guard);
                           }));
                 });
}

/// Even a preamble that came to nothing may lead to a longer chain than the
/// present one.
void HeaderCache::adopt(Chain Found) {
  if (!Found.back().Bytes)
    Found.pop_back();
  if (!Found.empty() && Found.back().End > covered() &&
      leavesGuardsAlone(Found))
    Links = std::move(Found);
}

/// Covers the steps up to \p End, or up to the first that cannot be
/// precompiled.
void HeaderCache::extendTo(unsigned End) {
  while (End > covered()) {
    std::optional<Chain> Found = find(End);
    if (!Found)
      Env.Cache->withClaim(keyFor(End), [&] {
        std::string Slot;
        Found = find(End, &Slot);
        if (!Found)
          Found = build(End, Slot);
      });
    if (!Found)
      return;
    const Link &Last = Found->back();
    bool IsSpoiled = Last.FaithfulSteps < End;
    End = IsSpoiled ? Last.FaithfulSteps : 0;
    adopt(std::move(*Found));
  }
}

bool HeaderCache::findOrBuild() {
  if (!Env.Cache || !canPrecompile(Unit))
    return false;
  Prefix = scanPrefix(Source, *Env.Files);
  // OpenCL's own header is too small to be precompiled by itself.
  if (Prefix.Steps.empty() && all_of(Forced, [](StringRef Header) {
        return Header == "opencl-c-base.h";
      }))
    return false;
  CompilerInvocation Common(Unit);
  makeAnonymous(Common, "");
  Common.getPreprocessorOpts().Macros.clear();
  Common.getPreprocessorOpts().Includes.clear();
  Common.getHeaderSearchOpts().UserEntries.clear();
  Options = digestOf(buildId() + utostr(SkipsLibraryTemplates) +
                     join(Common.getCC1CommandLine(), StringRef("\0", 1)));

  std::vector<unsigned> Ends = {
      static_cast<unsigned>(std::min(Forced.size(), J.RuntimeHeaders.size())),
      static_cast<unsigned>(Forced.size())};
  for (unsigned Fork : J.Forks)
    Ends.push_back(Forced.size() + std::min<size_t>(Fork, Prefix.Steps.size()));
  // Most often, an earlier run has left the whole chain.
  if (std::optional<Chain> Whole = find(Forced.size() + Prefix.Steps.size());
      Whole)
    adopt(std::move(*Whole));
  for (unsigned End : Ends)
    extendTo(End);

  for (const Link &L : Links)
    Env.Files->Seen.add(Dependencies::decode(L.Files));
  return !Links.empty();
}

void HeaderCache::apply(CompilerInvocation &How,
                        vfs::InMemoryFileSystem &Files) const {
  if (Links.empty())
    return;
  for (const Link &L : Links) {
    Files.addFile(L.MainFile, 0,
                  MemoryBuffer::getMemBufferCopy(textOf(L.Begin, L.End)));
    Files.addFile(pathOfPCH(L.PCH), 0,
                  MemoryBuffer::getMemBuffer(L.Bytes->getMemBufferRef(),
                                             /*RequiresNullTerminator=*/false));
  }
  const Link &Last = Links.back();
  PreprocessorOptions &Preprocessor = How.getPreprocessorOpts();
  Preprocessor.ImplicitPCHInclude = pathOfPCH(Last.PCH);
  Preprocessor.DisablePCHOrModuleValidation =
      DisableValidationForModuleKind::PCH;
  Preprocessor.InitialCounterValue = Last.Counter;
  // What the preambles lack is defined and included after them.
  erase_if(Preprocessor.Macros, [&](const auto &M) {
    return Last.UsedMacros.contains(macroName(M.first).str());
  });
  Preprocessor.Includes =
      ArrayRef(Preprocessor.Includes)
          .drop_front(std::min<size_t>(Last.End, Preprocessor.Includes.size()))
          .vec();
}

std::unique_ptr<StepHider>
HeaderCache::hideSteps(SourceManager &Sources) const {
  return std::make_unique<StepHider>(
      Sources, Prefix, covered() - std::min<size_t>(covered(), Forced.size()));
}

bool HeaderCache::servedFaithfully(const llvm::Module &M) const {
  return all_of(Links, [&](const Link &L) { return L.servedFaithfully(M); });
}

bool HeaderCache::mentions(StringRef Identifier) const {
  return any_of(Links, [&](const Link &L) { return L.mentions(Identifier); });
}

std::string HeaderCache::restorePlaces(std::string Diagnostics) const {
  constexpr StringRef IncludedFrom = "In file included from ";
  auto Place = [](StringRef File, unsigned Line) {
    return (File + ":" + Twine(Line) + ":").str();
  };
  auto Replace = [&](const Twine &Old, const Twine &New) {
    std::string Separator = Old.str();
    Diagnostics = join(split(Diagnostics, Separator), New.str());
  };
  for (const Link &L : Links) {
    // Clang takes each preamble to be included by the source's first line.
    Replace(IncludedFrom + Place(Source, 1) + "\n" + IncludedFrom + L.MainFile,
            IncludedFrom + L.MainFile);
    unsigned Line = 0;
    for (unsigned Step : seq(L.Begin, L.End)) {
      const PrefixStep *Own = stepOfSource(Step);
      if (!Own)
        continue;
      std::string Includers;
      for (const PrefixFile &File :
           ArrayRef(Prefix.Files).take_front(Own->File))
        Includers +=
            (IncludedFrom + Place(File.Path, File.IncludesNextAt) + "\n").str();
      for (unsigned Original : Own->Lines) {
        std::string From = Place(L.MainFile, ++Line);
        std::string To = Place(Prefix.Files[Own->File].Path, Original);
        Replace(IncludedFrom + From, Includers + IncludedFrom + To);
        Replace(From, To);
      }
    }
  }
  return Diagnostics;
}

} // namespace gpuir
