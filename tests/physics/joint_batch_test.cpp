// Trees of joints that are solved side by side, and constraints that are put back in order.
#include <gtest/gtest.h>

#include <array>

#include "jointed.hpp"
#include "support/vector_targets.hpp"

namespace sinew::test {
namespace {

JointKind kind_of(Dice& dice) {
  const JointLimit narrow{-0.3F, 0.4F};
  const std::array<JointKind, 5> kinds = {BallJoint{}, HingeJoint{narrow}, SwingTwistJoint{narrow, narrow, narrow},
                                          SwingTwistJoint{narrow, {0, 1}, narrow}, FixedJoint{}};
  return kinds[dice.below(kinds.size())];
}

/// Five balls in a row, with joints of any kind and either way round. An odd one hangs, with a weight at its end, and
/// an even one is thrown at the ground.
std::vector<BodyId> add_limb(World& world, int number) {
  Dice dice(number);
  const bool hangs = number % 2 == 1;
  const Vec3 start{0, hangs ? 4.0F : 0.5F, 6.0F * static_cast<float>(number)};
  std::vector<BodyId> limb;
  for (int link = 0; link < 5; ++link) {
    const Vec3 anchor = start + x_axis * (0.4F * static_cast<float>(link));
    const BodyId last = limb.empty() ? BodyId{} : limb.back();
    limb.push_back(add(world, {.position = anchor + x_axis * 0.2F, .linear_velocity = dice.vector(3) - y_axis * 6},
                       {.shape = Sphere{0.15F}, .density = hangs && link == 4 ? 1e5F : 1e3F, .group = 1}));
    JointDef joint{.body_a = last, .body_b = limb.back(), .anchor = anchor, .kind = kind_of(dice)};
    if (link > 0 && dice.below(2) == 0) std::swap(joint.body_a, joint.body_b);
    if (link > 0 || hangs) join(world, joint);
  }
  return limb;
}

TEST(JointBatches, ATreeAmongOthersOfItsShapeGetsTheBitsThatItGetsAlone) {
  constexpr int limb_count = 38, frames = 40;
  std::vector<Vec3> alone;
  for (int number = 0; number < limb_count; ++number) {
    World world = grounded_world();
    const BodyId end = add_limb(world, number).back();
    run(world, frames);
    alone.push_back(position(world, end));
  }
  ThreadPool pool(3);
  for_each_vector_target([&] {
    World world = grounded_world({.jobs = &pool});
    std::vector<BodyId> ends(limb_count);
    for (int number = 0; number < limb_count; ++number) ends[number] = add_limb(world, number).back();
    run(world, frames);
    for (int number = 0; number < limb_count; ++number)
      EXPECT_EQ(position(world, ends[number]), alone[number]) << number;
  });
}

TEST(JointBatches, JointsMadeOutOfOrderKeepTheirMotorsWhenTheyAreSorted) {
  World world = must(World::create({.gravity = {}}));
  std::vector<BodyId> wheels(300);
  for (std::size_t i = 0; i < wheels.size(); ++i)
    wheels[i] = add(world, {.position = {0, 0, 3 * static_cast<float>(i)}});
  const auto speed_of = [](std::size_t i) { return i % 40 == 0 ? 1 + static_cast<float>(i) / 100 : 0; };
  for (std::size_t count = 0; count < wheels.size(); ++count) {
    const std::size_t i = count * 77 % wheels.size();
    HingeJoint hinge;
    if (speed_of(i) > 0) hinge.motor = {.mode = MotorMode::velocity, .velocity = speed_of(i), .max_force = 1e6F};
    join(world, {.body_b = wheels[i], .anchor = position(world, wheels[i]), .axis = x_axis, .kind = hinge});
  }
  run(world, 10);
  for (std::size_t i = 0; i < wheels.size(); ++i) EXPECT_NEAR(spin(world, wheels[i]).x, speed_of(i), 1e-3F) << i;
}

}  // namespace
}  // namespace sinew::test
