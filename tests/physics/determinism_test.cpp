#include <cfenv>

#include "support/counting_allocator.hpp"
#include "support/vector_targets.hpp"
#include "worlds.hpp"

namespace sinew::test {
namespace {

/// A stack, a rain of every solid on a tray with more contacts than there are low colours, chains, and a kinematic
/// paddle. Bodies come and go as it runs.
std::uint64_t hash_of_mixed_scene(JobSystem* jobs, float nudge = 0, SpatialIndexKind index = default_spatial_index) {
  World world = grounded_world({.jobs = jobs, .broad_phase = index});
  Dice dice(3);
  add_pyramid(world, 6);
  add(world,
      {.type = BodyType::kinematic,
       .position = {-9, 1, 0},
       .linear_velocity = {2, 0, 0},
       .angular_velocity = {0, 1, 0}},
      {.shape = Box{{0.2F, 1, 2}}});
  add(world, {.position = {20, 0.25F, 0}}, {.shape = Box{{8, 0.25F, 8}}});

  std::vector<BodyId> rain(150);
  const auto drop = [&] {
    return add(world,
               {.position = Vec3{20 + nudge, 3, 0} + dice.vector(1) * Vec3{7, 2, 7}, .rotation = dice.rotation()},
               {.shape = dice.solid(0.3F), .restitution = dice.below(4) == 0 ? 0.6F : 0});
  };
  for (BodyId& body : rain) body = drop();
  for (int chain = 0; chain < 12; ++chain) {
    BodyId last = must(world.create_body(static_body));
    for (int link = 0; link < 12; ++link) {
      const Vec3 anchor{link * 0.5F, 4, 10 + chain * 0.5F};
      const BodyId next = add(world, {.position = anchor + x_axis * 0.25F}, {.shape = Box{{0.2F, 0.05F, 0.1F}}});
      must(world.joints().create({last, next, anchor}));
      last = next;
    }
  }

  for (int frame = 0; frame < 300; frame += 5) {
    BodyId& replaced = rain[dice.below(rain.size())];
    must(world.destroy_body(replaced));
    replaced = drop();
    run(world, 5);
  }
  return world.state_hash();
}

/// Claims several threads, but runs the jobs one by one, last first.
class BackwardJobs final : public JobSystem {
 public:
  int thread_count() const override { return 3; }
  void run(int job_count, FunctionRef<void(int)> job) override {
    while (job_count-- > 0) job(job_count);
  }
};

TEST(Determinism, SameBitsOnEveryTargetAndThreadCount) {
  const std::uint64_t expected = hash_of_mixed_scene(nullptr);
  ThreadPool pool(4);
  for_each_vector_target([&] {
    EXPECT_EQ(hash_of_mixed_scene(nullptr), expected);
    EXPECT_EQ(hash_of_mixed_scene(&pool), expected);
  });
  BackwardJobs backward;
  EXPECT_EQ(hash_of_mixed_scene(&backward), expected);
  EXPECT_NE(hash_of_mixed_scene(nullptr, 1e-5F), expected);
}

TEST(Determinism, SameBitsWithEveryBroadPhase) {
  const std::uint64_t expected = hash_of_mixed_scene(nullptr);
  for (int kind = 0; kind <= static_cast<int>(SpatialIndexKind::bsp_tree); ++kind)
    EXPECT_EQ(hash_of_mixed_scene(nullptr, 0, static_cast<SpatialIndexKind>(kind)), expected) << kind;
  EXPECT_TRUE(fails_with(World::create({.broad_phase = static_cast<SpatialIndexKind>(99)}), ErrorCode::invalid_argument,
                         "kind 99"));
}

TEST(Determinism, HostRoundingModeDoesNotMatter) {
  const auto hash_under = [](int rounding) {
    World world = grounded_world();
    std::fesetround(rounding);
    const BodyId body = add(world, {.position = {0, 1, 0}, .rotation = {1, 2, 3, 4}});
    must(world.create_shape(body, {.shape = Capsule{}, .offset = {{0.3F, 0.1F, 0}, {4, 3, 2, 1}}}));
    run(world, 60);
    EXPECT_EQ(std::fegetround(), rounding);
    std::fesetround(FE_TONEAREST);
    return world.state_hash();
  };
  EXPECT_EQ(hash_under(FE_UPWARD), hash_under(FE_TONEAREST));
}

TEST(Determinism, StepOfNoLengthChangesNothing) {
  const auto hash_after = [](int empty_steps) {
    World world = grounded_world();
    const std::vector<BodyId> boxes = add_pyramid(world, 3);
    must(world.joints().create({boxes[0], boxes[1], {}}));
    must(world.set_linear_velocity(boxes.back(), {3, -3, 0}));
    for (int frame = 0; frame < 10; ++frame) {
      const std::uint64_t before = world.state_hash();
      for (int i = 0; i < empty_steps; ++i) must(world.step(i % 2 == 0 ? 0 : 1e-40F));
      EXPECT_EQ(world.state_hash(), before);
      run(world, 1);
    }
    return world.state_hash();
  };
  EXPECT_EQ(hash_after(2), hash_after(0));
}

TEST(Memory, SteadyStepAllocatesNothingAndAllIsReturned) {
  CountingAllocator allocator, stray;
  Allocator* const usual = std::pmr::set_default_resource(&stray);
  ThreadPool pool(4);
  for (JobSystem* jobs : {static_cast<JobSystem*>(&pool), static_cast<JobSystem*>(nullptr)}) {
    World world = grounded_world({.jobs = jobs, .allocator = &allocator});
    add_pyramid(world, 6);
    // Contacts keep beginning and ending: a ball bounces for ever, and another swings past a post.
    add(world, {.position = {9, 1, 0}}, {.restitution = 1});
    const BodyId post = add(world, {.type = BodyType::static_body, .position = {-9, 2, 1.05F}});
    must(world.joints().create({post, add(world, {.position = {-7, 4, 0}}, {}), {-9, 4, 0}}));
    run(world, 240);
    const std::size_t before = allocator.allocations();
    EXPECT_GT(before, 0U);
    run(world, 240);
    EXPECT_EQ(allocator.allocations(), before);
  }
  std::pmr::set_default_resource(usual);
  EXPECT_EQ(allocator.bytes_in_use(), 0U);
  EXPECT_EQ(stray.allocations(), 0U);
}

TEST(Memory, ChurnReusesWhatItFreed) {
  CountingAllocator allocator;
  World world = grounded_world({.allocator = &allocator});
  std::size_t settled = 0;
  for (int round = 0; round < 30; ++round) {
    const std::vector<BodyId> boxes = add_pyramid(world, 4);
    run(world, 2);
    for (const BodyId box : boxes) must(world.destroy_body(box));
    if (round == 9) settled = allocator.allocations();
  }
  EXPECT_EQ(allocator.allocations(), settled);
}

}  // namespace
}  // namespace sinew::test
