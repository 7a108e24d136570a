#include <limits>

#include "arm_prefab.hpp"
#include "heap_count.hpp"
#include "support/counting_allocator.hpp"
#include "support/vector_targets.hpp"

namespace sinew::test {
namespace {

/// Animated arms ride capsules through a pile of boxes, steered tick by tick.
class Melee {
 public:
  explicit Melee(const WorldDef& world) : scene(must(Scene::create({.world = world}))) {
    const auto prefab = make_arm();
    must(scene.world().create_body({.type = BodyType::static_body}, {.shape = Plane{}}));
    for (int index = 0; index < 96; ++index) {
      const int column = index % 8, row = index / 8 % 4, layer = index / 32;
      const Vec3 place{1.02F * column, 1.02F * layer, 1.02F * row};
      const BodyId box = must(scene.world().create_body({.position = place + y_axis / 2}, {.shape = Box{}}));
      const Instance arm = must(scene.create_instance({prefab, {.body = box}}));
      must(arm.player->play("swing", {.time = 0.01F * index, .speed = 0.5F + 0.02F * index}));
    }
    plough_ =
        must(scene.world().create_body({.type = BodyType::kinematic, .position = {3, 1, -2}}, {.shape = Capsule{}}));
    must(must(scene.create_instance({prefab, {.body = plough_}})).player->play("swing"));
  }

  /// Steps by each of `frames` in turn. The last step is cut short, to end on the tick.
  std::uint64_t hash_after(std::uint64_t ticks, const std::vector<float>& frames) {
    const auto steer = [this] {
      must(scene.world().set_linear_velocity(plough_, {sin(0.1F * scene.tick_count()), 0, 2}));
    };
    for (std::size_t frame = 0; scene.tick_count() < ticks; ++frame) {
      must(scene.step(min(frames[frame % frames.size()], (ticks - scene.tick_count() - 0.5F) * tick), steer));
    }
    EXPECT_EQ(scene.tick_count(), ticks);
    return scene.state_hash();
  }

  Scene scene;

 private:
  BodyId plough_;
};

std::uint64_t expected_melee_hash() { return Melee({}).hash_after(300, {tick}); }

TEST(Frame, TheHashIsTheSameForAnyThreadCountAndVectorTarget) {
  const std::uint64_t expected = expected_melee_hash();
  ThreadPool one(1), four(4);
  EXPECT_EQ(Melee({.jobs = &one}).hash_after(300, {tick}), expected);
  for_each_vector_target([&] { EXPECT_EQ(Melee({.jobs = &four}).hash_after(300, {tick}), expected); });
}

TEST(Frame, TheHashIsTheSameHoweverFramesDivideTheTime) {
  const std::uint64_t expected = expected_melee_hash();
  EXPECT_EQ(Melee({}).hash_after(300, {1.F / 144}), expected);
  EXPECT_EQ(Melee({}).hash_after(300, {0.05F, 0, 0.003F, 0.11F, 0.0171F}), expected);
}

TEST(Frame, TheHashSeesBodiesPosesAndControllers) {
  const auto hash_with = [](float speed, PlayMode mode, float gravity) {
    Scene scene = must(Scene::create({.world = {.gravity = {0, gravity, 0}}}));
    must(scene.world().create_body({}));
    must(must(scene.create_instance({make_arm()})).player->play(0, {.speed = speed, .mode = mode}));
    run_ticks(scene, 3);
    return scene.state_hash();
  };
  const std::uint64_t plain = hash_with(1, PlayMode::loop, -1);
  EXPECT_EQ(hash_with(1, PlayMode::loop, -1), plain);
  EXPECT_NE(hash_with(2, PlayMode::loop, -1), plain);
  EXPECT_NE(hash_with(1, PlayMode::hold, -1), plain);
  EXPECT_NE(hash_with(1, PlayMode::loop, -2), plain);
}

TEST(Frame, ASteadyFrameAllocatesNothingAndAllMemoryComesBack) {
  CountingAllocator allocator;
  ThreadPool pool(2);
  {
    Melee melee({.jobs = &pool, .allocator = &allocator});
    run_ticks(melee.scene, 60);
    ASSERT_GE(melee.scene.world().counts().contacts, 96);
    const std::size_t before = allocator.allocations() + heap_allocations();
    for (int frame = 0; frame < 60; ++frame) {
      must(melee.scene.step(0.7F * tick));
      ASSERT_EQ(melee.scene.draw_items().size(), 4U * 97);
    }
    EXPECT_EQ(allocator.allocations() + heap_allocations(), before);
  }
  EXPECT_EQ(allocator.bytes_in_use(), 0U);
}

TEST(Frame, AStepWithNoTickSpendsTimeOnlyOnTheDisplay) {
  Melee melee({});
  must(melee.scene.step(tick));
  EXPECT_GT(melee.scene.last_step_times().physics.solve, 0);
  EXPECT_GT(melee.scene.last_step_times().physics.serial, 0);
  must(melee.scene.step(tick / 4));
  EXPECT_EQ(melee.scene.last_step_times().physics.solve, 0);
  EXPECT_GT(melee.scene.last_step_times().skin_matrices, 0);
}

TEST(Frame, TimeBecomesTicksAndCatchingUpIsBounded) {
  Scene scene = must(Scene::create({.max_ticks_per_step = 5}));
  for (int frame = 0; frame < 3000; ++frame) ASSERT_EQ(must(scene.step(1.F / 180)), frame % 3 == 2 ? 1 : 0);
  EXPECT_EQ(must(scene.step(2.5F * tick)), 2);
  EXPECT_EQ(must(scene.step(0.5F * tick)), 1);
  EXPECT_EQ(must(scene.step(std::numeric_limits<float>::max())), 5);
  EXPECT_EQ(must(scene.step(0)), 0);
  EXPECT_EQ(must(scene.step(tick)), 1);
  EXPECT_EQ(scene.tick_count(), 1009U);
}

TEST(Frame, BodiesAndPosesAreShownBetweenTheLastTwoTicks) {
  Scene scene = must(Scene::create({.world = {.gravity = {}}, .tick_length = 0.125F}));
  const BodyId body = must(scene.world().create_body({.linear_velocity = {0, 0, 8}}));
  const Instance arm = must(scene.create_instance({make_arm(), {.body = body}}));
  must(arm.player->play("swing"));
  must(scene.step(0.125F * 2.5F));

  const auto sword_at = [](float time) { return Vec3{2.5F * cos(time * pi / 2), 2.5F * sin(time * pi / 2), 8 * time}; };
  EXPECT_TRUE(near(position_of(scene, arm.nodes[sword]), sword_at(0.25F), 2e-3F));
  EXPECT_TRUE(near(translation_of(scene.draw_items()[sword_part].world), sword_at(0.1875F), 2e-3F));
  EXPECT_NEAR(scene.draw_items()[sleeve_part].morph_weights[0], 0.1875F, 1e-3F);

  must(scene.world().set_transform(body, {.position = {0, 0, 100}}));
  must(scene.step(0.125F));
  EXPECT_TRUE(near(translation_of(must(scene.displayed_matrix(arm.root))), {0, 0, 100.5F}, 1e-4F));
}

TEST(Frame, InstancesCanComeAndGoBeforeATickButStepsCannotNest) {
  Scene scene = must(Scene::create());
  const auto prefab = make_arm();
  Instance arm = must(scene.create_instance({prefab}));
  must(scene.step(3 * tick, [&] {
    EXPECT_TRUE(fails_with(scene.step(tick), ErrorCode::invalid_argument, "inside its step"));
    must(scene.destroy_instance(arm.id));
    arm = must(scene.create_instance({prefab}));
    must(arm.player->play("swing"));
  }));
  EXPECT_EQ(scene.tick_count(), 3U);
  EXPECT_EQ(arm.player->time(), tick);
  EXPECT_EQ(scene.draw_items().size(), 4U);
}

TEST(Frame, ANewInstanceIsPosedBeforeItsFirstTick) {
  Scene scene = must(Scene::create());
  const Instance arm = must(scene.create_instance({make_arm()}));
  must(arm.player->play("swing", {.time = 1}));
  Vec3 seen;
  must(scene.step(tick, [&] { seen = position_of(scene, arm.nodes[elbow]); }));
  EXPECT_TRUE(near(seen, y_axis, 1e-3F));
}

TEST(Frame, BadTimesAreRefused) {
  Scene scene = must(Scene::create());
  for (const float bad : {-1.F, std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
    EXPECT_TRUE(fails_with(scene.step(bad), ErrorCode::invalid_argument, "finite and not negative"));
    EXPECT_TRUE(fails_with(Scene::create({.tick_length = bad}), ErrorCode::invalid_argument, "tick_length"));
  }
  EXPECT_EQ(must(scene.step(tick)), 1);
  EXPECT_TRUE(fails_with(Scene::create({.max_ticks_per_step = 0}), ErrorCode::invalid_argument, "max_ticks_per_step"));
  EXPECT_FALSE(Scene::create({.world = {.substeps = 0}}));
}

}  // namespace
}  // namespace sinew::test
