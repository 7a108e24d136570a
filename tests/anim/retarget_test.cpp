#include "sinew/anim/retarget.hpp"

#include <random>

#include "sinew/anim/kernels.hpp"
#include "support/results.hpp"

namespace sinew::retarget_test {
namespace {

using test::fails_with;
using test::must;

// The joints of a test body: the trunk, and then each side's.
enum Part {
  root,
  hips,
  spine,
  chest,
  neck,
  head,
  collar,
  upper_arm,
  lower_arm,
  hand,
  thigh,
  shin,
  foot,
  toes,
  part_count
};
constexpr int side_size = part_count - collar;
constexpr int joint_of(int part, int side) { return part < collar ? part : part + side * side_size; }

// `#` stands for the side.
struct Naming {
  std::string prefix;
  std::array<std::string, 2> sides;
  std::array<std::string, part_count> parts;
};

const std::vector<Naming> namings = {
    {"mixamorig:",
     {"Left", "Right"},
     {"Armature", "Hips", "Spine", "Spine1", "Neck", "Head", "#Shoulder", "#Arm", "#ForeArm", "#Hand", "#UpLeg", "#Leg",
      "#Foot", "#ToeBase"}},
    {"",
     {"l", "r"},
     {"root", "pelvis", "spine_01", "spine_02", "neck_01", "head", "clavicle_#", "upperarm_#", "lowerarm_#", "hand_#",
      "thigh_#", "calf_#", "foot_#", "ball_#"}},
    {"DEF-",
     {"L", "R"},
     {"root", "spine", "spine.001", "spine.003", "spine.004", "spine.006", "shoulder.#", "upper_arm.#", "forearm.#",
      "hand.#", "thigh.#", "shin.#", "foot.#", "toe.#"}},
    {"J_Bip_",
     {"L", "R"},
     {"Root", "C_Hips", "C_Spine", "C_Chest", "C_Neck", "C_Head", "#_Shoulder", "#_UpperArm", "#_LowerArm", "#_Hand",
      "#_UpperLeg", "#_LowerLeg", "#_Foot", "#_ToeBase"}},
    {"",
     {"left", "right"},
     {"scene", "hips", "spine", "chest", "neck", "head", "#Shoulder", "#UpperArm", "#LowerArm", "#Hand", "#UpperLeg",
      "#LowerLeg", "#Foot", "#Toes"}},
    {"",
     {"l", "r"},
     {"world", "root", "lowerback", "thorax", "lowerneck", "head", "#clavicle", "#humerus", "#radius", "#wrist",
      "#femur", "#tibia", "#foot", "#toes"}},
    {"Bip01 ",
     {"L", "R"},
     {"", "Pelvis", "Spine", "Spine1", "Neck", "Head", "# Clavicle", "# UpperArm", "# Forearm", "# Hand", "# Thigh",
      "# Calf", "# Foot", "# Toe0"}},
    {"",
     {"LEFT", "RIGHT"},
     {"ROOT", "PELVIS", "SPINE1", "SPINE2", "NECK", "HEAD", "#_COLLAR", "#_SHOULDER", "#_ELBOW", "#_WRIST", "#_HIP",
      "#_KNEE", "#_ANKLE", "#_FOOT"}},
    {"骨", {"左", "右"}, {"0", "1", "2", "3", "4", "5", "#6", "#7", "#8", "#9", "#10", "#11", "#12", "#13"}},
};
const Naming& mixamo = namings[0];
const Naming& unreal = namings[1];
const Naming& nameless = namings.back();

struct Build {
  float legs = 1;
  float arm_droop = 0;  // Radians below a T.
  Transform armature;   // Turns, scales or mirrors the space of all other joints, but leaves them where they are.
  float facing = 0;
  unsigned seed = 0;  // If not zero, each joint has random axes, and the rest pose is not the bind pose.
};

Quat random_turn(std::mt19937& random, float size) {
  const auto any = [&] { return (static_cast<float>(random() % 2001) / 1000 - 1) * size; };
  return from_rotation_vector({any(), any(), any()});
}

std::shared_ptr<const Skeleton> make_body(const Naming& naming, const Build& build = {}) {
  const float hip = 0.1F + 0.8F * build.legs;
  const Vec3 shoulder{0.18F, hip + 0.5F, 0}, arm{cos(build.arm_droop), -sin(build.arm_droop), 0};
  const Vec3 places[] = {{},
                         {0, hip + 0.05F, 0},
                         {0, hip + 0.15F, 0},
                         {0, hip + 0.35F, 0},
                         {0, hip + 0.55F, 0},
                         {0, hip + 0.65F, 0},
                         {0.04F, hip + 0.5F, 0},
                         shoulder,
                         shoulder + arm * 0.3F,
                         shoulder + arm * 0.56F,
                         {0.1F, hip, 0},
                         {0.1F, 0.1F + 0.4F * build.legs, 0},
                         {0.1F, 0.1F, 0},
                         {0.1F, 0.02F, 0.13F}};
  constexpr int parents[] = {-1,     root,      hips,      spine, chest, neck, chest,
                             collar, upper_arm, lower_arm, hips,  thigh, shin, foot};
  std::mt19937 random(build.seed);
  SkeletonDef def{.name = "body", .morphs = {{"smile"}}};
  std::vector<Mat3x4> model;
  for (int side = 0; side < 2; ++side) {
    for (int part = side * collar; part < part_count; ++part) {
      std::string name = naming.prefix + naming.parts[part];
      if (part >= collar) name.replace(name.find('#'), 1, naming.sides[side]);
      const int parent = joint_of(parents[part], side);
      Transform local = build.armature;
      if (parent >= 0) {
        const Vec3 at =
            rotate(to_quat(AxisAngle{y_axis, build.facing}), places[part] * Vec3{side == 0 ? 1.0F : -1.0F, 1, 1});
        local = {transform_point(inverse(model[parent]), at), random_turn(random, build.seed != 0 ? 3 : 0)};
      }
      model.push_back((parent < 0 ? Mat3x4{} : model[parent]) * to_mat3x4(local));
      def.joints.push_back({name, parent, local, local});
      if (build.seed != 0 && parent >= 0) def.joints.back().rest.rotation = random_turn(random, 1);
    }
  }
  return must(Skeleton::create(def));
}

ChannelDef turning(int joint, std::vector<float> times, const std::vector<Quat>& turns) {
  ChannelDef channel{.target = joint, .times = std::move(times)};
  for (const Quat turn : turns) channel.values.insert(channel.values.end(), {turn.x, turn.y, turn.z, turn.w});
  return channel;
}

// Every joint flails, while the root travels 2 m forwards.
std::shared_ptr<const Clip> flail(const std::shared_ptr<const Skeleton>& skeleton, unsigned seed) {
  std::mt19937 random(seed);
  ClipDef def{.name = "flail", .skeleton = skeleton, .events = {{"shout", 0.25F, 0.5F}}};
  for (int joint = hips; joint < skeleton->joint_count(); ++joint) {
    def.channels.push_back(turning(joint, {0, 1}, {random_turn(random, 0.7F), random_turn(random, 0.7F)}));
  }
  def.channels.push_back({.property = ChannelProperty::translation, .times = {0, 1}, .values = {0, 0, 0, 0, 0, 2}});
  def.channels.push_back({.property = ChannelProperty::morph_weight, .times = {0, 1}, .values = {0, 1}});
  return must(Clip::create(def));
}

struct Posed {
  Posed(const std::shared_ptr<const Clip>& clip, float time)
      : pose(clip->skeleton()->rest_pose()), model(pose.joint_count()) {
    must(sample(must(BoundClip::create(clip, clip->skeleton())), time, pose));
    must(local_to_model(*clip->skeleton(), pose, model));
  }
  Vec3 at(int part, int side = 0) const { return translation_of(model[joint_of(part, side)]); }
  Vec3 bone(int part, int side) const { return at(part + 1, side) - at(part, side); }

  Pose pose;
  std::vector<Mat3x4> model;
};

TEST(Humanoid, IsRecognisedInEveryNaming) {
  for (const Naming& naming : namings) {
    SCOPED_TRACE(naming.parts[upper_arm]);
    // Only names can tell left from right in a body that faces away.
    const Humanoid body = must(
        find_humanoid(*make_body(naming, {.arm_droop = 0.7F, .facing = &naming == &nameless ? 0 : pi, .seed = 3})));
    EXPECT_EQ(std::tuple(body.root, body.hips, body.spine, body.neck, body.head),
              std::tuple(0, 1, std::vector<int>{spine, chest}, std::vector<int>{neck}, 5));
    for (int index = 0; index < 2; ++index) {
      const HumanSide& side = body.sides[index];
      for (int part = collar; const int found : {side.shoulder, side.arm.upper, side.arm.lower, side.arm.end,
                                                 side.leg.upper, side.leg.lower, side.leg.end, side.toes}) {
        EXPECT_EQ(found, joint_of(part++, index));
      }
    }
  }
}

TEST(Humanoid, RolesOverrideAndAreChecked) {
  const auto skeleton = make_body(unreal);
  const auto with = [&](const JointRole& role) { return find_humanoid(*skeleton, {&role, 1}); };
  EXPECT_EQ(must(with({"head", "neck_01"})).head, neck);
  EXPECT_TRUE(fails_with(with({"head", "haed"}), ErrorCode::not_found, "did you mean \"head\""));
  EXPECT_TRUE(fails_with(with({"left_fot", "head"}), ErrorCode::not_found, "did you mean \"left_foot\""));
  EXPECT_TRUE(fails_with(with({"left_hand", "foot_r"}), ErrorCode::mismatch, "both its left_hand and its right_foot"));
  EXPECT_TRUE(fails_with(find_humanoid(*must(Skeleton::create({}))), ErrorCode::mismatch, "left_upper_leg"));
}

TEST(Retarget, LimbsFollowWhateverTheAxesUnitsAndBindPose) {
  const auto source = make_body(mixamo);
  const Transform armatures[] = {
      {}, {{}, to_quat(AxisAngle{x_axis, -pi / 2}), {100, 100, 100}}, {{}, {}, {-0.08F, 0.08F, 0.08F}}};
  for (unsigned seed = 1; seed <= 6; ++seed) {
    SCOPED_TRACE(seed);
    const float facing = seed > 3 ? pi : 0;
    const auto target = make_body(namings[seed], {0.5F, 0.8F, armatures[seed % 3], facing, seed});
    const auto clip = flail(source, seed), made = must(must(Retargeter::create(source, target)).retarget(clip));
    const Quat turn = to_quat(AxisAngle{y_axis, facing});
    for (const float time : {0.0F, 0.31F, 1.0F}) {
      const Posed from(clip, time), to(made, time);
      for (int side = 0; side < 2; ++side) {
        for (const int part : {spine, neck, upper_arm, lower_arm, thigh, shin, foot}) {
          const float size = part == thigh || part == shin ? 0.5F : 1;
          EXPECT_LT(distance(to.bone(part, side), rotate(turn, from.bone(part, side)) * size), 0.002F) << part;
        }
      }
      EXPECT_LT(distance(to.at(root), rotate(turn, z_axis) * time), 0.002F);
      EXPECT_NEAR(to.pose.morph_weights()[0], time, 0.01F);
    }
    ASSERT_EQ(made->events().size(), 1U);
    EXPECT_EQ(std::tuple(made->name(), made->duration(), made->events()[0].name, made->events()[0].duration),
              std::tuple("flail", 1.0F, "shout", 0.5F));
  }
}

TEST(Retarget, OtherCreaturesFitByNameOrByMap) {
  const auto worm = [](const std::string& prefix, float size, Quat axes) {
    const Vec3 along = rotate(inverse(axes), y_axis) * size;
    return must(Skeleton::create(
        {"worm", {{prefix + "a", -1, {{}, axes}}, {prefix + "b", 0, {along}}, {prefix + "c", 1, {along}}}}));
  };
  const auto small = worm("", 1, {}), large = worm("", 3, {}), other = worm("x", 3, from_rotation_vector({1, 2, 0}));
  const auto clip = flail(make_body(mixamo), 1);
  const auto bend =
      must(Clip::create({"bend",
                         small,
                         {turning(1, {0}, {to_quat(AxisAngle{z_axis, -pi / 2})}),
                          {.property = ChannelProperty::translation, .times = {0}, .values = {0, 0, 1}}}}));
  EXPECT_TRUE(differ_in_proportions(*small, *large));
  EXPECT_FALSE(differ_in_proportions(*small, *small));
  const RetargetDef mapped{.map = {.joints = {{"xa", "a"}, {"xb", "b"}}}};
  for (const Retargeter& retargeter :
       {must(Retargeter::create(small, large)), must(Retargeter::create(small, other, mapped))}) {
    EXPECT_LT(distance(Posed(must(retargeter.retarget(bend)), 0).at(2), {3, 3, 3}), 0.005F);
    EXPECT_TRUE(fails_with(retargeter.retarget(clip), ErrorCode::mismatch, "does not fit"));
  }
  EXPECT_TRUE(fails_with(Retargeter::create(small, other), ErrorCode::mismatch, "Name the joints in a map"));
  EXPECT_TRUE(fails_with(Retargeter::create(small, large, {.lock_feet = true}), ErrorCode::mismatch, "not a humanoid"));
}

TEST(Retarget, AMapRedirectsAndSilencesJoints) {
  const auto source = make_body(mixamo), target = make_body(unreal);
  const auto clip = flail(source, 2);
  const Retargeter retargeter =
      must(Retargeter::create(source, target, {.map = {.joints = {{"head", "mixamorig:Hips"}, {"hand_l", ""}}}}));
  const Posed to(must(retargeter.retarget(clip)), 0.5F);
  EXPECT_LT(angle_between(to_rigid_transform(to.model[head]).rotation, Posed(clip, 0.5F).pose.joint(hips).rotation),
            0.01F);
  EXPECT_EQ(to.pose.joint(hand).rotation, Quat{});
  EXPECT_EQ(std::ssize(retargeter.pairs()), target->joint_count() - 1);
}

// The source sways on straight legs over feet that stay put. A target with a wider stance for its size cannot.
TEST(Retarget, LockedFeetStayPutAndLoopsStayClosed) {
  const auto source = make_body(mixamo), target = make_body(unreal, {.legs = 0.4F, .seed = 5});
  ClipDef def{.name = "twist", .skeleton = source};
  ChannelDef place{.property = ChannelProperty::translation, .target = hips};
  std::array<std::vector<Quat>, 3> turns;
  const Vec3 hip_to_hip{0.2F, 0, 0}, pivot{0.1F, 0.9F, 0};
  for (int key = 0; key <= 30; ++key) {
    const Quat yaw = to_quat(AxisAngle{y_axis, 0.9F * sin(static_cast<float>(key) * pi / 15)});
    const Vec3 at = pivot + rotate(yaw, {-0.1F, 0.05F, 0});
    const Quat lean = rotation_between(-y_axis, Vec3{-0.1F, 0.1F, 0} - (pivot - rotate(yaw, hip_to_hip)));
    place.times.push_back(static_cast<float>(key) / 15);
    place.values.insert(place.values.end(), {at.x, at.y, at.z});
    turns[0].push_back(yaw);
    turns[1].push_back(inverse(yaw) * lean);
    turns[2].push_back(inverse(yaw));
  }
  def.channels = {place, turning(hips, place.times, turns[0]), turning(joint_of(thigh, 1), place.times, turns[1]),
                  turning(thigh, place.times, turns[2])};
  const auto clip = must(Clip::create(def));
  const auto worst_slide = [&](bool lock) {
    const auto made = must(must(Retargeter::create(source, target, {.lock_feet = lock})).retarget(clip));
    EXPECT_LT(distance(Posed(made, 0).at(toes, 1), Posed(made, 2).at(toes, 1)), 0.002F);
    float worst = 0;
    for (const float time : place.times)
      worst = max(worst, distance(Posed(made, time).at(foot), Posed(made, 0).at(foot)));
    return worst;
  };
  EXPECT_GT(worst_slide(false), 0.04F);
  EXPECT_LT(worst_slide(true), 0.002F);
}

TEST(Retarget, GivesTheSameClipsOnAnyNumberOfThreads) {
  const auto target = make_body(unreal, {.legs = 0.7F});
  const std::shared_ptr<const Clip> clips[] = {flail(make_body(mixamo), 1), flail(make_body(nameless), 2),
                                               flail(target, 3)};
  ThreadPool pool(4);
  const auto alone = must(retarget_clips(clips, target, {.lock_feet = true}));
  const auto together = must(retarget_clips(clips, target, {.lock_feet = true}, &pool));
  for (std::size_t i = 0; i < std::size(clips); ++i)
    EXPECT_EQ(alone.at(i)->content_hash(), together.at(i)->content_hash());
}

TEST(Retarget, RefusesBadInput) {
  const auto source = make_body(mixamo), target = make_body(unreal);
  const auto with = [&](const RetargetDef& def) { return Retargeter::create(source, target, def); };
  EXPECT_TRUE(fails_with(Retargeter::create(source, nullptr), ErrorCode::invalid_argument, "no target"));
  EXPECT_TRUE(fails_with(with({.meshes = {SkinnedMesh{}}}), ErrorCode::invalid_argument, "mesh 0"));
  EXPECT_TRUE(fails_with(with({.sample_rate = NAN}), ErrorCode::invalid_argument, "sample rate"));
  EXPECT_TRUE(fails_with(with({.map = {.joints = {{"hand_L", ""}}}}), ErrorCode::not_found, "did you mean \"hand_l\""));
  EXPECT_TRUE(fails_with(must(with({})).retarget(nullptr), ErrorCode::invalid_argument, "null"));
  const auto hour = must(Clip::create({.name = "hour", .skeleton = source, .duration = 3600}));
  EXPECT_TRUE(
      fails_with(must(with({.sample_rate = 1000})).retarget(hour), ErrorCode::limit_exceeded, "lower the sample rate"));
}

}  // namespace
}  // namespace sinew::retarget_test
