#include "codegen/mangling/MangledName.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/ItaniumDemangle.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using itanium_demangle::Node;

namespace gpuir {
namespace {

class NodeAllocator {
public:
  void reset() { Memory.Reset(); }
  template <typename T, typename... Args> T *makeNode(Args &&...Values) {
    return new (Memory.Allocate<T>()) T(std::forward<Args>(Values)...);
  }
  void *allocateNodeArray(size_t Size) {
    return static_cast<void *>(Memory.Allocate<Node *>(Size));
  }

private:
  BumpPtrAllocator Memory;
};

/// A vendor qualifier in a name, or the place where an unspelled one belongs.
struct Site {
  size_t Length = 0;
  StringRef Qualifier;
};

/// LLVM's parser, extended by what Clang does with address spaces, and made to
/// remember where it saw them.
class QualifierFinder
    : public itanium_demangle::AbstractManglingParser<QualifierFinder,
                                                      NodeAllocator> {
  using Base = AbstractManglingParser<QualifierFinder, NodeAllocator>;

public:
  /// With \p PointersHaveSpaces, a pointee without a qualifier is a site too.
  QualifierFinder(StringRef Text, bool PointersHaveSpaces)
      : Base(nullptr, nullptr), Text(Text), Scratch(Text),
        PointersHaveSpaces(PointersHaveSpaces) {}

  /// By offset in the text.
  std::map<size_t, Site> Sites;
  /// Whether a name has a scope or template arguments.
  bool SawCPlusPlus = false;

  /// Parses the name whose "_Z" is at \p Offset, and moves \p Offset past it.
  Node *parseAt(size_t &Offset) {
    size_t End = std::min(Text.find_first_of(": ", Offset), Text.size());
    reset(Scratch.data() + Offset + 2, Scratch.data() + End);
    Node *Encoding = parseEncoding();
    Offset = offset();
    return Encoding;
  }

  // The base class calls these in place of its own.
  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method)

  Node *parseType() {
    SaveAndRestore Nesting(Depth, Depth + 1);
    if (Depth > MaxDepth)
      return nullptr;
    if (PointersHaveSpaces && StringRef("PRO").contains(look()))
      return parsePointer();
    return Base::parseType();
  }

  Node *parseQualifiedType() {
    bool IsSpace = noteQualifier() != 0;
    Node *Type = Base::parseQualifiedType();
    if (IsSpace)
      InAddressSpace.insert(Type);
    return Type;
  }

  /// Clang puts the address space of `this` between the 'N' and the name.
  Node *parseNestedName(NameState *State) {
    SawCPlusPlus = true;
    ++First;
    size_t Length = noteQualifier();
    // Hand the base class a name that starts after the qualifier.
    First += Length;
    --First;
    Scratch[offset()] = 'N';
    return Base::parseNestedName(State);
  }

  Node *parseTemplateArgs(bool TagTemplates = false) {
    SawCPlusPlus = true;
    return Base::parseTemplateArgs(TagTemplates);
  }

  /// An unspelled address space takes a slot, so a name may refer to more
  /// slots than it seems to have.
  Node *parseSubstitution() {
    const char *Start = First;
    if (Node *Known = Base::parseSubstitution())
      return Known;
    bool WellFormed = First - Start >= 2 && First[-1] == '_';
    return WellFormed ? make<itanium_demangle::NameType>("?") : nullptr;
  }

  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

private:
  static constexpr unsigned MaxDepth = 1024;

  size_t offset() const { return First - Scratch.data(); }

  /// Records the address-space qualifier at the cursor; returns its length.
  size_t noteQualifier() {
    StringRef Rest = Text.substr(offset(), numLeft());
    size_t Before = Rest.size();
    size_t Length = 0;
    if (!Rest.consume_front("U") || Rest.consumeInteger(10, Length) ||
        Length > Rest.size() || Rest.take_front(Length) == "_Atomic")
      return 0;
    Site &Found = Sites[offset()];
    Found = {Before - Rest.size() + Length, Rest.take_front(Length)};
    return Found.Length;
  }

  Node *parsePointer() {
    ++First;
    size_t PointeeOffset = offset();
    bool HasCVQualifiers = StringRef("rVK").contains(look());
    Node *Pointee = parseType();
    if (!Pointee)
      return nullptr;
    if (!InAddressSpace.contains(Pointee) &&
        Pointee->getKind() != Node::KFunctionType) {
      Sites.try_emplace(PointeeOffset);
      // All qualifiers of a type share one slot.
      if (!HasCVQualifiers) {
        Pointee = make<itanium_demangle::QualType>(Pointee,
                                                   itanium_demangle::QualNone);
        Subs.push_back(Pointee);
      }
      InAddressSpace.insert(Pointee);
    }
    Node *Pointer = make<itanium_demangle::PointerType>(Pointee);
    Subs.push_back(Pointer);
    return Pointer;
  }

  StringRef Text;
  std::string Scratch;
  bool PointersHaveSpaces;
  unsigned Depth = 0;
  SmallPtrSet<const Node *, 8> InAddressSpace;
};

} // namespace

static std::string token(StringRef Qualifier) {
  return Qualifier.empty() ? ""
                           : "U" + utostr(Qualifier.size()) + Qualifier.str();
}

/// Whether a mangled name can start at the "_Z" at \p Offset. Clang and LLVM
/// derive names such as `__const._Z1fv.x`, `p1 _ZTS1S`, `___Z1fv_block_invoke`.
static bool startsName(StringRef Text, size_t Offset) {
  StringRef Before = Text.take_front(Offset);
  return Before.empty() || Before == "__" ||
         StringRef(". ").contains(Before.back());
}

static Error findSites(QualifierFinder &Finder, StringRef Text) {
  for (size_t Offset = Text.find("_Z"); Offset != StringRef::npos;
       Offset = Text.find("_Z", Offset)) {
    if (!startsName(Text, Offset))
      ++Offset;
    else if (!Finder.parseAt(Offset))
      return fail("cannot read the mangled name '" + Text + "'");
  }
  return Error::success();
}

static Expected<std::string>
rewrite(StringRef Text, const std::map<size_t, Site> &Sites,
        function_ref<Expected<StringRef>(StringRef)> Replacement) {
  std::string Result;
  size_t Copied = 0;
  for (const auto &[Offset, Found] : Sites) {
    Expected<StringRef> Qualifier = Replacement(Found.Qualifier);
    if (!Qualifier)
      return Qualifier.takeError();
    Result += Text.slice(Copied, Offset);
    Result += token(*Qualifier);
    Copied = Offset + Found.Length;
  }
  return Result + Text.drop_front(Copied).str();
}

Expected<std::string> respell(StringRef Text, const AddressMap &Map) {
  bool MayChange = any_of(Map.Spellings, [&](const auto &Entry) {
    return Entry.first != Entry.second && Text.contains(Entry.first);
  });
  if (!MayChange)
    return Text.str();
  QualifierFinder Finder(Text, /*PointersHaveSpaces=*/false);
  if (Error E = findSites(Finder, Text))
    return E;
  return rewrite(Text, Finder.Sites,
                 [&](StringRef Qualifier) { return Map.spell(Qualifier); });
}

/// The logical qualifiers that \p Spelling may stand for.
static SmallVector<StringRef> meanings(StringRef Spelling, const Reading &How) {
  SmallVector<StringRef> Meanings;
  for (const auto &[Qualifier, Spelled] : How.From.Spellings)
    if (Spelled == Spelling && qualifier::isNumbered(Qualifier) != How.OpenCL &&
        !is_contained(How.Excluded, Qualifier))
      Meanings.push_back(Qualifier);
  if (is_contained(Meanings, How.Preferred))
    return {How.Preferred};
  // The two halves of global memory are an FPGA extension that GPUs fold away.
  if (is_contained(Meanings, qualifier::Global))
    erase_if(Meanings, [](StringRef Qualifier) {
      return Qualifier == qualifier::GlobalDevice ||
             Qualifier == qualifier::GlobalHost;
    });
  return Meanings;
}

/// Whether the map that \p How is headed for spells all \p Meanings as
/// \p Spelling.
static bool leavesNoTrace(StringRef Spelling, ArrayRef<StringRef> Meanings,
                          const Reading &How) {
  return How.To && all_of(Meanings, [&](StringRef Qualifier) {
           return How.To->spell(Qualifier) == Spelling;
         });
}

Expected<std::string> toLogical(StringRef Text, const Reading &How) {
  bool MayChange = any_of(How.From.Spellings, [&](const auto &Entry) {
    const auto &[Qualifier, Spelling] = Entry;
    return Qualifier != Spelling && Text.contains(Spelling) &&
           qualifier::isNumbered(Qualifier) != How.OpenCL;
  });
  if (!MayChange || !Text.contains("_Z"))
    return Text.str();

  SmallVector<StringRef> Unspelled = meanings("", How);
  QualifierFinder Finder(Text, How.OpenCL && !Unspelled.empty());
  if (Error E = findSites(Finder, Text))
    return E;
  if (How.CPlusPlus && Finder.SawCPlusPlus && !Unspelled.empty() &&
      !leavesNoTrace("", Unspelled, How))
    return fail("cannot read " + quoted(Text) + " in only one way: the '" +
                How.From.Name +
                "' map does not show whether a method or a template argument "
                "has an address space; compile its source with gpuir");

  return rewrite(
      Text, Finder.Sites, [&](StringRef Spelling) -> Expected<StringRef> {
        SmallVector<StringRef> Meanings = meanings(Spelling, How);
        if (Meanings.size() == 1)
          return Meanings.front();
        if (Meanings.empty() || leavesNoTrace(Spelling, Meanings, How))
          return Spelling;
        for (StringRef &Qualifier : Meanings)
          Qualifier.consume_front("CL");
        return fail("cannot read " + quoted(Text) + " in only one way: the '" +
                    How.From.Name + "' map spells " + join(Meanings, " and ") +
                    " alike; say which is meant with --assume-space");
      });
}

bool hasLogicalQualifier(StringRef Name) {
  if (!Name.contains("CL"))
    return false;
  QualifierFinder Finder(Name, /*PointersHaveSpaces=*/false);
  consumeError(findSites(Finder, Name));
  return any_of(Finder.Sites, [](const auto &Entry) {
    return Entry.second.Qualifier.starts_with("CL");
  });
}

std::string demangle(StringRef Name) {
  if (!Name.starts_with("_Z"))
    return Name.str();
  QualifierFinder Finder(Name, /*PointersHaveSpaces=*/false);
  size_t End = 0;
  const Node *Encoding = Finder.parseAt(End);
  if (!Encoding)
    return Name.str();

  itanium_demangle::OutputBuffer Buffer;
  Encoding->print(Buffer);
  std::string Result{std::string_view(Buffer)};
  std::free(Buffer.getBuffer());
  // The qualifier of `this` follows "_ZN".
  if (auto This = Finder.Sites.find(3);
      This != Finder.Sites.end() && Name.starts_with("_ZN"))
    Result += " " + This->second.Qualifier.str();
  return Result + Name.drop_front(End).str();
}

} // namespace gpuir
