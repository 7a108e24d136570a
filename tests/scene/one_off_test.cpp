#include <thread>

#include "arm_prefab.hpp"
#include "heap_count.hpp"
#include "support/counting_allocator.hpp"
#include "support/memory_files.hpp"

namespace sinew::test {
namespace {

enum FigureJoint { hips, left_leg, right_leg, spine, left_arm };

std::shared_ptr<const Skeleton> figure_skeleton() {
  const Transform up{.translation = y_axis};
  return must(Skeleton::create(
      {.name = "figure.glb",
       .joints = {{"hips"}, {"left_leg", hips}, {"right_leg", hips}, {"spine", hips, up}, {"left_arm", spine, up}}}));
}

Quat turn_about(Vec3 axis, float angle) { return to_quat(AxisAngle{axis, angle}); }

/// Every joint turns about `axis` for a second, from 0.25 rad to `angle`. Half-way there is an event.
std::shared_ptr<const Clip> figure_clip(const std::string& name, Vec3 axis, float angle) {
  ClipDef def{.name = name, .skeleton = figure_skeleton(), .events = {{name + " peak", 0.51F}}};
  const Quat from = turn_about(axis, 0.25F), to = turn_about(axis, angle);
  for (int joint = 0; joint < def.skeleton->joint_count(); ++joint) {
    def.channels.push_back(
        {.target = joint, .times = {0, 1}, .values = {from.x, from.y, from.z, from.w, to.x, to.y, to.z, to.w}});
  }
  return must(Clip::create(def));
}

Prefab figure_prefab(float stride = 1) {
  Prefab figure{.name = "figure.glb", .skeleton = figure_skeleton(), .clips = {figure_clip("walk", x_axis, stride)}};
  figure.clip_set = must(ClipSet::create(figure.skeleton, figure.clips));
  figure.bindings = {must(SkinBinding::create({.skeleton = figure.skeleton, .joints = {left_leg, spine, left_arm}}))};
  figure.materials = {{.name = "skin"}, {.name = "cloth"}, {.name = "hair"}};
  figure.nodes = {{.name = "body"}};
  const auto mesh = must(Mesh::create({.positions = {{}, x_axis, y_axis},
                                       .indices = {0, 1, 2},
                                       .influence_count = 1,
                                       .slots = {0, 1, 2},
                                       .weights = {1, 1, 1}}));
  for (int part = 0; part < 3; ++part) figure.parts.push_back({0, part, mesh, part, 0});
  return figure;
}

template <class Value>
bool same_bits(const Value& a, const Value& b) {
  return std::ranges::equal(std::as_bytes(std::span(&a, 1)), std::as_bytes(std::span(&b, 1)));
}

/// Two figures that walk in step. Only the actor is asked to do anything else.
struct Walkers {
  explicit Walkers(bool own_thread = false) : scene(make_scene(own_thread)), actor(add()), plain(add()) {}

  Scene make_scene(bool own_thread) {
    files.put("figure.glb", figure_prefab());
    files.put_clips("gestures.ani.glb", {figure_clip("wave", z_axis, 1.25F), figure_clip("bow", y_axis, 1)});
    return must(Scene::create({.world = {.allocator = &allocator}, .library = {&files, 0, own_thread}}));
  }

  Instance add() {
    Instance instance = must(scene.create_instance({must(scene.library().prefab("figure.glb"))}));
    must(instance.player->play("walk"));
    return instance;
  }

  const Skin& skin_of(const Instance& instance) { return *must(scene.skin(instance.skin)); }
  Transform joint_of(const Instance& instance, int joint) { return skin_of(instance).pose().joint(joint); }
  bool only_walks() { return skin_of(actor).state_hash() == skin_of(plain).state_hash(); }

  void land_loads() {
    while (scene.library().work()) continue;
    run_ticks(scene, 1);
  }

  MemoryFiles files;
  CountingAllocator allocator;
  Scene scene;
  Instance actor;
  Instance plain;
};

OneOffDef wave_def() { return {.clip = {"gestures.ani.glb", "wave"}, .joint_mask = {0, 0, 0, 1, 1}}; }

// The frames go on while the file cannot be read at all: if one waited, this would never end.
void wave_over_the_walk(Walkers& walkers) {
  Scene& scene = walkers.scene;
  const int reads = walkers.files.reads();
  walkers.files.stall(true);
  const LoadId wave = must(scene.play_once(walkers.actor.id, wave_def()));
  walkers.files.wait_for_reads(reads + 1);
  run_ticks(scene, 20);
  EXPECT_TRUE(scene.one_off_state(wave) == OneOffState::loading && walkers.only_walks());
  walkers.files.stall(false);
  for (; scene.one_off_state(wave) == OneOffState::loading; std::this_thread::yield()) run_ticks(scene, 1);
  ASSERT_EQ(scene.landings().size(), 1U);
  EXPECT_TRUE(scene.landings()[0].id == wave && scene.landings()[0].tick == scene.tick_count() - 1);

  int ticks = 1;
  for (; scene.one_off_state(wave) == OneOffState::playing && ticks < 200; ++ticks) {
    for (const int joint : {hips, left_leg, right_leg}) {
      ASSERT_TRUE(same_bits(walkers.joint_of(walkers.actor, joint), walkers.joint_of(walkers.plain, joint)));
    }
    const std::span<const DrawItem> items = scene.draw_items();
    ASSERT_EQ(items.size(), 6U);
    for (int part = 0; part < 3; ++part) {
      ASSERT_TRUE(same_bits(items[part].skin_matrices[0], items[3 + part].skin_matrices[0]));
      if (ticks == 30) {
        EXPECT_FALSE(same_bits(items[part].skin_matrices[2], items[3 + part].skin_matrices[2]));
      }
    }
    const Quat arm = walkers.joint_of(walkers.actor, left_arm).rotation;
    if (ticks == 30) {
      EXPECT_TRUE(near(arm, turn_about(z_axis, 0.75F), 2e-3F));
    }
    if (ticks == 4 || ticks == 68) {
      EXPECT_TRUE(arm.x > 0.02F && arm.z > 0.01F) << "it fades, at tick " << ticks;
    }
    run_ticks(scene, 1);
  }
  EXPECT_NEAR(ticks, 72, 2);
  run_ticks(scene, 2);
  EXPECT_TRUE(walkers.only_walks());
}

TEST(OneOff, PlaysOnTheUpperBodyWithNoWaitAndLeavesNothingBehind) {
  Walkers walkers(true);
  const std::size_t clip_bytes = walkers.scene.library().usage().clip_bytes;
  wave_over_the_walk(walkers);
  EXPECT_EQ(walkers.scene.library().usage().clip_bytes, clip_bytes);

  // The lists that it passed through keep their capacity. From then on, not a block stays.
  run_ticks(walkers.scene, 120);
  const std::size_t live_bytes = walkers.allocator.bytes_in_use(), heap_blocks = heap_blocks_in_use();
  for (int again = 0; again < 3; ++again) wave_over_the_walk(walkers);
  while (walkers.scene.library().work()) continue;  // This waits for the library's thread to finish with its load.
  EXPECT_EQ(walkers.scene.library().usage().clip_bytes, clip_bytes);
  EXPECT_LE(walkers.allocator.bytes_in_use(), live_bytes + 4 * sizeof(AnimationEvent));
  EXPECT_EQ(heap_blocks_in_use(), heap_blocks);
}

TEST(OneOff, AReplayThatForcesTheReportedTickGetsTheSameBits) {
  Walkers recording, replay(true);
  must(recording.scene.play_once(recording.actor.id, wave_def()));
  run_ticks(recording.scene, 13);
  recording.land_loads();
  OneOffDef forced = wave_def();
  forced.load.landing_tick = recording.scene.landings()[0].tick;
  run_ticks(recording.scene, 26);

  must(replay.scene.play_once(replay.actor.id, forced));
  while (replay.scene.tick_count() < 40) must(replay.scene.step(5 * tick));
  ASSERT_EQ(replay.scene.tick_count(), recording.scene.tick_count());
  EXPECT_EQ(replay.scene.state_hash(), recording.scene.state_hash());
  EXPECT_FALSE(replay.only_walks());
}

TEST(OneOff, AFailedLoadLeavesTheWalkAloneAndSaysWhy) {
  Walkers walkers;
  walkers.files.put("arm.glb", *make_arm());
  for (const auto& [address, words] : {std::pair<ClipAddress, std::string>{{"lost.glb"}, "not in the archive"},
                                       {{"gestures.ani.glb", "wav"}, "did you mean \"wave\""},
                                       {{"arm.glb"}, "does not fit"}}) {
    const LoadId id = must(walkers.scene.play_once(walkers.actor.id, {.clip = address}));
    walkers.land_loads();
    ASSERT_TRUE(walkers.scene.landings().size() == 1 && walkers.scene.landings()[0].error);
    EXPECT_THAT(walkers.scene.landings()[0].error->message, testing::HasSubstr(words));
    EXPECT_TRUE(walkers.scene.one_off_state(id) == OneOffState::over && walkers.only_walks());
  }
}

TEST(OneOff, BadSettingsAreRefusedAtOnce) {
  Walkers walkers;
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  for (const OneOffDef& def : {OneOffDef{.joint_mask = {1}},
                               {.morph_mask = {1}},
                               {.weight = 2},
                               {.fade_in = -1},
                               {.fade_out = nan},
                               {.speed = 0},
                               {.speed = nan}}) {
    EXPECT_FALSE(walkers.scene.play_once(walkers.actor.id, def));
  }
  EXPECT_TRUE(fails_with(walkers.scene.play_once({}, wave_def()), ErrorCode::stale_id, "instance"));
  EXPECT_TRUE(fails_with(walkers.scene.stop_one_off({}), ErrorCode::stale_id, "one-off"));
  EXPECT_FALSE(walkers.scene.library().work());
}

TEST(OneOff, CanBeStoppedOrLoseItsInstanceAtAnyStage) {
  for (const bool destroy : {false, true}) {
    for (const int stage : {-2, -1, 0, 5, 30, 65}) {  // Asked for, read, landed, fading in, playing, fading out.
      SCOPED_TRACE(stage);
      Walkers walkers;
      Scene& scene = walkers.scene;
      const LoadId wave = must(scene.play_once(walkers.actor.id, wave_def()));
      if (stage >= -1) scene.library().work();
      run_ticks(scene, stage + 1);
      scene.library().evict_unused();
      must(destroy ? scene.destroy_instance(walkers.actor.id) : scene.stop_one_off(wave));
      if (destroy) walkers.actor = walkers.add();  // In the same slot.
      walkers.land_loads();
      EXPECT_TRUE(scene.landings().empty());
      EXPECT_EQ(scene.one_off_state(wave) == OneOffState::playing, !destroy && stage >= 0);
      run_ticks(scene, 15);
      EXPECT_EQ(scene.one_off_state(wave), OneOffState::over);
      EXPECT_EQ(scene.library().usage().clip_count, 1U);
      EXPECT_TRUE(destroy || walkers.only_walks());
    }
  }
}

TEST(OneOff, PlaysBackwardsAndAdditively) {
  Walkers walkers;
  must(walkers.scene.play_once(walkers.actor.id,
                               {.clip = wave_def().clip, .mode = LayerMode::additive, .fade_in = 0, .speed = -2}));
  walkers.land_loads();
  run_ticks(walkers.scene, 14);
  const Quat expected = walkers.joint_of(walkers.plain, spine).rotation * turn_about(z_axis, -0.5F);
  EXPECT_TRUE(near(walkers.joint_of(walkers.actor, spine).rotation, expected, 2e-3F));
}

TEST(OneOff, EventsGatherOverTheTicksOfAStep) {
  Walkers walkers;
  run_ticks(walkers.scene, 3);
  must(walkers.scene.play_once(walkers.actor.id, wave_def()));
  walkers.land_loads();
  run_ticks(walkers.scene, 24);
  EXPECT_EQ(must(walkers.scene.step(8 * tick)), 8);
  std::vector<std::tuple<std::uint64_t, bool, std::string_view>> fired;
  for (const AnimationEvent& each : walkers.scene.animation_events()) {
    fired.emplace_back(each.tick, each.instance == walkers.actor.id, each.event.name);
  }
  EXPECT_TRUE(fired == decltype(fired)({{30, true, "walk peak"}, {30, false, "walk peak"}, {33, true, "wave peak"}}));
  must(walkers.scene.step(0));
  EXPECT_TRUE(walkers.scene.animation_events().empty());
}

TEST(Reloading, ACrowdSharesOneCopyBeforeAndAfterAndPlaysOn) {
  Walkers walkers;
  std::vector<Instance> crowd(1000);
  for (Instance& instance : crowd) instance = walkers.add();
  EXPECT_EQ(crowd.back().prefab, walkers.actor.prefab);
  EXPECT_EQ(walkers.scene.library().usage().clip_count, 1U);
  run_ticks(walkers.scene, 14);

  for (const float stride : {2.25F, 1.25F}) {
    walkers.files.put("figure.glb", figure_prefab(stride));
    walkers.scene.library().reload_changed();
    walkers.land_loads();
    const Quat expected = turn_about(x_axis, 0.25F + (stride - 0.25F) * tick * walkers.scene.tick_count());
    EXPECT_TRUE(near(walkers.joint_of(crowd.back(), spine).rotation, expected, 2e-3F));
    EXPECT_EQ(crowd.back().player->clips(), walkers.actor.player->clips());
    run_ticks(walkers.scene, 1);
  }

  walkers.files.put_clips("figure.glb", {make_swing(make_arm()->skeleton, "walk", 1)});
  walkers.scene.library().reload_changed();
  const Clip* before = walkers.actor.player->playing();
  walkers.land_loads();
  EXPECT_TRUE(walkers.scene.landings().back().error);
  EXPECT_EQ(walkers.actor.player->playing(), before);
}

}  // namespace
}  // namespace sinew::test
