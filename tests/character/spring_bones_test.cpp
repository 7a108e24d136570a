// Spring bones on a skin alone, with no world.
#include "sinew/character/spring_bones.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "sinew/anim/kernels.hpp"
#include "sinew/anim/skin.hpp"
#include "sinew/collision/shape_queries.hpp"
#include "sinew/geometry/convex_hull.hpp"
#include "support/counting_allocator.hpp"
#include "support/math.hpp"
#include "support/results.hpp"

namespace sinew::test {
namespace {

/// Puts the joint "limb" somewhere.
struct LimbPlacer final : Controller {
  void update(float /*dt*/, Pose& pose, const Blend& /*blend*/) override { pose.set_joint(1, place); }
  void save(ByteWriter& /*writer*/) const override {}
  Result<void> restore(ByteReader& /*reader*/) override { return {}; }

  Transform place;
};

struct TailDef {
  Vec3 along = -z_axis * 0.6F;  ///< From the hips, at the origin, to the tail's last joint.
  int bones = 6;
  SpringChainDef chain;
  std::optional<Shape> limb_shape;
  Vec3 limb{5, 0, 0};
  float armature_scale = 1;  ///< Which the joints' own offsets undo.
  Transform place;
  Allocator* allocator = nullptr;
};

std::shared_ptr<const Skeleton> tail_skeleton(const TailDef& def) {
  const float scale = def.armature_scale;
  SkeletonDef made{.joints = {{"hips", -1, {.scale = {scale, scale, scale}}}, {"limb", -1, {def.limb}}, {"tail0", 0}}};
  for (int bone = 1; bone <= def.bones; ++bone) {
    made.joints.push_back({"tail" + std::to_string(bone), bone + 1, {def.along / (scale * def.bones)}});
  }
  return must(Skeleton::create(made));
}

struct Tail {
  explicit Tail(TailDef given) : def(std::move(given)), skin(must(Skin::create({tail_skeleton(def)}))) {
    def.chain.root = "tail0";
    def.chain.tip = def.chain.tip.value_or(Vec3{});
    SpringBonesDef made{.skeleton = skin.skeleton(), .chains = {def.chain}, .allocator = def.allocator};
    if (def.limb_shape) {
      made.body = std::make_shared<RagdollDescription>(RagdollDescription{{{"limb", -1, {{*def.limb_shape}}}}});
    }
    limb->place.translation = def.limb;
    springs = must(SpringBones::create(made));
    must(skin.attach(limb));
    must(skin.attach(springs));
  }

  void run(float seconds, Vec3 velocity = {}, const std::function<void()>& watch = {}) {
    for (int step = 0; step < std::lround(seconds / dt); ++step) {
      def.place.translation += velocity * dt;
      must(springs->set_model_to_world(to_mat3x4(def.place)));
      must(skin.update(dt));
      if (watch) watch();
    }
  }

  /// In the model's space.
  std::vector<Vec3> joints() const {
    std::vector<Mat3x4> matrices(def.bones + 3);
    must(local_to_model(*skin.skeleton(), skin.pose(), matrices));
    std::vector<Vec3> points;
    for (int bone = 0; bone <= def.bones; ++bone) points.push_back(translation_of(matrices[bone + 2]));
    return points;
  }
  Vec3 end() const { return joints().back(); }
  /// From the limb's surface to the nearest place on any bone.
  float gap() const {
    const std::vector<Vec3> points = joints();
    float least = 1e9F;
    for (int sample = 0; sample < 10 * def.bones; ++sample) {
      const Vec3 point = lerp(points[sample / 10], points[sample / 10 + 1], (sample % 10 + 1) / 10.0F);
      least = min(
          least, must(closest_point(*def.limb_shape, {limb->place.translation, limb->place.rotation}, point)).distance);
    }
    return least;
  }
  std::vector<std::byte> saved() const {
    std::vector<std::byte> bytes;
    ByteWriter writer(bytes);
    springs->save(writer);
    return bytes;
  }

  TailDef def;
  Skin skin;
  std::shared_ptr<LimbPlacer> limb = std::make_shared<LimbPlacer>();
  std::shared_ptr<SpringBones> springs;
  float dt = 1.0F / 60;
};

std::vector<Shape> limb_shapes() {
  const Vec3 corners[] = {{0.2F, 0, 0}, {-0.2F, 0, 0}, {0, 0.2F, 0}, {0, -0.2F, 0}, {0, 0, 0.15F}, {0, 0, -0.15F}};
  return {Sphere{0.12F}, Capsule{0.08F, 0.1F}, Box{{0.1F, 0.1F, 0.1F}}, Cylinder{0.1F, 0.1F},
          must(ConvexHull::create(corners))};
}

TEST(SpringBones, DroopByGravityOverStiffnessWhateverTheBonesTheScaleAndTheRate) {
  for (const int bones : {1, 5, 30}) {
    for (const Vec3 scale : {Vec3{1, 1, 1}, Vec3{-0.1F, 0.1F, 0.1F}, Vec3{3, 3, 3}}) {
      for (const float dt : {1.0F / 20, 1.0F / 240}) {
        Tail tail(
            {.bones = bones, .chain = {.stiffness = 9.81F}, .armature_scale = 100, .place = {{3000, 0, 0}, {}, scale}});
        tail.dt = dt;
        tail.run(10);
        EXPECT_TRUE(near(tail.end(), Vec3{0, -0.6F, -0.6F} / sqrt(2), 0.005F)) << bones << scale << dt;
        EXPECT_TRUE(tail.springs->is_idle()) << bones << scale << dt;
      }
    }
  }
}

TEST(SpringBones, SwingWithThePeriodOfAPendulum) {
  Tail tail({.along = {0.1F, -0.995F, 0}, .bones = 1, .chain = {.stiffness = 0, .damping_ratio = 0, .drag = 0}});
  const float period = 2 * pi / sqrt(9.81F);
  tail.run(period / 2);
  EXPECT_NEAR(tail.end().x, -0.1, 0.005);
  tail.run(period * 3 / 4);
  EXPECT_NEAR(tail.end().x, 0, 0.01);
}

TEST(SpringBones, TrailAStartOvershootAStopAndComeBack) {
  Tail tail({.along = -y_axis * 0.6F, .chain = {.drag = 0}});
  tail.run(0.2F);
  tail.run(0.2F, {3, 0, 0});
  EXPECT_LT(tail.end().x, -0.1);
  tail.run(3, {3, 0, 0});
  EXPECT_TRUE(near(tail.end(), tail.def.along, 0.002F));
  tail.run(0.2F);
  EXPECT_GT(tail.end().x, 0.1);
  tail.run(3);
  EXPECT_TRUE(near(tail.end(), tail.def.along, 0.002F));
}

TEST(SpringBones, StreamAlikeInTravelAndInWindWhichWakesThem) {
  const TailDef def{.along = -y_axis * 0.6F, .chain = {.stiffness = 0.19F, .drag = 2}};
  Tail runner(def), stander(def);
  runner.run(5, {5, 0, 0});
  stander.run(1);
  ASSERT_TRUE(stander.springs->is_idle());
  must(stander.springs->set_wind({-5, 0, 0}));
  EXPECT_FALSE(stander.springs->is_idle());
  stander.run(5);
  for (const Tail* tail : {&runner, &stander}) EXPECT_TRUE(near(tail->end(), Vec3{-0.6F, -0.6F, 0} / sqrt(2), 0.01F));
}

TEST(SpringBones, KeepToTheirConeAndFollowGravityAndTheLayersWeight) {
  Tail tail({.chain = {.stiffness = 0, .max_angle = 0.5F}});
  must(tail.springs->set_gravity({4, 0, 0}));
  tail.run(3);
  EXPECT_TRUE(near(tail.end(), Vec3{sin(0.5F), 0, -cos(0.5F)} * 0.6F, 1e-3F));
  for (const float weight : {0.5F, 0.0F}) {
    must(tail.skin.set_weight(*tail.springs, weight));
    tail.run(0.1F);
    EXPECT_NEAR(angle_between(tail.end(), -z_axis), 0.5 * weight, 1e-3);
  }
}

TEST(SpringBones, GoAlongWithATeleport) {
  Tail tail({});
  tail.run(3);
  const Vec3 settled = tail.end();
  tail.def.place = {{40, 7, 0}, from_rotation_vector(y_axis * 3)};
  tail.run(1, {}, [&] { ASSERT_TRUE(near(tail.end(), settled, 0.002F)); });
  tail.springs->reset();
  tail.run(tail.dt);
  EXPECT_TRUE(near(tail.end(), tail.def.along, 1e-5F));
}

TEST(SpringBones, DrapeOverEveryKindOfShapeAndComeToRest) {
  for (const Shape& shape : limb_shapes()) {
    for (const float scale : {1.0F, -2.0F}) {
      SCOPED_TRACE(testing::Message() << "kind " << static_cast<int>(shape.kind()) << ", scale " << scale);
      Tail tail({.chain = {.stiffness = 3},
                 .limb_shape = shape,
                 .limb = {0, -0.3F, -0.15F},
                 .place = {.scale = {scale, abs(scale), abs(scale)}}});
      const float radius = 0.02F / abs(scale);
      tail.run(8, {}, [&] { ASSERT_GT(tail.gap(), radius - 0.005F); });
      EXPECT_NEAR(tail.gap(), radius, 0.002);
      EXPECT_TRUE(tail.springs->is_idle());
    }
  }
}

TEST(SpringBones, AreSweptAsideByAFastLimbThatIsThinnerThanABone) {
  for (const float speed : {0.5F, 6.0F}) {
    Tail tail({.along = -y_axis * 0.9F, .bones = 3, .limb_shape = Capsule{0.06F, 1}, .limb = {0, -0.45F, 0.5F}});
    tail.limb->place.rotation = from_rotation_vector(z_axis * (pi / 2));
    tail.run(0.1F);
    while (tail.limb->place.translation.z > -0.2F) {
      tail.limb->place.translation.z -= speed * tail.dt;
      tail.run(tail.dt);
      ASSERT_GT(tail.gap(), 0.01) << speed;
    }
    EXPECT_LT(tail.joints()[2].z, tail.limb->place.translation.z) << speed;
  }
}

TEST(SpringBones, LeaveAloneWhatTheBindPoseBuriesAndWhatDoesNotCollide) {
  for (const Shape& shape : limb_shapes()) {
    Tail buried({.chain = {.gravity_scale = 0}, .limb_shape = shape, .limb = {0, -0.03F, -0.1F}});
    buried.run(1);
    EXPECT_TRUE(near(buried.end(), buried.def.along, 1e-3F));
  }
  Tail ghost({.chain = {.stiffness = 0, .collides = false}, .limb_shape = Sphere{0.2F}, .limb = {0, -0.4F, 0}});
  ghost.run(5);
  EXPECT_TRUE(near(ghost.end(), {0, -0.6F, 0}, 0.005F));
}

TEST(SpringBones, SwingEachBranchAndLeafByItsOwnChain) {
  const auto skeleton = must(
      Skeleton::create({.joints = {{"head"}, {"left", 0, {x_axis}}, {"right", 0, {-x_axis}}, {"ear", 2, {-x_axis}}}}));
  Skin skin = must(Skin::create({skeleton}));
  must(skin.attach(must(SpringBones::create(
      {skeleton, {{.root = "head", .stiffness = 9.81F}, {.root = "ear", .stiffness = 0, .tip = z_axis}}}))));
  for (int step = 0; step < 900; ++step) must(skin.update(1.0F / 60));
  std::vector<Mat3x4> matrices(4);
  must(local_to_model(*skeleton, skin.pose(), matrices));
  EXPECT_TRUE(near(matrices[0], {}, 1e-6F));  // Its children balance, so it has nothing to point at.
  EXPECT_TRUE(near(transform_direction(matrices[1], x_axis), Vec3{1, -1, 0} / sqrt(2), 0.01F));
  EXPECT_TRUE(near(transform_direction(matrices[2], -x_axis), Vec3{-1, -1, 0} / sqrt(2), 0.01F));
  EXPECT_TRUE(near(transform_direction(matrices[3], z_axis), -y_axis, 0.01F));
}

TEST(SpringBones, KeepTheirLengthsUnderAnySettingAndStepAndAllocateNothing) {
  for (const float stiffness : {0.0F, 1e6F}) {
    CountingAllocator allocator;
    Tail tail({.chain = {.stiffness = stiffness, .damping_ratio = 0, .drag = 0},
               .limb_shape = Sphere{0.3F},
               .allocator = &allocator});
    const std::size_t allocations = allocator.allocations();
    for (int step = 0; step < 200; ++step) {
      const float steps[] = {0.016F, 0, 1e-30F, 1e-5F, 0.3F, 1e30F, 0.004F};
      tail.limb->place.translation = Vec3{sin(step * 2.0F), cos(step * 3.0F), sin(step * 5.0F)} * 0.3F;
      must(tail.springs->set_model_to_world(to_mat3x4(Transform{x_axis * sin(step), {}, {1, 1.0F + step % 3, 1}})));
      must(tail.skin.update(steps[step % 7]));
      const std::vector<Vec3> joints = tail.joints();
      for (int bone = 0; bone < 6; ++bone) ASSERT_NEAR(distance(joints[bone], joints[bone + 1]), 0.1, 1e-5);
    }
    EXPECT_GT(allocations, 0U);
    EXPECT_EQ(allocator.allocations(), allocations);
  }
}

TEST(SpringBones, GoOnWithTheSameBitsFromSavedStateAndRefuseOrSurviveDamage) {
  const TailDef def{.chain = {.stiffness = 3}, .limb_shape = Box{{0.1F, 0.1F, 0.1F}}, .limb = {0, -0.3F, -0.15F}};
  Tail first(def), second(def);
  first.run(0.4F, {1, 0, 0});
  const std::vector<std::byte> saved = first.saved();
  int refused = 0;
  for (std::size_t place = 0; place < saved.size(); ++place) {
    const std::vector<std::byte> before = second.saved();
    ByteReader cut({saved.data(), place});
    ASSERT_FALSE(second.springs->restore(cut));
    ASSERT_EQ(second.saved(), before);
    std::vector<std::byte> bytes = saved;
    bytes[place] = std::byte{0x7F};
    ByteReader reader(bytes);
    refused += second.springs->restore(reader) ? 0 : 1;
    must(second.skin.update(second.dt));
    ASSERT_TRUE(is_finite(second.end()));
  }
  EXPECT_GT(refused, 50);

  ByteReader reader(saved), again(saved);
  must(second.springs->restore(reader));
  second.def.place = first.def.place;
  for (Tail* tail : {&first, &second}) tail->run(0.5F, {0, 0, 1});
  EXPECT_EQ(first.skin.state_hash(), second.skin.state_hash());
  EXPECT_TRUE(fails_with(Tail({}).springs->restore(again), ErrorCode::mismatch, "another way"));
}

TEST(SpringBones, RefuseBadInput) {
  const auto skeleton = tail_skeleton({});
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const auto refuses = [](const auto& result, const char* words) {
    return fails_with(result, ErrorCode::invalid_argument, words);
  };
  EXPECT_TRUE(refuses(SpringBones::create({.chains = {{"tail0"}}}), "skeleton"));
  EXPECT_TRUE(refuses(SpringBones::create({skeleton}), "one chain"));
  EXPECT_TRUE(refuses(SpringBones::create({skeleton, {{"tail0"}, {"tail0"}}}), "two chains"));
  EXPECT_TRUE(refuses(SpringBones::create({skeleton, {{.root = "tail0", .drag = nan}}}), "drag"));
  EXPECT_TRUE(refuses(SpringBones::create({skeleton, {{.root = "tail0", .tip = x_axis * nan}}}), "tip"));
  EXPECT_TRUE(fails_with(SpringBones::create({skeleton, {{"mane"}}}), ErrorCode::not_found, "mane"));
  const auto body = std::make_shared<RagdollDescription>(RagdollDescription{{{"wing", -1, {{Sphere{}}}}}});
  EXPECT_FALSE(SpringBones::create({skeleton, {{"tail0"}}, body}));

  const auto springs = must(SpringBones::create({skeleton, {{"tail0"}}}));
  EXPECT_TRUE(refuses(springs->set_model_to_world(to_mat3x4(diagonal({1, 0, 1}))), "inverse"));
  EXPECT_TRUE(refuses(springs->set_gravity({nan, 0, 0}), "gravity"));
  EXPECT_TRUE(refuses(springs->set_wind({0, nan, 0}), "wind"));
  EXPECT_FALSE(must(Skin::create({tail_skeleton({.bones = 2})})).attach(springs));
}

}  // namespace
}  // namespace sinew::test
