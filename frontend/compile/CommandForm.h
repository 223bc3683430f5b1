// A command for Clang's driver, with blanks for what differs between the units
// of a project: the source, the directory, macros and include folders.
//
// Most of the driver's work is its search for GCC, CUDA and ROCm. The values of
// the blanks it only passes on, so one run on the form serves all the commands
// that have it.

#ifndef GPUIR_FRONTEND_COMPILE_COMMANDFORM_H
#define GPUIR_FRONTEND_COMPILE_COMMANDFORM_H

#include "codegen/Support.h"
#include "llvm/ADT/StringMap.h"

namespace gpuir {

class CommandForm {
public:
  /// \p Command ends with its source.
  CommandForm(ArrayRef<std::string> Command, StringRef Directory);

  /// Empty if the command has a word that could be taken for a blank.
  const std::vector<std::string> &words() const { return Words; }

  static constexpr StringRef DirectoryBlank = "\1directory";
  static bool hasBlank(StringRef Word) { return Word.contains('\1'); }

  /// Fills in the arguments that the driver has made of the form. Fails if it
  /// has done more with a blank than to pass it on.
  std::optional<std::vector<std::string>>
  fillIn(ArrayRef<std::string> Arguments) const;

private:
  std::vector<std::string> Words;
  /// By the blank.
  llvm::StringMap<std::string> Values;
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_COMPILE_COMMANDFORM_H
