#include <limits>
#include <tuple>

#include "worlds.hpp"

namespace sinew::test {
namespace {

ShapeId first_shape(const World& world, BodyId body) { return must(world.shapes_of(body)).front(); }

TEST(Materials, LaterRuleWinsWhicheverShapeNamesIt) {
  using enum CombineRule;
  const std::tuple<CombineRule, CombineRule, float, float> cases[] = {
      {standard, standard, 0.4F, 0.8F}, {standard, geometric_mean, 0.4F, 0.4F}, {geometric_mean, mean, 0.5F, 0.5F},
      {standard, minimum, 0.2F, 0.2F},  {minimum, product, 0.16F, 0.16F},       {product, maximum, 0.8F, 0.8F}};
  for (const auto& [weak, strong, friction, restitution] : cases) {
    for (const auto& [own, other] : {std::pair(weak, strong), std::pair(strong, weak)}) {
      World world = must(World::create());
      const ShapeId floor = first_shape(world, add(world, static_body, {.shape = Plane{}}));
      must(world.set_material(floor, {0.2F, 0.2F, 0, other, other}));
      const BodyId ball = add(world, {.position = {0, 0.5F, 0}},
                              {.friction = 0.8F, .restitution = 0.8F, .friction_rule = own, .restitution_rule = own});
      run(world, 1);
      std::vector<Contact> contacts;
      must(world.contacts_of(ball, contacts));
      ASSERT_EQ(contacts.size(), 1U);
      EXPECT_NEAR(contacts[0].friction, friction, 1e-6);
      EXPECT_NEAR(contacts[0].restitution, restitution, 1e-6);
    }
  }
}

TEST(Materials, ChangeReachesASleepingContact) {
  World world = must(World::create({.gravity = {3, -earth_gravity, 0}}));
  const ShapeId floor = first_shape(world, add(world, static_body, {.shape = Plane{}}));
  const BodyId box = add(world, {.position = {0, 0.5F, 0}});
  run(world, 120);
  EXPECT_LT(length(velocity(world, box)), 1e-3F);
  must(world.set_material(floor, {.friction = 0}));
  run(world, 60);
  EXPECT_NEAR(velocity(world, box).x, 3, 0.01);
  EXPECT_EQ(must(world.material(floor)), SurfaceMaterial{.friction = 0});
  EXPECT_EQ(must(world.shape_def(floor)).friction, 0);
}

TEST(Materials, FirstBouncyOneTakesEffect) {
  World world = grounded_world();
  const BodyId ball = add(world, {.position = {0, 2.5F, 0}}, {});
  must(world.set_material(first_shape(world, ball), {.restitution = 0.8F}));
  run(world, 45);
  EXPECT_GT(velocity(world, ball).y, 3);
}

TEST(Materials, BadOnesAreRefused) {
  World world = grounded_world();
  const BodyId ball = add(world, {}, {});
  const ShapeId shape = first_shape(world, ball);
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const auto no_rule = static_cast<CombineRule>(9);
  const std::pair<SurfaceMaterial, const char*> cases[] = {
      {{.friction = nan}, "friction"},        {{.restitution = 1.5F}, "restitution"},
      {{.rolling_friction = -1}, "rolling"},  {{.rolling_friction = nan}, "rolling"},
      {{.friction_rule = no_rule}, "rule 9"}, {{.restitution_rule = no_rule}, "rule 9"}};
  for (const auto& [material, cause] : cases) {
    EXPECT_TRUE(fails_with(world.set_material(shape, material), ErrorCode::invalid_argument, cause));
  }
  EXPECT_EQ(must(world.material(shape)), SurfaceMaterial{});
  EXPECT_TRUE(fails_with(world.create_shape(ball, {.rolling_friction = nan}), ErrorCode::invalid_argument, "rolling"));
  must(world.destroy_body(ball));
  EXPECT_TRUE(fails_with(world.set_material(shape, {}), ErrorCode::stale_id, "shape"));
  EXPECT_TRUE(fails_with(world.material(shape), ErrorCode::stale_id, "shape"));
  EXPECT_TRUE(fails_with(world.set_contact_hook(shape, true), ErrorCode::stale_id, "shape"));
}

TEST(RollingFriction, StopsABallWhereTheTorqueSaysInAnyDirection) {
  constexpr float radius = 0.5F, lever = 0.05F, speed = 3;
  for (const Vec3 heading : {x_axis, normalize(Vec3{-1, 0, 2})}) {
    World world = grounded_world();
    const BodyId ball = add(world,
                            {.position = y_axis * radius,
                             .linear_velocity = heading * speed,
                             .angular_velocity = cross(y_axis, heading) * (speed / radius)},
                            {.shape = Sphere{radius}, .rolling_friction = lever});
    run(world, 360);
    const float deceleration = 5.0F / 7 * earth_gravity * lever / radius;
    EXPECT_TRUE(near(position(world, ball), y_axis * radius + heading * (speed * speed / 2 / deceleration), 0.03F));
    EXPECT_LT(length(spin(world, ball)), 1e-3F);
  }
}

TEST(RollingFriction, SlowsASpinOnTheSpot) {
  World world = grounded_world();
  const BodyId ball =
      add(world, {.position = {0, 0.5F, 0}, .angular_velocity = {0, 10, 0}}, {.rolling_friction = 0.05F});
  run(world, 60);
  EXPECT_NEAR(spin(world, ball).y, 10 - 0.05F * earth_gravity / (0.4F * 0.25F), 0.05);
}

TEST(RollingFriction, HoldsRoundThingsOnlyOnAGentleSlope) {
  for (const Shape& solid : {Shape(Sphere{0.5F}), Shape(Capsule{0.5F, 2}), Shape(Cylinder{0.5F, 0.5F})}) {
    for (const float slope : {0.09F, 0.12F}) {
      World world = grounded_world({.gravity = Vec3{slope, -1, 0} * earth_gravity});
      const BodyId body = add(world, {.position = {0, 0.5F, 0}, .rotation = from_rotation_vector(x_axis * (pi / 2))},
                              {.shape = solid, .rolling_friction = 0.05F});
      run(world, 180);
      if (slope < 0.1F) {
        EXPECT_LT(abs(position(world, body).x), 0.005F);
      } else {
        EXPECT_NEAR(position(world, body).x, 0.02F * earth_gravity * 0.69F * 4.5F, 0.06);
      }
    }
  }
}

TEST(RollingFriction, NeverAddsEnergy) {
  World world = grounded_world();
  Dice dice(4);
  std::vector<BodyId> balls(30);
  for (int i = 0; i < 30; ++i) {
    balls[i] =
        add(world, {.position = Vec3{0, 1 + i * 1.1F, 0} + dice.vector(0.04F), .angular_velocity = dice.vector(20)},
            {.rolling_friction = i % 3 == 0 ? 100 : 0.02F});
  }
  float least = std::numeric_limits<float>::max();
  for (int frame = 0; frame < 400; ++frame) {
    run(world, 1);
    float energy = 0;
    for (const BodyId ball : balls) {
      energy += earth_gravity * position(world, ball).y + length_squared(velocity(world, ball)) / 2 +
                0.05F * length_squared(spin(world, ball));
    }
    ASSERT_LT(energy / 1.005F, least) << frame;
    least = min(least, energy);
  }
}

}  // namespace
}  // namespace sinew::test
