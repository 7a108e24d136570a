#include <gtest/gtest.h>

#include <limits>

#include "anim/clip_codec.hpp"
#include "rigs.hpp"
#include "support/vector_targets.hpp"

namespace sinew::test {
namespace {

constexpr float default_bound = 0.00025F;

/// The error as CompressionDef defines it, at times that have nothing to do with the keys.
float measured_error(const ClipDef& def, const BoundClip& clip, float probe_distance = 0.03F) {
  const float to_standard = 1.8F / def.compression.rig_size;
  const std::vector<Mat3x4> rest = plain_model(*def.skeleton, def.skeleton->rest_pose());
  float worst = 0;
  for (int index = 0; index <= 211; ++index) {
    const float time = clip.clip()->duration() * static_cast<float>(index) / 211;
    const std::vector<Mat3x4> exact = plain_model(*def.skeleton, exact_pose(def, time));
    const std::vector<Mat3x4> decoded = plain_model(*def.skeleton, sampled(clip, time));
    for (std::size_t joint = 0; joint < rest.size(); ++joint) {
      for (const Vec3 axis : {x_axis, y_axis, z_axis}) {
        const Vec3 probe = axis * (probe_distance / to_standard / length(transform_direction(rest[joint], axis)));
        const float error = distance(transform_point(exact[joint], probe), transform_point(decoded[joint], probe));
        if (!(error * to_standard <= worst)) worst = error * to_standard;
      }
    }
  }
  return worst;
}

ClipDef one_joint_clip(ChannelDef channel) {
  return {.name = "turn",
          .skeleton = must(Skeleton::create({.joints = {{"bone"}}})),
          .channels = {std::move(channel)},
          .compression = {.rig_size = 1.8F}};
}

std::vector<std::byte> bytes_of(const Clip& clip) {
  std::vector<std::byte> bytes;
  ByteWriter writer(bytes);
  write_clip(clip, writer);
  return bytes;
}

TEST(Clip, StaysWithinTheBoundAndReportsItsError) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const ClipDef def = random_clip_def(dice, random_skeleton(dice, 5 + dice.below(60)), seed % 2 == 1);
    const BoundClip clip = bound_clip(def);
    const float error = measured_error(def, clip);
    EXPECT_LE(error, default_bound);
    EXPECT_LE(clip.clip()->error(), default_bound);
    EXPECT_NEAR(error / clip.clip()->error(), 0.9F, 0.14F);
  }
}

TEST(Clip, ALooserBoundGivesASmallerClip) {
  Dice dice(1);
  ClipDef def = random_clip_def(dice, random_skeleton(dice, 40));
  std::size_t last_size = std::numeric_limits<std::size_t>::max();
  for (const float bound : {0.00001F, 0.00025F, 0.005F}) {
    def.compression.max_error = bound;
    const BoundClip clip = bound_clip(def);
    EXPECT_LE(measured_error(def, clip), bound);
    EXPECT_GT(measured_error(def, clip), bound / 2);
    EXPECT_LT(clip.clip()->size_in_bytes(), last_size);
    last_size = clip.clip()->size_in_bytes();
  }
}

TEST(Clip, ABoundFinerThanFloatsGivesTheBestThereIsAndSaysSo) {
  Dice dice(2);
  ClipDef def = random_clip_def(dice, random_skeleton(dice, 8));
  def.compression.max_error = 1e-12F;
  const BoundClip clip = bound_clip(def);
  EXPECT_GT(clip.clip()->error(), 1e-12F);
  EXPECT_LT(measured_error(def, clip), 5e-6F);
}

TEST(Clip, TheBoundScalesWithTheRig) {
  for (const float scale : {100.0F, 0.08F, -1.0F}) {
    SCOPED_TRACE(scale);
    Dice dice(3);
    SkeletonDef rig = random_skeleton_def(dice, 20);
    for (SkeletonJointDef& joint : rig.joints) ++joint.parent;
    rig.joints.insert(rig.joints.begin(), {"armature", -1, {.scale = {scale, scale, scale}}});
    ClipDef def = random_clip_def(dice, must(Skeleton::create(rig)));
    std::erase_if(def.channels, [](const ChannelDef& channel) { return channel.target == 0; });
    def.compression.rig_size = 1.8F * abs(scale);
    const float error = measured_error(def, bound_clip(def));
    EXPECT_LE(error, default_bound);
    EXPECT_GT(error, default_bound / 2);
  }
}

TEST(Clip, AJointThatCarriesMuchIsHeldTighter) {
  Dice dice(4);
  ClipDef def =
      one_joint_clip(random_channel(dice, ChannelProperty::rotation, 0, Interpolation::linear, even_times(30)));
  EXPECT_GT(measured_error(def, bound_clip(def), 0.9F), 10 * default_bound);
  def.compression.joint_reach = {0.9F};
  EXPECT_LE(measured_error(def, bound_clip(def), 0.9F), 3 * default_bound);
}

TEST(Clip, ADeepChainAndALongWalkStayWithinTheBound) {
  Dice dice(5);
  SkeletonDef rope;
  for (int joint = 0; joint < 300; ++joint) rope.joints.push_back({std::to_string(joint), joint - 1, {{0, 0.006F, 0}}});
  ClipDef def{.skeleton = must(Skeleton::create(rope)), .compression = {.rig_size = 1.8F}};
  for (int joint = 0; joint < 300; ++joint) {
    def.channels.push_back(
        random_channel(dice, ChannelProperty::rotation, joint, Interpolation::linear, even_times(4)));
  }
  EXPECT_LE(measured_error(def, bound_clip(def)), default_bound);

  const ClipDef walk = one_joint_clip(
      {ChannelProperty::translation, 0, Interpolation::linear, {0, 70, 200}, {0, 0, 0, 3, 1, 91, 0, 0, 280}});
  EXPECT_LE(measured_error(walk, bound_clip(walk)), default_bound);
}

TEST(Clip, FastTurnsAndWholeSpinsAreSlerped) {
  ChannelDef spin{ChannelProperty::rotation, 0, Interpolation::linear, even_times(9)};
  for (int key = 0; key < 9; ++key) {
    const Quat q = to_quat(AxisAngle{normalize(Vec3{1, 2, 3}), radians(175) * static_cast<float>(key)});
    spin.values.insert(spin.values.end(), {q.x, q.y, q.z, q.w});
  }
  ClipDef def = one_joint_clip(spin);
  def.compression.joint_reach = {3};
  EXPECT_LE(measured_error(def, bound_clip(def), 1), default_bound);
}

TEST(Clip, AStepStaysAStepBesideALinearChannel) {
  Dice dice(6);
  ClipDef def{.skeleton = random_skeleton(dice, 2), .compression = {.rig_size = 1.8F}};
  def.channels = {{ChannelProperty::translation, 0, Interpolation::step, {0, 0.37F, 1}, {0, 0, 0, 1, 0, 0, 2, 0, 0}},
                  {ChannelProperty::translation, 1, Interpolation::linear, {0, 1}, {0, 0, 0, 1, 0, 0}}};
  const BoundClip clip = bound_clip(def);
  const auto x_at = [&](int joint, float time) { return sampled(clip, time).joint(joint).translation.x; };
  EXPECT_EQ(x_at(0, std::nextafter(0.37F, 0.0F)), x_at(0, 0));
  EXPECT_EQ(x_at(0, 0.37F), x_at(0, std::nextafter(1.0F, 0.0F)));
  EXPECT_NEAR(x_at(0, 0.37F), 1, default_bound);
  EXPECT_NEAR(x_at(0, 1), 2, default_bound);
  EXPECT_NEAR(x_at(1, 0.6F), 0.6F, 2 * default_bound);
}

TEST(Clip, AStepThatIsUndoneAtOnceIsAConstant) {
  const BoundClip clip = bound_clip(
      one_joint_clip({ChannelProperty::translation, 0, Interpolation::step, {1, 1, 1}, {2, 0, 0, 5, 0, 0, 2, 0, 0}}));
  for (const float time : {0.0F, 1.0F}) EXPECT_NEAR(sampled(clip, time).joint(0).translation.x, 2, default_bound);
}

/// A rotation spline from `from` to `to` in one second, which leaves along `tangent` and arrives at rest.
ClipDef spline_turn(Vec4 from, Vec4 to, Vec4 tangent = {}) {
  ChannelDef channel{ChannelProperty::rotation, 0, Interpolation::cubic_spline, {0, 1}};
  for (const Vec4 v : {Vec4{}, from, tangent, Vec4{}, to, Vec4{}}) {
    channel.values.insert(channel.values.end(), {v.x, v.y, v.z, v.w});
  }
  return one_joint_clip(channel);
}

TEST(Clip, ARotationSplineThatPassesNearZeroSpinsAsItsSourceDoes) {
  for (const float miss : {0.01F, 0.002F, 0.0003F}) {
    SCOPED_TRACE(miss);
    const ClipDef def = spline_turn({0, 0, 0, 1}, {miss, 0, 0, -1});
    const BoundClip clip = bound_clip(def);
    EXPECT_LE(clip.clip()->error(), default_bound);
    for (int step = -20; step <= 20; ++step) {
      const float time = 0.5F + static_cast<float>(step) * miss / 17;
      const float angle = angle_between(sampled(clip, time).joint(0).rotation, exact_pose(def, time).joint(0).rotation);
      ASSERT_LE(angle * 0.03F, default_bound) << time;
    }
  }
}

TEST(Clip, ARotationSplineThroughZeroDoesNotFlicker) {
  const Vec4 key{0.6F, 0, 0, 0.8F};
  const BoundClip clip = bound_clip(spline_turn(key, key * -2, key * 4));  // Zero at 0.5 s.
  for (const float time : {0.4999F, 0.5F, 0.5001F}) {
    EXPECT_LE(angle_between(sampled(clip, time).joint(0).rotation, to_quat(key)) * 0.03F, default_bound) << time;
  }
}

TEST(Clip, ARotationSplineOfAnyLengthIsFollowed) {
  for (const float size : {1e-5F, 1e6F}) {
    const ClipDef def = spline_turn({0, 0, 0, size}, {0, 0, 0, size}, {3 * size, 0, 0, 0});
    EXPECT_LE(measured_error(def, bound_clip(def)), default_bound) << size;
  }
}

TEST(Clip, ALongSparseSplineStaysWithinTheBound) {
  ClipDef def = one_joint_clip({ChannelProperty::translation,
                                0,
                                Interpolation::cubic_spline,
                                {0, 3600},
                                {0, 0, 0, 0, 0, 0, 0.5F, 0, 0, 0.5F, 0, 0, 0, 0, 0, 0, 0, 0}});
  const BoundClip clip = bound_clip(def);
  EXPECT_LE(clip.clip()->error(), default_bound);
  EXPECT_LE(measured_error(def, clip), default_bound);
}

TEST(Clip, WhatGrowsOrStretchesOnlyBetweenKeysStillCarriesItsError) {
  for (const ChannelProperty property : {ChannelProperty::scale, ChannelProperty::translation}) {
    const bool grows = property == ChannelProperty::scale;
    const Transform unseen{.scale = grows ? Vec3{} : Vec3{1, 1, 1}}, along{.translation = grows ? x_axis : Vec3{}};
    ClipDef def{.skeleton = must(Skeleton::create({.joints = {{"root", -1, unseen}, {"arm", 0}, {"hand", 1, along}}})),
                .compression = {.rig_size = 1.8F}};
    def.channels = {{property, grows ? 0 : 2, Interpolation::cubic_spline, {0, 1}, std::vector<float>(18)},
                    {ChannelProperty::rotation, 1, Interpolation::linear, {0, 1}, {0, 0, 0, 1, 0, 0, 0.5F, 1}}};
    std::fill_n(&def.channels[0].values[6], 3, grows ? 7.0F : 200.0F);
    EXPECT_LE(must(Clip::create(def))->error(), default_bound) << grows;
  }
}

TEST(Clip, HoldsTheNearestKey) {
  const BoundClip late = bound_clip(
      one_joint_clip({ChannelProperty::translation, 0, Interpolation::linear, {1.25F, 2}, {1, 0, 0, 3, 0, 0}}));
  EXPECT_EQ(late.clip()->duration(), 2);
  for (const auto& [time, x] : {std::pair{-5.0F, 1}, {0, 1}, {1.25F, 1}, {2, 3}, {1e30F, 3}}) {
    EXPECT_NEAR(sampled(late, time).joint(0).translation.x, x, default_bound) << time;
  }
  const BoundClip still =
      bound_clip(one_joint_clip({ChannelProperty::translation, 0, Interpolation::linear, {0}, {7, 0, 0}}));
  EXPECT_EQ(still.clip()->duration(), 0);
  EXPECT_NEAR(sampled(still, 1).joint(0).translation.x, 7, default_bound);
}

TEST(Clip, WhatIsScaledAwayStaysAway) {
  const BoundClip clip =
      bound_clip(one_joint_clip({ChannelProperty::scale, 0, Interpolation::linear, {0, 1}, {1, 1, 1, 0, 0, 0}}));
  EXPECT_TRUE(near(sampled(clip, 1).joint(0).scale, Vec3{}, 3e-6F));
}

TEST(Clip, MorphWeightsFollowTheirCurves) {
  Dice dice(7);
  const ClipDef def = random_clip_def(dice, random_skeleton(dice, 0, 40), true);
  const BoundClip clip = bound_clip(def);
  for (int index = 0; index < 100; ++index) {
    const float time = dice.between(0, 0.5F);
    EXPECT_THAT(sampled(clip, time).morph_weights(),
                testing::Pointwise(testing::FloatNear(default_bound / 1.8F), exact_pose(def, time).morph_weights()));
  }
}

TEST(Clip, HasTheSameBytesAndPosesOnEveryVectorTarget) {
  Dice dice(8);
  const ClipDef def = random_clip_def(dice, random_skeleton(dice, 37, 5), true);
  const BoundClip first = bound_clip(def);
  const Pose pose = sampled(first, 0.21F);
  for_each_vector_target([&] {
    EXPECT_TRUE(bytes_of(*must(Clip::create(def))) == bytes_of(*first.clip()));
    EXPECT_TRUE(same_pose(sampled(first, 0.21F), pose));
  });
}

TEST(Clip, BadDefinitionsAreRefusedWithTheCause) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  constexpr auto move = ChannelProperty::translation;
  constexpr auto linear = Interpolation::linear;
  const auto refused = [](const ChannelDef& channel, const std::string& words) {
    return fails_with(Clip::create(one_joint_clip(channel)), ErrorCode::invalid_argument, words);
  };
  EXPECT_TRUE(
      refused({move, 0, linear, {0}, {0, nan, 0}}, "clip \"turn\": the translation of \"bone\": key 0 holds nan"));
  EXPECT_TRUE(refused({move, 0, linear, {nan}, {0, 0, 0}}, "times must be finite"));
  EXPECT_TRUE(refused({move, 0, linear, {1, 0}, {0, 0, 0, 0, 0, 0}}, "in order"));
  EXPECT_TRUE(refused({move, 0, linear, {0, 1}, {0, 0, 0}}, "need 6 floats"));
  EXPECT_TRUE(refused({move, 0, linear, {}, {}}, "no keys"));
  EXPECT_TRUE(refused({move, 1, linear, {0}, {0, 0, 0}}, "joint 1"));
  EXPECT_TRUE(refused({ChannelProperty::rotation, 0, linear, {0}, {0, 0, 0, 0}}, "zero length"));
  EXPECT_TRUE(fails_with(Clip::create(one_joint_clip({move, 0, linear, {3601}, {0, 0, 0}})), ErrorCode::limit_exceeded,
                         "one hour"));

  ClipDef def = one_joint_clip({move, 0, linear, {0}, {0, 0, 0}});
  def.channels.push_back(def.channels[0]);
  EXPECT_TRUE(fails_with(Clip::create(def), ErrorCode::invalid_argument, "more than one channel"));
  def.compression.max_error = 0;
  EXPECT_TRUE(fails_with(Clip::create(def), ErrorCode::invalid_argument, "error bound"));
  EXPECT_TRUE(fails_with(Clip::create({}), ErrorCode::invalid_argument, "no skeleton"));
}

TEST(ClipCodec, ReadsBackTheSameClipOnItsOwnSkeletonOnly) {
  Dice dice(9);
  const ClipDef def = random_clip_def(dice, random_skeleton(dice, 20, 3));
  const BoundClip clip = bound_clip(def);
  const std::vector<std::byte> bytes = bytes_of(*clip.clip());

  ByteReader reader(bytes);
  const std::shared_ptr<const Clip> copy = must(read_clip(reader, def.skeleton));
  EXPECT_EQ(copy->content_hash(), clip.clip()->content_hash());
  EXPECT_TRUE(same_pose(sampled(must(BoundClip::create(copy, def.skeleton)), 0.3F), sampled(clip, 0.3F)));

  ByteReader again(bytes);
  EXPECT_TRUE(fails_with(read_clip(again, random_skeleton(dice, 20, 3)), ErrorCode::mismatch, "another skeleton"));
}

TEST(ClipCodec, DamagedBytesAreRefusedOrHarmless) {
  Dice dice(10);
  const ClipDef def = random_clip_def(dice, random_skeleton(dice, 18, 2));
  const std::vector<std::byte> bytes = bytes_of(*must(Clip::create(def)));
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    ByteReader cut_short({bytes.data(), at});
    ASSERT_TRUE(fails_with(read_clip(cut_short, def.skeleton), ErrorCode::malformed, "cut short"));

    std::vector<std::byte> damaged = bytes;
    damaged[at] ^= static_cast<std::byte>(1 + dice.below(255));
    ByteReader reader(damaged);
    const Result<std::shared_ptr<const Clip>> clip = read_clip(reader, def.skeleton);
    if (!clip) continue;
    const Pose pose = sampled(must(BoundClip::create(*clip, def.skeleton)), dice.between(0, 0.6F));
    for (int joint = 0; joint < pose.joint_count(); ++joint) ASSERT_TRUE(is_finite(pose.joint(joint))) << at;
  }
}

}  // namespace
}  // namespace sinew::test
