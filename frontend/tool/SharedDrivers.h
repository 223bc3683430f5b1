// One run of Clang's driver for all the jobs whose commands have one form.

#ifndef GPUIR_FRONTEND_TOOL_SHAREDDRIVERS_H
#define GPUIR_FRONTEND_TOOL_SHAREDDRIVERS_H

#include "frontend/commands/Job.h"
#include "frontend/compile/Driver.h"
#include "frontend/workers/Workers.h"

namespace gpuir {

class SharedDrivers {
public:
  /// Runs the driver, in workers, on each form that two or more of \p Jobs
  /// have.
  void run(ArrayRef<Job *> Jobs, const WorkerOptions &Workers);

  /// Null if \p J is to run the driver for itself.
  const SharedJobs *find(const Job &J) const;

private:
  /// By the form's words.
  std::map<std::vector<std::string>, SharedJobs> Answers;
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_TOOL_SHAREDDRIVERS_H
