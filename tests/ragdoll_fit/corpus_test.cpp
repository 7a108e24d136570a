#include "figures.hpp"
#include "sinew/import/import.hpp"
#include "sound_fall.hpp"
#include "support/shared_files.hpp"

namespace sinew::test {
namespace {

using Pair = std::array<std::string, 2>;

struct Character {
  std::string file;
  Pair knees, elbows;
  bool is_person = true;
  Vec3 forward = z_axis;  ///< In the bind pose.
};

Character named_by_side(const char* file, const std::string& knee, const std::string& elbow, const Pair& sides) {
  return {file, {knee + sides[0], knee + sides[1]}, {elbow + sides[0], elbow + sides[1]}};
}

std::vector<Character> corpus_characters() {
  return {named_by_side("AnimationLibrary_Godot_Standard.gltf", "DEF-shin", "DEF-forearm", {".L", ".R"}),
          {"CesiumMan.glb", {"joint#15", "joint#19"}, {"joint#7", "joint#10"}, true, x_axis},
          {"Fox.glb", {"b_LeftLeg02_016", "b_RightLeg02_020"}, {"b_LeftForeArm_010", "b_RightForeArm_07"}, false},
          named_by_side("Knight.glb", "lowerleg", "lowerarm", {".l", ".r"}),
          named_by_side("Mage.glb", "lowerleg", "lowerarm", {".l", ".r"}),
          named_by_side("PlatformerCharacter.glb", "LowerLeg", "LowerArm", {".L", ".R"}),
          named_by_side("RiggedFigure.glb", "leg_joint_", "arm_joint_", {"L_2", "R_2"}),
          named_by_side("RobotExpressive.glb", "LowerLeg", "LowerArm", {".L", ".R"}),
          named_by_side("human-addon-animations.glb", "calf", "lowerarm", {"_l", "_r"}),
          named_by_side("human-female.glb", "calf", "lowerarm", {"_l", "_r"}),
          named_by_side("human-male.glb", "calf", "lowerarm", {"_l", "_r"}),
          named_by_side("mannequiny.glb", "calf", "lowerarm", {".l", ".r"})};
}

// How far a shin is folded, from the joints that are shown and not from the limits. Negative is backwards.
float fold_of_knee(const Skeleton& skeleton, const Pose& pose, const RagdollDescription& description,
                   const std::string& knee, Vec3 forward) {
  const auto foot =
      std::ranges::find(description.parts, part_of(description, knee) - description.parts.data(), &RagdollPart::parent);
  const int hip = *skeleton.find_joint(parent_of(description, knee)), middle = *skeleton.find_joint(knee);
  const std::vector<Mat3x4> bind = model_matrices(skeleton, skeleton.bind_pose()), now = model_matrices(skeleton, pose);
  const Quat turn = to_rigid_transform(now[hip]).rotation * inverse(to_rigid_transform(bind[hip]).rotation);
  const Vec3 thigh = normalize(translation_of(now[middle]) - translation_of(now[hip]));
  const Vec3 shin = normalize(translation_of(now[*skeleton.find_joint(foot->joint)]) - translation_of(now[middle]));
  return atan2(dot(cross(thigh, shin), rotate(turn, cross(y_axis, forward))), dot(thigh, shin));
}

void expect_a_ragdoll(const std::filesystem::path& folder, const Character& character) {
  const Prefab model = must(import_prefab(folder / character.file, {.decode_textures = false})).prefab;
  const RagdollDescription description = must(fit_ragdoll(model));
  EXPECT_GE(description.parts.size(), 11U);
  EXPECT_LE(description.parts.size(), 24U);
  EXPECT_GT(dot(description.forward, character.forward), 0.95F);
  EXPECT_EQ(description.forward.y, 0);
  for (const std::string& joint : {character.knees[0], character.knees[1], character.elbows[0], character.elbows[1]}) {
    const RagdollPart* part = part_of(description, joint);
    ASSERT_NE(part, nullptr) << joint;
    EXPECT_GT(part->parent, 0) << joint;
    EXPECT_GT(degrees(part->link.twist.low), -10) << joint;
    EXPECT_GT(degrees(part->link.twist.high), 60) << joint;
  }
  for (const RagdollPart& part : std::span(description.parts).subspan(1)) {
    const float ratio = part.mass_share / description.parts[part.parent].mass_share;
    EXPECT_LT(max(ratio, 1 / ratio), 4.01F) << part.joint;
  }
  for (std::uint32_t seed = 0; seed < 4; ++seed) {
    SCOPED_TRACE(seed);
    StairFall fall(model, description, seed == 0 ? Push{} : random_push(model, seed));
    expect_a_sound_fall(fall.run());
    if (!character.is_person) continue;
    for (const std::string& knee : character.knees) {
      EXPECT_GT(degrees(fold_of_knee(*model.skeleton, fall.skin.pose(), description, knee, character.forward)), -10)
          << knee;
    }
  }
}

class CorpusRagdoll : public testing::TestWithParam<std::size_t> {};

TEST_P(CorpusRagdoll, FallsDownTheStairsAndSleeps) {
  SINEW_SKIP_WITHOUT_SHARED();
  expect_a_ragdoll(shared_file("corpus/characters"), corpus_characters()[GetParam()]);
}

std::string character_name(const testing::TestParamInfo<std::size_t>& info) {
  std::string name = std::filesystem::path(corpus_characters()[info.param].file).stem().string();
  std::ranges::replace(name, '-', '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(Characters, CorpusRagdoll, testing::Range(std::size_t{0}, corpus_characters().size()),
                         character_name);

TEST(MannequinRagdoll, FallsDownTheStairsAndSleeps) {
  expect_a_ragdoll(SINEW_SOURCE_DIR "/assets",
                   {"mannequin.glb", {"left_lower_leg", "right_lower_leg"}, {"left_lower_arm", "right_lower_arm"}});
}

}  // namespace
}  // namespace sinew::test
