// IK and foot placement on the corpus's rigs, over their own clips.
#include "corpus_characters.hpp"
#include "sinew/anim/foot_placement.hpp"
#include "support/math.hpp"

namespace sinew::corpus {
namespace {

const Naming platformer{{"UpperArm.#", "LowerArm.#", "Fist.#", "UpperLeg.#", "LowerLeg.#", "Foot.#", "Foot.#"},
                        {"L", "R"}};

struct Walker : Character {
  bool has_loose_feet = false;

  std::string name_of(int joint) const { return prefab.skeleton->joint_names()[joint]; }
  LimbDef limb(Part first, int side) const {
    return {name_of(joint(first, side)),
            name_of(joint(Part(first + 1), side)),
            name_of(joint(Part(first + 2), side)),
            {},
            has_loose_feet};
  }
  Pose pose_at(int step) const { return pose_in(prefab.clips.at(0), prefab.clips[0]->duration() * step / 16); }
  Frame solved(Controller& controller, int step) const {
    Pose pose = pose_at(step);
    controller.update(0, pose, {});
    return frame_of(*prefab.skeleton, pose);
  }
};

// The last one's armature is scaled by 100, and its feet hang from its root.
std::vector<Walker> walkers() {
  return {{load("characters/Knight.glb", kaykit, {"Walking_A"})},
          {load("characters/mannequiny.glb", godot, {"run"})},
          {load("characters/AnimationLibrary_Godot_Standard.gltf", rigify, {"Walk_Loop"})},
          {load("characters/PlatformerCharacter.glb", platformer, {"CharacterArmature|Walk"}), true}};
}

TEST(IkCorpus, HandsAndEyesMeetTheirTargets) {
  SINEW_SKIP_WITHOUT_SHARED();
  for (const Walker& walker : walkers()) {
    const auto& skeleton = walker.prefab.skeleton;
    const int shoulder = walker.joint(upper_arm, 0), elbow = walker.joint(lower_arm, 0), wrist = walker.joint(hand, 0);
    const LimbDef arm = walker.limb(upper_arm, 0);
    const std::string collar = walker.name_of(skeleton->parents()[shoulder]);
    const auto two_bones = must(make_two_bone_ik({.skeleton = skeleton, .limb = arm}));
    const auto chain = must(make_chain_ik({.skeleton = skeleton, .root = collar, .end = arm.end}));
    const auto aim = must(make_aim_ik({.skeleton = skeleton, .joints = {arm.upper, arm.middle}, .forward = y_axis}));
    for (int step = 0; step < 16; ++step) {
      SCOPED_TRACE(walker.prefab.name + " at step " + std::to_string(step));
      const Frame posed = frame_of(*skeleton, walker.pose_at(step));
      const float reach = length(between(posed, shoulder, elbow)) + length(between(posed, elbow, wrist));
      const Vec3 from = translation_of(posed[shoulder]), way = normalize(Vec3{cos(step), sin(step), 1});
      const Vec3 target = from + way * (0.7F * reach), pole = from - z_axis * reach;
      for (IkController* reaching : {chain.get(), two_bones.get()}) {
        must(reaching->set_goal({.target = target, .pole = pole}));
        EXPECT_TRUE(test::near(translation_of(walker.solved(*reaching, step)[wrist]), target, 1e-4F));
      }
      const Vec3 bent = between(walker.solved(*two_bones, step), shoulder, elbow);
      EXPECT_LT(angle_between(cross(way, bent), cross(way, pole - from)), 0.01F);
      must(aim->set_goal({.target = from + way * 9}));
      const Mat3x4 eye = walker.solved(*aim, step)[elbow];
      EXPECT_LT(angle_between(transform_direction(eye, y_axis), from + way * 9 - translation_of(eye)), 0.001F);
    }
  }
}

TEST(IkCorpus, FeetKeepTheirHeightOverAStepAndKneesTheirSide) {
  SINEW_SKIP_WITHOUT_SHARED();
  for (const Walker& walker : walkers()) {
    const auto& skeleton = walker.prefab.skeleton;
    float ground = 0;
    const auto feet =
        must(FootPlacement::create({.skeleton = skeleton,
                                    .pelvis = walker.name_of(skeleton->parents()[walker.joint(upper_leg, 0)]),
                                    .legs = {walker.limb(upper_leg, 0), walker.limb(upper_leg, 1)},
                                    .ground =
                                        [&](Vec3 from, Vec3) {
                                          return GroundHit{{from.x, from.x > 0 ? ground : -0.04F, from.z}};
                                        },
                                    .smoothing = 0}));
    for (int step = 0; step < 16; ++step) {
      SCOPED_TRACE(walker.prefab.name + " at step " + std::to_string(step));
      ground = step % 2 == 0 ? 0.05F : -0.1F;
      const Frame flat = frame_of(*skeleton, walker.pose_at(step)), placed = walker.solved(*feet, step);
      for (const int side : {0, 1}) {
        const int hip = walker.joint(upper_leg, side), knee = walker.joint(lower_leg, side);
        const int ankle = walker.joint(foot, side);
        const Vec3 was = translation_of(flat[ankle]);
        EXPECT_TRUE(test::near(translation_of(placed[ankle]), was + y_axis * (was.x > 0 ? ground : -0.04F), 1e-3F));
        const Vec3 end_of_shin = transform_point(placed[knee] * inverse(flat[knee]), was);
        EXPECT_TRUE(test::near(translation_of(placed[ankle]), end_of_shin, 1e-3F));
        if (distance(between(placed, hip, ankle), between(flat, hip, ankle)) < 0.01F) continue;
        EXPECT_GT(cross(between(placed, hip, knee), between(placed, knee, ankle)).x, 0);
      }
    }
  }
}

}  // namespace
}  // namespace sinew::corpus
