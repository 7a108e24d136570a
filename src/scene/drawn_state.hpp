#pragma once

#include "sinew/anim/skin_history.hpp"
#include "sinew/scene/instance.hpp"

namespace sinew {

/// How an instance is drawn in this frame and was in the last. Only a scene with motion vectors fills it.
struct DrawnState {
  explicit DrawnState(Allocator* allocator) : worlds(allocator), previous_worlds(allocator), previous_skin(allocator) {}

  /// Makes this frame the last one.
  void turn_page(const Skin& skin) {
    previous_worlds = worlds;
    previous_skin.record(skin);
  }
  void forget() {
    worlds.clear();
    previous_worlds.clear();
  }

  InstanceId instance;  ///< May be stale.
  // One for each part, or none if it had not been placed.
  std::pmr::vector<Mat3x4> worlds;
  std::pmr::vector<Mat3x4> previous_worlds;
  SkinHistory previous_skin;
};

}  // namespace sinew
