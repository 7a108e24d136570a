#include <gtest/gtest.h>

#include <limits>

#include "rigs.hpp"
#include "support/vector_targets.hpp"

namespace sinew::test {
namespace {

Pose random_pose(Dice& dice, const Skeleton& skeleton) {
  Pose pose = skeleton.rest_pose();
  for (int joint = 0; joint < pose.joint_count(); ++joint) pose.set_joint(joint, dice.transform());
  for (float& weight : pose.morph_weights()) weight = dice.between(0, 1);
  return pose;
}

/// The same joints and morphs as roots in reverse order, behind one of each that is new.
std::shared_ptr<const Skeleton> reversed(const Skeleton& skeleton) {
  SkeletonDef def{.name = "other.glb", .joints = {{"tail"}}, .morphs = {{"wag"}}};
  for (int joint = skeleton.joint_count() - 1; joint >= 0; --joint) {
    def.joints.push_back({skeleton.joint_names()[joint], -1, {{9, 9, 9}}});
  }
  for (int morph = skeleton.morph_count() - 1; morph >= 0; --morph)
    def.morphs.push_back({skeleton.morph_names()[morph]});
  return must(Skeleton::create(def));
}

TEST(Skeleton, FindsNamesAndKeepsABindPose) {
  const auto skeleton = must(Skeleton::create(
      {.joints = {{"hips", -1, {{0, 1, 0}, {0, 0, 0, 2}}}, {"头", 0, {{0, 2, 0}}, Transform{{0, 3, 0}}}},
       .morphs = {{"smile"}}}));
  EXPECT_EQ(skeleton->find_joint("头"), 1);
  EXPECT_EQ(skeleton->find_joint("smile"), std::nullopt);
  EXPECT_EQ(skeleton->find_morph("smile"), 0);
  EXPECT_EQ(skeleton->rest_pose().joint(0).rotation, Quat{});
  EXPECT_EQ(skeleton->bind_pose().joint(0).translation.y, 1);
  EXPECT_EQ(skeleton->bind_pose().joint(1).translation.y, 3);
}

TEST(Skeleton, BadDefinitionsAreRefusedWithTheCause) {
  const auto refused = [](const std::vector<SkeletonJointDef>& joints, const std::string& words) {
    return fails_with(Skeleton::create({.joints = joints}), ErrorCode::invalid_argument, words);
  };
  EXPECT_TRUE(refused({{"a"}, {"a"}}, "more than one joint is named \"a\""));
  EXPECT_TRUE(refused({{""}}, "no name"));
  EXPECT_TRUE(refused({{"a", 0}}, "not an earlier joint"));
  EXPECT_TRUE(refused({{"a", -1, {{std::numeric_limits<float>::infinity()}}}}, "not finite"));

  SkeletonDef def;
  for (int joint = 0; joint <= Skeleton::max_depth; ++joint) def.joints.push_back({std::to_string(joint), joint - 1});
  EXPECT_TRUE(fails_with(Skeleton::create(def), ErrorCode::limit_exceeded, "4096"));
  def.joints.resize(Skeleton::max_joints + 1);
  EXPECT_TRUE(fails_with(Skeleton::create(def), ErrorCode::limit_exceeded, "16384"));
}

TEST(Sample, LeavesAloneWhatTheClipDoesNotAnimate) {
  Dice dice(11);
  ClipDef def{.skeleton = random_skeleton(dice, 20, 2), .compression = {.rig_size = 1.8F}};
  const Vec3 rest_scale = def.skeleton->rest_pose().joint(3).scale;
  def.channels = {random_channel(dice, ChannelProperty::rotation, 17, Interpolation::linear, even_times(5)),
                  {ChannelProperty::scale, 3, Interpolation::linear, {0}, {rest_scale.x, rest_scale.y, rest_scale.z}}};
  const BoundClip clip = bound_clip(def);
  Pose pose = random_pose(dice, *def.skeleton), expected = pose;
  must(sample(clip, 0.05F, pose));

  Transform turned = expected.joint(17), scaled = expected.joint(3);
  turned.rotation = sampled(clip, 0.05F).joint(17).rotation;
  scaled.scale = rest_scale;
  expected.set_joint(17, turned);
  expected.set_joint(3, scaled);
  EXPECT_TRUE(same_pose(pose, expected));
}

TEST(Sample, BlendsByWeightAndMaskAsNlerpDoes) {
  Dice dice(12);
  const ClipDef def = random_clip_def(dice, random_skeleton(dice, 35, 3));
  const BoundClip clip = bound_clip(def);
  const Pose below = random_pose(dice, *def.skeleton);
  Pose above = below;
  must(sample(clip, 0.2F, above));
  std::vector<float> mask(35);
  for (float& factor : mask) factor = clamp(dice.between(-0.5F, 1.5F), 0, 1);

  for_each_vector_target([&] {
    for (const float weight : {1.0F, 0.4F}) {
      Pose by_sampling = below, by_blending = below;
      must(sample(clip, 0.2F, by_sampling, {weight, mask}));
      must(blend_poses(above, by_blending, {weight, mask}));
      for (const Pose* pose : {&by_sampling, &by_blending}) {
        for (int joint = 0; joint < 35; ++joint) {
          const float share = weight * mask[joint];
          const Transform expected = nlerp(below.joint(joint), above.joint(joint), share);
          EXPECT_TRUE(near(to_mat3x4(pose->joint(joint)), to_mat3x4(expected), 1e-5F));
          EXPECT_TRUE(share != 0 || pose->joint(joint) == below.joint(joint));
          EXPECT_TRUE(share != 1 || pose->joint(joint) == above.joint(joint));
        }
        for (int morph = 0; morph < 3; ++morph) {
          EXPECT_NEAR(pose->morph_weights()[morph],
                      lerp(below.morph_weights()[morph], above.morph_weights()[morph], weight), 1e-6F);
        }
      }
    }
  });
}

TEST(Sample, DrivesAnotherSkeletonByName) {
  Dice dice(13);
  const ClipDef def = random_clip_def(dice, random_skeleton(dice, 35, 18));
  const BoundClip own = bound_clip(def);
  const BoundClip other = must(BoundClip::create(own.clip(), reversed(*def.skeleton)));
  const Pose below = random_pose(dice, *def.skeleton);
  const auto reorder = [&](const Pose& pose) {
    Pose result = other.skeleton()->rest_pose();
    for (int joint = 0; joint < 35; ++joint) result.set_joint(35 - joint, pose.joint(joint));
    std::reverse_copy(pose.morph_weights().begin(), pose.morph_weights().end(), result.morph_weights().begin() + 1);
    return result;
  };
  std::vector<float> mask(35), other_mask(36);
  for (int joint = 0; joint < 35; ++joint) mask[joint] = other_mask[35 - joint] = dice.between(0, 1);

  for_each_vector_target([&] {
    for (const auto& [blend, other_blend] : {std::pair<Blend, Blend>{}, {{0.7F, mask}, {0.7F, other_mask}}}) {
      Pose pose = below, other_pose = reorder(below);
      must(sample(own, 0.3F, pose, blend));
      must(sample(other, 0.3F, other_pose, other_blend));
      EXPECT_TRUE(same_pose(other_pose, reorder(pose)));
    }
  });
}

TEST(BoundClip, ToleratesAFewMissingJointsAndNamesMany) {
  Dice dice(14);
  SkeletonDef rig = random_skeleton_def(dice, 8);
  ClipDef def{.name = "walk", .skeleton = must(Skeleton::create(rig))};
  for (int joint = 0; joint < 8; ++joint) {
    def.channels.push_back(
        random_channel(dice, ChannelProperty::rotation, joint, Interpolation::linear, even_times(3)));
  }
  const BoundClip own = bound_clip(def);
  rig.name = "fox.glb";
  rig.joints.resize(4);
  EXPECT_TRUE(same_pose(sampled(must(BoundClip::create(own.clip(), must(Skeleton::create(rig)))), 0), sampled(own, 0)));
  rig.joints.resize(3);
  EXPECT_TRUE(fails_with(BoundClip::create(own.clip(), must(Skeleton::create(rig))), ErrorCode::mismatch,
                         "rig.glb: clip \"walk\" does not fit the skeleton of fox.glb: 5 of its 8 joints are missing "
                         "(joint 3, joint 4, joint 5, ...). Export both from one rig, or retarget the clip."));
}

TEST(Matrices, EqualThePlainProductsToTheBit) {
  for (const int joint_count : {1, 15, 16, 17, 70}) {
    Dice dice(joint_count);
    SkinBindingDef def{.skeleton = random_skeleton(dice, joint_count)};
    const Pose pose = random_pose(dice, *def.skeleton);
    const std::vector<Mat3x4> expected_model = plain_model(*def.skeleton, pose);
    std::vector<Mat3x4> expected_skin;
    for (int slot = 0; slot < 9; ++slot) {
      def.joints.push_back(dice.below(joint_count));
      def.inverse_binds.push_back(to_mat3x4(dice.transform()));
      expected_skin.push_back(expected_model[def.joints.back()] * def.inverse_binds.back());
    }
    for_each_vector_target([&] {
      std::vector<Mat3x4> model(joint_count), skin(9);
      must(local_to_model(*def.skeleton, pose, model));
      must(skin_matrices(*must(SkinBinding::create(def)), model, skin));
      EXPECT_EQ(model, expected_model);
      EXPECT_EQ(skin, expected_skin);
    });
  }
}

TEST(Kernels, WrongSizesAreRefusedAndNothingIsWritten) {
  Dice dice(15);
  const ClipDef def = random_clip_def(dice, random_skeleton(dice, 5));
  const BoundClip clip = bound_clip(def);
  Pose pose = def.skeleton->rest_pose(), small(4);
  std::vector<Mat3x4> four(4);
  const std::vector<float> short_mask(4, 1);
  EXPECT_TRUE(fails_with(sample(clip, 0, small), ErrorCode::mismatch, "has 4 joints"));
  EXPECT_TRUE(fails_with(sample(clip, std::nanf(""), pose), ErrorCode::invalid_argument, "the time"));
  EXPECT_TRUE(fails_with(sample(clip, 0, pose, {1.5F}), ErrorCode::invalid_argument, "the weight"));
  EXPECT_TRUE(fails_with(sample(clip, 0, pose, {1, short_mask}), ErrorCode::mismatch, "joint mask"));
  EXPECT_TRUE(fails_with(blend_poses(small, pose, {}), ErrorCode::mismatch, "has 5 joints"));
  EXPECT_TRUE(fails_with(local_to_model(*def.skeleton, pose, four), ErrorCode::mismatch, "5 are needed"));
  EXPECT_TRUE(fails_with(SkinBinding::create({def.skeleton, {5}}), ErrorCode::invalid_argument, "names joint 5"));
  EXPECT_TRUE(same_pose(pose, def.skeleton->rest_pose()));
  EXPECT_EQ(four, std::vector<Mat3x4>(4));
}

}  // namespace
}  // namespace sinew::test
