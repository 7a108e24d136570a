// The part of SkinSet that a restore uses.
#include "anim/skin_stages.hpp"
#include "anim/skin_state.hpp"
#include "scene/skin_set.hpp"
#include "scene/snapshot/saved_slots.hpp"

namespace sinew {

void SkinSet::put(SkinId id, Skin skin) {
  keep_previous_pose(skin);
  all_.clear();
  entries_.put(id, std::allocate_shared<Skin>(std::pmr::polymorphic_allocator<>(allocator_), std::move(skin)));
}

void SkinSet::finish_restore(const FreeSlots& free) {
  free.give_to(entries_);
  newcomers_.clear();
  for (Skin* skin : all()) {
    if (!SkinState::of(*skin).was_posed) newcomers_.push_back(skin);
  }
}

}  // namespace sinew
