#include <cfenv>

#include "playback_rig.hpp"
#include "sinew/anim/masks.hpp"
#include "support/counting_allocator.hpp"
#include "support/vector_targets.hpp"

namespace sinew::test {
namespace {

// For ten seconds the hips move along x and turn about y, and the smile grows, all as `start + rate * time`.
ClipDef ramp_clip(const std::string& name, const std::shared_ptr<const Skeleton>& skeleton, float start, float rate) {
  ClipDef def{.name = name, .skeleton = skeleton, .compression = {.max_error = 1e-6F, .rig_size = 1.8F}};
  def.channels = {{ChannelProperty::translation}, {ChannelProperty::rotation}, {ChannelProperty::morph_weight}};
  for (int key = 0; key <= 10; ++key) {
    const float value = start + rate * static_cast<float>(key);
    for (ChannelDef& channel : def.channels) channel.times.push_back(static_cast<float>(key));
    def.channels[0].values.insert(def.channels[0].values.end(), {value, 0, 0});
    def.channels[1].values.insert(def.channels[1].values.end(), {0, sin(value / 2), 0, cos(value / 2)});
    def.channels[2].values.push_back(value);
  }
  return def;
}

class FadeTest : public testing::Test {
 protected:
  Vec3 shown() const {
    const Pose& pose = actor.skin.pose();
    return {pose.joint(0).translation.x, to_rotation_vector(pose.joint(0).rotation).y, pose.morph_weights()[0]};
  }

  float value_after(float dt) {
    must(actor.skin.update(dt));
    return shown().x;
  }

  std::shared_ptr<const Skeleton> skeleton =
      must(Skeleton::create({.name = "hero.glb",
                             .joints = {{"hips"}, {"mixamorig:Spine", 0}, {"neck", 1}, {"head", 2}, {"leg", 0}},
                             .morphs = {{"smile"}, {"blink"}}}));
  std::shared_ptr<const ClipSet> clips =
      compress_into_set({ramp_clip("zero", skeleton, 0, 0), ramp_clip("one", skeleton, 1, 0),
                         ramp_clip("rise", skeleton, -0.5F, 0.25F), ramp_clip("fall", skeleton, 0.5F, -0.25F)});
  PlayingSkin actor{clips};
  ClipPlayer& player = *actor.player;
};

TEST_F(FadeTest, ACrossFadeEasesJointsAndMorphsAndEndsOnTheClipsOwnBits) {
  must(player.play("zero"));
  must(player.play("one", {.speed = 0}, {.seconds = 1}));
  EXPECT_NEAR(value_after(0), 0, 1e-5F);
  EXPECT_NEAR(value_after(0.25F), 0.15625F, 1e-5F);
  value_after(0.25F);
  EXPECT_TRUE(near(shown(), {0.5F, 0.5F, 0.5F}, 1e-4F));
  EXPECT_TRUE(player.is_fading() && !player.is_idle());
  value_after(0.5F);
  EXPECT_TRUE(same_pose(actor.skin.pose(), sampled(clips->clips()[1], 0)));
  EXPECT_FALSE(player.is_fading());
  must(player.stop({.seconds = 1}));
  EXPECT_NEAR(value_after(0.5F), 0.5F, 1e-5F);
  value_after(0.5F);
  EXPECT_TRUE(same_pose(actor.skin.pose(), skeleton->rest_pose()));
  value_after(0.5F);  // One more update writes the pose with no fade in it.
  EXPECT_TRUE(same_pose(actor.skin.pose(), skeleton->rest_pose()));
  EXPECT_TRUE(player.is_idle());
}

TEST_F(FadeTest, FadesOfEitherKindInterruptEachOtherWithNoJumpInPoseOrVelocity) {
  constexpr float dt = 1.0F / 256;
  Dice dice(9);
  must(player.play("rise"));
  must(actor.skin.update(dt));
  Vec3 before = shown(), velocity{0.25F, 0.25F, 0.25F};
  for (int step = 0; step < 3000; ++step) {
    for (int calls = dice.below(60) == 0 ? 1 + dice.below(2) : 0; calls > 0; --calls) {
      must(player.play(dice.below(4), {.time = dice.between(0, 2)}, {1, static_cast<FadeKind>(dice.below(2))}));
      if (dice.below(2) == 0) must(actor.skin.update(0));
    }
    must(actor.skin.update(dt));
    const Vec3 now = (shown() - before) / dt;
    ASSERT_TRUE(near(now, velocity, 0.2F)) << "step " << step;  // A cut would be a hundred or so.
    before = shown();
    velocity = now;
  }
}

TEST_F(FadeTest, AnInertialFadeCarriesTheOldVelocityAndArrives) {
  must(player.play("rise", {.speed = 4}));
  EXPECT_NEAR(value_after(0.5F), 0, 1e-4F);
  must(player.play("zero", {}, {1, FadeKind::inertial}));
  EXPECT_NEAR(value_after(0.01F), 0.01F, 1e-4F);
  EXPECT_NEAR(value_after(0.49F), 0.15625F, 1e-3F);
  value_after(0.5F);
  EXPECT_TRUE(same_pose(actor.skin.pose(), sampled(clips->clips()[0], 1)));
}

TEST_F(FadeTest, ClipsCanBeReplacedAndFreedInMidFade) {
  must(player.play("one"));
  must(player.play("zero", {}, {.seconds = 1}));
  value_after(0.25F);
  const std::weak_ptr<const Clip> old_clip = clips->clips()[1].clip();
  clips = compress_into_set({ramp_clip("zero", skeleton, 0.5F, 0)});
  must(player.set_clips(clips));
  EXPECT_TRUE(old_clip.expired());
  EXPECT_NEAR(value_after(0.25F), 0.25F, 1e-4F);
}

TEST_F(FadeTest, AOneOffFadesInPlaysFadesOutAndIsFreed) {
  CountingAllocator allocator;
  actor = PlayingSkin(clips, &allocator);
  must(actor.skin.detach(*actor.add_layer("one", {})));  // The list of layers keeps its room.
  const std::size_t bytes = allocator.bytes_in_use();
  const std::weak_ptr<ClipPlayer> once = actor.add_layer(
      "one", {.fade_in = 1, .detach_when_finished = true, .fade_out = 2}, {.time = 8, .mode = PlayMode::hold});
  const std::size_t allocations = allocator.allocations();
  EXPECT_NEAR(value_after(0.5F), 0.5F, 1e-5F);
  EXPECT_NEAR(value_after(1.5F), 1, 1e-5F);
  EXPECT_NEAR(value_after(1), 0.5F, 1e-5F);
  EXPECT_FALSE(once.expired());
  EXPECT_EQ(value_after(1), 0);
  EXPECT_TRUE(once.expired());
  EXPECT_EQ(allocator.allocations(), allocations);
  EXPECT_EQ(allocator.bytes_in_use(), bytes);
  actor = PlayingSkin(clips);
}

TEST_F(FadeTest, WithNoFadeOutTheLastFrameIsShownOnce) {
  const auto once = actor.add_layer("one", {.detach_when_finished = true}, {.mode = PlayMode::hold});
  EXPECT_NEAR(value_after(11), 1, 1e-5F);
  EXPECT_FALSE(actor.skin.is_attached(*once));
  EXPECT_EQ(value_after(1), 0);
  EXPECT_TRUE(actor.skin.attach(once).ok());
}

TEST_F(FadeTest, ALayerThatIsLeavingCanBeCalledBackFromWhereItIs) {
  const auto layer = actor.add_layer("one", {}, {.speed = 0});
  must(actor.skin.fade_out(*layer, 1));
  EXPECT_NEAR(value_after(0.5F), 0.5F, 1e-5F);
  must(actor.skin.set_weight(*layer, 1, 1));
  EXPECT_NEAR(value_after(0.5F), 0.75F, 1e-5F);
  value_after(5);
  EXPECT_EQ(must(actor.skin.weight(*layer)), 1);
  must(actor.skin.fade_out(*layer, 0));
  EXPECT_EQ(value_after(0.01F), 0);
  EXPECT_FALSE(actor.skin.is_attached(*layer));
}

TEST_F(FadeTest, AnAdditiveLayerAddsItsDifferenceFromTheReferenceWhereItsMasksAllow) {
  must(player.play("one"));
  const auto reference = std::make_shared<Pose>(sampled(clips->clips()[2], 0));
  const auto added = actor.add_layer("rise", {.weight = 0.5F, .mode = LayerMode::additive, .reference = reference});
  value_after(0);
  EXPECT_TRUE(same_pose(actor.skin.pose(), sampled(clips->clips()[1], 0)));
  value_after(2);
  EXPECT_TRUE(near(shown(), {1.25F, 1.25F, 1.25F}, 1e-4F));
  must(actor.skin.detach(*added));

  actor.add_layer("fall", {.joint_mask = {0, 1, 1, 1, 1}, .morph_mask = {0.5F, 1}, .mode = LayerMode::additive});
  value_after(0);
  EXPECT_TRUE(actor.skin.pose().joint(0) == sampled(clips->clips()[1], 2).joint(0));
  EXPECT_NEAR(shown().z, 1.25F, 1e-4F);
}

TEST_F(FadeTest, AddingADifferenceToItsReferenceGivesTheSource) {
  Dice dice(10);
  Pose source(19, 1), reference(19, 1);
  for (int joint = 0; joint < 19; ++joint) {
    source.set_joint(joint, dice.transform());
    reference.set_joint(joint, dice.transform());
  }
  for_each_vector_target([&] {
    Pose pose = reference;
    must(add_poses(source, reference, pose));
    for (int joint = 0; joint < 19; ++joint) {
      EXPECT_TRUE(near(to_mat3x4(pose.joint(joint)), to_mat3x4(source.joint(joint)), 1e-5F));
    }
  });
  reference.set_joint(0, {.scale = {}});
  Pose pose(19, 1);
  must(add_poses(source, reference, pose));
  EXPECT_EQ(pose.joint(0).scale, (Vec3{1, 1, 1}));
  EXPECT_TRUE(fails_with(add_poses(source, Pose(3), pose), ErrorCode::mismatch, "3 joints"));
}

TEST_F(FadeTest, MasksAreMadeFromNamesAndAnUnknownNameGetsTheNearest) {
  EXPECT_EQ(must(make_joint_mask(*skeleton, {{"head", 0.5F}, {"mixamorig:Spine"}})),
            (std::vector<float>{0, 1, 1, 0.5F, 0}));
  actor.add_layer("one", {.morph_mask = must(make_morph_mask(*skeleton, {{"smile", 0.25F}}))});
  value_after(0);
  EXPECT_TRUE(near(shown(), {1, 1, 0.25F}, 1e-4F));
  EXPECT_TRUE(fails_with(make_joint_mask(*skeleton, {{"spine"}}), ErrorCode::not_found,
                         R"(hero.glb: there is no joint named "spine"; did you mean "mixamorig:Spine", )"));
  EXPECT_TRUE(fails_with(joint_named(*skeleton, "NEKC"), ErrorCode::not_found, R"(mean "neck")"));
  EXPECT_TRUE(fails_with(make_morph_mask(*skeleton, {{"blnk"}}), ErrorCode::not_found, R"("blink" or "smile"?)"));
  EXPECT_TRUE(fails_with(make_joint_mask(*skeleton, {{"leg", 2}}), ErrorCode::invalid_argument, "leg"));
}

TEST_F(FadeTest, BadFadesAndLayersAreRefusedAndChangeNothing) {
  must(player.play("rise"));
  const std::vector<std::byte> before = actor.state();
  const auto attach = [&](const LayerDef& def) { return actor.skin.attach(std::make_shared<ClipPlayer>(), def); };
  EXPECT_TRUE(fails_with(player.play("one", {}, {.seconds = -1}), ErrorCode::invalid_argument, "fade"));
  EXPECT_TRUE(fails_with(player.stop({1, FadeKind{2}}), ErrorCode::invalid_argument, "kind"));
  EXPECT_TRUE(fails_with(player.set_speed(INFINITY), ErrorCode::invalid_argument, "speed"));
  EXPECT_TRUE(fails_with(actor.skin.fade_out(player, std::nanf("")), ErrorCode::invalid_argument, "fade"));
  EXPECT_TRUE(fails_with(attach({.fade_in = -1}), ErrorCode::invalid_argument, "fade in"));
  EXPECT_TRUE(fails_with(attach({.morph_mask = {1}}), ErrorCode::mismatch, "2 morphs"));
  EXPECT_TRUE(fails_with(attach({.reference = std::make_shared<Pose>()}), ErrorCode::invalid_argument, "additive"));
  EXPECT_TRUE(fails_with(attach({.mode = LayerMode::additive, .reference = std::make_shared<Pose>()}),
                         ErrorCode::mismatch, "0 joints"));
  EXPECT_TRUE(actor.state() == before);
}

// Everything at once, on seeded clips.
class BusyPlaybackTest : public testing::Test {
 protected:
  static std::shared_ptr<const ClipSet> make_clips() {
    Dice dice(11);
    const auto skeleton = random_skeleton(dice, 18, 2);
    std::vector<ClipDef> defs{random_clip_def(dice, skeleton), random_clip_def(dice, skeleton, false, "run")};
    for (ClipDef& def : defs) def.events = {{"step", 0.1F}, {"swing", 0.05F, 0.4F}};
    return compress_into_set(defs);
  }

  PlayingSkin in_mid_fade(Allocator* allocator = nullptr) const {
    PlayingSkin actor(clips, allocator);
    actor.add_layer("run", {.mode = LayerMode::additive, .fade_in = 2}, {.mode = PlayMode::ping_pong});
    must(actor.player->set_root_motion({.joint = 2, .yaw = true}));
    for (int change = 0; change < 4; ++change) {
      must(actor.skin.update(0.2F));
      must(actor.player->play(change % 2, {.speed = 0.7F}, {0.9F, static_cast<FadeKind>(change % 2)}));
    }
    return actor;
  }

  static std::vector<std::byte> history(PlayingSkin& actor) {
    std::vector<std::byte> bytes;
    ByteWriter writer(bytes);
    for (int step = 0; step < 40; ++step) {
      writer.write_string(actor.step(0.04F));
      writer.write(actor.skin.root_motion());
      writer.write(actor.skin.state_hash());
    }
    return bytes;
  }

  std::shared_ptr<const ClipSet> clips = make_clips();
};

TEST_F(BusyPlaybackTest, StateSavedInMidFadeGoesOnWithTheSameBitsAndDamageIsRefused) {
  PlayingSkin actor = in_mid_fade(), twin(clips);
  twin.add_layer("walk", {.mode = LayerMode::additive});
  const std::vector<std::byte> state = actor.state(), before = twin.state();
  for (std::size_t size = 0; size < state.size(); size += 7) {
    ASSERT_FALSE(twin.restore({state.data(), size}).ok());
    ASSERT_TRUE(twin.state() == before);
  }
  for (std::size_t index = 0; index < state.size(); ++index) {
    std::vector<std::byte> damaged = state;
    damaged[index] ^= std::byte{0xC1};
    PlayingSkin victim(clips);
    victim.add_layer("walk", {.mode = LayerMode::additive});
    if (victim.restore(damaged)) must(victim.skin.update(0.01F));
  }
  must(twin.restore(state));
  EXPECT_TRUE(twin.state() == state);
  EXPECT_TRUE(history(twin) == history(actor));
}

TEST_F(BusyPlaybackTest, ItHasTheSameBitsOnEveryTargetAndInAnyRoundingMode) {
  PlayingSkin first = in_mid_fade();
  const std::vector<std::byte> expected = history(first);
  for_each_vector_target([&] {
    std::fesetround(FE_UPWARD);
    PlayingSkin again = in_mid_fade();
    const std::vector<std::byte> actual = history(again);
    std::fesetround(FE_TONEAREST);
    EXPECT_TRUE(actual == expected);
  });
}

TEST_F(BusyPlaybackTest, UpdatesAllocateNothingAndAllMemoryComesBack) {
  CountingAllocator allocator;
  {
    PlayingSkin actor = in_mid_fade(&allocator);
    const std::size_t allocations = allocator.allocations();
    history(actor);
    EXPECT_EQ(allocator.allocations(), allocations);
  }
  EXPECT_EQ(allocator.bytes_in_use(), 0U);
}

}  // namespace
}  // namespace sinew::test
