// icx and icpx: Clang, with Intel's spellings on top.

#include "frontend/commands/Families.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gpuir {

/// -xHost, -axCORE-AVX2: an instruction set of the host, not a language.
static bool isHostTuning(StringRef Flag) {
  return (Flag.consume_front("-x") || Flag.consume_front("-ax")) &&
         !Flag.empty() && (isUpper(Flag.front()) || Flag == "host");
}

Error translateIntel(Arguments Args, Translation &T) {
  // Intel optimises unless it is told otherwise, or asked for debug info.
  if (!is_contained(Args, "-g"))
    T.Flags.emplace_back("-O2");
  std::vector<std::string> Rest;
  for (size_t I = 0; I < Args.size(); ++I) {
    StringRef Flag = Args[I];
    auto [Name, Value] = Flag.split('=');
    if (Flag == "-fiopenmp" || Flag == "-qopenmp") {
      Rest.emplace_back("-fopenmp");
    } else if (Name == "-fp-model") {
      std::string Model =
          Value.empty() && I + 1 < Args.size() ? Args[++I] : Value.str();
      if (Model == "precise" || Model == "strict")
        T.replace("-fp-model=" + Model, {"-ffp-model=" + Model});
      else
        T.drop("-fp-model=" + Model, "device code is compiled precisely");
    } else if (Flag == "-Xs" || Name == "-Xopenmp-target-backend") {
      T.ignore(I + 1 < Args.size() ? Flag.str() + " " + Args[++I] : Flag.str());
    } else if (isHostTuning(Flag) || Flag.starts_with("-qopt-") ||
               is_contained({"-ipo", "-no-ipo", "-qmkl", "-qtbb", "-traceback",
                             "-diag-disable"},
                            Name)) {
      T.ignore(Flag);
    } else {
      Rest.push_back(Flag.str());
    }
  }
  return translateClang(Rest, T);
}

} // namespace gpuir
