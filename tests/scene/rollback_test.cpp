// Restoring a scene and stepping again gives what the first time gave.
#include "heap_count.hpp"
#include "support/counting_allocator.hpp"
#include "support/vector_targets.hpp"
#include "troupe.hpp"

namespace sinew::test {
namespace {

/// Half frames, so that a snapshot is as often taken after edits as after a step.
void play_half(Troupe& troupe, int half) { half % 2 == 0 ? troupe.edit(half / 2) : troupe.step(half / 2); }

/// In turn: as it is, as bytes, and as bytes into a new scene that has loaded nothing.
void restore_somehow(Troupe& troupe, const Snapshot& snapshot, int turn) {
  if (turn % 12 == 11) troupe.stage = std::make_unique<Stage>();
  must(turn % 3 == 2 ? troupe.scene().restore(as_if_sent(snapshot), stage_help)
                     : troupe.scene().restore(snapshot, stage_help));
}

/// Before some rollbacks it plays a wrong future, as a game that mispredicts does.
void roll_scene_back_at_random(std::uint32_t seed) {
  constexpr int halves = 2000, deepest = 16;
  Troupe straight(seed), rolled(seed);
  std::vector<std::pair<std::uint64_t, std::uint64_t>> expected;
  for (int half = 0; half < halves; ++half) {
    expected.emplace_back(straight.scene().state_hash(), straight.director.seen);
    play_half(straight, half);
  }

  Dice dice(seed);
  std::vector<Snapshot> snapshots(deepest + 1);
  std::vector<Director> directors(deepest + 1, rolled.director);
  int rollbacks = 0;
  for (int half = 0, furthest = 0; half < halves; play_half(rolled, half++)) {
    ASSERT_EQ(std::pair(rolled.scene().state_hash(), rolled.director.seen), expected[half]) << "half " << half;
    must(rolled.scene().save(snapshots[half % snapshots.size()]));
    directors[half % directors.size()] = rolled.director;
    if (half <= furthest) continue;
    furthest = half;
    if (dice.below(12) != 0) continue;
    rolled.director.dice = Dice(half);
    rolled.play(0, dice.below(4));
    half -= dice.below(std::min(half, deepest) + 1);
    restore_somehow(rolled, snapshots[half % snapshots.size()], ++rollbacks);
    rolled.director = directors[half % directors.size()];
    ASSERT_EQ(rolled.scene().state_hash(), expected[half].first) << "rollback " << rollbacks << " to half " << half;
  }
  EXPECT_GT(rollbacks, 100);
  EXPECT_EQ(rolled.scene().state_hash(), straight.scene().state_hash());
  EXPECT_EQ(rolled.director.seen, straight.director.seen);
  for (const char* name :
       {"step", "swing", "landing", "wobble", "sinew.state_machine", "sinew.blend_space_player", "sinew.ik",
        "sinew.foot_placement", "sinew.ragdoll", "sinew.spring_bones", "sinew.world_feet", "mover"}) {
    EXPECT_GT(straight.director.fired[name], 20) << name;
  }
}

TEST(SceneRollback, AThousandFramesOfEveryFeatureEndOnTheStraightRun) { roll_scene_back_at_random(2); }

TEST(SceneRollback, BytesGiveTheSamePictureEventsAndSequelOnAnyThreadsAndTarget) {
  ThreadPool pool(3);
  Troupe original(7);
  original.play(0, 151);
  const Snapshot snapshot = as_if_sent(saved(original.scene()));
  const Director director = original.director;
  original.look();
  original.play(151, 200);

  for_each_vector_target([&] {
    Troupe other(8, {.world = {.jobs = &pool}, .animated_bounds = true, .motion_vectors = true});
    other.play(0, 60);
    must(other.scene().restore(snapshot, stage_help));
    EXPECT_TRUE(bytes_of(saved(other.scene())) == bytes_of(snapshot));
    other.director = director;
    other.look();
    other.play(151, 200);
    EXPECT_EQ(other.director.seen, original.director.seen);
    EXPECT_EQ(other.scene().state_hash(), original.scene().state_hash());
  });
}

TEST(SceneRollback, BytesContinueAlikeInAnotherProcess) {
  const auto outcome = [](Troupe& troupe) {
    troupe.director = Director(6);
    troupe.play(160, 260);
    return troupe.scene().state_hash() ^ troupe.director.seen;
  };
  expect_same_in_another_process(
      [&](Snapshot& snapshot) {
        Troupe original(5);
        original.play(0, 160);
        must(original.scene().save(snapshot));
        return outcome(original);
      },
      [&](const Snapshot& snapshot) {
        Troupe fresh(0);
        must(fresh.scene().restore(snapshot, stage_help));
        return outcome(fresh);
      });
}

TEST(SceneRollback, SteadySaveAndRestoreAllocateNothing) {
  CountingAllocator allocator;
  {
    Troupe troupe(2, {.world = {.allocator = &allocator}});
    troupe.play(0, 170);
    troupe.stage->play(150);
    Snapshot snapshot;
    const auto cycle = [&] {
      must(troupe.scene().save(snapshot));
      for (int frame = 0; frame < 8; ++frame) must(troupe.scene().step(frame_time));
      must(troupe.scene().restore(snapshot));
    };
    for (int warming = 0; warming < 5; ++warming) cycle();
    const std::size_t allocations = allocator.allocations(), from_heap = heap_allocations();
    for (int steady = 0; steady < 20; ++steady) cycle();
    EXPECT_EQ(allocator.allocations(), allocations);
    EXPECT_EQ(heap_allocations(), from_heap);
  }
  EXPECT_EQ(allocator.bytes_in_use(), 0U);
}

void restore_damaged_scene(std::uint32_t seed, int trials) {
  Troupe troupe(seed);
  troupe.play(0, 170);
  troupe.edit(0);
  const SnapshotBytes whole = bytes_of(saved(troupe.scene()));
  Dice dice(seed);
  int refusals = 0;
  for (int trial = 0; trial < trials; ++trial) {
    SCOPED_TRACE(testing::Message() << "seed " << seed << ", trial " << trial);
    SnapshotBytes bytes = whole;
    for (int count = 1 + dice.below(3); count > 0; --count) damage(bytes, dice);
    const bool is_cut = trial % 10 == 0;
    if (is_cut) bytes.resize(snapshot_header_size + dice.below(bytes.size() - snapshot_header_size));
    repair_header(bytes);
    const SnapshotBytes before = bytes_of(saved(troupe.scene()));
    if (const auto restored = troupe.scene().restore(must(Snapshot::from_bytes(bytes)), stage_help); !restored) {
      ASSERT_TRUE(bytes_of(saved(troupe.scene())) == before) << restored.error().message;
      ++refusals;
      continue;
    }
    ASSERT_FALSE(is_cut);
    troupe.play(1, 4);
  }
  EXPECT_GT(refusals, trials / 5);
  EXPECT_LT(refusals, trials * 4 / 5);
}

TEST(SceneRollback, ChangedBytesAreRefusedWithNothingChangedOrCanBeStepped) {
  for (std::uint32_t seed = 0; seed < 2; ++seed) restore_damaged_scene(seed, 300);
}

}  // namespace
}  // namespace sinew::test
