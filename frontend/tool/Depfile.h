// --depfile: Make rules that say which files each output was made from.

#ifndef GPUIR_FRONTEND_TOOL_DEPFILE_H
#define GPUIR_FRONTEND_TOOL_DEPFILE_H

#include "frontend/tool/Plan.h"
#include "llvm/ADT/StringSet.h"

namespace gpuir {

class Depfile {
public:
  /// \p Files are the encoded Dependencies of a job.
  void add(size_t JobIndex, StringRef Files);

  /// Every output also depends on the profiles, maps and database that the run
  /// has read.
  std::string format(const Plan &P) const;

private:
  llvm::StringSet<> Paths;
  std::map<size_t, std::vector<StringRef>> ByJob;
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_TOOL_DEPFILE_H
