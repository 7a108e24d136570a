// The code of docs/continuous.md.
#include "worlds.hpp"

namespace {

sinew::Result<sinew::BodyId> fire(sinew::World& world, sinew::Vec3 muzzle, sinew::Vec3 aim) {
  return world.create_body({.position = muzzle, .linear_velocity = aim * 300, .is_continuous = true},
                           {.shape = sinew::Sphere{0.01F}, .density = 11000});
}

}  // namespace

namespace sinew::test {

TEST(ContinuousManual, BulletPushesALoosePlate) {
  World world = weightless_world();
  const BodyId plate = add(world, {.position = {12, 0, 0}}, {.shape = Box{{0.005F, 0.2F, 0.2F}}});
  const BodyId bullet = must(fire(world, {}, x_axis));
  run(world, 6);
  EXPECT_LT(position(world, bullet).x, position(world, plate).x);
  EXPECT_GT(velocity(world, plate).x, 8);
}

}  // namespace sinew::test
