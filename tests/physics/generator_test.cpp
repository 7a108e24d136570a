#include <cmath>
#include <limits>

#include "worlds.hpp"

namespace sinew::test {
namespace {

BodyId add_bob(World& world, Vec3 position, float mass = 1) {
  return add(world, {.position = position, .mass = {.mass = mass}}, {.shape = Box{{0.1F, 0.1F, 0.1F}}, .group = 1});
}

const ForceTarget origin_anchor = ForceTarget::anchor({});

TEST(Generator, GravityPullsItsTargetUntilItIsDestroyed) {
  World world = weightless_world();
  const BodyId one = add_bob(world, {}, 5);
  const ForceId own = must(world.forces().create(GravityDef{one, x_axis}));
  must(world.forces().create(GravityDef{ForceTarget::everything(), y_axis}));
  const BodyId later = add_bob(world, {});
  run(world, 60);
  must(world.forces().destroy(own));
  run(world, 60);
  EXPECT_TRUE(near(velocity(world, one), {1, 2, 0}, 1e-4F));
  EXPECT_TRUE(near(velocity(world, later), {0, 2, 0}, 1e-4F));
}

TEST(Generator, DragGivesItsTerminalSpeedAtAnyStrength) {
  for (const float strength : {2.0F, 50.0F, 1e4F}) {
    World world = must(World::create({.sleep_speed = 0}));
    const BodyId slow = add_bob(world, {}), fast = add_bob(world, {});
    must(world.forces().create(DragDef{.target = slow, .linear = strength, .wind = x_axis}));
    must(world.forces().create(DragDef{.target = fast, .quadratic = strength}));
    run(world, 400);
    EXPECT_TRUE(near(velocity(world, slow), {1, -earth_gravity / strength, 0}, 1e-4F)) << strength;
    EXPECT_NEAR(velocity(world, fast).y, -sqrt(earth_gravity / strength), 1e-4) << strength;
  }
}

TEST(Generator, DragAtTheTailTurnsAnArrowIntoTheWind) {
  World world = must(World::create());
  const BodyId arrow = add(world, {.linear_velocity = {5, 0, 0}}, {.shape = Capsule{0.01F, 0.4F}});
  must(world.forces().create(DragDef{.target = {arrow, {0, -0.4F, 0}}, .linear = 0.2F}));
  run(world, 600);
  EXPECT_LT(rotate(must(world.transform(arrow)).rotation, y_axis).y, -0.999F);
}

TEST(Generator, SpringHasItsPeriodAndKeepsItsEnergy) {
  World world = weightless_world();
  const BodyId a = add_bob(world, {}, 3), b = add_bob(world, {1.5F, 0, 0}, 1.5F);
  must(world.forces().create(SpringDef{.a = a, .b = b, .rest_length = 1, .stiffness = 9}));
  for (int frame = 1; frame <= 3600; ++frame) {
    run(world, 1);
    const float stretch = position(world, b).x - position(world, a).x - 1;
    const float speed = velocity(world, b).x - velocity(world, a).x;
    ASSERT_NEAR(stretch, 0.5 * std::cos(3.0 * frame * frame_time), 0.015) << frame;
    ASSERT_NEAR((9 * square(stretch) + square(speed)) / 2.25F, 1, 0.01) << frame;
  }
  EXPECT_TRUE(near(velocity(world, a) * 2 + velocity(world, b), {}, 1e-3F));
}

/// A box of 2 kg that hangs by its corner from a spring with no damper, and tumbles.
struct HungBox {
  HungBox(Vec3 half_size, float spring_stiffness) : corner(half_size), stiffness(spring_stiffness) {
    must(world.forces().create(
        SpringDef{.a = origin_anchor, .b = {box, corner}, .rest_length = 0.5F, .stiffness = stiffness}));
  }

  float energy() const {
    const RigidTransform place = must(world.transform(box));
    const Vec3 turning = rotate(inverse(place.rotation), spin(world, box));
    return length_squared(velocity(world, box)) + dot(turning, must(world.mass_properties(box)).inertia * turning) / 2 +
           2 * earth_gravity * place.position.y + stiffness / 2 * square(length(transform_point(place, corner)) - 0.5F);
  }

  float mean_energy_over(int frames) {
    double sum = 0;
    for (int frame = 0; frame < frames; ++frame) {
      run(world, 1);
      sum += energy();
    }
    return static_cast<float>(sum / frames);
  }

  Vec3 corner;
  float stiffness;
  World world = must(World::create());
  BodyId box = add(world, {.position = x_axis, .mass = {.mass = 2.0F}}, {.shape = Box{corner}});
};

TEST(Generator, OffCentreSpringHoldsItsEnergyForAMinute) {
  HungBox hung({0.2F, 0.3F, 0.4F}, 30);
  const float start = hung.energy();
  for (int frame = 0; frame < 3600; ++frame) {
    run(hung.world, 1);
    ASSERT_NEAR(hung.energy(), start, 1) << "of some 27 J that swing to and fro, in frame " << frame;
  }
}

TEST(Generator, OffCentreSpringFeedsNoTumblingBody) {
  Dice dice(1);
  for (int trial = 0; trial < 12; ++trial) {
    HungBox hung(abs(dice.vector(0.4F)) + Vec3{0.05F, 0.05F, 0.05F}, 20.0F * static_cast<float>(1 + trial));
    const float first_minute = hung.mean_energy_over(3600);
    run(hung.world, 3600);
    EXPECT_LT(hung.mean_energy_over(3600), first_minute) << trial;
  }
}

TEST(Generator, BungeePullsAndNeverPushes) {
  World world = must(World::create());
  const BodyId jumper = add_bob(world, {0, -0.1F, 0});
  must(world.forces().create(
      BungeeDef{.a = origin_anchor, .b = jumper, .rest_length = 2, .stiffness = 50, .damping = 5}));
  run(world, 30);
  EXPECT_NEAR(velocity(world, jumper).y, -earth_gravity / 2, 1e-3);
  run(world, 400);
  EXPECT_NEAR(position(world, jumper).y, -2 - earth_gravity / 50, 5e-3);
}

TEST(Generator, StiffSpringSettlesToItsSagAtAnyFrequency) {
  for (const float frequency : {1.0F, 20.0F, 30.0F, 60.0F, 1e3F, 1e6F}) {
    for (const float rest_length : {0.0F, 1.0F}) {
      SCOPED_TRACE(testing::Message() << frequency << " Hz, " << rest_length << " m");
      World world = must(World::create({.sleep_speed = 0}));
      const BodyId bob = add_bob(world, {0, -1.3F, 0}, 7);
      must(world.forces().create(StiffSpringDef{origin_anchor, bob, rest_length, frequency, frequency < 2 ? 1.0F : 0}));
      run(world, 300);
      EXPECT_NEAR(position(world, bob).y, -rest_length - earth_gravity / square(2 * pi * frequency), 1e-4);
      EXPECT_LT(length(velocity(world, bob)), 1e-3F);
    }
  }
}

TEST(Generator, ChainOfStiffSpringsAtCornersIsStable) {
  for (const float rest_length : {0.0F, 0.2F}) {
    World world = must(World::create());
    std::vector<BodyId> bobs;
    ForceTarget above = origin_anchor;
    for (int i = 0; i < 8; ++i) {
      bobs.push_back(add_bob(world, Vec3{0.1F + rest_length + (0.2F + rest_length) * i, 0, 0}));
      must(world.forces().create(StiffSpringDef{above, {bobs.back(), {-0.1F, 0.02F, 0.03F}}, rest_length, 500}));
      above = {bobs.back(), {0.1F, 0.02F, 0.03F}};
    }
    const float reach = 8 * (0.2F + rest_length);
    for (int frame = 0; frame < 900; ++frame) {
      run(world, 1);
      float energy = 0;
      for (const BodyId bob : bobs)
        energy += length_squared(velocity(world, bob)) / 2 + earth_gravity * position(world, bob).y;
      ASSERT_LT(energy, frame < 10 ? 100 : 1) << frame;
      ASSERT_LT(length(position(world, bobs.back())), reach * 1.15F) << frame;
    }
  }
}

TEST(Generator, SpringTooStiffForTheStepDoesNotExplode) {
  World world = weightless_world();
  const BodyId bob = add_bob(world, {1.1F, 0, 0});
  must(world.forces().create(SpringDef{origin_anchor, bob, 1, 1e12F, 1e9F}));
  run(world, 60);
  EXPECT_NEAR(position(world, bob).x, 1, 1e-3);
}

TEST(Generator, BodiesFloatAtTheirDensityAndFallAsleep) {
  World world = must(World::create());
  const ForceId water = must(world.forces().create(
      BuoyancyDef{.target = ForceTarget::everything(), .surface = {y_axis, 2}, .linear_drag = 3, .angular_drag = 3}));
  const BodyId raft =
      add(world, {.rotation = from_rotation_vector({0.5F, 0, 0.3F})}, {.shape = Box{{1, 0.2F, 1}}, .density = 250});
  const BodyId foam = add(world, {.position = {5, 2.1F, 0}}, {.shape = Box{{0.5F, 0.01F, 0.5F}}, .density = 20});
  const BodyId ball = add(world, {.position = {10, 3, 0}}, {.density = 500});
  const BodyId log = add(world, {.position = {15, 2, 0}, .rotation = from_rotation_vector({0.3F, 0, 0})},
                         {.shape = Cylinder{0.2F, 1}, .density = 500});
  run(world, 900);
  EXPECT_NEAR(position(world, raft).y, 2.1F, 3e-3);
  EXPECT_GT(abs(rotate(must(world.transform(raft)).rotation, y_axis).y), 0.9999F);
  EXPECT_NEAR(position(world, foam).y, 2.0096F, 1e-3);
  EXPECT_NEAR(position(world, ball).y, 2, 0.01);
  EXPECT_NEAR(rotate(must(world.transform(log)).rotation, y_axis).y, 0, 0.01) << "a log floats on its side";
  EXPECT_EQ(world.counts().sleeping_bodies, 4);

  must(world.forces().set_def(water, BuoyancyDef{ForceTarget::everything(), {y_axis, 3}, 1000, 3, 3, x_axis}));
  run(world, 600);
  EXPECT_NEAR(position(world, raft).y, 3.1F, 0.01);
  EXPECT_TRUE(near(velocity(world, raft), x_axis, 0.01F));
}

TEST(Generator, BoatWithAKeelRightsItself) {
  World world = must(World::create());
  const BodyId boat =
      add(world, {.rotation = from_rotation_vector({0, 0, 2.8F})}, {.shape = Capsule{0.5F, 0}, .density = 200});
  must(world.create_shape(boat, {.shape = Box{{0.05F, 0.1F, 0.3F}}, .offset = {{0, -0.7F, 0}, {}}, .density = 8000}));
  must(world.forces().create(BuoyancyDef{boat}));
  run(world, 900);
  EXPECT_GT(rotate(must(world.transform(boat)).rotation, y_axis).y, 0.999F);
}

TEST(Generator, SpringsLetBodiesSleepAndWakeThemWhenAnEndMovesOrGoes) {
  World world = must(World::create());
  const BodyId hook = must(world.create_body(static_body));
  const BodyId upper = add_bob(world, {0, -1, 0}), lower = add_bob(world, {0, -2, 0});
  const ForceId top = must(world.forces().create(SpringDef{hook, upper, 1, 200, 15}));
  must(world.forces().create(StiffSpringDef{upper, lower, 1}));
  run(world, 300);
  ASSERT_EQ(world.counts().sleeping_bodies, 2);
  const float hanging = position(world, lower).y;

  must(world.set_transform(hook, {y_axis, {}}));
  run(world, 400);
  EXPECT_NEAR(position(world, lower).y, hanging + 1, 0.01);
  ASSERT_EQ(world.counts().sleeping_bodies, 2);

  must(world.set_enabled(upper, false));
  run(world, 10);
  EXPECT_LT(velocity(world, lower).y, -1);
  must(world.set_enabled(upper, true));
  run(world, 400);
  ASSERT_EQ(world.counts().sleeping_bodies, 2);

  must(world.destroy_body(hook));
  EXPECT_FALSE(world.forces().contains(top));
  run(world, 60);
  EXPECT_NEAR(velocity(world, lower).y, -earth_gravity, 0.3);
}

TEST(Generator, PushOnOneEndOfAStiffSpringWakesTheWholeChain) {
  World world = weightless_world();
  std::vector<BodyId> bobs{add_bob(world, {})};
  for (int i = 1; i < 4; ++i) {
    bobs.push_back(add_bob(world, x_axis * i));
    must(world.forces().create(StiffSpringDef{bobs[i - 1], bobs[i], 1, 1e4F}));
  }
  run(world, 60);
  ASSERT_EQ(world.counts().sleeping_bodies, 4);
  must(world.apply_impulse(bobs.back(), x_axis * 0.4F));
  run(world, 20);
  for (const BodyId bob : bobs) EXPECT_NEAR(velocity(world, bob).x, 0.1F, 1e-3);
}

TEST(Generator, EveryKindActsOnParticles) {
  World world = must(World::create());
  const WorldForces forces = world.forces();
  const auto particle_at = [&](Vec3 position) {
    return must(world.particles().create({.position = position, .mass = 2, .radius = 0.1F, .mask = 0}));
  };
  const ParticleId hanging = particle_at({0, -1, 0}), stiff = particle_at({0, -1, 0}),
                   elastic = particle_at({0, -1, 0});
  const ParticleId rising = particle_at({}), floating = particle_at({});
  const BodyId carried = add_bob(world, {0, -2, 0});
  const ForceId spring = must(forces.create(SpringDef{origin_anchor, hanging, 1, 100, 20}));
  must(forces.create(SpringDef{hanging, carried, 1, 100, 20}));
  must(forces.create(StiffSpringDef{origin_anchor, stiff, 1, 100}));
  must(forces.create(BungeeDef{origin_anchor, elastic, 1, 100}));
  must(forces.create(GravityDef{rising, y_axis * (earth_gravity + 1)}));
  must(forces.create(BuoyancyDef{.target = floating, .density = 2 / (2 * pi / 3 * 0.001F)}));
  must(forces.create(DragDef{ForceTarget::everything(), 4}));
  run(world, 600);
  const auto height_of = [&](ParticleId particle) { return must(world.particles().position(particle)).y; };
  EXPECT_NEAR(height_of(hanging), -1 - 0.03F * earth_gravity, 5e-3);
  EXPECT_NEAR(height_of(stiff), -1, 1e-3);
  EXPECT_NEAR(height_of(elastic), -1 - 0.02F * earth_gravity, 1e-3);
  EXPECT_NEAR(height_of(floating), 0, 1e-3);
  EXPECT_NEAR(must(world.particles().velocity(rising)).y, 0.5F, 1e-3);

  ASSERT_TRUE(must(world.is_asleep(carried)));
  must(world.particles().destroy(hanging));
  EXPECT_FALSE(forces.contains(spring));
  run(world, 30);
  EXPECT_LT(velocity(world, carried).y, -1);
}

TEST(Generator, ParticleOnASpringKeepsItsEnergy) {
  World world = weightless_world();
  const ParticleId bob = must(world.particles().create({.position = x_axis, .velocity = y_axis}));
  must(world.forces().create(SpringDef{.a = origin_anchor, .b = bob, .stiffness = 25}));
  run(world, 3600);
  const ParticleDef now = must(world.particles().def(bob));
  EXPECT_NEAR(25 * length_squared(now.position) + length_squared(now.velocity), 26, 0.3);
}

class FixedWrench final : public ForceGenerator {
 public:
  Wrench generate(const ForceSubject& subject, float /*dt*/) override {
    last = subject;
    return wrench;
  }

  Wrench wrench;
  ForceSubject last;
};

TEST(Generator, OwnThatGivesNaNLosesItsTargetAlone) {
  World world = grounded_world();
  const BodyId below = add(world, {.position = {0, 0.5F, 0}}), above = add(world, {.position = {0, 1.5F, 0}});
  FixedWrench own;
  must(world.forces().create(CustomForceDef{above, &own}));
  must(world.forces().create(StiffSpringDef{above, below, 1}));
  run(world, 5);
  EXPECT_EQ(own.last.body, above);
  EXPECT_FLOAT_EQ(own.last.mass, 1000);
  own.wrench.torque.x = std::numeric_limits<float>::quiet_NaN();
  run(world, 1);
  ASSERT_EQ(world.events().lost_bodies.size(), 1U);
  EXPECT_EQ(world.events().lost_bodies[0].body, above);
  run(world, 5);
  EXPECT_TRUE(near(position(world, below), {0, 0.5F, 0}, 5e-3F));
}

TEST(Generator, BadInputIsRefused) {
  World world = weightless_world();
  const BodyId bob = add_bob(world, {});
  WorldForces forces = world.forces();
  const ForceId drag = must(forces.create(DragDef{bob, 2}));
  const auto expect_refusal = [&](const ForceDef& def, const char* words,
                                  ErrorCode code = ErrorCode::invalid_argument) {
    EXPECT_TRUE(fails_with(forces.create(def), code, words));
    EXPECT_TRUE(fails_with(forces.set_def(drag, def), code, words));
  };
  for (const float bad : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity(), -1e30F}) {
    expect_refusal(GravityDef{bob, {bad, 0, 0}}, "gravity");
    expect_refusal(DragDef{bob, bad}, "linear drag");
    expect_refusal(DragDef{{bob, {bad, 0, 0}}}, "point");
    expect_refusal(SpringDef{bob, origin_anchor, bad}, "rest length");
    expect_refusal(BungeeDef{bob, origin_anchor, 1, bad}, "stiffness");
    expect_refusal(StiffSpringDef{bob, origin_anchor, 1, bad}, "frequency");
    expect_refusal(BuoyancyDef{bob, {y_axis, bad}}, "offset");
    expect_refusal(BuoyancyDef{bob, {}, bad}, "density");
  }
  expect_refusal(CustomForceDef{bob}, "null");
  expect_refusal(DragDef{origin_anchor}, "anchor");
  expect_refusal(SpringDef{bob, ForceTarget::everything()}, "end of a spring");
  expect_refusal(SpringDef{bob, {bob, x_axis}}, "same thing");
  expect_refusal(DragDef{}, "body", ErrorCode::stale_id);
  expect_refusal(SpringDef{bob, ParticleId{3, 1}}, "particle", ErrorCode::stale_id);
  EXPECT_EQ(std::get<DragDef>(must(forces.def(drag))).linear, 2);
  must(forces.destroy(drag));
  EXPECT_TRUE(fails_with(forces.destroy(drag), ErrorCode::stale_id, "destroyed"));
}

}  // namespace
}  // namespace sinew::test
