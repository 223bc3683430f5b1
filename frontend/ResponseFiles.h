// Files of more arguments: `@FILE`, and nvcc's --options-file.

#ifndef GPUIR_FRONTEND_RESPONSEFILES_H
#define GPUIR_FRONTEND_RESPONSEFILES_H

#include "codegen/Support.h"

namespace gpuir {

/// Reads the files of one command, within limits that no real command comes
/// near.
class ResponseFileReader {
public:
  /// Relative paths start in \p Directory, or else in the working directory.
  explicit ResponseFileReader(StringRef Directory) : Directory(Directory) {}

  /// Calls \p Use with the words in the file \p Name. It may read more files
  /// from there.
  Error read(StringRef Name,
             llvm::function_ref<Error(ArrayRef<std::string>)> Use);

private:
  StringRef Directory;
  std::vector<std::string> Open;
  size_t Files = 0;
  size_t Bytes = 0;
};

/// \p Words, with each `@FILE` replaced by what it holds.
Expected<std::vector<std::string>>
expandResponseFiles(ArrayRef<std::string> Words, StringRef Directory = "");

} // namespace gpuir

#endif // GPUIR_FRONTEND_RESPONSEFILES_H
