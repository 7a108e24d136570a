#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sinew/asset/file_system.hpp"
#include "sinew/asset/prefab.hpp"
#include "sinew/core/id.hpp"

namespace sinew {

/// Numbered in the order of asking, so a replay that asks for the same loads gets the same ids.
using LoadId = Id<struct LoadTag>;

struct LibraryDef {
  FileSystem* files = nullptr;  ///< Must outlive the library.
  /// The most bytes of clips, by Clip::size_in_bytes(). Clips that nobody holds are kept for next time while there is
  /// room, and the least recently asked for go first. With zero there is no limit, and no such clip is kept.
  std::size_t clip_budget = 0;
  /// Whether the first background load starts a thread. If not, the engine calls Library::work() from its own.
  bool own_thread = true;
};

struct ClipAddress {
  std::filesystem::path file;  ///< A compiled folder, its `mesh.prefab`, or one `.clip` file.
  std::string name;            ///< May be empty if there is only one clip.
  /// If set, loading also retargets the clip to this skeleton, as a Retargeter does with no map. The result is shared
  /// and counted like any clip, but reload_changed() passes it over.
  std::shared_ptr<const Skeleton> retarget_to;
  bool lock_feet = false;  ///< See RetargetDef.
};

struct LoadDef {
  /// Lands the load on this tick, or the first one after it, and no sooner. That tick waits for it if it has to.
  /// A replay gives the tick that Landing reported. Unset: the first tick that finds it done.
  std::optional<std::uint64_t> landing_tick;
};

/// How a background load ended: with a clip, a prefab or an error.
struct Landing {
  LoadId id;  ///< None for what reload_changed() found.
  std::uint64_t tick = 0;
  std::shared_ptr<const Clip> clip;
  std::shared_ptr<const Prefab> prefab;
  std::optional<Error> error;
  std::shared_ptr<const Clip> replaced_clip;      ///< What a reload's `clip` takes the place of.
  std::shared_ptr<const Prefab> replaced_prefab;  ///< What a reload's `prefab` takes the place of.
};

struct LibraryUsage {
  std::size_t clip_count = 0;
  std::size_t clip_bytes = 0;  ///< Of every clip from this library that is in memory, held or not.
  std::size_t peak_clip_bytes = 0;
  std::uint64_t evictions = 0;
};

/// Loads compiled prefabs and clips, at once or in the background, and gives all who ask for one the same copy. What it
/// hands out stays valid for as long as it is held, even after the library has gone.
///
/// prefab(), clip(), work(), evict_unused() and usage() are safe on any threads at any time; the rest, on one thread at
/// a time. A library that has been moved from can only be assigned to or destroyed.
class Library {
 public:
  explicit Library(const LibraryDef& def = {});
  Library(Library&& other) noexcept;
  Library& operator=(Library&& other) noexcept;
  /// Waits for the load that is under way, and drops the others.
  ~Library();

  // These two block. They fail if the clips that are held leave no room in the budget.
  Result<std::shared_ptr<const Prefab>> prefab(const std::filesystem::path& path);
  Result<std::shared_ptr<const Clip>> clip(const ClipAddress& address);

  // These two return at once, and touch no file. The outcome comes from land().
  LoadId request_prefab(const std::filesystem::path& path, const LoadDef& def = {});
  LoadId request_clip(const ClipAddress& address, const LoadDef& def = {});

  /// Whether the load has neither landed nor been cancelled.
  bool is_pending(LoadId load) const;
  /// The load will never land. Does not wait.
  Result<void> cancel(LoadId load);

  /// Looks in the background for files that have changed. A new version of each one that is held lands later.
  void reload_changed();

  /// Call it once a tick. Gives the loads that land now, in the order in which they were asked for. Waits only for
  /// those with a `landing_tick`.
  std::vector<Landing> land(std::uint64_t tick);

  /// Does the next background load on the calling thread. False if there was none.
  bool work();

  /// Frees the clips that nobody holds.
  void evict_unused();
  LibraryUsage usage() const;

 private:
  friend struct LibraryAccess;
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sinew
