#include "frontend/ResponseFiles.h"
#include "frontend/Files.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace gpuir {

static constexpr size_t MaxDepth = 32;
/// Without these, a few files that each name the next twice would take for
/// ever.
static constexpr size_t MaxFiles = 10'000;

Error ResponseFileReader::read(StringRef Name,
                               function_ref<Error(ArrayRef<std::string>)> Use) {
  std::string Path = canonicalPath(Name, Directory);
  if (is_contained(Open, Path))
    return fail("the response file " + Path + " includes itself");
  if (Open.size() == MaxDepth)
    return fail("response files are nested more than " + Twine(MaxDepth) +
                " deep");
  if (++Files > MaxFiles || Bytes > LargestText)
    return fail("the command has more than " + Twine(MaxFiles) +
                " response files, or more than " + Twine(LargestText >> 20) +
                " MiB in them");
  if (!sys::fs::exists(Path))
    return fail("cannot read the response file " + Name +
                "; the build may have to run once to write it");
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  Bytes += Text->size();

  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(*Text, Saver, Words);
  Open.push_back(Path);
  Error E = Use(std::vector<std::string>(Words.begin(), Words.end()));
  Open.pop_back();
  return E;
}

Expected<std::vector<std::string>>
expandResponseFiles(ArrayRef<std::string> Words, StringRef Directory) {
  ResponseFileReader Reader(Directory);
  std::vector<std::string> Expanded;
  std::function<Error(ArrayRef<std::string>)> Expand =
      [&](ArrayRef<std::string> More) -> Error {
    for (StringRef Word : More)
      if (!Word.consume_front("@"))
        Expanded.emplace_back(Word);
      else if (Error E = Reader.read(Word, Expand))
        return E;
    return Error::success();
  };
  if (Error E = Expand(Words))
    return E;
  return Expanded;
}

} // namespace gpuir
