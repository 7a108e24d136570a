// Saving or restoring an instance is little work on data that lies at the end of five pointers, so most of the time
// would go in waiting for memory. Each link of that chain is fetched a few instances before the next.
#pragma once

#include "anim/prefetch.hpp"
#include "anim/skin_state.hpp"
#include "scene/instance_state.hpp"
#include "scene/skin_set.hpp"

namespace sinew {

enum class Fetched : std::uint8_t { controllers, poses, both };

/// For a loop that has come to the instance at `index`.
inline void fetch_instances_after(const Instances& instances, const SkinSet& skins, std::uint32_t index,
                                  Fetched wanted) {
  const auto with_skin_at = [&](std::uint32_t distance, const auto& fetch) {
    if (index + distance >= instances.slot_count() || !instances.is_live(index + distance)) return;
    const InstanceState& instance = instances[index + distance];
    fetch(instance, *skins.find(instance.skin));
  };
  const auto fetch_pose = [](const Pose& pose) { prefetch_all(pose.blocks().data(), pose.blocks().size_bytes()); };
  with_skin_at(8, [](const InstanceState& /*instance*/, const Skin& skin) { prefetch_line(&skin); });
  with_skin_at(6, [](const InstanceState& /*instance*/, const Skin& skin) {
    prefetch_all(&SkinState::of(skin), sizeof(SkinState));
  });
  with_skin_at(4, [&](const InstanceState& instance, const Skin& skin) {
    const SkinState& state = SkinState::of(skin);
    for (const Layer& layer : state.layers) prefetch_line(&layer);
    prefetch_line(state.previous_and_displayed.data());
    if (wanted != Fetched::poses) prefetch_all(instance.nodes.data(), std::span(instance.nodes).size_bytes());
  });
  with_skin_at(2, [&](const InstanceState& /*instance*/, const Skin& skin) {
    const SkinState& state = SkinState::of(skin);
    if (wanted != Fetched::poses) {
      for (const Layer& layer : state.layers) prefetch_all(layer.controller.get(), 256);
    }
    if (wanted == Fetched::controllers) return;
    fetch_pose(state.pose);
    fetch_pose(state.previous_and_displayed[0]);
  });
}

}  // namespace sinew
