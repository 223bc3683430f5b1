// All that a run will do, decided before anything is compiled.

#ifndef GPUIR_FRONTEND_TOOL_PLAN_H
#define GPUIR_FRONTEND_TOOL_PLAN_H

#include "frontend/commands/Job.h"
#include "frontend/profile/Profile.h"
#include "frontend/tool/Options.h"
#include <deque>

namespace gpuir {

struct OutputFile {
  /// As the user would write it: relative to the working directory, or "-".
  std::string Path;
  /// Indices of the jobs whose units it holds.
  std::vector<size_t> Jobs;
};

struct Plan {
  /// The jobs point into this.
  std::deque<Profile> Profiles;
  std::vector<Job> Jobs;
  std::vector<OutputFile> Outputs;
  OutputOptions Emit;
};

/// Fails if the call is wrong. What is wrong with one source is its job's
/// Problem.
Expected<Plan> makePlan(const Options &O);

/// A shell command that has gpuir compile \p J's source alone, as this run
/// does.
std::string commandToRepeat(const Job &J, const Options &O);

/// Fills in \p P's outputs. In Outputs.cpp.
Error planOutputs(Plan &P, const Options &O);

} // namespace gpuir

#endif // GPUIR_FRONTEND_TOOL_PLAN_H
