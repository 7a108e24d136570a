#include "physics/mayhem.hpp"
#include "support/stored_snapshots.hpp"

namespace sinew::test {
namespace {

/// One of each kind of shape, joint, link and force, each apart from the others. Stored snapshots have these ids and
/// need these shapes, so add to its end and change nothing.
struct Museum {
  Museum() {
    put(world, offered[0], {0, 0.1F, 8});
    put(world, offered[1], {4, 0.1F, 7});
    add(world, {.type = BodyType::static_body}, {.shape = Sphere{1}, .is_sensor = true});
    const Shape solids[] = {Box{}, Sphere{0.5F}, Capsule{0.2F, 0.3F}, Cylinder{0.4F, 0.5F},
                            hull_of_box({0.4F, 0.5F, 0.3F})};
    for (const Shape& solid : solids) add_exhibit(solid, {2.F * bodies.size(), 0.5F, 0}, x_axis * bodies.size());
    add_exhibit(Box{}, {0, 0.6F, 8}, z_axis);
    add_exhibit(Sphere{0.5F}, {5, 0.6F, 8}, x_axis / 2);

    const JointLimit limit{-0.5F, 0.8F};
    for (const JointKind& kind : std::initializer_list<JointKind>{
             BallJoint{}, HingeJoint{limit, {.mode = MotorMode::position, .max_force = 50}, 5}, SliderJoint{limit},
             FixedJoint{}, DistanceJoint{}, WheelJoint{}, SwingTwistJoint{limit, limit, limit},
             SixDofJoint{.x = {limit}}}) {
      const Vec3 place{3.F * joints.size(), 5, -4};
      const BodyId body = add_exhibit(Sphere{0.2F}, place, {});
      JointDef def{.body_b = body, .anchor = place + z_axis, .kind = kind};
      if (std::holds_alternative<DistanceJoint>(kind)) def.anchor_b = place;
      joints.push_back(must(world.joints().create(def)));
    }

    beads = {must(world.particles().create({.position = {1, 4, 4}})),
             must(world.particles().create({.position = {0, 0.1F, 4}, .radius = 0.1F}))};
    rod = must(world.particles().create_link({.particle = beads[0], .anchor = {0, 5, 4}}));
    const ForceTarget hook = ForceTarget::anchor({0, 9, -9});
    const BodyId kite = add_exhibit(Sphere{0.2F}, {2, 8, -9}, z_axis);
    for (const ForceDef& def : std::initializer_list<ForceDef>{
             DragDef{kite, 5, 2}, SpringDef{kite, hook, 1, 200, 10}, BungeeDef{{kite, x_axis}, hook, 2, 50},
             StiffSpringDef{beads[1], ForceTarget::anchor({1, 0.1F, 4}), 0.5F}, BuoyancyDef{kite, {y_axis, 8}},
             GravityDef{kite, z_axis}, CustomForceDef{kite, &gust}}) {
      must(world.forces().create(def));
    }
  }

  BodyId add_exhibit(const Shape& shape, Vec3 place, Vec3 speed) {
    const BodyDef def{.position = place, .linear_velocity = speed, .user_value = bodies.size()};
    return bodies.emplace_back(add(world, def, {.shape = shape, .friction = 0.1F}));
  }

  Gust gust;
  Shape offered[2] = {Soup().level({-2, -2}, {2, 2}).shape(), level_field(4, 4)};
  World world = grounded_world();
  std::vector<BodyId> bodies;
  std::vector<JointId> joints;
  std::vector<ParticleId> beads;
  ParticleLinkId rod;
};

Readings read_museum(const StoredFiles& files) {
  Museum museum;
  World world = must(World::create());
  ForceGenerator* const generators[] = {&museum.gust};
  must(world.restore(snapshot_in(files.at("snapshot")), {museum.offered, generators}));

  Readings readings{saved(world)};
  for (const int count : {world.counts().sleeping_bodies, world.counts().contacts}) readings.add(count);
  readings.add(museum.gust.calls);
  readings.add(must(world.particles().tension(museum.rod)));
  for (const JointId joint : museum.joints) readings.add(must(world.joints().reaction(joint)).force);
  for (const BodyId body : museum.bodies) {
    readings.add(must(world.user_value(body)));
    for (const Vec3 value : {position(world, body), velocity(world, body), spin(world, body)}) readings.add(value);
  }
  run(world, 10);
  for (const BodyId body : museum.bodies) readings.add(transform_point(must(world.transform(body)), {0.3F, 0.3F, 0}));
  for (const ParticleId bead : museum.beads) readings.add(must(world.particles().position(bead)));
  return readings;
}

TEST(StoredSnapshots, OfAWorldStillRestore) {
  Museum museum;
  run(museum.world, 45);
  ASSERT_GT(museum.world.counts().sleeping_bodies, 0);
  must(museum.world.apply_force(museum.bodies.back(), y_axis * 500));
  check_stored_snapshots(SINEW_SOURCE_DIR "/tests/physics/snapshots",
                         {{"snapshot", as_file(saved(museum.world).bytes())}}, read_museum);
}

}  // namespace
}  // namespace sinew::test
