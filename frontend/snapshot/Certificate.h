// What compilations have found out about the closed functions of one sequence
// of headers: see InstantiationSkipper.h.

#ifndef GPUIR_FRONTEND_SNAPSHOT_CERTIFICATE_H
#define GPUIR_FRONTEND_SNAPSHOT_CERTIFICATE_H

#include "frontend/cache/Store.h"
#include "frontend/support/Serialization.h"

namespace gpuir {

/// A function is known by the hash that HeaderScope gives it. The lists are
/// sorted. Two certificates with one key can be added up.
struct Certificate {
  /// These, and all that they instantiate, have no effect.
  std::vector<uint64_t> Harmless;
  /// Device code has called these.
  std::vector<uint64_t> Needed;
  /// The names that the harmless functions may look up by their arguments.
  std::vector<std::string> LookedUp;
  /// The source's module has failed the checks, so a skip would be in vain.
  bool IsRevoked = false;

  /// Empty if there is none.
  static Certificate load(const Store &Cache, StringRef Key);
  /// Adds all of \p More, in any order. Returns whether any of it is new.
  bool add(const Certificate &More);
  /// Adds this one to what the cache has by now.
  void addTo(const Store &Cache, StringRef Key) const;
};
GPUIR_FIELDS(Certificate, Harmless, Needed, LookedUp, IsRevoked)

} // namespace gpuir

#endif // GPUIR_FRONTEND_SNAPSHOT_CERTIFICATE_H
