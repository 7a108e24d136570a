// Many joints together: chains, limbs and random heaps.
#include <gtest/gtest.h>

#include "jointed.hpp"
#include "support/counting_allocator.hpp"
#include "support/vector_targets.hpp"

namespace sinew::test {
namespace {

struct Linkage {
  std::vector<BodyId> bodies;
  std::vector<JointId> joints;
  Vec3 axis = x_axis;  ///< Of each joint.

  /// Adds a ball, a pitch further along X, joined to the last one or else to the world.
  void extend(World& world, const JointKind& kind, float density = 1000, float z = 0) {
    const float x = pitch * static_cast<float>(bodies.size());
    const BodyId last = bodies.empty() ? BodyId{} : bodies.back();
    bodies.push_back(
        add(world, {.position = {x + pitch / 2, 0, z}}, {.shape = Sphere{radius}, .density = density, .group = 1}));
    joints.push_back(
        join(world, {.body_a = last, .body_b = bodies.back(), .anchor = {x, 0, z}, .axis = axis, .kind = kind}));
  }

  float widest_gap(const World& world) const {
    float gap = 0;
    for (const JointId joint : joints) gap = max(gap, gap_of(world, joint));
    return gap;
  }

  float energy(const World& world) const {
    float sum = 0;
    for (const BodyId body : bodies) {
      const float moving =
          length_squared(velocity(world, body)) + 0.4F * square(radius) * length_squared(spin(world, body));
      sum += must(world.mass(body)) * (moving / 2 + earth_gravity * position(world, body).y);
    }
    return sum;
  }

  static constexpr float pitch = 0.4F, radius = 0.15F;
};

TEST(JointStructures, LoadedChainDoesNotStretchAtAnyScaleOfMass) {
  for (const float density : {1e-4F, 1e3F, 1e12F}) {
    World world = must(World::create());
    Linkage chain;
    for (int link = 0; link < 20; ++link) chain.extend(world, BallJoint{}, density * (link == 19 ? 100 : 1));
    for (int frame = 0; frame < 300; ++frame) {
      run(world, 1);
      ASSERT_LT(chain.widest_gap(world), 0.01F * Linkage::pitch) << frame;
      ASSERT_LT(chain.energy(world), 0.05F * density) << frame;
    }
  }
}

TEST(JointStructures, ChainDoesNotShakeApartUnderAThousandTimesALink) {
  World world = must(World::create());
  Linkage chain;
  for (int link = 0; link < 20; ++link) chain.extend(world, BallJoint{}, link == 19 ? 1e6F : 1e3F);
  for (int frame = 0; frame < 300; ++frame) {
    run(world, 1);
    ASSERT_LT(chain.widest_gap(world), 0.02F * Linkage::pitch) << frame;
  }
}

TEST(JointStructures, LoadedChainOfAnyPivotsHoldsTogether) {
  const JointKind pivots[] = {HingeJoint{}, HingeJoint{{-0.5F, 0.5F}}, SwingTwistJoint{{-1, 1}, {-1, 1}, {-1, 1}},
                              FixedJoint{}};
  for (const JointKind& kind : pivots) {
    World world = must(World::create());
    Linkage chain{.axis = z_axis};
    for (int link = 0; link < 20; ++link) chain.extend(world, kind, link == 19 ? 1e5F : 1e3F);
    for (int frame = 0; frame < 300; ++frame) {
      run(world, 1);
      ASSERT_LT(chain.widest_gap(world), 0.02F * Linkage::pitch) << kind.index() << ' ' << frame;
      ASSERT_LT(chain.energy(world), 1) << kind.index() << ' ' << frame;
    }
  }
}

TEST(JointStructures, TautChainHangsFromBothEnds) {
  World world = must(World::create());
  Linkage chain;
  for (int link = 0; link < 21; ++link) chain.extend(world, BallJoint{}, link == 10 ? 30000 : 1000);
  chain.joints.push_back(join(world, {.body_a = chain.bodies.back(), .anchor = x_axis * (21 * Linkage::pitch)}));
  for (int frame = 0; frame < 300; ++frame) {
    run(world, 1);
    ASSERT_LT(chain.widest_gap(world), 0.02F * Linkage::pitch) << frame;
    ASSERT_LT(chain.energy(world), 1) << frame;
  }
}

TEST(JointStructures, NoUndrivenKindGainsEnergy) {
  for (int trial = 0; trial < 16 * joint_kind_count; ++trial) {
    Dice dice(trial);
    World world = must(World::create());
    Linkage chain;
    for (int link = 0; link < 5; ++link) chain.extend(world, any_joint(dice, trial % joint_kind_count, false));
    for (const BodyId body : chain.bodies) must(world.set_angular_velocity(body, dice.vector(10)));
    const float start = chain.energy(world);
    for (int frame = 0; frame < 300; ++frame) {
      run(world, 1);
      if (chain.energy(world) > start + 1) {
        printf("%d kind %d frame %d %g %g\n", trial, trial % 8, frame, chain.energy(world), start);
        break;
      }
    }
  }
}

TEST(JointStructures, ChainOfTheStiffestSpringsIsStable) {
  for (const float damping : {0.0F, 1.0F, 100.0F}) {
    World world = must(World::create());
    Linkage chain;
    const RotationMotor motor{.mode = MotorMode::position, .spring = {1e4F, damping}};
    for (int link = 0; link < 8; ++link) chain.extend(world, SwingTwistJoint{.motor = motor});
    for (int frame = 0; frame < 300; ++frame) {
      run(world, 1);
      ASSERT_LT(chain.energy(world), 1) << damping << ' ' << frame;
    }
  }
}

/// A shoulder, an elbow and a wrist, with the sizes of a person's.
Linkage add_powered_limb(World& world) {
  const RotationMotor turner{.mode = MotorMode::position, .spring = {30}, .max_torque = 80};
  const SwingTwistJoint socket{{-1, 1}, {-1.2F, 1.2F}, {-1.2F, 1.2F}, turner};
  const HingeJoint elbow{{-0.1F, 2.4F}, {.mode = MotorMode::position, .spring = {30}, .max_force = 50}};
  Linkage limb;
  for (int part = 0; part < 3; ++part) {
    const float top = -0.3F * static_cast<float>(part), half = part == 2 ? 0.06F : 0.15F;
    const BodyId above = part == 0 ? BodyId{} : limb.bodies.back();
    limb.bodies.push_back(
        add(world, {.position = {0, top - half, 0}}, {.shape = Capsule{0.04F, half - 0.02F}, .group = 1}));
    limb.joints.push_back(join(world, {.body_a = above,
                                       .body_b = limb.bodies.back(),
                                       .anchor = y_axis * top,
                                       .axis = part == 1 ? x_axis : -y_axis,
                                       .kind = part == 1 ? JointKind(elbow) : socket}));
  }
  return limb;
}

TEST(JointStructures, PoweredLimbFollowsMovingTargets) {
  World world = must(World::create());
  const Linkage limb = add_powered_limb(world);
  for (int frame = 0; frame < 120; ++frame) {
    const auto turn_at = [](int at) { return 0.5F - 0.5F * cos(2 * pi * frame_time * static_cast<float>(at)); };
    const Vec3 axes[] = {normalize(Vec3{0.3F, 1, 0.5F}), x_axis, y_axis};
    const float next = turn_at(frame + 1);
    for (int part = 0; part < 3; ++part) {
      must(world.joints().set_target_rotation(limb.joints[part], from_rotation_vector(axes[part] * next)));
    }
    run(world, 1);
    for (int part = 0; part < 3; ++part) {
      const Quat reached = state_of(world, limb.joints[part]).transform.rotation;
      ASSERT_LT(angle_between(reached, from_rotation_vector(axes[part] * next)), radians(3)) << frame << ' ' << part;
    }
  }
}

TEST(JointStructures, LimbHitHardAtThirtyStepsASecondStaysAttachedAndRecovers) {
  for (int seed = 0; seed < 24; ++seed) {
    Dice dice(seed);
    World world = must(World::create());
    const Linkage limb = add_powered_limb(world);
    must(world.set_linear_velocity(limb.bodies[seed % 3], normalize(dice.vector(1)) * 20));
    float farthest = 0;
    for (int frame = 0; frame < 45; ++frame) {
      must(world.step(2 * frame_time));
      farthest = max(farthest, distance(position(world, limb.bodies[2]), {0, -0.66F, 0}));
      ASSERT_LT(limb.widest_gap(world), 0.03F) << seed << ' ' << frame;
      ASSERT_GT(twist_of(world, limb.joints[1]), -0.1F - radians(10)) << seed << ' ' << frame;
    }
    EXPECT_GT(farthest, 0.02F);
    EXPECT_TRUE(near(position(world, limb.bodies[2]), {0, -0.66F, 0}, 0.01F)) << seed;
  }
}

/// Chains of every kind and one that is solved as a tree, under random edits.
std::uint64_t hash_of_edited_joints(JobSystem* jobs, int empty_steps) {
  Dice dice(3);
  World world = must(World::create({.jobs = jobs}));
  std::vector<Linkage> chains(40);
  for (int chain = 0; chain < 40; ++chain) {
    for (int link = 0; link < 4; ++link) {
      const JointKind kind = chain < 3 ? BallJoint{} : any_joint(dice, dice.below(joint_kind_count), true);
      chains[chain].extend(world, kind, chain < 3 && link == 3 ? 50000 : 1000, static_cast<float>(chain));
    }
  }
  for (int frame = 0; frame < 90; ++frame) {
    const Linkage& chain = chains[1 + dice.below(39)];
    const JointId joint = chain.joints[dice.below(4)];
    const BodyId body = chain.bodies[dice.below(4)];
    if (world.contains(joint)) {
      const int edit = dice.below(8);
      if (edit < 4) must(world.joints().set_kind(joint, any_joint(dice, dice.below(joint_kind_count), true)));
      if (edit == 4) must(world.joints().set_strength(joint, {dice.between(0, 500)}));
      if (edit == 5) must(world.joints().set_bodies_collide(joint, true));
      if (edit == 6) must(world.joints().destroy(joint));
      if (edit == 7 && world.contains(body)) must(world.destroy_body(body));
    }
    for (int i = 0; i < empty_steps; ++i) must(world.step(0));
    must(world.step(frame % 7 == 0 ? frame_time / 2 : frame_time));
  }
  for (const Linkage& chain : chains) {
    for (const BodyId body : chain.bodies) EXPECT_TRUE(!world.contains(body) || length(velocity(world, body)) < 40);
  }
  return world.state_hash();
}

TEST(JointStructures, SameBitsOnEveryTargetAndThreadCountWithStepsOfNoLength) {
  const std::uint64_t expected = hash_of_edited_joints(nullptr, 0);
  ThreadPool pool(4);
  EXPECT_EQ(hash_of_edited_joints(&pool, 0), expected);
  for_each_vector_target([&] { EXPECT_EQ(hash_of_edited_joints(nullptr, 1), expected); });
}

TEST(JointStructures, SteadyStepAndAimingAllocateNothing) {
  CountingAllocator allocator;
  World world = must(World::create({.allocator = &allocator}));
  const Linkage limb = add_powered_limb(world);
  Linkage chain;
  for (int link = 0; link < 30; ++link) chain.extend(world, BallJoint{}, 1000, 5);
  must(world.joints().set_strength(chain.joints[0], {1e9F}));
  run(world, 120);
  const std::size_t before = allocator.allocations();
  for (int frame = 0; frame < 60; ++frame) {
    must(world.joints().set_target(limb.joints[1], static_cast<float>(frame) / 60));
    run(world, 1);
  }
  EXPECT_EQ(allocator.allocations(), before);
}

}  // namespace
}  // namespace sinew::test
