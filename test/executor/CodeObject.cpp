#include "test/executor/CodeObject.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELF.h"

using namespace llvm;

namespace gpuir::executor {

Error CodeObject::load(StringRef Bytes) {
  auto File = object::ELF64LEFile::create(Bytes);
  if (!File)
    return File.takeError();
  Error Broken = Error::success();
  bool Found = false;
  for (const auto &Section : cantFail(File->sections()))
    if (Section.sh_type == ELF::SHT_NOTE)
      for (const auto &Note : File->notes(Section, Broken))
        if (Note.getType() == ELF::NT_AMDGPU_METADATA)
          Found = Metadata.readFromBlob(Note.getDescAsStringRef(4),
                                        /*Multi=*/false);
  if (Broken || Found)
    return Broken;
  return fail("the code object has no metadata");
}

unsigned CodeObject::waveSize() {
  msgpack::ArrayDocNode Kernels = list("amdhsa.kernels");
  return Kernels.empty() ? 64
                         : Kernels[0].getMap()[".wavefront_size"].getUInt();
}

/// Zero for what no test needs, such as the queue.
static uint64_t hiddenValue(StringRef Kind, const Range &Grid) {
  if (Kind == "grid_dims")
    return Grid.Dimensions;
  auto [Name, Axis] = Kind.rsplit('_');
  size_t Dim = Axis.size() == 1 ? StringRef("xyz").find(Axis) : StringRef::npos;
  if (Dim == StringRef::npos)
    return 0;
  if (Name == "global_offset")
    return Grid.Offset[Dim];
  if (Name == "group_size")
    return Grid.Local[Dim];
  return Name == "block_count" ? Grid.Global[Dim] / Grid.Local[Dim]
                               : Grid.Global[Dim] % Grid.Local[Dim];
}

Expected<ArgumentSegment> CodeObject::layOut(StringRef Kernel,
                                             const Range &Grid,
                                             ArrayRef<Argument> Arguments,
                                             uint32_t LocalAddress) {
  msgpack::ArrayDocNode Kernels = list("amdhsa.kernels");
  auto Entry = find_if(Kernels, [&](msgpack::DocNode &K) {
    return K.getMap()[".name"].getString() == Kernel;
  });
  if (Entry == Kernels.end())
    return fail("the code object lacks the kernel " + Kernel);
  PrintfBuffer.assign(1 << 16, 0);
  PrintfBuffer[1] = PrintfBuffer.size() * sizeof(uint32_t);

  // What the metadata does not list, a runtime need not set.
  ArgumentSegment Segment;
  Segment.Bytes.assign(Entry->getMap()[".kernarg_segment_size"].getUInt() + 256,
                       '\xCD');
  for (msgpack::DocNode &Node :
       Entry->getMap()[".args"].getArray(/*Convert=*/true)) {
    size_t Offset = Node.getMap()[".offset"].getUInt();
    size_t Size = Node.getMap()[".size"].getUInt();
    StringRef Kind = Node.getMap()[".value_kind"].getString();
    std::string Value;
    if (Kind.consume_front("hidden_")) {
      Value = Kind == "printf_buffer" ? bytesOf(PrintfBuffer.data())
                                      : bytesOf(hiddenValue(Kind, Grid));
    } else {
      if (Segment.Offsets.size() == Arguments.size())
        return fail("the kernel takes more arguments");
      const Argument &A = Arguments[Segment.Offsets.size()];
      Value = A.LocalSize ? bytesOf(LocalAddress) : A.Bytes;
      LocalAddress += alignTo(A.LocalSize, 128);
      Segment.Offsets.push_back(Offset);
      Segment.HiddenOffset = alignTo(Offset + Size, 8);
    }
    Value.resize(Size);
    Segment.Bytes.replace(Offset, Size, Value);
  }

  Segment.Packet[1] = Grid.Dimensions;
  for (unsigned Dim = 0; Dim != 3; ++Dim) {
    Segment.Packet[2 + Dim] = Grid.Local[Dim];
    Segment.Packet[6 + 2 * Dim] = Grid.Global[Dim];
    Segment.Packet[7 + 2 * Dim] = Grid.Global[Dim] >> 16;
  }
  return Segment;
}

/// A format is "id:count:size:...:text". A record is an id and the arguments.
void CodeObject::flushPrintf() {
  ArrayRef<uint32_t> Words =
      ArrayRef(PrintfBuffer).slice(2, PrintfBuffer[0] / 4);
  while (!Words.empty()) {
    msgpack::ArrayDocNode Formats = list("amdhsa.printf");
    std::string Id = utostr(Words.consume_front()) + ":";
    auto Entry = find_if(Formats, [&](msgpack::DocNode &F) {
      return F.getString().starts_with(Id);
    });
    if (Entry == Formats.end())
      report_fatal_error("a printf record has an unknown format");
    StringRef Format = Entry->getString().drop_front(Id.size());
    auto Number = [&] {
      unsigned Value = 0;
      Format.consumeInteger(10, Value);
      Format = Format.drop_front();
      return Value;
    };
    unsigned Bytes = 0;
    for (unsigned Count = Number(); Count != 0; --Count)
      Bytes += Number();
    outs() << "record " << Format;
    for (unsigned I = 0; I != Bytes / 4; ++I)
      outs() << ' ' << utohexstr(Words.consume_front(), /*LowerCase=*/true);
    outs() << '\n';
  }
}

} // namespace gpuir::executor
