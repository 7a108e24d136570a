// Movers, feet, spring bones and static bodies in a scene's snapshots.
#include <gtest/gtest.h>

#include "scene_walker.hpp"
#include "support/counting_allocator.hpp"
#include "support/snapshots.hpp"

namespace sinew::test {
namespace {

/// A game whose moves depend on nothing but the tick and the scene, so that it can be played again.
struct Scramble : Yard {
  static constexpr std::uint32_t most_instances = 8;

  explicit Scramble(std::uint32_t game_seed, const SceneDef& def = {}) : Yard(def), seed(game_seed) {}

  void start() {
    must(scene.create_instance({level, {{.scale = {-1, 1, 1}}}}));
    Dice dice(seed);
    for (int index = 0; index < 6; ++index)
      add(scene.world(), {.position = somewhere(dice), .mass = {.mass = 20}}, {.shape = dice.solid(0.3F)});
    for (int index = 0; index < 3; ++index) add_fighter(dice);
  }

  void add_fighter(Dice& dice) {
    const Instance made = spawn({somewhere(dice)}, dice.below(2) == 0 ? "run" : "veer");
    must(scene.create_mover(made.id));
    must(scene.create_foot_placement(made.id));
    must(scene.create_spring_bones(made.id, {.chains = {{.root = "left_upper_arm", .stiffness = 2}}}));
    if (dice.below(2) == 0) must(scene.create_ragdoll(made.id));
    must(must(scene.skin(made.skin))->set_update_interval(1 + dice.below(3)));
  }

  void meddle(Dice& dice, const Instance& who) {
    const Result<Mover*> mover = scene.mover(who.id);
    const auto ragdoll = scene.ragdoll(who.id);
    const int choice = dice.below(24);
    if (choice == 0) return must(scene.destroy_instance(who.id));
    if (who.body)
      return must(scene.set_local_transform(who.root, {somewhere(dice), {}, {1, dice.between(0.2F, 1), 1}}));
    if (!mover) return void(must(scene.create_mover(who.id)));
    if (choice == 1) return must(scene.world().destroy_body((*mover)->body()));
    if (choice < 5 && ragdoll) {
      return must((*ragdoll)->mode()) == RagdollMode::limp ? must(scene.get_up(who.id))
                                                           : must((*ragdoll)->set_mode(RagdollMode::limp));
    }
    if (choice < 9) return must((*mover)->jump(4));
    must((*mover)->set_input({.velocity = dice.vector(2) - (*mover)->position() / 2, .heading = dice.between(-3, 3)}));
  }

  void tick() {
    Dice dice(seed * 100'000 + static_cast<std::uint32_t>(scene.tick_count()));
    const auto index = static_cast<std::uint32_t>(1 + dice.below(most_instances));
    InstanceId id{index, 1};
    while (id.generation < 200 && !scene.contains(id)) ++id.generation;
    if (scene.contains(id)) {
      meddle(dice, must(scene.instance(id)));
    } else if (dice.below(12) == 0) {
      dice.below(4) == 0 ? void(must(scene.create_instance({rock, {{somewhere(dice)}}}))) : add_fighter(dice);
    }
    must(scene.step(frame_time));
  }

  static Vec3 somewhere(Dice& dice) { return dice.vector(3) * Vec3{1, 0.1F, 1} + y_axis; }

  std::uint32_t seed;
  std::shared_ptr<const Prefab> level = stairs_prefab(), rock = solid_prefab({hull_of_box({0.4F, 0.4F, 0.4F})});
};

TEST(MoverRollback, MoversFeetAndSpringBonesEndOnTheHashesOfTheStraightRun) {
  for (const std::uint32_t seed : {1U, 2U}) {
    ThreadPool pool(2);
    Scramble straight(seed), rolled(seed, {.world = {.jobs = &pool}});
    straight.start();
    rolled.start();
    std::vector<Snapshot> ring(9);
    Dice dice(seed);
    for (std::uint64_t frame = 0; frame < 500; ++frame) {
      straight.tick();
      must(rolled.scene.save(ring[frame % 9]));
      if (frame >= 8 && dice.below(3) == 0) must(rolled.scene.restore(ring[(frame - dice.below(9)) % 9]));
      while (rolled.scene.tick_count() <= frame) rolled.tick();
      ASSERT_EQ(rolled.scene.state_hash(), straight.scene.state_hash()) << "seed " << seed << ", frame " << frame;
    }
  }
}

TEST(MoverRollback, MoversFeetAndSpringBonesAreMadeAgainFromBytesAndPrefabsAlone) {
  Scramble first(3);
  first.start();
  for (int round = 0; round < 5; ++round) {
    for (int frame = 0; frame < 40; ++frame) first.tick();

    Scramble second(3);
    const std::shared_ptr<const Prefab> prefabs[] = {walker_prefab(), second.level, second.rock};
    must(second.scene.restore(as_if_sent(saved(first.scene)), {.prefabs = prefabs}));
    for (int frame = 0; frame < 40; ++frame) {
      ASSERT_EQ(second.scene.state_hash(), first.scene.state_hash()) << "round " << round << ", frame " << frame;
      for (Scramble* each : {&first, &second}) each->tick();
    }
  }
}

TEST(MoverRollback, RefusesOrSurvivesDamagedBytes) {
  Scramble game(4);
  game.start();
  for (int frame = 0; frame < 30; ++frame) game.tick();
  const Snapshot sound = saved(game.scene);
  const std::shared_ptr<const Prefab> prefabs[] = {walker_prefab(), game.level, game.rock};
  Dice dice(4);
  int refused = 0;
  for (int round = 0; round < 600; ++round) {
    SnapshotBytes bytes = bytes_of(sound);
    damage(bytes, dice);
    repair_header(bytes);
    must(game.scene.restore(sound));
    const std::uint64_t hash = game.scene.state_hash();
    if (game.scene.restore(must(Snapshot::from_bytes(bytes)), {.prefabs = prefabs})) {
      game.run(2 * frame_time);
    } else {
      ++refused;
      ASSERT_EQ(game.scene.state_hash(), hash) << round;
    }
  }
  EXPECT_GT(refused, 60);
}

TEST(MoverRollback, LeavesAMoversUserValuesOutOfTheHash) {
  const auto hash_with = [](std::uint64_t value) {
    Yard yard;
    must(yard.scene.create_instance({.prefab = stairs_prefab(), .collider = {.user_value = value}}));
    must(yard.scene.create_mover(yard.spawn().id, {.user_value = value}));
    yard.run(0.1F);
    return yard.scene.state_hash();
  };
  EXPECT_EQ(hash_with(1), hash_with(2));
}

TEST(MoverRollback, KeepsAMoverWhereItIsInMemoryAndAllocatesNothing) {
  CountingAllocator allocator;
  Yard yard({.world = {.allocator = &allocator}});
  must(yard.scene.create_instance({stairs_prefab()}));
  const Instance hero = yard.spawn({}, "stride");
  Mover* const mover = must(yard.scene.create_mover(hero.id));
  must(yard.scene.create_foot_placement(hero.id));
  must(yard.scene.create_spring_bones(hero.id, {.chains = {{"left_lower_arm"}}}));
  yard.run(0.5F);
  const Snapshot start = saved(yard.scene);
  const Vec3 place = mover->position();
  const std::uint64_t hash = yard.scene.state_hash();
  must(mover->jump(3));
  EXPECT_NE(yard.scene.state_hash(), hash);

  std::size_t allocations = 0;
  for (int round = 0; round < 3; ++round) {
    allocations = allocator.allocations();
    must(yard.scene.restore(start));
    EXPECT_EQ(must(yard.scene.mover(hero.id)), mover);
    EXPECT_EQ(mover->position(), place);
    yard.run(2);
  }
  EXPECT_EQ(allocator.allocations(), allocations);
}

}  // namespace
}  // namespace sinew::test
