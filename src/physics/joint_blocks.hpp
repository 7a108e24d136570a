// The layouts in which joints live. Vectors are in world space unless a field says otherwise.
#pragma once

#include <algorithm>
#include <tuple>

#include "physics/block_array.hpp"

namespace sinew {

/// Where a joint meets its bodies, and the linear impulse that it passes between them.
struct JointAnchors {
  FloatLanes local_arm_a[3];  ///< From the centre of mass to the anchor, along the principal axes.
  FloatLanes local_arm_b[3];
  FloatLanes impulse[3];  ///< On B, in one substep. Carried from step to step.

  // Computed at the start of each step.
  FloatLanes start_arm_a[3];
  FloatLanes start_arm_b[3];
  FloatLanes start_gap[3];  ///< From A's anchor to B's.
  FloatLanes arm_a[3];      ///< Where `impulse` was last applied.
  FloatLanes arm_b[3];
  FloatLanes gap[3];            ///< As the last pass found it, for JointTrees.
  FloatLanes total_impulse[3];  ///< Over the substeps so far.
  FloatLanes total_time;        ///< Of those substeps.
  FloatLanes is_in_tree;        ///< 1 if JointTrees solves the joint too in every pass of this step, or else 0.
};

/// Ball joints with no motor and no friction.
struct BallJointBlock {
  BlockHead head;
  JointAnchors anchors;
};

/// Three axes that slide, then the twist and the two swings.
inline constexpr int joint_axis_count = 6;
inline constexpr int twist_axis = 3, swing_y_axis = 4, swing_z_axis = 5;

/// What a general joint has, as bits. Each of the first four is shifted left by the axis that has it.
enum JointFeature : std::int32_t {
  locked_axis = 1 << 0,
  limited_axis = 1 << 6,
  driven_axis = 1 << 12,
  rubbing_axis = 1 << 18,
  round_swing = 1 << 24,      ///< The limits on the two swings are joined by ellipses.
  sliding_anchor = 1 << 25,   ///< A is pushed where B's anchor is, rather than at its own.
  radial_axis = 1 << 26,      ///< The first axis points from anchor to anchor.
  counted_turns = 1 << 27,    ///< `twist_reference` follows the twist.
  frame_angles = 1 << 28,     ///< The last three axes are those of A's frame, in place of twist and swings.
  rotation_vector = 1 << 29,  ///< With the above: they measure the rotation vector.
  running_motor = 1 << 30,    ///< A motor seeks a velocity other than zero.
};

/// All three sliding axes are locked.
inline constexpr std::int32_t pinned_anchor = locked_axis | locked_axis << 1 | locked_axis << 2;

inline constexpr std::int32_t any_driven_axis = driven_axis * ((1 << joint_axis_count) - 1);
inline constexpr std::int32_t any_rubbing_axis = rubbing_axis * ((1 << joint_axis_count) - 1);

/// What the kernel takes for no limit. Its products with this stay finite.
inline constexpr float far_stop = 1e15F;

struct JointAxisLanes {
  FloatLanes low;
  FloatLanes high;
  FloatLanes limit_impulse;  ///< Of one substep. Carried from step to step.
};

struct JointDriveLanes {
  FloatLanes target;
  FloatLanes target_velocity;
  FloatLanes frequency;  ///< In rad/s. Zero for a motor that seeks a velocity alone.
  FloatLanes damping_ratio;
  FloatLanes spring_mass;
  FloatLanes max_force;
  FloatLanes friction;

  // Of one substep. Carried from step to step.
  FloatLanes motor_impulse;
  FloatLanes friction_impulse;
};

/// The motors and friction of a block of general joints. As it is made, it is what joints with neither write.
struct alignas(64) JointDrives {
  constexpr JointDrives() {
    for (JointDriveLanes& axis : axes) std::ranges::fill(axis.damping_ratio, 1.0F);
  }

  JointDriveLanes axes[joint_axis_count]{};
};

/// Every other joint, as six axes that are each locked, or else free to have a limit, a motor and friction.
struct GeneralJointBlock {
  BlockHead head;
  JointAnchors anchors;
  IntLanes features;
  FloatLanes local_rotation_a[4];  ///< From the joint's frame to the principal axes.
  FloatLanes local_rotation_b[4];
  FloatLanes twist_reference;       ///< The twist is taken to be within half a turn of this.
  FloatLanes angular_impulse[3];    ///< On B, about its anchor, in one substep. Carried from step to step.
  FloatLanes cone_impulse;          ///< Of the round limit on the swing. Likewise.
  FloatLanes distance_to_go;        ///< From the motors' positions, summed, at the end of the step.
  FloatLanes least_distance_to_go;  ///< Since they were last aimed.

  // Computed at the start of each step.
  FloatLanes start_rotation_a[4];
  FloatLanes start_rotation_b[4];
  FloatLanes total_angular_impulse[3];

  // As the last pass found them, for JointTrees.
  FloatLanes angles[3];
  FloatLanes angle_gradients[3][3];
  FloatLanes cone_inward[2];  ///< In the two swings.
  FloatLanes cone_room;

  JointAxisLanes axes[joint_axis_count];

  alignas(64) JointDrives* annex;  ///< Never null if a joint has a motor or friction.
};

/// An array for each layout. A joint's link holds the number of its layout, which is its place in this list.
template <class... Blocks>
class LayoutArrays {
 public:
  template <class... Pooled>
  explicit LayoutArrays(Pools<Pooled...>& pools) : arrays_(BlockArray<Blocks>(pools)...) {}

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

using JointArrays = LayoutArrays<BallJointBlock, GeneralJointBlock>;
inline constexpr int ball_layout = 0, general_layout = 1;

}  // namespace sinew
