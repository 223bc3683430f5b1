// A precompiled header, with all that it takes to prove that it fits a unit.

#ifndef GPUIR_FRONTEND_CACHE_PREAMBLE_H
#define GPUIR_FRONTEND_CACHE_PREAMBLE_H

#include "frontend/cache/Dependencies.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace gpuir {

struct Preamble {
  /// The empty file that stands in for the unit's source.
  static constexpr const char *MainFile = "/gpuir/preamble";

  Dependencies Files;
  /// Every name that an #include or __has_include asked for. A search folder
  /// that holds none of them cannot matter.
  std::vector<std::string> IncludeNames;
  /// The hash of every identifier that the preprocessor saw or pasted together,
  /// sorted. A macro of another name cannot matter.
  std::vector<uint64_t> Identifiers;
  /// Functions that are in error if they are compiled for the device. Clang
  /// forgets these errors when it writes a precompiled header.
  std::vector<std::string> FaultyFunctions;
  /// Inline functions with C names. The code generator calls some by name, such
  /// as __muldc3, which does not load their definitions from a precompiled
  /// header.
  std::vector<std::string> InlineCFunctions;
  /// Empty if the headers cannot be precompiled faithfully.
  StringRef PCH;
  std::shared_ptr<llvm::MemoryBuffer> Storage;

  bool mentions(StringRef Identifier) const;
  /// Whether \p M, made with this preamble, is what parsing would have given.
  bool servedFaithfully(const llvm::Module &M) const;

  /// Precompiles the forced includes of \p Invocation; returns a cache entry.
  static std::string build(const clang::CompilerInvocation &Invocation);
  static std::optional<Preamble>
  load(std::unique_ptr<llvm::MemoryBuffer> Entry);
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_CACHE_PREAMBLE_H
