#include <cmath>

#include "particle_worlds.hpp"

namespace sinew::test {
namespace {

constexpr ParticleLinkKind rod_link = ParticleLinkKind::rod, cable_link = ParticleLinkKind::cable;

/// Links of 10 cm along `direction` from the origin, to which the first is tied.
std::vector<ParticleId> add_particle_chain(World& world, ParticleLinkKind kind, int count, Vec3 direction,
                                           float last_mass = 1) {
  std::vector<ParticleId> chain;
  for (int i = 1; i <= count; ++i) {
    const ParticleId next =
        add_particle(world, {.position = direction * (0.1F * i), .mass = i == count ? last_mass : 1, .mask = 0});
    add_link(world, {kind, next, chain.empty() ? ParticleId{} : chain.back()});
    chain.push_back(next);
  }
  return chain;
}

/// The same link ties a particle to a fixed point, or to a kinematic particle there: two solvers, with one answer.
ParticleLinkId tie_to_origin(World& world, ParticleLinkDef def, bool uses_particle) {
  if (uses_particle) def.other = add_particle(world, {.is_kinematic = true, .mask = 0});
  return add_link(world, def);
}

TEST(ParticleLinks, PendulumHasItsPeriodAndKeepsSwinging) {
  for (const bool uses_particle : {false, true}) {
    World world = must(World::create());
    const ParticleId bob = add_particle(world, {.position = {sin(0.1F), -cos(0.1F), 0}});
    tie_to_origin(world, {rod_link, bob}, uses_particle);
    std::vector<float> crossings;
    float widest = 0;
    for (int frame = 0; frame < 600; ++frame) {
      const float before = position(world, bob).x;
      run(world, 1);
      const float after = position(world, bob).x;
      if (before > 0 && after <= 0) crossings.push_back((frame + before / (before - after)) * frame_time);
      if (frame > 470) widest = max(widest, after);
    }
    ASSERT_EQ(crossings.size(), 5U);
    EXPECT_NEAR((crossings[4] - crossings[0]) / 4, 2 * pi / sqrt(earth_gravity) * (1 + 0.01F / 16), 0.002F);
    EXPECT_NEAR(widest, sin(0.1F), 0.002F);
  }
}

TEST(ParticleLinks, EachKindActsOnlyOnItsOwnSideAndRebounds) {
  for (const bool uses_particle : {false, true}) {
    for (const float restitution : {0.0F, 0.6F}) {
      for (const float outwards : {1.0F, -1.0F}) {
        World world = weightless_world();
        const ParticleId end =
            add_particle(world, {.position = {2 - outwards / 2, 0, 0}, .velocity = {outwards * 2, 0, 0}});
        const ParticleLinkKind kind = outwards > 0 ? cable_link : ParticleLinkKind::minimum_distance;
        const ParticleLinkId link = tie_to_origin(
            world, {.kind = kind, .particle = end, .length = 2, .restitution = restitution}, uses_particle);
        run(world, 12);
        EXPECT_EQ(velocity(world, end).x, outwards * 2);
        EXPECT_EQ(must(world.particles().tension(link)), 0);
        run(world, 18);
        EXPECT_NEAR(velocity(world, end).x, -outwards * 2 * restitution, 0.005F);
        EXPECT_NEAR(position(world, end).x, 2 - outwards * restitution / 2, 0.01F);
      }
    }
  }
}

TEST(ParticleLinks, RodPushesAndPullsAndReportsIt) {
  for (const bool uses_particle : {false, true}) {
    for (const float height : {1.0F, -1.0F}) {
      World world = must(World::create());
      const ParticleId end = add_particle(world, {.position = {0, height, 0}, .mass = 2});
      const ParticleLinkId link = tie_to_origin(world, {rod_link, end}, uses_particle);
      run(world, 30);
      EXPECT_NEAR(position(world, end).y, height, 1e-4F);
      EXPECT_NEAR(must(world.particles().tension(link)), -height * 2 * earth_gravity, 0.01F);
      must(world.particles().set_length(link, 0.5F));
      run(world, 30);
      EXPECT_NEAR(position(world, end).y, height / 2, 1e-4F);
    }
  }
}

TEST(ParticleLinks, HangingChainIsStillAndHardlyStretches) {
  for (const auto& [last_mass, stretch] : {std::pair{1.0F, 0.003F}, {100.0F, 0.025F}}) {
    World world = must(World::create(sleepless));
    const std::vector<ParticleId> chain = add_particle_chain(world, cable_link, 20, -y_axis, last_mass);
    run(world, 600);
    EXPECT_NEAR(position(world, chain.back()).y, -2, 2 * stretch);
    EXPECT_LT(top_particle_speed(world), 1e-3F);
  }
}

// It has more particles than a tile, so some of its links are between two.
TEST(ParticleLinks, WideCurtainHangsAsStillAsOneChain) {
  constexpr int columns = 110, rows = 21;
  World world = must(World::create(sleepless));
  for (int i = 0; i < columns * rows; ++i) {
    const int column = i % columns, row = i / columns;
    const ParticleId id =
        add_particle(world, {.position = {0.1F * column, -0.1F * row, 0}, .is_kinematic = row == 0, .mask = 0});
    if (row > 0) add_link(world, {cable_link, id, world.particles().ids()[i - columns]});
    if (column > 0) add_link(world, {cable_link, id, world.particles().ids()[i - 1]});
  }
  run(world, 300);
  for (const Vec3 hem : world.particles().positions().last(columns)) EXPECT_NEAR(hem.y, -2, 0.006F);
  EXPECT_LT(top_particle_speed(world), 1e-3F);
}

TEST(ParticleLinks, SwingingChainGainsNoEnergy) {
  for (const ParticleLinkKind kind : {rod_link, cable_link}) {
    for (const auto& [count, last_mass] : {std::pair{20, 1.0F}, {20, 100.0F}, {200, 1.0F}}) {
      World world = must(World::create());
      const std::vector<ParticleId> chain = add_particle_chain(world, kind, count, x_axis, last_mass);
      const double scale = earth_gravity * 0.1 * count * (count / 2.0 + last_mass);
      for (int frame = 0; frame < 600; ++frame) {
        run(world, 1);
        ASSERT_LT(particle_energy(world), 0.002 * scale) << count << ' ' << last_mass << ' ' << frame;
        ASSERT_LT(length(position(world, chain.back())), 0.11F * count);
      }
    }
  }
}

TEST(ParticleLinks, BodyAndParticleShareMomentum) {
  World world = weightless_world();
  const BodyId cube = add(world, {}, {.shape = Box{}, .density = 6});  // 6 kg, and 1 kg m^2.
  const ParticleId end = add_particle(world, {.position = {2, 0.5F, 0}, .velocity = {3, 0, 0}, .mask = 0});
  const ParticleLinkId link = add_link(world, {.particle = end, .body = cube, .anchor = {0.5F, 0.5F, 0}});
  run(world, 180);
  const Vec3 momentum = velocity(world, cube) * 6;
  EXPECT_LT(distance(velocity(world, end) + momentum, {3, 0, 0}), 1e-3F);
  const Vec3 about_origin =
      cross(position(world, end), velocity(world, end)) + cross(position(world, cube), momentum) + spin(world, cube);
  EXPECT_LT(distance(about_origin, {0, 0, -1.5F}), 0.01F);
  EXPECT_NEAR(distance(must(world.particles().def(link)).anchor, position(world, end)), 1.5F, 1e-3F);
}

TEST(ParticleLinks, BodyHangsSleepsAndWakes) {
  for (int disturbance = 0; disturbance < 4; ++disturbance) {
    SCOPED_TRACE(disturbance);
    World world = must(World::create());
    const ParticleId top = add_particle(world, {.is_kinematic = true});
    const ParticleId knot = add_particle(world, {.position = {0, -1, 0}});
    const BodyId lamp = add(world, {.position = {0, -2.5F, 0}}, {.shape = Box{}, .density = 10});
    const ParticleLinkId upper = add_link(world, {cable_link, knot, top});
    const ParticleLinkId lower =
        add_link(world, {.kind = cable_link, .particle = knot, .body = lamp, .anchor = {0, -2, 0}});
    run(world, 120);
    EXPECT_TRUE(must(world.is_asleep(lamp)));
    EXPECT_NEAR(position(world, lamp).y, -2.5F, 1e-3F);
    EXPECT_NEAR(must(world.particles().tension(upper)), 11 * earth_gravity, 0.5F);

    if (disturbance == 0) must(world.particles().destroy(lower));
    if (disturbance == 1) must(world.particles().destroy(knot));
    if (disturbance == 2) must(world.particles().destroy(top));
    if (disturbance == 3) must(world.particles().set_velocity(top, {0, -0.02F, 0}));
    run(world, 120);
    EXPECT_LT(position(world, lamp).y, -2.535F);
  }
}

TEST(ParticleLinks, DisabledBodyHoldsLikeAFixedPoint) {
  World world = must(World::create());
  const BodyId body = add(world, {.linear_velocity = x_axis}, {.shape = Box{}, .density = 1});
  const ParticleId bob = add_particle(world, {.position = {2, 0, 0}});
  add_link(world, {.particle = bob, .body = body});
  must(world.set_enabled(body, false));
  run(world, 60);
  EXPECT_EQ(position(world, body), Vec3{});
  EXPECT_NEAR(length(position(world, bob)), 2, 1e-3F);
}

TEST(ParticleLinks, GoWithTheirEnds) {
  World world = weightless_world();
  const BodyId body = add(world, {});
  const ParticleId a = add_particle(world, {.position = {2, 0, 0}}), b = add_particle(world, {.position = {3, 0, 0}});
  const ParticleLinkId between = add_link(world, {rod_link, a, b}),
                       to_body = add_link(world, {.particle = a, .body = body});
  must(world.particles().destroy(b));
  must(world.destroy_body(body));
  add_particle(world, {.position = {9, 0, 0}});
  add(world, {.position = {-9, 0, 0}});
  EXPECT_FALSE(world.particles().contains(between));
  EXPECT_TRUE(fails_with(world.particles().destroy(to_body), ErrorCode::stale_id, "particle link"));
  run(world, 2);
  EXPECT_EQ(top_particle_speed(world), 0);
}

}  // namespace
}  // namespace sinew::test
