#include "frontend/compile/CommandForm.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gpuir {

CommandForm::CommandForm(ArrayRef<std::string> Command, StringRef Directory) {
  if (any_of(Command, hasBlank))
    return;
  for (auto [Index, Word] : enumerate(Command.drop_back())) {
    Words.push_back(Word);
    // -I- is an option of its own.
    for (StringRef Option : {"-D", "-U", "-I", "-cuid="})
      if (StringRef Value = Word;
          Value.consume_front(Option) && !Value.empty() && Value != "-") {
        std::string Blank = "\1" + utostr(Index);
        Values[Blank] = Value;
        Words.back() = (Option + Blank).str();
      }
  }
  StringRef Source = Command.back();
  std::string Name = ("\1name" + sys::path::extension(Source)).str();
  Words.push_back("\1source/" + Name);
  Values[Words.back()] = Source;
  Values[Name] = sys::path::filename(Source);
  Values[DirectoryBlank] = Directory;
}

std::optional<std::vector<std::string>>
CommandForm::fillIn(ArrayRef<std::string> Arguments) const {
  std::vector<std::string> Filled;
  for (StringRef Argument : Arguments) {
    StringRef Option = Argument.take_until([](char C) { return C == '\1'; });
    Filled.push_back(Option.str());
    if (Option == Argument)
      continue;
    // Where the driver records a whole command, it has escaped the words.
    auto Value = Values.find(Argument.drop_front(Option.size()));
    if (Value == Values.end() || Option.contains(' '))
      return std::nullopt;
    Filled.back() += Value->second;
  }
  return Filled;
}

} // namespace gpuir
