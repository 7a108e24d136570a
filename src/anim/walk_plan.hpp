#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sinew/anim/skin_binding.hpp"

namespace sinew {

/// A way through a skeleton that finishes a binding's matrices as it goes. It keeps a joint's model matrix, in one of
/// a few places, only until its last child has used it, so the places stay in the cache however large the skeleton is.
struct WalkPlan {
  static constexpr int place_count = 32;
  static constexpr int identity_place = 0;  // The parent of the roots.

  struct Step {
    std::uint8_t parent_place = identity_place;
    std::uint8_t place = identity_place;  // May be the parent's.
    std::uint32_t slot_count = 0;
  };

  struct Slot {
    std::uint32_t index;
    std::uint8_t place;  // Its joint's.
  };

  std::vector<Step> steps;  // One for each joint.
  std::vector<Slot> slots;  // The binding's, in the order of their joints.

  /// Null if the joints are in an order that needs more places than there are.
  static std::shared_ptr<const WalkPlan> create(const SkinBindingDef& def);
  static const WalkPlan* of(const SkinBinding& binding) { return binding.walk_plan_.get(); }
};

}  // namespace sinew
