// Seeded skeletons and clips, and a plain evaluator that shares no code with the compressor.
#pragma once

#include <algorithm>
#include <cmath>
#include <random>
#include <string>
#include <vector>

#include "sinew/anim/kernels.hpp"
#include "support/math.hpp"
#include "support/results.hpp"

namespace sinew::test {

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  float between(float low, float high) { return lerp(low, high, static_cast<float>(engine_() >> 8) / (1 << 24)); }
  int below(int limit) { return static_cast<int>(engine_() % limit); }
  Vec3 vector(float size) { return {between(-size, size), between(-size, size), between(-size, size)}; }
  Quat rotation() { return to_quat(Vec4{between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)}); }
  Transform transform() { return {vector(0.15F), rotation(), Vec3{1, 1, 1} + vector(0.05F)}; }

 private:
  std::mt19937 engine_;
};

inline SkeletonDef random_skeleton_def(Dice& dice, int joint_count, int morph_count = 0) {
  SkeletonDef def{.name = "rig.glb"};
  for (int joint = 0; joint < joint_count; ++joint) {
    def.joints.push_back({"joint " + std::to_string(joint), dice.below(3) > 0 ? joint - 1 : dice.below(joint + 1) - 1,
                          dice.transform()});
  }
  for (int morph = 0; morph < morph_count; ++morph) {
    def.morphs.push_back({"morph " + std::to_string(morph), dice.between(0, 1)});
  }
  return def;
}

inline std::shared_ptr<const Skeleton> random_skeleton(Dice& dice, int joint_count, int morph_count = 0) {
  return must(Skeleton::create(random_skeleton_def(dice, joint_count, morph_count)));
}

inline int value_size(ChannelProperty property) {
  return property == ChannelProperty::rotation ? 4 : property == ChannelProperty::morph_weight ? 1 : 3;
}

/// A random walk. Rotation keys have random signs and lengths, unless they are a spline's.
inline ChannelDef random_channel(Dice& dice, ChannelProperty property, int target, Interpolation interpolation,
                                 const std::vector<float>& times) {
  ChannelDef channel{property, target, interpolation, times};
  const bool cubic = interpolation == Interpolation::cubic_spline;
  const auto push = [&](Vec4 value) {
    const float parts[] = {value.x, value.y, value.z, value.w};
    channel.values.insert(channel.values.end(), parts, parts + value_size(property));
  };
  Transform walk = dice.transform();
  for (std::size_t key = 0; key < times.size(); ++key) {
    walk = {walk.translation + dice.vector(0.02F), from_rotation_vector(dice.vector(0.3F)) * walk.rotation,
            walk.scale + dice.vector(0.02F)};
    const float length = cubic ? 1 : dice.between(0.5F, 2) * (dice.below(2) == 0 ? -1.0F : 1.0F);
    if (cubic) push(to_vec4(dice.vector(0.5F), 0));
    push(property == ChannelProperty::rotation
             ? to_vec4(walk.rotation) * length
             : to_vec4(property == ChannelProperty::scale ? walk.scale : walk.translation, 0));
    if (cubic) push(to_vec4(dice.vector(0.5F), 0));
  }
  return channel;
}

inline std::vector<float> even_times(int count) {
  std::vector<float> times(count);
  for (int key = 0; key < count; ++key) times[key] = static_cast<float>(key) / 30;
  return times;
}

/// Animates most rotations and some of the rest: linearly at 30 Hz, or if `mixed` in every mode at any times.
inline ClipDef random_clip_def(Dice& dice, const std::shared_ptr<const Skeleton>& skeleton, bool mixed = false,
                               const std::string& name = "walk") {
  ClipDef def{.name = name, .skeleton = skeleton, .compression = {.rig_size = 1.8F}};
  const auto add = [&](ChannelProperty property, int target, int percent) {
    if (dice.below(100) >= percent) return;
    std::vector<float> times = even_times(mixed ? 1 + dice.below(5) : 16);
    if (mixed) {
      for (float& time : times) time = dice.between(0, 0.5F);
      std::sort(times.begin(), times.end());
    }
    const auto interpolation = mixed ? static_cast<Interpolation>(dice.below(3)) : Interpolation::linear;
    def.channels.push_back(random_channel(dice, property, target, interpolation, times));
  };
  for (int joint = 0; joint < skeleton->joint_count(); ++joint) {
    add(ChannelProperty::rotation, joint, 85);
    add(ChannelProperty::translation, joint, 30);
    add(ChannelProperty::scale, joint, 10);
  }
  for (int morph = 0; morph < skeleton->morph_count(); ++morph) add(ChannelProperty::morph_weight, morph, 70);
  return def;
}

/// By the formulas in appendix C of the glTF specification.
inline Vec4 exact_value(const ChannelDef& channel, float time) {
  const bool cubic = channel.interpolation == Interpolation::cubic_spline;
  const bool rotation = channel.property == ChannelProperty::rotation;
  const auto element = [&](std::size_t key, int offset = 0) {
    float parts[4] = {};
    const int size = value_size(channel.property);
    std::copy_n(&channel.values[(cubic ? 3 * key + 1 + offset : key) * size], size, parts);
    return Vec4{parts[0], parts[1], parts[2], parts[3]};
  };
  const std::vector<float>& times = channel.times;
  const std::size_t next = std::upper_bound(times.begin(), times.end(), time) - times.begin();
  if (next == 0) return element(0);
  if (next == times.size() || channel.interpolation == Interpolation::step) return element(next - 1);

  Vec4 a = element(next - 1), b = element(next);
  const float span = times[next] - times[next - 1], t = (time - times[next - 1]) / span;
  if (cubic) {
    return a * (2 * t * t * t - 3 * t * t + 1) + element(next - 1, 1) * (span * (t * t * t - 2 * t * t + t)) +
           b * (3 * t * t - 2 * t * t * t) + element(next, -1) * (span * (t * t * t - t * t));
  }
  if (!rotation) return a * (1 - t) + b * t;
  a = a / length(a);
  b = b / (dot(a, b) < 0 ? -length(b) : length(b));
  const float angle = 2 * std::atan2(length(a - b), length(a + b));
  return angle < 1e-6F ? a : a * std::sin(angle * (1 - t)) + b * std::sin(angle * t);
}

inline Pose exact_pose(const ClipDef& def, float time) {
  Pose pose = def.skeleton->rest_pose();
  for (const ChannelDef& channel : def.channels) {
    const Vec4 value = exact_value(channel, time);
    if (channel.property == ChannelProperty::morph_weight) {
      pose.morph_weights()[channel.target] = value.x;
      continue;
    }
    Transform joint = pose.joint(channel.target);
    if (channel.property == ChannelProperty::rotation) joint.rotation = to_quat(value);
    if (channel.property == ChannelProperty::translation) joint.translation = xyz(value);
    if (channel.property == ChannelProperty::scale) joint.scale = xyz(value);
    pose.set_joint(channel.target, joint);
  }
  return pose;
}

inline std::vector<Mat3x4> plain_model(const Skeleton& skeleton, const Pose& pose) {
  std::vector<Mat3x4> model;
  for (const int parent : skeleton.parents()) {
    model.push_back((parent < 0 ? Mat3x4{} : model[parent]) * to_mat3x4(pose.joint(static_cast<int>(model.size()))));
  }
  return model;
}

inline BoundClip bound_clip(const ClipDef& def) {
  return must(BoundClip::create(must(Clip::create(def)), def.skeleton));
}

inline Pose sampled(const BoundClip& clip, float time) {
  Pose pose = clip.skeleton()->rest_pose();
  must(sample(clip, time, pose));
  return pose;
}

inline testing::AssertionResult same_pose(const Pose& a, const Pose& b) {
  for (int joint = 0; joint < a.joint_count(); ++joint) {
    if (!(a.joint(joint) == b.joint(joint))) return testing::AssertionFailure() << "joint " << joint << " differs";
  }
  if (std::ranges::equal(a.morph_weights(), b.morph_weights())) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the morph weights differ";
}

}  // namespace sinew::test
