// Pushing bodies, and changing how they answer.
#include <limits>

#include "worlds.hpp"

namespace sinew::test {
namespace {

constexpr BodyDef one_kilogram{.mass = {.mass = 1.0F}};

TEST(BodyForces, ActThroughOneStepThatHasALength) {
  World world = weightless_world();
  const BodyId box = add(world, one_kilogram), idle = add(world, {.position = {5, 0, 0}});
  must(world.apply_force(box, {30, 0, 0}));
  must(world.apply_force(box, {30, 0, 0}, {0, 0.5F, 0}));
  must(world.apply_torque(box, {0, 0, 5}));
  must(world.step(0));
  EXPECT_EQ(velocity(world, box), Vec3{});
  run(world, 3);
  EXPECT_TRUE(near(velocity(world, box), x_axis, 1e-5F));
  EXPECT_TRUE(near(spin(world, box), -z_axis, 1e-5F));
  EXPECT_EQ(velocity(world, idle), Vec3{});
}

TEST(BodyForces, ImpulsesGiveTheirMomentum) {
  World world = weightless_world();
  const Quat rotation = from_rotation_vector({1, 2, 3});
  const BodyId body = add(world, {.rotation = rotation}, {.shape = Box{{0.1F, 0.3F, 0.6F}}});
  must(world.create_shape(body, {.shape = Capsule{0.1F, 0.4F}, .offset = {{1, 0.5F, 0}, {1, 0, 2, 3}}}));
  const Vec3 impulse{30, -20, 10}, point{1, 2, -1}, twist{5, 6, -7};
  must(world.apply_impulse(body, impulse, point));
  must(world.apply_impulse(body, impulse));
  must(world.apply_angular_impulse(body, twist));

  const MassProperties solid = must(world.mass_properties(body));
  const Vec3 arm = point - rotate(rotation, solid.center);
  EXPECT_TRUE(near(velocity(world, body) * solid.mass, impulse * 2, 1e-4F));
  EXPECT_TRUE(
      near(change_basis(solid.inertia, to_mat3(rotation)) * spin(world, body), cross(arm, impulse) + twist, 1e-3F));
  EXPECT_TRUE(
      near(must(world.point_velocity(body, point)), velocity(world, body) + cross(spin(world, body), arm), 1e-4F));
}

TEST(BodyForces, WakeASleeperAndLeaveOtherTypesAlone) {
  World world = grounded_world();
  const BodyId box = add(world, {.position = {0, 0.5F, 0}});
  const BodyId door = add(world, {.type = BodyType::kinematic, .position = {5, 1, 0}});
  run(world, 90);
  must(world.apply_force(box, {}));
  must(world.set_gravity_scale(box, 1));
  must(world.set_gravity(world.gravity()));
  ASSERT_TRUE(must(world.is_asleep(box)));
  must(world.apply_force(box, {0, 1e5F, 0}));
  must(world.apply_impulse(door, x_axis));
  run(world, 1);
  EXPECT_GT(velocity(world, box).y, 1);
  EXPECT_EQ(velocity(world, door), Vec3{});

  run(world, 120);
  ASSERT_TRUE(must(world.is_asleep(box)));
  must(world.set_gravity({0, 2, 0}));
  must(world.set_gravity_scale(box, 0.5F));
  run(world, 60);
  EXPECT_NEAR(velocity(world, box).y, 1, 0.03);
}

TEST(BodyForces, MassCanBeOverriddenPartByPart) {
  World world = weightless_world();
  const BodyId box = add(world, {.mass = {.mass = 6.0F}});
  EXPECT_TRUE(near(must(world.mass_properties(box)).inertia * Vec3{1, 2, 3}, {1, 2, 3}, 1e-5F));

  const Mat3 inertia = change_basis(diagonal({2, 3, 4}), to_mat3(from_rotation_vector({0.3F, 0.5F, 0.1F})));
  must(world.set_mass(box, {.center = Vec3{0, -1, 0}, .inertia = inertia}));
  EXPECT_FLOAT_EQ(must(world.mass(box)), 1000);
  EXPECT_TRUE(near(position(world, box), {}, 1e-6F));
  must(world.apply_impulse(box, x_axis, {0, -1, 0}));
  must(world.apply_angular_impulse(box, inertia * z_axis));
  EXPECT_TRUE(near(spin(world, box), z_axis, 1e-5F));

  must(world.set_mass(box, {}));
  EXPECT_EQ(must(world.mass_properties(box)).center, Vec3{});
}

TEST(BodyForces, WithoutGyroscopicsASpinIsSteady) {
  World world = weightless_world();
  const BodyId box =
      add(world, {.angular_velocity = {1, 2, 3}, .is_gyroscopic = false}, {.shape = Box{{0.1F, 0.3F, 0.6F}}});
  run(world, 60);
  EXPECT_EQ(spin(world, box), (Vec3{1, 2, 3}));
  must(world.set_gyroscopic(box, true));
  run(world, 60);
  EXPECT_GT(distance(spin(world, box), {1, 2, 3}), 0.1F);
}

TEST(AxisLock, BodyTurnsAboutAFreeAxisWithItsMomentAboutThatAxis) {
  World world = weightless_world();
  const Quat rotation = from_rotation_vector({0.7F, 0.4F, 0});
  const BodyId rod = add(world, {.rotation = rotation, .locks = lock_to_xy_plane}, {.shape = Box{{1, 0.05F, 0.1F}}});
  const float moment = change_basis(must(world.mass_properties(rod)).inertia, to_mat3(rotation)).columns[2].z;
  must(world.apply_angular_impulse(rod, {50, 50, moment}));
  EXPECT_TRUE(near(spin(world, rod), z_axis, 1e-4F));
  for (int frame = 0; frame < 60; ++frame) {
    must(world.apply_torque(rod, {50, -50, 9 * moment}));
    run(world, 1);
  }
  EXPECT_TRUE(near(spin(world, rod), z_axis * 10, 1e-2F));
}

void expect_flat_game_to_rest_in_its_plane(OverlapRemoval overlap_removal) {
  World world = must(World::create({.overlap_removal = overlap_removal}));
  add(world, static_body, {.shape = Plane{normalize(Vec3{0, 1, 0.7F})}, .friction = 0.3F});
  for (const float side : {-1.0F, 1.0F}) add(world, static_body, {.shape = Plane{x_axis * side, -3}});
  Dice dice(5);
  std::vector<BodyId> bodies;
  for (int i = 0; i < 30; ++i) {
    const int row = i / 5, column = i % 5;
    bodies.push_back(add(world,
                         {.position = {column - 2.0F, row + 1.0F, 0},
                          .rotation = dice.rotation(),
                          .linear_velocity = dice.vector(2),
                          .angular_velocity = dice.vector(2),
                          .angular_damping = 1,
                          .locks = lock_to_xy_plane},
                         {.shape = dice.solid(0.25F), .restitution = 0.3F}));
  }
  const Vec3 upright = rotate(inverse(must(world.transform(bodies[7])).rotation), z_axis);
  run(world, 600);
  for (const BodyId body : bodies) {
    EXPECT_EQ(position(world, body).z, 0);
    EXPECT_GT(position(world, body).y, 0.05F);
  }
  EXPECT_TRUE(near(rotate(must(world.transform(bodies[7])).rotation, upright), z_axis, 1e-4F));
  EXPECT_LT(top_speed(world, bodies), 0.02F);
}

TEST(AxisLock, FlatGameStaysInItsPlaneAndComesToRest) {
  expect_flat_game_to_rest_in_its_plane(OverlapRemoval::velocity);
  expect_flat_game_to_rest_in_its_plane(OverlapRemoval::nonlinear_projection);
}

TEST(AxisLock, JointOutOfThePlaneHoldsAPendulum) {
  World world = must(World::create());
  const BodyId pivot = must(world.create_body(static_body));
  const BodyId bob = add(world, {.position = {1, 0, 0}, .locks = lock_to_xy_plane}, {.shape = Box{{0.3F, 0.2F, 0.2F}}});
  must(world.joints().create({pivot, bob, {0, 0, 0.7F}}));
  float highest_left = -1;
  for (int frame = 0; frame < 300; ++frame) {
    run(world, 1);
    const Vec3 place = position(world, bob);
    ASSERT_EQ(place.z, 0);
    ASSERT_NEAR(length(place), 1, 5e-3);
    ASSERT_LT(place.y, 1e-3);
    if (place.x < 0) highest_left = max(highest_left, place.y);
  }
  EXPECT_GT(highest_left, -0.1F);
}

TEST(AxisLock, HeavilyLoadedChainHoldsInItsPlane) {
  World world = must(World::create());
  BodyId above = must(world.create_body(static_body));
  for (int i = 0; i < 10; ++i) {
    const BodyDef def{
        .position = {0.1F + 0.2F * i, 0, 0}, .mass = {.mass = i < 9 ? 1.0F : 50.0F}, .locks = lock_to_xy_plane};
    const BodyId link = add(world, def, {.shape = Box{{0.1F, 0.05F, 0.05F}}, .group = 1});
    must(world.joints().create({std::exchange(above, link), link, {0.2F * i, 0, i % 2 * 0.1F}}));
  }
  for (int frame = 0; frame < 300; ++frame) {
    run(world, 1);
    ASSERT_EQ(position(world, above).z, 0);
    ASSERT_LT(length(position(world, above)), 1.9F * 1.02F);
  }
}

TEST(AxisLock, UprightCapsuleFallsOverOnceFreed) {
  World world = grounded_world();
  const BodyId figure = add(world, {.position = {0, 1, 0}, .locks = lock_rotation}, {.shape = Capsule{0.3F, 0.7F}});
  must(world.apply_impulse(figure, {900, 0, 0}, {0, 2, 0}));
  run(world, 120);
  EXPECT_EQ(must(world.transform(figure)).rotation, Quat{});
  must(world.set_locks(figure, {}));
  must(world.apply_impulse(figure, {200, 0, 0}, position(world, figure) + y_axis));
  run(world, 180);
  EXPECT_NEAR(position(world, figure).y, 0.3F, 0.02);
}

TEST(BodyChange, LimbsSwitchTypeWithTheirJointsAndVelocities) {
  World world = must(World::create());
  const ShapeDef limb{.shape = Capsule{0.1F, 0.3F}, .offset = {{0.5F, 0, 0}, {0, 0, 1, 1}}, .group = 1};
  const BodyId upper = add(world, {}, limb), lower = add(world, {.position = x_axis}, limb);
  const JointId elbow = must(world.joints().create({upper, lower, x_axis}));
  must(world.apply_impulse(lower, {0, 40, 20}));
  for (const BodyType type : {BodyType::kinematic, BodyType::dynamic, BodyType::kinematic, BodyType::dynamic}) {
    run(world, 2);
    for (const BodyId body : {upper, lower}) {
      const Vec3 before = must(world.point_velocity(body, {1, 2, 3})), place = position(world, body);
      must(world.set_type(body, type));
      EXPECT_TRUE(near(must(world.point_velocity(body, {1, 2, 3})), before, 1e-4F));
      EXPECT_TRUE(near(position(world, body), place, 1e-6F));
      EXPECT_EQ(must(world.mass(body)) > 0, type == BodyType::dynamic);
    }
  }
  must(world.set_type(upper, BodyType::static_body));
  EXPECT_EQ(velocity(world, upper), Vec3{});
  run(world, 60);
  EXPECT_TRUE(world.contains(elbow));
  EXPECT_TRUE(near(transform_point(must(world.transform(upper)), x_axis), position(world, lower), 2e-3F));

  must(world.set_type(lower, BodyType::kinematic));
  const RigidTransform target{{3, 1, 2}, from_rotation_vector({0.5F, 1, 0})};
  must(world.move_kinematic(lower, target, frame_time));
  run(world, 1);
  EXPECT_TRUE(near(position(world, lower), target.position, 1e-5F));
  EXPECT_TRUE(near(must(world.transform(lower)).rotation, target.rotation, 1e-4F));
}

TEST(BodyChange, JointThatWasIdleHasForgottenItsLoad) {
  World world = must(World::create());
  const BodyId hook = must(world.create_body(static_body)), weight = add(world, {.position = -y_axis});
  must(world.joints().create({hook, weight, {}}));
  must(world.set_gravity_scale(weight, 100));
  run(world, 20);
  must(world.set_type(weight, BodyType::kinematic));
  must(world.set_transform(weight, {-y_axis, {}}));
  must(world.set_linear_velocity(weight, {}));
  must(world.set_gravity_scale(weight, 0));
  must(world.set_type(weight, BodyType::dynamic));
  run(world, 1);
  EXPECT_EQ(velocity(world, weight), Vec3{});
}

TEST(BodyChange, ShelfThatBecomesDynamicFallsWithWhatSleptOnIt) {
  World world = grounded_world();
  const BodyId shelf = add(world, {.type = BodyType::static_body, .position = {0, 2, 0}});
  const BodyId box = add(world, {.position = {0, 3, 0}});
  run(world, 90);
  ASSERT_TRUE(must(world.is_asleep(box)));
  must(world.set_type(shelf, BodyType::dynamic));
  run(world, 180);
  EXPECT_NEAR(position(world, shelf).y, 0.5F, 0.01);
  EXPECT_NEAR(position(world, box).y, 1.5F, 0.01);
  EXPECT_EQ(world.counts().sleeping_bodies, 2);
}

TEST(BodyChange, DisabledBodyIsAbsentUntilItIsEnabled) {
  World world = must(World::create());
  const BodyId hook = add(world, {.type = BodyType::kinematic});
  const BodyId weight = add(world, {.position = {0, -2, 0}}), load = add(world, {.position = {0, 1, 0}});
  add(world, static_body, {.shape = Sphere{0.1F}, .is_sensor = true});
  must(world.joints().create({hook, weight, {}}));
  run(world, 90);
  must(world.set_enabled(hook, false));
  must(world.create_shape(hook, {}));
  EXPECT_FALSE(must(world.queries().cast_ray_any({{-5, 0, 0}, {10, 0, 0}})));
  run(world, 1);
  ASSERT_EQ(world.events().sensors.size(), 1U);
  EXPECT_EQ(world.events().sensors[0].kind, SensorEventKind::exit);
  run(world, 29);
  EXPECT_LT(position(world, weight).y, -3);
  EXPECT_LT(position(world, load).y, 0);

  must(world.set_enabled(load, false));
  const Vec3 place = position(world, load), speed = velocity(world, load);
  must(world.set_enabled(hook, true));
  run(world, 120);
  EXPECT_NEAR(position(world, weight).y, -2, 0.01);
  EXPECT_EQ(position(world, load), place);
  EXPECT_EQ(velocity(world, load), speed);
  EXPECT_FALSE(must(world.body_def(load)).is_enabled);
}

TEST(LostBody, IsDisabledAndReportedAndTheRestGoOn) {
  World world = grounded_world();
  const BodyId below = add(world, {.position = {0, 0.5F, 0}}),
               above = add(world, {.position = {0, 1.5F, 0}, .user_value = 7});
  const BodyId far = add(world, {.position = {9.9999e8F, 1e3F, 0}, .linear_velocity = {9e5F, 0, 0}});
  run(world, 1);
  ASSERT_EQ(world.events().lost_bodies.size(), 1U);
  EXPECT_EQ(world.events().lost_bodies[0].body, far);

  must(world.apply_force(above, {0, -1e18F, 0}));
  run(world, 1);
  ASSERT_EQ(world.events().lost_bodies.size(), 1U);
  EXPECT_EQ(world.events().lost_bodies[0].user_value, 7U);
  EXPECT_FALSE(must(world.body_def(above)).is_enabled);
  EXPECT_LT(length(velocity(world, below)), 0.1F);

  must(world.set_enabled(above, true));
  run(world, 60);
  EXPECT_NEAR(position(world, above).y, 1.5F, 0.01);
  EXPECT_TRUE(world.events().lost_bodies.empty());
}

TEST(BodyForces, BadInputIsRefusedAndChangesNothing) {
  World world = weightless_world(), untouched = weightless_world();
  const BodyId box = add(world, {}), ground = add(world, static_body, {.shape = Plane{y_axis, -5}});
  add(untouched, {});
  add(untouched, static_body, {.shape = Plane{y_axis, -5}});
  const auto invalid = [](const auto& result, const char* words) {
    return fails_with(result, ErrorCode::invalid_argument, words);
  };
  for (const float bad : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity(), -1e30F}) {
    const Vec3 vector{0, bad, 0};
    EXPECT_TRUE(invalid(world.apply_force(box, vector), "force"));
    EXPECT_TRUE(invalid(world.apply_force(box, x_axis, vector), "point"));
    EXPECT_TRUE(invalid(world.apply_torque(box, vector), "torque"));
    EXPECT_TRUE(invalid(world.apply_impulse(box, vector, {}), "impulse"));
    EXPECT_TRUE(invalid(world.apply_angular_impulse(box, vector), "angular impulse"));
    EXPECT_TRUE(invalid(world.point_velocity(box, vector), "point"));
    EXPECT_TRUE(invalid(world.set_gravity(vector), "gravity"));
    EXPECT_TRUE(invalid(world.set_gravity_scale(box, bad), "gravity scale"));
    EXPECT_TRUE(invalid(world.create_body({.mass = {.mass = bad}}), "mass"));
    EXPECT_TRUE(invalid(world.set_mass(box, {.center = vector}), "centre of mass"));
    EXPECT_TRUE(invalid(world.set_mass(box, {.inertia = diagonal(vector)}), "inertia"));
  }
  EXPECT_TRUE(invalid(world.apply_impulse(box, {1e12F, 0, 0}), "after the impulse"));
  EXPECT_TRUE(invalid(world.set_mass(box, {.inertia = diagonal({1, 1, 0})}), "least moment"));
  EXPECT_TRUE(invalid(world.set_mass(box, {.inertia = diagonal({1, 1, 3})}), "no solid"));
  EXPECT_TRUE(invalid(world.set_mass(box, {.inertia = Mat3{} + cross_matrix(x_axis * 0.1F)}), "symmetric"));
  EXPECT_TRUE(invalid(world.set_type(ground, BodyType::dynamic), "static or kinematic"));
  EXPECT_TRUE(invalid(world.set_type(box, static_cast<BodyType>(3)), "body type"));
  for (const Result<void>& result : {world.apply_force({}, {}), world.apply_impulse({}, {}), world.set_locks({}, {}),
                                     world.set_mass({}, {}), world.set_type({}, {}), world.set_enabled({}, true)}) {
    EXPECT_TRUE(fails_with(result, ErrorCode::stale_id, "destroyed"));
  }
  run(world, 1);
  run(untouched, 1);
  EXPECT_EQ(world.state_hash(), untouched.state_hash());
}

}  // namespace
}  // namespace sinew::test
