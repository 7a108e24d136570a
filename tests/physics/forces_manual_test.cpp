// The code in docs/forces.md.
#include "worlds.hpp"

namespace {

sinew::Result<void> kick(sinew::World& world, sinew::BodyId ball) {
  const auto place = world.transform(ball);
  if (!place) return place.error();
  return world.apply_impulse(ball, {5, 2, 0}, place->position - sinew::y_axis * 0.05F);  // Low, for backspin.
}

sinew::Result<sinew::ForceId> moor(sinew::World& world, sinew::BodyId boat) {
  sinew::WorldForces forces = world.forces();
  const auto sea = forces.create(sinew::BuoyancyDef{.target = sinew::ForceTarget::everything(), .current = {1, 0, 0}});
  if (!sea) return sea.error();
  return forces.create(sinew::BungeeDef{.a = {boat, {-2, 0, 0}},  // The bow, in the boat's space.
                                        .b = sinew::ForceTarget::anchor({-5, 0, 0}),
                                        .rest_length = 4,
                                        .stiffness = 5000});
}

class Planet final : public sinew::ForceGenerator {
 public:
  sinew::Wrench generate(const sinew::ForceSubject& subject, float /*dt*/) override {
    const float distance = length(subject.center);
    return {.force = subject.center * (-100 * subject.mass / (distance * distance * distance))};
  }
};

}  // namespace

namespace sinew::test {
namespace {

TEST(ForcesManual, KickGivesBackspin) {
  World world = must(World::create());
  const BodyId ball = add(world, {.mass = {.mass = 0.5F}}, {.shape = Sphere{0.11F}});
  must(kick(world, ball));
  EXPECT_EQ(velocity(world, ball), (Vec3{10, 4, 0}));
  EXPECT_GT(spin(world, ball).z, 0);
}

TEST(ForcesManual, MooredBoatRidesTheCurrent) {
  World world = must(World::create({.sleep_speed = 0}));
  const BodyId boat = add(world, {}, {.shape = Box{{2, 0.25F, 0.5F}}, .density = 500});
  must(moor(world, boat));
  run(world, 1200);
  EXPECT_TRUE(near(position(world, boat), {1.2F, 0, 0}, 0.01F));
}

TEST(ForcesManual, MoonKeepsItsOrbit) {
  World world = weightless_world();
  Planet planet;
  must(world.forces().create(CustomForceDef{ForceTarget::everything(), &planet}));
  const BodyId moon = add(world, {.position = {4, 0, 0}, .linear_velocity = {0, 0, 5}});
  for (int second = 0; second < 60; ++second) {
    run(world, 60);
    ASSERT_NEAR(length(position(world, moon)), 4, 0.02);
  }
}

}  // namespace
}  // namespace sinew::test
