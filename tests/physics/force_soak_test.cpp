#include "support/counting_allocator.hpp"
#include "support/vector_targets.hpp"
#include "worlds.hpp"

namespace sinew::test {
namespace {

/// Pushes, locks, retypes, disables and ties together the bodies in a flooded box, at random.
class ForceSoak {
 public:
  ForceSoak(std::uint32_t seed, const WorldDef& def) : dice_(seed), world_(grounded_world(def)), bodies_(48) {
    for (const Vec3 normal : {x_axis, -x_axis, z_axis, -z_axis}) add(world_, static_body, {.shape = Plane{normal, -4}});
    add(world_, static_body, {.shape = Sphere{2}, .is_sensor = true});
    for (BodyId& body : bodies_) body = create_body();
    must(world_.forces().create(BuoyancyDef{ForceTarget::everything(), {y_axis, 1.5F}}));
  }

  void edit_and_step(int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      for (int count = 0; count < 4; ++count) edit(bodies_[dice_.below(bodies_.size())]);
      must(world_.step(frame % 16 == 15 ? 0 : frame_time));
      ASSERT_TRUE(world_.events().lost_bodies.empty()) << frame;
      for (const BodyId body : bodies_) ASSERT_LT(length(position(world_, body)), 200) << frame;
    }
  }

  World& world() { return world_; }

 private:
  BodyId create_body() {
    return add(world_, {.position = dice_.vector(2) + y_axis * 3, .is_enabled = dice_.below(8) != 0},
               {.shape = dice_.solid(0.3F), .offset = {dice_.vector(0.2F), dice_.rotation()}, .density = 600});
  }

  AxisFlags axes() { return {dice_.below(4) == 0, dice_.below(4) == 0, dice_.below(4) == 0}; }

  void edit(BodyId& body) {
    const int choice = dice_.below(14);
    if (choice == 0) must(world_.apply_force(body, dice_.vector(3000), position(world_, body)));
    if (choice == 1) must(world_.apply_impulse(body, dice_.vector(50), position(world_, body)));
    if (choice == 2) must(world_.apply_torque(body, dice_.vector(50)));
    if (choice == 3) must(world_.set_locks(body, {axes(), axes()}));
    if (choice == 4) must(world_.set_type(body, static_cast<BodyType>(dice_.below(2))));
    if (choice == 5 || choice == 6) must(world_.set_type(body, BodyType::dynamic));
    if (choice == 7) must(world_.set_enabled(body, dice_.below(4) != 0));
    if (choice == 8) must(world_.set_mass(body, {dice_.between(50, 200), dice_.vector(0.1F)}));
    if (choice == 9) must(world_.create_shape(body, {.shape = dice_.solid(0.2F)}));
    if (choice == 10) must(world_.set_transform(body, {dice_.vector(2) + y_axis * 3, dice_.rotation()}));
    if (choice == 11) tie(body, bodies_[dice_.below(bodies_.size())]);
    if (choice >= 12) must(world_.destroy_body(std::exchange(body, create_body())));
  }

  void tie(BodyId a, BodyId b) {
    if (a == b) return;
    const ForceTarget end{a, dice_.vector(0.1F)};
    const float length = distance(position(world_, a), position(world_, b));
    const ForceDef kinds[] = {SpringDef{end, b, length, 500, 50}, BungeeDef{end, b, length, 500},
                              StiffSpringDef{end, b, length, 2}, DragDef{end, 20, 20}};
    must(world_.forces().create(kinds[dice_.below(std::size(kinds))]));
    if (must(world_.mass(a)) > 0 && dice_.below(2) == 0) must(world_.joints().create({a, b, position(world_, a)}));
  }

  Dice dice_;
  World world_;
  std::vector<BodyId> bodies_;
};

TEST(RandomForces, GiveTheSameBitsOnEveryTargetAndThreadCount) {
  const auto hash_of = [](std::uint32_t seed, JobSystem* jobs) {
    ForceSoak soak(seed, {.jobs = jobs});
    soak.edit_and_step(200);
    return soak.world().state_hash();
  };
  ThreadPool pool(4);
  for (std::uint32_t seed = 0; seed < 3; ++seed) {
    const std::uint64_t expected = hash_of(seed, &pool);
    for_each_vector_target([&] { EXPECT_EQ(hash_of(seed, nullptr), expected) << seed; });
  }
}

TEST(RandomForces, SteadyStepAllocatesNothing) {
  CountingAllocator allocator;
  World world = must(World::create({.allocator = &allocator}));
  must(world.forces().create(BuoyancyDef{.target = ForceTarget::everything(), .linear_drag = 0}));
  const BodyId buoy = add(world, {}, {.density = 300}), weight = add(world, {.position = {0, -3, 0}}, {});
  must(world.forces().create(StiffSpringDef{buoy, weight, 3}));
  must(world.forces().create(SpringDef{buoy, ForceTarget::anchor(y_axis)}));
  run(world, 10);
  const std::size_t before = allocator.allocations();
  for (int frame = 0; frame < 120; ++frame) {
    must(world.apply_torque(buoy, x_axis));
    run(world, 1);
  }
  EXPECT_EQ(allocator.allocations(), before);
}

}  // namespace
}  // namespace sinew::test
