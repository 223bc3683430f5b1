#include "frontend/tool/Depfile.h"
#include "frontend/Files.h"
#include "frontend/cache/Dependencies.h"
#include <set>

using namespace llvm;

namespace gpuir {

void Depfile::add(size_t JobIndex, StringRef Files) {
  Dependencies All = Dependencies::decode(Files);
  for (StringRef Path : All.filesRead())
    ByJob[JobIndex].push_back(Paths.insert(Path).first->getKey());
}

static std::string escape(StringRef Path) {
  std::string Escaped;
  for (char C : Path) {
    if (C == ' ' || C == '#' || C == '$')
      Escaped += C == '$' ? '$' : '\\';
    Escaped += C;
  }
  return Escaped;
}

std::string Depfile::format(const Plan &P) const {
  std::string Rules;
  for (const OutputFile &Output : P.Outputs) {
    std::set<std::string> Inputs = textFilesRead();
    // Build tools drop "folder/.." from a path, which is wrong where that is a
    // link.
    for (size_t Index : Output.Jobs)
      if (auto Own = ByJob.find(Index); Own != ByJob.end())
        for (StringRef Path : Own->second)
          Inputs.insert(Path.contains("/.") ? canonicalPath(Path) : Path.str());
    Rules += escape(Output.Path) + ":";
    for (const std::string &Path : Inputs)
      Rules += " \\\n  " + escape(Path);
    Rules += '\n';
  }
  return Rules;
}

} // namespace gpuir
