// The exact poses of clips that are not compressed.
#pragma once

#include "anim/compress/curve.hpp"
#include "gltf_file.hpp"

namespace sinew::test {

inline Pose exact_pose(const ClipDef& clip, float time) {
  must(check_clip_def(clip));
  Pose pose = clip.skeleton->rest_pose();
  for (const ChannelDef& channel : clip.channels) {
    const Curve curve(channel);
    write_value(curve, curve.at(time), pose);
  }
  return pose;
}

/// Compares joints and morphs by name, at times that miss the jumps of a test's clips.
inline testing::AssertionResult have_same_poses(const ClipDef& actual, const ClipDef& expected, float tolerance) {
  const Skeleton& skeleton = *expected.skeleton;
  for (int step = 0; step <= 100; ++step) {
    const float time = step == 0 ? 0 : (step + 0.37F) / 100 * expected.duration;
    const Pose a = exact_pose(actual, time), b = exact_pose(expected, time);
    for (int joint = 0; const std::string& name : skeleton.joint_names()) {
      const Transform found = a.joint(actual.skeleton->find_joint(name).value());
      testing::AssertionResult same = near(to_mat3x4(found), to_mat3x4(b.joint(joint++)), tolerance);
      if (!same) return same << " for " << name << " at " << time;
    }
    for (int morph = 0; const std::string& name : skeleton.morph_names()) {
      const float found = a.morph_weights()[actual.skeleton->find_morph(name).value()];
      if (abs(found - b.morph_weights()[morph++]) <= tolerance) continue;
      return testing::AssertionFailure() << name << " is " << found << " at " << time;
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace sinew::test
