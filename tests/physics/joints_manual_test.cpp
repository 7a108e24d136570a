// The code in docs/joints.md.
#include <gtest/gtest.h>

#include "jointed.hpp"

namespace {

sinew::Result<sinew::JointId> hang_door(sinew::World& world, sinew::BodyId door) {
  const sinew::HingeJoint hinge{.limit = {0, sinew::radians(110)},
                                .motor = {.mode = sinew::MotorMode::position, .spring = {.frequency = 1}}};
  return world.joints().create({.body_b = door, .anchor = {0, 1, 0}, .axis = sinew::y_axis, .kind = hinge});
}

}  // namespace

namespace sinew::test {
namespace {

TEST(JointsManual, DoorOpensToItsStopAndShutsItself) {
  World world = must(World::create());
  const BodyId door = add(world, {.position = {0.5F, 1, 0}}, {.shape = Box{{0.5F, 1, 0.02F}}});
  const JointId hinge = must(hang_door(world, door));
  must(world.joints().set_target(hinge, pi));
  run(world, 60);
  EXPECT_NEAR(twist_of(world, hinge), radians(110), 0.01);
  must(world.joints().set_target(hinge, 0));
  run(world, 180);
  EXPECT_TRUE(near(position(world, door), {0.5F, 1, 0}, 2e-3F));
}

}  // namespace
}  // namespace sinew::test
