#include "codegen/passes/PrintfFormat.h"
#include "test/unit/Testing.h"

namespace gpuir {
namespace {

using testing::ElementsAre;

TEST(PrintfFormat, SplitsAtConversions) {
  EXPECT_THAT(cantFail(parseFormat("a%%=%-8.3v4hlf%hhx!")),
              ElementsAre(FormatPiece{"a%%=", "-8.3", 4, 32, 'f'},
                          FormatPiece{"", "", 1, 8, 'x'}, FormatPiece{"!"}));
}

TEST(PrintfFormat, RefusesWhatOpenCLLacks) {
  for (StringRef Format : {"%", "%n", "%v5hld", "%vd", "%v2s", "%*d"})
    EXPECT_THAT(toString(parseFormat(Format).takeError()),
                testing::HasSubstr("is no conversion"))
        << Format.str();
}

} // namespace
} // namespace gpuir
