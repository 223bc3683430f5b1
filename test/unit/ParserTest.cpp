// The fuzzers' rules, on seeded mutations of their seeds.

#include "codegen/target/Vendor.h"
#include "frontend/cache/SourcePrefix.h"
#include "test/fuzz/Targets.h"
#include <gmock/gmock.h>
#include <random>

using namespace gpuir;
using testing::ElementsAre;
using testing::IsEmpty;

namespace {

class Parser : public testing::TestWithParam<size_t> {};

/// A rule that is broken ends the process.
TEST_P(Parser, KeepsItsRulesOnMutations) {
  initializeTargets();
  const fuzz::Target &T = fuzz::targets()[GetParam()];
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  for (const std::string &Seed : T.Seeds)
    for (unsigned Round = 0; Round != 300; ++Round) {
      std::string Input = Seed;
      for (unsigned Edit = 0; Edit != Round % 4 && !Input.empty(); ++Edit) {
        size_t At = Random() % Input.size();
        size_t Removed = Random() % 4;
        size_t From = Random() % Seed.size();
        Input.replace(At, Removed, Seed, From, Random() % 6);
      }
      T.Run(Input);
    }
}

INSTANTIATE_TEST_SUITE_P(All, Parser,
                         testing::Range<size_t>(0, fuzz::targets().size()));

std::vector<std::string> stepsOf(const std::string &Source,
                                 StringRef Header = "") {
  llvm::vfs::InMemoryFileSystem Disk;
  Disk.addFile("/src/a.cu", 0, llvm::MemoryBuffer::getMemBuffer(Source));
  Disk.addFile("/src/own.h", 0, llvm::MemoryBuffer::getMemBuffer(Header));
  std::vector<std::string> Texts;
  for (const PrefixStep &Step : scanPrefix("/src/a.cu", Disk).Steps)
    Texts.push_back(Step.Text);
  return Texts;
}

TEST(SourcePrefix, EndsAtTheLastIncludeBeforeCode) {
  EXPECT_THAT(stepsOf("// c\n#define A 1\n#include <a> // c\n\n#include "
                      "\"b\"\n#define B\nint x;\n#include <c>\n"),
              ElementsAre("#define A 1\n#include <a>\n", "#include \"b\"\n"));
}

TEST(SourcePrefix, TakesAConditionalWholeOrNotAtAll) {
  EXPECT_THAT(stepsOf("#if A\n#include <a>\n#endif\n#ifndef GUARD\n#include "
                      "<b>\nint x;\n#endif\n"),
              ElementsAre("#if A\n#include <a>\n#endif\n"));
}

TEST(SourcePrefix, LooksInsideAGuardOnly) {
  EXPECT_THAT(stepsOf("#ifndef G\n#define G 1\n#include <a>\nint x;\n#endif\n"),
              ElementsAre("#include <a>\n"));
  EXPECT_THAT(stepsOf("#ifndef N\n#define N 1\n#endif\n#include <a>\n"),
              ElementsAre("#ifndef N\n#define N 1\n#endif\n#include <a>\n"));
  for (const char *Start :
       {"#ifndef G\n#define H\n", "#ifndef G\n#define G\n#else\n",
        "#ifdef G\n#define G\n"})
    EXPECT_THAT(stepsOf(std::string(Start) + "#include <a>\nint x;\n#endif\n"),
                IsEmpty())
        << Start;
}

TEST(SourcePrefix, PassesANamespaceAlias) {
  EXPECT_THAT(
      stepsOf(
          "namespace a = b::c;\n#include <a>\nnamespace d {\n#include <b>\n}"),
      ElementsAre("namespace a = b::c;\n#include <a>\n"));
}

TEST(SourcePrefix, GoesOnInAHeaderWithKernels) {
  const std::string Source = "#define A\n#include \"own.h\"\n#include <b>\n";
  EXPECT_THAT(stepsOf(Source, "#include <a>\n__global__ void k() {}"),
              ElementsAre("#define A\n", "#include <a>\n"));
  EXPECT_THAT(stepsOf(Source, "#include <a>\n__global__ void j();\ntemplate "
                              "<int> __global__ void k() {}"),
              ElementsAre("#define A\n#include \"own.h\"\n", "#include <b>\n"));
}

TEST(SourcePrefix, StopsAtWhatDependsOnItsPlace) {
  for (const char *First : {"#pragma pack(1)", "#line 5", "#include NAME",
                            "#if __has_include(\"a\")\n#endif"})
    EXPECT_THAT(stepsOf(std::string(First) + "\n#include <a>\n"), IsEmpty())
        << First;
}

TEST(SourcePrefix, ForksWhereUnitsPart) {
  EXPECT_THAT(findForks({{1, 2, 3}, {1, 2, 4}, {1, 5}, {6}, {1, 5}}),
              ElementsAre(ElementsAre(1, 2), ElementsAre(1, 2),
                          ElementsAre(1, 2), IsEmpty(), ElementsAre(1, 2)));
}

} // namespace
