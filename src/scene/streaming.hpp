#pragma once

#include <optional>

#include "scene/instance_state.hpp"
#include "scene/skin_set.hpp"
#include "sinew/scene/one_off.hpp"

namespace sinew {

/// A scene's library, and what the scene does with the loads that land: it starts one-offs and swaps reloaded clips.
class Streaming {
 public:
  Streaming(const LibraryDef& def, Instances& instances, SkinSet& skins, Allocator* allocator)
      : def_(def), instances_(instances), skins_(skins), one_offs_(allocator), landings_(allocator) {}

  /// Made on first use.
  Library& library();

  /// `instance` must be live.
  Result<LoadId> play_once(InstanceId instance, const OneOffDef& def);
  Result<void> stop(LoadId id);
  OneOffState state_of(LoadId id) const;
  /// Cancels the loads of an instance that is being destroyed.
  void forget(InstanceId instance);

  void begin_step() { landings_.clear(); }
  void land(std::uint64_t tick);
  std::span<const Landing> landings() const { return landings_; }

 private:
  struct OneOff {
    LoadId id;
    InstanceId instance;
    OneOffDef def;
    std::weak_ptr<ClipPlayer> player;  ///< Once it has landed. The skin is its only owner.
  };

  Skin& skin_of(InstanceId instance) const { return *skins_.find(instances_[instance.index].skin); }
  OneOffState state_of(const OneOff& one_off) const;
  Result<void> start(OneOff& one_off, const std::shared_ptr<const Clip>& clip);
  Result<void> apply(const Landing& landing);

  LibraryDef def_;
  Instances& instances_;
  SkinSet& skins_;
  std::optional<Library> library_;
  std::pmr::vector<OneOff> one_offs_;
  std::pmr::vector<Landing> landings_;
};

}  // namespace sinew
