// nvc and nvc++, of NVIDIA's HPC SDK.

#include "frontend/commands/Families.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gpuir {

static void readGPUOption(StringRef Option, Translation &T) {
  std::string Flag = "-gpu=" + Option.str();
  StringRef Value = Option;
  if (Option == "ccnative" || Option == "ccall" || Option == "ccall-major") {
    // Which chips "all" stands for is the SDK's secret.
    if (Option == "ccnative")
      T.addArchitecture("native");
    T.absorb(Flag, "the profile");
  } else if (Value.consume_front("cc") || Value.consume_front("sm_")) {
    T.addArchitecture("sm_" + Value.str());
    T.absorb(Flag, "the profile");
  } else if (Value.consume_front("maxregcount:") &&
             to_integer(Value, T.Settings.MaxRegisters, 10)) {
    T.absorb(Flag, "the register limit");
  } else if (Option == "fastmath") {
    T.replace(Flag, {"-fgpu-approx-transcendentals", "-fapprox-func"});
  } else if (Option == "flushz") {
    T.replace(Flag, {"-fdenormal-fp-math=preserve-sign"});
  } else if (Option == "nofma") {
    T.replace(Flag, {"-ffp-contract=off"});
  } else if (Option == "lineinfo" || Option == "debug") {
    T.replace(Flag, {Option == "debug" ? "-g" : "-gline-directives-only"});
  } else if (Option.starts_with("cuda") || Option.starts_with("mem:") ||
             is_contained({"managed", "pinned", "unified", "rdc", "nordc",
                           "keep", "ptxinfo", "fma", "noflushz", "nolineinfo",
                           "nodebug"},
                          Option)) {
    T.ignore(Flag);
  } else {
    T.drop(Flag, "Clang has nothing like it");
  }
}

Error translateNvhpc(Arguments Args, Translation &T) {
  imitateGcc("g++", T);
  // The SDK optimises device code at any level of the host's.
  T.DeviceFlags.emplace_back("-O3");
  std::vector<std::string> Rest;
  for (size_t I = 0; I < Args.size(); ++I) {
    StringRef Flag = Args[I];
    auto [Name, Value] = Flag.split('=');
    if (Name == "-mp") {
      T.OpenMP = true;
      if (Value.contains("gpu"))
        T.Offload = true;
      T.absorb(Flag, "the language");
    } else if (Name == "-gpu") {
      for (StringRef Option : split(Value, ','))
        readGPUOption(Option, T);
    } else if (Flag == "-cuda") {
      T.CxxSourceType = "cuda";
      T.absorb(Flag, "the language");
    } else if (Name == "-acc" || Name == "-stdpar") {
      T.drop(Flag, "only OpenMP and CUDA regions are compiled");
    } else if (Flag.starts_with("--c++")) {
      T.replace(Flag, {"-std=" + Flag.drop_front(2).str()});
    } else if (Name == "-tp" || Name.starts_with("--diag_")) {
      T.ignore(Value.empty() && I + 1 < Args.size()
                   ? Flag.str() + " " + Args[++I]
                   : Flag.str());
    } else if (is_contained({"-fast", "-gopt", "-nomp", "-traceback",
                             "-cudalib", "-target", "--display_error_number"},
                            Name) ||
               Flag.starts_with("-O") || Flag.starts_with("-K") ||
               (Flag.size() > 3 && Flag.starts_with("-M") &&
                isLower(Flag[2]))) {
      T.ignore(Flag);
    } else {
      Rest.push_back(Flag.str());
    }
  }
  return readClangFlags(Rest, T, FlagOrigin::OtherCompiler);
}

} // namespace gpuir
