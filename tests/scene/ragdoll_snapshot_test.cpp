// A ragdoll's bodies are the world's and its state is its skin's, and a restore has to keep the two together.
#include "stage.hpp"

namespace sinew::test {
namespace {

// One that lies or stands still is skipped, which after a restore it is not.
TEST(RagdollSnapshots, RestoringInEveryFrameChangesNeitherAFallNorTheRestAfterIt) {
  Stage straight, rolled;
  for (Stage* stage : {&straight, &rolled}) {
    for (const RagdollMode mode : {RagdollMode::limp, RagdollMode::powered, RagdollMode::animated}) {
      const Instance actor = stage->add_walker({.local = {.translation = x_axis * (4.F * static_cast<int>(mode))}});
      must(actor.player->play("walk", {.mode = PlayMode::hold}));
      must(stage->scene.create_ragdoll(actor.id, {.mode = mode}));
    }
  }
  for (int frame = 0; frame < 480; ++frame) {
    const Snapshot snapshot = saved(rolled.scene);
    rolled.play(1);
    must(rolled.scene.restore(snapshot));
    ASSERT_EQ(rolled.play(1), straight.play(1)) << frame;
  }
  EXPECT_GT(straight.scene.world().counts().sleeping_bodies, 20);
}

TEST(RagdollSnapshots, OneMadeSinceLetsGoOfItsBodiesAndOneDestroyedSinceHasThemAgain) {
  Stage stage;
  Scene& scene = stage.scene;
  const InstanceId first = stage.add_walker().id, second = stage.add_walker().id;
  const auto old = must(scene.create_ragdoll(first, {.mode = RagdollMode::limp}));
  stage.play(10);
  const Snapshot snapshot = saved(scene);
  const std::uint64_t expected = stage.play(10);

  for (const bool is_detached : {false, true}) {
    old->destroy();
    auto young = must(scene.create_ragdoll(second));
    if (is_detached) must(stage.skin_of(second).detach(*young));
    must(scene.restore(snapshot));
    EXPECT_TRUE(old->exists() && !young->exists());
    EXPECT_EQ(must(scene.ragdoll(first)), old);
    EXPECT_EQ(scene.find_ragdoll_part(old->bodies()[1]).value().instance, first);
    young.reset();
    EXPECT_EQ(stage.play(10), expected);
  }
}

TEST(RagdollSnapshots, ACrowdIsSavedAndRestoredAlikeOnOneThreadAndOnMany) {
  ThreadPool pool(3);
  Stage alone, shared({.world = {.jobs = &pool}});
  for (Stage* stage : {&alone, &shared}) {
    for (int index = 0; index < 150; ++index) {
      const InstanceId id = stage->add_walker({.local = {.translation = x_axis * static_cast<float>(2 * index)}}).id;
      if (index % 15 == 0) must(stage->scene.create_ragdoll(id, {.mode = RagdollMode::powered}));
    }
    stage->play(3);
  }
  const Snapshot snapshot = saved(shared.scene);
  EXPECT_TRUE(bytes_of(snapshot) == bytes_of(saved(alone.scene)));
  must(shared.scene.create_ragdoll(shared.add_walker().id));
  shared.play(2);
  must(shared.scene.restore(snapshot));
  EXPECT_EQ(shared.play(3), alone.play(3));
}

TEST(RagdollSnapshots, TheBodiesOfADetachedOneStillGoInTheNextTick) {
  Stage stage, other;
  const InstanceId walker = stage.add_walker().id;
  const auto ragdoll = must(stage.scene.create_ragdoll(walker));
  must(stage.skin_of(walker).detach(*ragdoll));
  const Snapshot snapshot = as_if_sent(saved(stage.scene));
  must(other.scene.restore(snapshot));
  EXPECT_TRUE(bytes_of(saved(other.scene)) == bytes_of(snapshot));
  EXPECT_EQ(other.play(1), stage.play(1));
  EXPECT_EQ(other.scene.world().counts().bodies, 1);
}

}  // namespace
}  // namespace sinew::test
