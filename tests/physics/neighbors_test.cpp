#include "physics/neighbors.hpp"

#include "floors.hpp"

namespace sinew::test {
namespace {

TEST(NeighborList, NamesThemAllOrSaysThatItDoesNot) {
  Dice dice(8);
  Neighbors neighbors;
  std::vector<std::int32_t> truth;
  int complete_count = 0;
  for (std::int32_t turn = 0; turn < 2000; ++turn) {
    if (truth.empty() || dice.below(10) < (turn / 100 % 2 == 0 ? 7 : 2)) {
      neighbors.insert(truth.emplace_back(turn));
    } else {
      const auto gone = truth.begin() + dice.below(truth.size());
      neighbors.erase(*gone);
      truth.erase(gone);
    }
    ASSERT_EQ(neighbors.is_complete(), std::ranges::is_permutation(neighbors.listed(), truth));
    complete_count += neighbors.is_complete() ? 1 : 0;
  }
  EXPECT_GT(complete_count, 500);
  EXPECT_LT(complete_count, 1900);
}

TEST(NeighborList, SlabOnMoreTilesThanItHoldsStillSlidesOverSeams) {
  World world = must(World::create());
  for_each_tile([&](Vec3 top, int) { put(world, Box{tile_half}, top + under_top); });
  const BodyId slab = add(world, {.position = {-9, 0.2F, 0}, .linear_velocity = {6, 0, 0}},
                          {.shape = Box{{5.2F, 0.2F, 1.7F}}, .friction = 0});
  run(world, 120);
  EXPECT_GT(world.counts().contacts, 40);
  EXPECT_TRUE(near(velocity(world, slab), {6, 0, 0}, 0.01F));
}

}  // namespace
}  // namespace sinew::test
