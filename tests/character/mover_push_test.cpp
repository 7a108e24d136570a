// A mover among things that move.
#include <gtest/gtest.h>

#include "mover_course.hpp"

namespace sinew::test {
namespace {

constexpr BodyDef weighing(float mass) { return {.mass = {.mass = mass}}; }

TEST(MoverRide, KeepsItsPlaceOnAPlatformThatMovesAndTurns) {
  Course course(must(World::create()));
  const BodyId deck = course.block({-4, -0.5F, -4}, {4, 0, 4}, kinematic_body);
  Mover& mover = course.spawn({.position = {3, 0, 0}});
  course.run(2);
  ASSERT_TRUE(must(course.world.is_asleep(mover.body())));
  for (int step = 0; step < 360; ++step) {
    const float time = step * frame_time;
    must(course.world.set_linear_velocity(deck, {step % 120 < 60 ? 6.0F : -6.0F, 8 * cos(3 * time), 2}));
    must(course.world.set_angular_velocity(deck, y_axis));
    course.run(frame_time);
    ASSERT_TRUE(mover.ground() && mover.ground()->body == deck) << step;
    const RigidTransform place =
        inverse(must(course.world.transform(deck))) * must(course.world.transform(mover.body()));
    ASSERT_TRUE(near(place.position, {3, 0.25F, 0}, mover_margin)) << step;
    ASSERT_TRUE(near(place.rotation, {}, 1e-3F));
  }
}

TEST(MoverRide, WalksAndJumpsOnAPlatformAsOnTheGround) {
  Course course(must(World::create()));
  const BodyId deck =
      course.block({-4, -0.5F, -4}, {4, 0, 4}, {.type = BodyType::kinematic, .linear_velocity = {5, -2, 0}});
  must(course.world.create_shape(deck, {.shape = Box{{0.1F, 2, 4}}, .offset = {{-3, 2, 0}}}));
  Mover& mover = course.spawn();
  course.run(0.5F);
  const auto aboard = [&] { return mover.position() - position(course.world, deck); };
  const Vec3 start = aboard();
  must(mover.jump(4));
  EXPECT_NEAR(course.run_counting_air(mover, 1.5F), 48, 1);
  EXPECT_TRUE(near(aboard(), start, 0.01F));
  must(mover.set_input({.velocity = {-2, 0, 1}}));
  EXPECT_EQ(course.run_counting_air(mover, 2), 0);
  EXPECT_TRUE(near(aboard(), {-2.6F, 0.25F, 1.96F}, 0.05F));
}

TEST(MoverRide, IsSweptOffAPlatformByAWallAndCarriedByOneThatIsPlacedByHand) {
  Course course;
  const BodyId deck = course.block({-1, 0.8F, -1}, {1, 1, 1});
  course.block({4, 1.1F, -5}, {4.1F, 4, 5});
  Mover& mover = course.spawn({.position = {0, 1, 0}});
  course.run(1);
  float x = 0;
  course.run(3, [&] {
    ASSERT_NEAR(mover.position().x, min(x, 3.7F), x < 4.5F ? 0.01F : 0.3F);
    ASSERT_EQ(course.depth_of(mover), 0);
    must(course.world.set_transform(deck, {{x += 0.05F, 0.9F, 0}}));
  });
  EXPECT_NEAR(mover.position().y, 0, mover_margin);
}

TEST(MoverRide, WakesAndFallsWhenItsGroundGoes) {
  Course course;
  const BodyId removed = course.block({-1, 0, -1}, {1, 2, 1}), disabled = course.block({4, 0, -1}, {6, 2, 1});
  course.spawn({.position = {0, 2, 0}});
  course.spawn({.position = {5, 2, 0}});
  course.run(2);
  ASSERT_EQ(course.world.counts().sleeping_bodies, 2);
  must(course.world.destroy_body(removed));
  must(course.world.set_enabled(disabled, false));
  course.run(1);
  for (const Mover& mover : course.movers) EXPECT_NEAR(mover.position().y, 0, mover_margin);
}

TEST(MoverRide, ObeysTheFilterAndTheContactHook) {
  enum Kind : std::uint64_t { belt = 1, one_way, ghost };
  Course course(
      grounded_world({.pair_filter = [](const ShapeRef& a,
                                        const ShapeRef& b) { return a.shape_value != ghost && b.shape_value != ghost; },
                      .contact_hook =
                          [](const PendingContact& contact, ContactResponse& response) {
                            if (contact.a.shape_value == belt) response.surface_velocity = {2, 0, 0};
                            if (contact.a.shape_value != one_way) return;
                            response.is_dropped = contact.normal.y < 0.7F || (contact.is_new && contact.depth > 0.02F);
                          }}));
  const auto lay = [&](Vec3 position, Kind kind) {
    add(course.world, {.type = BodyType::static_body, .position = position},
        {.shape = Box{{9, 0.05F, 1}}, .has_contact_hook = kind != ghost, .user_value = kind});
  };
  lay({0, 0.05F, 0}, belt);
  lay({0, 1.95F, 5}, one_way);
  lay({0, 1, 10}, ghost);
  Mover& carried = course.spawn({.position = {0, 0.1F, 0}});
  Mover& jumper = course.spawn({.position = {0, 0, 5}});
  Mover& faller = course.spawn({.position = {0, 2, 10}});
  must(jumper.jump(7));
  course.run(2);
  EXPECT_TRUE(near(carried.velocity(), {2, 0, 0}, 0.01F));
  EXPECT_NEAR(jumper.position().y, 2, mover_margin);
  EXPECT_NEAR(faller.position().y, 0, mover_margin);
}

/// Planks hinged end to end from x = 0 to 8, between two banks at y = 0.
std::vector<BodyId> hang_bridge(Course& course, float plank_mass) {
  course.block({-9, -5, -2}, {0, 0, 2});
  course.block({8, -5, -2}, {17, 0, 2});
  const auto knot = [](int index) { return Vec3{0.4F * index, -0.03F - 0.5F * (1 - square(index / 10.0F - 1)), 0}; };
  std::vector<BodyId> planks;
  for (int index = 0; index <= 20; ++index) {
    const BodyId before = index > 0 ? planks.back() : BodyId{};
    if (index < 20) {
      planks.push_back(add(course.world,
                           {.position = (knot(index) + knot(index + 1)) / 2,
                            .rotation = rotation_between(x_axis, knot(index + 1) - knot(index)),
                            .linear_damping = 0.5F,
                            .angular_damping = 0.5F,
                            .mass = {.mass = plank_mass}},
                           {.shape = Box{{0.17F, 0.03F, 0.7F}}}));
    }
    must(course.world.joints().create({.body_a = before,
                                       .body_b = index < 20 ? planks.back() : BodyId{},
                                       .anchor = knot(index),
                                       .axis = z_axis,
                                       .kind = HingeJoint{}}));
  }
  return planks;
}

TEST(MoverRide, CrossesARopeBridgeSmoothly) {
  for (const float plank_mass : {4.0F, 15.0F}) {
    for (const float speed : {1.5F, 5.0F}) {
      SCOPED_TRACE(testing::Message() << plank_mass << " kg at " << speed);
      Course course(must(World::create()));
      const std::vector<BodyId> planks = hang_bridge(course, plank_mass);
      course.run(2);
      Mover& mover = course.walker({speed, 0, 0}, {.position = {-2, 0, 0.1F}});
      float wildest = 0, steepest = 0;
      int air = 0;
      course.run(12 / speed, [&] {
        wildest = max(wildest, top_speed(course.world, planks));
        if (mover.position().x < 7) steepest = max(steepest, abs(mover.velocity().y));  // Then it steps up the bank.
        air += mover.ground() ? 0 : 1;
      });
      EXPECT_EQ(air, 0);
      EXPECT_NEAR(mover.position().x, 10 - square(speed) / (2 * mover.def().acceleration), 0.25);
      EXPECT_NEAR(mover.position().z, 0.1, 0.005);
      EXPECT_LT(wildest, (1 + speed) * 1.7F / sqrt(plank_mass));
      EXPECT_LT(steepest, 0.8F + 0.45F * speed);  // The bridge slopes by a half where it sags under the mover.
    }
  }
}

TEST(MoverRide, WeighsABridgeDownSleepsOnItAndJumpsOffIt) {
  Course course(must(World::create()));
  const std::vector<BodyId> planks = hang_bridge(course, 8);
  course.run(2);
  const float unloaded = position(course.world, planks[5]).y;
  Mover& mover = course.spawn({.position = {2.2F, 0, 0}});
  course.run(30);
  EXPECT_LT(position(course.world, planks[5]).y, unloaded - 0.04F);
  EXPECT_NEAR(mover.position().x, 2.2, 0.15);
  EXPECT_TRUE(must(course.world.is_asleep(mover.body())));
  must(mover.jump(4));
  EXPECT_NEAR(course.run_counting_air(mover, 3), 48, 8);
  EXPECT_TRUE(mover.ground());
}

TEST(MoverPush, MovesACrateThatItIsStrongEnoughFor) {
  for (const float mass : {5.0F, 60.0F, 300.0F}) {
    Course course;
    const BodyId crate = course.block({1, 0, -1}, {3, 0.8F, 1}, weighing(mass));
    Mover& mover = course.walker({2, 0, 0});
    course.run(1.5F);
    course.run(1, [&] {
      ASSERT_NEAR(mover.velocity().x, mass < 100 ? 2 : 0, 0.1) << mass;
      ASSERT_NEAR(mover.position().y, 0, mover_margin);
      ASSERT_NEAR(position(course.world, crate).x - mover.position().x, 1.3, 0.02);
    });
  }
}

TEST(MoverPush, DoesNotSqueezeACrateIntoAWall) {
  Course course;
  course.block({3, 0, -5}, {4, 3, 5});
  const BodyId crate = course.block({1, 0, -0.4F}, {1.8F, 0.8F, 0.4F}, weighing(10));
  Mover& mover = course.walker({5, 0, 0});
  course.run(2);
  course.run(2, [&] {
    ASSERT_TRUE(near(position(course.world, crate), {2.6F, 0.4F, 0}, 0.02F));
    ASSERT_TRUE(near(mover.velocity(), {}, 0.05F));
    ASSERT_LT(course.depth_of(mover), 0.01);
  });
}

TEST(MoverPush, KicksSmallThingsAsideWithoutTripping) {
  for (const Vec2 ball : {Vec2{0.05F, 0.2F}, Vec2{0.11F, 0.45F}, Vec2{0.16F, 5}}) {
    Course course;
    const BodyId body =
        add(course.world, {.position = {2, ball.x, 0.03F}, .mass = {.mass = ball.y}}, {.shape = Sphere{ball.x}});
    Mover& mover = course.walker({4, 0, 0});
    course.run(1.5F, [&] { ASSERT_TRUE(mover.ground() && mover.position().y < 0.01F) << ball.x; });
    EXPECT_GT(mover.position().x, 5.5);
    EXPECT_GT(length(velocity(course.world, body)), 1);
  }
}

TEST(MoverPush, IsNotFlungByABallThatItLandsOn) {
  for (const float mass : {3.0F, 30.0F, 300.0F}) {
    for (const float radius : {0.15F, 0.5F}) {
      Course course;
      add(course.world, {.position = {0, radius, 0}, .mass = {.mass = mass}}, {.shape = Sphere{radius}});
      Mover& mover = course.walker({1, 0, 0}, {.position = {-0.1F, 2 * radius + 0.1F, 0.02F}});
      course.run(2, [&] { ASSERT_LT(length(mover.velocity() * Vec3{1, 0, 1}), 3) << mass << " kg, " << radius; });
      EXPECT_NEAR(mover.position().y, 0, mover_margin);
    }
  }
}

TEST(MoverRide, IsCarriedByADynamicRaftWhetherItStandsOrWalks) {
  for (const float mass : {20.0F, 2000.0F}) {
    Course course(must(World::create()));
    const BodyId raft =
        course.block({-9, -0.2F, -9}, {9, 0, 9}, {.mass = {.mass = mass}, .locks = {{.y = true}, {true, true, true}}});
    Mover& mover = course.spawn();
    for (const float pace : {0.0F, 1.0F}) {
      must(mover.set_input({.velocity = {0, 0, pace}}));
      const float speed = velocity(course.world, raft).x;
      course.run(1, [&] { must(course.world.apply_force(raft, x_axis * (2 * (mass + 80)))); });
      EXPECT_EQ(course.run_counting_air(mover, 0.5F), 0);
      EXPECT_NEAR(velocity(course.world, raft).x, speed + 2, 0.1) << mass;
      EXPECT_TRUE(near(mover.velocity() - velocity(course.world, raft), {0, 0, pace}, 0.05F)) << mass;
      EXPECT_NEAR(mover.position().x, position(course.world, raft).x, 0.2) << mass;
    }
  }
}

TEST(MoverPush, StandsOnACrateAndTipsASeesaw) {
  Course course;
  const BodyId crate = course.block({-0.4F, 0, -0.4F}, {0.4F, 0.8F, 0.4F}, weighing(10));
  const BodyId board = course.block({-2, 0.45F, 4.5F}, {2, 0.55F, 5.5F}, weighing(30));
  must(course.world.joints().create({.body_b = board, .anchor = {0, 0.5F, 5}, .axis = z_axis, .kind = HingeJoint{}}));
  Mover& sitter = course.spawn({.position = {0.2F, 1.5F, 0}});
  Mover& tipper = course.spawn({.position = {1.5F, 0.6F, 5}});
  course.run(3);
  EXPECT_TRUE(near(sitter.position(), {0.2F, 0.8F, 0}, 0.02F));
  EXPECT_TRUE(must(course.world.is_asleep(crate)));
  EXPECT_EQ(tipper.ground()->body, board);
  EXPECT_LT(tipper.position().y, 0.25);
}

TEST(MoverPushed, SharesTheMomentumOfWhatHitsIt) {
  for (const float mass : {1.0F, 400.0F}) {
    Course course;
    const BodyId ball =
        add(course.world,
            {.position = {-10, 1, 0}, .linear_velocity = {8, 0, 0}, .gravity_scale = 0, .mass = {.mass = mass}},
            {.shape = Sphere{0.4F}});
    Mover& mover = course.spawn();
    float fastest = 0;
    course.run(1.5F, [&] {
      fastest = max(fastest, velocity(course.world, mover.body()).x);
      ASSERT_LT(course.depth_of(mover), 0.02);
    });
    EXPECT_NEAR(fastest, 8 * mass / (mass + 80), 0.1 * mass / 80 + 0.02);
    EXPECT_EQ(mover.position().x > 1.5F, mass > 80);
    EXPECT_LT(position(course.world, ball).x, mover.position().x);
  }
}

TEST(MoverPushed, IsKnockedBackByAnImpulseAndLiftedByAForce) {
  Course course;
  Mover& knocked = course.spawn();
  Mover& lifted = course.spawn({.position = {0, 0, 5}});
  course.run(1);
  must(course.world.apply_impulse(knocked.body(), Vec3{3, 4, 0} * 80));
  course.run(1, [&] { must(course.world.apply_force(lifted.body(), y_axis * (80 * 11.81F))); });
  EXPECT_NEAR(knocked.position().x, 3 * 8 / 9.81 + 0.15, 0.1);
  EXPECT_TRUE(knocked.ground());
  EXPECT_NEAR(lifted.position().y, 1, 0.2);
}

TEST(MoverPushed, GivesWayToAKinematicWallUntilItIsCrushed) {
  Course course;
  course.block({4, 0, -5}, {5, 3, 5});
  const BodyId pusher =
      course.block({-3.5F, 0, -5}, {-3, 3, 5}, {.type = BodyType::kinematic, .linear_velocity = {2, 0, 0}});
  Mover& mover = course.spawn();
  course.run(3, [&] {
    ASSERT_NEAR(mover.position().x, max(position(course.world, pusher).x + 0.55F, 0), 0.01);
    ASSERT_FALSE(mover.is_crushed());
  });
  course.run(0.3F);
  EXPECT_TRUE(mover.is_crushed());
  course.run(2, [&] { ASSERT_TRUE(mover.position().x < 3.7F && abs(mover.position().y) < mover_margin); });
  EXPECT_FALSE(mover.is_crushed());
}

TEST(MoverCrowd, OnePushesAnotherUnlessThatPushesBack) {
  for (const bool pushes_back : {false, true}) {
    Course course;
    course.block({-20, 0, 0.32F}, {20, 2, 1});
    course.block({-20, 0, -1}, {20, 2, -0.32F});
    Mover& first = course.walker({2, 0, 0}, {.position = {-1, 0, 0}});
    Mover& second = course.walker({pushes_back ? -2.0F : 0, 0, 0}, {.position = {1, 0, 0}});
    course.run(3, [&] { ASSERT_GT(distance(first.position(), second.position()), 0.59); });
    EXPECT_NEAR(second.velocity().x, pushes_back ? 0 : 2, 0.1);
    EXPECT_EQ(second.position().x > 3, !pushes_back);
  }
}

TEST(MoverCrowd, OneShouldersThroughManyAndNoneClimbsAnother) {
  Course course;
  for (int index = 0; index < 36; ++index) {
    const int row = index / 6;
    course.spawn({.position = {0.7F * row, 0, 0.7F * (index % 6) + 0.2F * (row % 2)}});
  }
  Mover& runner = course.walker({3, 0, 0}, {.position = {-2, 0, 1.8F}});
  course.run(7.5F, [&] {
    for (const Mover& mover : course.movers) {
      ASSERT_TRUE(mover.ground() && mover.position().y < mover_margin && length(mover.velocity()) < 3.5F);
      ASSERT_LT(course.depth_of(mover), 0.02);
    }
  });
  EXPECT_GT(runner.position().x, 6);
}

TEST(MoverCrowd, ThoseMadeAtOnePointPartGently) {
  Course course;
  for (int index = 0; index < 4; ++index) course.spawn();
  course.run(2, [&] {
    for (const Mover& mover : course.movers) ASSERT_LT(length(mover.velocity()), 4);
  });
  for (const Mover& mover : course.movers) EXPECT_TRUE(course.depth_of(mover) < 0.01F && mover.position().y < 0.01F);
}

TEST(MoverBody, IsSeenTeleportedAndSwitchedOff) {
  Course course;
  add(course.world, {.type = BodyType::static_body, .position = {2, 0, 0}},
      {.shape = Box{{0.5F, 0.05F, 1}}, .is_sensor = true});
  Mover& mover = course.walker({2, 0, 0}, {.user_value = 7});
  std::vector<SensorEvent> seen;
  course.run(
      2, [&] { seen.insert(seen.end(), course.world.events().sensors.begin(), course.world.events().sensors.end()); });
  ASSERT_EQ(seen.size(), 2U);
  EXPECT_EQ(seen[0].visitor.body_value, 7U);
  const Ray ray{{0, 1, 0}, {9, 0, 0}};
  EXPECT_NEAR(must(course.world.queries().cast_ray(ray))->point.x, mover.position().x - 0.3F, 1e-4);

  must(course.world.set_enabled(mover.body(), false));
  const Vec3 left = mover.position();
  course.run(1);
  EXPECT_EQ(mover.position(), left);
  EXPECT_FALSE(must(course.world.queries().cast_ray(ray)));

  must(course.world.set_transform(mover.body(), {{-5, -0.2F, 0}, from_rotation_vector(y_axis * 2)}));
  must(course.world.set_enabled(mover.body(), true));
  course.run(frame_time);
  EXPECT_TRUE(mover.ground() && near(mover.position(), {-5, 0, 0}, 0.02F));
  EXPECT_NEAR(mover.heading(), 2, 1e-5);
}

TEST(MoverBody, PassesThroughWhatIsCarried) {
  Course course;
  const BodyId arm = course.block({1, 0, -1}, {2, 2, 1}, kinematic_body);
  const BodyId ball = add(course.world, {.position = {1.5F, 4, 0.6F}}, {.shape = Sphere{0.1F}});
  Mover& mover = course.walker({2, 0, 0});
  course.run(1);
  EXPECT_TRUE(mover.position().x < 1 && position(course.world, ball).y > 2);
  must(set_carried(course.world, {&arm, 1}, true));
  course.run(1.5F);
  EXPECT_TRUE(mover.position().x > 3 && position(course.world, ball).y < 0.2F);
}

TEST(MoverBody, RollsBackAsACopyBesideItsWorldsSnapshot) {
  Course course;
  const BodyId arm = course.block({1, 0, -1}, {2, 2, 1}, kinematic_body);
  course.block({3, 0, -1}, {4, 1, 1}, weighing(20));
  course.walker({2, 0, 0});
  must(set_carried(course.world, {&arm, 1}, true));
  course.run(0.2F);
  Snapshot saved;
  must(course.world.save(saved));
  Course other(must(World::create()));
  must(other.world.restore(must(Snapshot::from_bytes(saved.bytes()))));
  other.movers = course.movers;
  for (Course* each : {&course, &other}) each->run(2);
  EXPECT_GT(other.movers[0].position().x, 3);
  EXPECT_EQ(other.world.state_hash(), course.world.state_hash());
}

TEST(MoverBody, RefusesBadInput) {
  Course course;
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const auto refuses = [](const auto& result, const char* words) {
    return fails_with(result, ErrorCode::invalid_argument, words);
  };
  EXPECT_TRUE(refuses(Mover::create(course.world, {.height = 0.5F}), "height"));
  EXPECT_TRUE(refuses(Mover::create(course.world, {.max_slope = nan}), "max_slope"));
  EXPECT_EQ(course.world.counts().bodies, 1);
  Mover& mover = course.spawn();
  EXPECT_TRUE(refuses(mover.set_input({.velocity = {nan, 0, 0}}), "velocity"));
  EXPECT_TRUE(refuses(mover.set_input({.heading = nan}), "heading"));
  EXPECT_TRUE(refuses(mover.add_root_motion({{0, 0, nan}}), "translation"));
  EXPECT_TRUE(refuses(mover.jump(-1), "speed"));
  EXPECT_TRUE(refuses(step_with_movers(course.world, course.movers, nan), "length"));
  must(step_with_movers(course.world, course.movers, 0));
  EXPECT_TRUE(near(mover.position(), {}, 1e-6F));
  must(course.world.set_type(mover.body(), BodyType::kinematic));
  EXPECT_TRUE(refuses(mover.before_step(course.world, frame_time), "dynamic"));
  must(course.world.destroy_body(mover.body()));
  EXPECT_TRUE(fails_with(step_with_movers(course.world, course.movers, frame_time), ErrorCode::stale_id, "mover"));
}

}  // namespace
}  // namespace sinew::test
