// Bodies that touch, against closed forms and common sense.
#include "worlds.hpp"

namespace sinew::test {
namespace {

/// Per kilogram. A body's velocity is that of half a substep ago.
float box_energy(const World& world, BodyId box, Vec3 half) {
  const Vec3 moments = (Vec3{1, 1, 1} * dot(half, half) - half * half) / 3;
  const Vec3 turning = rotate(inverse(must(world.transform(box)).rotation), spin(world, box));
  const Vec3 moving = velocity(world, box) - y_axis * (earth_gravity * frame_time / 16);
  return (length_squared(moving) + dot(turning, moments * turning)) / 2 + earth_gravity * position(world, box).y;
}

TEST(Contact, EverySolidRestsOnEveryFloor) {
  const Quat lying = from_rotation_vector({0, 0, pi / 2});
  for (const Shape& floor : {Shape(Plane{y_axis, 1}), Shape(Box{{50, 1, 50}})}) {
    for (const Shape& solid : {Shape(Sphere{0.25F}), Shape(Capsule{0.25F, 1}), Shape(Box{{0.25F, 1, 0.5F}})}) {
      World world = must(World::create());
      const BodyId body = add(world, {.position = {3, 4, 5}, .rotation = lying}, {.shape = solid});
      add(world, static_body, {.shape = floor});
      for (int frame = 0; frame < 120; ++frame) {
        run(world, 1);
        ASSERT_GT(position(world, body).y, 1.245F) << "the contact is made before they touch";
      }
      EXPECT_TRUE(near(position(world, body), {3, 1.25F, 5}, 5e-3F));
      EXPECT_LT(length(velocity(world, body)), 5e-3F);
      EXPECT_EQ(world.counts().contacts, 1);
    }
  }
}

TEST(Contact, SlidingStopsWhereCoulombSays) {
  World world = grounded_world();
  const Vec3 direction = normalize(Vec3{1, 0, 2});
  const BodyId box = add(world, {.position = {0, 0.1F, 0}, .linear_velocity = direction * 4},
                         {.shape = Box{{0.8F, 0.1F, 0.3F}}, .friction = 0.15F});
  run(world, 120);
  const float friction = sqrt(0.15F * 0.6F);
  EXPECT_TRUE(near(position(world, box), direction * (8 / (friction * earth_gravity)) + Vec3{0, 0.1F, 0}, 0.01F));
  EXPECT_LT(length(velocity(world, box)), 1e-4F);
}

TEST(Contact, TwistingSlowsAtTheRateOfItsCorners) {
  World world = grounded_world();
  const BodyId box = add(world, {.position = {0, 0.5F, 0}, .angular_velocity = {0, 10, 0}});
  run(world, 12);
  EXPECT_NEAR(spin(world, box).y, 10 - 0.2F * 0.6F * earth_gravity * sqrt(0.5F) * 6, 0.1);
  run(world, 60);
  EXPECT_LT(length(spin(world, box)), 1e-4F);
}

TEST(Contact, BallRollsDownASlope) {
  World world = must(World::create());
  const Vec3 normal{sin(0.3F), cos(0.3F), 0};
  add(world, static_body, {.shape = Plane{normal}});
  const BodyId ball = add(world, {.position = normal * 0.5F}, {});
  run(world, 120);
  const float speed = 2 * earth_gravity * sin(0.3F) * 5 / 7;
  EXPECT_NEAR(length(velocity(world, ball)), speed, 0.005);
  EXPECT_NEAR(spin(world, ball).z, -speed / 0.5F, 0.01);
}

TEST(Contact, BounceReachesTheSquareOfRestitution) {
  for (const Shape& solid : {Shape(Sphere{}), Shape(Box{})}) {
    World world = grounded_world();
    const BodyId body = add(world, {.position = {0, 2.5F, 0}}, {.shape = solid, .restitution = 0.7F});
    run(world, 45);
    float apex = 0;
    for (int frame = 0; frame < 40; ++frame) {
      run(world, 1);
      apex = max(apex, position(world, body).y - 0.5F);
    }
    EXPECT_NEAR(apex, 2 * 0.49F, 0.02);
    run(world, 400);
    EXPECT_LT(length(velocity(world, body)), 0.01F) << "slow impacts do not bounce";
  }
}

TEST(Contact, ElasticTumblingGainsNoEnergy) {
  World world = grounded_world();
  const Vec3 half{0.2F, 0.3F, 0.5F};
  Dice dice(9);
  std::vector<BodyId> boxes(40);
  for (BodyId& box : boxes) {
    box = add(world, {.position = {0, 3, 0}, .rotation = dice.rotation()},
              {.shape = Box{half}, .friction = 0, .restitution = 1, .group = 1});
  }
  run(world, 1200);
  float sum = 0;
  for (const BodyId box : boxes) {
    const float height = box_energy(world, box, half) / earth_gravity;
    EXPECT_LT(height, 3.003F);
    sum += height;
  }
  EXPECT_GT(sum / 40, 2.9F);
}

TEST(Contact, NoBounceGainsEnergy) {
  Dice dice(3);
  const Vec3 half{0.05F, 0.3F, 0.6F};
  for (const float friction : {0.0F, 0.3F, 2.0F}) {
    for (const float restitution : {0.6F, 1.0F}) {
      World world = grounded_world();
      std::vector<BodyId> boxes(12);
      for (std::size_t i = 0; i < boxes.size(); ++i) {
        boxes[i] = add(
            world, {.position = {0, 1 + i * 1.4F, 0}, .rotation = dice.rotation(), .angular_velocity = dice.vector(8)},
            {.shape = Box{half}, .friction = friction, .restitution = restitution});
      }
      const auto energy = [&] {
        float sum = 0;
        for (const BodyId box : boxes) sum += box_energy(world, box, half);
        return sum;
      };
      const float start = energy();
      float least = start;
      for (int frame = 0; frame < 600; ++frame) {
        run(world, 1);
        least = min(least, energy());
        ASSERT_LT(energy(), least + 0.005F * start) << friction << " " << restitution << " " << frame;
      }
    }
  }
}

TEST(Contact, ElasticBodiesKeepTheirHeightAndStayLevel) {
  for (const Shape& solid : {Shape(Sphere{}), Shape(Box{})}) {
    World world = grounded_world();
    const BodyId body = add(world, {.position = {0, 2.5F, 0}}, {.shape = solid, .restitution = 1});
    run(world, 1200);
    float apex = 0;
    for (int frame = 0; frame < 80; ++frame) {
      run(world, 1);
      apex = max(apex, position(world, body).y);
    }
    EXPECT_NEAR(apex, 2.5, 0.015);
    EXPECT_LT(length(spin(world, body)), 0.01F);
  }
}

TEST(Contact, BounceHasFriction) {
  World world = grounded_world();
  const BodyId ball = add(world, {.position = {0, 2.5F, 0}, .linear_velocity = x_axis}, {.restitution = 0.8F});
  run(world, 45);
  EXPECT_GT(velocity(world, ball).y, 3);
  EXPECT_NEAR(velocity(world, ball).x, 5.0 / 7, 0.02);  // It bounces just short of the floor, on a longer arm.
  EXPECT_NEAR(spin(world, ball).z, -10.0 / 7, 0.02);
}

TEST(Contact, CradlePassesTheBlowToTheLastBalls) {
  for (const float gap : {0.0F, 1e-4F, 0.01F}) {
    for (const int strikers : {1, 2}) {
      World world = weightless_world();
      std::vector<BodyId> balls(12);
      for (int i = 0; i < 12; ++i) {
        const float strikes = i < strikers ? 1 : 0;
        balls[i] =
            add(world, {.position = x_axis * (i * (1 + gap) - strikes), .linear_velocity = x_axis * (3 * strikes)},
                {.restitution = 1});
      }
      run(world, 60);
      for (int i = 0; i < 12; ++i) {
        EXPECT_TRUE(near(velocity(world, balls[i]), i < 12 - strikers ? Vec3{} : x_axis * 3, 1e-3F)) << gap << " " << i;
      }
    }
  }
}

TEST(Contact, ElasticBallsSwapVelocities) {
  World world = weightless_world();
  const BodyId a = add(world, {.linear_velocity = {5, 0, 0}}, {.restitution = 1});
  const BodyId b = add(world, {.position = {2.03F, 0, 0}, .linear_velocity = {-1, 0, 0}}, {});
  run(world, 30);
  EXPECT_TRUE(near(velocity(world, a), {-1, 0, 0}, 1e-3F));
  EXPECT_TRUE(near(velocity(world, b), {5, 0, 0}, 1e-3F));
}

TEST(Contact, OffCentreHitKeepsMomentum) {
  World world = weightless_world();
  const BodyId ball = add(world, {.position = {-2, 0.3F, 0.2F}, .linear_velocity = {4, 0, 0}}, {.shape = Sphere{0.4F}});
  const BodyId box = add(world, {});
  const float mass = must(world.mass(ball));
  const auto angular_momentum = [&] {
    return cross(position(world, ball), velocity(world, ball)) * mass + spin(world, ball) * (0.4F * mass * 0.16F) +
           cross(position(world, box), velocity(world, box)) * 1000 + spin(world, box) * (1000.0F / 6);
  };
  const Vec3 before = angular_momentum();
  run(world, 60);
  EXPECT_GT(length(spin(world, box)), 0.5F);
  EXPECT_TRUE(near(velocity(world, ball) * mass + velocity(world, box) * 1000, {4 * mass, 0, 0}, 0.01F));
  EXPECT_TRUE(near(angular_momentum(), before, 0.02F * length(before)));
}

TEST(Contact, NestedBodiesPartAtABoundedSpeed) {
  for (const Shape& solid : {Shape(Sphere{2}), Shape(Capsule{2, 1}), Shape(Box{{2, 2, 2}})}) {
    World world = weightless_world();
    const std::vector bodies{add(world, {}, {.shape = solid}), add(world, {}, {.shape = solid})};
    for (int frame = 0; frame < 300; ++frame) {
      run(world, 1);
      ASSERT_LT(top_speed(world, bodies), 1);
    }
    EXPECT_GT(distance(position(world, bodies[0]), position(world, bodies[1])), 3.99F);
  }
}

TEST(Contact, CrowdAtOnePointPartsAtABoundedSpeed) {
  World world = weightless_world();
  Dice dice(1);
  std::vector<BodyId> bodies(30);
  for (BodyId& body : bodies) body = add(world, {.rotation = dice.rotation()}, {.shape = dice.solid(0.4F)});
  for (int frame = 0; frame < 300; ++frame) {
    run(world, 1);
    ASSERT_LT(top_speed(world, bodies), 10);
  }
  EXPECT_LT(world.counts().contacts, 60);
}

TEST(Contact, LightBoxHoldsAThousandTimesItsMass) {
  World world = grounded_world();
  const std::vector boxes{add(world, {.position = {0, 0.5F, 0}}, {.shape = Box{}, .density = 10}),
                          add(world, {.position = {0, 1.5F, 0}}, {.shape = Box{}, .density = 10'000})};
  run(world, 600);
  EXPECT_TRUE(near(position(world, boxes[1]), {0, 1.5F, 0}, 0.1F));
  EXPECT_LT(top_speed(world, boxes), 0.01F);
}

TEST(Contact, LoadedStackRisesOutOfItsSagAndSinksBackUnloaded) {
  World world = grounded_world({.sleep_speed = 0});
  const std::vector boxes{add(world, {.position = {0, 0.5F, 0}}, {.shape = Box{}, .density = 100}),
                          add(world, {.position = {0, 1.5F, 0}}, {.shape = Box{}, .density = 10'000})};
  for (int frame = 0; frame < 300; ++frame) {
    run(world, 1);
    ASSERT_LE(position(world, boxes[1]).y, 1.5F);
  }
  EXPECT_GT(position(world, boxes[1]).y, 1.497F);
  EXPECT_LT(top_speed(world, boxes), 1e-4F);
  must(world.destroy_body(boxes[1]));
  for (int frame = 0; frame < 60; ++frame) {
    run(world, 1);
    ASSERT_LT(position(world, boxes[0]).y, 0.502F);
  }
  EXPECT_NEAR(position(world, boxes[0]).y, 0.5, 1e-4);
}

TEST(Contact, WalkersScatterStacksWithoutFlingingThem) {
  World world = grounded_world();
  Dice dice(8);
  std::vector<BodyId> boxes;
  for (int lane = 0; lane < 12; ++lane) {
    for (int rank = 0; rank < 3; ++rank) {
      add(world,
          {.type = BodyType::kinematic,
           .position = {lane * 0.9F, 0.9F, -1.0F - rank},
           .linear_velocity = z_axis * 1.5F},
          {.shape = Capsule{0.3F, 0.6F}});
      for (int level = 0; level < 5; ++level) {
        boxes.push_back(add(world,
                            {.position = {lane * 0.9F + dice.between(0.2F, 0.25F), 0.2F + level * 0.4F, rank * 0.5F}},
                            {.shape = Box{{0.2F, 0.2F, 0.2F}}}));
      }
    }
  }
  for (int frame = 0; frame < 360; ++frame) {
    run(world, 1);
    ASSERT_LT(top_speed(world, boxes), 10) << frame;  // A fall from the top gives 6 m/s.
  }
  for (const BodyId box : boxes) EXPECT_GT(position(world, box).y, 0.1F);
}

TEST(Contact, SharedGroupPassesThrough) {
  World world = must(World::create());
  add(world, static_body, {.shape = Plane{}, .group = 7});
  const BodyId same = add(world, {.position = {0, 0.5F, 0}}, {.group = 7});
  const BodyId other = add(world, {.position = {3, 0.5F, 0}}, {.group = 8});
  run(world, 60);
  EXPECT_LT(position(world, same).y, -4);
  EXPECT_NEAR(position(world, other).y, 0.5, 1e-3);
}

TEST(Contact, KinematicBodiesPushAndCarryAndAreNotPushed) {
  World world = grounded_world();
  const BodyId walker = add(world, {.type = BodyType::kinematic, .position = {-2, 0.5F, 0}, .linear_velocity = x_axis},
                            {.shape = Capsule{0.3F, 0.2F}, .friction = 0});
  const BodyId pushed = add(world, {.position = {0, 0.25F, 0}}, {.shape = Box{{0.5F, 0.25F, 0.5F}}});
  const BodyId lift = add(world, {.type = BodyType::kinematic, .position = {0, 0, 9}, .linear_velocity = {0.5F, 1, 0}},
                          {.shape = Box{{2, 0.5F, 2}}});
  const BodyId carried = add(world, {.position = {0, 1, 9}});
  run(world, 120);
  EXPECT_TRUE(near(position(world, walker), {0, 0.5F, 0}, 1e-4F));
  EXPECT_NEAR(position(world, pushed).x, 0.8, 0.02);
  EXPECT_TRUE(near(velocity(world, carried), velocity(world, lift), 1e-3F));
  EXPECT_NEAR(position(world, carried).y, 3, 1e-3);
}

TEST(Contact, MovingOrRemovingASupportIsNoticed) {
  World world = must(World::create());
  const BodyId floor = must(world.create_body(static_body));
  const ShapeId plane = must(world.create_shape(floor, {.shape = Plane{}}));
  const BodyId box = add(world, {.position = {0, 0.5F, 0}});
  run(world, 30);
  must(world.set_transform(floor, {{0, -0.004F, 0}, {}}));  // Less than a recycled contact would notice.
  run(world, 30);
  EXPECT_NEAR(position(world, box).y, 0.496, 5e-4);
  must(world.destroy_shape(plane));
  run(world, 30);
  EXPECT_LT(position(world, box).y, -0.5F);
  EXPECT_EQ(world.counts().contacts, 0);
}

TEST(Contact, BoxTipsOffAnEdgeOnlyPastItsCentre) {
  for (const float overhang : {-0.02F, 0.02F}) {
    World world = must(World::create());
    add(world, {.type = BodyType::static_body, .position = {-5, -1, 0}}, {.shape = Box{{5, 1, 5}}});
    const BodyId box = add(world, {.position = {overhang, 0.5F, 0}});
    run(world, 180);
    EXPECT_EQ(position(world, box).y<0, overhang> 0);
  }
}

BodyId add_table(World& world, float height) {
  const BodyId table = add(world, {.position = {0, height, 0}}, {.shape = Box{{1, 0.05F, 1}}});
  for (const Vec3 leg : {Vec3{1, -0.5F, 1}, Vec3{1, -0.5F, -1}, Vec3{-1, -0.5F, 0}}) {
    must(world.create_shape(table, {.shape = Capsule{0.1F, 0.4F}, .offset = {leg, {}}}));
  }
  return table;
}

TEST(Contact, FlatLandingsStayInPlaceFromAnyHeight) {
  for (float drop = 0.02F; drop < 5; drop *= 1.2F) {
    World world = grounded_world();
    const BodyId table = add_table(world, 1 + drop);
    const BodyId box = add(world, {.position = {0, 0.5F + drop, 4}});
    add(world, {.position = {0, 0.5F, -4}});
    const BodyId upper = add(world, {.position = {0, 1.5F + drop, -4}});
    run(world, 150);
    EXPECT_TRUE(near(position(world, table), {0, 1, 0}, 2e-3F)) << drop;
    EXPECT_TRUE(near(position(world, box), {0, 0.5F, 4}, 2e-3F)) << drop;
    EXPECT_TRUE(near(position(world, upper), {0, 1.5F, -4}, 2e-3F)) << drop;
  }
}

TEST(Contact, TableRestsOnItsLegs) {
  World world = grounded_world();
  const BodyId table = add_table(world, 1.2F);
  run(world, 120);
  EXPECT_TRUE(near(position(world, table), {0, 1, 0}, 3e-3F));
  EXPECT_EQ(world.counts().contacts, 3);
}

TEST(Contact, TrayCarriesHundredsOfBodies) {
  World world = grounded_world();
  add(world, {.position = {0, 0.5F, 0}}, {.shape = Box{{10, 0.5F, 10}}});
  std::vector<BodyId> balls;
  for (int row = -8; row < 8; ++row) {
    for (int column = -8; column < 8; ++column) {
      balls.push_back(add(world, {.position = {row * 1.1F, 1.6F, column * 1.1F}}, {}));
    }
  }
  run(world, 60);
  EXPECT_EQ(world.counts().contacts, 257);
  for (const BodyId ball : balls) EXPECT_NEAR(position(world, ball).y, 1.5, 1e-3);
}

TEST(Contact, PyramidComesToRestAtAnyStepLength) {
  World world = grounded_world();
  const std::vector<BodyId> boxes = add_pyramid(world, 8);
  run(world, 120);
  EXPECT_LT(top_speed(world, boxes), 1e-3F);
  for (const float dt : {1e-6F, 1 / 30.0F, 1e-3F, 1 / 144.0F, 1 / 20.0F, 1e-5F, 1 / 60.0F}) {
    for (int repeat = 0; repeat < 3; ++repeat) {
      must(world.step(dt));
      ASSERT_LT(top_speed(world, boxes), 0.3F) << dt;
    }
  }
  run(world, 120);
  EXPECT_LT(top_speed(world, boxes), 1e-3F);
  EXPECT_TRUE(near(position(world, boxes.back()), {0, 7.5F, 0}, 0.01F));
}

TEST(Contact, WhirlingSticksGainNoEnergy) {
  const Vec3 half{0.02F, 0.03F, 0.8F};
  Dice dice(4);
  for (const float friction : {0.0F, 1.0F}) {
    for (const float restitution : {0.0F, 1.0F}) {
      World world = grounded_world();
      std::vector<std::pair<BodyId, float>> sticks(30);
      for (auto& [stick, start] : sticks) {
        stick = add(world, {.position = {0, 3, 0}, .rotation = dice.rotation(), .angular_velocity = dice.vector(30)},
                    {.shape = Box{half}, .friction = friction, .restitution = restitution, .group = 1});
        start = box_energy(world, stick, half);
      }
      for (int frame = 0; frame < 400; ++frame) {
        run(world, 1);
        for (const auto& [stick, start] : sticks) {
          ASSERT_LT(box_energy(world, stick, half), start * 1.01F) << friction << " " << restitution << " " << frame;
        }
      }
    }
  }
}

TEST(Contact, TumblingSticksGainNoEnergy) {
  World world = grounded_world();
  Dice dice(2);
  std::vector<BodyId> sticks(60);
  for (std::size_t i = 0; i < sticks.size(); ++i) {
    const Shape stick = i % 2 == 0 ? Shape(Capsule{0.02F, 1}) : Shape(Box{{0.02F, 1, 0.03F}});
    sticks[i] =
        add(world, {.position = {i * 5.0F, 2, 0}, .rotation = dice.rotation(), .angular_velocity = dice.vector(5)},
            {.shape = stick});
  }
  for (int frame = 0; frame < 300; ++frame) {
    run(world, 1);
    for (const BodyId stick : sticks) {
      // Per kilogram. It started with its height's worth, and at most 50 / 6 from its spin.
      ASSERT_LT(length_squared(velocity(world, stick)) / 2 + earth_gravity * position(world, stick).y,
                2 * earth_gravity + 10);
    }
  }
  for (const BodyId stick : sticks) EXPECT_NEAR(position(world, stick).y, 0.025, 0.012);
}

}  // namespace
}  // namespace sinew::test
