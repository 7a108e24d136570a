// The layouts in which joints live. Vectors are in world space unless a field says otherwise.
#pragma once

#include <tuple>

#include "physics/block_array.hpp"

namespace sinew {

struct BallJointBlock {
  BlockHead head;
  FloatLanes local_arm_a[3];  ///< From the centre of mass to the anchor, along the principal axes.
  FloatLanes local_arm_b[3];
  FloatLanes impulse[3];  ///< On B, in one substep. Carried from step to step.

  // Computed at the start of each step.
  FloatLanes start_arm_a[3];
  FloatLanes start_arm_b[3];
  FloatLanes start_offset[3];  ///< From A's centre of mass to B's.
  FloatLanes arm_a[3];         ///< Where `impulse` was last applied.
  FloatLanes arm_b[3];
};

/// An array for each layout. A joint's link holds the number of its layout, which is its place in this list.
template <class... Blocks>
class LayoutArrays {
 public:
  explicit LayoutArrays(Allocator* allocator) : arrays_(BlockArray<Blocks>(allocator)...) {}

  template <class Block>
  BlockArray<Block>& of() {
    return std::get<BlockArray<Block>>(arrays_);
  }
  template <class Block>
  const BlockArray<Block>& of() const {
    return std::get<BlockArray<Block>>(arrays_);
  }

  template <class Visit>
  void for_each(const Visit& visit) {
    (visit(of<Blocks>()), ...);
  }
  template <class Visit>
  void for_each(const Visit& visit) const {
    (visit(of<Blocks>()), ...);
  }
  template <class Visit>
  void with_layout(int layout, const Visit& visit) {
    for_each([&](auto& array) {
      if (layout-- == 0) visit(array);
    });
  }

  int block_count() const { return (of<Blocks>().block_count() + ...); }

 private:
  std::tuple<BlockArray<Blocks>...> arrays_;
};

using JointArrays = LayoutArrays<BallJointBlock>;

}  // namespace sinew
