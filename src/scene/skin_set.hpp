#pragma once

#include "core/slot_map.hpp"
#include "sinew/scene/instance.hpp"

namespace sinew {

struct FreeSlots;

/// A scene's skins. Each keeps its address for as long as it lives.
class SkinSet {
 public:
  SkinSet(JobSystem* jobs, Allocator* allocator)
      : jobs_(jobs), allocator_(allocator), entries_(allocator), all_(allocator), newcomers_(allocator) {}

  SkinId insert(Skin skin);
  /// `id` must be live.
  void erase(SkinId id);
  /// Null if `id` is stale.
  Skin* find(SkinId id) const;

  /// Runs the controllers of new skins for no time, so that none is shown in its rest pose while it waits for a tick.
  void pose_newcomers();
  /// As far as any ragdoll.
  void pose(float dt);
  void display(float fraction);

  // In snapshot/skin_set_restoring.cpp. A restore erases and puts skins, gives them their states, and then finishes.
  void put(SkinId id, Skin skin);
  void finish_restore(const FreeSlots& free);

 private:
  std::span<Skin* const> all();

  JobSystem* jobs_;
  Allocator* allocator_;
  SlotMap<SkinId, std::shared_ptr<Skin>> entries_;
  std::pmr::vector<Skin*> all_;  ///< Emptied when one comes or goes.
  std::pmr::vector<Skin*> newcomers_;
};

}  // namespace sinew
