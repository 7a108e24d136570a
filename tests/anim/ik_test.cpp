#include <limits>

#include "ik_rigs.hpp"
#include "sinew/anim/skin.hpp"
#include "support/counting_allocator.hpp"

namespace sinew::test {
namespace {

const Vec3 armature_scales[] = {{1, 1, 1}, {100, 100, 100}, {0.01F, 0.01F, 0.01F}, {1, 2.5F, 0.6F}, {-1, 1, 1}};

/// An armature, and below it bones of about 0.4 that are turned at random.
std::shared_ptr<const Skeleton> crooked_line(Dice& dice, int joint_count, Vec3 scale, float inner_scale = 0) {
  std::vector<Transform> locals{{dice.vector(1) * scale, dice.rotation(), scale}};
  while (std::ssize(locals) < joint_count) {
    locals.push_back({y_axis * dice.between(0.3F, 0.5F), from_rotation_vector(dice.vector(0.8F)),
                      Vec3{1, 1, 1} + dice.vector(inner_scale)});
  }
  return joint_line(locals);
}

/// Where the last joint goes when the joints in `turned` are turned at random: a target that is surely in reach.
Vec3 reachable_point(Dice& dice, const Skeleton& skeleton, const std::vector<int>& turned, Vec3 axis = {}) {
  Pose pose = skeleton.rest_pose();
  for (const int joint : turned) {
    Transform local = pose.joint(joint);
    const Vec3 turn = joint != turned[0] && axis != Vec3{} ? axis * dice.between(0, 1.2F) : dice.vector(0.6F);
    local.rotation = joint == turned[0] ? dice.rotation() : local.rotation * from_rotation_vector(turn);
    pose.set_joint(joint, local);
  }
  return translation_of(plain_model(skeleton, pose).back());
}

/// From the origin down to (0, -2, 0), with the knee `bend` towards +Z.
std::shared_ptr<const Skeleton> plain_leg(float bend) { return joint_line({{}, {{0, -1, bend}}, {{0, -1, -bend}}}); }

std::shared_ptr<IkController> leg_ik(const std::shared_ptr<const Skeleton>& leg, float softness = 0) {
  return must(make_two_bone_ik({.skeleton = leg, .limb = {"0", "1", "2"}, .softness = softness}));
}

/// The furthest that any joint's matrix moves in one of 2,000 steps along a path of goals.
template <class Path>
float largest_jump(IkController& ik, const Skeleton& skeleton, Path path) {
  float largest = 0;
  std::vector<Mat3x4> before = reach_for(ik, skeleton, path(-1.F));
  for (int step = -999; step <= 1000; ++step) {
    const std::vector<Mat3x4> model = reach_for(ik, skeleton, path(step / 1000.F));
    for (std::size_t joint = 0; joint < model.size(); ++joint) {
      largest = is_finite(model[joint]) ? max(largest, gap(model[joint], before[joint])) : 1e9F;
    }
    before = model;
  }
  return largest;
}

TEST(TwoBoneIk, ReachesItsTargetUnderAnyScale) {
  Dice dice(1);
  for (int round = 0; round < 500; ++round) {
    const Vec3 scale = armature_scales[round % 5];
    const auto rig = crooked_line(dice, 4, scale);
    const auto ik = must(make_two_bone_ik({.skeleton = rig, .limb = {"1", "2", "3"}}));
    const IkGoal goal{reachable_point(dice, *rig, {1, 2}), dice.vector(3) * scale, dice.rotation()};
    const std::vector<Mat3x4> model = reach_for(*ik, *rig, goal);
    ASSERT_TRUE(near(translation_of(model[3]), goal.target, 2e-4F * length(scale))) << round;
    if (round % 5 == 3) continue;  // A sheared joint has no one rotation.
    ASSERT_TRUE(near(to_transform(model[3]).rotation, *goal.rotation, 1e-4F)) << round;
  }
}

TEST(TwoBoneIk, ReachesWithTwistJointsAndUnevenScaleInsideTheLimb) {
  Dice dice(2);
  for (int round = 0; round < 300; ++round) {
    const auto rig = crooked_line(dice, 6, {1, 1, 1}, 0.25F);
    const auto ik = must(make_two_bone_ik({.skeleton = rig, .limb = {"1", "3", "5", x_axis}}));
    const Vec3 target = reachable_point(dice, *rig, {1, 3}, x_axis);
    ASSERT_TRUE(near(translation_of(reach_for(*ik, *rig, {target})[5]), target, 2e-4F)) << round;
    const Pose pose = solved_pose(*ik, *rig);
    const Quat bend = inverse(rig->rest_pose().joint(3).rotation) * pose.joint(3).rotation;
    ASSERT_NEAR(length(Vec2{bend.y, bend.z}), 0, 1e-5F);
    ASSERT_EQ(pose.joint(2), rig->rest_pose().joint(2));
  }
}

TEST(TwoBoneIk, TheKneePointsAtThePoleEvenFromAStraightLeg) {
  Dice dice(3);
  for (int round = 0; round < 100; ++round) {
    const auto leg = plain_leg(round % 2 * 0.3F);
    const SinCos around = sin_cos(dice.between(-pi, pi));
    const Vec3 side{around.sin, 0, around.cos};
    const Vec3 knee = translation_of(reach_for(*leg_ik(leg), *leg, {-y_axis, side * 2 - y_axis})[1]);
    ASSERT_TRUE(near(normalize(Vec3{knee.x, 0, knee.z}), side, 1e-4F));
  }
}

TEST(TwoBoneIk, APolePassingThroughTheLineOfTheLimbCausesNoFlip) {
  const auto leg = plain_leg(0.3F);
  for (const float miss : {0.F, 1e-6F, -1e-3F, 0.05F}) {
    for (const Vec3 way : {z_axis, -z_axis, x_axis}) {
      const auto path = [&](float t) { return IkGoal{{0, -1.5F, 0}, way * t + cross(way, y_axis) * miss - y_axis}; };
      EXPECT_LT(largest_jump(*leg_ik(leg), *leg, path), 0.1F) << miss << way;
    }
  }
  const Vec3 unguided = translation_of(reach_for(*leg_ik(leg), *leg, {-y_axis})[1]);
  for (const Vec3 pole : {Vec3{}, -y_axis, y_axis * 9}) {
    EXPECT_TRUE(near(translation_of(reach_for(*leg_ik(leg), *leg, {-y_axis, pole})[1]), unguided, 1e-6F));
  }
}

TEST(TwoBoneIk, ATargetOutOfReachStraightensTheLimbWithNoFlip) {
  for (const float bend : {0.F, 0.3F}) {
    const auto leg = plain_leg(bend);
    const auto path = [](float t) { return IkGoal{Vec3{0.6F, -0.8F, 0} * (2 + t), Vec3{0, 0, -5}}; };
    EXPECT_LT(largest_jump(*leg_ik(leg), *leg, path), 0.06F);
    EXPECT_LT(largest_jump(*leg_ik(leg, 0.1F), *leg, path), 0.004F);
    EXPECT_TRUE(near(translation_of(reach_for(*leg_ik(leg), *leg, {x_axis * 1e9F})[2]),
                     x_axis * (2 * length(Vec2{1, bend})), 1e-5F));
  }
}

TEST(Ik, AGoalThatIsMetAlreadyChangesNothing) {
  Dice dice(4);
  for (int round = 0; round < 100; ++round) {
    const auto rig = crooked_line(dice, 5, armature_scales[round % 5]);
    const std::vector<Mat3x4> rest = plain_model(*rig, rig->rest_pose());
    for (const auto& ik : {must(make_two_bone_ik({.skeleton = rig, .limb = {"2", "3", "4"}})),
                           must(make_chain_ik({.skeleton = rig, .root = "1", .end = "4"}))}) {
      must(ik->set_goal({translation_of(rest[4])}));
      const Pose pose = solved_pose(*ik, *rig);
      for (int joint = 0; joint < 5; ++joint) {
        ASSERT_TRUE(near(pose.joint(joint).rotation, rig->rest_pose().joint(joint).rotation, 1e-3F)) << round;
      }
    }
  }
}

TEST(Ik, DegenerateRigsAndGoalsGiveUnitRotations) {
  Dice dice(5);
  const Vec3 odd[] = {{}, y_axis, -y_axis, {1, 1, 1}, {1, 0, 1}, {1e-20F, 1e-20F, 1e-20F}, {1e9F, 1e9F, 1e9F}};
  const auto pick = [&] { return odd[dice.below(7)]; };
  for (int round = 0; round < 1500; ++round) {
    std::vector<Transform> locals(4);
    for (Transform& local : locals) local = {pick(), {}, dice.below(3) == 0 ? pick() : Vec3{1, 1, 1}};
    const auto rig = joint_line(locals);
    for (const auto& ik : {must(make_two_bone_ik({rig, {"1", "2", "3", pick()}, dice.below(2) * 1.F})),
                           must(make_aim_ik({rig, {"1", "3"}, y_axis, pick(), pick(), dice.between(0, pi)})),
                           must(make_chain_ik({rig, "0", "3", 2}))}) {
      must(ik->set_goal({pick(), pick(), dice.rotation()}));
      const Pose pose = solved_pose(*ik, *rig);
      for (int joint = 0; joint < 4; ++joint) ASSERT_NEAR(length(to_vec4(pose.joint(joint).rotation)), 1, 1e-5F);
      const std::vector<std::byte> saved = state_of(*ik);
      ByteReader reader(saved);
      ASSERT_TRUE(ik->restore(reader)) << round;
    }
  }
}

TEST(AimIk, TheLineOfSightMeetsTheTargetUnderAnyScale) {
  Dice dice(6);
  for (int round = 0; round < 300; ++round) {
    const Vec3 scale = armature_scales[round % 5], eye = dice.vector(0.1F), forward = normalize(dice.vector(1));
    const auto rig = crooked_line(dice, 5, scale, 0.2F);
    const auto ik = must(make_aim_ik({rig, {"1", "3", "4"}, forward, perpendicular(forward), eye}));
    const Vec3 target = normalize(dice.vector(1)) * (10 * length(scale));
    const Mat3x4 head = reach_for(*ik, *rig, {target, dice.vector(9) * scale})[4];
    ASSERT_LT(angle_between(transform_direction(head, forward), target - transform_point(head, eye)), 1e-4F) << round;
  }
}

TEST(AimIk, JointsShareTheTurnKeepToTheLimitAndRollToThePole) {
  const auto rig = joint_line({{}, {y_axis}, {y_axis}});
  const auto free = must(make_aim_ik({.skeleton = rig, .joints = {"0", "1", "2"}}));
  const std::vector<Mat3x4> shared = reach_for(*free, *rig, {{1e4F, 2, 0}});
  for (int joint = 0; joint < 3; ++joint) {
    EXPECT_NEAR(angle_between(transform_direction(shared[joint], z_axis), z_axis), (joint + 1) * pi / 6, 1e-3F);
  }
  EXPECT_TRUE(
      near(transform_direction(reach_for(*free, *rig, {{0, 2, 1e5F}, x_axis * 1e5F})[2], y_axis), x_axis, 1e-3F));

  const auto stiff = must(make_aim_ik({.skeleton = rig, .joints = {"2"}, .max_angle = 0.5F}));
  EXPECT_TRUE(
      near(transform_direction(reach_for(*stiff, *rig, {{5, 2, -1}})[2], z_axis), {sin(0.5F), 0, cos(0.5F)}, 1e-5F));
}

TEST(ChainIk, ReachesItsTargetUnderAnyScale) {
  Dice dice(7);
  for (int round = 0; round < 500; ++round) {
    const Vec3 scale = armature_scales[round % 5];
    const int count = 3 + dice.below(10);
    const auto rig = crooked_line(dice, count, scale, round % 2 * 0.1F);
    std::vector<int> turned;
    for (int joint = 1; joint < count - 1; ++joint) turned.push_back(joint);
    const auto ik = must(make_chain_ik({.skeleton = rig, .root = "1", .end = std::to_string(count - 1)}));
    const Vec3 target = reachable_point(dice, *rig, turned);
    const float allowed = (round % 2 == 0 ? 1e-4F : 0.01F) * count * length(scale);
    ASSERT_TRUE(near(translation_of(reach_for(*ik, *rig, {target}).back()), target, allowed)) << round;
  }
}

TEST(ChainIk, AStraightChainBucklesTowardsThePoleAndStretchesToAFarTarget) {
  const auto rig = joint_line({{}, {y_axis}, {y_axis}, {y_axis}, {y_axis}, {y_axis}, {y_axis}});
  const auto ik = must(make_chain_ik({.skeleton = rig, .root = "0", .end = "6"}));
  for (const float height : {0.F, 1.F, 4.F, 5.99F, -3.F}) {
    EXPECT_TRUE(near(translation_of(reach_for(*ik, *rig, {y_axis * height})[6]), y_axis * height, 1e-3F));
  }
  EXPECT_GT(translation_of(reach_for(*ik, *rig, {y_axis * 4, z_axis})[3]).z, 1);
  EXPECT_LT(translation_of(reach_for(*ik, *rig, {y_axis * 4, -x_axis})[3]).x, -1);
  EXPECT_TRUE(near(translation_of(reach_for(*ik, *rig, {x_axis * 50})[6]), x_axis * 6, 1e-4F));
  EXPECT_LT(largest_jump(*ik, *rig, [](float t) { return IkGoal{{2 * t, 4, 0}, Vec3{0, 2, 5}}; }), 0.02F);
}

TEST(Ik, WeightsAndMasksBlendEachJoint) {
  const auto leg = plain_leg(0.3F);
  const auto ik = leg_ik(leg);
  must(ik->set_goal({{1, -1, 0}}));
  const Pose full = solved_pose(*ik, *leg);
  const float mask[] = {1, 0, 1};
  const Pose part = solved_pose(*ik, *leg, {0.5F, mask});
  EXPECT_TRUE(near(part.joint(0).rotation, slerp({}, full.joint(0).rotation, 0.5F), 1e-5F));
  EXPECT_EQ(part.joint(1), leg->rest_pose().joint(1));
  EXPECT_TRUE(same_pose(solved_pose(*ik, *leg, {0}), leg->rest_pose()));
}

TEST(Ik, OnASkinItIdlesAllocatesNothingAndLetsGo) {
  CountingAllocator allocator;
  const auto leg = plain_leg(0.3F);
  Skin skin = must(Skin::create({.skeleton = leg, .allocator = &allocator}));
  const auto ik = must(make_chain_ik({.skeleton = leg, .root = "0", .end = "2", .allocator = &allocator}));
  must(skin.attach(ik));
  const std::size_t allocations = allocator.allocations();
  must(ik->set_goal({x_axis}));
  EXPECT_FALSE(ik->is_idle());
  must(skin.update(0.1F));
  must(ik->set_goal({x_axis}));
  EXPECT_TRUE(ik->is_idle());
  EXPECT_TRUE(near(translation_of(plain_model(*leg, skin.pose())[2]), x_axis, 1e-4F));
  ik->clear_goal();
  must(skin.update(0.1F));
  EXPECT_TRUE(same_pose(skin.pose(), leg->rest_pose()));
  EXPECT_EQ(allocator.allocations(), allocations);
}

TEST(Ik, ARestoredControllerGoesRoundTheSameWay) {
  const auto leg = plain_leg(0.3F);
  const auto ik = leg_ik(leg), copy = leg_ik(leg);
  for (const float x : {0.05F, -0.05F}) reach_for(*ik, *leg, {-y_axis, Vec3{x, -1, -0.1F}});
  must(copy->set_goal(*ik->goal()));
  EXPECT_FALSE(same_pose(solved_pose(*copy, *leg), solved_pose(*ik, *leg)));

  const std::vector<std::byte> saved = state_of(*ik);
  ByteReader cut({saved.data(), saved.size() - 1}), whole(saved);
  EXPECT_TRUE(fails_with(copy->restore(cut), ErrorCode::malformed, "cut short"));
  copy->clear_goal();
  must(copy->restore(whole));
  EXPECT_TRUE(same_pose(solved_pose(*copy, *leg), solved_pose(*ik, *leg)));
}

TEST(Ik, BadInputIsRefused) {
  const auto legs = two_legs();
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const auto invalid = ErrorCode::invalid_argument;
  const LimbDef leg{"left_upper_leg", "left_lower_leg", "left_foot"};
  EXPECT_TRUE(fails_with(make_two_bone_ik({legs, {"hip"}}), ErrorCode::not_found, "did you mean \"hips\""));
  EXPECT_TRUE(fails_with(make_two_bone_ik({legs, {leg.upper, leg.middle, "right_foot"}}), invalid, "not lie below"));
  EXPECT_TRUE(
      fails_with(make_two_bone_ik({legs, {leg.upper, leg.middle, "hips", {}, true}}), invalid, "not lie below"));
  EXPECT_TRUE(fails_with(make_two_bone_ik({legs, leg, nan}), invalid, "softness"));
  EXPECT_TRUE(fails_with(make_two_bone_ik({}), invalid, "needs a skeleton"));
  EXPECT_TRUE(fails_with(make_aim_ik({legs}), invalid, "at least one"));
  EXPECT_TRUE(fails_with(make_aim_ik({legs, {"hips"}, {}}), invalid, "forward"));
  EXPECT_TRUE(fails_with(make_chain_ik({legs, "hips", "hips"}), invalid, "not lie below"));
  EXPECT_TRUE(fails_with(make_chain_ik({joint_line(std::vector<Transform>(257)), "0", "256"}),
                         ErrorCode::limit_exceeded, "256"));

  const auto ik = must(make_two_bone_ik({legs, leg}));
  EXPECT_TRUE(fails_with(ik->set_goal({{nan, 0, 0}}), invalid, "finite"));
  EXPECT_TRUE(fails_with(ik->set_goal({{}, {}, Quat{0, 0, 0, 0}}), invalid, "rotation"));
  EXPECT_FALSE(ik->goal());
  EXPECT_TRUE(fails_with(must(Skin::create({plain_leg(0)})).attach(ik), ErrorCode::mismatch, "legs.glb"));
}

}  // namespace
}  // namespace sinew::test
