// Bytes that have been cut short or changed, with and without a checksum to give that away.
#include "physics/mayhem.hpp"

namespace sinew::test {
namespace {

/// With edits pending.
SnapshotBytes bytes_after(Mayhem& mayhem, int frames) {
  mayhem.checks_refusals = false;
  for (int frame = 0; frame < frames; ++frame) mayhem.frame(frame);
  mayhem.edit(0);
  return bytes_of(saved(mayhem.world()));
}

TEST(SnapshotDamage, TheHeaderGivesAwayWhatIsWrong) {
  Mayhem mayhem(1, {});
  const SnapshotBytes whole = bytes_after(mayhem, 10);
  const auto with_byte = [&](std::size_t place, int change) {
    SnapshotBytes bytes = whole;
    bytes[place] ^= static_cast<std::byte>(change);
    return Snapshot::from_bytes(bytes);
  };
  EXPECT_TRUE(fails_with(with_byte(5, 1), ErrorCode::malformed, "not a snapshot"));
  EXPECT_TRUE(fails_with(with_byte(9, 1), ErrorCode::unsupported, "version 257"));
  EXPECT_TRUE(fails_with(with_byte(whole.size() / 2, 4), ErrorCode::malformed, "checksum"));
  EXPECT_TRUE(fails_with(Snapshot::from_bytes(std::span(whole).first(100)), ErrorCode::malformed, "truncated"));

  SnapshotBytes of_scene = whole;
  of_scene[snapshot_header_size] = std::byte{2};
  repair_header(of_scene);
  EXPECT_TRUE(fails_with(mayhem.restore(must(Snapshot::from_bytes(of_scene))), ErrorCode::mismatch, "of a scene"));
}

TEST(SnapshotDamage, EveryTruncationIsRefusedAndChangesNothing) {
  Mayhem mayhem(2, {});
  const SnapshotBytes whole = bytes_after(mayhem, 10);
  const std::uint64_t before = mayhem.hash();

  // The state comes last, behind its size. That is repaired too, so that the cut is met inside a record.
  ByteReader reader(whole);
  reader.read_bytes(snapshot_header_size + 10);
  for (int table = 0; table < 2; ++table) reader.read_bytes(reader.read<std::uint32_t>());
  const std::size_t state_size = reader.read<std::uint32_t>(), state_start = whole.size() - state_size;
  ASSERT_EQ(state_size, reader.remaining());

  for (std::size_t size = 0; size <= whole.size() + 1; ++size) {
    if (size == whole.size()) continue;
    SnapshotBytes bytes = whole;
    bytes.resize(size);
    ASSERT_FALSE(Snapshot::from_bytes(bytes)) << size;
    if (size < snapshot_header_size) continue;
    if (const auto left = static_cast<std::uint32_t>(size - state_start); size >= state_start) {
      std::memcpy(&bytes[state_start - sizeof left], &left, sizeof left);
    }
    repair_header(bytes);
    ASSERT_FALSE(mayhem.world().restore(must(Snapshot::from_bytes(bytes)))) << size;
  }
  EXPECT_EQ(mayhem.hash(), before);
}

void restore_damaged_bytes(std::uint32_t seed, int trials) {
  Mayhem mayhem(seed, {.overlap_removal = static_cast<OverlapRemoval>(seed % 3),
                       .broad_phase = static_cast<SpatialIndexKind>(3 * seed % 8)});
  const SnapshotBytes whole = bytes_after(mayhem, seed % 2 == 0 ? 35 : 190);
  const Player player = mayhem.player;
  Dice dice(seed);
  int refusals = 0;
  for (int trial = 0; trial < trials; ++trial) {
    SCOPED_TRACE(testing::Message() << "seed " << seed << ", trial " << trial);
    SnapshotBytes bytes = whole;
    for (int count = 1 + dice.below(4); count > 0; --count) damage(bytes, dice);
    repair_header(bytes);
    const std::uint64_t before = mayhem.hash();
    if (!mayhem.restore(must(Snapshot::from_bytes(bytes)))) {
      ASSERT_EQ(mayhem.hash(), before);
      ++refusals;
      continue;
    }
    mayhem.player = player;
    mayhem.player.dice = Dice(trial);
    for (int frame = 1; frame < 5; ++frame) ASSERT_NO_FATAL_FAILURE(mayhem.frame(frame));
  }
  EXPECT_GT(refusals, trials / 5);
  EXPECT_LT(refusals, trials * 4 / 5);
}

TEST(SnapshotDamage, ChangedBytesAreRefusedOrCanBeStepped) {
  for (std::uint32_t seed = 0; seed < 4; ++seed) restore_damaged_bytes(seed, 500);
}

}  // namespace
}  // namespace sinew::test
