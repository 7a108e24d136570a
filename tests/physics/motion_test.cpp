// Bodies that touch nothing, and joints, against closed forms.
#include <cmath>

#include "worlds.hpp"

namespace sinew::test {
namespace {

TEST(FreeMotion, ProjectileFollowsItsParabola) {
  World world = must(World::create());
  const BodyId ball = add(world, {.linear_velocity = {3, 10, -1}}, {});
  run(world, 120);
  EXPECT_TRUE(near(velocity(world, ball), {3, 10 - 2 * earth_gravity, -1}, 1e-3F));
  // Symplectic Euler falls ahead by g h t / 2, for substeps of h.
  EXPECT_TRUE(near(position(world, ball), {6, 20 - 2 * earth_gravity - earth_gravity / 480, -2}, 1e-3F));
}

TEST(FreeMotion, DampingIsExponential) {
  World world = weightless_world();
  const BodyId box =
      add(world, {.linear_velocity = x_axis, .angular_velocity = y_axis, .linear_damping = 1, .angular_damping = 2});
  run(world, 60);
  EXPECT_NEAR(velocity(world, box).x, std::exp(-1), 1e-3);
  EXPECT_NEAR(spin(world, box).y, std::exp(-2), 1e-3);
  must(world.set_damping(box, 0, 0));
  const Vec3 before = velocity(world, box);
  run(world, 10);
  EXPECT_EQ(velocity(world, box), before);
}

TEST(FreeMotion, TumblingKeepsMomentumAndEnergy) {
  World world = weightless_world();
  const Vec3 half{0.1F, 0.3F, 0.5F}, start{0.1F, 8, 0.1F};
  const Vec3 moments = Vec3{1, 1, 1} * dot(half, half) - half * half;
  const BodyId box = add(world, {.angular_velocity = start}, {.shape = Box{half}});
  float lowest_axis = 1;
  for (int frame = 0; frame < 600; ++frame) {
    run(world, 1);
    const Quat rotation = must(world.transform(box)).rotation;
    const Vec3 momentum = rotate(rotation, moments * rotate(inverse(rotation), spin(world, box)));
    ASSERT_TRUE(near(momentum, moments * start, 1e-3F * length(moments * start)));
    ASSERT_NEAR(dot(momentum, spin(world, box)) / dot(moments * start, start), 1, 2e-4);
    lowest_axis = min(lowest_axis, rotate(rotation, y_axis).y);
  }
  EXPECT_LT(lowest_axis, -0.99F) << "a turn about the middle axis flips over";
}

TEST(FreeMotion, ShapesAddUpToOneSolid) {
  // A box, and the same box as two halves that are placed askew in their body.
  World world = weightless_world();
  const RigidTransform skew{{1, 2, 3}, from_rotation_vector({0.3F, -0.7F, 0.5F})};
  const Vec3 turning{1, 2, 3};
  const BodyId whole = add(world, {.position = skew.position, .rotation = skew.rotation, .angular_velocity = turning},
                           {.shape = Box{{0.2F, 0.4F, 1}}, .group = 1});
  const BodyId halves = must(world.create_body({.angular_velocity = turning}));
  for (const float z : {-0.5F, 0.5F}) {
    must(world.create_shape(
        halves, {.shape = Box{{0.2F, 0.4F, 0.5F}}, .offset = skew * RigidTransform{{0, 0, z}, {}}, .group = 1}));
  }
  EXPECT_FLOAT_EQ(must(world.mass(whole)), 640);
  EXPECT_FLOAT_EQ(must(world.mass(halves)), 640);
  EXPECT_TRUE(near(position(world, halves), {}, 1e-5F));
  run(world, 90);
  const RigidTransform placed = must(world.transform(halves)) * skew;
  EXPECT_TRUE(near(placed.position, skew.position, 1e-4F));
  EXPECT_TRUE(near(placed.rotation, must(world.transform(whole)).rotation, 1e-3F));
}

TEST(FreeMotion, BodyWithoutShapesFalls) {
  World world = must(World::create());
  const BodyId bare = must(world.create_body({}));
  run(world, 60);
  EXPECT_EQ(must(world.mass(bare)), 1);
  EXPECT_NEAR(velocity(world, bare).y, -earth_gravity, 1e-3);
}

TEST(FreeMotion, KinematicBodyReachesItsTarget) {
  World world = must(World::create());
  const BodyId body = add(world, {.type = BodyType::kinematic, .position = {1, 0, 0}, .linear_damping = 5});
  const RigidTransform target{{2, 1, 0}, from_rotation_vector({1, 0.5F, -1})};
  must(world.move_kinematic(body, target, frame_time));
  run(world, 1);
  EXPECT_TRUE(near(position(world, body), target.position, 1e-5F));
  EXPECT_TRUE(near(must(world.transform(body)).rotation, target.rotation, 1e-5F));
  EXPECT_EQ(must(world.mass(body)), 0);
}

TEST(ClosedForm, OffCentreHitKeepsMomentumAndSpinsTheRod) {
  World world = weightless_world();
  const BodyId rod =
      add(world, {.mass = {.mass = 3.0F}}, {.shape = Box{{0.1F, 1, 0.1F}}, .friction = 0, .restitution = 1});
  const BodyId ball = add(world, {.position = {-1, 0.6F, 0}, .linear_velocity = {4, 0, 0}, .mass = {.mass = 1.0F}},
                          {.shape = Sphere{0.1F}});
  run(world, 16);
  const float moment = 1.01F, impulse = 2 * 4 / (1 + 1 / 3.0F + square(0.6F) / moment);
  EXPECT_TRUE(near(velocity(world, ball) + velocity(world, rod) * 3, {4, 0, 0}, 1e-4F));
  EXPECT_TRUE(near(velocity(world, rod), {impulse / 3, 0, 0}, 0.01F));
  EXPECT_TRUE(near(spin(world, rod), {0, 0, -0.6F * impulse / moment}, 0.02F));
  const Vec3 about_origin = cross(position(world, ball), velocity(world, ball)) +
                            cross(position(world, rod), velocity(world, rod)) * 3 + spin(world, rod) * moment;
  EXPECT_TRUE(near(about_origin, {0, 0, -0.6F * 4}, 5e-3F));
}

TEST(ClosedForm, SphereRollsDownASlopeAtFiveSeventhsOfSliding) {
  World world = must(World::create());
  const float angle = 0.4F, radius = 0.3F;
  const Vec3 normal{sin(angle), cos(angle), 0};
  add(world, static_body, {.shape = Plane{normal}});
  const BodyId ball = add(world, {.position = normal * radius}, {.shape = Sphere{radius}});
  run(world, 120);
  const float speed = 2 * earth_gravity * sin(angle) * 5 / 7;
  EXPECT_NEAR(length(velocity(world, ball)) / speed, 1, 5e-3);
  EXPECT_NEAR(-spin(world, ball).z * radius / speed, 1, 5e-3);
}

TEST(FreeMotion, LimitsOfRangeHold) {
  World world = must(World::create({.gravity = {1e6F, 0, 0}}));
  const BodyId box =
      add(world, {.position = {1e9F, 0, 0}, .angular_velocity = {1e6F, -1e6F, 1e6F}}, {.shape = Box{{0.1F, 1, 3}}});
  must(world.step(1));
  EXPECT_EQ(world.events().lost_bodies.size(), 1U);
  for (int second = 0; second < 5; ++second) must(world.step(1));
  EXPECT_EQ(position(world, box).x, 1e9F);
  EXPECT_EQ(velocity(world, box), Vec3{});
  EXPECT_TRUE(is_finite(must(world.transform(box))));
}

TEST(BallJoint, PendulumHasItsPeriod) {
  World world = must(World::create());
  const float length = 2, radius = 0.5F, angle = 0.05F;
  const BodyId pivot = must(world.create_body(static_body));
  const BodyId bob = add(world, {.position = Vec3{sin(angle), -cos(angle), 0} * length}, {.shape = Sphere{radius}});
  must(world.joints().create({pivot, bob, {}}));
  const double rate = std::sqrt(earth_gravity * length / (length * length + 0.4 * radius * radius));
  for (int frame = 1; frame <= 600; ++frame) {
    run(world, 1);
    ASSERT_NEAR(position(world, bob).x / (length * sin(angle)), std::cos(rate * frame * frame_time), 0.01) << frame;
  }
}

TEST(BallJoint, KeepsMomentumAndHoldsAtAnyMass) {
  for (const float density : {1e-6F, 1e3F, 1e13F}) {
    World world = weightless_world();
    const ShapeDef shape{.shape = Box{{0.5F, 0.1F, 0.2F}}, .density = density, .group = 1};
    const BodyId a = add(world, {.position = {-0.5F, 0, 0}, .linear_velocity = {0, 2, 1}}, shape);
    const BodyId b = add(world, {.position = {0.5F, 0, 0}, .angular_velocity = {3, 1, 0}}, shape);
    must(world.joints().create({a, b, {}}));
    run(world, 120);
    EXPECT_TRUE(near(velocity(world, a) + velocity(world, b), {0, 2, 1}, 1e-3F));
    EXPECT_TRUE(near(transform_point(must(world.transform(a)), {0.5F, 0, 0}),
                     transform_point(must(world.transform(b)), {-0.5F, 0, 0}), 1e-3F));
  }
}

TEST(BallJoint, StaysInPlaceWhenItsBodyGainsAShapeAndLetsGoWhenDestroyed) {
  World world = must(World::create({.sleep_speed = 0}));
  const BodyId pivot = must(world.create_body(static_body));
  const BodyId bob = add(world, {.position = {0, -1, 0}, .linear_damping = 5, .angular_damping = 5});
  const JointId joint = must(world.joints().create({pivot, bob, {}}));
  must(world.create_shape(bob, {.shape = Box{}, .offset = {{2, 0, 0}, {}}}));
  run(world, 600);
  const RigidTransform hanging = must(world.transform(bob));
  EXPECT_TRUE(near(transform_point(hanging, {0, 1, 0}), {}, 1e-3F));
  EXPECT_TRUE(near(transform_point(hanging, {1, 0, 0}), {0, -sqrt(2.0F), 0}, 5e-3F));
  must(world.joints().destroy(joint));
  run(world, 60);
  EXPECT_LT(position(world, bob).y, -2);
}

TEST(BallJoint, ChainFollowsAMovedAnchorAtABoundedSpeed) {
  World world = must(World::create());
  const BodyId anchor = must(world.create_body(static_body));
  std::vector<BodyId> links;
  for (int i = 0; i < 10; ++i) {
    const BodyId above = links.empty() ? anchor : links.back();
    links.push_back(add(world, {.position = {0, -0.2F - 0.4F * i, 0}, .linear_damping = 1},
                        {.shape = Capsule{0.05F, 0.15F}, .group = 1}));
    must(world.joints().create({above, links.back(), {0, -0.4F * i, 0}}));
  }
  must(world.set_transform(anchor, {{20, 0, 0}, {}}));
  float fastest = 0;
  for (int frame = 0; frame < 900; ++frame) {
    run(world, 1);
    fastest = max(fastest, top_speed(world, links));
  }
  EXPECT_LT(fastest, 60) << "the tip cracks like a whip, but closing the gap in one step would take 1,200 m/s";
  EXPECT_TRUE(near(position(world, links.back()), {20, -3.8F, 0}, 0.05F));
}

TEST(BallJoint, HubHoldsHundredsOfJoints) {
  World world = must(World::create());
  const BodyId pivot = must(world.create_body(static_body));
  const BodyId hub = add(world, {}, {.shape = Sphere{2}, .group = 1});
  must(world.joints().create({pivot, hub, {}}));
  std::vector<BodyId> weights;
  for (int i = 0; i < 200; ++i) {
    const Vec3 anchor = Vec3{cos(i * pi / 100), 0, sin(i * pi / 100)} * 2;
    weights.push_back(add(world, {.position = anchor - y_axis}, {.shape = Sphere{0.2F}, .group = 1}));
    must(world.joints().create({hub, weights.back(), anchor}));
  }
  run(world, 60);
  for (const BodyId weight : weights) EXPECT_NEAR(position(world, weight).y, -1, 0.01);
}

}  // namespace
}  // namespace sinew::test
