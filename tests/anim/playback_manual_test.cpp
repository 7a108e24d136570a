// The code of docs/playback.md.
#include "playback_rig.hpp"
#include "sinew/anim/masks.hpp"

namespace {

sinew::Result<void> wave_once(sinew::Skin& skin, const std::shared_ptr<const sinew::ClipSet>& clips) {
  auto upper_body = sinew::make_joint_mask(*skin.skeleton(), {{"spine"}});
  if (!upper_body) return upper_body.error();
  const auto wave = std::make_shared<sinew::ClipPlayer>(clips);
  if (auto played = wave->play("wave", {.mode = sinew::PlayMode::hold}); !played) return played;
  return skin.attach(
      wave, {.order = 1, .joint_mask = *upper_body, .fade_in = 0.2F, .detach_when_finished = true, .fade_out = 0.2F});
}

sinew::Result<void> walk_on(sinew::Skin& skin, float dt, sinew::Transform& placement, int& footsteps) {
  if (auto updated = skin.update(dt); !updated) return updated;
  placement = sinew::moved_by(placement, skin.root_motion());
  for (const sinew::FiredEvent& event : skin.events()) {
    if (event.name == "footstep" && event.weight > 0.5F) ++footsteps;
  }
  return {};
}

}  // namespace

namespace sinew::test {
namespace {

TEST(PlaybackManualTest, AWaveOverAWalkLeavesTheLegsAndTheTravelAlone) {
  const auto skeleton = must(Skeleton::create({.joints = {{"hips"}, {"spine", 0, {{0, 0.5F, 0}}}, {"leg", 0}}}));
  Dice dice(12);
  ClipDef walk{.name = "walk", .skeleton = skeleton, .events = {{"footstep", 0.25F}, {"footstep", 0.75F}}};
  walk.channels = {{ChannelProperty::translation, 0, Interpolation::linear, {0, 1}, {0, 0, 0, 0, 0, 1.5F}}};
  ClipDef wave{.name = "wave", .skeleton = skeleton};
  for (const int joint : {1, 2}) {
    wave.channels.push_back(random_channel(dice, ChannelProperty::rotation, joint, Interpolation::linear, {0, 1}));
  }
  PlayingSkin actor(compress_into_set({walk, wave}));
  must(actor.player->play("walk"));
  must(actor.player->set_root_motion({.joint = must(joint_named(*skeleton, "hips"))}));
  must(wave_once(actor.skin, actor.player->clips()));

  Transform placement;
  int footsteps = 0;
  for (int frame = 1; frame <= 32; ++frame) {
    must(walk_on(actor.skin, 1.0F / 16, placement, footsteps));
    EXPECT_EQ(actor.skin.pose().joint(1).rotation == Quat{}, frame >= 20) << frame;
    EXPECT_EQ(actor.skin.pose().joint(2).rotation, Quat{});
  }
  EXPECT_EQ(footsteps, 4);
  EXPECT_TRUE(near(placement.translation, {0, 0, 3}, 1e-3F));
}

}  // namespace
}  // namespace sinew::test
