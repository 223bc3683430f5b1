#include "frontend/snapshot/ScannedSource.h"
#include "test/unit/Testing.h"

using namespace gpuir;
using testing::ElementsAre;
using testing::IsEmpty;

static std::string lexed(StringRef Source) { return scanSource(Source).Text; }

TEST(ScannedSource, CutsTheCommentsAboveTheLastInclude) {
  EXPECT_EQ(lexed("// One.\n\n#include <a> // Two.\n/* Three. */\nint i;\n"),
            "#include <a>\n/* Three. */\nint i;\n");
}

TEST(ScannedSource, NotesTheLinesThatItCuts) {
  ScannedSource Source = scanSource("/*\n*/\n#include <a>\nint i;\n");
  ASSERT_EQ(Source.Notes.size(), 1U);
  EXPECT_EQ(Source.Notes[0].Offset, 0U);
  EXPECT_EQ(Source.Notes[0].Line, 3U);
}

TEST(ScannedSource, KeepsWhatClangMayWarnOfOrReadOtherwise) {
  for (std::string Start : {"// Goes \\\n on.\n", "/* a /* b */\n", "// ?\?/\n",
                            "// \xFF\n", "void f();\n// Late.\n"}) {
    std::string Source = Start + "#include <a>\nint i;\n";
    EXPECT_EQ(lexed(Source), Source);
  }
}

TEST(ScannedSource, ProposesABoundaryAfterEachInclude) {
  std::vector<std::string> Headers;
  for (const Boundary &B : scanSource("#include <a>\n/*\n#include <b>\n*/\n"
                                      "#if A\n# include \"c\"\n#endif\nint i;")
                               .Boundaries)
    Headers.push_back(B.Header);
  EXPECT_THAT(Headers, ElementsAre("", "<a>", "\"c\"", ""));
}

TEST(BranchPoints, AreWhereFewerUnitsGoOn) {
  EXPECT_THAT(findBranchPoints({{1, 2, 3}, {1, 2, 4}, {1, 5}, {6}}),
              ElementsAre(ElementsAre(0, 1), ElementsAre(0, 1), ElementsAre(0),
                          IsEmpty()));
}

TEST(ScannedSource, HoistedLinesComeBeforeTheirHeader) {
  ScannedSource Source =
      scanSource("#include <a>\n#include \"x\"\n#include \"y\"\nint i;\n",
                 {.Hoisted = {{{"<b>", {}}, {"\"x\"", {0}}},
                              {{"<c>", {}}, {"\"y\"", {0}}}}});
  EXPECT_EQ(Source.Text, "#include <a>\n#include <b>\n#include \"x\"\n"
                         "#include <c>\n#include \"y\"\nint i;\n");
  EXPECT_THAT(Source.Boundaries[3].Leading, ElementsAre(2));
  EXPECT_THAT(Source.Boundaries[5].Leading, ElementsAre(4));
  EXPECT_EQ(Source.Notes.back().Line, 3U);
}

TEST(ScannedSource, CutsRepeatedIncludesAboveTheLastBoundary) {
  auto Scan = [](StringRef Text) {
    return scanSource(Text, {.Repeated = {"r"}});
  };
  ScannedSource Source =
      Scan("#include <r> // Why.\n#include \"r\"\n#include <r>\n"
           "#include <a>\n#include <r>\nint i;\n");
  EXPECT_EQ(Source.Text,
            "#include \"r\"\n#include <a>\n#include <r>\nint i;\n");
  EXPECT_EQ(Source.Boundaries.size(), 3U);
  ASSERT_EQ(Source.Repeats.size(), 2U);
  EXPECT_EQ(Source.Repeats[1].Offset, Source.Boundaries[1].Offset);
  EXPECT_EQ(Source.Notes.back().Line, 4U);

  for (StringRef Line : {"#pragma pack(1)", "int i;", "#import <b>"})
    EXPECT_THAT(
        Scan((Line + "\n#include <r>\n#include <a>\nint i;\n").str()).Repeats,
        IsEmpty());
}

TEST(ScannedSource, OnlyAGuardMayComeBeforeLeadingIncludes) {
  auto Count = [](StringRef Text) {
    return scanLeadingIncludes(Text).Headers.size();
  };
  EXPECT_EQ(Count("/*\n*/\n#ifndef G\n#define G\n#pragma once\n#include "
                  "<a>\n#include \"b\"\n"),
            2U);
  for (StringRef Line :
       {"#define X", "#undef X", "#if 1", "#ifndef G", "#pragma pack(1)",
        "int i;", "#ifndef G\n#define H", "// \\", "#include M"})
    EXPECT_EQ(Count((Line + "\n#include <a>\n").str()), 0U) << Line.str();
}
