// The figures in docs/contacts.md are recorded as properties: run with --gtest_output=json to see them.
#include "worlds.hpp"

namespace sinew::test {
namespace {

class OverlapRemovals : public testing::TestWithParam<OverlapRemoval> {
 protected:
  static WorldDef awake(Vec3 gravity = {0, -earth_gravity, 0}) {
    return {.gravity = gravity, .overlap_removal = GetParam(), .sleep_speed = 0};
  }
  static bool projects() { return GetParam() != OverlapRemoval::velocity; }

  static float figure(const char* name, float value) {
    RecordProperty(name, testing::PrintToString(value));
    return value;
  }

  static float depth_of(const World& world, BodyId body) {
    std::vector<Contact> contacts;
    must(world.contacts_of(body, contacts));
    float depth = 0;
    for (const Contact& contact : contacts) {
      for (int i = 0; i < contact.point_count; ++i) depth = max(depth, contact.points[i].depth);
    }
    return depth;
  }

  static int steps_to_surface(World& world, BodyId body) {
    int steps = 0;
    do {
      run(world, 1);
    } while (++steps < 600 && depth_of(world, body) > 0.002F);
    return steps;
  }
};

TEST_P(OverlapRemovals, SunkenBoxRisesAndIsLeftWithNoSpeed) {
  World world = grounded_world(awake({}));
  const BodyId box = add(world, {.position = {0, 0.2F, 0}});
  EXPECT_LE(figure("steps", steps_to_surface(world, box)), projects() ? 5 : 40);
  run(world, 60);
  EXPECT_TRUE(near(position(world, box), {0, 0.5F, 0}, 0.002F));
  EXPECT_LT(length(velocity(world, box)) + length(spin(world, box)), 1e-3F);
}

TEST_P(OverlapRemovals, PlankWithOneEndSunkTurnsUnlessProjectionIsLinear) {
  World world = grounded_world(awake({}));
  const BodyId plank = add(world, {.position = {0, 0.3F, 0}, .rotation = from_rotation_vector(z_axis * 0.3F)},
                           {.shape = Box{{1, 0.05F, 0.2F}}, .friction = 0});
  run(world, 60);
  const float rise = figure("rise_mm", 1000 * (position(world, plank).y - 0.3F));
  const float turn = figure("turn", 0.3F - to_rotation_vector(must(world.transform(plank)).rotation).z);
  const bool is_linear = GetParam() == OverlapRemoval::linear_projection;
  // It is 43 mm deep. The end of a rod takes three quarters of a push by turning.
  EXPECT_NEAR(rise, is_linear ? 43 : 12, 1.5);
  EXPECT_NEAR(turn, is_linear ? 0 : 0.033, 0.003);
  EXPECT_LT(depth_of(world, plank), 0.002F);
}

TEST_P(OverlapRemovals, SmallBodyIsNotSpunOut) {
  World world = grounded_world(awake({}));
  const Quat tilt = from_rotation_vector(z_axis * 0.4F);
  const BodyId chip = add(world, {.rotation = tilt}, {.shape = Box{{0.05F, 0.01F, 0.05F}}});
  run(world, 1);
  EXPECT_LT(length(to_rotation_vector(must(world.transform(chip)).rotation * inverse(tilt))),
            projects() ? 0.0501F : 0.3F);
  EXPECT_LE(steps_to_surface(world, chip), projects() ? 1 : 20);
}

TEST_P(OverlapRemovals, MoveIsSharedByInverseMass) {
  World world = must(World::create(awake({})));
  const BodyId light = add(world, {}, {}), heavy = add(world, {.position = x_axis * 0.6F}, {.density = 3000});
  run(world, 90);
  EXPECT_NEAR(position(world, light).x, -0.3, 0.002);
  EXPECT_NEAR(position(world, heavy).x, 0.7, 0.002);
}

TEST_P(OverlapRemovals, CrowdAtOnePointPartsAtABoundedSpeed) {
  World world = must(World::create(awake({})));
  Dice dice(2);
  std::vector<BodyId> crowd(20);
  for (BodyId& body : crowd) body = add(world, {.rotation = dice.rotation()}, {.shape = dice.solid(0.4F)});
  float fastest = 0, deepest = 0;
  for (int frame = 0; frame < 300; ++frame) {
    run(world, 1);
    fastest = max(fastest, top_speed(world, crowd));
  }
  for (const BodyId body : crowd) deepest = max(deepest, depth_of(world, body));
  EXPECT_LT(figure("top_speed", fastest), projects() ? 1e-6F : 5);
  EXPECT_LT(deepest, 0.005F);
}

TEST_P(OverlapRemovals, TowerStandsStill) {
  World world = grounded_world(awake());
  Dice dice(1);
  std::vector<BodyId> boxes(20);
  for (int i = 0; i < 20; ++i) {
    boxes[i] = add(world, {.position = Vec3{0, i + 0.5F, 0} + dice.vector(0.02F) * Vec3{1, 0, 1}});
  }
  const Vec3 start = position(world, boxes.back());
  run(world, 600);
  const Vec3 moved = position(world, boxes.back()) - start;
  EXPECT_LT(figure("sag_mm", -1000 * moved.y), 30);
  EXPECT_LT(figure("drift_mm", 1000 * length(moved * Vec3{1, 0, 1})), 50);
  EXPECT_LT(figure("speed_mm_s", 1000 * top_speed(world, boxes)), 20);
}

TEST_P(OverlapRemovals, LightBoxCarriesAHundredTimesItsMass) {
  World world = grounded_world(awake());
  const BodyId light = add(world, {.position = {0, 0.5F, 0}});
  const BodyId heavy = add(world, {.position = {0.05F, 1.5F, 0.02F}}, {.shape = Box{}, .density = 1e5F});
  run(world, 300);
  EXPECT_LT(figure("sag_mm", 1000 * (1.5F - position(world, heavy).y)), 10);
  EXPECT_LT(figure("speed_mm_s", 1000 * top_speed(world, {light, heavy})), 5);
}

TEST_P(OverlapRemovals, PyramidComesToRest) {
  World world = grounded_world(awake());
  const std::vector<BodyId> boxes = add_pyramid(world, 8);
  run(world, 180);
  EXPECT_LT(figure("sag_mm", 1000 * (7.5F - position(world, boxes.back()).y)), 10);
  EXPECT_LT(figure("speed_mm_s", 1000 * top_speed(world, boxes)), 5);
}

INSTANTIATE_TEST_SUITE_P(All, OverlapRemovals,
                         testing::Values(OverlapRemoval::velocity, OverlapRemoval::linear_projection,
                                         OverlapRemoval::nonlinear_projection));

TEST(OverlapRemovalKinds, UnknownOneIsRefused) {
  EXPECT_TRUE(fails_with(World::create({.overlap_removal = static_cast<OverlapRemoval>(3)}),
                         ErrorCode::invalid_argument, "overlap removal 3"));
}

}  // namespace
}  // namespace sinew::test
