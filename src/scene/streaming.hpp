#pragma once

#include <optional>

#include "scene/instance_state.hpp"
#include "scene/skin_set.hpp"
#include "sinew/scene/one_off.hpp"

namespace sinew {

class AssetTables;
class SnapshotWriter;
struct SavedLoads;

struct OneOff {
  LoadId id;
  InstanceId instance;
  OneOffDef def;
  std::weak_ptr<ClipPlayer> player;  ///< Once it has landed. The skin is its only owner.
};

Result<void> check_one_off(const OneOffDef& def, const Skeleton& skeleton);

/// A scene's library, and what the scene does with the loads that land: it starts one-offs and swaps reloaded clips.
class Streaming {
 public:
  Streaming(const LibraryDef& def, Instances& instances, SkinSet& skins, Allocator* allocator)
      : def_(def), instances_(instances), skins_(skins), one_offs_(allocator), landings_(allocator) {}

  /// Made on first use.
  Library& library();
  const Library* library_if_made() const { return library_ ? &*library_ : nullptr; }

  /// `instance` must be live.
  Result<LoadId> play_once(InstanceId instance, const OneOffDef& def);
  Result<void> stop(LoadId id);
  OneOffState state_of(LoadId id) const;
  /// Cancels the loads of an instance that is being destroyed.
  void forget(InstanceId instance);

  void begin_step() { landings_.clear(); }
  /// Does nothing if that has_landed().
  void land(std::uint64_t tick);
  bool has_landed(std::uint64_t tick) const { return tick < next_tick_; }
  std::span<const Landing> landings() const { return landings_; }

  // In snapshot/saved_loads.cpp.
  void save(std::uint64_t tick_count, AssetTables& assets, SnapshotWriter& writer) const;
  void restore(const SavedLoads& saved, std::uint64_t tick_count);
  /// See LibraryAccess::allow_overdraft().
  Library& library_with_overdraft();
  void end_overdraft();

 private:
  Skin& skin_of(InstanceId instance) const { return *skins_.find(instances_[instance.index].skin); }
  /// Its place among its skin's layers, if it is playing.
  std::optional<std::uint32_t> layer_of(const OneOff& one_off) const;
  OneOffState state_of(const OneOff& one_off) const;
  Result<void> start(OneOff& one_off, const std::shared_ptr<const Clip>& clip);
  Result<void> apply(const Landing& landing);

  LibraryDef def_;
  Instances& instances_;
  SkinSet& skins_;
  std::optional<Library> library_;
  std::uint64_t next_tick_ = 0;
  std::pmr::vector<OneOff> one_offs_;
  std::pmr::vector<Landing> landings_;
};

}  // namespace sinew
