// Cylinders and hulls stand, stack and roll, on every kind of convex ground.
#include <gtest/gtest.h>

#include "physics/worlds.hpp"
#include "sinew/geometry/convex_hull.hpp"

namespace sinew::test {
namespace {

Shape upright_prism(int sides, float radius, float half_height) {
  std::vector<Vec3> points;
  for (int i = 0; i < sides; ++i) {
    const SinCos turn = sin_cos(2 * pi * static_cast<float>(i) / static_cast<float>(sides));
    for (const float y : {-half_height, half_height}) points.push_back({radius * turn.cos, y, radius * turn.sin});
  }
  return must(ConvexHull::create(points));
}

class OnConvexGround : public testing::TestWithParam<int> {
 protected:
  OnConvexGround() {
    const Shape grounds[] = {Plane{y_axis, 1}, Box{{50, 1, 50}}, upright_prism(7, 50, 1), Cylinder{50, 1}};
    add(world_, {.type = BodyType::static_body, .position = -y_axis}, {.shape = grounds[GetParam()]});
  }

  World world_ = must(World::create({}));
  Quat lying_ = to_quat(AxisAngle{x_axis, pi / 2});
};

TEST_P(OnConvexGround, StacksStandStill) {
  const Shape shapes[] = {Cylinder{0.5F, 0.3F}, upright_prism(6, 0.5F, 0.3F), upright_prism(40, 0.5F, 0.3F)};
  Dice dice(1);
  std::vector<BodyId> bodies;
  std::vector<Vec3> starts;
  for (int stack = 0; stack < 4; ++stack) {
    for (int level = 0; level < 6; ++level) {
      starts.push_back({3.0F * stack + dice.between(-0.03F, 0.03F), 0.3F + 0.6F * level, dice.between(-0.03F, 0.03F)});
      const BodyDef body{.position = starts.back(), .rotation = to_quat(AxisAngle{y_axis, dice.between(0, 6)})};
      bodies.push_back(add(world_, body, {.shape = shapes[stack < 3 ? stack : level % 3]}));
    }
  }
  run(world_, 300);
  EXPECT_LT(top_speed(world_, bodies), 0.002F);
  for (std::size_t i = 0; i < bodies.size(); ++i) EXPECT_TRUE(near(position(world_, bodies[i]), starts[i], 0.01F)) << i;
}

TEST_P(OnConvexGround, ACylinderRollsStraightAndLevel) {
  const BodyDef rolling{
      .position = {0, 0.5F, 3}, .rotation = lying_, .linear_velocity = {2, 0, 0}, .angular_velocity = {0, 0, -4}};
  const BodyId log = add(world_, rolling, {.shape = Cylinder{0.5F, 0.8F}});
  for (int frame = 0; frame < 240; ++frame) {
    run(world_, 1);
    ASSERT_NEAR(position(world_, log).y, 0.5F, 0.003F) << frame;
  }
  EXPECT_NEAR(position(world_, log).z, 3, 0.01F);
  EXPECT_TRUE(near(velocity(world_, log), {2, 0, 0}, 0.1F));
}

TEST_P(OnConvexGround, ALogRestsOnTwoOthers) {
  const ShapeDef log{.shape = Cylinder{0.5F, 1}};
  for (const float x : {-0.6F, 0.6F})
    add(world_, {.type = BodyType::static_body, .position = {x, 0.5F, 0}, .rotation = lying_}, log);
  const BodyId top = add(world_, {.position = {0.01F, 1.35F, 0.2F}, .rotation = lying_}, log);
  run(world_, 180);
  EXPECT_TRUE(near(position(world_, top), {0, 1.3F, 0.2F}, 0.005F));
  EXPECT_LT(length(velocity(world_, top)), 0.002F);
}

TEST_P(OnConvexGround, DroppedCoinsAndNutsSettleFlat) {
  Dice dice(2);
  std::vector<BodyId> bodies;
  for (int i = 0; i < 12; ++i) {
    const BodyDef body{.position = {3.0F * i - 18, 1, 0}, .rotation = from_rotation_vector(dice.vector(0.6F))};
    bodies.push_back(add(world_, body, {.shape = i % 2 == 0 ? Cylinder{0.4F, 0.08F} : upright_prism(6, 0.4F, 0.08F)}));
  }
  run(world_, 400);
  EXPECT_LT(top_speed(world_, bodies), 0.002F);
  for (const BodyId body : bodies) EXPECT_NEAR(position(world_, body).y, 0.08F, 0.002F);
}

TEST(ConvexBodies, RestNearTheRimOfARoundPlatform) {
  for (const Shape& platform : {Shape(Cylinder{50, 1}), upright_prism(100, 50, 1)}) {
    World world = must(World::create({}));
    add(world, {.type = BodyType::static_body, .position = -y_axis}, {.shape = platform});
    std::vector<BodyId> boxes;
    for (int i = 0; i < 30; ++i) {
      const Vec3 place = rotate(to_quat(AxisAngle{y_axis, 0.2F * i}), {49.75F, 0.15F, 0});
      boxes.push_back(add(world, {.position = place}, {.shape = Box{{0.15F, 0.15F, 0.15F}}}));
    }
    run(world, 120);
    EXPECT_LT(top_speed(world, boxes), 0.002F);
    for (const BodyId box : boxes) EXPECT_NEAR(position(world, box).y, 0.15F, 0.001F);
  }
}

INSTANTIATE_TEST_SUITE_P(PlaneBoxHullCylinder, OnConvexGround, testing::Range(0, 4));

}  // namespace
}  // namespace sinew::test
