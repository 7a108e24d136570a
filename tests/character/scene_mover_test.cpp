// A mover, its feet and its ragdoll in a scene.
#include <map>

#include <gtest/gtest.h>

#include "scene_walker.hpp"
#include "sinew/anim/humanoid.hpp"
#include "support/shared_files.hpp"

namespace sinew::test {
namespace {

TEST(SceneMover, TakesOverTheRootWhereItStandsAndEndsWithTheInstance) {
  Yard yard;
  put(yard.scene.world(), Plane{});
  const NodeId parent = must(yard.scene.create_node({{{1, 0, 2}, from_rotation_vector(y_axis * 2), {2, 2, 2}}}));
  const Instance hero = yard.spawn({x_axis, from_rotation_vector(y_axis * 0.5F)});
  must(yard.scene.set_parent(hero.root, parent));
  const Mat3x4 before = must(yard.scene.world_matrix(hero.root));
  EXPECT_TRUE(fails_with(yard.scene.mover(hero.id), ErrorCode::not_found, "create_mover"));
  EXPECT_FALSE(yard.scene.create_mover(hero.id, {.radius = -1}));
  Mover& mover = *must(yard.scene.create_mover(hero.id));
  EXPECT_TRUE(fails_with(yard.scene.create_mover(hero.id), ErrorCode::invalid_argument, "already"));
  EXPECT_TRUE(near(must(yard.scene.world_matrix(hero.root)), before, 1e-5F));
  EXPECT_NEAR(mover.heading(), 2.5, 1e-5);

  must(mover.set_input({.velocity = {2, 0, 0}, .heading = pi / 2}));
  yard.run(1);
  EXPECT_TRUE(near(yard.where(hero.root), translation_of(before) + Vec3{1.95F, 0, 0}, 0.01F));
  EXPECT_TRUE(near(transform_direction(must(yard.scene.world_matrix(hero.root)), z_axis), x_axis * 2, 1e-4F));

  must(yard.scene.world().destroy_body(mover.body()));
  const Vec3 left = yard.where(hero.root);
  yard.run(0.2F);
  EXPECT_FALSE(yard.scene.mover(hero.id));
  EXPECT_TRUE(near(must(yard.scene.create_mover(hero.id))->position(), left, 1e-5F));
  must(yard.scene.destroy_instance(hero.id));
  EXPECT_EQ(yard.scene.world().counts().bodies, 1);
  EXPECT_TRUE(fails_with(yard.scene.mover(hero.id), ErrorCode::stale_id, "instance"));
  yard.run(0.1F);
}

TEST(SceneMover, FollowsItsClipsHoweverTheModelIsTurnedScaledOrMirrored) {
  const Quat quarter = from_rotation_vector(y_axis * (pi / 2));
  for (const Transform& local : {Transform{}, Transform{{}, quarter, {2, 2, 2}}, Transform{.scale = {-1, 1, 1}}}) {
    Yard yard;
    put(yard.scene.world(), Plane{});
    const Instance hero = yard.spawn({}, "veer");
    must(yard.scene.create_mover(hero.id));
    must(yard.scene.set_local_transform(hero.root, local));
    Mat3x4 expected = to_mat3x4(local);
    yard.run(2.5F, [&] {
      expected = expected * to_mat3x4(moved_by({}, must(yard.scene.skin(hero.skin))->root_motion()));
      ASSERT_TRUE(near(must(yard.scene.world_matrix(hero.root)), expected, 0.004F));
    });
    EXPECT_GT(length(yard.where(hero.root)), 2.5);
  }
}

TEST(SceneMover, IsDrivenUpALevelsStairsAtAnEvenPaceEvenIfItsSkinSkipsUpdates) {
  for (const int interval : {1, 4}) {
    Yard yard;
    must(yard.scene.create_instance({stairs_prefab()}));
    const Instance hero = yard.spawn({}, "stride");
    must(must(yard.scene.skin(hero.skin))->set_update_interval(interval));
    const Mover& mover = *must(yard.scene.create_mover(hero.id));
    yard.run(0.2F);
    yard.run(3.8F, [&] { ASSERT_NEAR(mover.velocity().z, 1.5, 0.05) << interval; });
    EXPECT_TRUE(near(yard.where(hero.root), {0, 1.8F, 6}, 0.03F * interval));
  }
}

TEST(SceneMover, CarriesItsRagdollUntilThatFallsAndGetsUpWithIt) {
  Yard yard;
  World& world = yard.scene.world();
  put(world, Plane{});
  const Instance hero = yard.spawn({}, "run");
  Mover& mover = *must(yard.scene.create_mover(hero.id));
  const std::shared_ptr<Ragdoll> ragdoll = must(yard.scene.create_ragdoll(hero.id));
  must(mover.set_input({.velocity = {0, 0, 3.6F}}));
  for (const RagdollMode mode : {RagdollMode::animated, RagdollMode::powered}) {
    must(ragdoll->set_mode(mode));
    yard.run(0.5F);
    yard.run(1, [&] {
      ASSERT_TRUE(near(mover.velocity(), {0, 0, 3.6F}, 0.001F));
      ASSERT_TRUE(near(position(world, ragdoll->bodies()[0]), mover.position() + y_axis * 0.9F, 0.15F));
    });
  }

  must(mover.set_input({}));
  must(ragdoll->set_mode(RagdollMode::limp));
  const Vec3 left = mover.position();
  yard.run(3);
  const Vec3 lying = position(world, ragdoll->bodies()[0]);
  EXPECT_FALSE(must(world.body_def(mover.body())).is_enabled);
  EXPECT_TRUE(lying.z > left.z + 1 && lying.y < 0.3F) << lying;

  must(hero.player->play("idle"));
  must(yard.scene.get_up(hero.id));
  yard.run(1);
  EXPECT_TRUE(mover.ground() && near(mover.position(), {lying.x, 0, lying.z}, 0.2F)) << mover.position() << lying;
  EXPECT_TRUE(near(position(world, ragdoll->bodies()[0]), mover.position() + y_axis * 0.9F, 0.15F));
}

TEST(SceneMover, PushesWithItsOwnStrengthAndNotWithItsHitBoxes) {
  Yard yard;
  put(yard.scene.world(), Plane{});
  const BodyId rock =
      add(yard.scene.world(), {.position = {0, 1, 2}, .mass = {.mass = 2000}}, {.shape = Box{{1, 1, 1}}});
  const Instance hero = yard.spawn({}, "run");
  must(must(yard.scene.create_mover(hero.id))->set_input({.velocity = z_axis}));
  must(yard.scene.create_ragdoll(hero.id));
  yard.run(3);
  EXPECT_TRUE(near(position(yard.scene.world(), rock), {0, 1, 2}, 0.01F));
  EXPECT_NEAR(yard.where(hero.root).z, 0.7, 0.02);
}

/// How far a foot is above its twin's, which is on no ground but the model's floor at y = 0.
float lift_of(const Yard& yard, const Instance& hero, const Instance& twin, const char* foot) {
  return yard.where(hero, foot).y - yard.where(twin, foot).y;
}

TEST(SceneFeet, StandOnTheWorldsGroundAndNotOnCharacters) {
  for (const bool has_mover : {false, true}) {
    Yard yard;
    put(yard.scene.world(), Plane{});
    put(yard.scene.world(), Box{{1, 0.2F, 1}}, {1.02F, 0, 0});
    add(yard.scene.world(), static_body, {.shape = Box{{5, 0.3F, 5}}, .layers = 2, .mask = 0});
    const Instance hero = yard.spawn({y_axis * 0.2F}), twin = yard.spawn();
    if (has_mover) must(yard.scene.create_mover(hero.id));
    must(yard.scene.create_ragdoll(hero.id));
    must(yard.scene.create_foot_placement(hero.id, {}, 1));
    yard.run(1);
    EXPECT_NEAR(lift_of(yard, hero, twin, "left_foot"), 0.2, 0.002) << has_mover;
    EXPECT_NEAR(lift_of(yard, hero, twin, "right_foot"), 0, 0.002) << has_mover;
  }
}

TEST(SceneFeet, KeepToASlopeAndALiftAndLetGoInAJump) {
  Yard yard;
  const Quat tilt = from_rotation_vector(x_axis * -0.3F);
  const BodyId lift = add(yard.scene.world(), {.type = BodyType::kinematic, .linear_velocity = y_axis * 3},
                          {.shape = Box{{9, 0.5F, 30}}, .offset = {rotate(tilt, y_axis * -0.5F), tilt}});
  const Instance hero = yard.spawn({}, "walk"), twin = yard.spawn({}, "walk");
  Mover& mover = *must(yard.scene.create_mover(hero.id));
  must(mover.set_input({.velocity = {0, 0, 1.4F}}));
  must(yard.scene.create_foot_placement(hero.id, {.smoothing = 0}));
  yard.run(0.5F);
  yard.run(2, [&] {
    for (const char* foot : {"left_foot", "right_foot"}) {
      const float ground = position(yard.scene.world(), lift).y + tan(0.3F) * yard.where(hero, foot).z;
      ASSERT_NEAR(lift_of(yard, hero, twin, foot), ground, 0.006);
    }
  });
  must(mover.jump(2.5F));
  yard.run(0.1F);
  yard.run(0.2F, [&] { ASSERT_NEAR(lift_of(yard, hero, twin, "left_foot"), mover.position().y, 1e-4); });
}

TEST(SceneFeet, StayOnTheirStepWhileTheBodyClimbsOrDescends) {
  for (const float way : {1.F, -1.F}) {
    Yard yard;
    must(yard.scene.create_instance({stairs_prefab()}));
    const Transform start = way > 0 ? Transform{{0, 0, 1}} : Transform{{0, 1.8F, 6}, to_quat(AxisAngle{y_axis, pi})};
    const Instance hero = yard.spawn(start, "walk"), twin = yard.spawn({}, "walk");
    must(must(yard.scene.create_mover(hero.id))->set_input({.velocity = z_axis * (1.4F * way)}));
    must(yard.scene.create_foot_placement(hero.id));
    std::map<std::string, std::pair<float, int>> treads;  // The height under each foot, and for how many ticks.
    int planted = 0;
    yard.run(3.5F, [&] {
      for (const char* foot : {"left_foot", "right_foot"}) {
        auto& [height, ticks] = treads[foot];
        const float ground = 0.18F * clamp(floor((yard.where(hero, foot).z - 2) / 0.3F) + 1, 0, 10);
        ticks = ground == std::exchange(height, ground) ? ticks + 1 : 0;
        if (ticks < 15 || ground == 0 || ground > 1.7F) continue;
        ++planted;
        EXPECT_NEAR(lift_of(yard, hero, twin, foot), ground, 0.005) << way;
      }
    });
    EXPECT_GT(planted, 50);
  }
}

TEST(SceneFeet, AreFoundOnRealRigs) {
  SINEW_SKIP_WITHOUT_SHARED();
  for (const std::string name : {"CesiumMan", "Knight", "PlatformerCharacter", "RobotExpressive"}) {
    const ImportDef def{.keep_clip = [](int, std::string_view) { return false; }};
    const auto prefab = std::make_shared<const Prefab>(
        must(import_prefab(shared_file("corpus/characters/" + name + ".glb"), def)).prefab);
    Yard yard;
    const Instance hero = must(yard.scene.create_instance({prefab}));
    std::vector<std::pair<NodeId, Vec3>> feet;
    for (const HumanSide& side : must(find_humanoid(*prefab->skeleton)).sides) {
      const NodeId foot =
          hero.nodes[std::ranges::find(prefab->nodes, side.leg.end, &PrefabNode::joint) - prefab->nodes.begin()];
      const Vec3 ankle = yard.where(foot);
      const float ground = feet.empty() ? 0.05F : -0.03F;
      put(yard.scene.world(), Box{{0.02F, 0.1F, 0.02F}}, {ankle.x, ground - 0.1F, ankle.z});
      feet.emplace_back(foot, ankle + y_axis * ground);
    }
    must(yard.scene.create_foot_placement(hero.id));
    yard.run(0.1F);
    for (const auto& [foot, expected] : feet) EXPECT_TRUE(near(yard.where(foot), expected, 0.002F)) << name;
  }
}

TEST(SceneFeet, SayWhatTheyLackAndOutliveTheirScene) {
  std::shared_ptr<FootPlacement> feet;
  {
    Yard yard;
    const Instance level = must(yard.scene.create_instance({stairs_prefab()})), hero = yard.spawn({y_axis * 0.2F});
    EXPECT_TRUE(fails_with(yard.scene.create_foot_placement(level.id), ErrorCode::mismatch, "its pelvis and its legs"));
    const auto ground = [](Vec3, Vec3) { return std::optional<GroundHit>(); };
    EXPECT_TRUE(
        fails_with(yard.scene.create_foot_placement(hero.id, {.ground = ground}), ErrorCode::invalid_argument, "own"));
    feet = must(yard.scene.create_foot_placement(hero.id));
  }
  const Pose& rest = walker_prefab()->skeleton->rest_pose();
  Pose pose = rest;
  feet->update(frame_time, pose, {});
  for (int joint = 0; joint < pose.joint_count(); ++joint) EXPECT_TRUE(pose.joint(joint) == rest.joint(joint));
}

}  // namespace
}  // namespace sinew::test
