// Retargeting between the corpus's rigs.
#include "corpus_characters.hpp"
#include "sinew/anim/retarget.hpp"

namespace sinew::corpus {
namespace {

// As a share of each bone's length. Joints above the thighs travel, and those outside the body are controls.
float worst_stretch(const Character& target, std::span<const Frame> frames) {
  const Skeleton& skeleton = *target.prefab.skeleton;
  const Frame rest = frame_of(skeleton, skeleton.rest_pose());
  std::vector<bool> in_body(rest.size());
  in_body[skeleton.parents()[target.joint(upper_leg, 0)]] = true;
  float worst = 0;
  for (int joint = 0; joint < skeleton.joint_count(); ++joint) {
    const int parent = skeleton.parents()[joint];
    if (parent < 0 || !in_body[parent]) continue;
    in_body[joint] = true;
    const float own = length(between(rest, parent, joint));
    for (const Frame& frame : frames)
      worst = max(worst, abs(length(between(frame, parent, joint)) - own) / max(own, 1e-3F));
  }
  return worst;
}

float worst_limb_angle(const Character& source, std::span<const Frame> from, const Character& target,
                       std::span<const Frame> to) {
  float worst = 0;
  for (const int side : {0, 1}) {
    for (const auto& [near, far] :
         {std::pair{upper_arm, lower_arm}, {lower_arm, hand}, {upper_leg, lower_leg}, {lower_leg, foot}}) {
      const int ends[] = {source.joint(near, side), source.joint(far, side), target.joint(near, side),
                          target.joint(far, side)};
      for (std::size_t i = 0; i < from.size(); ++i) {
        worst = max(worst, angle_between(between(from[i], ends[0], ends[1]), between(to[i], ends[2], ends[3])));
      }
    }
  }
  return degrees(worst);
}

// The runs of frames in which a joint of the source's foot is within 3 cm of its standing height, tilts less than 40
// degrees, moves at under 15 cm a second, and stays within 2 cm of where it landed.
std::vector<std::pair<int, int>> stances(std::span<const Frame> frames, int joint, float floor, const Mat3x4& bind) {
  const auto at = [&](int i) { return translation_of(frames[i][joint]); };
  std::vector<std::pair<int, int>> runs;
  for (int i = 1; i + 1 < std::ssize(frames); ++i) {
    if (abs(at(i).y - floor) > 0.03F || distance(at(i - 1), at(i + 1)) > 0.15F * 2 * frame_time) continue;
    if (transform_direction(frames[i][joint] * inverse(bind), y_axis).y < cos(radians(40))) continue;
    if (runs.empty() || runs.back().second != i - 1 || distance(at(i), at(runs.back().first)) > 0.02F)
      runs.emplace_back(i, i);
    runs.back().second = i;
  }
  std::erase_if(runs, [](const auto& run) { return run.second - run.first < 4; });
  return runs;
}

float standing_height(const Character& source, std::span<const Frame> frames, int joint) {
  const Skeleton& skeleton = *source.prefab.skeleton;
  if (!source.prefab.parts.empty()) return translation_of(frame_of(skeleton, skeleton.bind_pose())[joint]).y;
  std::vector<float> heights;
  for (const Frame& frame : frames) heights.push_back(translation_of(frame[joint]).y);
  std::ranges::sort(heights);
  return heights[heights.size() / 4];
}

struct Footing {
  float gap = 0, slide = 0;
  int stances = 0;
};

Footing measure_footing(const Character& source, std::span<const Frame> from, const Character& target,
                        std::span<const Frame> to) {
  const Frame bind = frame_of(*target.prefab.skeleton, target.prefab.skeleton->bind_pose());
  const Frame source_bind = frame_of(*source.prefab.skeleton, source.prefab.skeleton->bind_pose());
  Footing worst;
  for (const int side : {0, 1}) {
    const Sole sole(target, side);
    for (const Part part : {foot, toes}) {
      const int joint = target.joint(part, side), watched = source.joint(part, side);
      const Vec3 under = transform_point(inverse(bind[joint]), translation_of(bind[joint]) * Vec3{1, 0, 1});
      for (const auto& [first, last] :
           stances(from, watched, standing_height(source, from, watched), source_bind[watched])) {
        ++worst.stances;
        for (int i = first; i <= last; ++i) {
          const Vec3 moved = transform_point(to[i][joint], under) - transform_point(to[first][joint], under);
          worst.slide = max(worst.slide, length(moved * Vec3{1, 0, 1}));
          worst.gap = max(worst.gap, abs(sole.height(to[i])));
        }
      }
    }
  }
  return worst;
}

// How much more sharply a knee changes its step from one frame to the next than it did near that time without locking.
float worst_knee_jerk(const Character& target, std::span<const Frame> loose, std::span<const Frame> locked) {
  float worst = 0;
  for (const int knee : {target.joint(lower_leg, 0), target.joint(lower_leg, 1)}) {
    const auto jerk = [&](std::span<const Frame> frames, int middle) {
      const int i = std::clamp(middle, 1, static_cast<int>(frames.size()) - 2);
      return length(translation_of(frames[i - 1][knee]) - translation_of(frames[i][knee]) * 2 +
                    translation_of(frames[i + 1][knee]));
    };
    for (int i = 2; i + 1 < std::ssize(locked); ++i) {  // A take may cut from a T-pose in its first frame.
      worst = max(worst, jerk(locked, i) - max(jerk(loose, i), max(jerk(loose, i - 1), jerk(loose, i + 1))));
    }
  }
  return worst;
}

// How far a knee or a foot jumps as the clip starts again.
float loop_gap(const Character& target, const std::shared_ptr<const Clip>& clip) {
  const Frame first = frame_of(*clip->skeleton(), pose_in(clip, 0));
  const Frame last = frame_of(*clip->skeleton(), pose_in(clip, clip->duration()));
  float worst = 0;
  for (const Part part : {lower_leg, foot}) {
    for (const int joint : {target.joint(part, 0), target.joint(part, 1)}) {
      worst = max(worst, distance(translation_of(first[joint]), translation_of(last[joint])));
    }
  }
  return worst;
}

std::vector<std::shared_ptr<const Clip>> with_locked_feet(const Prefab& library, const Prefab& hero) {
  RetargetDef def{.lock_feet = true};
  for (const PrefabPart& part : hero.parts) {
    if (part.binding >= 0) def.meshes.push_back({part.mesh, hero.bindings[part.binding]});
  }
  const auto clips = retarget_clips(library.clips, hero.skeleton, def);
  return must(clips);
}

void expect_drives(const Character& source, const Character& target) {
  const auto loose = must(retarget_clips(source.prefab.clips, target.prefab.skeleton));
  const auto locked = with_locked_feet(source.prefab, target.prefab);
  int stance_count = 0;
  for (std::size_t i = 0; i < loose.size(); ++i) {
    SCOPED_TRACE(loose[i]->name() + " on " + target.prefab.name);
    const std::vector<Frame> from = play(source.prefab.clips[i]), to = play(loose[i]), held = play(locked[i]);
    const Footing footing = measure_footing(source, from, target, held);
    EXPECT_LT(max(worst_stretch(target, to), worst_stretch(target, held)), 0.01F);
    EXPECT_LT(worst_limb_angle(source, from, target, to), 5);
    EXPECT_LT(footing.gap, 0.02F);
    EXPECT_LT(footing.slide, 0.02F);
    EXPECT_LT(worst_knee_jerk(target, to, held), 0.035F);
    if (loose[i]->name().ends_with("_Loop")) {
      EXPECT_LT(loop_gap(target, locked[i]), loop_gap(target, loose[i]) + 0.005F);
    }
    stance_count += footing.stances;
  }
  EXPECT_GT(stance_count, 3);
}

void expect_drives_other_rigs(const Character& source) {
  expect_drives(source, load("characters/mannequiny.glb", godot));
  expect_drives(source, load("characters/human-male.glb", unreal));
  expect_drives(source, load("characters/Knight.glb", kaykit));
}

TEST(RetargetCorpus, OneRigDrivesOtherProportions) {
  SINEW_SKIP_WITHOUT_SHARED();
  const Character source = load("characters/human-addon-animations.glb", unreal,
                                {"Backflip", "Dance Body Roll", "Fighting Left Jab", "Jumping Jacks"});
  expect_drives(source, load("characters/human-male.glb", unreal));
  expect_drives(source, load("characters/human-female.glb", unreal));
}

TEST(RetargetCorpus, AnimationLibraryDrivesOtherRigs) {
  SINEW_SKIP_WITHOUT_SHARED();
  expect_drives_other_rigs(
      load("characters/AnimationLibrary_Godot_Standard.gltf", rigify,
           {"Dance_Loop", "Jump_Land", "Punch_Cross", "Sword_Attack", "Sword_Attack_RM", "Walk_Loop"}));
}

TEST(RetargetCorpus, MotionCaptureDrivesOtherRigs) {
  SINEW_SKIP_WITHOUT_SHARED();
  expect_drives_other_rigs(load("mocap/01_01.bvh", cmu));
  expect_drives_other_rigs(load("mocap/131_01.bvh", poser));
  expect_drives_other_rigs(load("mocap/131_03.bvh", poser));
}

TEST(RetargetCorpus, EveryBipedIsRecognisedAndTheFoxIsNot) {
  SINEW_SKIP_WITHOUT_SHARED();
  for (const std::string name : {"CesiumMan", "RiggedFigure", "RobotExpressive", "PlatformerCharacter", "Mage"}) {
    SCOPED_TRACE(name);
    const auto skeleton = load("characters/" + name + ".glb", {}).prefab.skeleton;
    const Humanoid body = must(find_humanoid(*skeleton));
    const Frame bind = frame_of(*skeleton, skeleton->bind_pose());
    const auto& [left, right] = body.sides;
    const Vec3 leftward = name == "CesiumMan" ? -z_axis : x_axis;
    EXPECT_GT(dot(between(bind, right.arm.end, left.arm.end), leftward),
              length(between(bind, right.arm.upper, left.arm.upper)));
    EXPECT_LT(between(bind, left.leg.lower, left.leg.end).y, 0);
    ASSERT_GE(body.head, 0);
    EXPECT_GT(between(bind, left.arm.upper, body.head).y, 0);
  }
  const auto fox = load("characters/Fox.glb", {}).prefab.skeleton;
  EXPECT_TRUE(test::fails_with(find_humanoid(*fox), ErrorCode::mismatch, "Fox.glb is not a humanoid"));
}

}  // namespace
}  // namespace sinew::corpus
