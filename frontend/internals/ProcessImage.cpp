#include "frontend/internals/ProcessImage.h"
#include "frontend/internals/Arena.h"
#include "frontend/support/Serialization.h"
#include "llvm/Support/MathExtras.h"
#include <csignal>
#include <cstring>
#include <link.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <ucontext.h>

using namespace llvm;

// NOLINTBEGIN(performance-no-int-to-ptr)
namespace gpuir::image {
namespace {

using Word = uintptr_t;

/// Memory that exists before the coroutine starts, and how it was then.
struct InitialSegment {
  MutableArrayRef<Word> Live;
  std::vector<Word> Initial;
};

/// The words of a segment that differ from its initial state. An image holds no
/// others, so what the dynamic linker wrote stays that of the present process.
struct Changes {
  std::vector<uint32_t> Indices;
  std::vector<Word> Values;
};

struct SmallState {
  std::vector<Changes> Segments;
  uint64_t StartupHeapSize = 0;
  std::string Stack;
  Word StackGuard = 0;
};

GPUIR_FIELDS(Changes, Indices, Values)
GPUIR_FIELDS(SmallState, Segments, StartupHeapSize, Stack, StackGuard)

/// What belongs to this process and not to the coroutine. It lies in the C
/// library's heap, which no image touches.
struct Process {
  /// The globals, the thread-local variables, and what static constructors have
  /// allocated.
  std::vector<InitialSegment> Segments;
  size_t StartupHeapSize = 0;
  ucontext_t Caller = {};
  void *Host = nullptr;
  bool IsRestored = false;
  bool HasEnded = false;
  size_t ASTSize = 0;
};

} // namespace

static Process *Current = nullptr;
static ucontext_t Coroutine;
static void (*CoroutineBody)() = nullptr;
/// At or below the stack pointer of the suspended coroutine.
static const char *StackInUse = nullptr;

/// The heap's first blocks are followed by a gap up to here.
static constexpr size_t StartupHeapLimit = size_t(4) << 20;

static MutableArrayRef<Word> wordsIn(uintptr_t Begin, size_t Size) {
  return {reinterpret_cast<Word *>(alignDown(Begin, sizeof(Word))),
          reinterpret_cast<Word *>(alignTo(Begin + Size, sizeof(Word)))};
}

/// The first object is the program.
static int findSegments(dl_phdr_info *Program, size_t /*Size*/, void *Found) {
  auto &Segments = *static_cast<std::vector<InitialSegment> *>(Found);
  auto Known = reinterpret_cast<uintptr_t>(&Current);
  if (Program->dlpi_addr != 0)
    return 1;
  for (const auto &Header : ArrayRef(Program->dlpi_phdr, Program->dlpi_phnum))
    if (Header.p_type == PT_LOAD && Known - Header.p_vaddr < Header.p_memsz)
      Segments.push_back({wordsIn(Header.p_vaddr, Header.p_memsz)});
    else if (Header.p_type == PT_TLS)
      Segments.push_back(
          {wordsIn(reinterpret_cast<uintptr_t>(Program->dlpi_tls_data),
                   Header.p_memsz)});
  return 1;
}

void captureInitialState() {
  MutableArrayRef<char> Heap = arena::used();
  arena::freeze(alignTo(Heap.size(), StartupHeapLimit));
  arena::setInUse(false);
  if (!arena::isAvailable() || Heap.size() > StartupHeapLimit)
    return;
  auto New = std::make_unique<Process>();
  dl_iterate_phdr(findSegments, &New->Segments);
  if (New->Segments.empty())
    return;
  New->Segments.push_back(
      {wordsIn(reinterpret_cast<uintptr_t>(Heap.data()), Heap.size())});
  New->StartupHeapSize = Heap.size();
  Current = New.release();
  for (InitialSegment &Segment : Current->Segments)
    Segment.Initial.assign(Segment.Live.begin(), Segment.Live.end());
}

bool isSupported() {
  return Current && !arena::map(arena::Region::Stack).empty() &&
         !arena::map(arena::Region::AST).empty();
}

static std::vector<Changes> changedGlobals() {
  std::vector<Changes> All;
  for (const InitialSegment &Segment : Current->Segments) {
    Changes &Own = All.emplace_back();
    for (auto [Index, Now, Before] : enumerate(Segment.Live, Segment.Initial))
      if (Now != Before) {
        Own.Indices.push_back(Index);
        Own.Values.push_back(Now);
      }
  }
  return All;
}

/// Writes only the words that differ: the other pages stay the parent's.
static void setGlobals(ArrayRef<Changes> All) {
  for (InitialSegment &Segment : Current->Segments)
    for (auto [Now, Before] : zip(Segment.Live, Segment.Initial))
      if (Now != Before)
        Now = Before;
  for (auto [Segment, Own] : zip(Current->Segments, All))
    for (auto [Index, Value] : zip(Own.Indices, Own.Values))
      Segment.Live[Index] = Value;
  // The compiler cannot know that this file's own variables are among them.
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

/// The value that protected functions put into their frames, and check when
/// they return. glibc takes it from the kernel, and clears its first byte.
static Word stackGuard() {
  Word Guard = 0;
  std::memcpy(&Guard, reinterpret_cast<void *>(getauxval(AT_RANDOM)),
              sizeof(Guard));
  std::memset(&Guard, 0, 1);
  return Guard;
}

/// Never returns: the frame below it belongs to the C library of the process
/// that started the coroutine.
static void enter() {
  CoroutineBody();
  Current->HasEnded = true;
  setcontext(&Current->Caller);
}

void start(void (*Body)()) {
  setGlobals({});
  CoroutineBody = Body;
  MutableArrayRef<char> Stack = arena::map(arena::Region::Stack);
  getcontext(&Coroutine);
  Coroutine.uc_stack = {.ss_sp = Stack.data(), .ss_size = Stack.size()};
  makecontext(&Coroutine, enter, 0);
}

static char *heapBegin() { return arena::used().data() + StartupHeapLimit; }

std::vector<MutableArrayRef<char>> mapRanges(ArrayRef<uint64_t> Sizes) {
  MutableArrayRef<char> AST = arena::map(arena::Region::AST);
  if (Sizes.size() != 2 || Sizes[1] > AST.size() ||
      !arena::mapUpTo(heapBegin() + Sizes[0]))
    return {};
  madvise(AST.data(), Sizes[1], MADV_HUGEPAGE);
  return {{heapBegin(), Sizes[0]}, AST.take_front(Sizes[1])};
}

bool restore(StringRef Small) {
  SmallState Saved;
  MutableArrayRef<char> Stack = arena::map(arena::Region::Stack);
  if (!deserialize(Small, Saved) ||
      Saved.StartupHeapSize != Current->StartupHeapSize)
    return false;
  Stack = Stack.take_back(Saved.Stack.size());
  copy(Saved.Stack, Stack.begin());
  replace(wordsIn(reinterpret_cast<uintptr_t>(Stack.data()), Stack.size()),
          Saved.StackGuard, stackGuard());
  setGlobals(Saved.Segments);
  sigprocmask(SIG_BLOCK, nullptr, &Coroutine.uc_sigmask);
  Current->IsRestored = true;
  return true;
}

void run(void *Host, function_ref<void(const State &)> Save) {
  Current->Host = Host;
  for (;;) {
    arena::setInUse(true);
    swapcontext(&Current->Caller, &Coroutine);
    if (Current->HasEnded)
      return;
    arena::startNewPage(PageSize);
    arena::setInUse(false);
    Current->IsRestored = false;

    SmallState Saved = {
        changedGlobals(), Current->StartupHeapSize,
        std::string(StackInUse, static_cast<const char *>(
                                    arena::map(arena::Region::Stack).end())),
        stackGuard()};
    Save({serialize(Saved),
          mapRanges({uint64_t(arena::used().end() - heapBegin()),
                     alignTo(Current->ASTSize, PageSize)})});
    // A static variable that Save has set up would point into the C library's
    // heap, and be part of the next image.
    setGlobals(Saved.Segments);
  }
}

void *host() { return Current->Host; }

bool suspend(size_t ASTSize) {
  // The frame of this function, and the red zone, are smaller than a page.
  auto Frame = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  StackInUse =
      reinterpret_cast<const char *>(alignDown(Frame - PageSize, PageSize));
  Current->ASTSize = ASTSize;
  swapcontext(&Coroutine, &Current->Caller);
  return Current->IsRestored;
}

} // namespace gpuir::image
// NOLINTEND(performance-no-int-to-ptr)
