#include "frontend/nvcc/SourceRepair.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

using namespace llvm;
using namespace clang;

namespace gpuir::nvcc {
namespace {

struct RawToken {
  tok::TokenKind Kind;
  MutableArrayRef<char> Text;

  StringRef text() const { return {Text.data(), Text.size()}; }
};

using Places = std::vector<const char *>;

struct Repair {
  StringRef Kind;
  /// A quick test that spares most files the lexer.
  bool (*MayApply)(StringRef Text);
  Places (*Apply)(ArrayRef<RawToken> Tokens);
};

} // namespace

static std::vector<RawToken> tokenize(MutableArrayRef<char> Text) {
  LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = Language.CUDA = true;
  Lexer Lex(SourceLocation(), Language, Text.begin(), Text.begin(), Text.end());
  std::vector<RawToken> Tokens;
  for (Token T; Lex.LexFromRawLexer(T), T.isNot(tok::eof);)
    Tokens.push_back({T.getKind(), Text.slice(Lex.getBufferLocation() -
                                                  T.getLength() - Text.begin(),
                                              T.getLength())});
  return Tokens;
}

/// If \p Tokens start with three \p Angle that are apart on one line, returns
/// their text.
static MutableArrayRef<char> spacedChevron(ArrayRef<RawToken> Tokens,
                                           char Angle) {
  size_t Count = 0;
  for (const RawToken &T : Tokens.take_front(3)) {
    if (T.text().find_first_not_of(Angle) != StringRef::npos)
      break;
    Count += T.Text.size();
    if (Count != 3)
      continue;
    MutableArrayRef<char> All(Tokens.front().Text.begin(), T.Text.end());
    if (all_of(All,
               [&](char C) { return C == Angle || C == ' ' || C == '\t'; }))
      return All;
  }
  return {};
}

/// `kernel << < 1, 1 >> > (p)`, as some editors format a launch. In C++, `<< <`
/// can only follow `operator`.
static Places joinChevrons(ArrayRef<RawToken> Tokens) {
  Places Joined;
  for (size_t Open = 1; Open < Tokens.size(); ++Open) {
    MutableArrayRef<char> Opening = spacedChevron(Tokens.drop_front(Open), '<');
    if (Opening.empty() || Tokens[Open - 1].text() == "operator")
      continue;
    int Depth = 0;
    for (size_t At = Open;
         At < Tokens.size() && Depth >= 0 && Tokens[At].Kind != tok::semi;
         ++At) {
      Depth +=
          (Tokens[At].Kind == tok::l_paren) - (Tokens[At].Kind == tok::r_paren);
      MutableArrayRef<char> Closing = spacedChevron(Tokens.drop_front(At), '>');
      auto After = Tokens.drop_front(At).drop_while(
          [&](const RawToken &T) { return T.Text.begin() < Closing.end(); });
      if (Depth != 0 || Closing.empty() || After.empty() ||
          After.front().Kind != tok::l_paren)
        continue;
      for (MutableArrayRef<char> Chevron : {Opening, Closing}) {
        char Angle = Chevron.front();
        fill(Chevron, ' ');
        fill(Chevron.take_front(3), Angle);
      }
      Joined.push_back(Opening.data());
      break;
    }
  }
  return Joined;
}

/// Every header is searched, and StringRef is slow to find two characters.
static size_t findPair(std::string_view Text, std::string_view Pair,
                       size_t From) {
  return Text.find(Pair, From);
}

static bool hasSpacedChevron(StringRef Text) {
  for (size_t At = 0; (At = findPair(Text, "<<", At)) != StringRef::npos;
       At += 2) {
    StringRef After = Text.substr(At + 2);
    if (After.starts_with("<")
            ? Text.contains(">> >") || Text.contains("> >>")
            : After.ltrim(" \t").starts_with("<") ||
                  Text.take_front(At).rtrim(" \t").ends_with("<"))
      return true;
  }
  return false;
}

/// `asm("..." : "=r"(a) "r"(b))`. The comma takes the place of a blank.
static Places separateOperands(ArrayRef<RawToken> Tokens) {
  Places Separated;
  int Depth = 0;
  bool IsInAsm = false;
  bool IsInOperands = false;
  for (size_t At = 0; At + 2 < Tokens.size(); ++At) {
    const RawToken &T = Tokens[At];
    if (is_contained({"asm", "__asm", "__asm__"}, T.text())) {
      IsInAsm = true;
      IsInOperands = false;
      Depth = 0;
    }
    Depth += (T.Kind == tok::l_paren) - (T.Kind == tok::r_paren);
    IsInAsm &= T.Kind != tok::semi && (T.Kind != tok::r_paren || Depth > 0);
    IsInOperands |=
        Depth == 1 && is_contained({tok::colon, tok::coloncolon}, T.Kind);
    if (!IsInAsm || !IsInOperands || Depth != 1 || T.Kind != tok::r_paren ||
        Tokens[At + 1].Kind != tok::string_literal ||
        Tokens[At + 2].Kind != tok::l_paren)
      continue;
    for (char *Gap : {T.Text.end(), Tokens[At + 1].Text.begin() - 1})
      if (*Gap == ' ' || *Gap == '\t') {
        *Gap = ',';
        Separated.push_back(Gap);
        break;
      }
  }
  return Separated;
}

static bool hasAdjacentOperands(StringRef Text) {
  for (size_t At = 0; (At = findPair(Text, "\"(", At)) != StringRef::npos; ++At)
    if (size_t Open = Text.rfind('"', At);
        Open != StringRef::npos && At - Open <= 4 &&
        Text.take_front(Open).rtrim(" \t\r\n\\").ends_with(")"))
      return true;
  return false;
}

static constexpr Repair Repairs[] = {
    {"spaced-chevrons", hasSpacedChevron, joinChevrons},
    {"asm-comma", hasAdjacentOperands, separateOperands}};

std::vector<std::pair<unsigned, std::string>>
repairSource(MutableArrayRef<char> Text) {
  std::vector<std::pair<unsigned, std::string>> Made;
  StringRef All(Text.data(), Text.size());
  for (const Repair &R : Repairs)
    if (R.MayApply(All))
      for (const char *Place : R.Apply(tokenize(Text)))
        Made.emplace_back(All.take_front(Place - All.data()).count('\n') + 1,
                          R.Kind);
  return Made;
}

} // namespace gpuir::nvcc
