// Each kind of joint against closed forms.
#include <gtest/gtest.h>

#include <cmath>

#include "jointed.hpp"
#include "sinew/physics/debug_draw.hpp"

namespace sinew::test {
namespace {

TEST(Joints, HingedArmSwingsWithItsPeriod) {
  World world = must(World::create({.gravity = Vec3{0, -sin(0.05F), cos(0.05F)} * earth_gravity, .sleep_speed = 0}));
  const JointId hinge = join(world, {.body_b = add_arm(world), .kind = HingeJoint{}});
  const double rate = std::sqrt(arm_mass * earth_gravity * 0.5 / arm_inertia);
  for (int frame = 1; frame <= 300; ++frame) {
    run(world, 1);
    ASSERT_NEAR(twist_of(world, hinge) / 0.05, 1 - std::cos(rate * frame * frame_time), 0.02) << frame;
  }
  EXPECT_EQ(world.counts().bodies, 1);
}

TEST(Joints, HingeLimitsOfAnySizeAreHonoured) {
  for (const float limit : {0.5F, 2.3F, 3.1F, pi, 4.0F, 2 * pi, 15.0F}) {
    for (const float speed : {-20.0F, 20.0F}) {
      World world = weightless_world();
      const JointId hinge =
          join(world, {.body_b = add_arm(world, x_axis * speed), .kind = HingeJoint{{-limit, limit}}});
      float farthest = 0;
      for (int frame = 0; frame < 60; ++frame) {
        run(world, 1);
        farthest = max(farthest, twist_of(world, hinge) * (speed < 0 ? -1 : 1));
      }
      EXPECT_NEAR(farthest, limit, 0.01);
      EXPECT_LT(abs(state_of(world, hinge).angular_velocity.x), 0.02F * abs(speed)) << limit;
    }
  }
}

TEST(Joints, FixedJointReportsTheWeightAndItsMoment) {
  for (const bool is_b : {true, false}) {
    World world = must(World::create());
    const BodyId arm = add_arm(world);
    const JointId weld =
        join(world, {.body_a = is_b ? BodyId{} : arm, .body_b = is_b ? arm : BodyId{}, .kind = FixedJoint{}});
    run(world, 120);
    const float weight = arm_mass * earth_gravity * (is_b ? 1 : -1);
    EXPECT_TRUE(near(position(world, arm), {0, 0, 0.5F}, 1e-4F));
    EXPECT_TRUE(near(must(world.joints().reaction(weld)).force, y_axis * weight, 0.1F));
    EXPECT_TRUE(near(must(world.joints().reaction(weld)).torque, x_axis * (-weight / 2), 0.1F));
  }
}

TEST(Joints, ReactionOfASpinningArmIsCentripetal) {
  for (const JointKind& kind : {JointKind(BallJoint{}), JointKind(HingeJoint{})}) {
    World world = weightless_world();
    const JointId joint = join(world, {.body_b = add_arm(world, x_axis * 4), .kind = kind});
    run(world, 20);
    EXPECT_NEAR(length(must(world.joints().reaction(joint)).force), arm_mass * 16 * 0.5F, 0.8);
  }
}

TEST(Joints, SliderRunsDownItsAxisAgainstFrictionToItsStop) {
  World world = must(World::create());
  const BodyId arm = add_arm(world);
  const JointId slider = join(world, {.body_b = arm, .axis = {4, -3, 0}, .kind = SliderJoint{{-1, 3}, {}, 20}});
  run(world, 60);
  EXPECT_NEAR(state_of(world, slider).linear_velocity.x, 0.6F * earth_gravity - 2, 0.01);
  run(world, 60);
  EXPECT_TRUE(near(position(world, arm), {2.4F, -1.8F, 0.5F}, 2e-3F));
}

TEST(Joints, FrictionHoldsWithoutCreepOrGivesWay) {
  for (const float friction : {55.0F, 40.0F}) {
    for (const JointKind& kind :
         {JointKind(HingeJoint{.friction = friction}), JointKind(BallJoint{.friction = friction}),
          JointKind(SwingTwistJoint{.friction = friction})}) {
      World world = must(World::create({.sleep_speed = 0}));
      const JointId joint = join(world, {.body_b = add_arm(world), .kind = kind});
      run(world, friction > 50 ? 300 : 6);
      const float rate = max(arm_mass * earth_gravity / 2 - friction, 0) / arm_inertia * 0.1F;
      EXPECT_NEAR(state_of(world, joint).angular_velocity.x, rate, 3e-3);
      EXPECT_NEAR(twist_of(world, joint), rate * 0.05F, 1e-3);
    }
  }
}

TEST(Joints, RodKeepsItsLengthAndCableOnlyPulls) {
  for (const bool is_rod : {true, false}) {
    World world = must(World::create());
    const BodyId ball = add(world, {.position = {0.1F, 2, 0}}, {.shape = Sphere{0.1F}});
    const DistanceJoint kind = is_rod ? DistanceJoint{} : DistanceJoint{JointLimit{0, 2.0025F}};
    const JointId joint = join(world, {.body_b = ball, .anchor_b = position(world, ball), .kind = kind});
    float least = no_limit, most = 0;
    for (int frame = 0; frame < 240; ++frame) {
      run(world, 1);
      least = min(least, gap_of(world, joint));
      most = max(most, gap_of(world, joint));
    }
    EXPECT_NEAR(most, 2.0025F, 1e-3);
    EXPECT_NEAR(least, is_rod ? 2.0025F : 0.12F, is_rod ? 1e-3 : 0.03);
  }
}

TEST(Joints, SpringsHaveTheirFrequencyAndDamping) {
  for (const float damping : {0.0F, 0.3F}) {
    const JointSpring spring{.frequency = 1, .damping_ratio = damping};
    const JointMotor motor{.mode = MotorMode::position, .position = 0.4F, .spring = spring};
    const RotationMotor turner{MotorMode::position, from_rotation_vector(x_axis * 0.4F), {}, spring};
    for (const JointKind& kind : {JointKind(HingeJoint{.motor = motor}), JointKind(SliderJoint{.motor = motor}),
                                  JointKind(BallJoint{turner}), JointKind(SwingTwistJoint{.motor = turner})}) {
      World world = weightless_world();
      const JointId joint = join(world, {.body_b = add_arm(world), .kind = kind});
      // Integrating implicitly damps by half the phase of a substep.
      const double decay = 2 * pi * (damping + pi * frame_time / 8), rate = 2 * pi * std::sqrt(1 - damping * damping);
      for (int frame = 1; frame <= 120; ++frame) {
        run(world, 1);
        const double time = frame * frame_time;
        const double left = std::exp(-decay * time) * (std::cos(rate * time) + decay / rate * std::sin(rate * time));
        const JointState state = state_of(world, joint);
        ASSERT_NEAR((state.angles.x + state.transform.position.x) / 0.4, 1 - left, 0.02)
            << kind.index() << ' ' << frame;
      }
    }
  }
}

TEST(Joints, SpringMeantForAMassSagsUnderItAsItShould) {
  World world = must(World::create({.sleep_speed = 0}));
  const BodyId ball = add(world, {.position = {0, -1, 0}}, {.shape = Sphere{0.1F}});
  const JointMotor motor{.mode = MotorMode::position, .position = 1, .spring = {.frequency = 1, .mass = 20}};
  const JointId spring = join(world, {.body_b = ball, .anchor_b = -y_axis, .kind = DistanceJoint{JointLimit{}, motor}});
  run(world, 300);
  EXPECT_NEAR(gap_of(world, spring), 1 + must(world.mass(ball)) * earth_gravity / (20 * square(2 * pi)), 1e-3);
}

TEST(Joints, MotorSpinsUpAtItsGreatestTorqueAndCountsTurns) {
  World world = weightless_world();
  const JointMotor motor{.mode = MotorMode::velocity, .velocity = 6, .max_force = 3 * arm_inertia};
  const JointId hinge = join(world, {.body_b = add_arm(world), .kind = HingeJoint{.motor = motor}});
  run(world, 60);
  EXPECT_NEAR(state_of(world, hinge).angular_velocity.x, 3, 0.01);
  EXPECT_NEAR(must(world.joints().reaction(hinge)).torque.x, motor.max_force, 0.05);
  run(world, 180);
  EXPECT_NEAR(twist_of(world, hinge), 18, 0.05);
}

TEST(Joints, SlowMotorsOutlastSleepAndFinishedOnesDoNot) {
  World world = weightless_world();
  const JointMotor slow{.mode = MotorMode::velocity, .velocity = 1e-3F};
  const JointMotor lazy{.mode = MotorMode::position, .position = 0.02F, .spring = {.frequency = 0.2F}};
  const JointId clock = join(world, {.body_b = add_arm(world), .kind = HingeJoint{.motor = slow}});
  const BodyId box = add(world, {.position = {5, 0, 0}});
  const JointId drawer = join(world, {.body_b = box, .kind = SliderJoint{.motor = lazy}});
  run(world, 600);
  EXPECT_NEAR(twist_of(world, clock), 0.01, 1e-4);
  EXPECT_NEAR(gap_of(world, drawer), 0.02, 1e-3);
  must(world.joints().set_target(drawer, 0.02F));
  EXPECT_TRUE(must(world.is_asleep(box)));
  must(world.joints().set_target(drawer, 1));
  EXPECT_FALSE(must(world.is_asleep(box)));
}

TEST(Joints, SwingStaysWithinItsFourLimitsAndReachesEach) {
  const SwingTwistJoint hip{.twist = {-0.2F, 0.5F}, .swing_y = {-0.3F, 2.0F}, .swing_z = {-1.0F, 0.6F}};
  for (int direction = 0; direction < 16; ++direction) {
    World world = weightless_world();
    const SinCos way = sin_cos(static_cast<float>(direction) * pi / 8);
    const JointId joint =
        join(world, {.body_b = add_arm(world, Vec3{-way.sin, way.cos, 1} * 15), .axis = z_axis, .kind = hip});
    float farthest = 0;
    for (int frame = 0; frame < 40; ++frame) {
      run(world, 1);
      const Vec3 angles = state_of(world, joint).angles;
      farthest =
          max(farthest, length(Vec2{angles.y / (angles.y < 0 ? 0.3F : 2), angles.z / (angles.z < 0 ? 1 : 0.6F)}));
      ASSERT_NEAR(angles.x, 0.15F, 0.37F);
    }
    EXPECT_NEAR(farthest, 1, 0.03) << direction;
  }
}

TEST(Joints, PoseMotorsReachAnyRotation) {
  Dice dice(5);
  const JointAxis driven{.motor = {.mode = MotorMode::position}}, locked{.limit = {0, 0}};
  const RotationMotor motor{.mode = MotorMode::position, .max_torque = 2000};
  for (const JointKind& kind : {JointKind(BallJoint{motor}), JointKind(SwingTwistJoint{.motor = motor}),
                                JointKind(SixDofJoint{locked, locked, locked, driven, driven, driven})}) {
    World world = weightless_world();
    const JointId joint = join(world, {.body_b = add_arm(world), .axis = z_axis, .kind = kind});
    for (int trial = 0; trial < 12; ++trial) {
      const Quat target = from_rotation_vector(dice.vector(kind.index() == 0 ? 3 : 1.5F));
      must(world.joints().set_target_rotation(joint, target));
      run(world, 60);
      EXPECT_LT(angle_between(state_of(world, joint).transform.rotation, target), 5e-3F)
          << kind.index() << ' ' << trial;
    }
  }
}

TEST(Joints, VelocityOfTheTargetTakesAwayTheLag) {
  const RotationMotor motor{.mode = MotorMode::position, .spring = {3}};
  const Vec3 rate{0.5F, -0.6F, 0.7F};
  for (const JointKind& kind : {JointKind(BallJoint{motor}), JointKind(SwingTwistJoint{.motor = motor})}) {
    for (const bool is_given : {true, false}) {
      World world = weightless_world();
      const JointId joint = join(world, {.body_b = add_arm(world), .axis = z_axis, .kind = kind});
      for (int frame = 0; frame < 60; ++frame) {
        const Quat midway = from_rotation_vector(rate * ((static_cast<float>(frame) + 0.5F) * frame_time));
        must(world.joints().set_target_rotation(joint, midway, is_given ? rate : Vec3{}));
        run(world, 1);
      }
      const float lag = angle_between(state_of(world, joint).transform.rotation, from_rotation_vector(rate));
      EXPECT_NEAR(lag, is_given ? 0 : length(rate) / (3 * pi), 0.01) << kind.index();
    }
  }
}

TEST(Joints, ConeAndHalfConeHoldASpinningArm) {
  Dice dice(2);
  for (int trial = 0; trial < 20; ++trial) {
    const JointLimit half{trial % 2 == 0 ? -0.6F : 0, 0.6F};
    const SwingTwistJoint cone{.swing_y = half, .swing_z = {-0.6F, 0.6F}};
    World world = weightless_world();
    const JointId joint = join(world, {.body_b = add_arm(world, dice.vector(20)), .axis = z_axis, .kind = cone});
    for (int frame = 0; frame < 30; ++frame) {
      run(world, 1);
      const Vec3 angles = state_of(world, joint).angles;
      ASSERT_LT(length(Vec2{angles.y, angles.z}), 0.6F + radians(1)) << trial;
      ASSERT_GT(angles.y, half.low - radians(1)) << trial;
    }
  }
}

TEST(Joints, BreakWhenOverloadedAndSaySo) {
  for (const JointStrength strength : {JointStrength{.force = 90}, {.torque = 45}, {105, 55}}) {
    World world = must(World::create());
    const BodyId arm = add_arm(world);
    const JointId weld = join(world, {.body_b = arm, .kind = FixedJoint{}, .strength = strength, .user_value = 7});
    run(world, 1);
    const bool holds = strength.force == 105;
    ASSERT_EQ(world.events().broken_joints.size(), holds ? 0U : 1U);
    for (const JointBreakEvent& event : world.events().broken_joints) {
      EXPECT_TRUE(event.joint == weld && !event.body_a && event.body_b == arm && event.user_value == 7);
    }
    run(world, 60);
    EXPECT_EQ(world.contains(weld), holds);
    EXPECT_EQ(position(world, arm).y > -1, holds);
  }
}

TEST(Joints, TheirBodiesCollideOnlyWhenAsked) {
  World world = must(World::create());
  const BodyId table = add(world, static_body), box = add(world, {.position = {0, 1, 0}});
  run(world, 5);
  const JointId slider = join(world, {table, box, {}, {}, y_axis, x_axis, {}, SliderJoint{{-0.3F, 1}}});
  run(world, 120);
  EXPECT_NEAR(position(world, box).y, 0.7, 0.01);
  must(world.joints().set_bodies_collide(slider, true));
  run(world, 120);
  EXPECT_NEAR(position(world, box).y, 1, 0.01);
}

TEST(Joints, KindAndFramesChangeWhileTheyRun) {
  World world = must(World::create());
  const BodyId arm = add_arm(world);
  const JointId joint = join(world, {.body_b = arm});
  must(world.joints().set_kind(joint, HingeJoint{{-0.5F, 0.5F}}));
  run(world, 180);
  EXPECT_NEAR(twist_of(world, joint), 0.5, 1e-3);

  JointFrames frames = *must(world.joints().def(joint)).frames;
  frames.on_a.position = {3, 0, 0};
  must(world.joints().set_frames(joint, frames));
  must(world.joints().set_kind(joint, FixedJoint{}));
  must(world.create_shape(arm, {.shape = Sphere{0.2F}, .offset = {{0.3F, 0.2F, 0.1F}, {}}}));
  run(world, 180);
  EXPECT_TRUE(near(position(world, arm), {3, 0, 0.5F}, 1e-3F));
  EXPECT_EQ(must(world.joints().of(arm)), std::vector{joint});
}

TEST(Joints, LimitsAreDrawnWhereTheyStop) {
  struct Rim final : DebugDraw {
    bool wants(DebugItem item) const override { return item == DebugItem::joint_limit; }
    void line(Vec3 from, Vec3 /*to*/, DebugItem /*item*/) override { points.push_back(from); }
    void point(Vec3 /*position*/, DebugItem /*item*/) override {}
    std::vector<Vec3> points;
  } rim;
  World world = weightless_world();
  const SwingTwistJoint cone{.swing_y = {-0.5F, 0.5F}, .swing_z = {-0.5F, 0.5F}};
  join(world, {.body_b = add_arm(world), .axis = z_axis, .kind = cone});
  world.draw(rim);
  ASSERT_FALSE(rim.points.empty());
  for (const Vec3 point : rim.points) EXPECT_NEAR(angle_between(point, z_axis), 0.5F, 1e-4);
}

TEST(Joints, BadInputIsRefusedAndChangesNothing) {
  World world = must(World::create());
  const BodyId arm = add_arm(world);
  const JointId weld = join(world, {.body_a = arm, .body_b = add(world, {}), .kind = FixedJoint{}});
  WorldJoints joints = world.joints();
  const std::uint64_t before = world.state_hash();
  const auto refused = [](const auto& result, const char* words) {
    return fails_with(result, ErrorCode::invalid_argument, words);
  };
  const float nan = std::nanf("");
  const std::pair<JointKind, const char*> kinds[] = {
      {HingeJoint{{1, -1}}, "above"},
      {HingeJoint{{nan, 1}}, "low limit"},
      {SliderJoint{.friction = -1}, "friction"},
      {SliderJoint{.motor = {.velocity = nan}}, "velocity"},
      {BallJoint{{.rotation = {0, 0, 0, 0}}}, "rotation"},
      {BallJoint{{.max_torque = nan}}, "force"},
      {DistanceJoint{}, "no length"},
      {DistanceJoint{JointLimit{0, 0}}, "length"},
      {WheelJoint{.spin = {.motor = {.spring = {0}}}}, "frequency"},
      {SwingTwistJoint{.swing_y = {-pi, pi}}, "swing"},
      {SwingTwistJoint{.swing_z = {0.1F, 1}}, "swing"},
      {SixDofJoint{.swing_y = {{-3, 3}}, .swing_z = {{-3, 3}}}, "together"},
      {HingeJoint{.motor = {static_cast<MotorMode>(9)}}, "mode"}};
  for (const auto& [kind, words] : kinds) {
    EXPECT_TRUE(refused(joints.create({.body_b = arm, .kind = kind}), words));
    EXPECT_TRUE(refused(joints.set_kind(weld, kind), words));
  }
  EXPECT_TRUE(refused(joints.create({}), "two bodies"));
  EXPECT_TRUE(refused(joints.create({.body_b = arm, .axis = {}}), "axis"));
  EXPECT_TRUE(refused(joints.set_frames(weld, {.on_b = {{nan, 0, 0}, {}}}), "frame"));
  EXPECT_TRUE(refused(joints.set_strength(weld, {-1}), "breaks"));
  EXPECT_TRUE(refused(joints.set_target(weld, 0), "not a hinge"));
  EXPECT_TRUE(refused(joints.set_target_rotation(weld, {}), "no motor"));
  EXPECT_EQ(world.state_hash(), before);

  must(joints.destroy(weld));
  EXPECT_FALSE(joints.def(weld) || joints.state(weld) || joints.reaction(weld) || joints.set_kind(weld, {}) ||
               joints.set_frames(weld, {}) || joints.set_strength(weld, {}) || joints.set_bodies_collide(weld, true) ||
               joints.set_user_value(weld, 1) || joints.set_target(weld, 0) || joints.set_target_rotation(weld, {}));
}

}  // namespace
}  // namespace sinew::test
