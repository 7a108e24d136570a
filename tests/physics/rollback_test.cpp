// Restoring and stepping again gives what the first time gave.
#include "physics/mayhem.hpp"
#include "scene/heap_count.hpp"
#include "support/counting_allocator.hpp"
#include "support/vector_targets.hpp"

namespace sinew::test {
namespace {

/// Half frames, so that a snapshot is as often taken with edits pending as just after a step.
void play_half(Mayhem& mayhem, int half) { half % 2 == 0 ? mayhem.edit(half / 2) : mayhem.step(half / 2); }

void play_frames(Mayhem& mayhem, int from, int to) {
  mayhem.checks_refusals = false;
  for (int frame = from; frame < to; ++frame) mayhem.frame(frame);
}

TEST(Rollback, MidImpactContinuesBitForBit) {
  World world = grounded_world();
  const std::vector<BodyId> boxes = add_pyramid(world, 3);
  run(world, 90);
  ASSERT_EQ(world.counts().sleeping_bodies, 14);
  const BodyId ball = add(world, {.position = {-4, 1.4F, 0.2F}, .linear_velocity = {25, 0, 0}, .is_continuous = true},
                          {.shape = Sphere{0.4F}, .density = 4000, .restitution = 0.4F});
  while (world.events().hits.empty()) run(world, 1);
  const float impulse = world.events().hits[0].impulse;
  const Snapshot mid_impact = saved(world);

  const auto continuation = [&](World& each) {
    std::vector<Vec3> states;
    for (int frame = 0; frame < 90; ++frame) {
      run(each, 1);
      for (const BodyId body : {ball, boxes[4], boxes.back()}) {
        states.insert(states.end(), {position(each, body), velocity(each, body), spin(each, body)});
      }
    }
    return std::pair{hash_bytes(std::as_bytes(std::span(states))), each.state_hash()};
  };
  const auto expected = continuation(world);
  must(world.restore(mid_impact));
  EXPECT_EQ(world.events().hits[0].impulse, impulse);
  EXPECT_EQ(continuation(world), expected);

  World fresh = must(World::create());
  must(fresh.restore(as_if_sent(mid_impact)));
  EXPECT_EQ(continuation(fresh), expected);
}

/// Before some rollbacks it plays a wrong future, as a game that mispredicts does.
void roll_back_at_random(std::uint32_t seed, const WorldDef& def) {
  constexpr int halves = 2000, deepest = 16;
  Mayhem straight(seed, {.overlap_removal = def.overlap_removal}), rolled(seed, def);
  straight.checks_refusals = rolled.checks_refusals = false;
  std::vector<std::uint64_t> hashes;
  for (int half = 0; half < halves; ++half) {
    hashes.push_back(straight.hash());
    play_half(straight, half);
  }

  Dice dice(seed);
  std::vector<Snapshot> snapshots(deepest + 1);
  std::vector<Player> players(deepest + 1, rolled.player);
  int rollbacks = 0;
  for (int half = 0, furthest = 0; half < halves; play_half(rolled, half++)) {
    must(rolled.world().save(snapshots[half % snapshots.size()]));
    players[half % players.size()] = rolled.player;
    if (half <= furthest) continue;
    furthest = half;
    if (dice.below(12) != 0) continue;
    rolled.player.dice = Dice(half);
    for (int wrong = dice.below(3); wrong > 0; --wrong) rolled.frame(0);
    half -= dice.below(std::min(half, deepest) + 1);
    const Snapshot& snapshot = snapshots[half % snapshots.size()];
    must(++rollbacks % 3 == 0 ? rolled.restore(as_if_sent(snapshot)) : rolled.world().restore(snapshot));
    rolled.player = players[half % players.size()];
    ASSERT_EQ(rolled.hash(), hashes[half]) << "frame " << half / 2;
  }
  EXPECT_GT(rollbacks, 100);
  EXPECT_GT(straight.player.sleep_events, 0U);
  EXPECT_GT(straight.player.broken_joints, 0U);
  EXPECT_EQ(rolled.hash(), straight.hash());
  EXPECT_EQ(rolled.player.seen, straight.player.seen);
  EXPECT_TRUE(std::ranges::equal(saved(rolled.world()).bytes(), saved(straight.world()).bytes()));
}

TEST(Rollback, AThousandFramesOfEveryFeatureEndOnTheStraightRun) {
  for (std::uint32_t seed = 0; seed < 2; ++seed) {
    SCOPED_TRACE(seed);
    roll_back_at_random(seed, {.overlap_removal = static_cast<OverlapRemoval>(seed % 3),
                               .broad_phase = static_cast<SpatialIndexKind>(3 * seed % 8)});
  }
}

TEST(Rollback, BytesContinueAlikeOnAnyThreadsTargetAndIndex) {
  ThreadPool pool(3);
  Mayhem original(11, {.substeps = 6, .sleep_speed = 0.1F});
  play_frames(original, 0, 385);
  original.edit(0);
  ASSERT_GT(original.world().counts().sleeping_bodies, 0);
  const Snapshot snapshot = as_if_sent(saved(original.world()));
  const Player player = original.player;
  original.read_world();
  play_frames(original, 385, 440);

  const auto continue_on = [&](const WorldDef& def, int own_frames) {
    Mayhem other(12, def);
    play_frames(other, 0, own_frames);
    must(other.restore(snapshot));
    EXPECT_TRUE(std::ranges::equal(saved(other.world()).bytes(), snapshot.bytes()));
    other.player = player;
    other.read_world();
    play_frames(other, 385, 440);
    EXPECT_EQ(other.player.seen, original.player.seen);
    EXPECT_TRUE(std::ranges::equal(saved(other.world()).bytes(), saved(original.world()).bytes()));
  };
  for_each_vector_target([&] { continue_on({.jobs = &pool}, 0); });
  for (int kind = 0; kind <= static_cast<int>(SpatialIndexKind::bsp_tree); ++kind) {
    continue_on({.broad_phase = static_cast<SpatialIndexKind>(kind)}, 15 * kind);
  }
}

TEST(Rollback, BytesContinueAlikeInAnotherProcess) {
  const auto outcome = [](Mayhem& mayhem) {
    mayhem.player = Player(6);
    play_frames(mayhem, 200, 320);
    return mayhem.hash() ^ mayhem.player.seen;
  };
  expect_same_in_another_process(
      [&](Snapshot& snapshot) {
        Mayhem original(5, {});
        play_frames(original, 0, 200);
        must(original.world().save(snapshot));
        return outcome(original);
      },
      [&](const Snapshot& snapshot) {
        Mayhem fresh(0, {});
        must(fresh.restore(snapshot));
        return outcome(fresh);
      });
}

TEST(Rollback, SteadySaveAndRestoreAllocateNothing) {
  CountingAllocator allocator;
  {
    Mayhem mayhem(2, {.allocator = &allocator});
    play_frames(mayhem, 0, 80);
    Snapshot snapshot;
    const auto cycle = [&] {
      must(mayhem.world().save(snapshot));
      run(mayhem.world(), 8);
      must(mayhem.world().restore(snapshot));
    };
    for (int warming = 0; warming < 5; ++warming) cycle();
    const std::size_t allocations = allocator.allocations(), from_heap = heap_allocations();
    for (int steady = 0; steady < 20; ++steady) cycle();
    EXPECT_EQ(allocator.allocations(), allocations);
    EXPECT_EQ(heap_allocations(), from_heap);
  }
  EXPECT_EQ(allocator.bytes_in_use(), 0U);
}

}  // namespace
}  // namespace sinew::test
