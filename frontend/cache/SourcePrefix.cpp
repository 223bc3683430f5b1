#include "frontend/cache/SourcePrefix.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/DenseMap.h"

using namespace llvm;
using namespace clang;

namespace gpuir {
namespace {

struct Directive {
  StringRef Text;
  StringRef Keyword;
  /// What follows the keyword.
  StringRef Operand;
};

class DirectiveReader {
public:
  explicit DirectiveReader(StringRef Source)
      : Tokens(SourceLocation(), Language, Source.begin(), Source.begin(),
               Source.end()) {
    Tokens.LexFromRawLexer(Next);
  }

  std::optional<Directive> read() {
    if (Next.isNot(tok::hash))
      return std::nullopt;
    const char *End = Tokens.getBufferLocation();
    const char *Start = End - Next.getLength();
    StringRef Keyword;
    for (Tokens.LexFromRawLexer(Next);
         Next.isNot(tok::eof) && !Next.isAtStartOfLine();
         Tokens.LexFromRawLexer(Next)) {
      End = Tokens.getBufferLocation();
      if (Keyword.empty())
        Keyword = {End - Next.getLength(), Next.getLength()};
    }
    if (Keyword.empty())
      return std::nullopt;
    return Directive{StringRef(Start, End - Start), Keyword,
                     StringRef(Keyword.end(), End - Keyword.end()).ltrim()};
  }

private:
  const LangOptions Language = [] {
    LangOptions Options;
    Options.LineComment = true;
    return Options;
  }();
  Lexer Tokens;
  Token Next;
};

} // namespace

static bool canMove(const Directive &D) {
  if (D.Keyword == "include")
    return (D.Operand.starts_with('<') && D.Operand.ends_with('>')) ||
           (D.Operand.starts_with('"') && D.Operand.ends_with('"'));
  // These are for Microsoft's compiler.
  if (D.Keyword == "pragma")
    return D.Operand.starts_with("warning") || D.Operand.starts_with("comment");
  // A name in quotes is looked for beside the file.
  if (D.Keyword == "if" || D.Keyword == "elif")
    return !D.Operand.contains('"');
  return is_contained(
      {"define", "undef", "ifdef", "ifndef", "else", "endif", "error"},
      D.Keyword);
}

std::vector<PrefixStep> scanPrefix(StringRef Source) {
  std::vector<PrefixStep> Steps;
  DirectiveReader Reader(Source);
  PrefixStep Step;
  unsigned Line = 1;
  const char *Counted = Source.begin();
  int Depth = 0;
  while (std::optional<Directive> D = Reader.read()) {
    Depth += D->Keyword.starts_with("if") - (D->Keyword == "endif");
    if (!canMove(*D) || Depth < 0)
      break;
    Line += std::count(std::exchange(Counted, D->Text.begin()), D->Text.begin(),
                       '\n');
    for (unsigned More = 0; More <= D->Text.count('\n'); ++More)
      Step.Lines.push_back(Line + More);
    Step.Text += D->Text.str() + "\n";
    if (D->Keyword == "include")
      Step.Names.emplace_back(D->Operand.drop_front().drop_back());
    if (Depth == 0 && !Step.Names.empty()) {
      Step.End = D->Text.end() - Source.begin();
      Steps.push_back(std::exchange(Step, {}));
    }
  }
  return Steps;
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
