#include "codegen/target/PTX.h"
#include "test/unit/Testing.h"
#include "llvm/Support/Regex.h"
#include <random>

namespace gpuir::ptx {
namespace {

TEST(LegalName, Examples) {
  EXPECT_EQ(legalName("_Z4fillPi"), "_Z4fillPi");
  EXPECT_EQ(legalName(".str"), "_$_str");
  EXPECT_EQ(legalName("f@v2"), "f_$_v2");
  EXPECT_EQ(legalName("a-b"), "a_$2D_b");
  EXPECT_EQ(legalName("1st"), "_$31_st");
  EXPECT_EQ(legalName("param0"), "_$70_aram0");
  EXPECT_EQ(legalName("param"), "param");
}

TEST(LegalName, IsAnIdentifierAndAFixedPoint) {
  llvm::Regex Identifier("^([a-zA-Z][a-zA-Z0-9_$]*|[_$][a-zA-Z0-9_$]+)$");
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  for (int Round = 0; Round != 20000; ++Round) {
    std::string Name(Random() % 4 + 1, 0);
    for (char &C : Name)
      C = static_cast<char>(Random() % 255 + 1);
    std::string Legal = legalName(Name);
    ASSERT_TRUE(Identifier.match(Legal)) << Legal;
    ASSERT_EQ(legalName(Legal), Legal);
  }
}

TEST(Versions, FollowToolkitAndArchitecture) {
  EXPECT_EQ(versionOfToolkit(11, 8), 78U);
  EXPECT_EQ(versionOfToolkit(12, 5), 85U);
  EXPECT_EQ(versionOfToolkit(12, 6), 85U);
  EXPECT_EQ(versionOfToolkit(12, 9), 88U);
  EXPECT_EQ(firstVersion("sm_90"), 78U);
  EXPECT_EQ(firstVersion("sm_90a"), 80U);
  EXPECT_EQ(firstVersion("sm_120f"), 88U);
}

} // namespace
} // namespace gpuir::ptx
