#include "physics/floors.hpp"

namespace sinew::test {
namespace {

bool sleeps(const World& world, BodyId body) { return must(world.is_asleep(body)); }

/// Three cubes on the floor at y = 0, fast asleep.
std::vector<BodyId> add_sleeping_stack(World& world, float x = 0) {
  std::vector<BodyId> stack;
  for (const float y : {0.5F, 1.5F, 2.5F}) stack.push_back(add(world, {.position = {x, y, 0}}));
  run(world, 90);
  for (const BodyId box : stack) EXPECT_TRUE(sleeps(world, box));
  return stack;
}

TEST(Sleep, StopsAnIslandAndWakesItWhole) {
  World world = grounded_world();
  const std::vector<BodyId> stack = add_sleeping_stack(world), other = add_sleeping_stack(world, 3);
  const std::uint64_t hash = world.state_hash();
  run(world, 30);
  EXPECT_EQ(world.state_hash(), hash);
  EXPECT_EQ(world.counts().sleeping_bodies, 6);
  EXPECT_EQ(world.counts().contacts, 6);
  EXPECT_TRUE(world.events().moved_bodies.empty());

  const Vec3 top = position(world, stack[2]);
  must(world.wake(stack[0]));
  EXPECT_FALSE(sleeps(world, stack[2]));
  EXPECT_TRUE(sleeps(world, other[0]));
  run(world, 1);
  EXPECT_EQ(world.events().moved_bodies.size(), 3U);
  EXPECT_LT(top_speed(world, stack), 1e-3F) << "the contacts kept their impulses";
  EXPECT_TRUE(near(position(world, stack[2]), top, 1e-5F));
}

TEST(Sleep, IsReportedInTurn) {
  World world = grounded_world();
  const BodyId box = add(world, {.position = {0, 0.5F, 0}, .user_value = 7});
  std::vector<bool> seen;
  for (int frame = 0; frame < 150; ++frame) {
    if (frame == 75) must(world.set_linear_velocity(box, y_axis * 0.1F));
    run(world, 1);
    for (const SleepEvent& event : world.events().sleep) {
      EXPECT_EQ(std::pair(event.body, event.user_value), std::pair(box, std::uint64_t{7}));
      seen.push_back(event.is_asleep);
    }
  }
  EXPECT_EQ(seen, (std::vector{true, false, true}));
}

TEST(Sleep, EndsWhenSomethingLands) {
  World world = grounded_world();
  const std::vector<BodyId> stack = add_sleeping_stack(world);
  add(world, {.position = {-3, 2.5F, 0}, .linear_velocity = {12, 1, 0}}, {});
  run(world, 120);
  EXPECT_LT(position(world, stack[2]).y, 1);
}

TEST(Sleep, EndsWhenASupportGoes) {
  const Shape slab = Box{{2, 0.5F, 2}}, sheet = Soup().level({-2, -2}, {2, 2}, 0.5F).shape();
  for (const Shape& shape : {slab, sheet}) {
    for (int way = 0; way < 4; ++way) {
      World world = must(World::create());
      const BodyId support = add(world, {.type = BodyType::static_body, .position = {0, -0.5F, 0}}, {.shape = shape});
      const ShapeId surface = must(world.shapes_of(support))[0];
      const std::vector<BodyId> stack = add_sleeping_stack(world);
      if (way == 0) must(world.destroy_body(support));
      if (way == 1) must(world.destroy_shape(surface));
      if (way == 2) must(world.set_transform(support, {{9, 0, 0}}));
      if (way == 3) must(world.set_layers(surface, 1, 0));
      run(world, 60);
      EXPECT_LT(position(world, stack[2]).y, -2) << way;
    }
  }
}

TEST(Sleep, EndsWhenTheBottomOfAStackGoes) {
  World world = grounded_world();
  const std::vector<BodyId> stack = add_sleeping_stack(world);
  must(world.destroy_body(stack[0]));
  run(world, 90);
  EXPECT_NEAR(position(world, stack[2]).y, 1.5F, 0.01F);
}

TEST(Sleep, EndsWhenTheKinematicBodyUnderneathMovesHoweverSlowly) {
  for (const Shape& shape : {Shape(Box{{2, 0.5F, 2}}), Soup().level({-2, -2}, {2, 2}, 0.5F).shape()}) {
    World world = must(World::create());
    const BodyId lift = add(world, {.type = BodyType::kinematic, .position = {0, -0.5F, 0}}, {.shape = shape});
    const std::vector<BodyId> stack = add_sleeping_stack(world);
    must(world.move_kinematic(lift, must(world.transform(lift)), frame_time));
    EXPECT_TRUE(sleeps(world, stack[2]));
    must(world.set_linear_velocity(lift, y_axis * -0.01F));
    run(world, 600);
    EXPECT_NEAR(position(world, stack[2]).y, 2.4F, 3e-3F);
  }
}

TEST(Sleep, EndsWhenAKinematicBodyArrives) {
  World world = grounded_world();
  const BodyId pusher = add(world, {.type = BodyType::kinematic, .position = {-1.04F, 0.55F, 0}});
  const std::vector<BodyId> stack = add_sleeping_stack(world);
  must(world.set_linear_velocity(pusher, x_axis * 0.5F));
  run(world, 120);
  EXPECT_NEAR(position(world, stack[0]).x, 0.96F, 0.02F);
}

TEST(Sleep, EndsWhenAStaticBodyIsPutInTheWayButNotBeside) {
  World world = grounded_world();
  const std::vector<BodyId> stack = add_sleeping_stack(world);
  const BodyId post = add(world, {.type = BodyType::static_body, .position = {1.05F, 0.5F, 0}});
  run(world, 30);
  EXPECT_TRUE(sleeps(world, stack[0]));
  must(world.set_transform(post, {{0.9F, 0.5F, 0}}));
  run(world, 30);
  EXPECT_LT(position(world, stack[0]).x, -0.09F);
}

TEST(Sleep, CanBeForbidden) {
  World restless = grounded_world({.sleep_speed = 0}), world = grounded_world();
  add(restless, {.position = {0, 0.5F, 0}});
  run(restless, 120);
  EXPECT_EQ(restless.counts().sleeping_bodies, 0);

  const std::vector<BodyId> stack = add_sleeping_stack(world);
  must(world.set_can_sleep(stack[2], false));
  run(world, 120);
  EXPECT_FALSE(sleeps(world, stack[0]));
  must(world.set_can_sleep(stack[2], true));
  run(world, 60);
  EXPECT_TRUE(sleeps(world, stack[0]));
}

TEST(Sleep, SparesABallThatSpinsOnTheSpot) {
  World world = weightless_world();
  const BodyId ball = add(world, {.angular_velocity = y_axis * 0.2F}, {});
  run(world, 120);
  EXPECT_FALSE(sleeps(world, ball));
}

TEST(Sleep, MakesNoExitFromASensorAndNoEndOfContact) {
  World world = grounded_world();
  add(world, static_body, {.shape = Sphere{3}, .layers = 2, .is_sensor = true});
  const BodyId box = add(world, {.position = {0, 0.5F, 0}});
  run(world, 1);
  EXPECT_EQ(world.events().sensors.back().visitor.body, box);
  for (int frame = 0; frame < 200; ++frame) {
    if (frame == 100) must(world.wake(box));
    run(world, 1);
    ASSERT_TRUE(world.events().sensors.empty() && world.events().contacts.empty()) << frame;
  }
  EXPECT_TRUE(sleeps(world, box));
}

TEST(Sleep, RefusesBadInput) {
  World world = grounded_world();
  EXPECT_FALSE(World::create({.sleep_speed = -1}));
  EXPECT_FALSE(world.wake({}));
  EXPECT_FALSE(world.is_asleep({}));
  EXPECT_FALSE(world.set_can_sleep({}, true));
}

}  // namespace
}  // namespace sinew::test
