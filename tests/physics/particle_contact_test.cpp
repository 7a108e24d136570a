#include <cmath>

#include "floors.hpp"
#include "particle_worlds.hpp"

namespace sinew::test {
namespace {

TEST(ParticleMotion, FollowsGravityForcesAndDamping) {
  World world = must(World::create());
  const ParticleId thrown = add_particle(world, {.velocity = {3, 4, 0}, .mask = 0});
  const ParticleId damped = add_particle(world, {.velocity = {2, 0, 0}, .damping = 1, .gravity_scale = 0, .mask = 0});
  const ParticleId pushed = add_particle(world, {.mass = 2, .gravity_scale = 0, .mask = 0});
  const ParticleId driven = add_particle(world, {.velocity = x_axis, .damping = 5, .is_kinematic = true, .mask = 0});
  must(world.particles().apply_force(pushed, {120, 0, 0}));
  must(world.particles().apply_impulse(pushed, {0, 6, 0}));
  must(world.particles().apply_impulse(driven, {0, 6, 0}));
  must(world.step(0));
  run(world, 60);
  EXPECT_LT(distance(position(world, thrown), {3, 4 - earth_gravity / 2, 0}), 0.011F);
  EXPECT_NEAR(velocity(world, damped).x, 2 * std::exp(-1.0), 0.001);
  EXPECT_LT(distance(velocity(world, pushed), {1, 3, 0}), 1e-5F);
  EXPECT_LT(distance(position(world, driven), x_axis), 1e-5F);
}

TEST(ParticleContacts, HeadOnHitFollowsNewtonsLaw) {
  for (const float restitution : {0.0F, 0.5F, 1.0F}) {
    for (const float speed : {1.0F, 20.0F}) {
      World world = weightless_world();
      const ParticleId light = add_particle(world, {.velocity = {speed, 0, 0}, .restitution = restitution});
      const ParticleId heavy = add_particle(world, {.position = {0.73F, 0, 0}, .mass = 3});
      run(world, 60);
      EXPECT_NEAR(velocity(world, light).x, speed * (1 - 3 * restitution) / 4, 0.002F * speed);
      EXPECT_NEAR(velocity(world, heavy).x, speed * (1 + restitution) / 4, 0.002F * speed);
    }
  }
}

TEST(ParticleContacts, OverlapIsSharedByInverseMass) {
  World world = weightless_world();
  const ParticleId light = add_particle(world, {}), heavy = add_particle(world, {.position = {0.04F, 0, 0}, .mass = 3});
  run(world, 60);
  EXPECT_GT(position(world, heavy).x - position(world, light).x, 0.0999F);
  EXPECT_NEAR(position(world, light).x, -3 * (position(world, heavy).x - 0.04F), 1e-5F);
  EXPECT_LT(top_particle_speed(world), 0.01F);
}

TEST(ParticleContacts, BlowPassesAlongARow) {
  World world = weightless_world();
  std::vector<ParticleId> row{
      add_particle(world, {.position = {-0.5F, 0, 0}, .velocity = {2, 0, 0}, .restitution = 1})};
  for (int i = 0; i < 5; ++i) row.push_back(add_particle(world, {.position = {i * 0.1001F, 0, 0}, .restitution = 1}));
  run(world, 30);
  for (const ParticleId particle : row) EXPECT_NEAR(velocity(world, particle).x, particle == row.back() ? 2 : 0, 0.01F);
}

TEST(ParticleContacts, CreatedAtOnePointTheyPartAtABoundedSpeed) {
  World world = weightless_world();
  for (int i = 0; i < 80; ++i) add_particle(world, {.friction = 0});
  for (int frame = 0; frame < 120; ++frame) {
    run(world, 1);
    ASSERT_LT(top_particle_speed(world), 5) << frame;
  }
  const std::span<const Vec3> positions = world.particles().positions();
  for (std::size_t i = 0; i < positions.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) ASSERT_GT(distance(positions[i], positions[j]), 0.099F);
  }
}

TEST(ParticleContacts, PileComesToRestAndGainsNoEnergy) {
  for (const std::uint32_t seed : {1, 2, 3}) {
    World world = grounded_world(sleepless);
    Dice dice(seed);
    add_bin(world, 0.4F);
    add_column(world, dice, 6, 600, {.restitution = seed == 3 ? 0.5F : 0});
    double least = particle_energy(world);
    for (int frame = 0; frame < 300; frame += 5) {
      run(world, 5);
      ASSERT_LT(particle_energy(world), least * 1.002) << frame;
      least = std::min(least, particle_energy(world));
    }
    const std::vector<Vec3> before(world.particles().positions().begin(), world.particles().positions().end());
    run(world, 60);
    EXPECT_LT(top_particle_speed(world), 0.001F) << seed;
    float moved = 0, nearest = 1;
    for (std::size_t i = 0; i < before.size(); ++i) {
      moved = max(moved, distance(before[i], world.particles().positions()[i]));
      for (std::size_t j = 0; j < i; ++j) nearest = min(nearest, distance(before[i], before[j]));
    }
    EXPECT_LT(moved, 0.001F) << seed;
    EXPECT_GT(nearest, 0.094F) << seed;
  }
}

TEST(ParticleContacts, BounceKeepsItsHeight) {
  World world = grounded_world();
  add_particle(world, {.position = {0, 1, 0}, .restitution = 1});
  const double start = particle_energy(world);
  run(world, 1200);
  EXPECT_NEAR(particle_energy(world), start, 0.01 * start);
}

TEST(ParticleContacts, FrictionHoldsOrSlidesByCoulombsLaw) {
  for (const float slope : {0.5F, 0.7F}) {
    World world = must(World::create(sleepless));
    const Vec3 normal = normalize(Vec3{slope, 1, 0});
    add(world, static_body, {.shape = Plane{normal}});
    const ParticleId particle = add_particle(world, {.position = normal * 0.05F});
    run(world, 120);
    EXPECT_NEAR(length(velocity(world, particle)), 2 * earth_gravity * max(normal.x - 0.6F * normal.y, 0), 0.005F);
    EXPECT_EQ(distance(position(world, particle), normal * 0.05F) < 0.001F, slope < 0.6F);
  }
}

/// Each has its top at y = 0.
std::vector<ShapeDef> particle_targets() {
  const RigidTransform sunk{{0, -0.01F, 0}}, deep{{0, -1, 0}};
  return {{.shape = Plane{}},
          {.shape = Box{{1, 0.01F, 1}}, .offset = sunk},
          {.shape = Sphere{1}, .offset = deep},
          {.shape = Capsule{0.5F, 0.5F}, .offset = deep},
          {.shape = Cylinder{1, 0.01F}, .offset = sunk},
          {.shape = hull_of_box({1, 0.01F, 1}), .offset = sunk},
          {.shape = Soup().level({-1, -1}, {1, 1}).shape()},
          {.shape = level_field(5, 5), .offset = {{-2, 0, -2}}}};
}

TEST(ParticleContacts, EveryShapeStopsAFastParticleAndHoldsItStill) {
  for (const ShapeDef& target : particle_targets()) {
    for (const float speed : {0.0F, 7.0F, 500.0F}) {
      SCOPED_TRACE(testing::Message() << static_cast<int>(target.shape.kind()) << " at " << speed);
      World world = must(World::create(sleepless));
      add(world, static_body, target);
      const ParticleId particle = add_particle(world, {.position = {0, 1, 0}, .velocity = {0, -speed, 0}});
      run(world, 90);
      EXPECT_LT(distance(position(world, particle), {0, 0.05F, 0}), 2e-4F);
      EXPECT_LT(top_particle_speed(world), 1e-4F);
    }
  }
}

// Near ones share a search for shapes and triangles, and ones that are far apart do not.
TEST(ParticleContacts, CrowdLandsAsEachWouldAlone) {
  for (const float spread : {0.5F, 9.0F}) {
    Dice dice(7);
    std::vector<float> heights(41 * 41);
    for (float& height : heights) height = dice.between(-0.1F, 0.1F);
    const Shape hills =
        must(HeightField::create({.columns = 41, .rows = 41, .heights = heights, .spacing = {0.5F, 0.5F}}));
    std::vector<ParticleDef> defs(60, {.group = 1});
    for (ParticleDef& def : defs) {
      def.position = dice.vector(spread) * Vec3{1, 0, 1} + y_axis * 0.6F;
      def.velocity = dice.vector(1) - y_axis * 3;
    }
    const auto landings = [&](std::span<const ParticleDef> thrown) {
      World world = must(World::create(sleepless));
      add(world, static_body, {.shape = hills, .offset = {{-10, 0, -10}}});
      Dice placer(1);
      for (int rock = 0; rock < 150; ++rock)
        add(world, static_body, {.shape = Sphere{0.3F}, .offset = {placer.vector(9) * Vec3{1, 0, 1}}});
      for (const ParticleDef& def : thrown) add_particle(world, def);
      run(world, 20);
      return std::vector(world.particles().positions().begin(), world.particles().positions().end());
    };
    const std::vector<Vec3> together = landings(defs);
    for (std::size_t i = 0; i < defs.size(); ++i)
      EXPECT_LT(distance(together[i], landings({&defs[i], 1})[0]), 1e-3F) << i;
  }
}

TEST(ParticleContacts, FastParticlePassesWhatItJustMisses) {
  Dice dice(5);
  for (int trial = 0; trial < 100; ++trial) {
    World world = weightless_world();
    add(world, static_body, {.shape = trial % 2 == 0 ? Shape(Box{}) : Shape(Sphere{})});
    const Vec3 start{dice.between(5, 90), 0, 0};
    const ParticleId particle = add_particle(world, {.position = {dice.between(-3, -1), 0.552F, 0}, .velocity = start});
    run(world, 40);
    ASSERT_LT(distance(velocity(world, particle), start), 1e-3F) << trial;
  }
}

TEST(ParticleContacts, SeamsDoNotTripASlider) {
  for (int floor = 0; floor < 2; ++floor) {
    World world = must(World::create());
    Soup soup;
    for_each_tile([&](Vec3 top, int) {
      soup.level({top.x - 0.5F, top.z - 0.5F}, {top.x + 0.5F, top.z + 0.5F});
      if (floor == 0) add(world, static_body, {.shape = Box{tile_half}, .offset = {top - y_axis * tile_half.y}});
    });
    if (floor == 1) add(world, static_body, {.shape = soup.shape()});
    Dice dice(6);
    for (int i = 0; i < 30; ++i) {
      const Vec3 start{-15, 0.05F, dice.between(-1, 1)}, speed{1.0F + i, 0, dice.between(-0.5F, 0.5F)};
      add_particle(world, {.position = start, .velocity = speed, .friction = 0, .group = 1});
    }
    run(world, 58);
    for (int i = 0; i < 30; ++i) {
      EXPECT_NEAR(world.particles().velocities()[i].x, 1.0F + i, 0.002F) << floor;
      EXPECT_NEAR(world.particles().positions()[i].y, 0.05F, 2e-4F) << floor;
    }
  }
}

TEST(ParticleContacts, FoldedMeshHoldsAParticleInItsCrease) {
  World world = must(World::create(sleepless));
  Soup soup;
  soup.quad({-1, 0.5F, -1}, {-1, 0.5F, 1}, {0, 0, 1}, {0, 0, -1})
      .quad({0, 0, -1}, {0, 0, 1}, {1, 0.5F, 1}, {1, 0.5F, -1});
  add(world, static_body, {.shape = soup.shape()});
  const ParticleId particle = add_particle(world, {.position = {0.7F, 0.6F, 0.2F}, .friction = 0.1F});
  run(world, 400);
  EXPECT_LT(distance(position(world, particle), {0, 0.05F * sqrt(1.25F), 0.2F}), 5e-4F);
  EXPECT_LT(top_particle_speed(world), 1e-4F);
}

TEST(ParticleContacts, FiltersAndSensorsLetThemThrough) {
  World world = grounded_world();
  add(world, static_body, {.shape = Plane{y_axis, 1}, .group = 7, .layers = 2, .mask = 1});
  add(world, static_body, {.shape = Plane{y_axis, 2}, .is_sensor = true});
  const ParticleId stopped = add_particle(world, {.position = {0, 3, 0}, .group = 3});
  const ParticleId sibling = add_particle(world, {.position = {0, 3.5F, 0}, .group = 3});
  const ParticleId by_group = add_particle(world, {.position = {1, 3, 0}, .group = 7});
  const ParticleId by_mask = add_particle(world, {.position = {2, 3, 0}, .mask = 1});
  const ParticleId by_layer = add_particle(world, {.position = {2, 4, 0}, .layers = 4});
  run(world, 90);
  for (const ParticleId particle : {stopped, sibling}) EXPECT_NEAR(position(world, particle).y, 1.05F, 1e-3F);
  for (const ParticleId particle : {by_group, by_mask, by_layer})
    EXPECT_NEAR(position(world, particle).y, 0.05F, 1e-3F);
}

TEST(ParticleContacts, OffCentreHitOnABodyKeepsMomentum) {
  for (const float restitution : {0.0F, 1.0F}) {
    World world = weightless_world();
    const BodyId cube = add(world, {}, {.shape = Box{}, .density = 6});  // 6 kg, and 1 kg m^2.
    const ParticleId particle = add_particle(
        world, {.position = {-0.9F, 0.3F, 0}, .velocity = {10, 0, 0}, .friction = 0, .restitution = restitution});
    run(world, 3);
    const float impulse = (1 + restitution) * 10 / (1 + 1.0F / 6 + 0.09F);
    EXPECT_NEAR(velocity(world, cube).x, impulse / 6, 0.01F * impulse / 6);
    EXPECT_NEAR(spin(world, cube).z, -0.3F * impulse, 0.003F * impulse);
    EXPECT_LT(distance(velocity(world, particle) + velocity(world, cube) * 6, {10, 0, 0}), 1e-4F);
  }
}

TEST(ParticleContacts, BodyDoesNotGiveWayAlongALockedAxis) {
  World world = weightless_world();
  const BodyId cube = add(world, {.locks = lock_to_xy_plane}, {.shape = Box{}, .density = 1});
  const ParticleId particle = add_particle(world, {.position = {0.3F, 0, -1}, .velocity = {0, 0, 4}, .restitution = 1});
  run(world, 20);
  EXPECT_LT(distance(velocity(world, particle), {0, 0, -4}), 1e-3F);
  EXPECT_EQ(position(world, cube), Vec3{});
}

TEST(ParticleContacts, KinematicBodyCarriesThem) {
  World world = must(World::create());
  add(world, {.type = BodyType::kinematic, .linear_velocity = {1, 0.5F, 0}}, {.shape = Box{{2, 0.1F, 2}}});
  const ParticleId particle = add_particle(world, {.position = {0, 0.2F, 0}});
  run(world, 60);
  EXPECT_LT(distance(velocity(world, particle), {1, 0.5F, 0}), 1e-3F);
  EXPECT_NEAR(position(world, particle).y, 0.65F, 1e-3F);
}

TEST(ParticleContacts, BodySleepsOnThemAndWakesWhenTheyGo) {
  World world = grounded_world();
  std::vector<ParticleId> feet;
  for (const float x : {-0.4F, 0.4F}) {
    for (const float z : {-0.4F, 0.4F}) feet.push_back(add_particle(world, {.position = {x, 0.05F, z}}));
  }
  const BodyId crate = add(world, {.position = {0, 0.6F, 0}}, {.shape = Box{}, .density = 20});
  run(world, 120);
  EXPECT_NEAR(position(world, crate).y, 0.6F, 2e-3F);
  EXPECT_TRUE(must(world.is_asleep(crate)));

  add_particle(world, {.position = {0, 1.3F, 0}});
  run(world, 15);
  EXPECT_FALSE(must(world.is_asleep(crate)));
  run(world, 120);
  EXPECT_TRUE(must(world.is_asleep(crate)));

  for (const ParticleId foot : feet) must(world.particles().destroy(foot));
  run(world, 30);
  EXPECT_NEAR(position(world, crate).y, 0.5F, 2e-3F);
}

}  // namespace
}  // namespace sinew::test
