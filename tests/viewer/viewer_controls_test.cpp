#include "states.hpp"
#include "support/math.hpp"

namespace sinew::test {
namespace {

TEST(Playback, StepsOneTickAndHoldsOrWrapsAtTheEnd) {
  ViewerState state = mannequin_state();
  Playback& playback = state.viewer().playback();
  const float duration = playback.clip()->duration();
  state.update({.seconds = 0.1F, .keys = {Key::period, Key::period}}, {});
  EXPECT_NEAR(playback.time(), 2.F / 60, 1e-6F);
  EXPECT_EQ(playback.history().size(), 2U);

  playback.seek(99);
  EXPECT_EQ(playback.time(), duration);
  playback.single_step();
  EXPECT_NEAR(playback.time(), 1.F / 60, 1e-6F);

  playback.set_loops(false);
  playback.speed = 0.5F;
  playback.set_paused(false);
  keep_up(state, 1);
  EXPECT_NEAR(playback.time(), 0.5F, 0.02F);
  keep_up(state, 10);
  EXPECT_EQ(playback.time(), duration);
  EXPECT_EQ(playback.history().size(), Playback::history_length);
}

TEST(Playback, WhilePausedTheMeshesAreWhereTheBodiesAre) {
  ViewerState state = mannequin_state("run");
  state.set_puppet({.mode = RagdollMode::animated});
  const Ragdoll& ragdoll = *state.viewer().puppet().ragdoll();
  const BodyId foot = ragdoll.bodies()[must(ragdoll.find_part("left_foot"))];
  state.update({.seconds = 0.07F, .keys = {Key::space}}, {});
  for (const Key key : {Key::space, Key::period}) {
    state.update({.keys = {key}}, {});
    const Vec3 body = must(state.viewer().exhibit().scene().world().transform(foot)).position;
    EXPECT_TRUE(near(joint_position(state, "left_foot"), body, 1e-3F));
  }
}

TEST(Playback, LayersBlendByWeightAndMask) {
  ViewerState state = mannequin_state();
  Playback& playback = state.viewer().playback();
  playback.seek(0.2F);
  const auto feet_with = [&](const ClipLayer& layer) {
    playback.set_layers({{.clip = 1}, layer});
    return std::pair(joint_position(state, "left_foot"), joint_position(state, "right_foot"));
  };
  const auto walk = feet_with({.clip = 2, .weight = 0}), run = feet_with({.clip = 2});
  const auto half = feet_with({.clip = 2, .weight = 0.5F}),
             masked = feet_with({.clip = 2, .mask = {{"left_upper_leg"}}});
  EXPECT_NEAR(distance(half.first, walk.first) / distance(run.first, walk.first), 0.5F, 0.1F);
  EXPECT_GT(distance(masked.first, walk.first), 0.05F);
  EXPECT_TRUE(near(masked.second, walk.second, 1e-5F));

  EXPECT_THROW(playback.set_layers({{.mask = {{"tail"}}}}), std::runtime_error);
  EXPECT_THROW(playback.set_layers({{.clip = 99}}), std::runtime_error);
  EXPECT_EQ(playback.layers().size(), 2U);

  playback.seek(0);
  EXPECT_TRUE(
      near(feet_with({.clip = 2, .is_additive = true}).first, feet_with({.clip = 2, .weight = 0}).first, 1e-5F));
}

TEST(Puppet, FallsOntoTheFloorAndReturnsToTheClip) {
  ViewerState state = mannequin_state("idle");
  state.viewer().playback().set_paused(false);
  const float standing = joint_position(state, "head").y;
  for (const std::optional<RagdollMode> after : {std::optional(RagdollMode::powered), std::optional<RagdollMode>()}) {
    state.set_puppet({.mode = RagdollMode::limp});
    keep_up(state, 3);
    EXPECT_NEAR(joint_position(state, "head").y, 0.25F, 0.25F);
    state.set_puppet({.mode = after});
    keep_up(state, 3);
    EXPECT_NEAR(joint_position(state, "head").y, standing, 0.05F);
  }
  state.set_puppet({.mode = RagdollMode::animated, .limp_joint = "left_upper_arm"});
  const Ragdoll& ragdoll = *state.viewer().puppet().ragdoll();
  EXPECT_EQ(must(ragdoll.mode(must(ragdoll.find_part("left_lower_arm")))), RagdollMode::limp);
  EXPECT_EQ(must(ragdoll.mode(must(ragdoll.find_part("right_lower_arm")))), RagdollMode::animated);
  EXPECT_THAT(state.messages, testing::IsEmpty());
}

TEST(Puppet, TheMouseDragsABodyAndOtherwiseTheCamera) {
  for (const RagdollMode mode : {RagdollMode::limp, RagdollMode::animated}) {
    ViewerState state = mannequin_state("idle");
    state.viewer().playback().set_paused(false);
    state.set_puppet({.mode = mode});
    const float yaw = state.viewer().camera().yaw;
    const Vec2 start = pixel_of(state, joint_position(state, "left_lower_arm"), {}), end = start + Vec2{70, -70};
    state.update({.cursor = start, .buttons = {true}}, {});
    keep_up(state, 3, {.turn = {0.01F, 0}, .cursor = end, .buttons = {true}});
    EXPECT_LT(length(pixel_of(state, joint_position(state, "left_lower_arm"), {}) - end), 40);
    EXPECT_EQ(state.viewer().camera().yaw, yaw);

    state.update({}, {});
    EXPECT_EQ(must(state.viewer().puppet().ragdoll()->mode()), mode);
    state.update({.turn = {0.1F, 0}, .cursor = {5, 700}, .buttons = {true}}, {});
    EXPECT_FALSE(state.viewer().puppet().is_grabbed());
    EXPECT_LT(state.viewer().camera().yaw, yaw);
  }
}

TEST(Puppet, AModelWithNoSkinIsRefusedInAMessage) {
  ViewerState state({SINEW_SOURCE_DIR "/examples/press.anim", {}}, {}, {}, {});
  state.set_puppet({.mode = RagdollMode::limp});
  EXPECT_EQ(state.messages.size(), 1U);
  EXPECT_FALSE(state.viewer().puppet().settings().mode);
}

TEST(ModelOverlays, EachShowsSomethingOnlyWhenChosen) {
  ViewerState state = mannequin_state();
  state.set_puppet({.mode = RagdollMode::limp});
  state.viewer().playback().set_paused(false);
  keep_up(state, 1);
  const auto marks = [&](const OverlayChoice& choice) {
    const Overlay overlay = make_overlay(state.viewer(), choice);
    return overlay.lines.size() + overlay.dots.size() + overlay.labels.size();
  };
  EXPECT_EQ(marks({.socket_joint = "left_hand"}), 0U);
  for (const OverlayKind& kind : overlay_kinds) {
    OverlayChoice choice{.socket_joint = "left_hand"};
    choice.*kind.is_shown = true;
    EXPECT_GT(marks(choice), 3U) << kind.option;
  }
}

}  // namespace
}  // namespace sinew::test
