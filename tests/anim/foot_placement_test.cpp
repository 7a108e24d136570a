#include <limits>

#include "ik_rigs.hpp"
#include "sinew/anim/skin.hpp"

namespace sinew::test {
namespace {

enum LegJoint { hips_joint = 1, left_knee = 3, left_ankle = 4, right_ankle = 7 };

GroundQuery plane_ground(Vec3 point, Vec3 normal) {
  return [=](Vec3 from, Vec3 to) -> std::optional<GroundHit> {
    const float above = dot(from - point, normal), below = dot(to - point, normal);
    if (above < 0 || below > 0) return std::nullopt;
    return GroundHit{lerp(from, to, above / (above - below)), normal};
  };
}

FootPlacementDef feet_def(const std::shared_ptr<const Skeleton>& legs, GroundQuery ground) {
  return {
      .skeleton = legs,
      .pelvis = "hips",
      .legs = {{"left_upper_leg", "left_lower_leg", "left_foot"}, {"right_upper_leg", "right_lower_leg", "right_foot"}},
      .ground = std::move(ground)};
}

/// A step of the given height under the left foot.
GroundQuery step_ground(const float& height) {
  return [&height](Vec3 from, Vec3 /*to*/) { return GroundHit{{from.x, from.x > 0 ? height : 0, from.z}}; };
}

TEST(FootPlacement, SolesLieOnSlopesWhateverTheRigsScale) {
  Dice dice(1);
  for (int round = 0; round < 90; ++round) {
    const float scale = round % 3 == 0 ? 1 : round % 3 == 1 ? 100 : 0.01F, size = dice.between(0.5F, 1);
    const auto legs = two_legs({{}, dice.rotation(), Vec3{1, 1, 1} * scale});
    const Vec3 place = dice.vector(20), normal = normalize(y_axis + dice.vector(0.3F));
    const Vec3 on_ground = place + y_axis * dice.between(-0.2F, 0.2F);
    const Mat3x4 world = to_mat3x4(Transform{place, from_rotation_vector(y_axis * round), Vec3{1, 1, 1} * size});
    const auto feet = must(FootPlacement::create(feet_def(legs, plane_ground(on_ground, normal))));
    must(feet->set_model_to_world(world));
    const std::vector<Mat3x4> rest = plain_model(*legs, legs->rest_pose());
    const std::vector<Mat3x4> model = plain_model(*legs, solved_pose(*feet, *legs));
    for (const int ankle : {left_ankle, right_ankle}) {
      const Mat3x4 moved = world * model[ankle] * inverse(rest[ankle]);
      const Vec3 sole = translation_of(rest[ankle]) - y_axis * 0.1F;
      for (const Vec3 corner : {Vec3{}, z_axis * 0.2F, x_axis * 0.05F}) {
        ASSERT_NEAR(dot(transform_point(moved, sole + corner) - on_ground, normal), 0, 1e-4F) << round;
      }
    }
  }
}

TEST(FootPlacement, ThePelvisGoesWithTheLowerFootAndKneesBendForwards) {
  const auto legs = two_legs();
  for (const float height : {0.3F, -0.3F, 9.F}) {
    const auto feet = must(FootPlacement::create(feet_def(legs, step_ground(height))));
    const std::vector<Mat3x4> model = plain_model(*legs, solved_pose(*feet, *legs));
    EXPECT_TRUE(near(translation_of(model[hips_joint]), {0, 1 + min(height, 0), 0}, 1e-5F));
    EXPECT_TRUE(near(translation_of(model[left_ankle]), {0.1F, 0.1F + min(height, 0.5F), 0}, 1e-5F));
    EXPECT_TRUE(near(translation_of(model[right_ankle]), {-0.1F, 0.1F, 0}, 1e-5F));
    EXPECT_GT(translation_of(model[height > 0 ? left_knee : right_ankle - 1]).z, 0.2F);
  }
}

TEST(FootPlacement, ALiftedFootKeepsItsHeightAndIsNotTilted) {
  const auto legs = two_legs();
  Pose pose = legs->rest_pose();
  pose.set_joint(left_knee, {pose.joint(left_knee).translation, from_rotation_vector(x_axis * 1.5F)});
  const Mat3x4 lifted = plain_model(*legs, pose)[left_ankle];
  must(FootPlacement::create(feet_def(legs, plane_ground({}, {-0.5F, 1, 0}))))->update(0, pose, {});
  EXPECT_TRUE(near(plain_model(*legs, pose)[left_ankle],
                   to_mat3x4(to_mat3(lifted), translation_of(lifted) + y_axis * 0.05F), 1e-4F));
}

TEST(FootPlacement, AFootThatHangsFromTheRootGoesWithItsShin) {
  const auto leg = must(Skeleton::create({.joints = {{"root", -1, {{}, {}, {100, 100, 100}}},
                                                     {"hips", 0, {{0, 0.01F, 0}}},
                                                     {"thigh", 1, {{0.001F, 0, 0}}},
                                                     {"shin", 2, {{0, -0.0045F, 0.001F}}},
                                                     {"foot", 0, {{0.001F, 0.001F, 0}}}}}));
  const LimbDef limb{.upper = "thigh", .middle = "shin", .end = "foot", .end_is_loose = true};
  const std::vector<Mat3x4> rest = plain_model(*leg, leg->rest_pose());
  const auto expect_foot_at = [&](const std::vector<Mat3x4>& model, Vec3 place) {
    EXPECT_TRUE(near(translation_of(model[4]), place, 1e-4F));
    EXPECT_TRUE(near(translation_of(model[3] * inverse(rest[3]) * rest[4]), place, 1e-4F));
  };
  const auto feet = must(FootPlacement::create({leg, "hips", {limb}, plane_ground(y_axis * -0.2F, y_axis)}));
  expect_foot_at(plain_model(*leg, solved_pose(*feet, *leg)), {0.1F, -0.1F, 0});
  const auto kicking = must(make_two_bone_ik({leg, limb}));
  expect_foot_at(reach_for(*kicking, *leg, {.target = {0, 0.5F, 0.4F}}), {0, 0.5F, 0.4F});
  EXPECT_TRUE(
      near(translation_of(plain_model(*leg, solved_pose(*kicking, *leg, {0.5F}))[4]), {0.05F, 0.3F, 0.2F}, 1e-4F));
}

TEST(FootPlacement, FlatMissingOrBrokenGroundChangesNothing) {
  const auto legs = two_legs();
  const float nan = std::numeric_limits<float>::quiet_NaN();
  for (const GroundQuery& ground :
       {plane_ground({}, y_axis), plane_ground(-y_axis, y_axis), plane_ground({}, {nan, 1, 0})}) {
    EXPECT_TRUE(same_pose(solved_pose(*must(FootPlacement::create(feet_def(legs, ground))), *legs), legs->rest_pose()));
  }
}

TEST(FootPlacement, ItEasesOntoNewGroundSavesThatAndComesToRest) {
  const auto legs = two_legs();
  float height = 0;
  FootPlacementDef def = feet_def(legs, step_ground(height));
  def.ground_moves = false;
  const auto feet = must(FootPlacement::create(def)), copy = must(FootPlacement::create(def));
  const auto lift = [&](float dt, float weight = 1) {
    return translation_of(plain_model(*legs, solved_pose(*feet, *legs, {weight}, dt))[left_ankle]).y - 0.1F;
  };
  lift(0);
  height = 0.3F;
  EXPECT_NEAR(lift(0), 0, 1e-5F);
  EXPECT_NEAR(lift(0.025F), 0.1F, 1e-5F);
  EXPECT_FALSE(feet->is_idle());

  const std::vector<std::byte> saved = state_of(*feet);
  ByteReader cut({saved.data(), saved.size() - 1}), whole(saved);
  EXPECT_TRUE(fails_with(copy->restore(cut), ErrorCode::malformed, "cut short"));
  must(copy->restore(whole));
  for (int frame = 0; frame < 60; ++frame) {
    ASSERT_TRUE(same_pose(solved_pose(*copy, *legs, {}, 0.02F), solved_pose(*feet, *legs, {}, 0.02F)));
  }
  EXPECT_TRUE(feet->is_idle());
  EXPECT_NEAR(lift(0, 0.5F), 0.15F, 1e-5F);
  height = 0.1F;
  feet->snap();
  EXPECT_NEAR(lift(0), 0.1F, 1e-5F);
}

TEST(FootPlacement, BadInputIsRefused) {
  const FootPlacementDef good = feet_def(two_legs(), plane_ground({}, y_axis));
  const auto refuses = [&](auto change, const std::string& words) {
    FootPlacementDef def = good;
    change(def);
    return fails_with(FootPlacement::create(def), ErrorCode::invalid_argument, words);
  };
  EXPECT_TRUE(refuses([](auto& def) { def.ground = nullptr; }, "ground query"));
  EXPECT_TRUE(refuses([](auto& def) { def.legs.clear(); }, "one leg"));
  EXPECT_TRUE(refuses([](auto& def) { def.pelvis = "left_foot"; }, "not lie below"));
  EXPECT_TRUE(refuses([](auto& def) { def.max_drop = -1; }, "max_drop"));
  EXPECT_FALSE(must(FootPlacement::create(good))->set_model_to_world(to_mat3x4(diagonal({1, 0, 1}))));
}

// The code in docs/ik.md.
Result<void> kick(Skin& skin, Vec3 ball) {
  const auto leg =
      make_two_bone_ik({.skeleton = skin.skeleton(), .limb = {"left_upper_leg", "left_lower_leg", "left_foot"}});
  if (!leg) return leg.error();
  if (auto set = (*leg)->set_goal({.target = ball, .pole = Vec3{0, 1, 2}}); !set) return set;
  return skin.attach(*leg, {.order = 10, .fade_in = 0.2F});
}

TEST(IkManual, TheFootMeetsTheBall) {
  Skin skin = must(Skin::create({two_legs()}));
  must(kick(skin, {0.1F, 0.4F, 0.5F}));
  must(skin.update(0.25F));
  EXPECT_TRUE(near(translation_of(plain_model(*skin.skeleton(), skin.pose())[left_ankle]), {0.1F, 0.4F, 0.5F}, 1e-5F));
}

}  // namespace
}  // namespace sinew::test
