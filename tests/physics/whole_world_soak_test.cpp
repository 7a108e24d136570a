#include "physics/mayhem.hpp"

namespace sinew::test {
namespace {

TEST(WholeWorld, SurvivesAnyEditsWithTheSameBitsOnAnyThreadsAndIndex) {
  ThreadPool pool(3);
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    const auto removal = static_cast<OverlapRemoval>(seed % 3);
    Mayhem alone(seed, {.overlap_removal = removal});
    Mayhem shared(seed,
                  {.jobs = &pool, .overlap_removal = removal, .broad_phase = static_cast<SpatialIndexKind>(seed + 2)});
    for (int frame = 0; frame < 600; ++frame) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", frame " << frame);
      ASSERT_NO_FATAL_FAILURE(alone.frame(frame));
      ASSERT_NO_FATAL_FAILURE(shared.frame(frame));
      ASSERT_EQ(alone.hash(), shared.hash());
      ASSERT_EQ(alone.player.seen, shared.player.seen);
    }
    EXPECT_GT(alone.player.sleep_events, 0U);
    EXPECT_GT(alone.player.broken_joints, 0U);
  }
}

}  // namespace
}  // namespace sinew::test
