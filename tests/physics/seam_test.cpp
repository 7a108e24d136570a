#include "physics/floors.hpp"

namespace sinew::test {
namespace {

struct Traveller {
  const char* name;
  Shape shape;
  Quat rotation;
  bool rolls;
};

constexpr float ride_height = 0.3F;

std::vector<Traveller> travellers() {
  const Quat axle_along_z = from_rotation_vector(x_axis * (pi / 2)), askew = from_rotation_vector(y_axis * 0.6F);
  const Vec3 half{0.4F, ride_height, 0.35F};
  return {{"ball", Sphere{ride_height}, {}, true},
          {"box", Box{half}, {}, false},
          {"turned box", Box{half}, askew, false},
          {"hull", hull_of_box(half), askew, false},
          {"rolling capsule", Capsule{ride_height, 0.4F}, axle_along_z, true},
          {"sliding capsule", Capsule{ride_height, 0.4F}, askew * axle_along_z, false},
          {"wheel", Cylinder{ride_height, 0.3F}, axle_along_z, true},
          {"puck", Cylinder{0.4F, ride_height}, {}, false}};
}

BodyId send_off(World& world, const Traveller& traveller, Vec3 start, float speed) {
  return add(world,
             {.position = start,
              .rotation = traveller.rotation,
              .linear_velocity = x_axis * speed,
              .angular_velocity = z_axis * (traveller.rolls ? -speed / ride_height : 0)},
             {.shape = traveller.shape, .friction = traveller.rolls ? 0.6F : 0, .group = 1});
}

class Seams : public testing::TestWithParam<Floor> {};

TEST_P(Seams, AreCrossedWithoutABump) {
  for (const float speed : {0.4F, 3.0F, 9.0F}) {
    World world = must(World::create());
    GetParam().build(world);
    const Vec3 start{-14.45F, ride_height, 0.13F};
    const std::vector<Traveller> kinds = travellers();
    std::vector<BodyId> bodies;
    bodies.reserve(kinds.size());
    for (const Traveller& traveller : kinds) bodies.push_back(send_off(world, traveller, start, speed));

    std::vector<float> bumps(bodies.size());
    for (int frame = 0; frame < 180; ++frame) {
      run(world, 1);
      for (std::size_t i = 0; i < bodies.size(); ++i) {
        bumps[i] = max(bumps[i], abs(position(world, bodies[i]).y - ride_height));
      }
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      EXPECT_LT(bumps[i], 3e-4F) << kinds[i].name << " at " << speed;
      EXPECT_TRUE(near(position(world, bodies[i]), start + x_axis * (3 * speed), 0.01F * speed))
          << kinds[i].name << " at " << speed;
    }
  }
}

TEST_P(Seams, NeitherHoldNorNudgeWhatStandsBesideThem) {
  World world = must(World::create());
  GetParam().build(world);
  const Vec3 ball_start{0.002F, ride_height, 0.5F}, crate_start{3.7F, ride_height, 0.5F};
  const BodyId ball = add(world, {.position = ball_start}, {.shape = Sphere{ride_height}});
  const BodyId crate = add(world, {.position = crate_start}, {.shape = Box{{0.3F, 0.3F, 0.3F}}, .friction = 0});
  run(world, 60);
  must(world.set_linear_velocity(crate, x_axis * 0.1F));
  run(world, 60);
  EXPECT_TRUE(near(position(world, ball), ball_start, 3e-4F));
  EXPECT_TRUE(near(position(world, crate), crate_start + x_axis * 0.1F, 1e-3F));
}

TEST_P(Seams, DoNotHideAKerb) {
  World world = must(World::create());
  GetParam().build(world);
  put(world, Box{{0.5F, 0.25F, 2}}, {2.5F, 0.01F - 0.25F, 0});
  put(world, Soup().cube({}, {0.5F, 0.25F, 2}).shape(), {6.5F, 0.01F - 0.25F, 0});
  for (const float start : {1.2F, 5.2F}) {
    const BodyId crate = send_off(world, travellers()[1], {start, ride_height, 0.2F}, 0.5F);
    run(world, 120);
    EXPECT_LT(position(world, crate).x, start + 0.41F);
  }
}

TEST_P(Seams, LetABallRollOffTheEnd) {
  World world = must(World::create());
  GetParam().build(world);
  const BodyId ball = send_off(world, travellers()[0], {15.5F, ride_height, 0.5F}, 0.5F);
  run(world, 240);
  const bool is_endless = GetParam().name == "BoxesSunkInAPlane";
  EXPECT_EQ(position(world, ball).y < -1, !is_endless);
}

INSTANTIATE_TEST_SUITE_P(Floor, Seams, testing::ValuesIn(all_floors()),
                         [](const testing::TestParamInfo<Floor>& floor) { return floor.param.name; });

TEST(Seam, BetweenLooseBlocksIsCrossedToo) {
  World world = grounded_world();
  for (int x = 0; x < 8; ++x) add(world, {.position = {x * 1.0F, 0.25F, 0}}, {.shape = Box{{0.5F, 0.25F, 1}}});
  const BodyId crate = send_off(world, travellers()[1], {0, 0.5F + ride_height, 0}, 3);
  run(world, 120);
  EXPECT_TRUE(near(position(world, crate), {6, 0.5F + ride_height, 0}, 0.02F));
}

TEST(Seam, DoesNotHoldUpABlockBetweenTwoOthers) {
  World world = grounded_world();
  for (const float x : {-1.0F, 1.0F}) put(world, Box{{0.5F, 1, 0.5F}}, {x, 1, 0});
  const BodyId block = add(world, {.position = {0, 2.5F, 0}}, {.shape = Box{{0.499F, 0.5F, 0.5F}}, .friction = 0});
  run(world, 120);
  EXPECT_NEAR(position(world, block).y, 0.5F, 1e-3F);
}

}  // namespace
}  // namespace sinew::test
