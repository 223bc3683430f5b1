#include "test/executor/Cases.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>
#include <cstring>

using namespace llvm;

namespace gpuir::executor {

using Words = ArrayRef<StringRef>;

static const fltSemantics &semanticsOf(const ValueType &Type) {
  return Type.Bytes == 2   ? APFloat::IEEEhalf()
         : Type.Bytes == 4 ? APFloat::IEEEsingle()
                           : APFloat::IEEEdouble();
}

static Expected<ValueType> parseType(StringRef Name) {
  ValueType Type;
  StringRef Scalar = Name.take_while(isAlpha);
  to_integer(Name.drop_front(Scalar.size()), Type.Elements, 10);
  Type.Is = Scalar.consume_front("u") ? ValueType::Kind::Unsigned
                                      : ValueType::Kind::Signed;
  static constexpr StringRef Scalars[] = {"char", "short", "int",   "long",
                                          "",     "half",  "float", "double"};
  size_t Index = find(Scalars, Scalar) - std::begin(Scalars);
  if (Scalar.empty() || Index == std::size(Scalars))
    return fail("unknown type '" + Name + "'");
  if (Index > 4)
    Type.Is = ValueType::Kind::Real;
  Type.Bytes = 1 << Index % 4;
  return Type;
}

static Expected<uint64_t> parseScalar(const std::string &Text,
                                      const ValueType &Type) {
  char *End = nullptr;
  uint64_t Bits = 0;
  if (Type.Is == ValueType::Kind::Real) {
    APFloat Value(std::strtod(Text.c_str(), &End));
    bool Inexact = false;
    Value.convert(semanticsOf(Type), APFloat::rmNearestTiesToEven, &Inexact);
    Bits = Value.bitcastToAPInt().getZExtValue();
  } else {
    Bits = std::strtoull(Text.c_str(), &End,
                         StringRef(Text).contains_insensitive('x') ? 16 : 10);
  }
  if (*End != 0)
    return fail("'" + Text + "' is no number");
  return Bits;
}

/// Reads \p Count values of the argument's type, and what follows them.
static Error parseValues(Words &Rest, size_t Count, CaseArgument &A) {
  const ValueType &Type = A.Type;
  A.Bytes.assign(Count * Type.slots() * Type.Bytes, 0);
  StringRef Mode = !Rest.empty() && is_contained({"null", "random", "repeat"},
                                                 Rest.front().lower())
                       ? Rest.consume_front()
                       : "";
  Words Values = Rest.take_until([](StringRef Word) {
    return Word == "tolerance" || Word.starts_with("image_");
  });
  Rest = Rest.drop_front(Values.size());
  if (Mode.equals_insensitive("null"))
    A.Is = CaseArgument::Kind::Null;
  else if (!Mode.equals_insensitive("random") &&
           (Values.empty() ||
            (Mode.empty() && Values.size() != Count * Type.Elements)))
    return fail(Twine(Values.size()) + " values where " +
                Twine(Count * Type.Elements) + " belong");

  for (size_t I = 0; I != Count * Type.Elements; ++I) {
    Expected<uint64_t> Bits =
        Values.empty() ? I * 0x9E3779B1
                       : parseScalar(Values[I % Values.size()].str(), Type);
    if (!Bits)
      return Bits.takeError();
    std::memcpy(
        &A.Bytes[(I / Type.Elements * Type.slots() + I % Type.Elements) *
                 Type.Bytes],
        &*Bits, Type.Bytes);
  }
  if (const auto *Found = find(Rest, "tolerance"); Rest.end() - Found >= 2) {
    to_float(Found[1], A.Tolerance);
    A.InUlps = Rest.back() == "ulp";
  }
  return Error::success();
}

/// The word after \p Key.
static StringRef valueOf(Words All, StringRef Key) {
  const auto *Found = find(All, Key);
  return All.end() - Found >= 2 ? Found[1] : "";
}

/// The place of \p Key's value among \p Names.
static uint32_t numberOf(Words All, StringRef Key, Words Names) {
  return find(Names, valueOf(All, Key).upper()) - Names.begin();
}

static Error parseImage(Words Rest, CaseArgument &A) {
  struct {
    uint32_t Size[3] = {1, 1, 1};
    uint32_t Order = 0, Type = 0, Reserved = 0;
    uint64_t RowPitch = 0, SlicePitch = 0;
  } Layout;
  for (auto [Size, Key] :
       zip(Layout.Size, Words{"image_width", "image_height", "image_depth"}))
    to_integer(valueOf(Rest, Key), Size, 10);
  Layout.Order = 0x10B0 + numberOf(Rest, "image_channel_order",
                                   {"R", "A", "RG", "RA", "RGB", "RGBA", "BGRA",
                                    "ARGB", "INTENSITY", "LUMINANCE"});
  Layout.Type =
      0x10D0 +
      numberOf(Rest, "image_channel_data_type",
               {"SNORM_INT8", "SNORM_INT16", "UNORM_INT8", "UNORM_INT16",
                "UNORM_SHORT_565", "UNORM_SHORT_555", "UNORM_INT_101010",
                "SIGNED_INT8", "SIGNED_INT16", "SIGNED_INT32", "UNSIGNED_INT8",
                "UNSIGNED_INT16", "UNSIGNED_INT32", "HALF_FLOAT", "FLOAT"});
  Layout.RowPitch = uint64_t(Layout.Size[0]) * A.Type.slots() * A.Type.Bytes;
  Layout.SlicePitch = Layout.RowPitch * Layout.Size[1];
  A.Is = CaseArgument::Kind::Image;
  A.Descriptor = bytesOf(Layout);
  return parseValues(
      Rest, size_t(Layout.Size[0]) * Layout.Size[1] * Layout.Size[2], A);
}

static Error parseArgument(Words Rest,
                           std::map<unsigned, CaseArgument> &Arguments) {
  unsigned Index = 0;
  if (Rest.size() < 3 || !to_integer(Rest.consume_front(), Index, 10))
    return fail("an argument is an index, a type and values");
  CaseArgument &A = Arguments[Index] = {};
  StringRef Kind = Rest.front();
  if (Kind == "sampler") {
    A.Bytes = bytesOf<uint64_t>(
        is_contained({"1", "true"}, valueOf(Rest, "normalized_coords")) |
        numberOf(
            Rest, "addressing_mode",
            {"NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT", "MIRRORED_REPEAT"})
            << 1 |
        (numberOf(Rest, "filter_mode", {"NEAREST", "LINEAR"}) + 1) << 4);
    return Error::success();
  }
  if (Kind == "buffer" || Kind == "image")
    Rest.consume_front();
  auto [Name, Length] = Rest.consume_front().rtrim(']').split('[');
  if (Error E = parseType(Name).moveInto(A.Type))
    return E;
  if (Kind == "image")
    return parseImage(Rest, A);
  size_t Count = 1;
  if (to_integer(Length, Count, 10))
    A.Is = CaseArgument::Kind::Buffer;
  return parseValues(Rest, Count, A);
}

static Error parseSetting(StringRef Key, StringRef Value, Case &C) {
  SmallVector<StringRef> Parts;
  SplitString(Value, Parts);
  if (Key == "arg_in" || Key == "arg_out")
    return parseArgument(Parts, Key == "arg_in" ? C.Inputs : C.Outputs);
  if (Key == "name")
    C.Name = Value;
  else if (Key == "kernel_name")
    C.Kernel = Value;
  else if (Key == "expect_test_fail")
    C.ExpectsFailure = Value == "true";
  else if (Key == "dimensions")
    to_integer(Value, C.Grid.Dimensions, 10);
  for (auto [Name, Sizes] : {std::pair("global_size", &C.Grid.Global),
                             {"local_size", &C.Grid.Local},
                             {"global_offset", &C.Grid.Offset}})
    if (Key == Name)
      for (auto [Size, Text] : zip(*Sizes, Parts))
        if (!to_integer(Text, Size, 10))
          Size = 0;
  return Error::success();
}

Expected<std::vector<Case>> parseCases(StringRef Source) {
  // The settings under [config] are the defaults of every test.
  std::vector<Case> Cases(1);
  std::string Pending;
  for (StringRef Line :
       split(Source.split("/*!").second.split("!*/").first, '\n')) {
    Line = Line.split('#').first.trim();
    bool Continues = Line.consume_back("\\");
    Pending += " " + Line.str();
    if (Continues)
      continue;
    auto [Key, Value] = StringRef(Pending).split(':');
    if (Key.trim() == "[test]")
      Cases.push_back(Case(Cases.front()));
    else if (Error E = parseSetting(Key.trim(), Value.trim(), Cases.back()))
      return fail(Cases.back().Name + ": " + toString(std::move(E)));
    Pending.clear();
  }
  Cases.erase(Cases.begin());
  return Cases;
}

static std::string differs(const CaseArgument &A, const APInt &Wanted,
                           const APInt &Got) {
  if (A.Type.Is != ValueType::Kind::Real) {
    bool IsSigned = A.Type.Is == ValueType::Kind::Signed;
    APInt Distance =
        IsSigned ? APIntOps::abds(Wanted, Got) : APIntOps::abdu(Wanted, Got);
    return Distance.roundToDouble(false) <= A.Tolerance
               ? ""
               : toString(Got, 10, IsSigned) + ", not " +
                     toString(Wanted, 10, IsSigned);
  }
  APFloat Exact(semanticsOf(A.Type), Wanted);
  double X = Exact.convertToDouble();
  double Y = APFloat(semanticsOf(A.Type), Got).convertToDouble();
  APFloat Next = abs(Exact);
  Next.next(/*nextDown=*/Exact.isLargest());
  double Unit = A.InUlps ? std::fabs(Next.convertToDouble() - std::fabs(X)) : 1;
  bool Agrees = X == Y || (std::isnan(X) && std::isnan(Y)) ||
                std::fabs(X - Y) <= A.Tolerance * Unit;
  return Agrees ? "" : formatv("{0:e9}, not {1:e9}", Y, X).str();
}

std::string CaseArgument::compare(StringRef Actual) const {
  for (size_t I = 0; I != Bytes.size() / Type.Bytes; ++I) {
    auto Element = [&](StringRef All) {
      uint64_t Bits = 0;
      std::memcpy(&Bits, All.data() + I * Type.Bytes, Type.Bytes);
      return APInt(Type.Bytes * 8, Bits);
    };
    if (I % Type.slots() < Type.Elements)
      if (std::string How = differs(*this, Element(Bytes), Element(Actual));
          !How.empty())
        return "element " + utostr(I) + " is " + How;
  }
  return "";
}

} // namespace gpuir::executor
