#include "frontend/engine/Verify.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gpuir {

/// A message about a header comes after the chain of includes.
static StringRef firstMessage(StringRef Lines) {
  while (Lines.starts_with("In file included from "))
    Lines = Lines.split('\n').second;
  return Lines.split('\n').first;
}

static std::string firstDifferentLine(StringRef Normal, StringRef Plain) {
  for (;;) {
    auto [Own, OwnRest] = Normal.split('\n');
    auto [Other, OtherRest] = Plain.split('\n');
    if (Own != Other && firstMessage(Normal) != firstMessage(Plain))
      std::tie(Own, Other) =
          std::pair(firstMessage(Normal), firstMessage(Plain));
    if (Own != Other || (OwnRest.empty() && OtherRest.empty()))
      return ("\n  with shortcuts: " + Own + "\n  without:        " + Other)
          .str();
    Normal = OwnRest;
    Plain = OtherRest;
  }
}

std::string describeDifference(const TaskResult &Normal,
                               const TaskResult &Plain) {
  if (Normal.Diagnostics != Plain.Diagnostics)
    return "the diagnostics differ" +
           firstDifferentLine(Normal.Diagnostics, Plain.Diagnostics);
  if (Normal.Bytes != Plain.Bytes)
    return "the bytes differ" +
           (StringRef(Normal.Bytes).contains('\0')
                ? ""
                : firstDifferentLine(Normal.Bytes, Plain.Bytes));
  return serialize(Normal) == serialize(Plain) ? "" : "the report differs";
}

} // namespace gpuir
