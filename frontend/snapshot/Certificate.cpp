#include "frontend/snapshot/Certificate.h"

using namespace llvm;

namespace gpuir {

Certificate Certificate::load(const Store &Cache, StringRef Key) {
  std::unique_ptr<MemoryBuffer> Entry = Cache.get(Key);
  Certificate Known;
  return Entry && deserialize(Entry->getBuffer(), Known) ? Known
                                                         : Certificate();
}

template <typename T>
static bool merge(std::vector<T> &Sorted, const std::vector<T> &More) {
  size_t Before = Sorted.size();
  append_range(Sorted, More);
  sort(Sorted);
  Sorted.erase(unique(Sorted), Sorted.end());
  return Sorted.size() != Before;
}

bool Certificate::add(const Certificate &More) {
  bool HasGrown = merge(Harmless, More.Harmless);
  HasGrown |= merge(Needed, More.Needed);
  HasGrown |= merge(LookedUp, More.LookedUp);
  HasGrown |= More.IsRevoked && !std::exchange(IsRevoked, true);
  return HasGrown;
}

/// If two processes do so at once, one addition is lost, which costs only time.
void Certificate::addTo(const Store &Cache, StringRef Key) const {
  if (Certificate All = load(Cache, Key); All.add(*this))
    Cache.put(Key, serialize(All));
}

} // namespace gpuir
