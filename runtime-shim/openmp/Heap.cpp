// malloc() and free() for amdgcn, whose driver has none.
//
// Blocks have sizes that are powers of two, and a free one waits in the list
// for its size. No thread ever waits for another, since it might be of its own
// wave.

#include "ABI.h"

using namespace gpuir;

namespace {
/// The unit of the heap, and the header of a block.
struct alignas(16) Cell {
  /// The block has 2^Order cells.
  uint32_t Order;
  /// While it is free, the number of the next in its list.
  uint32_t Next;
};
} // namespace

/// 8 MiB, like the default of NVIDIA's driver.
constexpr uint32_t MaxOrder = 19;
/// Cells are numbered from 1, so that 0 ends a list.
static Cell Cells[1 + (1 << MaxOrder)];
static uint32_t CellsUsed;
/// The first block of each list, below a count of changes: with it, a list that
/// has come to start with the same block again is seen to have changed.
static uint64_t FreeLists[MaxOrder + 1];

static bool setFirst(uint32_t Order, uint64_t &Seen, uint32_t First) {
  return gpu::replace<gpu::Device>(&FreeLists[Order], Seen,
                                   ((Seen >> 32) + 1) << 32 | First);
}

static uint32_t takeFree(uint32_t Order) {
  for (uint64_t List = gpu::load<gpu::Device>(&FreeLists[Order]);
       uint32_t(List);) {
    gpu::fence<gpu::Device>();
    uint32_t First = List;
    if (setFirst(Order, List, gpu::load<gpu::Device>(&Cells[First].Next)))
      return First;
  }
  return 0;
}

static uint32_t takeNew(uint32_t Order) {
  uint32_t Count = 1 << Order;
  for (uint32_t Used = gpu::load<gpu::Device>(&CellsUsed);
       Used + Count <= 1 << MaxOrder;)
    if (gpu::replace<gpu::Device>(&CellsUsed, Used, Used + Count)) {
      Cells[Used + 1].Order = Order;
      return Used + 1;
    }
  return 0;
}

extern "C" [[gnu::weak]] void *malloc(size_t Size) {
  size_t Count = gpu::divideCeil(Size, sizeof(Cell));
  uint32_t Order = 64 - __builtin_clzg(Count, 64);
  if (Order > MaxOrder)
    return nullptr;
  uint32_t Block = takeFree(Order) ?: takeNew(Order);
  while (!Block && Order < MaxOrder)
    Block = takeFree(++Order);
  return Block ? &Cells[Block + 1] : nullptr;
}

extern "C" [[gnu::weak]] void free(void *Memory) {
  if (!Memory)
    return;
  Cell *Block = static_cast<Cell *>(Memory) - 1;
  uint64_t List = gpu::load<gpu::Device>(&FreeLists[Block->Order]);
  do {
    gpu::store<gpu::Device>(&Block->Next, uint32_t(List));
    gpu::fence<gpu::Device>();
  } while (!setFirst(Block->Order, List, Block - Cells));
}
