#include "frontend/snapshot/SnapshotUnit.h"
#include "frontend/commands/ClangArguments.h"
#include "frontend/internals/MainFile.h"
#include "frontend/toolchain/DataFiles.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"
#include <unistd.h>

using namespace llvm;
using namespace clang;
using namespace clang::options;

namespace gpuir {

/// The options that Checkpointer can change in a running front end. All others
/// are part of the key.
static bool mayDiffer(const opt::Arg &A) {
  return isAnyOf(A, {OPT_INPUT, OPT_main_file_name, OPT_cuid_EQ, OPT_D, OPT_U,
                     OPT_I, OPT_iquote, OPT_isystem, OPT_idirafter,
                     OPT_fdebug_compilation_dir_EQ,
                     OPT_fcoverage_compilation_dir_EQ, OPT_fmacro_prefix_map_EQ,
                     OPT_fdebug_prefix_map_EQ, OPT_fcoverage_prefix_map_EQ});
}

/// Whether those options, and the comments that are cut, have no effect but the
/// ones that Checkpointer knows of.
static bool usesUnitsOptionsPlainly(const CompilerInvocation &How) {
  const LangOptions &Lang = How.getLangOpts();
  const CodeGenOptions &CodeGen = How.getCodeGenOpts();
  const HeaderSearchOptions &Search = How.getHeaderSearchOpts();
  bool NamesAfterModule = CodeGen.UniqueInternalLinkageNames ||
                          Lang.OpenMPIRBuilder ||
                          (Lang.CUDA && Lang.CUID.empty());
  bool ReadsComments =
      !Lang.LineComment || Lang.TraditionalCPP ||
      any_of(How.getDiagnosticOpts().Warnings,
             [](StringRef Name) {
               return Name == "everything" || Name.starts_with("documentation");
             }) ||
      CodeGen.EmbedSource ||
      CodeGen.getDebugSrcHash() != CodeGenOptions::DSH_MD5;
  bool SearchesOtherwise =
      Lang.MSVCCompat || Search.Verbose || !Search.VFSOverlayFiles.empty() ||
      !How.getDiagnosticOpts().DiagnosticSuppressionMappingsFile.empty() ||
      any_of(Search.UserEntries, [&](const HeaderSearchOptions::Entry &Entry) {
        return Entry.IsFramework ||
               (!Entry.IgnoreSysRoot && Search.Sysroot.size() > 1);
      });
  return !NamesAfterModule && !ReadsComments && !SearchesOtherwise;
}

/// Writes the directives as Clang does, for the definitions that are one line.
static std::optional<MacroOptions>
macrosOf(const PreprocessorOptions &Options) {
  MacroOptions Macros;
  for (const auto &[Text, IsUndef] : Options.Macros) {
    StringRef Definition = Text;
    auto [Head, Body] = Definition.split('=');
    StringRef Name = Head.split('(').first;
    if (!isValidAsciiIdentifier(Name) ||
        Definition.find_first_of("\r\n") != StringRef::npos ||
        Definition.rtrim().ends_with("\\") || Definition.contains("/*") ||
        Definition.contains("??") || Definition.contains("R\"("))
      return std::nullopt;
    Macros[Name.str()] +=
        IsUndef ? "#undef " + Text + "\n"
                : ("#define " + Head + " " + (Head == Text ? "1" : Body) + "\n")
                      .str();
  }
  return Macros;
}

/// An image holds addresses of code, which BOLT moves without changing the
/// build id, and what libraries have found out about the processor.
static std::string describeProcess() {
  sys::fs::file_status Program;
  std::ignore = sys::fs::status("/proc/self/exe", Program);
  return serialize(buildId(), Program.getSize(),
                   sys::toTimeT(Program.getLastModificationTime()), geteuid(),
                   sys::getHostCPUName());
}

std::optional<SnapshotUnit> SnapshotUnit::describe(SnapshotInput Input) {
  SnapshotUnit Unit = {std::move(Input)};
  const CompilerInvocation &How = Unit.Invocation;
  RecordingFileSystem &Files = Unit.Files;
  std::optional<MacroOptions> Macros = macrosOf(How.getPreprocessorOpts());
  if (!Macros || !usesUnitsOptionsPlainly(How))
    return std::nullopt;
  Unit.Macros = std::move(*Macros);

  auto DirectoryAt = [&](StringRef Path, unsigned Group = 0) {
    return SearchDirectory{Path.str(), Files.absolute(Path), Group};
  };
  for (const auto &Entry : How.getHeaderSearchOpts().UserEntries) {
    // A file in place of a directory is a header map.
    if (ErrorOr<vfs::Status> Status = Files.status(Entry.Path);
        Status && !Status->isDirectory())
      return std::nullopt;
    Unit.Directories.push_back(DirectoryAt(Entry.Path, Entry.Group));
  }
  Unit.SourcePath = How.getFrontendOpts().Inputs.front().getFile();
  StringRef Beside = sys::path::parent_path(Unit.SourcePath);
  Unit.SourceDirectory = DirectoryAt(Beside.empty() ? "." : Beside);
  Unit.WorkingDirectory = DirectoryAt(".");

  // A pipe is left for Clang, since it can be read only once.
  ErrorOr<vfs::Status> Status = Files.status(Unit.SourcePath);
  if (!Status || !Status->isRegularFile() ||
      Status->getSize() > LargestMainFile)
    return std::nullopt;
  auto Text = Files.getBufferForFile(Unit.SourcePath);
  if (!Text || (*Text)->getBufferSize() > LargestMainFile ||
      SrcMgr::ContentCache::getInvalidBOM((*Text)->getBuffer()))
    return std::nullopt;
  Unit.SourceStamp = answerFrom(
      FileQuery::Stamp, Files.base().status(Files.absolute(Unit.SourcePath)));
  Unit.Original = std::move(*Text);
  Unit.Source = scanSource(Unit.Original->getBuffer(), Unit.Includes);

  Serializer Common;
  Common(describeProcess(), Unit.Settings);
  ClangArguments Parsed(Unit.Arguments, CC1Option);
  for (const opt::Arg *A : Parsed.list())
    if (!mayDiffer(*A))
      Common(Parsed.wordsOf(*A));
  for (const opt::Arg *A : Parsed.list().filtered(OPT_fmacro_prefix_map_EQ,
                                                  OPT_fdebug_prefix_map_EQ))
    Unit.PrefixMaps.push_back(A->getAsString(Parsed.list()));
  Unit.CommonOptions = digestOf(Common.Bytes);
  return Unit;
}

} // namespace gpuir
