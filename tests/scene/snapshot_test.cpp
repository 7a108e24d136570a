// What a scene's snapshot brings back, what it needs, and what it refuses.
#include "stage.hpp"

namespace sinew::test {
namespace {

const OneOffDef wave_once{.clip = {"gestures.ani.glb", "wave"}};

/// Whether the restore fails like this, and leaves every byte of the scene as it was.
testing::AssertionResult refuses(Scene& scene, const Snapshot& snapshot, const SceneRestoreDef& def, ErrorCode code,
                                 const std::string& words) {
  const SnapshotBytes before = bytes_of(saved(scene));
  const testing::AssertionResult refusal = fails_with(scene.restore(snapshot, def), code, words);
  return bytes_of(saved(scene)) == before ? refusal : testing::AssertionFailure() << "the scene has changed";
}

TEST(SceneSnapshots, KeepWhatIsInBothAndUndoCreationAndRemoval) {
  Stage stage;
  Scene& scene = stage.scene;
  const Instance stayer = stage.add_walker(), leaver = stage.add_walker({}, "cousin.glb");
  const Skin* skin = &stage.skin_of(stayer.id);
  const auto held = make_act(Act::state_machine, *stayer.prefab);
  must(stage.skin_of(stayer.id).attach(held));
  for (const Act act : {Act::wobble, Act::feet, Act::blend_space}) {
    must(stage.skin_of(leaver.id).attach(make_act(act, *leaver.prefab)));
  }
  stage.play(5);
  const Snapshot snapshot = saved(scene);
  const std::uint64_t expected = stage.play(20);

  const InstanceId newcomer = stage.add_walker().id;
  must(stage.skin_of(stayer.id).detach(*held));
  must(scene.destroy_instance(leaver.id));
  must(scene.restore(snapshot));
  EXPECT_TRUE(&stage.skin_of(stayer.id) == skin && skin->is_attached(*held));
  EXPECT_TRUE(scene.contains(leaver.id) && !scene.contains(newcomer));
  EXPECT_EQ(must(scene.instance(leaver.id)).player, leaver.player);
  EXPECT_EQ(stage.play(20), expected);
  EXPECT_EQ(stage.add_walker().id, newcomer);
}

TEST(SceneSnapshots, ReloadAClipThatWasEvictedEvenIfTheBudgetIsFull) {
  const std::size_t clip_size = biped_clip("wave", 6)->size_in_bytes();
  Stage stage({.library = {.clip_budget = clip_size * 7 / 2}});
  const InstanceId walker = stage.add_walker().id;
  const LoadId wave = must(stage.scene.play_once(walker, wave_once));
  stage.play(5);
  const Snapshot snapshot = saved(stage.scene);
  const std::uint64_t expected = stage.play(10);
  stage.play(60);
  const LoadId bow = must(stage.scene.play_once(walker, {.clip = {"gestures.ani.glb", "bow"}}));
  stage.play(5);
  ASSERT_EQ(stage.scene.one_off_state(bow), OneOffState::playing);
  ASSERT_EQ(stage.scene.library().usage().evictions, 1U);

  must(stage.scene.restore(snapshot));
  EXPECT_EQ(stage.scene.one_off_state(wave), OneOffState::playing);
  EXPECT_LE(stage.scene.library().usage().clip_bytes, clip_size * 7 / 2);
  EXPECT_EQ(stage.play(10), expected);
}

TEST(SceneSnapshots, ALoadInFlightLandsAgainOnTheTickThatItDid) {
  Stage stage;
  Scene& scene = stage.scene;
  const InstanceId walker = stage.add_walker().id;
  const Snapshot before_asking = saved(scene);
  const LoadId wave = must(scene.play_once(walker, wave_once));
  const Snapshot in_flight = saved(scene);
  for (int waiting = 0; waiting < 5; ++waiting) must(scene.step(frame_time));
  const std::uint64_t expected = stage.play(10);

  must(scene.restore(in_flight));
  EXPECT_EQ(scene.one_off_state(wave), OneOffState::loading);
  EXPECT_EQ(stage.play(15), expected) << "though the clip is there sooner";

  must(scene.restore(before_asking));
  EXPECT_EQ(scene.one_off_state(wave), OneOffState::over);
  EXPECT_EQ(must(scene.play_once(walker, wave_once)), wave);
  for (int frame = 0; frame < 15; ++frame) must(scene.step(frame_time));
  EXPECT_EQ(scene.state_hash(), expected) << "though nobody works on the load";
}

// A restored skin is posed again, which an idle one is not.
TEST(SceneSnapshots, APlayerThatHasFadedOutLeavesThePoseThatARestoreDoes) {
  Stage stage;
  const Instance walker = stage.add_walker();
  must(stage.skin_of(walker.id).set_weight(*walker.player, 0.8F));
  stage.play(5);
  must(walker.player->stop({0.1F}));
  stage.play(10);
  const Snapshot snapshot = saved(stage.scene);
  const std::uint64_t expected = stage.play(1);
  must(stage.scene.restore(snapshot));
  EXPECT_EQ(stage.play(1), expected);
}

TEST(SceneSnapshots, MayBeSavedButNotRestoredInsideAStep) {
  Stage stage;
  Scene& scene = stage.scene;
  must(scene.play_once(stage.add_walker().id, {.clip = wave_once.clip, .load = {2}}));
  Snapshot snapshot;
  must(scene.step(5 * frame_time, [&] {
    if (scene.tick_count() != 2) return;
    must(scene.save(snapshot));
    EXPECT_TRUE(fails_with(scene.restore(snapshot), ErrorCode::invalid_argument, "inside its step"));
  }));
  const std::uint64_t expected = scene.state_hash();
  must(scene.restore(snapshot));
  must(scene.step(3 * frame_time));
  EXPECT_EQ(scene.state_hash(), expected);
  EXPECT_EQ(scene.landings().size(), 1U);
}

TEST(SceneSnapshots, RefuseFilesThatHaveChangedOrGone) {
  Stage stage;
  must(stage.scene.play_once(stage.add_walker().id, wave_once));
  stage.play(5);
  const Snapshot snapshot = as_if_sent(saved(stage.scene));
  const auto refuses_with = [&](const StoredFiles& files, ErrorCode code, const std::string& words) {
    Stage other({}, files);
    other.add_walker({}, "cousin.glb");
    other.play(3);
    return refuses(other.scene, snapshot, {}, code, words);
  };

  StoredFiles files = biped_files();
  add_compiled(files, prefab_of_clips("gestures.ani.glb", {biped_clip("wave", 60), biped_clip("bow", 7)}));
  EXPECT_TRUE(refuses_with(files, ErrorCode::mismatch, "wave.clip has changed"));
  files.erase("gestures.ani.glb/wave.clip");
  EXPECT_TRUE(refuses_with(files, ErrorCode::not_found, "needs \"wave\""));
  add_compiled(files, biped_prefab("biped.glb", 20));
  EXPECT_TRUE(refuses_with(files, ErrorCode::mismatch, "mesh.prefab has changed"));
}

TEST(SceneSnapshots, FindWhatCameFromNoFileAmongTheOffers) {
  const std::shared_ptr<const Prefab> model = std::make_shared<Prefab>(biped_prefab("made in code", 30));
  const Prefab motions = prefab_of_clips("motions", {biped_clip("skip", 40)});
  Stage stage, other;
  const Instance skipper = must(stage.scene.create_instance({model}));
  must(stage.scene.replace_clips(skipper.id, motions));
  must(skipper.player->play("skip"));
  for (const Act act : {Act::wobble, Act::feet}) must(stage.skin_of(skipper.id).attach(make_act(act, *model)));
  stage.play(5);
  const Snapshot snapshot = as_if_sent(saved(stage.scene));

  const std::shared_ptr<const Prefab> wrong = std::make_shared<Prefab>(biped_prefab("made in code", 31)), none;
  EXPECT_TRUE(refuses(other.scene, snapshot, {.prefabs = {&none, 1}}, ErrorCode::invalid_argument, "null"));
  EXPECT_TRUE(refuses(other.scene, snapshot, {.prefabs = {&wrong, 1}}, ErrorCode::mismatch, "prefab \"made in code\""));
  const std::shared_ptr<const Prefab> copy = std::make_shared<Prefab>(biped_prefab("renamed", 30));
  SceneRestoreDef def{.prefabs = {&copy, 1}};
  EXPECT_TRUE(refuses(other.scene, snapshot, def, ErrorCode::mismatch, "clip \"skip\""));
  def.clips = motions.clips;
  EXPECT_TRUE(refuses(other.scene, snapshot, def, ErrorCode::not_found, "make_controller"));
  def.make_controller = Wobble::remake;
  EXPECT_TRUE(refuses(other.scene, snapshot, def, ErrorCode::not_found, "ground"));
  def.ground = sloping_ground;
  must(other.scene.restore(snapshot, def));
  EXPECT_EQ(other.play(20), stage.play(20));
  must(other.scene.restore(snapshot));  // Now it has all of them.
}

TEST(SceneSnapshots, AControllerThatRefusesLeavesThoseBeforeItAsTheyWere) {
  Stage stage;
  const Instance first = stage.add_walker(), second = stage.add_walker();
  const auto wobble = std::make_shared<Wobble>(1);
  wobble->time = 5000;
  must(stage.skin_of(second.id).attach(wobble));
  const Snapshot snapshot = saved(stage.scene);
  wobble->time = 0;
  stage.play(5);
  must(stage.scene.replace_clips(first.id, *must(stage.scene.library().prefab("gaits.ani.glb"))));
  EXPECT_TRUE(refuses(stage.scene, snapshot, {}, ErrorCode::malformed, "kind \"wobble\": it has wobbled"));
}

TEST(SceneSnapshots, RefuseAnotherTickLengthAndAWorldAlone) {
  Stage stage, slow({.tick_length = 0.1F});
  EXPECT_TRUE(refuses(slow.scene, saved(stage.scene), {}, ErrorCode::mismatch, "ticks of"));
  EXPECT_TRUE(refuses(stage.scene, saved(stage.scene.world()), {}, ErrorCode::mismatch, "of a world"));
  EXPECT_TRUE(refuses(stage.scene, {}, {}, ErrorCode::invalid_argument, "empty"));
}

TEST(SceneSnapshots, TheHashSeesEachKindOfEdit) {
  Stage stage;
  Scene& scene = stage.scene;
  const Instance walker = stage.add_walker();
  Skin& skin = stage.skin_of(walker.id);
  const auto machine = std::static_pointer_cast<StateMachine>(make_act(Act::state_machine, *walker.prefab));
  must(skin.attach(machine));
  const std::uint64_t before = stage.play(5);
  const Snapshot snapshot = saved(scene);
  const auto is_seen = [&](Result<void> edit) {
    must(std::move(edit));
    const bool differs = scene.state_hash() != before;
    must(scene.restore(snapshot));
    return differs && scene.state_hash() == before;
  };
  EXPECT_TRUE(is_seen(machine->set("trip")));
  EXPECT_TRUE(is_seen(walker.player->set_speed(2)));
  EXPECT_TRUE(is_seen(skin.fade_out(*machine, 1)));
  EXPECT_TRUE(is_seen(skin.set_update_interval(2)));
  EXPECT_TRUE(is_seen(scene.replace_clips(walker.id, *must(scene.library().prefab("cousin.glb")))));
  EXPECT_TRUE(is_seen(scene.set_local_transform(walker.root, {.translation = x_axis})));
  EXPECT_TRUE(is_seen(scene.add_tag(walker.id, "prop", walker.root)));
  EXPECT_TRUE(is_seen(scene.destroy_node(must(scene.create_node()))));
  EXPECT_TRUE(is_seen(scene.world().set_gravity({})));
}

}  // namespace
}  // namespace sinew::test
