#include "figures.hpp"
#include "sound_fall.hpp"

namespace sinew::test {
namespace {

// How far past its limits the part is once it has turned from the bind pose, about an axis of the model's space.
float past_limits_after(const Prefab& model, const RagdollDescription& description, const std::string& joint, Vec3 axis,
                        float angle_degrees) {
  const std::vector<Mat3x4> bind = model_matrices(*model.skeleton, model.skeleton->bind_pose());
  const auto rotation_of = [&](const std::string& name) {
    return to_rigid_transform(bind[*model.skeleton->find_joint(name)]).rotation;
  };
  const RagdollJoint& link = part_of(description, joint)->link;
  const Quat turned = to_quat(AxisAngle{axis, radians(angle_degrees)}) * rotation_of(joint) * link.axes;
  const SwingTwist split =
      to_swing_twist(inverse(rotation_of(parent_of(description, joint)) * link.parent_axes) * turned, x_axis);
  return degrees(past_limits(link, to_rotation_vector(split.twist) + to_rotation_vector(split.swing)));
}

// The figure's left is at +X, whatever its joints there are called.
void expect_a_person(const Prefab& model, const std::string& left = "L", const std::string& right = "R") {
  const RagdollDescription description = must(fit_ragdoll(model));
  ASSERT_EQ(description.parts.size(), 16U);
  EXPECT_GT(description.forward.z, 0.99F);
  const auto past = [&](const std::string& joint, Vec3 axis, float angle) {
    return past_limits_after(model, description, joint, axis, angle);
  };
  for (const auto& [side, sign] : {std::pair{left, 1.0F}, {right, -1.0F}}) {
    EXPECT_LT(past("shin." + side, x_axis, 130), 0.1F);
    EXPECT_GT(past("shin." + side, x_axis, -15), 10);
    EXPECT_GT(past("shin." + side, z_axis, 30), 20);
    EXPECT_LT(past("forearm." + side, y_axis, -130 * sign), 0.1F);
    EXPECT_GT(past("forearm." + side, y_axis, 15 * sign), 10);
    EXPECT_LT(past("thigh." + side, x_axis, -100), 0.1F);
    EXPECT_GT(past("thigh." + side, x_axis, 70), 20);
    EXPECT_LT(past("thigh." + side, z_axis, 30 * sign), 0.1F);
    EXPECT_GT(past("thigh." + side, z_axis, 60 * sign), 10);
    EXPECT_LT(past("upper_arm." + side, z_axis, -90 * sign), 0.1F);
    EXPECT_GT(past("upper_arm." + side, y_axis, 130 * sign), 20);
  }
  StairFall fall(model, description);
  const std::vector<Vec3> before = fall.vertices();
  // Under an uneven scale a bone's length changes as it turns, whatever turns it.
  const Vec3 scale = abs(model.nodes[0].local.scale);
  const float unevenness = max_component(scale) / min_component(scale);
  expect_a_sound_fall(fall.run(), (unevenness - 1) * 0.2F);
  const std::vector<Vec3> after = fall.vertices();
  for (std::size_t box = 0; box < before.size(); box += 8) {
    const float diagonal = distance(before[box], before[box + 6]);
    EXPECT_NEAR(distance(after[box], after[box + 6]), diagonal, diagonal * (unevenness - 1) + 0.001F);
  }
}

TEST(RagdollFit, LeavesOutFingersAndToesAndConnectsEveryBranch) {
  const RagdollDescription description = must(fit_ragdoll(make_figure(person_bones()), {.mass = 80}));
  EXPECT_EQ(part_of(description, "finger.L"), nullptr);
  EXPECT_EQ(part_of(description, "toe.L"), nullptr);
  for (const char* joint : {"spine", "thigh.L", "thigh.R"}) EXPECT_EQ(parent_of(description, joint), "hips");
  for (const char* joint : {"head", "upper_arm.L", "upper_arm.R"}) EXPECT_EQ(parent_of(description, joint), "chest");
  EXPECT_EQ(description.mass, 80);
  EXPECT_GT(part_of(description, "thigh.L")->mass_share, part_of(description, "shin.L")->mass_share);
  EXPECT_GT(part_of(description, "chest")->mass_share, 4 * part_of(description, "hand.L")->mass_share);
}

TEST(RagdollFit, AnArmatureMayBeScaledOrZUp) {
  const Quat z_up = to_quat(AxisAngle{x_axis, -pi / 2});
  for (const Transform& armature :
       {Transform{}, Transform{.scale = {100, 100, 100}}, Transform{{}, z_up, {0.08F, 0.08F, 0.08F}}}) {
    SCOPED_TRACE(armature.scale.x);
    expect_a_person(make_figure(person_bones(), armature));
  }
}

TEST(RagdollFit, AnArmatureMayBeMirrored) {
  std::vector<Bone> bones = person_bones();
  expect_a_person(make_figure(bones, {.scale = {1, 1, -1}}));
  for (Bone& bone : bones) {
    bone.from.x = -bone.from.x;
    bone.to.x = -bone.to.x;
  }
  expect_a_person(make_figure(bones, {.scale = {-1, 1, 1}}), "R", "L");
}

TEST(RagdollFit, AnArmatureMayBeStretched) {
  expect_a_person(make_figure(person_bones(), {.scale = {1, 1.1F, 0.95F}}));
}

TEST(RagdollFit, RecognisesAPersonWithNoNamesWhoFacesAnyWay) {
  for (const float heading : {90.0F, 180.0F, 270.0F}) {
    const Quat turn = to_quat(AxisAngle{y_axis, radians(heading)});
    std::vector<Bone> bones = person_bones();
    const std::vector<Bone> named = bones;
    const auto number = [&](const std::string& name) {
      return "j" + std::to_string(std::ranges::find(named, name, &Bone::name) - named.begin());
    };
    for (Bone& bone : bones) {
      bone = {number(bone.name), bone.parent == "armature" ? bone.parent : number(bone.parent), rotate(turn, bone.from),
              rotate(turn, bone.to), bone.radius};
    }
    const Prefab model = make_figure(bones);
    const RagdollDescription description = must(fit_ragdoll(model));
    EXPECT_GT(dot(description.forward, rotate(turn, z_axis)), 0.99F);
    EXPECT_LT(past_limits_after(model, description, number("shin.L"), rotate(turn, x_axis), 130), 0.1F);
    EXPECT_GT(past_limits_after(model, description, number("shin.L"), rotate(turn, x_axis), -15), 10);
  }
}

TEST(RagdollFit, WhatHangsFromTheRootGoesWithTheBody) {
  std::vector<Bone> bones = person_bones();
  bone_named(bones, "foot.L").parent = bone_named(bones, "foot.R").parent = "armature";
  bone_named(bones, "hips").parent = "belt";
  bones.insert(bones.begin(), {"belt", "armature", {0, 1, 0}, {0, 1.03F, 0}, 0.135F});
  bones.push_back({"hand_ik", "belt", {0.74F, 1.44F, 0}, {0.8F, 1.44F, 0}, 0.035F});
  bones.push_back({"pole", "armature", {0.1F, 0.5F, 1}, {0.1F, 0.6F, 1}});
  const Prefab model = make_figure(bones);
  const RagdollDescription description = must(fit_ragdoll(model));
  EXPECT_EQ(parent_of(description, "foot.L"), "shin.L");
  EXPECT_EQ(part_of(description, "hips")->followers, std::vector<std::string>{"belt"});
  EXPECT_EQ(part_of(description, "hand.L")->followers, std::vector<std::string>{"hand_ik"});
  expect_a_person(model);
}

TEST(RagdollFit, ATailGetsPartsAndATwistJointOrARibbonNone) {
  std::vector<Bone> bones = person_bones();
  bones.push_back({"tail1", "hips", {0, 1, -0.13F}, {0, 1, -0.5F}, 0.05F});
  bones.push_back({"tail2", "tail1", {0, 1, -0.5F}, {0, 1, -0.9F}, 0.04F});
  bones.push_back({"ribbon1", "head", {0, 1.7F, -0.1F}, {0, 1.7F, -0.4F}, 0.005F});
  bones.push_back({"ribbon2", "ribbon1", {0, 1.7F, -0.4F}, {0, 1.7F, -0.7F}, 0.005F});
  bones.push_back({"extra", "forearm.L", {0.55F, 1.44F, 0}, {0.72F, 1.44F, 0}, 0.041F});
  const RagdollDescription description = must(fit_ragdoll(make_figure(bones)));
  EXPECT_EQ(description.parts.size(), 18U);
  EXPECT_EQ(parent_of(description, "tail2"), "tail1");
  EXPECT_LT(max_component(half_extents_of(bounds_of(part_of(description, "head")->shapes[0].shape))), 0.16F);
}

// Six legs on a body of two bones, all with the same pose.
std::vector<Bone> beetle_bones() {
  std::vector<Bone> bones{{"thorax", "armature", {0, 0.5F, 0}, {0, 0.5F, 0.7F}, 0.2F},
                          {"abdomen", "armature", {0, 0.5F, 0}, {0, 0.5F, -0.8F}, 0.22F}};
  for (const auto& [name, z] : {std::pair<std::string, float>{"a", 0.1F}, {"b", 0.35F}, {"c", 0.6F}}) {
    add_both_sides(bones, {{name + "1.", "thorax", {0.2F, 0.5F, z}, {0.6F, 0.5F, z}, 0.05F},
                           {name + "x.", name + "1.", {0.3F, 0.5F, z}, {0.55F, 0.5F, z}, 0.051F},
                           {name + "2.", name + "1.", {0.6F, 0.5F, z}, {0.7F, 0.1F, z}, 0.04F},
                           {name + "3.", "armature", {0.7F, 0.1F, z}, {0.7F, 0.03F, z}, 0.04F}});
  }
  return bones;
}

TEST(RagdollFit, ACreatureTurnsAsFarAsItsClipsDo) {
  const Prefab model = make_figure(beetle_bones());
  const int knee = *model.skeleton->find_joint("a2.L");
  const std::vector<Mat3x4> bind = model_matrices(*model.skeleton, model.skeleton->bind_pose());
  const Quat above = to_rigid_transform(bind[model.skeleton->parents()[knee]]).rotation;
  ChannelDef channel{.target = knee, .times = {0, 1}};
  for (const float angle : {-60.0F, 40.0F}) {
    const Quat key =
        inverse(above) * to_quat(AxisAngle{z_axis, radians(angle)}) * to_rigid_transform(bind[knee]).rotation;
    channel.values.insert(channel.values.end(), {key.x, key.y, key.z, key.w});
  }
  const auto clip = must(Clip::create({.name = "step", .skeleton = model.skeleton, .channels = {channel}}));
  const RagdollDescription description = must(fit_ragdoll(model, {.clips = {clip}}));

  EXPECT_EQ(description.parts.size(), 14U);
  EXPECT_EQ(parent_of(description, "abdomen"), "thorax");
  EXPECT_EQ(part_of(description, "b2.R")->followers, std::vector<std::string>{"b3.R"});
  EXPECT_EQ(description.belly, -y_axis);
  for (const float angle : {-60.0F, 40.0F})
    EXPECT_LT(past_limits_after(model, description, "a2.L", z_axis, angle), 0.1F);
  for (const float angle : {-85.0F, 65.0F}) EXPECT_GT(past_limits_after(model, description, "a2.L", z_axis, angle), 10);
  EXPECT_GT(past_limits_after(model, description, "a2.L", x_axis, 30), 15);
  EXPECT_GT(past_limits_after(model, description, "b2.L", z_axis, -60), 30);
  // In these it comes to rest with its legs leaning on their limits.
  for (const std::uint32_t seed : {0, 1, 11, 12, 14, 16}) {
    SCOPED_TRACE(seed);
    expect_a_sound_fall(StairFall(model, description, seed == 0 ? Push{} : random_push(model, seed)).run());
  }
}

TEST(RagdollFit, WhatAHandHoldsOnAJointOfItsOwnGetsALightPart) {
  std::vector<Bone> bones = person_bones();
  bones.push_back({"sword", "hand.L", {0.8F, 1.44F, 0}, {0.8F, 1.44F, 0.8F}, 0.03F});
  const Prefab model = make_figure(bones);
  const RagdollDescription description = must(fit_ragdoll(model));
  ASSERT_EQ(parent_of(description, "sword"), "hand.L");
  EXPECT_LE(part_of(description, "sword")->mass_share, part_of(description, "hand.L")->mass_share);
  expect_a_sound_fall(StairFall(model, description).run());
}

TEST(RagdollFit, ALongChainIsMergedIntoFewParts) {
  std::vector<Bone> bones;
  for (int link = 0; link < 300; ++link) {
    const Vec3 from{0, 0.1F, 0.02F * static_cast<float>(link)};
    bones.push_back(
        {std::to_string(link), link == 0 ? "armature" : bones.back().name, from, from + z_axis * 0.02F, 0.1F});
  }
  const std::size_t count = must(fit_ragdoll(make_figure(bones))).parts.size();
  EXPECT_GE(count, 11U);
  EXPECT_LE(count, 32U);
  bones.resize(1);
  EXPECT_EQ(must(fit_ragdoll(make_figure(bones))).parts.size(), 1U);
}

TEST(RagdollFit, IgnoresJustThePartsThatOverlap) {
  std::vector<Bone> bones = person_bones();
  const auto thighs_are_ignored = [&] {
    const RagdollDescription description = must(fit_ragdoll(make_figure(bones)));
    return std::ranges::any_of(description.ignored_pairs, [&](const std::array<int, 2>& pair) {
      return description.parts[pair[0]].joint == "thigh.L" && description.parts[pair[1]].joint == "thigh.R";
    });
  };
  EXPECT_FALSE(thighs_are_ignored());
  bone_named(bones, "thigh.L").radius = 0.16F;
  EXPECT_TRUE(thighs_are_ignored());
}

TEST(RagdollFall, IsNotChangedByTheBlowsThatAnotherRagdollTakes) {
  const Prefab model = make_figure(person_bones());
  const auto description = std::make_shared<const RagdollDescription>(must(fit_ragdoll(model)));
  const auto fall_beside_one_struck_by = [&](float impulse) {
    StairFall fall(model, *description);
    Skin skin = must(Skin::create({model.skeleton, model.bindings}));
    const auto other = must(Ragdoll::create(fall.world, skin,
                                            {.description = description,
                                             .model_to_world = to_mat3x4(Transform{{20, 400, 0}}),
                                             .mode = RagdollMode::limp,
                                             .group = 1}));
    fall.run(
        [&] { must(fall.world.apply_impulse(other->bodies().back(), x_axis * std::exchange(impulse, -impulse))); });
    return fall.vertices();
  };
  EXPECT_TRUE(fall_beside_one_struck_by(0) == fall_beside_one_struck_by(20));
}

TEST(RagdollFit, RefusesWithTheReason) {
  Prefab model = make_figure(person_bones());
  EXPECT_TRUE(fails_with(fit_ragdoll(model, {.mass = -1}), ErrorCode::invalid_argument, "mass"));
  EXPECT_TRUE(fails_with(fit_ragdoll(model, {.roles = {{"head", "haed"}}}), ErrorCode::not_found, "\"head\""));
  EXPECT_FALSE(fit_ragdoll(model, {.clips = {nullptr}}));
  EXPECT_FALSE(fit_ragdoll(Prefab{}));

  RagdollDescription description = must(fit_ragdoll(model));
  description.parts[1].joint = "spien";
  EXPECT_TRUE(fails_with(validate(description, *model.skeleton), ErrorCode::not_found,
                         "no joint \"spien\"; did you mean \"spine\""));

  MeshDef flat = model.parts[0].mesh->def();
  std::ranges::fill(flat.positions, Vec3{});
  model.parts[0].mesh = must(Mesh::create(flat));
  EXPECT_TRUE(fails_with(fit_ragdoll(model), ErrorCode::invalid_argument, "no area"));
  model.parts.clear();
  EXPECT_TRUE(fails_with(fit_ragdoll(model), ErrorCode::invalid_argument, "figure: it has no skinned mesh"));
}

}  // namespace
}  // namespace sinew::test
