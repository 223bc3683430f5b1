#include "frontend/tool/SharedDrivers.h"
#include "frontend/cache/Fields.h"

using namespace llvm;

namespace gpuir {

static std::vector<std::string> formOf(const Job &J) {
  if (J.Lang == Language::IR)
    return {};
  return CommandForm(J.ClangCommand, J.Directory).words();
}

void SharedDrivers::run(ArrayRef<Job *> Jobs, const WorkerOptions &Workers) {
  std::map<std::vector<std::string>, unsigned> Users;
  std::vector<std::vector<std::string>> Forms;
  for (const Job *J : Jobs)
    if (std::vector<std::string> Form = formOf(*J);
        !Form.empty() && ++Users[Form] == 2)
      Forms.push_back(std::move(Form));

  runInWorkers(
      Forms.size(), Workers,
      [&](size_t Task) {
        std::optional<SharedJobs> Shared = runDriverOnForm(Forms[Task]);
        return Shared ? encodeFields(Shared->Jobs, Shared->Files.encode()) : "";
      },
      [&](size_t Task, const WorkerResult &Worker) {
        // If the driver has anything to say, each unit is to hear it.
        FrontendJobs Made;
        if (StringRef Files; Worker.Accident.empty() && Worker.Log.empty() &&
                             decodeFields(Worker.Reply, Made, Files))
          Answers[Forms[Task]] = {std::move(Made), Dependencies::decode(Files)};
      });
}

const SharedJobs *SharedDrivers::find(const Job &J) const {
  auto Answer = Answers.find(formOf(J));
  return Answer == Answers.end() ? nullptr : &Answer->second;
}

} // namespace gpuir
