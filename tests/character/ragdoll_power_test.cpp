// Powered ragdolls: following clips, giving way, and coming back.
#include "ragdoll_stage.hpp"
#include "support/shared_files.hpp"

namespace sinew::test {
namespace {

float mean_error_over(Stage& stage, int ticks) {
  float sum = 0;
  for (int tick = 0; tick < ticks; ++tick) {
    stage.tick();
    sum += stage.mean_joint_error();
  }
  return sum / static_cast<float>(ticks);
}

void expect_follows_and_gives_way(const Actor& actor, const std::string& clip, float speed) {
  SCOPED_TRACE(clip);
  Stage stage(actor, {.clip = clip, .ragdoll = {.mode = RagdollMode::powered}, .speed = speed});
  stage.run(0.25F);
  const float undisturbed = mean_error_over(stage, 120);
  EXPECT_LT(undisturbed, 3);
  testing::Test::RecordProperty(clip + " degrees", std::to_string(undisturbed));

  // Beside one that is not struck, since the floor disturbs both.
  Stage struck(actor, {.clip = clip, .ragdoll = {.mode = RagdollMode::powered}, .speed = speed});
  struck.run(2.25F);
  const BodyId ball = struck.throw_ball(struck.chest(), actor.description->forward * -10);
  const auto tick_both = [&] {
    stage.tick();
    struck.tick();
    return distance(stage.body(stage.chest()).position, struck.body(stage.chest()).position);
  };
  for (int tick = 0; tick_both() < 1e-3F; ++tick) ASSERT_LT(tick, 10) << "the ball missed";
  float give = 0;
  for (int tick = 1; tick < 60; ++tick) {
    give = max(give, tick_both());
    if (tick == 20) must(struck.scene.world().destroy_body(ball));
  }
  EXPECT_GT(give, 0.02F);
  testing::Test::RecordProperty(clip + " gives", std::to_string(give));
  EXPECT_LT(tick_both(), 0.005F);
  EXPECT_LT(mean_error_over(struck, 120), 3);
}

TEST(PoweredRagdoll, TheMannequinFollowsAWalkAndARunAndGivesWayToABall) {
  expect_follows_and_gives_way(mannequin_actor(), "walk", 1.4F);
  expect_follows_and_gives_way(mannequin_actor(), "run", 3.5F);
}

struct Gaits {
  friend std::ostream& operator<<(std::ostream& stream, const Gaits& gaits) { return stream << gaits.file; }

  std::string file;
  std::vector<std::string> clips;  ///< Any walk comes last.
};

class PoweredCorpus : public testing::TestWithParam<Gaits> {};

TEST_P(PoweredCorpus, FollowsAWalkAndARunAndGivesWayToABall) {
  SINEW_SKIP_WITHOUT_SHARED();
  const std::vector<std::string>& clips = GetParam().clips;
  const Actor actor = load_actor(shared_file("corpus/characters/" + GetParam().file), clips);
  if (clips.empty()) expect_follows_and_gives_way(actor, actor.prefab->clips[0]->name(), 1.3F);
  for (const std::string& clip : clips) expect_follows_and_gives_way(actor, clip, clip == clips[0] ? 3.5F : 1.3F);
}

INSTANTIATE_TEST_SUITE_P(
    Humanoids, PoweredCorpus,
    testing::Values(Gaits{"AnimationLibrary_Godot_Standard.gltf", {"Jog_Fwd_Loop", "Walk_Loop"}},
                    Gaits{"CesiumMan.glb", {}}, Gaits{"Knight.glb", {"Running_A", "Walking_A"}},
                    Gaits{"Mage.glb", {"Running_B", "Walking_B"}},
                    Gaits{"PlatformerCharacter.glb", {"CharacterArmature|Run", "CharacterArmature|Walk"}},
                    Gaits{"RobotExpressive.glb", {"Robot_Running", "Robot_Walking"}},
                    Gaits{"human-addon-animations.glb", {"Run Anime"}}, Gaits{"mannequiny.glb", {"run"}}));

TEST(PoweredRagdoll, FollowsAtThirtyTicksASecond) {
  Stage stage(
      mannequin_actor(),
      {.clip = "run", .ragdoll = {.mode = RagdollMode::powered}, .speed = 3.5F, .scene = {.tick_length = 1.F / 30}});
  stage.run(0.3F);
  EXPECT_LT(mean_error_over(stage, 60), 3);
}

TEST(PoweredRagdoll, ItsFeetGlideWhileThePelvisIsDrivenAndGripOnceItIsNot) {
  Stage stage(mannequin_actor(), {.clip = "idle", .ragdoll = {.mode = RagdollMode::powered}, .speed = 3});
  stage.run(1);
  EXPECT_LT(stage.farthest_from_animation(), 0.04F);
  const BodyId foot = stage.ragdoll->bodies()[stage.part_of(stage.humanoid().sides[0].leg.end)];
  const World& world = stage.scene.world();
  must(stage.ragdoll->set_pelvis_strength(0));
  EXPECT_EQ(must(world.material(must(world.shapes_of(foot))[0])), SurfaceMaterial{.friction = RagdollDef().friction});
}

TEST(PoweredRagdoll, AWeakerLimbSagsFurther) {
  float last = 0;
  for (const float strength : {1.F, 0.05F, 0.F}) {
    Stage stage(mannequin_actor(), {.ragdoll = {.mode = RagdollMode::powered}});
    const int arm = stage.part_of(stage.humanoid().sides[0].arm.upper);
    must(stage.ragdoll->set_strength(strength, {arm}));
    stage.run(1.5F);
    const std::vector<float> errors = stage.joint_errors();
    EXPECT_TRUE(strength == 1 ? errors[arm] < 0.5F : errors[arm] > last + 3) << errors[arm];
    EXPECT_LT(errors[stage.part_of(stage.humanoid().sides[1].arm.upper)], 0.5F);
    last = errors[arm];
  }
}

TEST(PoweredRagdoll, WithAFreePelvisItFallsButKeepsItsPose) {
  Stage stage(mannequin_actor(),
              {.clip = "walk", .ragdoll = {.mode = RagdollMode::powered, .pelvis_strength = 0}, .has_floor = false});
  stage.run(1);
  EXPECT_NEAR(stage.mean_velocity().y, -9.6F, 0.3F);
  EXPECT_LT(mean_error_over(stage, 60), 3);
}

TEST(PoweredRagdoll, StandingStillItSleeps) {
  Stage stage(mannequin_actor(), {.ragdoll = {.mode = RagdollMode::powered}});
  stage.run(2);
  EXPECT_TRUE(stage.ragdoll->is_idle());
  stage.play("walk");
  stage.run(0.5F);
  EXPECT_LT(stage.mean_joint_error(), 3);
}

TEST(RagdollHit, AnAnimatedCharacterReelsAndIsThenExactlyAnimatedAgain) {
  Stage stage(mannequin_actor(), {.clip = "walk", .speed = 1.4F});
  stage.run(0.5F);
  must(stage.ragdoll->hit({.part = stage.chest(), .impulse = {0, 0, -50}}));
  EXPECT_EQ(must(stage.ragdoll->mode()), RagdollMode::animated);
  stage.run(0.15F);
  EXPECT_TRUE(stage.ragdoll->is_recovering());
  const int head = stage.part_of(stage.humanoid().head);
  EXPECT_LT(stage.parts(stage.hero)[head].position.z, stage.parts(stage.twin)[head].position.z - 0.1F);
  stage.run(0.85F);
  EXPECT_FALSE(stage.ragdoll->is_recovering());
  EXPECT_EQ(must(stage.scene.skin(stage.hero.skin))->state_hash(),
            must(stage.scene.skin(stage.twin.skin))->state_hash());
  EXPECT_EQ(must(stage.scene.world().body_def(stage.ragdoll->bodies()[head])).type, BodyType::kinematic);
}

TEST(RagdollHit, GivesAllItsImpulseWhateverPartItStrikes) {
  Stage stage(mannequin_actor(), {.ragdoll = {.mode = RagdollMode::limp}, .has_floor = false});
  must(stage.ragdoll->hit({.part = stage.part_of(stage.humanoid().sides[0].arm.end), .impulse = {0, 0, 140}}));
  EXPECT_NEAR(stage.mean_velocity().z, 2, 1e-3F);
}

TEST(RagdollTraps, ALimbThatTakesAHardHitAtThirtyStepsASecondStaysAttached) {
  for (const RagdollMode mode : {RagdollMode::limp, RagdollMode::powered}) {
    for (const bool is_ball : {false, true}) {
      Stage stage(mannequin_actor(), {.ragdoll = {.mode = mode}, .scene = {.tick_length = 1.F / 30}});
      stage.tick();
      const HumanLimb arm = stage.humanoid().sides[0].arm;
      const int forearm = stage.part_of(arm.lower);
      const auto upper_arm_length = [&] {
        const std::vector<Mat3x4> joints = stage.joints(stage.hero);
        return distance(translation_of(joints[arm.upper]), translation_of(joints[arm.lower]));
      };
      const float length_before = upper_arm_length();
      if (is_ball) {
        stage.throw_ball(forearm, {0, 0, -30});
      } else {
        must(stage.scene.world().apply_impulse(stage.ragdoll->bodies()[forearm], {0, 0, -100}));
      }
      float fastest = 0;
      for (int tick = 0; tick < 45; ++tick) {
        stage.tick();
        fastest = max(fastest, stage.ragdoll->speed());
        EXPECT_LT(stage.widest_gap(), tick < 5 ? 0.025F : 0.009F) << tick;
        EXPECT_NEAR(upper_arm_length(), length_before, 1e-4F);
      }
      EXPECT_GT(fastest, 1);
    }
  }
}

}  // namespace
}  // namespace sinew::test
