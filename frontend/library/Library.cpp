// This file is linked into other people's programs, so it uses nothing of LLVM.

#include "gpuir/gpuir.h"
#include <cerrno>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <spawn.h>
#include <sstream>
#include <sys/wait.h>
#include <unistd.h>

namespace fs = std::filesystem;

namespace gpuir {

static Result failure(const std::string &Why) {
  return {.Diagnostics = "gpuir: error: " + Why + "\n"};
}

static std::string read(const fs::path &Path) {
  std::ostringstream Contents;
  Contents << std::ifstream(Path, std::ios::binary).rdbuf();
  return Contents.str();
}

static bool write(const fs::path &Folder, const std::string &Name,
                  const std::string &Contents) {
  fs::path Relative = fs::path(Name).lexically_normal();
  if (Relative.empty() || Relative.is_absolute() || *Relative.begin() == "..")
    return false;
  std::error_code Ignored;
  fs::create_directories((Folder / Relative).parent_path(), Ignored);
  return bool(std::ofstream(Folder / Relative, std::ios::binary)
              << Contents << std::flush);
}

/// Returns 0 once the program has ended, or why it could not be started.
static int run(std::vector<std::string> Words, const fs::path &Log) {
  std::vector<char *> Arguments;
  for (std::string &Word : Words)
    Arguments.push_back(Word.data());
  Arguments.push_back(nullptr);
  posix_spawn_file_actions_t Files;
  posix_spawn_file_actions_init(&Files);
  posix_spawn_file_actions_addopen(&Files, STDERR_FILENO, Log.c_str(),
                                   O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&Files, STDERR_FILENO, STDOUT_FILENO);
  pid_t Child = 0;
  int Problem = posix_spawnp(&Child, Arguments.front(), &Files, nullptr,
                             Arguments.data(), environ);
  posix_spawn_file_actions_destroy(&Files);
  // The status is no guide, since the caller may ignore SIGCHLD. The report is.
  while (Problem == 0 && waitpid(Child, nullptr, 0) < 0 && errno == EINTR) {
  }
  return Problem;
}

static Result compileIn(const fs::path &Scratch, const Request &What) {
  fs::path Sources = Scratch / "sources";
  std::map<std::string, std::string> Files = What.Headers;
  Files[What.Name] = What.Source;
  for (const auto &[Name, Contents] : Files)
    if (!write(Sources, Name, Contents))
      return failure("cannot make a file named '" + Name + "' in " +
                     Sources.string());

  // The scratch folder must leave no trace in the module, nor results in the
  // cache.
  std::vector<std::string> Words = {What.Program,
                                    Sources / What.Name,
                                    "--stable-names",
                                    "--root",
                                    Sources,
                                    "--cache=headers",
                                    "--profile",
                                    What.Profile,
                                    "--emit",
                                    What.Emit,
                                    "-o",
                                    Scratch / "module",
                                    "--report",
                                    Scratch / "report"};
  Words.insert(Words.end(), What.Options.begin(), What.Options.end());
  Words.emplace_back("--");
  Words.insert(Words.end(), What.Flags.begin(), What.Flags.end());
  if (int Problem = run(Words, Scratch / "log"))
    return failure("cannot run " + What.Program + ": " +
                   std::generic_category().message(Problem));

  Result Made = {.Diagnostics = read(Scratch / "log")};
  std::string Prefix = Sources / "";
  for (size_t At = 0;
       (At = Made.Diagnostics.find(Prefix, At)) != std::string::npos;)
    Made.Diagnostics.erase(At, Prefix.size());
  auto Report = nlohmann::json::parse(read(Scratch / "report"), nullptr,
                                      /*allow_exceptions=*/false);
  if (!Report.is_object() || Report["units"][0]["status"] != "ok")
    return Made;
  Made.Succeeded = true;
  Made.Module = read(Scratch / "module");
  for (const nlohmann::json &Kernel : Report["units"][0]["kernels"])
    Made.Kernels.push_back({Kernel["name"], Kernel["source_name"]});
  return Made;
}

Result compile(const Request &What) {
  std::error_code Ignored;
  std::string Scratch =
      fs::canonical(fs::temp_directory_path(Ignored), Ignored) / "gpuir-XXXXXX";
  if (!mkdtemp(Scratch.data()))
    return failure("cannot create " + Scratch + ": " +
                   std::generic_category().message(errno));
  Result Made = compileIn(Scratch, What);
  fs::remove_all(Scratch, Ignored);
  return Made;
}

} // namespace gpuir
