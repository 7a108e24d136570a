// Changing modes, getting up, jumping and scaling.
#include "ragdoll_stage.hpp"
#include "support/shared_files.hpp"

namespace sinew::test {
namespace {

float farthest_apart(const std::vector<Mat3x4>& a, const std::vector<Mat3x4>& b) {
  float farthest = 0;
  for (std::size_t joint = 0; joint < a.size(); ++joint) {
    farthest = max(farthest, distance(translation_of(a[joint]), translation_of(b[joint])));
  }
  return farthest;
}

/// Watches the parts as the pose has them, for sudden changes of velocity.
struct Smoothness {
  explicit Smoothness(Stage& watched) : stage(watched), last(stage.parts(stage.hero)), velocities(last.size()) {
    tick();
  }

  /// The most that any part's velocity changed, in m/s.
  float tick() {
    stage.tick();
    const std::vector<RigidTransform> now = stage.parts(stage.hero);
    float sharpest = 0;
    for (std::size_t part = 0; part < now.size(); ++part) {
      const Vec3 velocity = (now[part].position - last[part].position) / stage.tick_length;
      sharpest = max(sharpest, distance(velocity, std::exchange(velocities[part], velocity)));
    }
    last = now;
    return sharpest;
  }

  Stage& stage;
  std::vector<RigidTransform> last;
  std::vector<Vec3> velocities;
};

constexpr RagdollMode every_mode[] = {RagdollMode::animated, RagdollMode::powered, RagdollMode::limp};

TEST(RagdollModes, HitBoxesLeaveThePoseAloneAndPushThings) {
  Stage stage(mannequin_actor(), {.clip = "walk", .speed = 1.4F});
  const BodyId crate =
      must(stage.scene.world().create_body({.position = {0, 0.5F, 1.5F}}, {.shape = Box{}, .density = 20}));
  stage.run(2);
  EXPECT_EQ(farthest_apart(stage.joints(stage.hero), stage.joints(stage.twin)), 0);
  EXPECT_LT(stage.farthest_from_animation(), 1e-4F);
  EXPECT_GT(must(stage.scene.world().transform(crate)).position.z, 3);
}

TEST(RagdollModes, ACutInTheAnimationFlingsNothing) {
  for (const RagdollMode mode : {RagdollMode::animated, RagdollMode::powered}) {
    Stage stage(mannequin_actor(), {.ragdoll = {.mode = mode}});
    stage.run(0.1F);
    stage.play("run");
    for (int tick = 0; tick < 30; ++tick) {
      stage.tick();
      for (const BodyId body : stage.ragdoll->bodies())
        EXPECT_LT(length(must(stage.scene.world().linear_velocity(body))), 10);
    }
    EXPECT_LT(stage.farthest_from_animation(), 0.05F);
  }
}

// A jump of a centimetre in the pose would show as 0.6 m/s.
TEST(RagdollModes, EveryChangeOfTheWholeOrOfAPartIsSmooth) {
  for (const RagdollMode from : every_mode) {
    for (const RagdollMode to : every_mode) {
      for (int which = 0; which < 4; ++which) {
        Stage stage(mannequin_actor(), {.clip = "idle", .ragdoll = {.mode = from}, .speed = 3, .has_floor = false});
        const Humanoid human = stage.humanoid();
        const RagdollParts choices[] = {
            {}, {0, true}, {stage.chest()}, {stage.part_of(human.sides[1].arm.lower), true}};
        SCOPED_TRACE(testing::Message() << int(from) << " to " << int(to) << " for choice " << which);
        if (from == RagdollMode::limp) must(stage.scene.world().set_gravity({0, -1, 0}));
        if (from == RagdollMode::limp) stage.velocity = {};
        must(stage.ragdoll->hit({.part = stage.chest(), .impulse = {5, 0, 5}}));
        stage.run(0.5F);
        Smoothness watch(stage);
        must(stage.ragdoll->set_mode(to, choices[which], 0.5F));
        for (int tick = 0; tick < 6; ++tick) EXPECT_LT(watch.tick(), 0.4F) << tick;
      }
    }
  }
}

TEST(RagdollModes, AnArmHangsLimpWhileTheRestWalksAndThenJoinsIn) {
  Stage stage(mannequin_actor(), {.clip = "run", .speed = 3.5F});
  const Humanoid human = stage.humanoid();
  const int arm = stage.part_of(human.sides[0].arm.upper), forearm = stage.part_of(human.sides[0].arm.lower);
  stage.run(0.2F);
  must(stage.ragdoll->set_mode(RagdollMode::limp, {arm}));
  float most = 0;
  for (int tick = 0; tick < 90; ++tick) {
    stage.tick();
    most = max(most, stage.joint_errors()[forearm]);
    const std::vector<RigidTransform> shown = stage.parts(stage.hero), animated = stage.parts(stage.twin);
    EXPECT_LT(distance(shown[arm].position, animated[arm].position), 1e-4F);
    EXPECT_LT(angle_between(shown[forearm].rotation, stage.body(forearm).rotation), 1e-3F);
    EXPECT_LT(angle_between(shown[stage.chest()].rotation, animated[stage.chest()].rotation), 1e-3F);
  }
  EXPECT_GT(most, 30);
  must(stage.ragdoll->set_mode(RagdollMode::animated));
  stage.run(0.35F);
  EXPECT_EQ(farthest_apart(stage.joints(stage.hero), stage.joints(stage.twin)), 0);
}

TEST(RagdollModes, ALimpBodyHangsFromAnAnimatedHand) {
  Stage stage(mannequin_actor(), {.has_floor = false});
  const int hand = stage.part_of(stage.humanoid().sides[0].arm.end);
  stage.tick();
  must(stage.ragdoll->set_mode(RagdollMode::limp));
  must(stage.ragdoll->set_mode(RagdollMode::animated, {hand}));
  stage.run(3);
  EXPECT_LT(distance(stage.body(hand).position, stage.parts(stage.twin)[hand].position), 1e-3F);
  EXPECT_NEAR(stage.body(0).position.y, stage.body(hand).position.y - 0.9F, 0.3F);
}

TEST(RagdollTraps, ARunningCharacterThatGoesLimpKeepsItsVelocityAndItsPose) {
  for (const bool is_made_then : {false, true}) {
    for (const float when : {0.5F, 0.65F, 0.8F}) {
      Stage stage(mannequin_actor(), {.clip = "run", .speed = 4, .has_floor = false});
      stage.run(when);
      Smoothness watch(stage);
      watch.tick();
      const std::vector<Vec3> velocities = watch.velocities;
      const std::vector<Mat3x4> before = stage.joints(stage.hero);
      if (is_made_then) {
        stage.ragdoll->destroy();
        stage.ragdoll =
            must(stage.scene.create_ragdoll(stage.hero.id, {.velocity = stage.velocity, .mode = RagdollMode::limp}));
      } else {
        must(stage.ragdoll->set_mode(RagdollMode::limp));
      }
      stage.velocity = {};
      for (int part = 0; part < stage.part_count(); ++part) {
        const Vec3 velocity =
            must(stage.scene.world().point_velocity(stage.ragdoll->bodies()[part], stage.body(part).position));
        EXPECT_LT(distance(velocity, velocities[part]), 0.01F);
      }
      must(must(stage.scene.skin(stage.hero.skin))->update(0));
      EXPECT_LT(farthest_apart(before, stage.joints(stage.hero)), 1e-4F);
      EXPECT_LT(watch.tick(), 1);
      stage.run(0.2F);
      EXPECT_NEAR(stage.mean_velocity().z, 4, 0.3F);
    }
  }
}

TEST(RagdollTraps, AModelAtAQuarterScaleKeepsItsSize) {
  for (const Vec3 scale : {Vec3{0.25F, 0.25F, 0.25F}, Vec3{4, 4, 4}, Vec3{-1, 1, 1}}) {
    Stage stage(mannequin_actor(), {.clip = "walk", .scale = scale});
    stage.run(0.3F);
    const std::vector<Mat3x4> standing = stage.joints(stage.hero);
    must(stage.ragdoll->set_mode(RagdollMode::limp));
    stage.run(4);
    const std::vector<Mat3x4> lying = stage.joints(stage.hero);
    for (int joint = stage.humanoid().hips + 1; joint < stage.skeleton().joint_count(); ++joint) {
      const auto bone = [&](const std::vector<Mat3x4>& joints) {
        return distance(translation_of(joints[joint]), translation_of(joints[stage.skeleton().parents()[joint]]));
      };
      EXPECT_NEAR(bone(lying), bone(standing), 1e-4F * scale.y);
      EXPECT_NEAR(determinant(to_mat3(lying[joint])) / determinant(to_mat3(standing[joint])), 1, 1e-3F);
    }
    const std::vector<RigidTransform> shown = stage.parts(stage.hero);
    for (int part = 0; part < stage.part_count(); ++part) {
      EXPECT_LT(distance(shown[part].position, stage.body(part).position), 0.0015F);
    }
    const World& world = stage.scene.world();
    const Shape made = must(world.shape_def(must(world.shapes_of(stage.ragdoll->bodies()[0]))[0])).shape;
    const auto width = [](const Shape& shape) { return length(half_extents_of(bounds_of(shape))); };
    EXPECT_NEAR(width(made) / width(stage.ragdoll->description().parts[0].shapes[0].shape), scale.y, 1e-3F);
  }
}

TEST(RagdollScale, FollowsTheInstanceWhenThatChanges) {
  Stage stage(mannequin_actor(), {.clip = "idle", .ragdoll = {.mode = RagdollMode::powered}});
  stage.run(0.2F);
  const auto trunk_width = [&] {
    const ShapeId shape = must(stage.scene.world().shapes_of(stage.ragdoll->bodies()[0]))[0];
    return length(half_extents_of(bounds_of(must(stage.scene.world().shape_def(shape)).shape)));
  };
  const float before = trunk_width();
  must(stage.scene.set_local_transform(stage.hero.root, {.scale = {2, 2, 2}}));
  stage.run(0.1F);
  EXPECT_NEAR(trunk_width(), 2 * before, 1e-3F);
  EXPECT_LT(stage.farthest_from_animation(), 0.05F);
}

TEST(RagdollTeleport, TakesEveryBodyAlongWithItsVelocity) {
  for (const RagdollMode mode : every_mode) {
    for (const bool is_announced : {true, false}) {
      Stage stage(mannequin_actor(), {.clip = "walk", .ragdoll = {.mode = mode}, .has_floor = false});
      Stage unmoved(mannequin_actor(), {.clip = "walk", .ragdoll = {.mode = mode}, .has_floor = false});
      const RigidTransform jump{{40, 0, -7}, to_quat(AxisAngle{y_axis, 2})};
      for (Stage* each : {&stage, &unmoved}) each->run(0.2F);
      must(stage.scene.set_local_transform(stage.hero.root, to_transform(jump)));
      if (is_announced) stage.ragdoll->teleport();
      for (Stage* each : {&stage, &unmoved}) each->run(0.05F);

      const bool stays = mode == RagdollMode::limp && !is_announced;
      // The joints start the next step from their last impulses, which do not turn with the bodies.
      const float tolerance = mode == RagdollMode::powered ? 1e-3F : 5e-5F;
      const std::vector<RigidTransform> shown = stage.parts(stage.hero), expected = unmoved.parts(unmoved.hero);
      for (int part = 0; part < stage.part_count(); ++part) {
        const RigidTransform move = stays ? RigidTransform{} : jump;
        EXPECT_LT(distance(shown[part].position, (move * expected[part]).position), tolerance);
        EXPECT_LT(distance(stage.body(part).position, (move * unmoved.body(part)).position), tolerance);
      }
    }
  }
}

TEST(RagdollTeleport, ASleepingBodyIsShownWhereItLiesWhereverTheRootGoes) {
  Stage stage(mannequin_actor(), {.ragdoll = {.mode = RagdollMode::limp}});
  stage.run(6);
  ASSERT_TRUE(stage.ragdoll->is_idle());
  const std::vector<Mat3x4> lying = stage.joints(stage.hero);
  stage.move_roots({3, 0, 1});
  stage.run(0.1F);
  const int head = stage.humanoid().head;
  EXPECT_LT(distance(translation_of(stage.joints(stage.hero)[head]), translation_of(lying[head])), 1e-4F);
}

void knock_over(Stage& stage, bool backwards) {
  stage.run(0.1F);
  must(stage.ragdoll->set_mode(RagdollMode::powered));
  must(stage.ragdoll->set_pelvis_strength(0));
  const Vec3 push = stage.actor.description->forward * (backwards ? -100.F : 100.F);
  must(stage.ragdoll->hit({.part = stage.chest(), .impulse = push, .weakness = 0}));
  stage.run(0.8F);
  must(stage.ragdoll->set_mode(RagdollMode::limp));
  stage.run(3);
}

TEST(RagdollGetUp, TellsTheSideMovesTheRootAndRisesWithNoJump) {
  for (const bool backwards : {false, true}) {
    Stage stage(mannequin_actor(), {.clip = "idle"});
    must(stage.scene.world().create_body({.type = BodyType::static_body}, {.shape = Box{{5, 1, 5}}}));
    stage.move_roots({0, 1, 0});
    knock_over(stage, backwards);
    EXPECT_EQ(stage.ragdoll->is_face_up(), backwards);
    EXPECT_LT(stage.ragdoll->speed(), 0.2F);

    Smoothness watch(stage);
    const NodeId head =
        must(stage.scene.find_node(stage.hero.id, stage.skeleton().joint_names()[stage.humanoid().head]));
    const Vec3 shown = translation_of(must(stage.scene.displayed_matrix(head))), pelvis = stage.body(0).position;
    const RagdollMode mode = backwards ? RagdollMode::powered : RagdollMode::animated;
    must(
        stage.scene.get_up(stage.hero.id, {.face_up_clip = "idle", .face_down_clip = "walk", .mode = mode, .fade = 1}));
    EXPECT_EQ(stage.hero.player->playing()->name(), backwards ? "idle" : "walk");
    const Vec3 root = translation_of(must(stage.scene.world_matrix(stage.hero.root)));
    EXPECT_GT(abs(pelvis.z), 0.4F);
    EXPECT_LT(distance(root, {pelvis.x, 1, pelvis.z}), 0.06F);
    EXPECT_NEAR(root.y, 1, 1e-4F);

    for (int frame = 0; frame < 3; ++frame) {
      EXPECT_LT(distance(translation_of(must(stage.scene.displayed_matrix(head))), shown), 0.005F);
      must(stage.scene.step(0.004F));
    }
    for (int tick = 0; tick < 5; ++tick) EXPECT_LT(watch.tick(), 0.4F);
    stage.run(1.2F);
    EXPECT_FALSE(stage.ragdoll->is_recovering());
    EXPECT_GT(stage.body(0).position.y, 1.8F);
  }
}

TEST(RagdollGetUp, MovesTheBodyThatCarriesTheRoot) {
  Stage stage(mannequin_actor(), {.clip = "idle"});
  const BodyId carrier =
      must(stage.scene.world().create_body({.type = BodyType::kinematic, .linear_velocity = {2, 0, 0}}));
  must(stage.scene.follow_body(stage.hero.root, carrier));
  must(stage.scene.step(0.1F));
  EXPECT_LT(distance(stage.body(0).position, stage.parts(stage.hero)[0].position), 1e-4F);
  knock_over(stage, true);
  const Vec3 pelvis = stage.body(0).position;
  must(stage.scene.get_up(stage.hero.id));
  EXPECT_LT(distance(must(stage.scene.world().transform(carrier)).position, {pelvis.x, 0, pelvis.z}), 0.06F);
  EXPECT_LT(distance(stage.parts(stage.hero)[0].position, pelvis), 1e-3F);
}

TEST(RagdollGetUp, LinesUpAClipThatStartsLyingDown) {
  SINEW_SKIP_WITHOUT_SHARED();
  Stage stage(load_actor(shared_file("corpus/characters/Knight.glb"), {"Idle", "Lie_StandUp"}), {.clip = "Idle"});
  must(stage.scene.set_local_transform(
      stage.hero.root, {.rotation = to_quat(AxisAngle{y_axis, 0.4F}), .scale = Vec3{1, 1, 1} * stage.actor.scale}));
  knock_over(stage, true);
  const RigidTransform pelvis = stage.body(0);
  must(stage.scene.get_up(stage.hero.id, {.face_up_clip = "Lie_StandUp", .play = {.speed = 0}, .fade = 0.3F}));
  stage.run(0.4F);
  const Vec3 shift = stage.body(0).position - pelvis.position;
  EXPECT_LT(length(Vec2{shift.x, shift.z}), 1e-3F);
  EXPECT_LT(abs(to_swing_twist(stage.body(0).rotation * inverse(pelvis.rotation), y_axis).twist.y), 1e-3F);
  EXPECT_TRUE(stage.ragdoll->is_face_up());
}

TEST(RagdollPose, FeetThatHangFromTheRootStayOnTheShins) {
  SINEW_SKIP_WITHOUT_SHARED();
  for (const auto& [file, clip] : {std::pair("RobotExpressive.glb", "Robot_Running"),
                                   std::pair("PlatformerCharacter.glb", "CharacterArmature|Run")}) {
    Stage stage(load_actor(shared_file("corpus/characters") / file, {clip}), {.clip = clip, .speed = 4});
    const HumanLimb leg = stage.humanoid().sides[0].leg;
    const auto ankle_on_shin = [&] {
      const std::vector<Mat3x4> joints = stage.joints(stage.hero);
      return transform_point(inverse(to_rigid_transform(joints[leg.lower])), translation_of(joints[leg.end]));
    };
    stage.run(0.4F);
    const Vec3 before = ankle_on_shin();
    must(stage.ragdoll->set_mode(RagdollMode::limp));
    stage.run(3);
    EXPECT_LT(distance(ankle_on_shin(), before), 1e-3F);
  }
}

TEST(RagdollPose, AFollowerKeepsItsPlaceOnItsPart) {
  RagdollDescription description = *mannequin_actor().description;
  const Skeleton& skeleton = *mannequin_actor().prefab->skeleton;
  const Humanoid human = must(find_humanoid(skeleton));
  // One that is on another limb, and one that is above every part.
  const int followers[] = {human.sides[0].toes, human.root};
  for (RagdollPart& part : description.parts) {
    if (part.joint != skeleton.joint_names()[human.head]) continue;
    for (const int joint : followers) part.followers.push_back(skeleton.joint_names()[joint]);
  }
  Stage stage(mannequin_actor(), {.clip = "walk", .ragdoll = {std::make_shared<RagdollDescription>(description)}});
  const auto on_head = [&](int joint) {
    const std::vector<Mat3x4> joints = stage.joints(stage.hero);
    return transform_point(inverse(joints[human.head]), translation_of(joints[joint]));
  };
  stage.run(0.3F);
  const Vec3 before[] = {on_head(followers[0]), on_head(followers[1])};
  must(stage.ragdoll->set_mode(RagdollMode::limp));
  stage.run(1);
  for (const int index : {0, 1}) EXPECT_LT(distance(on_head(followers[index]), before[index]), 1e-3F);
  EXPECT_LT(distance(stage.parts(stage.hero)[0].position, stage.body(0).position), 1e-3F);
}

}  // namespace
}  // namespace sinew::test
