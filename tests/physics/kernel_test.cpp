// The vector kernels against the textbook: one constraint at a time, one impulse at a time, in world space.
#include <array>
#include <numeric>

#include "physics/constraint_kernels.hpp"
#include "physics/contact_lane.hpp"
#include "physics/integrator.hpp"
#include "physics/limits.hpp"
#include "physics/recycling.hpp"
#include "support/vector_targets.hpp"
#include "worlds.hpp"

namespace sinew::test {
namespace {

constexpr int item_count = 2 * block_width + 5;
constexpr float kernel_tolerance = 2e-4F;

struct PlainBody {
  Vec3 linear, angular;
  float inverse_mass = 0;
  Mat3 inverse_inertia = diagonal({});
  Vec3 shift;
  Quat turn;

  Vec3 velocity_at(Vec3 arm) const { return linear + cross(angular, arm); }
  Vec3 moved_at(Vec3 arm) const { return shift + cross(xyz(turn) * 2, arm); }
  Mat3 response_at(Vec3 arm) const {
    return Mat3{} * inverse_mass - cross_matrix(arm) * inverse_inertia * cross_matrix(arm);
  }
  void push(Vec3 impulse, Vec3 arm, Vec3 twist = {}) {
    linear += impulse * inverse_mass;
    angular += inverse_inertia * (cross(arm, impulse) + twist);
  }
};

/// Random bodies, both plain and in rows. Item i is between bodies 2i and 2i + 1, and some are static.
struct KernelBench {
  KernelBench() {
    for (int index = 0; index < 2 * item_count; ++index) {
      PlainBody& body = bodies[index];
      if (index % 7 != 0) {
        const Mat3 moments = diagonal(Vec3{2, 2, 2} + dice.vector(1));
        body = {dice.vector(1),        dice.vector(1),
                dice.between(0.5F, 2), change_basis(moments, to_mat3(dice.rotation())),
                dice.vector(0.002F),   from_rotation_vector(dice.vector(0.002F))};
      }
      const auto& [x, y, z] = body.inverse_inertia.columns;
      rows.reset(index);
      rows.poses[index] = {to_vec4(dice.vector(1), 0), dice.rotation()};
      rows.velocities[index] = {to_vec4(body.linear, 0), to_vec4(body.angular, 0)};
      rows.solver[index] = {to_vec4(body.shift, 0), body.turn, {x.x, y.y, z.z, body.inverse_mass}, {x.y, x.z, y.z}};
    }
  }

  void expect_same_velocities() const {
    for (int index = 0; index < 2 * item_count; ++index) {
      EXPECT_TRUE(near(xyz(rows.velocities[index].linear), bodies[index].linear, kernel_tolerance)) << index;
      EXPECT_TRUE(near(xyz(rows.velocities[index].angular), bodies[index].angular, kernel_tolerance)) << index;
    }
  }

  Dice dice{7};
  std::array<PlainBody, 2 * item_count> bodies;
  BodyRows rows{1, allocator_or_default(nullptr)};
  Substep substep = make_substep(frame_time, 8, {0, -10, 0}, 0);
};

struct PlainContact {
  PlainBody &a, &b;
  Manifold manifold;
  Vec3 origin_a, origin_b;
  float impulses[max_manifold_points] = {};

  Mat3 response_at(Vec3 offset) const { return a.response_at(origin_a + offset) + b.response_at(origin_b + offset); }
  Vec3 velocity_at(Vec3 offset) const { return b.velocity_at(origin_b + offset) - a.velocity_at(origin_a + offset); }
  void push(Vec3 impulse, Vec3 offset, Vec3 twist = {}) {
    a.push(-impulse, origin_a + offset, -twist);
    b.push(impulse, origin_b + offset, twist);
  }

  /// From no lift at all.
  void take_up_sag(float memory) {
    float depth = 0;
    for (int i = 0; i < manifold.point_count; ++i) depth = max(depth, -manifold.points[i].separation);
    for (ManifoldPoint& point : manifold.points) point.separation -= min(2 * depth, contact_margin / 2) * memory;
  }

  void solve_point(int i, Softness softness, float duration, float least) {
    const Vec3 normal = manifold.normal, offset = manifold.points[i].offset;
    const float gap =
        manifold.points[i].separation + dot(b.moved_at(origin_b + offset) - a.moved_at(origin_a + offset), normal);
    const float bias = gap > 0 ? gap / duration : max(gap * softness.bias_rate, -max_push_speed);
    const float rigid =
        impulses[i] - (dot(velocity_at(offset), normal) + bias) / dot(normal, response_at(offset) * normal);
    const float leak = gap < 0 && bias < 0 ? softness.leak * bias / (gap * softness.bias_rate) : 0;
    const float impulse = max(rigid * (1 - leak), gap > 0 ? 0 : least);
    push(normal * (impulse - impulses[i]), offset);
    impulses[i] = impulse;
  }

  /// From no friction impulse at all.
  void solve_friction(float friction, Vec3 center, float radius, Vec3 tangent) {
    const Vec3 normal = manifold.normal, bitangent = cross(normal, tangent);
    float limit = 0;
    for (const float impulse : impulses) limit += friction * max(impulse, 0);
    const Mat3 response = response_at(center);
    const float softest = max(dot(tangent, response * tangent), dot(bitangent, response * bitangent)) +
                          abs(dot(tangent, response * bitangent));
    const Vec3 stop = (normal * dot(velocity_at(center), normal) - velocity_at(center)) / softest;
    push(normalize(stop) * min(length(stop), limit), center);
    const float twist =
        dot(a.angular - b.angular, normal) / dot(normal, (a.inverse_inertia + b.inverse_inertia) * normal);
    push({}, center, normal * clamp(twist, -limit * radius, limit * radius));
  }
};

void compare_contacts(Pass pass) {
  KernelBench bench;
  Dice& dice = bench.dice;
  std::array<float, item_count> totals;
  Pool<ContactBlock> pool(allocator_or_default(nullptr));
  BlockArray<ContactBlock> contacts(pool);
  for (int item = 0; item < item_count; ++item) {
    const Manifold manifold{normalize(dice.vector(1)), 1 + item % max_manifold_points};
    PlainContact plain{bench.bodies[2 * item], bench.bodies[2 * item + 1], manifold, dice.vector(0.5F),
                       dice.vector(0.5F)};
    for (int i = 0; i < manifold.point_count; ++i) {
      plain.manifold.points[i] = {dice.vector(0.5F), dice.between(item % 5 == 0 ? -0.3F : -0.006F, 0.003F)};
    }
    const auto [block, lane] = contacts[contacts.push(item, 2 * item, 2 * item + 1)];
    PointFeatures features{};
    write_manifold(plain.manifold, plain.origin_a, plain.origin_b, {block, lane}, features);
    block.friction[lane] = dice.between(0, 1.5F);
    plain.take_up_sag(bench.substep.lift_memory);

    for (int i = 0; i < manifold.point_count; ++i) {
      block.impulse[i][lane] = plain.impulses[i] = dice.between(0.01F, 0.2F);
      plain.push(manifold.normal * plain.impulses[i], plain.manifold.points[i].offset);
    }
    totals[item] = dice.between(0.2F, 0.5F);
    float least[max_manifold_points] = {};
    for (int i = 0; i < manifold.point_count && pass == Pass::relax; ++i) least[i] = plain.impulses[i] - totals[item];
    for (int turn = 0; turn < 2 * manifold.point_count; ++turn) {
      const int i = turn % manifold.point_count;
      plain.solve_point(i, pass == Pass::solve ? bench.substep.contact : Softness{}, bench.substep.duration, least[i]);
    }
    plain.solve_friction(block.friction[lane], get_lane(block.arm_a, lane) - plain.origin_a, block.twist_radius[lane],
                         get_lane(block.tangent, lane));
  }
  solve_contacts(Pass::warm_start, contacts.blocks(), {}, bench.rows, bench.substep, 0);
  for (int item = 0; item < item_count; ++item) {
    for (FloatLanes& total : contacts[item].block.total_impulse) total[contacts[item].index] = totals[item];
  }
  std::vector<std::uint16_t> landing_lanes(contacts.block_count());
  solve_contacts(pass, contacts.blocks(), landing_lanes, bench.rows, bench.substep, 0);
  bench.expect_same_velocities();
}

TEST(Kernels, ContactsMatchSequentialImpulses) {
  for_each_vector_target([] {
    compare_contacts(Pass::solve);
    compare_contacts(Pass::relax);
  });
}

/// Of bodies 2 * item and the next, with the inertia that they have turned to.
float kinetic_energy(const KernelBench& bench, int item) {
  float twice = 0;
  for (const int index : {2 * item, 2 * item + 1}) {
    const PlainBody& body = bench.bodies[index];
    if (body.inverse_mass == 0) continue;
    const Vec3 linear = xyz(bench.rows.velocities[index].linear);
    const Vec3 angular = rotate(inverse(body.turn), xyz(bench.rows.velocities[index].angular));
    twice += dot(linear, linear) / body.inverse_mass + dot(angular, inverse(body.inverse_inertia) * angular);
  }
  return twice / 2;
}

void compare_bounce_energy(float friction, float restitution) {
  KernelBench bench;
  Dice& dice = bench.dice;
  for (int index = 0; index < 2 * item_count; ++index) {
    bench.rows.solver[index].turn = bench.bodies[index].turn = from_rotation_vector(dice.vector(0.3F));
    bench.rows.unconstrained[index] = bench.rows.velocities[index] = {to_vec4(bench.bodies[index].linear * 10, 0),
                                                                      to_vec4(bench.bodies[index].angular * 3, 0)};
  }
  Pool<ContactBlock> pool(allocator_or_default(nullptr));
  BlockArray<ContactBlock> contacts(pool);
  std::array<float, item_count> before;
  for (int item = 0; item < item_count; ++item) {
    Manifold manifold{normalize(bench.bodies[2 * item].linear - bench.bodies[2 * item + 1].linear),
                      1 + item % max_manifold_points};
    for (ManifoldPoint& point : manifold.points) point = {dice.vector(0.2F), -1};
    const auto [block, lane] = contacts[contacts.push(item, 2 * item, 2 * item + 1)];
    PointFeatures features{};
    write_manifold(manifold, dice.vector(0.2F), dice.vector(0.2F), {block, lane}, features);
    block.friction[lane] = friction;
    block.restitution[lane] = restitution;
    before[item] = kinetic_energy(bench, item);
  }
  EXPECT_TRUE(bounce_contacts(contacts.blocks(), bench.rows, bench.substep, 0));
  for (int item = 0; item < item_count; ++item) {
    const float share = kinetic_energy(bench, item) / before[item];
    EXPECT_LT(share, 1 + 1e-5F) << item;
    EXPECT_GT(share, friction == 0 && restitution == 1 ? 1 - 1e-5F : 0) << item;
    const int index = 2 * item + 1;
    EXPECT_EQ(xyz(bench.rows.velocities[index].linear), xyz(bench.rows.unconstrained[index].linear));
    EXPECT_EQ(xyz(bench.rows.velocities[index].linear) == bench.bodies[index].linear * 10,
              bench.bodies[index].inverse_mass == 0)
        << item;
  }
}

TEST(Kernels, BouncesKeepOrLoseEnergy) {
  for_each_vector_target([] {
    for (const float friction : {0.0F, 0.2F, 5.0F}) {
      for (const float restitution : {0.3F, 1.0F}) compare_bounce_energy(friction, restitution);
    }
  });
}

TEST(Kernels, BallJointsMatchTheirMatrix) {
  for_each_vector_target([] {
    KernelBench bench;
    Pool<BallJointBlock> pool(allocator_or_default(nullptr));
    BlockArray<BallJointBlock> joints(pool);
    for (int item = 0; item < item_count; ++item) {
      PlainBody &a = bench.bodies[2 * item], &b = bench.bodies[2 * item + 1];
      const RigidTransform pose_a = to_rigid_transform(bench.rows.poses[2 * item]);
      const RigidTransform pose_b = to_rigid_transform(bench.rows.poses[2 * item + 1]);
      const Vec3 anchor = bench.dice.vector(0.5F), carried = bench.dice.vector(1);
      const auto [block, lane] = joints[joints.push(item, 2 * item, 2 * item + 1)];
      set_lane(block.anchors.local_arm_a, lane, transform_point(inverse(pose_a), anchor));
      set_lane(block.anchors.local_arm_b, lane, transform_point(inverse(pose_b), anchor));
      set_lane(block.anchors.impulse, lane, carried);

      const Vec3 arm_a = rotate(a.turn, anchor - pose_a.position), arm_b = rotate(b.turn, anchor - pose_b.position);
      a.push(-carried, arm_a);
      b.push(carried, arm_b);
      const Vec3 gap = (pose_b.position + b.shift + arm_b) - (pose_a.position + a.shift + arm_a);
      const Softness softness = bench.substep.joint;
      const Vec3 error = b.velocity_at(arm_b) - a.velocity_at(arm_a) + gap * softness.bias_rate;
      const Vec3 change =
          inverse(a.response_at(arm_a) + b.response_at(arm_b)) * error * (softness.leak - 1) - carried * softness.leak;
      a.push(-change, arm_a);
      b.push(change, arm_b);
    }
    solve_joints(Pass::warm_start, joints.blocks(), bench.rows, bench.substep, 0);
    solve_joints(Pass::solve, joints.blocks(), bench.rows, bench.substep, 0);
    bench.expect_same_velocities();
  });
}

TEST(Kernels, IntegratorMatchesSmallStepsAtConstantMomentum) {
  for_each_vector_target([] {
    KernelBench bench;
    std::array<std::int32_t, 3 * block_width> moving;
    moving.fill(nobody);
    std::iota(moving.begin(), moving.begin() + item_count, 0);
    const Vec3 moments{2, 3, 4}, inverse_moments{1 / 2.0F, 1 / 3.0F, 1 / 4.0F};
    const float duration = bench.substep.duration;

    std::array<RigidTransform, item_count> poses;
    for (int index = 0; index < item_count; ++index) {
      bench.rows.masses[index] = {to_vec4(inverse_moments, 1), {-1 / 2.0F, 2 / 3.0F, -1 / 4.0F, 1}};
      PlainBody& body = bench.bodies[index];
      auto& [center, rotation] = poses[index] = to_rigid_transform(bench.rows.poses[index]);
      const Vec3 momentum = change_basis(diagonal(moments), to_mat3(rotation)) * body.angular;
      for (int substep = 0; substep < 40; ++substep) {
        body.linear += bench.substep.gravity * duration;
        center += body.linear * duration;
        for (int part = 0; part < 4; ++part) {
          rotation = integrate(rotation, body.angular, duration / 4);
          body.angular = change_basis(diagonal(inverse_moments), to_mat3(rotation)) * momentum;
        }
      }
    }
    integrate_bodies(Phase::begin, moving, bench.rows, bench.substep);
    for (int substep = 1; substep < 40; ++substep) integrate_bodies(Phase::between, moving, bench.rows, bench.substep);
    integrate_bodies(Phase::end, moving, bench.rows, bench.substep);
    bench.expect_same_velocities();
    for (int index = 0; index < item_count; ++index) {
      EXPECT_TRUE(near(xyz(bench.rows.poses[index].center), poses[index].position, 1e-5F));
      EXPECT_TRUE(near(bench.rows.poses[index].rotation, poses[index].rotation, 2e-5F));
    }
  });
}

TEST(Kernels, RecyclingFindsThePairsThatMoved) {
  for_each_vector_target([] {
    KernelBench bench;
    Pool<NearbyBlock> pool(allocator_or_default(nullptr));
    BlockArray<NearbyBlock> pairs(pool);
    std::array<float, item_count> travels;
    for (int item = 0; item < item_count; ++item) {
      const PlainBody &a = bench.bodies[2 * item], &b = bench.bodies[2 * item + 1];
      const PoseRow &pose_a = bench.rows.poses[2 * item], &pose_b = bench.rows.poses[2 * item + 1];
      const auto [block, lane] = pairs[pairs.push(item, 2 * item, 2 * item + 1)];
      set_lane(block.watch.offset, lane, xyz(pose_b.center - pose_a.center) - b.shift);
      set_lane(block.watch.rotation_a, lane, inverse(a.turn) * pose_a.rotation);
      set_lane(block.watch.rotation_b, lane, -(inverse(b.turn) * pose_b.rotation));
      block.watch.reach_a[lane] = 2;
      block.watch.reach_b[lane] = 3;
      travels[item] = (distance(a.linear, b.linear) + 2 * length(a.angular) + 3 * length(b.angular)) * frame_time;
      block.watch.travel[lane] = travels[item] - 0.001F;
      const float motion = length(b.shift) + 2 * to_axis_angle(a.turn).angle + 3 * to_axis_angle(b.turn).angle + 0.001F;
      block.watch.tolerance[lane] = motion * (item % 3 == 0 ? 0.98F : 1.02F);
    }
    for (int item = 0; item < 3 * block_width; ++item) {
      const auto [block, lane] = pairs[item];
      const StaleLanes stale = find_stale_lanes(block.head, block.watch, bench.rows, frame_time);
      ASSERT_EQ((stale.mask >> lane & 1) != 0, item < item_count && item % 3 == 0) << item;
      ASSERT_NEAR(stale.travel[lane], item < item_count ? travels[item] : 0, 1e-6);
    }
  });
}

}  // namespace
}  // namespace sinew::test
