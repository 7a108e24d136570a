// Retargeting between the corpus's rigs. The joints are named here, and soles are measured on the targets' meshes, so
// nothing rests on the recognition that is being tested.
#include "sinew/anim/kernels.hpp"
#include "sinew/anim/retarget.hpp"
#include "sinew/import/import.hpp"
#include "support/results.hpp"
#include "support/shared_files.hpp"

namespace sinew::retarget_corpus {
namespace {

using test::must;

enum Part { upper_arm, lower_arm, hand, upper_leg, lower_leg, foot, toes };

// `#` stands for the side.
struct Naming {
  std::array<std::string, 7> parts;
  std::array<std::string, 2> sides;
};
const Naming rigify{
    {"DEF-upper_arm.#", "DEF-forearm.#", "DEF-hand.#", "DEF-thigh.#", "DEF-shin.#", "DEF-foot.#", "DEF-toe.#"},
    {"L", "R"}};
const Naming unreal{{"upperarm_#", "lowerarm_#", "hand_#", "thigh_#", "calf_#", "foot_#", "ball_#"}, {"l", "r"}};
const Naming godot{{"upperarm.#", "lowerarm.#", "hand.#", "thigh.#", "calf.#", "foot.#", "ball.#"}, {"l", "r"}};
const Naming kaykit{{"upperarm.#", "lowerarm.#", "hand.#", "upperleg.#", "lowerleg.#", "foot.#", "toes.#"}, {"l", "r"}};
const Naming cmu{{"#Arm", "#ForeArm", "#Hand", "#UpLeg", "#Leg", "#Foot", "#ToeBase"}, {"Left", "Right"}};
const Naming poser{{"#Shoulder", "#Elbow", "#Wrist", "#Hip", "#Knee", "#Ankle", "#Toe"}, {"Left", "Right"}};

struct Character {
  Prefab prefab;
  Naming naming;

  int joint(Part part, int side) const {
    std::string name = naming.parts[part];
    return prefab.skeleton->find_joint(name.replace(name.find('#'), 1, naming.sides[side])).value();
  }
};

// With no names, it keeps no clip.
Character load(const std::string& file, const Naming& naming, const std::vector<std::string>& clips = {}) {
  ImportDef def{.decode_textures = false};
  def.keep_clip = [&](int, std::string_view name) {
    return file.ends_with(".bvh") || std::ranges::count(clips, name) > 0;
  };
  Prefab prefab = must(import_prefab(test::shared_file("corpus/" + file), def)).prefab;
  EXPECT_GE(prefab.clips.size(), clips.size());
  return {std::move(prefab), naming};
}

using Frame = std::vector<Mat3x4>;
constexpr float frame_time = 1.0F / 53;  // Between the keys of sources and results alike.

Frame frame_of(const Skeleton& skeleton, const Pose& pose) {
  Frame model(skeleton.joint_count());
  must(local_to_model(skeleton, pose, model));
  return model;
}

std::vector<Frame> play(const std::shared_ptr<const Clip>& clip) {
  const BoundClip bound = must(BoundClip::create(clip, clip->skeleton()));
  std::vector<Frame> frames;
  Pose pose = clip->skeleton()->rest_pose();
  for (float step = 0; step * frame_time <= clip->duration(); ++step) {
    must(sample(bound, step * frame_time, pose));
    frames.push_back(frame_of(*clip->skeleton(), pose));
  }
  return frames;
}

Vec3 between(const Frame& frame, int from, int to) { return translation_of(frame[to]) - translation_of(frame[from]); }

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

// The vertices of one foot that are near the floor in the bind pose.
class Sole {
 public:
  Sole(const Character& character, int side) : prefab_(character.prefab) {
    const Frame bind = frame_of(*prefab_.skeleton, prefab_.skeleton->bind_pose());
    for (const PrefabPart& part : prefab_.parts) {
      for (int vertex = 0; part.binding >= 0 && vertex < part.mesh->vertex_count(); ++vertex) {
        const Vec3 at = place(part, vertex, bind);
        if (at.y < 0.03F && (at.x > 0) == (side == 0)) vertices_.emplace_back(&part, vertex);
      }
    }
  }

  float height(const Frame& frame) const {
    float lowest = 1e9F;
    for (const auto& [part, vertex] : vertices_) lowest = min(lowest, place(*part, vertex, frame).y);
    return lowest;
  }

 private:
  Vec3 place(const PrefabPart& part, int vertex, const Frame& frame) const {
    const MeshDef& mesh = part.mesh->data();
    const SkinBinding& binding = *prefab_.bindings[part.binding];
    Vec3 at;
    for (int i = vertex * mesh.influence_count; i < (vertex + 1) * mesh.influence_count; ++i) {
      const Vec3 local = transform_point(binding.inverse_binds()[mesh.slots[i]], mesh.positions[vertex]);
      at += transform_point(frame[binding.joints()[mesh.slots[i]]], local) * mesh.weights[i];
    }
    return at;
  }

  const Prefab& prefab_;
  std::vector<std::pair<const PrefabPart*, int>> vertices_;
};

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
  const Character source =
      load("characters/human-addon-animations.glb", unreal, {"Backflip", "Fighting Left Jab", "Jumping Jacks"});
  expect_drives(source, load("characters/human-male.glb", unreal));
  expect_drives(source, load("characters/human-female.glb", unreal));
}

TEST(RetargetCorpus, AnimationLibraryDrivesOtherRigs) {
  SINEW_SKIP_WITHOUT_SHARED();
  expect_drives_other_rigs(load("characters/AnimationLibrary_Godot_Standard.gltf", rigify,
                                {"Dance_Loop", "Jump_Land", "Punch_Cross", "Sword_Attack_RM", "Walk_Loop"}));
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
}  // namespace sinew::retarget_corpus
