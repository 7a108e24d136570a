// Short ways to make and measure joints.
#pragma once

#include "worlds.hpp"

namespace sinew::test {

inline JointId join(World& world, const JointDef& def) { return must(world.joints().create(def)); }
inline JointState state_of(const World& world, JointId joint) { return must(world.joints().state(joint)); }
inline float gap_of(const World& world, JointId joint) { return length(state_of(world, joint).transform.position); }
inline float twist_of(const World& world, JointId joint) { return state_of(world, joint).angles.x; }

/// A box of 10 kg that reaches from the origin to z = 1, so that its inertia about X there is 3.3417 kg m^2.
inline BodyId add_arm(World& world, Vec3 spin = {}) {
  const Vec3 middle{0, 0, 0.5F};
  return add(world, {.position = middle, .linear_velocity = cross(spin, middle), .angular_velocity = spin},
             {.shape = Box{{0.05F, 0.05F, 0.5F}}});
}
inline constexpr float arm_mass = 10, arm_inertia = 2.5F + 10 * 1.01F / 12;

/// One of each kind, with limits. A driven one also has a motor and friction.
inline JointKind any_joint(Dice& dice, int kind, bool is_driven) {
  const auto limit = [&](float size) {
    return JointLimit{-dice.between(0.2F, 1) * size, dice.between(0.2F, 1) * size};
  };
  const auto mode = [&] { return static_cast<MotorMode>(is_driven ? dice.below(3) : 0); };
  const auto motor = [&] {
    return JointMotor{mode(), dice.between(0, 1), dice.between(-1, 1), {dice.between(1, 200)}, 500};
  };
  const auto turner = [&] {
    return RotationMotor{mode(), dice.rotation(), dice.vector(1), {dice.between(1, 200)}, 200};
  };
  const float friction = is_driven ? dice.between(0, 2) : 0;
  const auto axis = [&](float size) { return JointAxis{limit(size), motor(), friction}; };
  if (kind == 0) return BallJoint{turner(), dice.below(2) == 0 ? friction : 0};
  if (kind == 1) return HingeJoint{limit(4), motor(), friction};
  if (kind == 2) return SliderJoint{limit(0.3F), motor(), friction};
  if (kind == 3) return FixedJoint{};
  if (kind == 4) return DistanceJoint{JointLimit{0, dice.between(0.1F, 0.3F)}, motor(), friction};
  if (kind == 5) return WheelJoint{axis(0.2F), axis(0.6F), {.motor = motor()}};
  if (kind == 6) return SwingTwistJoint{limit(1), limit(1.5F), limit(1.5F), turner(), friction};
  return SixDofJoint{axis(0.1F), axis(0.1F), axis(0.1F), axis(1), axis(1), axis(1)};
}
inline constexpr int joint_kind_count = std::variant_size_v<JointKind>;

}  // namespace sinew::test
