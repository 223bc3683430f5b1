#include "frontend/cache/SourcePrefix.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace clang;

namespace gpuir {
namespace {

/// Or a namespace alias, which often stands between includes.
struct Directive {
  StringRef Text;
  StringRef Keyword;
  /// What follows the keyword.
  StringRef Operand;
};

class DirectiveReader {
public:
  explicit DirectiveReader(const std::string &Source)
      : Tokens(SourceLocation(), Language, Source.data(), Source.data(),
               Source.data() + Source.size()) {
    Tokens.LexFromRawLexer(Next);
  }

  std::optional<Directive> read() {
    if (!Next.isAtStartOfLine())
      return std::nullopt;
    if (Next.isNot(tok::hash))
      return readAlias();
    StringRef Hash = take();
    StringRef Keyword;
    StringRef Last;
    while (Next.isNot(tok::eof) && !Next.isAtStartOfLine())
      if (Last = take(); Keyword.empty())
        Keyword = Last;
    if (Keyword.empty())
      return std::nullopt;
    return Directive{between(Hash.begin(), Last.end()), Keyword,
                     between(Keyword.end(), Last.end()).ltrim()};
  }

private:
  static StringRef between(const char *Begin, const char *End) {
    return {Begin, static_cast<size_t>(End - Begin)};
  }

  StringRef take() {
    StringRef Text(Tokens.getBufferLocation() - Next.getLength(),
                   Next.getLength());
    Tokens.LexFromRawLexer(Next);
    return Text;
  }

  std::optional<Directive> readAlias() {
    if (Next.isNot(tok::raw_identifier) ||
        Next.getRawIdentifier() != "namespace")
      return std::nullopt;
    StringRef Keyword = take();
    while (Next.isOneOf(tok::raw_identifier, tok::equal, tok::coloncolon))
      take();
    if (Next.isNot(tok::semi))
      return std::nullopt;
    return Directive{between(Keyword.begin(), take().end()), Keyword, ""};
  }

  const LangOptions Language = [] {
    LangOptions Options;
    Options.LineComment = true;
    return Options;
  }();
  Lexer Tokens;
  Token Next;
};

} // namespace

static bool canMove(const Directive &D, bool IsConditional) {
  if (D.Keyword == "include")
    return (D.Operand.starts_with('<') && D.Operand.ends_with('>')) ||
           (D.Operand.starts_with('"') && D.Operand.ends_with('"'));
  // Most are for other systems. A preamble is spoiled by one that is not.
  if (D.Keyword == "pragma")
    return IsConditional;
  // A name in quotes is looked for beside the file.
  if (D.Keyword == "if" || D.Keyword == "elif")
    return !D.Operand.contains('"');
  return is_contained({"define", "undef", "ifdef", "ifndef", "else", "endif",
                       "error", "namespace"},
                      D.Keyword);
}

/// A guess, on which only speed depends.
static bool definesKernels(StringRef Header) {
  constexpr StringRef Marker = "__global__";
  for (size_t At = Header.find(Marker); At != StringRef::npos;
       At = Header.find(Marker, At + 1)) {
    StringRef Before = Header.slice(Header.find_last_of(";}", At) + 1, At);
    if (!Before.contains("template") &&
        Header.substr(Header.find_first_of(";{", At)).starts_with("{"))
      return true;
  }
  return Header.contains("#pragma omp");
}

/// The directives at the top of \p File that can be moved, without its guard.
static std::vector<Directive> readDirectives(PrefixFile &File) {
  std::vector<Directive> All;
  std::vector<size_t> Open;
  DirectiveReader Reader(File.Text);
  std::optional<Directive> D = Reader.read();
  if (D && D->Keyword == "pragma" && D->Operand == "once")
    D = Reader.read();
  bool FirstHasElse = false;
  for (; D && canMove(*D, !Open.empty()); D = Reader.read()) {
    if (D->Keyword.starts_with("if"))
      Open.push_back(All.size());
    else if (D->Keyword.starts_with("el") || D->Keyword == "endif") {
      if (Open.empty())
        break;
      FirstHasElse |= Open.back() == 0;
      if (D->Keyword == "endif")
        Open.pop_back();
    }
    All.push_back(*D);
  }

  bool IsGuarded =
      !Open.empty() && Open.front() == 0 && !FirstHasElse && All.size() > 2 &&
      All[0].Keyword == "ifndef" && All[1].Keyword == "define" &&
      all_of(All[0].Operand,
             [](char C) { return isAsciiIdentifierContinue(C); }) &&
      getToken(All[1].Operand).first == All[0].Operand;
  if (Open.size() > unsigned(IsGuarded))
    All.resize(Open[IsGuarded]);
  if (IsGuarded) {
    File.Guard = All[0].Operand;
    All.erase(All.begin(), All.begin() + 2);
  }
  return All;
}

/// A pipe is left for the compiler, since it can be read only once.
static std::optional<PrefixFile> readFile(StringRef Path,
                                          vfs::FileSystem &Disk) {
  ErrorOr<vfs::Status> Status = Disk.status(Path);
  if (!Status || !Status->isRegularFile())
    return std::nullopt;
  ErrorOr<std::unique_ptr<MemoryBuffer>> Text = Disk.getBufferForFile(Path);
  if (!Text)
    return std::nullopt;
  return PrefixFile{Path.str(), (*Text)->getBuffer().str()};
}

/// The header with kernels that \p D includes from beside \p Path, if it does.
static std::optional<PrefixFile>
kernelHeader(const Directive &D, StringRef Path, vfs::FileSystem &Disk) {
  if (D.Keyword != "include" || !D.Operand.starts_with('"') ||
      D.Operand.contains('/'))
    return std::nullopt;
  StringRef Folder = sys::path::parent_path(Path);
  std::string Header =
      ((Folder.empty() ? "." : Folder) + "/" + D.Operand.trim('"')).str();
  std::optional<PrefixFile> File = readFile(Header, Disk);
  return File && definesKernels(File->Text) ? std::move(File) : std::nullopt;
}

/// Adds the steps of the last file, and returns the header that they go on in.
static std::optional<PrefixFile> scanLastFile(SourcePrefix &Prefix,
                                              vfs::FileSystem &Disk) {
  PrefixFile &File = Prefix.Files.back();
  const char *Start = File.Text.data();
  const char *Counted = Start;
  unsigned Line = 1;
  int Depth = 0;
  PrefixStep Step;
  for (const Directive &D : readDirectives(File)) {
    Line += std::count(std::exchange(Counted, D.Text.begin()), D.Text.begin(),
                       '\n');
    if (std::optional<PrefixFile> Header =
            Depth == 0 ? kernelHeader(D, File.Path, Disk) : std::nullopt) {
      File.IncludesNextAt = Line;
      if (!Step.Text.empty())
        Prefix.Steps.push_back(std::move(Step));
      return Header;
    }
    if (Step.Text.empty()) {
      Step.File = Prefix.Files.size() - 1;
      Step.Begin = D.Text.begin() - Start;
    }
    Step.End = D.Text.end() - Start;
    Step.Text += D.Text.str() + "\n";
    for (unsigned More = 0; More <= D.Text.count('\n'); ++More)
      Step.Lines.push_back(Line + More);
    if (D.Keyword == "include")
      Step.Names.emplace_back(D.Operand.drop_front().drop_back());
    Depth += D.Keyword.starts_with("if") - (D.Keyword == "endif");
    if (Depth == 0 && !Step.Names.empty())
      Prefix.Steps.push_back(std::exchange(Step, {}));
  }
  return std::nullopt;
}

SourcePrefix scanPrefix(StringRef Source, vfs::FileSystem &Disk) {
  // Headers may include each other.
  constexpr size_t MostFiles = 8;
  SourcePrefix Prefix;
  std::optional<PrefixFile> Next = readFile(Source, Disk);
  while (Next && Prefix.Files.size() != MostFiles) {
    Prefix.Files.push_back(std::move(*Next));
    Next = scanLastFile(Prefix, Disk);
  }
  return Prefix;
}

std::vector<std::vector<unsigned>>
findForks(ArrayRef<std::vector<uint64_t>> Units) {
  // A trie: each node is known by its parent and its step, and counts its
  // units.
  DenseMap<std::pair<size_t, uint64_t>, size_t> Nodes;
  std::vector<unsigned> Counts = {0};
  std::vector<std::vector<size_t>> Paths;
  for (ArrayRef<uint64_t> Steps : Units) {
    std::vector<size_t> &Path = Paths.emplace_back();
    for (uint64_t Step : Steps) {
      Path.push_back(Nodes
                         .try_emplace({Path.empty() ? 0 : Path.back(), Step},
                                      Counts.size())
                         .first->second);
      Counts.resize(Nodes.size() + 1);
      ++Counts[Path.back()];
    }
  }
  std::vector<std::vector<unsigned>> Forks(Units.size());
  for (auto [Path, Own] : zip(Paths, Forks))
    for (auto [Index, Node] : enumerate(Path))
      if (Counts[Node] >
          (Index + 1 == Path.size() ? 1 : Counts[Path[Index + 1]]))
        Own.push_back(Index + 1);
  return Forks;
}

} // namespace gpuir
