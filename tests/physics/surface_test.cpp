// Bodies on meshes and height fields that are not flat.
#include "physics/floors.hpp"

namespace sinew::test {
namespace {

float hills(float x, float z) { return 0.6F * sin(x * 0.9F) * cos(z * 0.7F) + 0.03F * (x * x + z * z); }

Shape hilly_field() {
  std::vector<float> heights;
  for (int row = -32; row <= 32; ++row) {
    for (int column = -32; column <= 32; ++column) heights.push_back(hills(column * 0.5F, row * 0.5F));
  }
  return must(HeightField::create({.columns = 65, .rows = 65, .heights = heights, .spacing = {0.5F, 0.5F}}));
}

std::vector<BodyId> rain_on_hills(World& world, std::uint32_t seed) {
  put(world, hilly_field(), {-16, 0, -16});
  Dice dice(seed);
  std::vector<BodyId> bodies;
  for (int i = 0; i < 100; ++i) {
    const Shape shape = i % 5 == 0   ? hull_of_box({0.3F, 0.1F, 0.2F})
                        : i % 5 == 1 ? Cylinder{0.2F, 0.3F}
                                     : dice.solid(0.3F);
    const int row = i / 10, column = i % 10;
    bodies.push_back(add(world,
                         {.position = {column * 1.6F - 7, dice.between(5, 7), row * 1.6F - 7},
                          .rotation = dice.rotation(),
                          .angular_damping = 3},
                         {.shape = shape}));
  }
  return bodies;
}

TEST(Surface, HillsHoldEveryShape) {
  for (std::uint32_t seed = 0; seed < 3; ++seed) {
    World world = must(World::create());
    const std::vector<BodyId> bodies = rain_on_hills(world, seed);
    run(world, 1200);
    for (const BodyId body : bodies) {
      const Vec3 place = position(world, body);
      EXPECT_GT(place.y, hills(place.x, place.z) + 0.04F) << seed;
    }
    EXPECT_LT(top_speed(world, bodies), 0.3F) << seed;
  }
}

TEST(Surface, GivesTheSameBitsOnFourThreads) {
  ThreadPool pool(4);
  World alone = must(World::create()), shared = must(World::create({.jobs = &pool}));
  for (World* world : {&alone, &shared}) {
    rain_on_hills(*world, 7);
    run(*world, 150);
  }
  EXPECT_GT(alone.counts().contacts, 80);
  EXPECT_EQ(alone.state_hash(), shared.state_hash());
}

TEST(Surface, CornerHoldsABallOnThreeSidesAsOneContact) {
  World world = must(World::create({.gravity = {-5, -5, -5}}));
  put(world, Soup()
                 .level({0, 0}, {4, 4})
                 .quad({}, {0, 4, 0}, {0, 4, 4}, {0, 0, 4})
                 .quad({}, {4, 0, 0}, {4, 4, 0}, {0, 4, 0})
                 .shape());
  for (const Shape& shape : {Shape(Sphere{}), Shape(Box{})}) {
    const BodyId body = add(world, {.position = {1.5F, 0.6F, 2}}, {.shape = shape, .friction = 0});
    run(world, 180);
    EXPECT_TRUE(near(position(world, body), {0.5F, 0.5F, 0.5F}, 1e-3F));
    EXPECT_EQ(world.counts().contacts, 1);
    must(world.destroy_body(body));
    EXPECT_EQ(world.counts().contacts, 0);
  }
}

TEST(Surface, RidgeCarriesAPlank) {
  World world = must(World::create());
  Soup roof;
  for (int z = -2; z < 2; ++z) {
    const Vec3 near_top{0, 0, z + 1.0F}, far_top{0, 0, z * 1.0F};
    roof.quad(far_top, near_top, near_top + Vec3{1, -1, 0}, far_top + Vec3{1, -1, 0});
    roof.quad(near_top, far_top, far_top + Vec3{-1, -1, 0}, near_top + Vec3{-1, -1, 0});
  }
  put(world, roof.shape());
  const BodyId plank = add(world, {.position = {0, 0.2F, 0.1F}}, {.shape = Box{{2, 0.05F, 0.7F}}});
  run(world, 60);
  EXPECT_TRUE(near(position(world, plank), {0, 0.05F, 0.1F}, 3e-3F));
}

TEST(Surface, HasOneSide) {
  World world = must(World::create());
  put(world, Soup().level({-2, -2}, {2, 2}).shape());
  const BodyId ball = add(world, {.position = {0.3F, -1, 0}, .linear_velocity = y_axis * 8}, {});
  run(world, 180);
  EXPECT_TRUE(near(position(world, ball), {0.3F, 0.5F, 0}, 1e-3F));
}

TEST(Surface, LeavesAloneWhatReachesUnderItFromOutside) {
  World world = weightless_world();
  put(world, Soup().level({-4, -2}, {0, 2}).shape());
  const Vec3 start{0.5F, 0.2F, 0};
  const BodyId plank = add(world, {.position = start, .rotation = from_rotation_vector(z_axis * (pi / 4))},
                           {.shape = Box{{2, 0.05F, 0.3F}}});
  run(world, 10);
  EXPECT_TRUE(near(position(world, plank), start, 1e-5F));
}

TEST(Surface, PushesOutWhatIsSunkInIt) {
  World world = must(World::create());
  put(world, level_field(41, 41), {-20, 0, -20});
  Dice dice(3);
  for (int i = 0; i < 30; ++i) {
    const BodyId body =
        add(world, {.position = {dice.between(-9, 9), 0.1F, dice.between(-9, 9)}, .rotation = dice.rotation()},
            {.shape = dice.solid(1)});
    run(world, 120);
    EXPECT_GT(position(world, body).y, 0.24F) << i;
    must(world.destroy_body(body));
  }
}

TEST(Surface, OnAKinematicBodyCarriesItsLoad) {
  World world = must(World::create());
  add(world, {.type = BodyType::kinematic, .linear_velocity = {0.5F, 0.5F, 0}},
      {.shape = Soup().level({-2, -2}, {2, 2}).shape()});
  const BodyId crate = add(world, {.position = {0, 0.5F, 0}, .linear_velocity = {0.5F, 0.5F, 0}});
  run(world, 120);
  EXPECT_TRUE(near(position(world, crate), {1, 1.5F, 0}, 2e-3F));
}

}  // namespace
}  // namespace sinew::test
