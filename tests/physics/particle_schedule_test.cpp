#include "physics/particle_schedule.hpp"

#include <numeric>
#include <set>

#include "particle_worlds.hpp"
#include "physics/particle_pair_kernel.hpp"

namespace sinew::test {
namespace {

std::set<std::pair<int, int>> near_pairs_of(const ParticleTree& tree) {
  std::set<std::pair<int, int>> found;
  for (int tile = 0; tile < tile_count_for(tree.size()); ++tile) {
    find_near_pairs(tree, tile, tree, frame_time, [&](const NearPairs& pairs) {
      for (std::size_t i = 0; i < pairs.a.size(); ++i) {
        EXPECT_TRUE(pairs.a[i] / rows_per_tile == tile && pairs.a[i] < pairs.b[i]);
        EXPECT_TRUE(found.emplace(pairs.a[i], pairs.b[i]).second);
      }
    });
  }
  return found;
}

TEST(ParticleTree, FindsEachTouchingPairOnce) {
  for (std::uint32_t seed = 0; seed < 12; ++seed) {
    Dice dice(seed);
    ParticleStore store(allocator_or_default(nullptr));
    const int count = seed == 6 ? rows_per_tile + 500 : 5 + dice.below(600);
    const Vec3 extent = seed % 3 == 0 ? Vec3{4, 0, 4} : Vec3{1, 1, 1}, middle = dice.vector(seed * 10.0F);
    for (int i = 0; i < count; ++i) {
      const float radius = seed % 2 == 0 ? 0.07F : 0.002F * static_cast<float>(1 << dice.below(9)) * dice.between(1, 2);
      const Vec3 position = seed == 4 && i < 300 ? middle : middle + dice.vector(1) * extent;
      store.add({.position = position, .velocity = dice.vector(seed), .radius = radius});
    }
    if (seed > 7) store.add({.position = dice.vector(1e9F)});
    std::vector<std::int32_t> places(store.size());
    std::iota(places.begin(), places.end(), 0);
    ParticleTree tree(allocator_or_default(nullptr));
    Team::run(nullptr, [&](Team& team) { tree.build(store, places, frame_time, team); });

    const std::set<std::pair<int, int>> found = near_pairs_of(tree);
    for (int row = 0; row < tree.size(); ++row) {
      for (int other = 0; other < row; ++other) {
        const Grain &a = tree.grains()[row], &b = tree.grains()[other];
        const Vec3 halfway = a.position() - b.position() + (a.velocity() - b.velocity()) * (frame_time / 2);
        ASSERT_TRUE(length(halfway) >= a.radius() + b.radius() || found.contains({other, row})) << seed;
      }
    }
  }
}

TEST(ParticleSchedule, TakesTheWorstFirstAndNeverOneParticleTwiceAtOnce) {
  constexpr int tile_count = 5, pairs_per_batch = 1000;
  Allocator* const allocator = allocator_or_default(nullptr);
  Dice dice(8);
  ParticleSchedule schedule(allocator);
  schedule.begin(tile_count * rows_per_tile, 0);
  ParticleBatch::Scratch scratch(allocator);
  const auto fill = [&](ParticleBatch& batch, int tile, int other_tile) {
    std::vector<ParticleConstraint> constraints(pairs_per_batch);
    for (ParticleConstraint& constraint : constraints) {
      const float closing = dice.between(0, 12);
      const int hub = dice.below(4) == 0 ? 0 : dice.below(100);  // More than there are colours.
      constraint = {.a = tile * rows_per_tile + hub,
                    .b = other_tile * rows_per_tile + 100 + dice.below(100),
                    .lateness = lateness_of(-closing * frame_time, frame_time),
                    .distance = closing};
    }
    batch.build(constraints, tile, schedule.spare_row(tile), scratch);
  };
  for (int tile = 0; tile < tile_count; ++tile) {
    fill(schedule.tiles()[tile].inner_pairs, tile, tile);
    fill(schedule.tiles()[tile].outer_pairs, tile, (tile + 1) % tile_count);
  }
  schedule.plan();

  int total = 0;
  float mildest = 8;
  for (const ParticleStage& stage : schedule.stages()) {
    std::set<int> rows_of_others;
    for (ParticleBatch* batch : schedule.batches().subspan(stage.first, stage.count)) {
      std::set<int> rows_of_batch;
      for (const ParticleBlock& block : batch->blocks(stage.grade)) {
        std::set<int> rows;
        for (int lane = 0; lane < block_width && block.a[lane] != block.b[lane]; ++lane, ++total) {
          for (const int row : {block.a[lane], block.b[lane]})
            ASSERT_TRUE(rows.insert(row).second && !rows_of_others.contains(row));
          ASSERT_LE(min(block.distance[lane], 8), max(2 * mildest, 0.5F));
          mildest = min(mildest, block.distance[lane]);
        }
        rows_of_batch.merge(rows);
      }
      rows_of_others.merge(rows_of_batch);
    }
  }
  EXPECT_EQ(total, 2 * tile_count * pairs_per_batch);
}

}  // namespace
}  // namespace sinew::test
