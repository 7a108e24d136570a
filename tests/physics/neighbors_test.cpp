#include "physics/known_pairs.hpp"

#include <set>

#include "floors.hpp"

namespace sinew::test {
namespace {

TEST(NeighborList, NamesThemAllOrSaysThatItDoesNot) {
  Dice dice(8);
  Pool<Neighbors::LongList> pool(allocator_or_default(nullptr));
  Neighbors neighbors;
  std::vector<std::int32_t> truth;
  int complete_count = 0;
  for (std::int32_t turn = 0; turn < 2000; ++turn) {
    if (truth.empty() || dice.below(10) < (turn / 200 % 2 == 0 ? 7 : 2)) {
      neighbors.insert(truth.emplace_back(turn), pool);
    } else {
      const auto gone = truth.begin() + dice.below(truth.size());
      neighbors.erase(*gone, pool);
      truth.erase(gone);
    }
    ASSERT_EQ(neighbors.is_complete(), std::ranges::is_permutation(neighbors.listed(), truth));
    complete_count += neighbors.is_complete() ? 1 : 0;
  }
  EXPECT_GT(complete_count, 500);
  EXPECT_LT(complete_count, 1900);
}

TEST(KnownPairs, AgreeWithAnOrderedSetHoweverCrowded) {
  constexpr int collider_count = 120;
  Dice dice(9);
  KnownPairs known(allocator_or_default(nullptr));
  std::set<ColliderPair> truth;
  for (int turn = 0; turn < 120'000; ++turn) {
    const auto a = static_cast<std::int32_t>(dice.below(collider_count));
    const auto b = static_cast<std::int32_t>(dice.below(collider_count));
    if (a == b) continue;
    const ColliderPair pair{std::min(a, b), std::max(a, b)};
    ASSERT_EQ(known.contains(a, b), truth.contains(pair));
    ASSERT_EQ(KnownPairs::Of(known, a).contains(b), truth.contains(pair));
    const bool is_filling = turn / 20'000 % 2 == 0;
    if (is_filling && truth.insert(pair).second) known.insert(pair);
    if (!is_filling && truth.erase(pair) > 0) known.erase(pair);
    if (truth.size() == 6000) {
      EXPECT_FALSE(known.neighbors(0).is_complete());
      known.clear();
      truth.clear();
    }
  }
}

TEST(NeighborList, SlabOnMoreTilesThanItHoldsStillSlidesOverSeams) {
  World world = must(World::create());
  for_each_tile([&](Vec3 top, int) { put(world, Box{tile_half}, top + under_top); });
  const BodyId slab = add(world, {.position = {-7.4F, 0.2F, 0}, .linear_velocity = {6, 0, 0}},
                          {.shape = Box{{8.5F, 0.2F, 1.7F}}, .friction = 0});
  run(world, 120);
  EXPECT_GT(world.counts().contacts, 64);
  EXPECT_TRUE(near(velocity(world, slab), {6, 0, 0}, 0.01F));
}

}  // namespace
}  // namespace sinew::test
