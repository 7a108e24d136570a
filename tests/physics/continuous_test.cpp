// Fast bodies.
#include <algorithm>
#include <string>

#include "floors.hpp"
#include "support/counting_allocator.hpp"
#include "support/vector_targets.hpp"

namespace sinew::test::continuous {

const ShapeDef pellet{.shape = Sphere{0.03F}};
const Shape thin_wall = Box{{0.005F, 40, 40}};

/// Every kind of obstacle, each facing -x at about x = 0.
std::vector<Floor> all_walls() {
  const Quat upright = from_rotation_vector(z_axis * (pi / 2));
  const auto wall = [](std::string name, const Shape& shape, Vec3 position, Quat rotation) {
    return Floor{std::move(name), [=](World& world) { put(world, shape, position, rotation); }};
  };
  return {wall("Box", thin_wall, {}, {}),
          wall("Hull", hull_of_box({0.02F, 40, 40}), {}, {}),
          wall("Cylinder", Cylinder{50, 0.005F}, {}, upright),
          wall("Plane", Plane{}, {}, upright),
          wall("Mesh", Soup().level({-40, -40}, {0, 40}).level({0, -40}, {40, 40}).shape(), {}, upright),
          wall("HeightField", level_field(81, 81), {0, -40, -40}, upright)};
}

/// A solid of any kind, a dumbbell or a plank, which hits nothing else that this makes.
BodyId add_missile(World& world, Dice& dice, BodyDef def, float restitution) {
  def.rotation = dice.rotation();
  const float size = dice.between(0.02F, 0.15F);
  const BodyId body = must(world.create_body(def));
  const auto attach = [&](const Shape& shape, Vec3 offset = {}) {
    must(world.create_shape(body, {.shape = shape, .offset = {offset, {}}, .restitution = restitution, .group = 1}));
  };
  const int kind = dice.below(7);
  if (kind == 0) attach(Cylinder{size, dice.between(0.3F, 2) * size});
  if (kind == 1) attach(hull_of_box({size, 0.6F * size, 1.5F * size}));
  if (kind == 2) attach(Box{{5 * size, 0.3F * size, size}});
  if (kind >= 3) attach(dice.solid(size));
  if (kind == 3) attach(dice.solid(size), x_axis * (4 * size));
  return body;
}

TEST(Continuous, NothingPassesThroughAnyWallOrStaysStuckInIt) {
  for (const Floor& wall : all_walls()) {
    World world = weightless_world();
    wall.build(world);
    Dice dice(11);
    std::vector<BodyId> missiles(60);
    for (BodyId& missile : missiles) {
      missile = add_missile(world, dice,
                            {.position = Vec3{-5, 0, 0} + dice.vector(2),
                             .linear_velocity = x_axis * dice.between(20, 400) + dice.vector(4),
                             .angular_velocity = dice.vector(dice.below(2) == 0 ? 0 : 60)},
                            dice.below(3) == 0 ? 0.5F : 0);
    }
    std::vector<float> nearest(missiles.size(), -10);
    for (int frame = 0; frame < 40; ++frame) {
      run(world, 1);
      for (std::size_t i = 0; i < missiles.size(); ++i) {
        const Vec3 at = position(world, missiles[i]);
        if (max(abs(at.y), abs(at.z)) > 30) must(world.set_linear_velocity(missiles[i], {}));
        nearest[i] = max(nearest[i], at.x);
      }
    }
    for (std::size_t i = 0; i < missiles.size(); ++i) {
      EXPECT_LT(nearest[i], 0.005F) << wall << " " << i;
      EXPECT_GT(nearest[i], -1.2F) << wall << " " << i;
      EXPECT_LT(velocity(world, missiles[i]).x, 1) << wall << " " << i;
    }
  }
}

TEST(Continuous, RoundObstaclesStopWhatHitsThemAndNotWhatMisses) {
  for (const Shape& post : {Shape(Sphere{0.05F}), Shape(Capsule{0.05F, 1}), Shape(Cylinder{0.05F, 1})}) {
    World world = weightless_world();
    put(world, post);
    const BodyId hit = add(world, {.position = {-5, 0, 0}, .linear_velocity = {200, 0, 0}}, pellet);
    const BodyId miss = add(world, {.position = {-5, 0, 0.09F}, .linear_velocity = {200, 0, 0}}, pellet);
    run(world, 6);
    EXPECT_NEAR(position(world, hit).x, -0.08F, 0.005F);
    EXPECT_NEAR(position(world, miss).x, 15, 1e-3F);
  }
}

TEST(Continuous, HoldsAtAnySpeedAndFarFromTheOrigin) {
  for (const float speed : {30.0F, 3e3F, 9e5F}) {
    for (const float x : {0.0F, 5000.0F}) {
      World world = weightless_world();
      put(world, thin_wall, {x, 0, 0});
      const BodyId ball = add(world, {.position = {x - 3, 0, 0}, .linear_velocity = {speed, 0, 0}}, pellet);
      run(world, 12);
      EXPECT_LT(position(world, ball).x, x) << speed;
      EXPECT_LT(length(velocity(world, ball)), 1e-3F * speed) << speed;
    }
  }
}

TEST(Continuous, MeshLetsThroughWhatComesFromBehind) {
  World world = weightless_world();
  put(world, Soup().level({-5, -5}, {5, 5}).shape());
  const BodyId ball = add(world, {.position = {1, -5, 0}, .linear_velocity = {0, 120, 0}}, pellet);
  run(world, 5);
  EXPECT_NEAR(position(world, ball).y, 5, 1e-3F);
}

TEST(Continuous, SpinningPlankHitsAPost) {
  for (const float rate : {40.0F, 150.0F, 377.0F, 600.0F}) {
    World world = weightless_world();
    put(world, Capsule{0.01F, 1}, {0, 0, -0.9F});
    const BodyId plank = add(world, {.angular_velocity = {0, rate, 0}}, {.shape = Box{{1, 0.05F, 0.01F}}});
    for (int frame = 0; frame < 10 && velocity(world, plank) == Vec3{}; ++frame) {
      EXPECT_GT(rotate(must(world.transform(plank)).rotation, x_axis).x, 0) << rate;
      run(world, 1);
    }
    // A stick that is stopped at 0.9 of its half length keeps 1 / (1 + 3 * 0.81) of its spin.
    EXPECT_NEAR(spin(world, plank).y, rate / 3.43F, 0.1F * rate) << rate;
  }
}

TEST(Continuous, BouncesAtSpeedAndReportsTheHit) {
  World world = weightless_world();
  put(world, thin_wall);
  const BodyId ball = add(world, {.position = {-5, 0, 0}, .linear_velocity = {200, 0, 0}},
                          {.shape = pellet.shape, .restitution = 0.8F});
  std::size_t hits = 0;
  for (int frame = 0; frame < 5; ++frame) {
    run(world, 1);
    hits += world.events().hits.size();
  }
  EXPECT_NEAR(velocity(world, ball).x, -160, 0.1F);
  EXPECT_EQ(hits, 1U);
}

TEST(Continuous, BallBetweenFloorAndCeilingGainsNoEnergy) {
  World world = grounded_world();
  put(world, Box{{5, 0.01F, 5}}, {0, 6, 0});
  const BodyId ball =
      add(world, {.position = {0, 3, 0}, .linear_velocity = {0, -50, 0}}, {.shape = pellet.shape, .restitution = 1});
  const auto energy = [&] {
    return length_squared(velocity(world, ball)) / 2 + earth_gravity * position(world, ball).y;
  };
  const float start = energy();
  for (int frame = 0; frame < 600; ++frame) {
    run(world, 1);
    ASSERT_LT(energy(), start * 1.001F) << frame;
  }
  EXPECT_GT(energy(), start * 0.8F);
}

TEST(Continuous, SeamsCostAFastSliderNoTime) {
  for (const Floor& floor : all_floors()) {
    for (const Shape& shape : {Shape(Box{{0.1F, 0.1F, 0.1F}}), Shape(Sphere{0.1F})}) {
      World world = must(World::create());
      floor.build(world);
      const BodyId slider =
          add(world, {.position = {-15, 0.1F, 0.3F}, .linear_velocity = {60, 0, 0}, .is_continuous = true},
              {.shape = shape, .friction = 0});
      run(world, 28);
      EXPECT_NEAR(position(world, slider).x, 13, 0.01F) << floor;
      EXPECT_NEAR(position(world, slider).y, 0.1F, 0.005F) << floor;
    }
  }
}

TEST(Continuous, FastWheelRollsOn) {
  for (const Floor& floor : all_floors()) {
    World world = must(World::create());
    floor.build(world);
    const BodyId wheel = add(world,
                             {.position = {-15, 0.3F, 0.3F},
                              .rotation = from_rotation_vector(x_axis * (pi / 2)),
                              .linear_velocity = {45, 0, 0},
                              .angular_velocity = {0, 0, -150}},
                             {.shape = Cylinder{0.3F, 0.1F}});
    run(world, 20);
    EXPECT_NEAR(position(world, wheel).x, 0, 0.1F) << floor;
  }
}

TEST(Continuous, MovingBodiesStopOnlyThoseThatAsk) {
  for (const BodyType type : {BodyType::kinematic, BodyType::dynamic}) {
    for (const int asker : {0, 1, 2}) {
      World world = weightless_world();
      const BodyId plate = add(world, {.type = type}, {.shape = Box{{0.01F, 0.5F, 0.5F}}});
      run(world, 60);  // It falls asleep.
      const BodyId ball = add(world, {.position = {-5, 0, 0}, .linear_velocity = {200, 0, 0}}, pellet);
      if (asker == 1) must(world.set_continuous(ball, true));
      if (asker == 2) must(world.set_continuous(plate, true));
      EXPECT_EQ(must(world.is_continuous(ball)), asker == 1);
      run(world, 6);
      const float ball_mass = must(world.mass(ball)), plate_mass = must(world.mass(plate));
      const float together = type == BodyType::dynamic ? 200 * ball_mass / (ball_mass + plate_mass) : 0;
      EXPECT_NEAR(velocity(world, ball).x, asker == 0 ? 200 : together, 0.05F) << asker;
      EXPECT_NEAR(velocity(world, plate).x, asker == 0 ? 0 : together, 0.05F) << asker;
    }
  }
}

TEST(Continuous, BulletsMeetHeadOn) {
  World world = weightless_world();
  const ShapeDef bouncy{.shape = pellet.shape, .restitution = 1};
  const BodyId left =
      add(world, {.position = {-5, 0, 0}, .linear_velocity = {200, 0, 0}, .is_continuous = true}, bouncy);
  const BodyId right = add(world, {.position = {5, 0, 0}, .linear_velocity = {-200, 0, 0}}, bouncy);
  run(world, 2);
  EXPECT_NEAR(position(world, left).x, -0.03F, 0.002F);
  EXPECT_NEAR(position(world, right).x, 0.03F, 0.002F);
  run(world, 1);
  EXPECT_NEAR(velocity(world, left).x, -200, 0.1F);
  EXPECT_NEAR(velocity(world, right).x, 200, 0.1F);
}

TEST(Continuous, FastBatHitsABallAtRest) {
  for (const BodyType type : {BodyType::kinematic, BodyType::dynamic}) {
    for (const int wait : {0, 60}) {
      World world = weightless_world();
      const BodyId ball = add(world, {.is_continuous = true}, pellet);
      run(world, wait);
      const BodyId bat = add(world, {.type = type, .position = {-2.5F, 0, 0}, .linear_velocity = {60, 0, 0}},
                             {.shape = Box{{0.01F, 1, 1}}});
      for (int frame = 0; frame < 8; ++frame) {
        run(world, 1);
        EXPECT_GT(position(world, ball).x, position(world, bat).x) << wait;
      }
      EXPECT_NEAR(velocity(world, ball).x, 60, 0.5F) << wait;
    }
  }
}

TEST(Continuous, HailOfBulletsDoesNotHoldUpItsTarget) {
  World world = weightless_world();
  const BodyId target =
      add(world, {.linear_velocity = {0, 0, 20}}, {.shape = Box{{0.05F, 1, 20}}, .density = 1e5F, .friction = 0});
  for (int frame = 0; frame < 30; ++frame) {
    add(world, {.position = {-2, 0, 0.2F * frame}, .linear_velocity = {200, 0, 0}, .is_continuous = true}, pellet);
    run(world, 1);
  }
  EXPECT_NEAR(position(world, target).z, 10, 0.01F);
}

TEST(Continuous, FiltersAreRespected) {
  const auto is_solid = [](const ShapeRef& a, const ShapeRef& b) { return a.shape_value + b.shape_value == 0; };
  World world = must(World::create({.gravity = {}, .pair_filter = is_solid}));
  const ShapeDef walls[] = {{.shape = thin_wall, .group = 7},        {.shape = thin_wall, .mask = 2},
                            {.shape = thin_wall, .is_sensor = true}, {.shape = thin_wall, .user_value = 1},
                            {.shape = thin_wall, .user_value = 2},   {.shape = thin_wall}};
  for (float x = 0; const ShapeDef& wall : walls)
    add(world, {.type = BodyType::static_body, .position = {++x, 0, 0}}, wall);
  const BodyId ball = add(world, {.linear_velocity = {600, 0, 0}}, {.shape = pellet.shape, .group = 7});
  run(world, 1);
  EXPECT_NEAR(position(world, ball).x, 5.965F, 0.002F);
}

TEST(Continuous, OneWayPlatformCostsNoTimeGoingUpAndHoldsComingDown) {
  const auto let_up_only = [](const PendingContact& contact, ContactResponse& response) {
    response.is_dropped = contact.normal.y < 0.7F || (contact.is_new && contact.depth > 0.02F);
  };
  for (int start = 0; start < 20; ++start) {
    World world = must(World::create({.gravity = {}, .contact_hook = let_up_only}));
    add(world, static_body, {.shape = Box{{2, 0.1F, 2}}, .has_contact_hook = true});
    const BodyId ball = add(world, {.position = {0, -2 - 0.05F * start, 0}, .linear_velocity = {0, 60, 0}}, pellet);
    run(world, 5);
    EXPECT_NEAR(position(world, ball).y, 3 - 0.05F * start, 1e-3F);
    must(world.set_linear_velocity(ball, {0, -60, 0}));
    run(world, 6);
    EXPECT_NEAR(position(world, ball).y, 0.13F, 0.002F);
  }
}

TEST(Continuous, WildSpinDoesNotDrillThrough) {
  Dice dice(2);
  for (const Floor& wall : all_walls()) {
    World world = weightless_world();
    wall.build(world);
    std::vector<BodyId> drills(30);
    for (BodyId& drill : drills) {
      drill = add_missile(
          world, dice, {.position = {-2, 0, 0}, .linear_velocity = {60, 0, 0}, .angular_velocity = dice.vector(3000)},
          0);
    }
    for (int frame = 0; frame < 40; ++frame) {
      run(world, 1);
      for (const BodyId drill : drills) {
        const Vec3 at = position(world, drill);
        if (max(abs(at.y), abs(at.z)) > 25) must(world.set_transform(drill, {{-20, 0, 0}, {}}));
        EXPECT_LT(at.x, 0.005F) << wall << " " << frame;
      }
    }
  }
}

/// The widest gap in a chain thrown sideways at 50 m/s, after each step of 1/30 s. Its first link alone is held back:
/// by a wall, or else by a joint, when no sweep stops anything.
std::vector<float> gaps_of_thrown_chain(bool hits_wall) {
  World world = weightless_world();
  if (hits_wall) put(world, thin_wall);
  std::vector<BodyId> links;
  for (int i = 0; i < 6; ++i) {
    const Vec3 at{-3, 0.4F * i, 0};
    links.push_back(add(world, {.position = at, .linear_velocity = {50, 0, 0}},
                        {.shape = Capsule{0.05F, 0.15F}, .group = 1, .mask = i == 0 ? all_layers : 0}));
    if (i > 0) must(world.joints().create({links[i - 1], links[i], at - y_axis * 0.2F}));
  }
  if (!hits_wall) must(world.joints().create({must(world.create_body(static_body)), links[0], {-3, 0, 0}}));
  std::vector<float> gaps(30);
  for (float& gap : gaps) {
    must(world.step(1.0F / 30));
    for (std::size_t i = 1; i < links.size(); ++i) {
      gap = max(gap, distance(transform_point(must(world.transform(links[i - 1])), y_axis * 0.2F),
                              transform_point(must(world.transform(links[i])), y_axis * -0.2F)));
    }
    EXPECT_LT(position(world, links[0]).x, 0);
  }
  return gaps;
}

TEST(Continuous, ThrownChainStaysTogether) {
  const std::vector<float> gaps = gaps_of_thrown_chain(true);
  EXPECT_LT(gaps[1], 1e-3F);  // The step that is cut short.
  const float unswept = std::ranges::max(gaps_of_thrown_chain(false));
  EXPECT_LT(std::ranges::max(gaps), 1.5F * unswept);
  EXPECT_LT(gaps.back(), 0.02F);
}

TEST(Continuous, SwungArmStopsAtAPostOnItsPivot) {
  const auto swing = [](bool has_post) {
    World world = weightless_world();
    if (has_post) put(world, Capsule{0.01F, 1}, {0.5F, 0, -0.7F});
    const BodyId arm =
        add(world, {.position = {0.5F, 0, 0}, .linear_velocity = {0, 0, -45}, .angular_velocity = {0, 90, 0}},
            {.shape = Box{{0.5F, 0.05F, 0.02F}}});
    must(world.joints().create({must(world.create_body(static_body)), arm, {}}));
    run(world, 1);
    return must(world.transform(arm));
  };
  const auto gap = [](const RigidTransform& pose) { return length(transform_point(pose, x_axis * -0.5F)); };
  EXPECT_LT(gap(swing(true)), gap(swing(false)));
  EXPECT_NEAR(angle_between(swing(true).rotation, Quat{}), atan2(0.7F, 0.5F), 0.08F);
}

/// As "+1-1" for an enter and an exit of the sensor with value 1.
std::string sensed(World& world) {
  run(world, 1);
  std::string text;
  for (const SensorEvent& event : world.events().sensors) {
    text += (event.kind == SensorEventKind::enter ? "+" : "-") + std::to_string(event.sensor.shape_value);
  }
  return text;
}

TEST(Continuous, PassingThroughASensorGivesEnterAndExit) {
  World world = weightless_world();
  const auto add_gate = [&](Vec3 at, std::uint64_t value) {
    add(world, {.type = BodyType::static_body, .position = at},
        {.shape = Box{{0.01F, 1, 1}}, .is_sensor = true, .user_value = value});
  };
  add_gate({1, 0, 0}, 1);
  add_gate({2, 1.04F, 0}, 2);  // Just missed.
  add_gate({4, 0, 0}, 3);      // Where the first step ends.
  add_gate({5, 0, 0}, 4);
  put(world, thin_wall, {6, 0, 0});
  add_gate({7, 0, 0}, 5);  // Behind the wall.
  add(world, {.linear_velocity = {240, 0, 0}}, pellet);
  for (const char* expected : {"+3+1-1", "-3+4-4", "", ""}) EXPECT_EQ(sensed(world), expected);
}

TEST(Continuous, FastSensorNoticesWhatItPasses) {
  for (const Floor& wall : all_walls()) {
    World world = weightless_world();
    wall.build(world);
    add(world, {.type = BodyType::kinematic, .position = {-6, 1, 1}, .linear_velocity = {240, 0, 0}},
        {.shape = pellet.shape, .is_sensor = true, .user_value = 1});
    for (const char* expected : {"", wall.name == "Plane" ? "+1" : "+1-1", ""})
      EXPECT_EQ(sensed(world), expected) << wall;
  }
}

/// Bouncy missiles in a room with thin walls, half of them continuous.
std::vector<BodyId> fill_room(World& world, Dice& dice, int count) {
  for (int face = 0; face < 6; ++face) {
    Vec3 half{3, 3, 3}, at;
    half[face / 2] = 0.01F;
    at[face / 2] = face % 2 == 0 ? 3 : -3;
    put(world, Box{half}, at);
  }
  add(world, static_body, {.shape = Box{{0.01F, 2, 2}}, .is_sensor = true});
  std::vector<BodyId> bodies(count);
  for (BodyId& body : bodies) {
    body =
        add(world,
            {.position = dice.vector(2.5F), .linear_velocity = dice.vector(100), .is_continuous = dice.below(2) == 0},
            {.shape = dice.solid(0.1F), .restitution = 0.9F});
  }
  return bodies;
}

std::uint64_t hash_of_edited_room(const WorldDef& def) {
  World world = must(World::create(def));
  Dice dice(5);
  std::vector<BodyId> bodies = fill_room(world, dice, 80);
  for (int frame = 0; frame < 40; ++frame) {
    BodyId& replaced = bodies[dice.below(bodies.size())];
    must(world.destroy_body(replaced));
    EXPECT_TRUE(fails_with(world.set_continuous(replaced, true), ErrorCode::stale_id, "destroyed"));
    EXPECT_TRUE(fails_with(world.is_continuous(replaced), ErrorCode::stale_id, "destroyed"));
    replaced = add(world, {.position = dice.vector(2), .linear_velocity = dice.vector(200)}, pellet);
    must(world.set_continuous(bodies[dice.below(bodies.size())], dice.below(2) == 0));
    const std::uint64_t before = world.state_hash();
    must(world.step(0));
    EXPECT_EQ(world.state_hash(), before);
    run(world, 1);
  }
  for (const BodyId body : bodies) EXPECT_LT(max_component(abs(position(world, body))), 3);
  return world.state_hash();
}

TEST(Continuous, RoomHoldsAllWithTheSameBitsEverywhere) {
  const std::uint64_t expected = hash_of_edited_room({});
  ThreadPool pool(4);
  for_each_vector_target([&] { EXPECT_EQ(hash_of_edited_room({.jobs = &pool}), expected); });
  for (int kind = 0; kind <= static_cast<int>(SpatialIndexKind::bsp_tree); ++kind) {
    EXPECT_EQ(hash_of_edited_room({.broad_phase = static_cast<SpatialIndexKind>(kind)}), expected) << kind;
  }
}

TEST(Continuous, SteadyStepAllocatesNothing) {
  CountingAllocator allocator;
  World world = must(World::create({.gravity = {}, .allocator = &allocator}));
  Dice dice(1);
  fill_room(world, dice, 0);
  for (int i = 0; i < 20; ++i) {
    add(world, {.position = {1, 0.2F * i - 2, 0}, .linear_velocity = {150, 0, 0}, .is_continuous = true},
        {.shape = pellet.shape, .friction = 0, .restitution = 1});
  }
  run(world, 60);
  const std::size_t before = allocator.allocations();
  run(world, 60);
  EXPECT_EQ(allocator.allocations(), before);
}

}  // namespace sinew::test::continuous
