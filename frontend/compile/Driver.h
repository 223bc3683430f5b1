// Clang's driver, run in this process. ClangTool is no help here: it runs just
// one job of an offloading command.

#ifndef GPUIR_FRONTEND_COMPILE_DRIVER_H
#define GPUIR_FRONTEND_COMPILE_DRIVER_H

#include "frontend/cache/Dependencies.h"
#include "frontend/compile/CommandForm.h"

namespace gpuir {

/// The arguments for each pass of the front end, but for its intermediate and
/// output files.
using FrontendJobs = std::vector<std::vector<std::string>>;

/// Prints the driver's diagnostics, as being about \p Subject.
Expected<FrontendJobs>
runDriver(ArrayRef<std::string> Command, StringRef Subject,
          llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

/// What the driver has made of a CommandForm, and has read for that.
struct SharedJobs {
  FrontendJobs Jobs;
  Dependencies Files;

  /// The jobs for one command, if the form has been enough to tell.
  std::optional<FrontendJobs> fillIn(const CommandForm &Form) const;
};

/// Gives nothing if the driver fails, or looks at a file that depends on the
/// blanks.
std::optional<SharedJobs> runDriverOnForm(ArrayRef<std::string> Form);

} // namespace gpuir

#endif // GPUIR_FRONTEND_COMPILE_DRIVER_H
