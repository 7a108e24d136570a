#include <functional>

#include "particle_worlds.hpp"
#include "support/counting_allocator.hpp"

namespace sinew::test {
namespace {

int count_sleepers(const World& world) {
  return static_cast<int>(std::ranges::count_if(world.particles().ids(),
                                                [&](ParticleId id) { return must(world.particles().is_asleep(id)); }));
}

/// A stack of two on a shelf, a bob that hangs from a hook and a tail that hangs from that, and a bystander.
struct StillLife {
  explicit StillLife(const WorldDef& def) : world(grounded_world(def)) { run(world, 90); }

  World world;
  BodyId shelf = add(world, {.type = BodyType::kinematic, .position = {0, 0.5F, 0}}, {.shape = Sphere{0.01F}});
  ShapeId board = must(world.create_shape(shelf, {.shape = Box{}}));
  BodyId hook = add(world, {.type = BodyType::static_body, .position = {3, 3, 0}}, {.shape = Sphere{0.1F}});
  ParticleId lower = add_particle(world, {.position = {0, 1.05F, 0}});
  ParticleId upper = add_particle(world, {.position = {0, 1.15F, 0}});
  ParticleId bob = add_particle(world, {.position = {3, 2, 0}});
  ParticleId tail = add_particle(world, {.position = {3, 1.5F, 0}});
  ParticleId bystander = add_particle(world, {.position = {9, 0.05F, 0}});
  ParticleLinkId cord = add_link(world, {.particle = bob, .body = hook, .anchor = {3, 3, 0}});
  ParticleLinkId string = add_link(world, {.particle = tail, .other = bob});
};

// Whatever happens to sleepers, they end where particles that never sleep do.
TEST(ParticleSleep, EveryDisturbanceWakesWhatItMoves) {
  const std::function<void(StillLife&)> disturbances[] = {
      [](StillLife& s) { must(s.world.particles().destroy(s.lower)); },
      [](StillLife& s) { must(s.world.particles().destroy(s.bob)); },
      [](StillLife& s) {
        must(s.world.particles().set_position(s.lower, {2, 1, 0}));
      },
      [](StillLife& s) {
        must(s.world.particles().set_def(s.lower, {.position = {0, 1.05F, 0}, .mask = 0}));
      },
      [](StillLife& s) { must(s.world.particles().set_velocity(s.lower, y_axis * 4)); },
      [](StillLife& s) { must(s.world.particles().apply_impulse(s.tail, x_axis)); },
      [](StillLife& s) { must(s.world.particles().apply_force(s.tail, x_axis * 60)); },
      [](StillLife& s) { must(s.world.particles().destroy(s.cord)); },
      [](StillLife& s) { must(s.world.particles().set_length(s.string, 0.8F)); },
      [](StillLife& s) { add_link(s.world, {.particle = s.tail, .other = s.upper, .length = 2.5F}); },
      [](StillLife& s) {
        add_particle(s.world, {.position = {2.5F, 1.55F, 0}, .velocity = x_axis * 5});
      },
      [](StillLife& s) {
        add(s.world, {.position = {2.03F, 1.5F, 0}, .linear_velocity = x_axis * 5, .gravity_scale = 0},
            {.shape = Sphere{0.2F}, .density = 50});
      },
      [](StillLife& s) {
        add(s.world, {.type = BodyType::static_body, .position = {3.5F, 1.5F, 0}});
      },
      [](StillLife& s) { must(s.world.destroy_body(s.shelf)); },
      [](StillLife& s) { must(s.world.destroy_body(s.hook)); },
      [](StillLife& s) { must(s.world.destroy_shape(s.board)); },
      [](StillLife& s) { must(s.world.set_enabled(s.shelf, false)); },
      [](StillLife& s) { must(s.world.set_layers(s.board, 0, 0)); },
      [](StillLife& s) {
        must(s.world.set_transform(s.shelf, {{-5, 0, 0}}));
      },
      [](StillLife& s) {
        must(s.world.set_transform(s.hook, {{3, 2.8F, 0}}));
      },
      [](StillLife& s) { must(s.world.set_linear_velocity(s.shelf, -y_axis)); },
      [](StillLife& s) { must(s.world.set_type(s.hook, BodyType::dynamic)); },
      [](StillLife& s) {
        must(s.world.forces().create(GravityDef{s.tail, x_axis * 3}));
      },
      [](StillLife& s) {
        must(s.world.set_gravity({1, -earth_gravity, 0}));
      },
  };
  for (const auto& disturb : disturbances) {
    SCOPED_TRACE(&disturb - disturbances);
    StillLife sleeping({}), waking(sleepless);
    ASSERT_EQ(count_sleepers(sleeping.world), 5);
    ASSERT_EQ(count_sleepers(waking.world), 0);
    const std::vector<Vec3> before{position(waking.world, waking.upper), position(waking.world, waking.tail)};
    for (StillLife* scene : {&sleeping, &waking}) {
      disturb(*scene);
      run(scene->world, 20);
    }
    for (const ParticleId id : waking.world.particles().ids())
      EXPECT_LT(distance(position(sleeping.world, id), position(waking.world, id)), 2e-3F);
    EXPECT_GT(distance(before[0], position(waking.world, waking.upper)) +
                  distance(before[1], position(waking.world, waking.tail)),
              0.02F);
    const bool is_everywhere = &disturb == std::end(disturbances) - 1;
    EXPECT_EQ(must(sleeping.world.particles().is_asleep(sleeping.bystander)), !is_everywhere);
  }
}

TEST(ParticleSleep, BlowPassesAlongASleepingRow) {
  World world = weightless_world();
  for (int i = 0; i < 5; ++i) add_particle(world, {.position = {i * 0.1001F, 0, 0}, .restitution = 1});
  run(world, 60);
  ASSERT_EQ(count_sleepers(world), 5);
  add_particle(world, {.position = {-0.5F, 0, 0}, .velocity = {2, 0, 0}, .restitution = 1});
  run(world, 30);
  for (int i = 0; i < 6; ++i) EXPECT_NEAR(world.particles().velocities()[i].x, i == 4 ? 2 : 0, 0.01F);
}

TEST(ParticleSleep, SteadyForceLetsThemSleepUntilItGoes) {
  World world = weightless_world();
  add(world, static_body, {.shape = Plane{}});
  const ParticleId bead = add_particle(world, {.position = {0, 0.05F, 0}});
  must(world.forces().create(DragDef{ForceTarget::everything(), 0.1F, 0, x_axis}));
  const ForceId down = must(world.forces().create(GravityDef{bead, -y_axis * 5}));
  run(world, 90);
  EXPECT_EQ(count_sleepers(world), 1);
  must(world.forces().destroy(down));
  run(world, 90);
  EXPECT_GT(position(world, bead).x, 0.1F);
}

TEST(ParticleSleep, LosingFrictionWakesThemOnASlope) {
  World world = must(World::create());
  const Vec3 normal = normalize(Vec3{0.3F, 1, 0});
  const ShapeId slope = must(world.create_shape(must(world.create_body(static_body)), {.shape = Plane{normal}}));
  add_particle(world, {.position = normal * 0.05F});
  run(world, 60);
  ASSERT_EQ(count_sleepers(world), 1);
  must(world.set_material(slope, {.friction = 0}));
  run(world, 30);
  EXPECT_GT(top_particle_speed(world), 1);
}

TEST(ParticleSleep, BodyThatIsStruckKeepsItsSleepingRope) {
  World world = must(World::create());
  const ParticleId knot = add_particle(world, {.position = {0, -1, 0}});
  const BodyId lamp = add(world, {.position = {0, -2.5F, 0}}, {.shape = Box{}, .density = 10});
  add_link(world, {.particle = knot});
  add_link(world, {.particle = knot, .body = lamp, .anchor = {0, -2, 0}});
  run(world, 180);
  ASSERT_TRUE(must(world.is_asleep(lamp)) && count_sleepers(world) == 1);
  add_particle(world, {.position = {-1, -2.5F, 0}, .velocity = x_axis, .mass = 0.01F, .gravity_scale = 0});
  for (int frame = 0; frame < 40; ++frame) {
    run(world, 1);
    ASSERT_LT(abs(velocity(world, lamp).y), 0.01F);
    ASSERT_TRUE(must(world.is_asleep(lamp)) || !must(world.particles().is_asleep(knot)));
  }
  EXPECT_FALSE(must(world.is_asleep(lamp)));
}

TEST(ParticleSleep, HeapSleepsWithNoAllocationWakesWithNoJoltAndRollsBack) {
  CountingAllocator allocator;
  ThreadPool pool(2);
  World world = grounded_world({.jobs = &pool, .allocator = &allocator});
  for (int i = 0; i < 2 * 36 * 36; ++i) {
    const int layer = i / (36 * 36);
    add_particle(world, {.position = Vec3{i % 36 * 0.105F, 0.05F + layer * 0.1F, i / 36 % 36 * 0.105F}});
  }
  const ParticleId loner = add_particle(world, {.position = {-5, 0.05F, 0}});
  const int count = static_cast<int>(world.particles().ids().size());
  run(world, 10);
  const std::size_t allocations = allocator.allocations();
  run(world, 60);
  EXPECT_EQ(count_sleepers(world), count);
  EXPECT_EQ(allocator.allocations(), allocations);

  // The loner wakes first, so the snapshot has both kinds.
  must(world.particles().set_velocity(loner, x_axis));
  run(world, 2);
  Snapshot snapshot;
  must(world.save(snapshot));
  const auto play_on = [&](World& played) {
    must(played.particles().apply_force(played.particles().ids()[0], -y_axis * 1e-3F));
    run(played, 1);
    EXPECT_EQ(count_sleepers(played), 0);
    for (const Vec3 speed : played.particles().velocities()) EXPECT_LT(abs(speed.y), 1e-3F);
    run(played, 60);
    return played.state_hash();
  };
  const std::uint64_t expected = play_on(world);
  must(world.restore(snapshot));
  EXPECT_EQ(play_on(world), expected);
  World other = must(World::create());
  must(other.restore(must(Snapshot::from_bytes(snapshot.bytes()))));
  EXPECT_EQ(play_on(other), expected);
}

}  // namespace
}  // namespace sinew::test
