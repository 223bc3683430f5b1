// gpuir as a C++17 library: source text and a profile in, a module and
// diagnostics out.
//
// The compiler runs in a process of its own. So no input can end or corrupt the
// caller's, any number of threads may compile at once, and the caller may hold
// another LLVM.

#ifndef GPUIR_GPUIR_H
#define GPUIR_GPUIR_H

#include <map>
#include <string>
#include <vector>

#ifndef GPUIR_PROGRAM
#define GPUIR_PROGRAM "gpuir"
#endif

namespace gpuir {

struct Request {
  /// A file name. Its ending tells the language, and diagnostics use it.
  std::string Name;
  std::string Source;
  /// More files beside it, by relative path.
  std::map<std::string, std::string> Headers;
  /// An architecture, or the path of a profile.
  std::string Profile = "sm_80";
  /// bc, ll, ptx, cubin, asm or hsaco.
  std::string Emit = "bc";
  /// For Clang, such as "-DTILE=16".
  std::vector<std::string> Flags;
  /// For gpuir, such as "--link-libs" or "--timeout=10".
  std::vector<std::string> Options;
  /// A path, or a name on PATH. The CMake package sets it to its own gpuir.
  std::string Program = GPUIR_PROGRAM;
};

struct KernelName {
  /// The symbol in the module.
  std::string Symbol;
  /// As its author would recognise it.
  std::string InSource;
};

struct Result {
  bool Succeeded = false;
  /// What Request::Emit asks for. Empty after a failure.
  std::string Module;
  std::vector<KernelName> Kernels;
  /// Errors and warnings, as Clang prints them.
  std::string Diagnostics;
};

Result compile(const Request &What);

} // namespace gpuir

#endif // GPUIR_GPUIR_H
