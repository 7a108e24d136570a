// Sensors, and the filters that they share with contacts.
#include <algorithm>
#include <set>
#include <tuple>

#include "geometry/random_surfaces.hpp"
#include "support/counting_allocator.hpp"
#include "worlds.hpp"

namespace sinew::test::sensors {

const ShapeDef zone{.shape = Box{{2, 2, 2}}, .is_sensor = true, .user_value = 1};

/// As "+1:2" for shape value 2 entering sensor value 1.
std::string next_events(World& world, float dt = frame_time) {
  must(world.step(dt));
  std::string text;
  for (const SensorEvent& event : world.events().sensors) {
    text += (event.kind == SensorEventKind::enter ? "+" : "-") + std::to_string(event.sensor.shape_value) + ":" +
            std::to_string(event.visitor.shape_value);
  }
  return text;
}

ShapeId first_shape(const World& world, BodyId body) { return must(world.shapes_of(body)).front(); }

TEST(Sensors, ReportInTheStepThatCrossesAndPushNothing) {
  for (const BodyType type : {BodyType::dynamic, BodyType::kinematic}) {
    World world = weightless_world();
    add(world, static_body, zone);
    const BodyId ball = add(world, {.type = type, .position = {-4, 0, 0}, .linear_velocity = {60, 0, 0}},
                            {.shape = Sphere{}, .user_value = 2});
    for (const char* expected : {"", "+1:2", "", "", "", "", "-1:2", ""}) EXPECT_EQ(next_events(world), expected);
    EXPECT_EQ(velocity(world, ball), (Vec3{60, 0, 0}));
  }
}

TEST(Sensors, FollowEditsToEitherParty) {
  World world = weightless_world();
  const BodyId sensor = add(world, static_body, zone);
  BodyId visitor = add(world, {}, {.user_value = 2});
  EXPECT_EQ(next_events(world, 0), "+1:2");
  must(world.set_transform(sensor, {{9, 0, 0}}));
  EXPECT_EQ(next_events(world), "-1:2");
  must(world.set_transform(visitor, {{9, 0, 0}}));
  EXPECT_EQ(next_events(world), "+1:2");
  must(world.set_transform(visitor, {{10, 0, 0}}));
  EXPECT_EQ(next_events(world), "");
  must(world.set_layers(first_shape(world, sensor), 1, 2));
  EXPECT_EQ(next_events(world), "-1:2");
  must(world.set_layers(first_shape(world, visitor), 2, 1));
  EXPECT_EQ(next_events(world), "+1:2");

  must(world.destroy_body(visitor));
  EXPECT_EQ(world.events().sensors.size(), 1U);
  visitor = add(world, {.position = {9, 0, 0}}, {.layers = 2, .user_value = 3});
  EXPECT_EQ(next_events(world), "-1:2+1:3");
  must(world.destroy_shape(first_shape(world, sensor)));
  EXPECT_EQ(next_events(world), "-1:3");
  EXPECT_EQ(world.events().sensors[0].visitor.body, visitor);
  EXPECT_EQ(next_events(world), "");
}

TEST(Sensors, HaveNoMassAndNoticeStaticShapesOnlyIfTheyCanMove) {
  World world = grounded_world();
  add(world, static_body, zone);
  const BodyId carrier = add(world, {.position = {9, 0.5F, 0}});
  must(world.create_shape(carrier, {.shape = Sphere{3}, .offset = {{1, 0, 0}}, .is_sensor = true, .user_value = 5}));
  EXPECT_NEAR(must(world.mass(carrier)), 1000, 0.01F);
  EXPECT_EQ(next_events(world), "+5:0");
}

TEST(Sensors, AndDynamicBodiesRefuseSurfaces) {
  RandomShapes random;
  World world = weightless_world();
  for (const Shape& shape : {Shape(random_soup(random, 3, 1)), Shape(random_field(random, 3, 3, 1))}) {
    const ErrorCode code = ErrorCode::invalid_argument;
    EXPECT_TRUE(fails_with(world.create_body(static_body, {.shape = shape, .is_sensor = true}), code, "no inside"));
    EXPECT_TRUE(fails_with(world.create_body({}, {.shape = shape}), code, "static or kinematic"));
  }
  EXPECT_EQ(world.counts().bodies, 0);
}

using Overlaps = std::set<std::pair<ShapeId, ShapeId>>;

Overlaps overlaps_by_brute_force(const World& world, const std::vector<BodyId>& bodies) {
  Overlaps found;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const ShapeDef sensor = must(world.shape_def(first_shape(world, bodies[i])));
    for (std::size_t j = 0; j < bodies.size() && sensor.is_sensor; ++j) {
      const ShapeDef visitor = must(world.shape_def(first_shape(world, bodies[j])));
      if (visitor.is_sensor || (i % 3 == 0 && j % 3 == 0) || sensor.user_value == visitor.user_value) continue;
      if (must(shapes_overlap(sensor.shape, must(world.transform(bodies[i])), visitor.shape,
                              must(world.transform(bodies[j]))))) {
        found.emplace(first_shape(world, bodies[i]), first_shape(world, bodies[j]));
      }
    }
  }
  return found;
}

TEST(Sensors, EventsAddUpToTheOverlapsOfBruteForce) {
  ThreadPool pool(3);
  RandomShapes random;
  const auto differ = [](const ShapeRef& a, const ShapeRef& b) { return a.shape_value != b.shape_value; };
  World world = must(World::create({.gravity = {}, .jobs = &pool, .pair_filter = differ}));
  const auto make = [&](int place) {
    const auto type = static_cast<BodyType>(place % 3);
    const Vec3 speed = type == BodyType::static_body ? Vec3{} : random.vector(-4, 4);
    const auto value = static_cast<std::uint64_t>(random.below(5));
    return add(world, {type, random.vector(-5, 5), random.rotation(), speed, speed},
               {.shape = random_convex(random), .is_sensor = random.below(3) == 0, .user_value = value});
  };
  std::vector<BodyId> bodies(120);
  for (int place = 0; place < 120; ++place) bodies[place] = make(place);

  Overlaps reported;
  std::size_t event_count = 0;
  for (int frame = 0; frame < 80; ++frame) {
    const int replaced = random.below(120);
    must(world.set_transform(bodies[random.below(120)], random.placement(5)));
    must(world.destroy_body(bodies[replaced]));
    bodies[replaced] = make(replaced);
    must(world.step(frame_time));
    const auto events = world.events().sensors;
    const auto key = [](const SensorEvent& event) {
      return std::tie(event.kind, event.sensor.shape, event.visitor.shape);
    };
    ASSERT_TRUE(std::is_sorted(events.begin(), events.end(), [&](auto& a, auto& b) { return key(a) < key(b); }));
    for (const SensorEvent& event : events) {
      const std::pair pair{event.sensor.shape, event.visitor.shape};
      ASSERT_TRUE(event.kind == SensorEventKind::enter ? reported.insert(pair).second : reported.erase(pair) == 1);
    }
    ASSERT_EQ(reported, overlaps_by_brute_force(world, bodies)) << frame;
    event_count += events.size();
  }
  EXPECT_GT(event_count, 100U);
}

TEST(Sensors, SteadyComingAndGoingAllocatesNothing) {
  CountingAllocator allocator;
  World world = must(World::create({.allocator = &allocator}));
  add(world, static_body, {.shape = Plane{}, .is_sensor = true});
  add(world, {.type = BodyType::kinematic, .angular_velocity = {0, 0, 20}}, {.offset = {{3, 0, 0}}});
  run(world, 40);
  const std::size_t before = allocator.allocations();
  std::string events;
  for (int frame = 0; frame < 200; ++frame) events += next_events(world);
  EXPECT_GT(events.size(), 60U);
  EXPECT_EQ(allocator.allocations(), before);
}

TEST(Filters, EachShapeMustBeInTheMaskOfTheOther) {
  World world = weightless_world();
  add(world, static_body, {.shape = Plane{}, .layers = 1, .mask = 2});
  const auto drop = [&](float x, LayerBits layers, LayerBits mask) {
    return add(world, {.position = {x, 1, 0}, .linear_velocity = -y_axis * 3}, {.layers = layers, .mask = mask});
  };
  const BodyId lands = drop(0, 6, 1), unwanted = drop(3, 4, 1), unwilling = drop(6, 2, 2);
  run(world, 60);
  EXPECT_GT(position(world, lands).y, 0.45F);
  EXPECT_LT(max(position(world, unwanted).y, position(world, unwilling).y), -1);
}

TEST(Filters, ChangesReachContactsInTheNextStep) {
  bool is_solid = true;
  World world = must(World::create({.pair_filter = [&](const ShapeRef&, const ShapeRef&) { return is_solid; }}));
  add(world, static_body, {.shape = Plane{}, .group = 4});
  const BodyId box = add(world, {.position = {0, 0.5F, 0}});
  const ShapeId shape = first_shape(world, box);
  const auto contacts_after = [&](Result<void> change) {
    must(std::move(change));
    run(world, 1);
    return world.counts().contacts;
  };
  EXPECT_EQ(contacts_after({}), 1);
  EXPECT_EQ(contacts_after(world.set_group(shape, 4)), 0);
  EXPECT_EQ(contacts_after(world.set_group(shape, 5)), 1);
  EXPECT_EQ(contacts_after(world.set_layers(shape, 0, all_layers)), 0);
  EXPECT_EQ(contacts_after(world.set_layers(shape, 8, 1)), 1);
  is_solid = false;
  EXPECT_EQ(contacts_after(world.refilter(box)), 0);
  is_solid = true;
  EXPECT_EQ(contacts_after(world.refilter(box)), 1);
}

TEST(Filters, UserValuesAreKeptAndStaleIdsRefused) {
  World world = weightless_world();
  const BodyId body = add(world, {.user_value = 3}, {.user_value = 4});
  const ShapeId shape = first_shape(world, body), second = must(world.create_shape(body, {}));
  EXPECT_EQ(must(world.shapes_of(body)), (std::vector{shape, second}));
  EXPECT_EQ(must(world.user_value(body)), 3U);
  must(world.set_user_value(body, 30));
  must(world.set_user_value(shape, 40));
  EXPECT_EQ(must(world.user_value(body)), 30U);
  EXPECT_EQ(must(world.user_value(shape)), 40U);

  must(world.destroy_body(body));
  const auto is_stale = [](const auto& result) { return fails_with(result, ErrorCode::stale_id, "destroyed"); };
  EXPECT_TRUE(is_stale(world.shapes_of(body)) && is_stale(world.refilter(body)) && is_stale(world.user_value(body)));
  EXPECT_TRUE(is_stale(world.body_of(shape)) && is_stale(world.shape_def(shape)) && is_stale(world.user_value(shape)));
  EXPECT_TRUE(is_stale(world.set_layers(shape, 1, 1)) && is_stale(world.set_group(shape, 1)));
  EXPECT_TRUE(is_stale(world.set_user_value(body, 1)) && is_stale(world.set_user_value(shape, 1)));
}

}  // namespace sinew::test::sensors
