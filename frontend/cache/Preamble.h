// A precompiled header, with all that it takes to prove that it fits a unit.
//
// Clang's own check is not enough: it accepts a header that was built without
// one of the unit's -D flags, and then compiles other code. Yet units seldom
// have the very same flags. So a preamble is built with one unit's macros and
// search folders, and records which of them mattered, and what else would have.

#ifndef GPUIR_FRONTEND_CACHE_PREAMBLE_H
#define GPUIR_FRONTEND_CACHE_PREAMBLE_H

#include "frontend/cache/Dependencies.h"

namespace gpuir {

/// A unit's -D and -U options, by the macro's name.
using MacroOptions = std::map<std::string, std::string>;

struct SearchFolder {
  std::string Path;
  /// All else that Clang is told about it.
  std::string Role;

  bool operator==(const SearchFolder &) const = default;
};

struct Preamble {
  /// The keys of the precompiled header's bytes, and of the preamble that it
  /// continues. There are no bytes if the steps cannot be precompiled, or are
  /// not worth it.
  std::string PCH;
  std::string Parent;
  /// It covers the steps from Begin up to End. They are the text of the file
  /// MainFile, but for the forced includes among them.
  unsigned Begin = 0;
  unsigned End = 0;
  std::string MainFile;
  /// How many steps, from the unit's first, would have been precompiled
  /// faithfully.
  unsigned FaithfulSteps = 0;

  /// Encoded Dependencies, and their aliasing.
  std::string Files;
  std::string Aliasing;

  /// The next value of __COUNTER__, which Clang 22 loses.
  unsigned Counter = 0;

  MacroOptions UsedMacros;
  /// These were defined too, but nothing has looked at them, and the
  /// precompiled header does not keep them.
  std::vector<std::string> UnusedMacros;
  /// The hash of every identifier that the preprocessor saw or pasted together,
  /// sorted. A macro of another name cannot matter.
  std::vector<uint64_t> Identifiers;

  std::vector<SearchFolder> Folders;
  /// The indices of those in which something was found.
  std::vector<unsigned> UsedFolders;
  /// Every name that an #include or __has_include asked for. A folder that
  /// holds none of them cannot matter.
  std::vector<std::string> IncludeNames;

  /// Functions that are in error if they are compiled for the device. Clang
  /// forgets these errors when it writes a precompiled header.
  std::vector<std::string> FaultyFunctions;
  /// Inline functions with C names. The code generator calls some by name, such
  /// as __muldc3, which does not load their definitions from a precompiled
  /// header.
  std::vector<std::string> InlineCFunctions;

  bool mentions(StringRef Identifier) const;
  bool isCurrent(Disk &Now) const;
  bool suits(const MacroOptions &Macros) const;
  /// \p Exists tells whether there is a file at a path.
  bool suits(ArrayRef<SearchFolder> Search,
             llvm::function_ref<bool(const Twine &)> Exists) const;
  /// Whether \p M, made with this preamble, is what parsing would have given.
  bool servedFaithfully(const llvm::Module &M) const;

  std::string encode() const;
  static std::optional<Preamble> decode(StringRef Bytes);
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_CACHE_PREAMBLE_H
