// What the parent works out before it starts workers, so that they repeat no
// work.

#ifndef GPUIR_FRONTEND_TOOL_SCHEDULE_H
#define GPUIR_FRONTEND_TOOL_SCHEDULE_H

#include "frontend/tool/Plan.h"

namespace gpuir {

/// All that decides the result of a job, but for the files that it reads.
class TaskDescriber {
public:
  TaskDescriber(const Plan &P, const Options &O);
  std::string operator()(const Job &J) const;

private:
  std::string Common;
  std::map<const Profile *, std::string> Profiles;
};

/// Tells each of \p Jobs, which are about to be compiled, where its chain of
/// preambles is to have links.
void planPreambles(ArrayRef<Job *> Jobs);

/// The groups of two or more among \p Jobs that have the same OpenMP host pass,
/// as indices.
std::vector<std::vector<size_t>> groupByHostPass(ArrayRef<Job *> Jobs);

} // namespace gpuir

#endif // GPUIR_FRONTEND_TOOL_SCHEDULE_H
