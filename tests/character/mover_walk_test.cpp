// A mover among things that stand still.
#include <gtest/gtest.h>

#include "mover_course.hpp"

namespace sinew::test {
namespace {

TEST(MoverWalk, ReachesItsSpeedTurnsAndStops) {
  Course course;
  Mover& mover = course.spawn();
  must(mover.set_input({.velocity = {3, 0, 0}, .heading = pi / 2}));
  course.run(0.05F);
  EXPECT_NEAR(mover.velocity().x, 1.5, 1e-3);
  EXPECT_NEAR(mover.heading(), 0.6, 1e-4);
  EXPECT_EQ(course.run_counting_air(mover, 1), 0);
  EXPECT_TRUE(near(mover.velocity(), {3, 0, 0}, 1e-3F));
  EXPECT_TRUE(near(rotate(must(course.world.transform(mover.body())).rotation, z_axis), x_axis, 1e-5F));
  must(mover.set_input({}));
  course.run(0.1F);
  EXPECT_TRUE(near(mover.velocity(), {}, 1e-4F));
  EXPECT_NEAR(mover.position().y, 0, mover_margin);
}

TEST(MoverWalk, SlidesAlongAWallAtFullSpeedOverItsSeams) {
  for (const bool is_mesh : {false, true}) {
    Course course;
    Soup soup;
    for (int x = -2; x < 20; ++x) {
      is_mesh ? void(soup.cube({x + 0.5F, 1, 1.5F}, {0.5F, 1, 0.5F}))
              : void(course.block({x + 0.0F, 0, 1}, {x + 1.0F, 2, 2}));
    }
    if (is_mesh) put(course.world, soup.shape());
    Mover& mover = course.walker({3, 0, 3});
    course.run(1);
    course.run(4, [&] {
      ASSERT_TRUE(near(mover.velocity(), {3, 0, 0}, 0.05F));
      ASSERT_NEAR(mover.position().z, 0.7, mover_margin);
    });
  }
}

TEST(MoverWalk, CrossesEverySortOfSeamWithoutABump) {
  for (const Floor& floor : all_floors()) {
    for (const float speed : {0.4F, 7.0F}) {
      Course course(must(World::create()));
      floor.build(course.world);
      Mover& mover = course.walker({speed, 0, speed / 20}, {.position = {-14.2F, 0, -0.1F}});
      course.run(0.3F);
      course.run(3.5F, [&] {
        ASSERT_TRUE(mover.ground()) << floor;
        ASSERT_TRUE(near(mover.velocity(), {speed, 0, speed / 20}, 0.04F)) << floor;
        ASSERT_NEAR(mover.position().y, 0, mover_margin) << floor;
      });
    }
  }
}

TEST(MoverWalk, KeepsToRollingTerrain) {
  std::vector<float> heights;
  for (int sample = 0; sample < 81 * 81; ++sample) {
    const int row = sample / 81;
    heights.push_back(0.6F * sin(0.45F * (sample % 81)) * cos(0.3F * row));
  }
  Course course(must(World::create()));
  put(course.world,
      must(HeightField::create({.columns = 81, .rows = 81, .heights = heights, .spacing = {0.5F, 0.5F}})));
  Mover& mover = course.walker({6, 0, 4}, {.position = {2, 1, 2}});
  course.run(1);
  course.run(4.5F, [&] {
    ASSERT_TRUE(mover.ground());
    ASSERT_TRUE(near(mover.velocity() * Vec3{1, 0, 1}, {6, 0, 4}, 0.05F));
    ASSERT_EQ(course.depth_of(mover), 0);
  });
}

TEST(MoverWalk, ClimbsAndDescendsStairsWithoutSlowingOrLeavingThem) {
  for (const bool is_mesh : {false, true}) {
    for (const Vec2 step : {Vec2{0.28F, 0.18F}, Vec2{0.2F, 0.2F}, Vec2{0.5F, 0.34F}}) {
      for (const Vec3 velocity : {Vec3{0.5F, 0, 0}, Vec3{2, 0, 1.5F}, Vec3{7, 0, 0}}) {
        SCOPED_TRACE(testing::Message() << is_mesh << " rise " << step.y << " at " << velocity);
        Course course;
        course.stairs(6, step.y, step.x, is_mesh);
        Mover& mover = course.spawn({.position = {-0.5F, 0, 0}});
        for (const float way : {1.0F, -1.0F}) {
          must(mover.set_input({.velocity = velocity * way}));
          course.run(0.5F);
          course.run((3 + 6 * step.x) / velocity.x + (way < 0 ? 0.5F : 0), [&] {
            ASSERT_TRUE(mover.ground()) << way << mover.position();
            ASSERT_NEAR(mover.velocity().x, velocity.x * way, 0.03 * velocity.x) << mover.position();
            ASSERT_EQ(course.depth_of(mover), 0);
          });
          EXPECT_NEAR(mover.position().y, way > 0 ? 6 * step.y : 0, mover_margin);
        }
      }
    }
  }
}

TEST(MoverWalk, StandsStillOnTheEdgeOfAStepAndFallsAsleep) {
  Course course;
  course.stairs(6, 0.18F, 0.28F);
  Mover& mover = course.spawn({.position = {1.33F, 1, 0}});
  course.run(1);
  const Vec3 place = mover.position();
  EXPECT_EQ(course.run_counting_air(mover, 2), 0);
  EXPECT_EQ(mover.position(), place);
  EXPECT_NEAR(place.x, 1.33, 0.02);
  EXPECT_TRUE(must(course.world.is_asleep(mover.body())));
}

TEST(MoverWalk, TakesAStepUpToItsLimitAndNoHigher) {
  for (const float limit : {0.2F, 0.35F, 0.6F}) {
    for (const float speed : {0.1F, 2.0F, 12.0F}) {
      for (const float excess : {-0.005F, 0.02F}) {
        Course course;
        course.stairs(1, limit + excess, 1);
        Mover& mover = course.walker({speed, 0, 0}, {.position = {0.6F, 0, 0}, .step_height = limit});
        course.run(0.5F + 0.5F / speed);
        EXPECT_NEAR(mover.position().y, excess < 0 ? limit + excess : 0, mover_margin) << limit << " at " << speed;
      }
    }
  }
}

TEST(MoverWalk, TakesAKerbWithASlopingFace) {
  Course course;
  put(course.world,
      Soup().quad({1, 0, -5}, {1, 0, 5}, {1.2F, 0.3F, 5}, {1.2F, 0.3F, -5}).level({1.2F, -5}, {9, 5}, 0.3F).shape());
  Mover& mover = course.walker({1, 0, 0});
  EXPECT_EQ(course.run_counting_air(mover, 3), 0);
  EXPECT_TRUE(near(mover.position(), {3, 0.3F, 0}, 0.03F));
}

TEST(MoverWalk, WalksUpAndStandsOnASlopeUpToItsLimit) {
  for (const float slope : {radians(20), radians(45)}) {
    Course course;
    course.ramp({1, 0, 0}, slope);
    Mover& mover = course.walker({3, 0, 0});
    EXPECT_EQ(course.run_counting_air(mover, 2), 0);
    EXPECT_NEAR(mover.position().x, 5.87, 0.02);
    EXPECT_TRUE(near(mover.ground()->normal, {-sin(slope), cos(slope), 0}, 1e-3F));
    must(mover.set_input({}));
    course.run(0.2F);
    const Vec3 place = mover.position();
    course.run(2);
    EXPECT_EQ(mover.position(), place);
    must(mover.set_input({.velocity = {-9, 0, 0}}));
    EXPECT_EQ(course.run_counting_air(mover, 1.5F), 0);
  }
}

TEST(MoverWalk, CannotWalkOrJumpUpASteepSlopeAndSlidesOffIt) {
  Course course;
  course.ramp({1, 0, 0}, radians(50));
  Mover& walker = course.walker({5, 0, 2});
  Mover& jumper = course.walker({5, 0, 0}, {.position = {0, 0, -5}, .air_acceleration = 50});
  Mover& dropped = course.walker({5, 0, 0}, {.position = {4, 4.5F, -10}, .air_acceleration = 50});
  course.run(4, [&] {
    must(jumper.jump(4));
    ASSERT_TRUE(walker.ground());
    ASSERT_LT(walker.position().y, mover_margin);
    ASSERT_LT(jumper.position().y, 0.85);
  });
  EXPECT_NEAR(walker.velocity().z, 2, 0.01);
  EXPECT_LT(dropped.position().y, mover_margin);
}

TEST(MoverWalk, StandsInADitchOfSteepFacesAndJumpsOut) {
  Course course(must(World::create()));
  put(course.world, Soup()
                        .quad({0, 0, -9}, {0, 0, 9}, {2, 4, 9}, {2, 4, -9})
                        .quad({-2, 4, -9}, {-2, 4, 9}, {0, 0, 9}, {0, 0, -9})
                        .shape());
  Mover& mover = course.spawn({.position = {0.5F, 2, 0}});
  course.run(2);
  must(mover.set_input({.velocity = {0, 0, 2}}));
  EXPECT_EQ(course.run_counting_air(mover, 1), 0);
  EXPECT_NEAR(mover.velocity().z, 2, 0.01);
  must(mover.jump(4));
  EXPECT_GT(course.run_counting_air(mover, 1), 40);
}

TEST(MoverWalk, SnapsDownASmallDropAndSailsOffALargeOne) {
  for (const float drop : {0.3F, 1.5F}) {
    Course course;
    course.block({-5, 0, -5}, {2, drop, 5});
    Mover& mover = course.walker({5, 0, 0}, {.position = {0, drop, 0}});
    float fall_speed = 0;
    int air = 0;
    course.run(1.5F, [&] {
      air += mover.ground() ? 0 : 1;
      if (air == 1) fall_speed = max(fall_speed, -mover.velocity().y);
      ASSERT_TRUE(drop < 1 || air > 0 || mover.position().y > drop - 0.04F);
    });
    EXPECT_EQ(air > 25, drop > 1);
    EXPECT_EQ(air == 0, drop < 1);
    EXPECT_LT(fall_speed, 0.6);
    EXPECT_NEAR(mover.position().y, 0, mover_margin);
  }
}

TEST(MoverWalk, ComesToRestInCornersHoweverSharp) {
  for (const float angle : {radians(150), radians(90), radians(30), radians(8)}) {
    Course course;
    for (const float side : {-1.0F, 1.0F}) {
      const Quat turn = from_rotation_vector(y_axis * (side * angle / 2));
      put(course.world, Box{{10, 2, 0.5F}}, rotate(turn, {-8, 2, side * 0.5F}), turn);
    }
    Mover& mover = course.walker({6, 0, 0.1F}, {.position = {-9, 0, 0.1F}});
    course.run(3, [&] { ASSERT_EQ(course.depth_of(mover), 0); });
    course.run(1, [&] {
      ASSERT_TRUE(near(mover.velocity(), {}, 0.01F)) << degrees(angle);
      ASSERT_TRUE(mover.ground() && !mover.is_crushed());
    });
    EXPECT_NEAR(mover.position().x, -0.302 / sin(angle / 2), 0.01);
    must(mover.set_input({.velocity = {-3, 0, 0}}));
    course.run(0.2F);
    EXPECT_NEAR(mover.velocity().x, -3, 0.01);
  }
}

TEST(MoverWalk, PassesAGapOnlyIfItFitsAtAnySpeed) {
  for (const float speed : {1.0F, 9.0F, 200.0F}) {
    for (const float gap : {0.59F, 0.62F}) {
      Course course;
      course.block({3, 0, gap / 2}, {3.01F, 3, 50});
      course.block({3, 0, -50}, {3.01F, 3, -gap / 2});
      Mover& mover = course.walker({speed, 0, 0}, {.position = {0, 0, 0.1F}, .acceleration = 1e4F});
      course.run(0.5F + 5 / speed);
      EXPECT_EQ(mover.position().x > 3, gap > 0.6F) << speed;
      EXPECT_TRUE(gap > 0.6F || near(mover.velocity(), {}, 0.01F)) << speed;
    }
  }
}

TEST(MoverWalk, PassesUnderALowCeilingOnlyIfItFits) {
  for (const float sill : {0.0F, 0.15F}) {
    for (const float room : {1.78F, 1.82F}) {
      Course course;
      if (sill > 0) course.block({2, 0, -5}, {4, sill, 5});
      course.block({2, sill + room, -5}, {4, 4, 5});
      Mover& mover = course.walker({3, 0, 0});
      course.run(2, [&] { ASSERT_TRUE(mover.ground() && course.depth_of(mover) == 0); });
      EXPECT_EQ(mover.position().x > 5.8F, room > 1.8F) << sill << mover.position();
    }
  }
}

TEST(MoverWalk, StopsWhereFloorAndCeilingMeet) {
  for (const bool floor_rises : {false, true}) {
    Course course;
    if (floor_rises) course.ramp({1, 0, 0}, radians(10));
    const Quat tilt = from_rotation_vector(z_axis * (floor_rises ? 0 : radians(-10)));
    put(course.world, Box{{20, 0.5F, 20}}, {0, 3, 0}, tilt);
    Mover& mover = course.walker({5, 0, 0});
    course.run(2);
    course.run(1, [&] {
      ASSERT_TRUE(mover.ground() && course.depth_of(mover) == 0 && !mover.is_crushed());
      ASSERT_TRUE(near(mover.velocity(), {}, 0.01F));
    });
    EXPECT_GT(mover.position().x, 3.5);
  }
}

TEST(MoverJump, FollowsTheSameParabolaAtAnyRate) {
  for (const float dt : {1.0F / 20, 1.0F / 60, 1.0F / 240}) {
    Course course;
    course.dt = dt;
    Mover& mover = course.walker({2, 0, 0});
    course.run(0.5F);
    must(mover.jump(5));
    course.run(0.5F);
    EXPECT_NEAR(mover.position().y, 5 * 0.5 - 9.81 / 8, mover_margin);
    EXPECT_NEAR(course.run_counting_air(mover, 1) * dt, 10 / 9.81 - 0.5, 1.01 * dt);
    EXPECT_NEAR(mover.velocity().x, 2, 0.01);
  }
}

TEST(MoverJump, EndsAtACeiling) {
  Course course;
  course.block({-5, 2, -5}, {5, 3, 5});
  Mover& mover = course.spawn();
  must(mover.jump(6));
  course.run(0.1F, [&] { ASSERT_EQ(course.depth_of(mover), 0); });
  EXPECT_LT(mover.velocity().y, 0);
  EXPECT_LT(course.run_counting_air(mover, 1), 12);
}

TEST(MoverJump, MayBeALittleEarlyOrLateButNotInMidAir) {
  for (const float error : {0.05F, 0.2F}) {
    Course course;
    course.block({-5, 0, -5}, {1, 3, 5});
    Mover& late = course.walker({4, 0, 0}, {.position = {0, 3, 0}});
    while (late.position().x < 1 || late.ground()) course.run(frame_time);
    Mover& early = course.spawn({.position = {20, 9.81F * square(2 * error) / 2, 0}});
    course.run(error);
    must(late.jump(5));
    must(early.jump(5));
    course.run(0.3F);
    EXPECT_EQ(late.velocity().y > 1, error < 0.1F);
    EXPECT_EQ(early.velocity().y > 1, error < 0.1F);
  }
}

TEST(MoverJump, LandsFromAnyHeightOnAThinFloor) {
  Course course(must(World::create()));
  put(course.world, Soup().level({-5, -5}, {5, 5}).shape());
  Mover& mover = course.spawn({.position = {0, 500, 0}});
  course.run(11);
  EXPECT_TRUE(mover.ground() && near(mover.position(), {}, mover_margin));
}

TEST(MoverStart, ComesOutOfAWallAtOnceAndAtRest) {
  for (const bool is_mesh : {false, true}) {
    for (const float x : {0.9F, 1.0F, 1.2F}) {
      Course course;
      is_mesh ? put(course.world, Soup().cube({2, 2, 0}, {1, 2, 5}).shape())
              : void(course.block({1, 0, -5}, {3, 4, 5}));
      Mover& mover = course.spawn({.position = {x, 0, 0}});
      course.run(frame_time);
      EXPECT_TRUE(near(mover.position(), {0.7F, 0, 0}, mover_margin)) << is_mesh << " from " << x;
      course.run(0.5F, [&] { ASSERT_TRUE(mover.ground() && near(mover.velocity(), {}, 1e-3F)); });
    }
  }
}

TEST(MoverStart, ComesOutOfTheGroundAndOfAGapThatIsTooNarrow) {
  Course course(must(World::create()));
  put(course.world,
      Shape(must(HeightField::create(
          {.columns = 99, .rows = 99, .heights = std::vector<float>(99UL * 99), .spacing = {0.2F, 0.2F}}))));
  course.block({9, 0, 5}, {9.9F, 5, 15});
  course.block({10.1F, 0, 5}, {11, 5, 15});
  Mover& buried = course.spawn({.position = {3, -1.3F, 3}});
  Mover& wedged = course.spawn({.position = {10, 0, 10}});
  course.run(0.5F);
  EXPECT_TRUE(near(buried.position(), {3, 0, 3}, mover_margin));
  EXPECT_TRUE(wedged.ground() && !wedged.is_crushed());
  EXPECT_EQ(course.depth_of(wedged), 0);
  EXPECT_LT(distance(wedged.position(), {10, 0, 10}), 1.4);
}

TEST(MoverWalk, WorksFarFromTheOriginAndAtAnySize) {
  for (const float size : {0.1F, 1.0F, 10.0F}) {
    const Vec3 origin = Vec3{3000, 0, -2000} * size;
    Course course;
    for (int step = 0; step < 4; ++step) {
      course.block(origin + Vec3{1 + 0.3F * step, 0, -5} * size, origin + Vec3{20, 0.2F * (step + 1), 5} * size);
    }
    Mover& mover = course.walker({2 * size, 0, 0}, {.position = origin,
                                                    .radius = 0.3F * size,
                                                    .height = 1.8F * size,
                                                    .step_height = 0.35F * size,
                                                    .snap_distance = 0.35F * size,
                                                    .acceleration = 30 * size});
    EXPECT_EQ(course.run_counting_air(mover, 2), 0);
    EXPECT_TRUE(near(mover.position(), origin + Vec3{3.95F, 0.8F, 0} * size, 0.03F * size));
  }
}

TEST(MoverRootMotion, IsFollowedExactlyUntilSomethingIsInTheWay) {
  Course course;
  course.block({-9, 0, 5}, {9, 3, 6});
  Mover& mover = course.spawn({.heading = 1, .acceleration = 1});
  Transform expected{.rotation = from_rotation_vector(y_axis)};
  for (int step = 0; step < 60; ++step) {
    const RootMotion motion{{0.01F, 0, step % 10 < 5 ? 0.08F : 0.01F}, -1.0F / 60};
    must(mover.add_root_motion(motion));
    course.run(frame_time);
    expected = moved_by(expected, motion);
    ASSERT_TRUE(near(mover.position(), expected.translation, mover_margin));
  }
  EXPECT_NEAR(mover.heading(), 0, 1e-4);
  course.run(2, [&] { must(mover.add_root_motion({{0, 0, 0.08F}})); });
  EXPECT_NEAR(mover.position().z, 4.7, mover_margin);
}

TEST(MoverFlight, ClimbsAndHoversUntilItEnds) {
  Course course;
  Mover& mover = course.spawn();
  must(mover.set_input({.is_flying = true}));
  for (int step = 0; step < 60; ++step) {
    must(mover.add_root_motion({{0, 0.03F, 0}}));
    course.run(frame_time);
  }
  course.run(1);
  EXPECT_NEAR(mover.position().y, 1.8, 0.05);
  must(mover.set_input({}));
  course.run(1);
  EXPECT_TRUE(mover.ground());
}

}  // namespace
}  // namespace sinew::test
