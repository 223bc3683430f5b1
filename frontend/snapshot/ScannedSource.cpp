#include "frontend/snapshot/ScannedSource.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace clang;

namespace gpuir {
namespace {

struct RawToken {
  tok::TokenKind Kind;
  StringRef Text;
};

/// The tokens and comments up to a line break that is in no comment and has no
/// backslash before it.
struct LogicalLine {
  /// Whole physical lines, with the last line break.
  StringRef Text;
  SmallVector<RawToken> Tokens;
  SmallVector<StringRef> Comments;

  StringRef directive() const {
    return Tokens.size() > 1 && Tokens[0].Kind == tok::hash ? Tokens[1].Text
                                                            : "";
  }

  /// With its quotes or angle brackets.
  StringRef headerName() const {
    if (directive() != "include" || Tokens.size() < 3)
      return "";
    bool IsQuoted = Tokens.size() == 3 && Tokens[2].Kind == tok::string_literal;
    if (!IsQuoted &&
        (Tokens[2].Kind != tok::less || Tokens.back().Kind != tok::greater))
      return "";
    return {Tokens[2].Text.begin(),
            size_t(Tokens.back().Text.end() - Tokens[2].Text.begin())};
  }
};

class LineReader {
public:
  explicit LineReader(StringRef Source)
      : Source(Source), Lex(SourceLocation(), Language, Source.begin(),
                            Source.begin(), Source.end()) {
    Lex.SetCommentRetentionState(true);
    Lex.LexFromRawLexer(Next);
  }

  std::optional<LogicalLine> read() {
    if (Next.is(tok::eof))
      return std::nullopt;
    LogicalLine Line;
    size_t Begin = Source.rfind('\n', offsetOfNext()) + 1;
    size_t End = 0;
    do {
      StringRef Text = Source.substr(offsetOfNext(), Next.getLength());
      End = Text.end() - Source.begin();
      if (Next.is(tok::comment))
        Line.Comments.push_back(Text);
      else
        Line.Tokens.push_back({Next.getKind(), Text});
      Lex.LexFromRawLexer(Next);
    } while (Next.isNot(tok::eof) && !Next.isAtStartOfLine());
    End = Source.find('\n', End);
    Line.Text = Source.slice(Begin, End == StringRef::npos ? End : End + 1);
    return Line;
  }

private:
  size_t offsetOfNext() const {
    return Lex.getBufferLocation() - Next.getLength() - Source.begin();
  }

  StringRef Source;
  const LangOptions Language = [] {
    LangOptions Options;
    Options.LineComment = true;
    return Options;
  }();
  Lexer Lex;
  Token Next;
};

/// Builds the text, cutting for as long as that is known to change nothing.
class Scanner {
public:
  Scanner(StringRef Original, const IncludeChanges &Changes)
      : Original(Original), Hoisted(Changes.Hoisted),
        Repeated(Changes.Repeated) {}
  ScannedSource run();

private:
  size_t offsetOf(const char *Place) const { return Place - Original.begin(); }
  void copyUpTo(size_t End);
  void cutUpTo(size_t End);
  bool isRepeat(const LogicalLine &Line) const;
  void compact(const LogicalLine &Line);
  void hoist(const HoistedLines &Lines);

  StringRef Original;
  ArrayRef<HoistedLines> Hoisted;
  ArrayRef<std::string> Repeated;
  /// For the boundary after the present line.
  std::vector<unsigned> Leading;
  ScannedSource Result;
  /// How much of the original has been copied or cut, and its lines.
  size_t Done = 0;
  unsigned LinesDone = 0;
  bool IsCutting = true;
};

} // namespace

static constexpr StringRef ByteOrderMark = "\xEF\xBB\xBF";

/// Whether lines end where they seem to, in every dialect and for every reader:
/// \p Text has no trigraph, no null byte and no lone carriage return.
static bool hasPlainLines(StringRef Text) {
  return !Text.contains("??") && !Text.contains('\0') &&
         Text.count('\r') == Text.count("\r\n");
}

/// Whether Clang passes over \p Space, which is blank or a comment, without a
/// warning and without joining it to the next line.
static bool isIgnorable(StringRef Space) {
  for (size_t At = 0; (At = Space.find('\\', At)) != StringRef::npos;)
    if (StringRef Rest = Space.substr(++At).ltrim(" \t\v\f\r");
        Rest.empty() || Rest.starts_with("\n"))
      return false;
  return hasPlainLines(Space) && json::isUTF8(Space);
}

static bool isIgnorableComment(StringRef Comment) {
  return isIgnorable(Comment) && !Comment.drop_front(2).contains("/*") &&
         (Comment.starts_with("//") ||
          (Comment.size() > 3 && Comment.ends_with("*/")));
}

/// Whether the next line starts outside any comment or literal, even where
/// Clang reads this one otherwise than the raw lexer: as a header's name, as
/// the text of #error, or with digit separators. After a backslash, the blank
/// line that follows is what ends it.
static bool endsCleanly(const LogicalLine &Line) {
  size_t LastComment = Line.Text.rfind("/*");
  return hasPlainLines(Line.Text) && !Line.Text.contains("R\"") &&
         !Line.Text.rtrim().ends_with("\\") &&
         (LastComment == StringRef::npos ||
          Line.Text.substr(LastComment + 2).contains("*/")) &&
         none_of(Line.Comments, [](StringRef C) { return C.contains('\n'); });
}

static bool hasCode(const LogicalLine &Line) {
  return !Line.Tokens.empty() && Line.Tokens[0].Kind != tok::hash &&
         any_of(Line.Tokens, [](const RawToken &T) {
           return T.Kind == tok::l_paren || T.Kind == tok::l_brace;
         });
}

/// #line, and the line markers of a preprocessed file.
static bool setsLineNumber(const LogicalLine &Line) {
  return !Line.directive().empty() &&
         (Line.directive().contains("line") ||
          Line.directive().contains('\\') ||
          Line.Tokens[1].Kind != tok::raw_identifier);
}

void Scanner::copyUpTo(size_t End) {
  StringRef Piece = Original.slice(Done, End);
  Result.Text += Piece;
  LinesDone += Piece.count('\n');
  Done += Piece.size();
}

void Scanner::cutUpTo(size_t End) {
  StringRef Piece = Original.slice(Done, End);
  if (Piece.empty())
    return;
  unsigned Offset = Result.Text.size();
  LinesDone += Piece.count('\n');
  Done = End;
  if (Result.Cuts.empty() || Result.Cuts.back() != Offset)
    Result.Cuts.push_back(Offset);
  if (!Piece.ends_with("\n"))
    return;
  if (!Result.Notes.empty() && Result.Notes.back().Offset == Offset)
    Result.Notes.pop_back();
  Result.Notes.push_back({Offset, LinesDone + 1});
}

void Scanner::hoist(const HoistedLines &Lines) {
  unsigned First = Result.Boundaries.size();
  auto BoundariesOf = [&](const Inclusion &Line) {
    std::vector<unsigned> Indices = Line.Leading;
    for (unsigned &Index : Indices)
      Index += First;
    return Indices;
  };
  for (const Inclusion &Line : drop_end(Lines)) {
    Result.Text += "#include " + Line.Header + "\n";
    Result.Boundaries.push_back({.Offset = unsigned(Result.Text.size()),
                                 .OriginalOffset = unsigned(Done),
                                 .Header = Line.Header,
                                 .IsHoisted = true,
                                 .Leading = BoundariesOf(Line)});
  }
  Leading = BoundariesOf(Lines.back());
  Result.Notes.push_back({unsigned(Result.Text.size()), LinesDone + 1});
}

bool Scanner::isRepeat(const LogicalLine &Line) const {
  StringRef Name = Line.headerName();
  return Name.consume_front("<") && is_contained(Repeated, Name.drop_back());
}

void Scanner::compact(const LogicalLine &Line) {
  size_t Begin = offsetOf(Line.Text.begin());
  // The last line stays, so that the file ends as it did.
  IsCutting = Begin >= Done && isIgnorable(Original.slice(Done, Begin)) &&
              Line.Text.end() != Original.end() && !hasCode(Line) &&
              !setsLineNumber(Line);
  if (!IsCutting)
    return;
  cutUpTo(Begin);
  bool CommentsCanGo =
      isIgnorable(Line.Text) && all_of(Line.Comments, isIgnorableComment);
  if (Line.Tokens.empty() && CommentsCanGo)
    return cutUpTo(offsetOf(Line.Text.end()));

  IsCutting = endsCleanly(Line);
  // After a pragma or some code, the #include itself may be an error.
  if (!Line.Tokens.empty() &&
      !is_contained({"include", "define", "undef", "if", "ifdef", "ifndef",
                     "elif", "else", "endif"},
                    Line.directive()))
    Repeated = {};
  if (IsCutting && CommentsCanGo && isRepeat(Line) &&
      !Line.Text.starts_with(ByteOrderMark)) {
    Result.Repeats.push_back(
        {Line.headerName().str(), unsigned(Result.Text.size())});
    return cutUpTo(offsetOf(Line.Text.end()));
  }
  if (IsCutting && !Hoisted.empty() &&
      Line.headerName() == Hoisted.front().back().Header &&
      !Line.Text.starts_with(ByteOrderMark))
    hoist(Hoisted.consume_front());
  if (StringRef Header = Line.headerName();
      IsCutting && CommentsCanGo && !Header.empty() && !Header.contains('\\') &&
      all_of(Line.Tokens,
             [](const RawToken &T) {
               return !is_contained({tok::unknown, tok::char_constant}, T.Kind);
             }) &&
      Header.find_first_of(">\"", 1) == Header.size() - 1 &&
      !Header.contains("/*")) {
    copyUpTo(offsetOf(Header.end()));
    cutUpTo(offsetOf(Line.Text.rtrim("\r\n").end()));
  }
  copyUpTo(offsetOf(Line.Text.end()));
}

/// Lexing as far as a comment that has the word would be in vain.
static size_t findLastInclude(StringRef Text) {
  for (size_t At = 0; (At = Text.rfind("include")) != StringRef::npos;) {
    Text = Text.take_front(At);
    StringRef Line = Text.substr(Text.rfind('\n') + 1);
    Line.consume_front(ByteOrderMark);
    if (Line.trim() == "#")
      return At;
  }
  return StringRef::npos;
}

ScannedSource Scanner::run() {
  constexpr size_t MostBoundaries = 256;
  Result.Boundaries.emplace_back();
  size_t LastInclude = findLastInclude(Original);
  bool FollowsCode = false;
  bool FollowsInclude = false;
  LineReader Reader(Original);
  while (std::optional<LogicalLine> Line = Reader.read()) {
    StringRef Directive = Line->directive();
    FollowsInclude =
        Directive == "include" || (FollowsInclude && !hasCode(*Line));
    if (LastInclude == StringRef::npos ||
        (!FollowsInclude && offsetOf(Line->Text.begin()) > LastInclude) ||
        Result.Boundaries.size() >= MostBoundaries)
      break;
    size_t Repeats = Result.Repeats.size();
    if (IsCutting)
      compact(*Line);
    FollowsCode |= hasCode(*Line);
    if (!FollowsInclude || !is_contained({"include", "endif"}, Directive) ||
        !Line->Text.ends_with("\n") || Result.Repeats.size() != Repeats)
      continue;
    copyUpTo(offsetOf(Line->Text.end()));
    Result.Boundaries.push_back(
        {unsigned(Result.Text.size()), unsigned(Done), Line->headerName().str(),
         FollowsCode, /*IsHoisted=*/false, std::exchange(Leading, {})});
  }

  // Below the last boundary there is nothing to gain.
  const Boundary &Last = Result.Boundaries.back();
  Result.Text.resize(Last.Offset);
  Result.Text += Original.drop_front(Last.OriginalOffset);
  erase_if(Result.Cuts, [&](unsigned Cut) { return Cut >= Last.Offset; });
  erase_if(Result.Notes,
           [&](const LineNote &Note) { return Note.Offset >= Last.Offset; });

  erase_if(Result.Repeats, [&](const RepeatedInclude &Line) {
    return Line.Offset >= Last.Offset;
  });

  // The lexer starts after a byte-order mark.
  if (StringRef(Result.Text).starts_with(ByteOrderMark))
    Result.Boundaries.front() = {ByteOrderMark.size(), ByteOrderMark.size()};
  return std::move(Result);
}

ScannedSource scanSource(StringRef Original, const IncludeChanges &Changes) {
  return Scanner(Original, Changes).run();
}

LeadingIncludes scanLeadingIncludes(StringRef Header) {
  LeadingIncludes Found;
  bool IsGuardOpen = false;
  LineReader Reader(Header);
  while (std::optional<LogicalLine> Line = Reader.read()) {
    if (Line->Tokens.empty() && isIgnorable(Line->Text))
      continue;
    if (!endsCleanly(*Line) || Line->Text.contains('\\'))
      break;
    StringRef Directive = Line->directive();
    StringRef Word = Line->Tokens.size() > 2 ? Line->Tokens[2].Text : "";
    bool IsOneWord = Line->Tokens.size() == 3 && isValidAsciiIdentifier(Word);
    if (IsGuardOpen) {
      if (Directive != "define" || Word != Found.Guard)
        break;
      IsGuardOpen = false;
    } else if (Directive == "ifndef" && IsOneWord && Found.Guard.empty() &&
               Found.Headers.empty()) {
      Found.Guard = Word;
      IsGuardOpen = true;
    } else if (StringRef Name = Line->headerName(); !Name.empty()) {
      Found.Headers.push_back(Name.str());
    } else if (Directive != "pragma" || !IsOneWord || Word != "once") {
      break;
    }
  }
  return Found;
}

std::vector<std::vector<unsigned>>
findBranchPoints(ArrayRef<std::vector<uint64_t>> Units) {
  // A trie: each node is known by its parent and its text, and counts its
  // units.
  DenseMap<std::pair<size_t, uint64_t>, size_t> Nodes;
  std::vector<unsigned> Counts = {0};
  std::vector<std::vector<size_t>> Paths;
  for (ArrayRef<uint64_t> Texts : Units) {
    std::vector<size_t> &Path = Paths.emplace_back();
    for (uint64_t Text : Texts) {
      Path.push_back(Nodes
                         .try_emplace({Path.empty() ? 0 : Path.back(), Text},
                                      Counts.size())
                         .first->second);
      Counts.resize(Nodes.size() + 1);
      ++Counts[Path.back()];
    }
  }
  std::vector<std::vector<unsigned>> Points(Units.size());
  for (auto [Path, Own] : zip(Paths, Points))
    for (auto [Index, Node] : enumerate(Path))
      if (Counts[Node] >
          (Index + 1 == Path.size() ? 1 : Counts[Path[Index + 1]]))
        Own.push_back(Index);
  return Points;
}

} // namespace gpuir
