#include <map>

#include "physics/floors.hpp"

namespace sinew::test {
namespace {

struct Heard {
  std::vector<ContactEventKind> contacts;
  std::vector<HitEvent> hits;
};

Heard listen(World& world, int frames) {
  Heard heard;
  for (int frame = 0; frame < frames; ++frame) {
    run(world, 1);
    for (const ContactEvent& event : world.events().contacts) heard.contacts.push_back(event.kind);
    heard.hits.insert(heard.hits.end(), world.events().hits.begin(), world.events().hits.end());
  }
  return heard;
}

TEST(Events, HitGivesItsPlaceSpeedAndImpulse) {
  for (const float restitution : {0.0F, 0.5F}) {
    World world = grounded_world({.gravity = {}});
    const BodyId ball = add(world, {.position = {2, 1.03F, 3}, .linear_velocity = y_axis * -4, .user_value = 5},
                            {.restitution = restitution});
    const Heard heard = listen(world, 30);
    ASSERT_EQ(heard.hits.size(), 1U);
    const HitEvent& hit = heard.hits[0];
    EXPECT_EQ(hit.b.body_value, 5U);
    EXPECT_TRUE(near(hit.normal, y_axis, 1e-5F));
    EXPECT_TRUE(near(hit.point, {2, 0, 3}, 0.04F));
    EXPECT_NEAR(hit.speed, 4, 1e-3F);
    EXPECT_NEAR(hit.impulse / must(world.mass(ball)), 4 * (1 + restitution), 0.05F);
    EXPECT_EQ(heard.contacts.size(), restitution > 0 ? 2U : 1U);
  }
}

TEST(Events, GentleLandingIsATouchButNoHit) {
  World world = grounded_world();
  add(world, {.position = {0, 0.515F, 0}});
  EXPECT_TRUE(listen(world, 1).contacts.empty()) << "near is not touching";
  const Heard heard = listen(world, 120);
  EXPECT_EQ(heard.contacts, std::vector{ContactEventKind::begin});
  EXPECT_TRUE(heard.hits.empty());
}

TEST(Events, ToppledPostHitsTheFloorThatItAlreadyTouches) {
  World world = grounded_world();
  add(world, {.position = {0, 0.987F, 0}, .rotation = from_rotation_vector(z_axis * 0.3F)},
      {.shape = Box{{0.1F, 1, 0.1F}}, .friction = 2});
  const Heard heard = listen(world, 120);
  ASSERT_FALSE(heard.hits.empty());
  EXPECT_GT(heard.hits[0].speed, 5);
  EXPECT_LT(heard.hits[0].point.x, -1.5F);
}

TEST(Events, BallRollingOverAMeshTouchesItOnce) {
  World world = must(World::create());
  Soup road;
  road.level({-2, -2}, {2, 2}).quad({2, 0, -2}, {2, 0, 2}, {6, 3, 2}, {6, 3, -2});
  put(world, road.shape());
  add(world, {.position = {0.9F, 0.5F, 0.2F}, .linear_velocity = x_axis, .angular_velocity = z_axis * -2}, {});
  EXPECT_EQ(listen(world, 150).contacts, std::vector{ContactEventKind::begin});
}

TEST(Events, EveryBeginHasOneEndWhateverIsDestroyed) {
  World world = must(World::create());
  const BodyId ground = add(world, {.type = BodyType::static_body, .position = {-8, 0, -8}}, {level_field(17, 17)});
  Dice dice(4);
  std::vector<BodyId> bodies;
  std::map<std::pair<ShapeId, ShapeId>, int> touching;
  int begins = 0;
  const auto step = [&] {
    run(world, 1);
    for (const ContactEvent& event : world.events().contacts) {
      const int sign = event.kind == ContactEventKind::begin ? 1 : -1;
      const int count = touching[{event.a.shape, event.b.shape}] += sign;
      ASSERT_EQ(count, sign > 0 ? 1 : 0);
      begins += count;
    }
  };
  for (int frame = 0; frame < 600; ++frame) {
    if (frame % 3 == 0) bodies.push_back(add(world, {.position = dice.vector(1) + y_axis * 3}, {dice.solid(0.3F)}));
    const auto chosen = bodies.begin() + dice.below(bodies.size());
    if (frame % 11 == 5) must(world.set_transform(*chosen, {dice.vector(1) + y_axis * 2}));
    if (frame % 7 == 6) {
      must(world.destroy_body(*chosen));
      bodies.erase(chosen);
    }
    step();
  }
  must(world.destroy_body(ground));
  for (const BodyId body : bodies) must(world.destroy_body(body));
  step();
  EXPECT_GT(begins, 500);
  for (const auto& [pair, count] : touching) ASSERT_EQ(count, 0);
}

}  // namespace
}  // namespace sinew::test
