#include "scene/skin_set.hpp"

#include "anim/skin_stages.hpp"

namespace sinew {

SkinId SkinSet::insert(Skin skin) {
  keep_previous_pose(skin);
  auto entry = std::allocate_shared<Skin>(std::pmr::polymorphic_allocator<>(allocator_), std::move(skin));
  newcomers_.push_back(entry.get());
  all_.clear();
  return entries_.insert(std::move(entry));
}

void SkinSet::erase(SkinId id) {
  std::erase(newcomers_, find(id));
  all_.clear();
  entries_.erase(id);
}

Skin* SkinSet::find(SkinId id) const { return entries_.contains(id) ? entries_[id.index].get() : nullptr; }

std::span<Skin* const> SkinSet::all() {
  if (!all_.empty()) return all_;
  for (std::uint32_t index = 0; index < entries_.slot_count(); ++index) {
    if (entries_.is_live(index)) all_.push_back(entries_[index].get());
  }
  return all_;
}

void SkinSet::pose_newcomers() {
  if (newcomers_.empty()) return;
  pose_skins(newcomers_, 0, jobs_);
  newcomers_.clear();
}

void SkinSet::pose(float dt) { start_posing_skins(all(), dt, jobs_); }

void SkinSet::display(float fraction) { display_skins(all(), fraction, jobs_); }

}  // namespace sinew
