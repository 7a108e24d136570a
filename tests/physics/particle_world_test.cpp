// What every part of a world promises, for particles: refusals, the same bits, no allocations, and a soak.
#include <limits>

#include "particle_worlds.hpp"
#include "sinew/physics/debug_draw.hpp"
#include "support/counting_allocator.hpp"
#include "support/vector_targets.hpp"

namespace sinew::test {
namespace {

TEST(ParticleWorld, BadInputIsRefusedAndChangesNothing) {
  constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
  World world = grounded_world();
  const WorldParticles particles = world.particles();
  const ParticleId a = add_particle(world, {.position = y_axis}), b = add_particle(world, {.position = {1, 1, 0}});
  const ParticleId gone = add_particle(world, {});
  const BodyId body = add(world, {.position = {5, 1, 0}});
  const ParticleLinkId link = add_link(world, {.particle = a, .other = b});
  must(particles.destroy(gone));
  const std::uint64_t before = world.state_hash();
  const auto refuses = [](const auto& result, const char* words) {
    return fails_with(result, ErrorCode::invalid_argument, words);
  };
  const auto is_stale = [](const auto& result) { return fails_with(result, ErrorCode::stale_id, "destroyed"); };

  const Vec3 bad{0, not_a_number, 0};
  const std::pair<ParticleDef, const char*> defs[] = {
      {{.position = bad}, "position"}, {{.velocity = {2e6F, 0, 0}}, "velocity"},
      {{.mass = 0}, "mass"},           {{.radius = 0}, "radius"},
      {{.friction = -1}, "friction"},  {{.restitution = 2}, "restitution"},
      {{.damping = -1}, "damping"},    {{.gravity_scale = not_a_number}, "gravity scale"}};
  for (const auto& [def, words] : defs) {
    EXPECT_TRUE(refuses(particles.create(def), words));
    EXPECT_TRUE(refuses(particles.set_def(a, def), words));
  }
  const std::pair<ParticleLinkDef, const char*> links[] = {
      {{.kind = static_cast<ParticleLinkKind>(9), .particle = a}, "kind 9"},
      {{.particle = a, .other = a}, "itself"},
      {{.particle = a, .other = b, .body = body}, "both"},
      {{.particle = a, .anchor = bad}, "anchor"},
      {{.particle = a, .anchor = y_axis}, "distance"},
      {{.particle = a, .length = -1}, "length"},
      {{.particle = a, .restitution = 2}, "restitution"}};
  for (const auto& [def, words] : links) EXPECT_TRUE(refuses(particles.create_link(def), words));
  EXPECT_TRUE(refuses(particles.set_position(a, bad), "position"));
  EXPECT_TRUE(refuses(particles.set_velocity(a, bad), "velocity"));
  EXPECT_TRUE(refuses(particles.apply_force(a, bad), "force"));
  EXPECT_TRUE(refuses(particles.apply_impulse(a, bad), "impulse"));
  EXPECT_TRUE(refuses(particles.set_length(link, not_a_number), "length"));
  EXPECT_TRUE(is_stale(particles.destroy(gone)));
  EXPECT_TRUE(is_stale(particles.def(gone)));
  EXPECT_TRUE(is_stale(particles.is_asleep(gone)));
  EXPECT_TRUE(is_stale(particles.set_velocity({}, {})));
  EXPECT_TRUE(is_stale(particles.tension({})));
  EXPECT_TRUE(is_stale(particles.create_link({.particle = a, .other = gone})));
  EXPECT_TRUE(is_stale(particles.create_link({.particle = a, .body = {99, 1}})));
  EXPECT_EQ(world.state_hash(), before);
}

TEST(ParticleWorld, ColumnsFollowCreationAndRemoval) {
  World world = weightless_world();
  const ParticleId a = add_particle(world, {}), b = add_particle(world, {.position = x_axis});
  const ParticleId c = add_particle(world, {.position = y_axis, .mass = 4, .user_value = 7});
  must(world.particles().destroy(a));
  EXPECT_THAT(std::vector(world.particles().ids().begin(), world.particles().ids().end()), testing::ElementsAre(c, b));
  EXPECT_EQ(world.particles().positions()[0], y_axis);
  ParticleDef def = must(world.particles().def(c));
  def.is_kinematic = true;
  must(world.particles().set_def(c, def));
  def = must(world.particles().def(c));
  EXPECT_TRUE(def.is_kinematic && def.mass == 4 && def.user_value == 7);
}

/// One random change. With `is_wild`, values come from the ends of their ranges.
void edit_particles(World& world, Dice& dice, std::vector<BodyId>& bodies, bool is_wild) {
  const WorldParticles particles = world.particles();
  const auto any = [&] { return particles.ids()[dice.below(particles.ids().size())]; };
  const auto scale = [&](float low, float high) { return !is_wild ? 1 : dice.below(2) == 0 ? low : high; };
  const auto random_def = [&] {
    return ParticleDef{.position = (dice.vector(1) + y_axis) * scale(1, 4e8F),
                       .velocity = dice.vector(3) * scale(0, 3e5F),
                       .mass = dice.between(1, 2) * scale(1e-9F, 4e14F),
                       .radius = dice.between(0.02F, 0.1F) * scale(0.06F, 9e3F),
                       .restitution = dice.below(3) * 0.5F,
                       .is_kinematic = dice.below(20) == 0};
  };
  const int choice = particles.ids().empty() ? 0 : dice.below(8);
  if (choice <= 1) add_particle(world, random_def());
  if (choice == 2) must(particles.destroy(any()));
  if (choice == 3) must(particles.set_def(any(), random_def()));
  if (choice == 4) must(particles.apply_force(any(), dice.vector(100) * scale(1, 1e18F)));
  if (choice == 5 || choice == 6) {
    ParticleLinkDef def{static_cast<ParticleLinkKind>(dice.below(3)), any()};
    def.length = dice.between(0.3F, 1) * scale(0.004F, 1e6F);
    def.restitution = dice.below(2);
    if (choice == 5) def.other = any();
    if (choice == 6) def.body = bodies[dice.below(bodies.size())];
    if (def.other != def.particle) add_link(world, def);
  }
  if (choice == 7) {
    BodyId& body = bodies[dice.below(bodies.size())];
    must(world.destroy_body(body));
    body = add(world, {.position = dice.vector(1) + y_axis * 2}, {.shape = dice.solid(0.2F)});
  }
}

std::uint64_t hash_of_particle_soak(const WorldDef& def, int count, int frames, std::uint32_t seed,
                                    bool is_wild = false) {
  World world = grounded_world(def);
  Dice dice(seed);
  add_column(world, dice, 30, count);
  std::vector<BodyId> bodies(seed % 2 == 0 ? 30 : 3);  // Too many for a list of obstacles, or few enough.
  for (BodyId& body : bodies)
    body = add(world, {.position = dice.vector(2) + y_axis * 2.3F}, {.shape = dice.solid(0.2F)});
  for (int frame = 0; frame < frames; ++frame) {
    for (int edit = 0; edit < 4; ++edit) edit_particles(world, dice, bodies, is_wild);
    const std::uint64_t before = frame % 16 == 0 ? world.state_hash() : 0;
    must(world.step(0));
    EXPECT_TRUE(before == 0 || world.state_hash() == before);
    must(world.step(is_wild && frame % 7 == 0 ? (frame % 2 == 0 ? 1 : 2e-6F) : frame_time));
  }
  for (const Vec3 position : world.particles().positions()) EXPECT_TRUE(is_finite(position));
  for (const Vec3 velocity : world.particles().velocities()) EXPECT_TRUE(is_finite(velocity));
  for (const BodyId body : bodies) EXPECT_TRUE(is_finite(must(world.transform(body))));
  return world.state_hash();
}

TEST(ParticleWorld, SameBitsOnEveryTargetThreadCountAndBroadPhase) {
  ThreadPool pool(4);
  const std::uint64_t expected = hash_of_particle_soak({}, 3000, 30, 2);
  for_each_vector_target([&] { EXPECT_EQ(hash_of_particle_soak({.jobs = &pool}, 3000, 30, 2), expected); });
  EXPECT_EQ(hash_of_particle_soak({.broad_phase = SpatialIndexKind::hashed_grid}, 3000, 30, 2), expected);
  EXPECT_NE(hash_of_particle_soak({}, 2999, 30, 2), expected);
}

TEST(ParticleWorld, SoakStaysFiniteAndRepeats) {
  ThreadPool pool(4);
  for (std::uint32_t seed = 0; seed < 8; ++seed) {
    const bool is_wild = seed >= 4;
    EXPECT_EQ(hash_of_particle_soak({.jobs = &pool}, 0, 200, seed, is_wild),
              hash_of_particle_soak({}, 0, 200, seed, is_wild))
        << seed;
  }
}

TEST(ParticleWorld, SteadyStepAllocatesNothingAndAllIsReturned) {
  CountingAllocator allocator, stray;
  Allocator* const usual = std::pmr::set_default_resource(&stray);
  {
    ThreadPool pool(4);
    World world = grounded_world({.jobs = &pool, .allocator = &allocator});
    Dice dice(4);
    add_bin(world, 0.6F);
    add_column(world, dice, 8, 600);
    add_particle(world, {.position = {0, 1, 0}, .restitution = 1, .layers = 2, .mask = 2});
    add(world, static_body, {.shape = Plane{}, .layers = 2, .mask = 2});
    const BodyId weight = add(world, {.position = {0, 2, 0}, .can_sleep = false}, {.shape = Sphere{0.2F}});
    const ParticleId bob = add_particle(world, {.position = {0.3F, 3, 0}});
    add_link(world, {.particle = bob, .anchor = {0, 3, 0}});
    add_link(world, {.kind = ParticleLinkKind::cable, .particle = bob, .body = weight, .length = 9});
    run(world, 240);
    const std::size_t before = allocator.allocations();
    run(world, 120);
    EXPECT_EQ(allocator.allocations(), before);
  }
  std::pmr::set_default_resource(usual);
  EXPECT_EQ(allocator.bytes_in_use(), 0U);
  EXPECT_EQ(stray.allocations(), 0U);
}

TEST(ParticleWorld, DrawsParticlesAndLinks) {
  struct Counter final : DebugDraw {
    void line(Vec3 from, Vec3 to, DebugItem item) override {
      rope += item == DebugItem::particle_link ? distance(from, to) : 0;
    }
    void point(Vec3 /*position*/, DebugItem item) override { points += item == DebugItem::particle ? 1 : 0; }
    float rope = 0;
    int points = 0;
  } counter;
  World world = weightless_world();
  add_link(world, {.particle = add_particle(world, {}), .other = add_particle(world, {.position = {0, 2, 0}})});
  world.draw(counter);
  EXPECT_EQ(counter.points, 2);
  EXPECT_EQ(counter.rope, 2);
}

// The code in docs/particles.md.
TEST(ParticleManual, RopeHangsFromABody) {
  World world = grounded_world();
  const BodyId crane = add(world, {.type = BodyType::kinematic, .position = {0, 3, 0}});

  const WorldParticles particles = world.particles();
  ParticleId last = *particles.create({.position = {0, 2.3F, 0}, .mass = 0.2F});
  const ParticleLinkId hook = *particles.create_link({.particle = last, .body = crane, .anchor = {0, 2.5F, 0}});
  for (int knot = 1; knot < 10; ++knot) {
    const ParticleId next = *particles.create({.position = {0, 2.3F - 0.2F * knot, 0}, .mass = 0.2F});
    ASSERT_TRUE(particles.create_link({ParticleLinkKind::cable, last, next}));
    last = next;
  }

  run(world, 120);
  EXPECT_NEAR(*particles.tension(hook), 2 * earth_gravity, 0.01F);

  const std::span<const Vec3> positions = particles.positions();  // In the order of particles.ids().
  EXPECT_NEAR(positions.back().y, 0.5F, 0.002F);
}

}  // namespace
}  // namespace sinew::test
