#include "sinew/anim/root_motion.hpp"

#include "anim/joint_sampling.hpp"
#include "playback_rig.hpp"

namespace sinew::test {
namespace {

constexpr int travelling_joint = 1;

// The hips walk `length` metres in a second, on an arc through `turn` radians, and bob. They are keyed inside an
// armature with any transform.
ClipDef arc_walk(const std::string& name, const Transform& armature, float length, float turn) {
  const Mat3x4 to_armature = inverse(to_mat3x4(armature));
  const Vec3 start{0.2F, 1, 0.1F};
  ClipDef def{.name = name, .compression = {.max_error = 1e-5F, .rig_size = 1.8F}};
  def.skeleton = must(Skeleton::create({.joints = {{"armature", -1, armature},
                                                   {"hips", 0, {transform_point(to_armature, start)}},
                                                   {"head", 1, {transform_direction(to_armature, {0, 0.5F, 0.2F})}}}}));
  ChannelDef moves{ChannelProperty::translation, travelling_joint, Interpolation::linear, even_times(31)};
  ChannelDef turns{ChannelProperty::rotation, travelling_joint, Interpolation::linear, even_times(31)};
  const float mirroring = armature.scale.x < 0 ? -1.0F : 1.0F;
  for (const float time : moves.times) {
    const float angle = turn * time, bob = 0.1F * sin(pi * time);
    const Vec3 way = turn == 0 ? Vec3{0, 0, time} : Vec3{1 - cos(angle), 0, sin(angle)} / turn;
    const Vec3 position = transform_point(to_armature, start + way * length + y_axis * bob);
    const Quat rotation = to_quat(AxisAngle{normalize(transform_direction(to_armature, y_axis)), angle * mirroring});
    moves.values.insert(moves.values.end(), {position.x, position.y, position.z});
    turns.values.insert(turns.values.end(), {rotation.x, rotation.y, rotation.z, rotation.w});
  }
  def.channels = {moves, turns};
  return def;
}

class RootMotionTest : public testing::Test {
 protected:
  static Transform placed_after(const std::shared_ptr<const ClipSet>& clips, const PlayDef& def, float dt, int steps) {
    PlayingSkin walker(clips);
    must(walker.player->set_root_motion({.joint = travelling_joint, .yaw = true}));
    must(walker.player->play(0, def));
    Transform placement;
    for (int step = 0; step < steps; ++step) {
      must(walker.skin.update(dt));
      placement = moved_by(placement, walker.skin.root_motion());
    }
    return placement;
  }

  std::shared_ptr<const ClipSet> straight = compress_into_set({arc_walk("walk", {}, 2, 0), arc_walk("run", {}, 6, 0)});
  const Quat z_up = to_quat(AxisAngle{x_axis, -pi / 2});
};

TEST_F(RootMotionTest, TravelReversesAndAddsUpOverLaps) {
  const auto reach = [&](const PlayDef& def, float dt) { return placed_after(straight, def, dt, 1).translation; };
  EXPECT_TRUE(near(reach({}, 0.25F), {0, 0, 0.5F}, 1e-4F));
  EXPECT_TRUE(near(reach({.time = 0.75F}, 2.5F), {0, 0, 5}, 1e-4F));
  EXPECT_TRUE(near(reach({.time = 0.25F, .speed = -1}, 3.5F), {0, 0, -7}, 1e-4F));
  EXPECT_TRUE(near(reach({.mode = PlayMode::ping_pong}, 1.25F), {0, 0, 1.5F}, 1e-4F));
  EXPECT_TRUE(near(reach({.time = 0.5F, .mode = PlayMode::ping_pong}, 4), {}, 1e-6F));
  EXPECT_TRUE(near(reach({.time = 0.5F, .mode = PlayMode::hold}, 9), {0, 0, 1}, 1e-4F));
  EXPECT_TRUE(near(reach({.speed = 1e6F}, 1) / 1e6F, {0, 0, 2}, 1e-4F));
}

TEST_F(RootMotionTest, OneLongStepGoesWhereManyShortOnesDoAlsoRoundATurn) {
  for (const float turn : {1.0F, -5.0F}) {
    const auto clips = compress_into_set({arc_walk("turn", {}, 2, turn)});
    for (const PlayMode mode : {PlayMode::loop, PlayMode::hold, PlayMode::ping_pong}) {
      for (const float speed : {1.0F, -1.0F, 1.5F}) {
        const Transform once = placed_after(clips, {0.375F, speed, mode}, 3.25F, 1);
        const Transform often = placed_after(clips, {0.375F, speed, mode}, 1.0F / 16, 52);
        EXPECT_TRUE(near(once.translation, often.translation, 5e-5F));
        EXPECT_TRUE(near(once.rotation, often.rotation, 1e-5F));
      }
    }
  }
  const Transform circled = placed_after(compress_into_set({arc_walk("turn", {}, 2, pi / 2)}), {}, 4, 1);
  EXPECT_TRUE(near(circled.translation, {}, 1e-3F)) << "four quarter turns close a circle";
}

TEST_F(RootMotionTest, TravelAndPoseTogetherAreTheClipForEveryChoiceOfAxesUnderAnyArmature) {
  for (const Transform armature : {Transform{}, Transform{{1, 0, 0}, z_up, {0.01F, 0.01F, 0.01F}},
                                   Transform{{}, z_up, {100, 100, 100}}, Transform{{}, z_up, {-1, 1, 1}}}) {
    const auto clips = compress_into_set({arc_walk("turn", armature, 2, 4)});
    const Skeleton& skeleton = *clips->skeleton();
    const std::vector<Mat3x4> start = plain_model(skeleton, sampled(clips->clips()[0], 0));
    for (unsigned axes = 0; axes < 16; ++axes) {
      const RootMotionDef def{travelling_joint, (axes & 1) != 0, (axes & 2) != 0, (axes & 4) != 0, (axes & 8) != 0};
      PlayingSkin walker(clips);
      must(walker.player->set_root_motion(def));
      must(walker.player->play(0));
      Transform placement;
      for (int step = 0; step < 7; ++step) {
        must(walker.skin.update(0.13F));
        placement = moved_by(placement, walker.skin.root_motion());
        const std::vector<Mat3x4> model = plain_model(skeleton, walker.skin.pose());
        const Vec3 head = translation_of(plain_model(skeleton, sampled(clips->clips()[0], walker.player->time()))[2]);
        ASSERT_TRUE(near(transform_point(placement, translation_of(model[2])), head, 1e-4F)) << axes;
        if (axes == 15) {
          ASSERT_TRUE(near(translation_of(model[2]), translation_of(start[2]), 1e-4F));
        }
      }
      EXPECT_EQ(placement.translation.x != 0 || def.yaw, def.x || def.yaw);
      EXPECT_EQ(placement.translation.y != 0, def.y);
      EXPECT_TRUE(near(placement.rotation, to_quat(AxisAngle{y_axis, def.yaw ? 4 * 0.91F : 0}), 1e-3F));
    }
  }
}

TEST_F(RootMotionTest, LayersBlendTravelAsTheyBlendTheJoint) {
  const auto travel_under = [&](const LayerDef& layer) {
    PlayingSkin walker(straight);
    must(walker.player->play("walk"));
    must(walker.player->set_root_motion({travelling_joint}));
    must(walker.add_layer("run", layer)->set_root_motion({travelling_joint}));
    must(walker.skin.update(0.5F));
    EXPECT_NEAR(walker.skin.pose().joint(travelling_joint).translation.z, 0.1F, 1e-4F);
    return walker.skin.root_motion().translation.z;
  };
  EXPECT_NEAR(travel_under({}), 3, 1e-4F);
  EXPECT_NEAR(travel_under({.weight = 0.25F}), 1.5F, 1e-4F);
  EXPECT_NEAR(travel_under({.joint_mask = {0, 0, 1}}), 1, 1e-4F);
  EXPECT_NEAR(travel_under({.weight = 0.5F, .mode = LayerMode::additive}), 2.5F, 1e-4F);
}

TEST_F(RootMotionTest, AFadeEasesTheSpeedAndASeekOrAnIdleSkinDoesNotTravel) {
  for (const FadeKind kind : {FadeKind::cross_fade, FadeKind::inertial}) {
    PlayingSkin walker(straight);
    must(walker.player->set_root_motion({travelling_joint}));
    must(walker.player->play("walk"));
    must(walker.player->play("run", {.mode = PlayMode::hold}, {0.5F, kind}));
    float speed = 2;
    for (int step = 0; step < 40; ++step) {
      must(walker.skin.update(1.0F / 64));
      const float before = std::exchange(speed, walker.skin.root_motion().translation.z * 64);
      EXPECT_NEAR(speed - before, 0.1F, 0.11F);
      EXPECT_NEAR(walker.skin.pose().joint(travelling_joint).translation.z, 0.1F, 1e-4F);
    }
    EXPECT_NEAR(speed, 6, 0.01F);
    must(walker.player->seek(0.1F));
    must(walker.skin.update(0));
    EXPECT_EQ(walker.skin.root_motion().translation, Vec3{});
    for (int step = 0; step < 2; ++step) must(walker.skin.update(1));
    EXPECT_EQ(walker.skin.root_motion().translation, Vec3{});
  }
}

TEST_F(RootMotionTest, OneJointDecodesAsTheWholePoseDoesOnItsOwnSkeletonAndOnAnother) {
  Dice dice(8);
  SkeletonDef rig = random_skeleton_def(dice, 20, 2);
  const auto clip = must(Clip::create(random_clip_def(dice, must(Skeleton::create(rig)), true)));
  std::swap(rig.joints[2].name, rig.joints[18].name);
  rig.joints[5].name = "stranger";
  for (const auto& skeleton : {clip->skeleton(), must(Skeleton::create(rig))}) {
    const BoundClip bound = must(BoundClip::create(clip, skeleton));
    for (int moment = 0; moment < 20; ++moment) {
      const float time = dice.between(0, 0.6F);
      const Pose pose = sampled(bound, time);
      for (int joint = 0; joint < 20; ++joint) {
        ASSERT_TRUE(near(to_mat3x4(sample_joint(bound, joint, time)), to_mat3x4(pose.joint(joint)), 2e-4F));
      }
    }
  }
}

TEST_F(RootMotionTest, ThePureFunctionsAgreeWithThePlayerAndRefuseBadInput) {
  const BoundClip& clip = straight->clips()[0];
  Pose pose = clip.skeleton()->rest_pose();
  must(sample_in_place(clip, 0.5F, {travelling_joint}, pose));
  EXPECT_TRUE(near(pose.joint(travelling_joint).translation, {0.2F, 1.1F, 0.1F}, 1e-4F));
  EXPECT_TRUE(near(must(root_motion(clip, {0.5, 0.25, 1}, {travelling_joint})).translation, {0, 0, 1.5F}, 1e-4F));
  EXPECT_TRUE(fails_with(root_motion(clip, {}, {3}), ErrorCode::invalid_argument, "joint 3"));
  EXPECT_TRUE(fails_with(root_motion(clip, {std::nan("")}, {1}), ErrorCode::invalid_argument, "sweep"));
  EXPECT_TRUE(fails_with(sample_in_place(clip, std::nanf(""), {1}, pose), ErrorCode::invalid_argument, "time"));
  EXPECT_TRUE(fails_with(ClipPlayer(straight).set_root_motion({-2}), ErrorCode::invalid_argument, "joint -2"));
}

}  // namespace
}  // namespace sinew::test
