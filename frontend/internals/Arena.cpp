#include "frontend/internals/Arena.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"
#include <cerrno>
#include <cstring>
#include <sys/mman.h>

using namespace llvm;

// NOLINTBEGIN(performance-no-int-to-ptr, misc-use-internal-linkage)
namespace gpuir::arena {

constexpr size_t MiB = size_t(1) << 20;
/// Far from the program, the C library's heap and shared libraries, and within
/// the 39 address bits of the smallest 64-bit Linux systems.
constexpr uintptr_t ASTBegin = uintptr_t(128) << 30;
constexpr size_t ASTSize = 256 * MiB;
/// Clang expects 8 MiB. Below the stack nothing is mapped.
constexpr uintptr_t StackBegin = ASTBegin + 2 * ASTSize;
constexpr size_t StackSize = 10 * MiB;
constexpr uintptr_t HeapBegin = ASTBegin + 4 * ASTSize;
constexpr uintptr_t HeapLimit = uintptr_t(256) << 30;

/// A block is a word that holds its capacity, and then its bytes. Capacities
/// are 8 more than the size of a class, which keeps blocks aligned to 16.
constexpr size_t HeaderSize = sizeof(size_t);
constexpr size_t BlockAlignment = 16;
constexpr size_t SmallLimit = 512;
constexpr unsigned StepsPerDoubling = 8;
constexpr unsigned ClassCount = 320;
/// A free block of this size is cut up when smaller ones are needed. Most are
/// tables that have been outgrown, and whose size is never asked for again.
constexpr size_t LargeBlock = 32 << 10;
constexpr size_t HugePage = 2 * MiB;

namespace {
struct SizeClass {
  unsigned Index;
  size_t Capacity;
};

struct FreeBlock {
  FreeBlock *Next;
};
} // namespace

static bool InUse = true;
static bool Unavailable = false;
static uintptr_t Top = HeapBegin + HeaderSize;
static uintptr_t MappedEnd = HeapBegin;
/// Blocks below this address are not reused.
static uintptr_t ReusableBegin = HeapBegin;
static FreeBlock *FreeLists[ClassCount];
static size_t LargeFreeBlocks = 0;
/// What is left of the large block that is being cut up.
static uintptr_t SpareBegin = 0;
static uintptr_t SpareEnd = 0;

/// Succeeds too if the range is mapped already, which only this file does.
static bool mapAt(uintptr_t Address, size_t Size) {
  void *Wanted = reinterpret_cast<void *>(Address);
  void *Got = mmap(
      Wanted, Size, PROT_READ | PROT_WRITE,
      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0);
  if (Got == MAP_FAILED)
    return errno == EEXIST && Address != HeapBegin;
  if (Got != Wanted)
    munmap(Got, Size);
  return Got == Wanted;
}

static bool grow(uintptr_t End) {
  // Static constructors need little, and should not clear a huge page.
  constexpr size_t FirstStep = 4 * MiB;
  constexpr size_t Step = 64 * MiB;
  while (MappedEnd < End) {
    bool IsFirst = MappedEnd == HeapBegin;
    size_t Size = IsFirst ? FirstStep : Step;
    if (End > HeapLimit || !mapAt(MappedEnd, Size)) {
      Unavailable |= IsFirst;
      return false;
    }
    if (!IsFirst)
      madvise(reinterpret_cast<void *>(MappedEnd), Size, MADV_HUGEPAGE);
    MappedEnd += Size;
  }
  return true;
}

static SizeClass classOf(size_t Size) {
  size_t Beyond = std::max(Size, HeaderSize) - HeaderSize;
  if (Beyond <= SmallLimit) {
    size_t Rounded = alignTo(Beyond, BlockAlignment);
    return {unsigned(Rounded / BlockAlignment), Rounded + HeaderSize};
  }
  unsigned Shift = Log2_64(Beyond - 1) - Log2_32(StepsPerDoubling);
  size_t Steps = ((Beyond - 1) >> Shift) + 1;
  return {unsigned(Shift * StepsPerDoubling + Steps),
          (Steps << Shift) + HeaderSize};
}

static bool owns(const void *Block) {
  return !Unavailable &&
         reinterpret_cast<uintptr_t>(Block) - HeapBegin < HeapLimit - HeapBegin;
}

static size_t &capacityOf(void *Block) {
  return static_cast<size_t *>(Block)[-1];
}

static bool isInUse() {
  return InUse && !Unavailable && (MappedEnd != HeapBegin || grow(Top));
}

static uintptr_t addressOf(const void *Block) {
  return reinterpret_cast<uintptr_t>(Block);
}

static MutableArrayRef<FreeBlock *> largeFreeLists() {
  return MutableArrayRef(FreeLists).drop_front(classOf(LargeBlock).Index);
}

static void *pop(FreeBlock *&List) {
  LargeFreeBlocks -= capacityOf(List) > LargeBlock;
  return std::exchange(List, List->Next);
}

/// Takes the smallest, since a larger one is worth more as a whole.
static void takeSpare() {
  void *Block = pop(*find_if(largeFreeLists(), std::identity()));
  SpareBegin = addressOf(Block) - HeaderSize;
  SpareEnd = addressOf(Block) + capacityOf(Block);
}

static void *allocate(size_t Size, size_t Alignment = BlockAlignment) {
  if (Size > HeapLimit - HeapBegin)
    return nullptr;
  SizeClass Class = classOf(Size);
  if (FreeBlock *&Free = FreeLists[Class.Index];
      Free && Alignment <= BlockAlignment)
    return pop(Free);

  auto StartAfter = [&](uintptr_t Used) {
    return alignToPowerOf2(Used + HeaderSize,
                           std::max(Alignment, BlockAlignment));
  };
  auto FitsSpare = [&] {
    return StartAfter(SpareBegin) + Class.Capacity <= SpareEnd;
  };
  if (LargeFreeBlocks != 0 && Size <= LargeBlock / 4 && !FitsSpare())
    takeSpare();
  uintptr_t &Used = FitsSpare() ? SpareBegin : Top;
  uintptr_t Address = StartAfter(Used);
  if (Address + Class.Capacity > MappedEnd && !grow(Address + Class.Capacity))
    return nullptr;
  Used = Address + Class.Capacity;
  void *Block = reinterpret_cast<void *>(Address);
  capacityOf(Block) = Class.Capacity;
  return Block;
}

/// Gives the system back the huge pages that lie within the range.
static void releasePages(uintptr_t Begin, uintptr_t End) {
  Begin = alignTo(Begin, HugePage);
  End = alignDown(End, HugePage);
  if (Begin < End)
    madvise(reinterpret_cast<void *>(Begin), End - Begin, MADV_DONTNEED);
}

static void deallocate(void *Block) {
  if (!InUse || addressOf(Block) < ReusableBegin)
    return;
  size_t Capacity = capacityOf(Block);
  FreeBlock *&Free = FreeLists[classOf(Capacity).Index];
  Free = new (Block) FreeBlock{Free};
  LargeFreeBlocks += Capacity > LargeBlock;
  if (Capacity > 2 * HugePage)
    releasePages(addressOf(Free + 1), addressOf(Block) + Capacity);
}

bool isAvailable() { return !Unavailable && MappedEnd != HeapBegin; }

void setInUse(bool Use) { InUse = Use; }

MutableArrayRef<char> used() {
  return {reinterpret_cast<char *>(HeapBegin), Top - HeapBegin};
}

void freeze(size_t Size) {
  Top = ReusableBegin = HeapBegin + Size;
  std::ranges::fill(FreeLists, nullptr);
  LargeFreeBlocks = SpareBegin = SpareEnd = 0;
}

void startNewPage(size_t PageSize) {
  Top = alignTo(Top, PageSize);
  std::fill(FreeLists, largeFreeLists().begin(), nullptr);
}

bool mapUpTo(const char *End) { return grow(reinterpret_cast<uintptr_t>(End)); }

MutableArrayRef<char> map(Region Which) {
  auto [Begin, Size] = Which == Region::AST ? std::pair(ASTBegin, ASTSize)
                                            : std::pair(StackBegin, StackSize);
  if (!isAvailable() || !mapAt(Begin, Size))
    return {};
  // A small AST is not worth the clearing of a huge page.
  constexpr size_t SmallAST = 2 * MiB;
  if (Which == Region::AST)
    madvise(reinterpret_cast<void *>(Begin + SmallAST), Size - SmallAST,
            MADV_HUGEPAGE);
  return {reinterpret_cast<char *>(Begin), Size};
}

void *libcMalloc(size_t) asm("__real_malloc");
void *libcCalloc(size_t, size_t) asm("__real_calloc");
void *libcRealloc(void *, size_t) asm("__real_realloc");
void *libcAlignedAlloc(size_t, size_t) asm("__real_aligned_alloc");
int libcPosixMemalign(void **, size_t, size_t) asm("__real_posix_memalign");
void libcFree(void *) asm("__real_free");

void *wrappedMalloc(size_t) asm("__wrap_malloc");
void *wrappedCalloc(size_t, size_t) asm("__wrap_calloc");
void *wrappedRealloc(void *, size_t) asm("__wrap_realloc");
void *wrappedAlignedAlloc(size_t, size_t) asm("__wrap_aligned_alloc");
int wrappedPosixMemalign(void **, size_t, size_t) asm("__wrap_posix_memalign");
void wrappedFree(void *) asm("__wrap_free");

void *wrappedMalloc(size_t Size) {
  return isInUse() ? allocate(Size) : libcMalloc(Size);
}

void *wrappedCalloc(size_t Count, size_t Size) {
  if (!isInUse())
    return libcCalloc(Count, Size);
  size_t Total = SaturatingMultiply(Count, Size);
  void *Block = allocate(Total);
  return Block ? std::memset(Block, 0, Total) : nullptr;
}

void *wrappedRealloc(void *Old, size_t Size) {
  if (!Old)
    return wrappedMalloc(Size);
  if (!owns(Old))
    return libcRealloc(Old, Size);
  if (Size <= capacityOf(Old))
    return Old;
  void *New = wrappedMalloc(Size);
  if (New) {
    std::memcpy(New, Old, capacityOf(Old));
    deallocate(Old);
  }
  return New;
}

void *wrappedAlignedAlloc(size_t Alignment, size_t Size) {
  return isInUse() ? allocate(Size, Alignment)
                   : libcAlignedAlloc(Alignment, Size);
}

int wrappedPosixMemalign(void **Block, size_t Alignment, size_t Size) {
  if (!isInUse())
    return libcPosixMemalign(Block, Alignment, Size);
  *Block = allocate(Size, Alignment);
  return *Block ? 0 : ENOMEM;
}

void wrappedFree(void *Block) {
  if (owns(Block))
    deallocate(Block);
  else
    libcFree(Block);
}

} // namespace gpuir::arena
// NOLINTEND(performance-no-int-to-ptr, misc-use-internal-linkage)
