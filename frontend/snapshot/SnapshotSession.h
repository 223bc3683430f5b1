// Runs Clang's front end from the latest snapshot that a unit can use, and
// stores new ones on the way. See docs/cache.md.
//
// A snapshot is an image of the front end, stopped between two lines of a
// source. This class is the process around that image: it knows the cache and
// the present unit. Checkpointer is its counterpart within.

#ifndef GPUIR_FRONTEND_SNAPSHOT_SNAPSHOTSESSION_H
#define GPUIR_FRONTEND_SNAPSHOT_SNAPSHOTSESSION_H

#include "frontend/snapshot/ImageFile.h"
#include "frontend/snapshot/SnapshotUnit.h"

namespace gpuir {

class SnapshotSession {
public:
  SnapshotSession(SnapshotUnit Unit, const SnapshotPlan &Plan,
                  const Store &Cache, FileStateCache &Known);

  /// Finds a snapshot, waiting for one that another worker is making. Returns
  /// false if there is none, and the unit has too few headers to make one.
  bool prepare();

  /// Runs \p Body as a coroutine, or the rest of it as an earlier process has
  /// left it. The body finds \p Client through current().
  void run(void (*Body)(), void *Client, ResidentImage &Resident);

  /// Whether a snapshot has been loaded or stored.
  bool usedSnapshot() const { return Latest.has_value(); }
  uint64_t bytesWritten() const { return Image.BytesWritten; }

  // For the coroutine.

  static SnapshotSession &current() {
    return *static_cast<SnapshotSession *>(image::host());
  }
  void *client() const { return Client; }
  const SnapshotUnit &unit() const { return Unit; }
  const Store &cache() const { return Cache; }
  /// Stands for the command and the source up to \p Boundary.
  std::string keyOf(unsigned Boundary, bool IsPinned) const {
    return IsPinned ? pinnedKey(Boundary) : Keys[Boundary];
  }

  /// What a snapshot at this boundary would be for.
  bool isShared(unsigned Boundary) const;
  bool isOwn(unsigned Boundary) const;

  struct Offer {
    unsigned Boundary;
    Manifest Conditions;
    /// It depends on the source's name or lines, or on the whole command.
    bool IsPinned;
  };
  /// To be stored when the coroutine next suspends.
  void offer(Offer Next) { Pending = std::move(Next); }
  /// The front end has gone past \p Boundary, which others may be waiting for.
  void pass(unsigned Boundary);

  /// The unit is to be compiled with its includes as they are.
  void rejectIncludeChanges() { IsInexact = IncludeChangesFailed = true; }

  /// Less source than this is parsed sooner than an image is written.
  static constexpr uint64_t BytesWorthASnapshot = 150'000;

  /// Set if something has turned out to show that snapshots were in use. The
  /// unit must then be compiled without them.
  bool IsInexact = false;
  bool IncludeChangesFailed = false;
  /// The key of the image that run() has gone on from, if any.
  std::string LoadedImage;
  /// How far InstantiationSkipper has come. A skip is unconfirmed until all its
  /// checks have been passed.
  enum class SkipState : uint8_t {
    Forbidden,
    Allowed,
    Unconfirmed,
    Confirmed,
    Refuted
  };
  SkipState Skip = SkipState::Forbidden;
  /// The same for CodeReuser's stubs.
  SkipState Stubs = SkipState::Forbidden;
  /// Stands for the request. It is empty if no code is to be stored.
  std::string CodeKey;

private:
  struct Found {
    unsigned Boundary;
    std::string Slot;
    std::string Image;
  };

  /// Whose header a line seems to include.
  enum class Origin : uint8_t { Library, Project, Source };

  bool exists(const Twine &Path);
  std::string locate(StringRef Header, StringRef Beside);
  bool hasEnoughHeaders();
  std::string pinnedKey(unsigned Boundary) const;
  std::optional<Manifest> loadCurrent(StringRef Slot);
  bool suits(const Manifest &M);
  bool find(unsigned Boundary);
  void findLatest();
  void lockOrWait();
  void store(const image::State &State);

  SnapshotUnit Unit;
  const SnapshotPlan &Plan;
  const Store &Cache;
  FileStateCache &Known;
  ImageFile Image;
  void *Client = nullptr;
  /// For each boundary.
  std::vector<std::string> Keys;
  std::vector<Origin> Origins;
  std::vector<bool> HasUnsuitable;
  std::map<unsigned, std::unique_ptr<Store::Lock>> Locks;
  std::optional<Found> Latest;
  std::optional<Offer> Pending;
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_SNAPSHOT_SNAPSHOTSESSION_H
