#include "codegen/passes/PrintfFormat.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gpuir {

Expected<std::vector<FormatPiece>> parseFormat(StringRef Format) {
  std::vector<FormatPiece> Pieces(1);
  while (!Format.empty()) {
    FormatPiece &Piece = Pieces.back();
    if (Format.front() != '%' || Format.starts_with("%%")) {
      size_t Length = Format.front() == '%' ? 2 : 1;
      Piece.Text += Format.take_front(Length);
      Format = Format.drop_front(Length);
      continue;
    }
    StringRef Start = Format;
    Format = Format.drop_front();
    Piece.Options = Format.take_while(
        [](char C) { return isDigit(C) || StringRef("-+ #.").contains(C); });
    Format = Format.drop_front(Piece.Options.size());
    bool BadVector = Format.consume_front("v") &&
                     (Format.consumeInteger(10, Piece.Elements) ||
                      !is_contained({2U, 3U, 4U, 8U, 16U}, Piece.Elements));
    for (auto [Modifier, Bits] : {std::pair("hh", 8U),
                                  {"hl", 32U},
                                  {"h", 16U},
                                  {"ll", 64U},
                                  {"l", 64U}})
      if (Piece.Bits == 0 && Format.consume_front(Modifier))
        Piece.Bits = Bits;
    if (BadVector || Format.empty() ||
        !StringRef(Piece.Elements == 1 ? "diouxXfFeEgGaAcsp" : "diouxXfFeEgGaA")
             .contains(Format.front()))
      return fail("'" + Start.take_front(Start.size() - Format.size() + 1) +
                  "' is no conversion of OpenCL's printf");
    Piece.Conversion = Format.front();
    Format = Format.drop_front();
    Pieces.emplace_back();
  }
  return Pieces;
}

} // namespace gpuir
