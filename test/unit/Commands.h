// Translates a command line, for tests.

#ifndef GPUIR_TEST_UNIT_COMMANDS_H
#define GPUIR_TEST_UNIT_COMMANDS_H

#include "frontend/commands/Database.h"
#include "frontend/commands/Translation.h"
#include "test/unit/Testing.h"

namespace gpuir {

inline Translation translated(StringRef Line) {
  Translation T;
  T.Directory = "/";
  EXPECT_EQ(toString(translate(cantFail(splitCommandLine(Line)), T)), "");
  return T;
}

inline std::vector<std::string> dropped(StringRef Line) {
  std::vector<std::string> Flags;
  for (const FlagFate &Fate : translated(Line).Fates)
    if (Fate.What == FlagFate::Kind::Dropped)
      Flags.push_back(Fate.Flag);
  return Flags;
}

} // namespace gpuir

#endif // GPUIR_TEST_UNIT_COMMANDS_H
