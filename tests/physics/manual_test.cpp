// The code in docs/physics.md.
#include "sinew/physics/world.hpp"
#include "support/math.hpp"
#include "support/results.hpp"
#include "worlds.hpp"

namespace {

sinew::Result<sinew::RigidTransform> drop_a_box() {
  auto world = sinew::World::create();
  if (!world) return world.error();

  const auto floor = world->create_body({.type = sinew::BodyType::static_body}, {.shape = sinew::Plane{}});
  if (!floor) return floor.error();
  const auto box = world->create_body({.position = {0, 4, 0}}, {.shape = sinew::Box{{0.5F, 0.5F, 0.5F}}});
  if (!box) return box.error();

  for (int frame = 0; frame < 120; ++frame) {
    if (const auto stepped = world->step(1.0F / 60); !stepped) return stepped.error();
  }
  return world->transform(*box);
}

TEST(Manual, BoxLandsOnTheFloor) {
  EXPECT_TRUE(sinew::test::near(sinew::test::must(drop_a_box()).position, {0, 0.5F, 0}, 1e-3F));
}

TEST(Manual, HitsMakeSounds) {
  sinew::World world = sinew::test::grounded_world();
  sinew::test::add(world, {.position = {0, 2, 0}});
  int thuds = 0;
  const auto play_thud = [&](sinew::Vec3 /*place*/, float /*loudness*/) { ++thuds; };
  for (int frame = 0; frame < 120; ++frame) {
    sinew::test::run(world, 1);
    for (const sinew::HitEvent& hit : world.events().hits) play_thud(hit.point, hit.impulse);
  }
  EXPECT_EQ(thuds, 1);
}

}  // namespace
