#include "physics/constraint_kernels.hpp"
#include "physics/limits.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ball_joint_kernel.cpp"
#include <hwy/foreach_target.h>

#include "physics/joint_anchors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

/// The velocity of the point at `arm` for a unit impulse there along each axis, from turning alone.
HWY_INLINE WideMat3 turning_response(const WideBody& body, const WideVec3& arm) {
  const WideVec3 &x = body.inverse_inertia.columns[0], &y = body.inverse_inertia.columns[1],
                 &z = body.inverse_inertia.columns[2];
  return {{cross(y * arm.z - z * arm.y, arm), cross(z * arm.x - x * arm.z, arm), cross(x * arm.y - y * arm.x, arm)}};
}

/// The impulse at the anchor that changes the relative velocity there by `change`, by Cramer's rule.
HWY_INLINE WideVec3 impulse_for(const WideVec3& change, const WideBody& a, const WideVec3& arm_a, const WideBody& b,
                                const WideVec3& arm_b) {
  const WideMat3 of_a = turning_response(a, arm_a), of_b = turning_response(b, arm_b);
  const auto sum = [&](int column) HWY_ATTR { return of_a.columns[column] + of_b.columns[column]; };
  WideVec3 x = sum(0), y = sum(1), z = sum(2);

  // A long arm on a small body hides the inverse mass in rounding; the floor keeps the matrix positive definite.
  const WideFloat trace = x.x + y.y + z.z;
  const WideFloat inverse_mass = max(a.inverse_mass + b.inverse_mass, trace * splat(1e-5F));
  x.x = x.x + inverse_mass;
  y.y = y.y + inverse_mass;
  z.z = z.z + inverse_mass;

  // Scaled so that the determinant, a cube, stays in range for any mass.
  const WideFloat scale = reciprocal_or_zero(trace + inverse_mass);
  x = x * scale;
  y = y * scale;
  z = z * scale;
  const WideVec3 first_row = cross(y, z);
  return WideVec3{dot(first_row, change), dot(cross(z, x), change), dot(cross(x, y), change)} *
         (scale * reciprocal_or_zero(dot(x, first_row)));
}

HWY_INLINE void warm_start(BallJointBlock& block, int lane, const BodyAccess& access, const PoseRow* poses,
                           const Substep& substep) {
  const std::int32_t *bodies_a = block.head.body_a + lane, *bodies_b = block.head.body_b + lane;
  JointAnchors& anchors = block.anchors;
  const auto [arm_a, arm_b, gap] = begin_anchors(anchors, block.head, lane, poses);
  const WideVec3 impulse = load(anchors.impulse, lane) * splat(substep.carry_scale);
  store(arm_a, anchors.arm_a, lane);
  store(arm_b, anchors.arm_b, lane);
  store(impulse, anchors.impulse, lane);

  WideBody a = access.read(bodies_a), b = access.read(bodies_b);
  pull(a, impulse, cross(arm_a, impulse));
  push(b, impulse, cross(arm_b, impulse));
  access.write(a, bodies_a);
  access.write(b, bodies_b);
}

HWY_INLINE void solve(BallJointBlock& block, int lane, const BodyAccess& access, Pass pass, const Substep& substep) {
  const std::int32_t *bodies_a = block.head.body_a + lane, *bodies_b = block.head.body_b + lane;
  WideBody a = access.read(bodies_a), b = access.read(bodies_b);
  JointAnchors& anchors = block.anchors;
  const auto [arm_a, arm_b, gap] = follow_anchors(anchors, lane, access.turn(bodies_a), access.turn(bodies_b),
                                                  access.shift(bodies_b) - access.shift(bodies_a));
  const WideVec3 before = load(anchors.impulse, lane);

  // The warm start repeated the impulse where the arms were a substep ago. Move it to where they are.
  a.velocity.angular = a.velocity.angular - a.inverse_inertia * cross(arm_a - load(anchors.arm_a, lane), before);
  b.velocity.angular = b.velocity.angular + b.inverse_inertia * cross(arm_b - load(anchors.arm_b, lane), before);
  store(arm_a, anchors.arm_a, lane);
  store(arm_b, anchors.arm_b, lane);

  const Softness softness = pass == Pass::solve ? substep.joint : Softness{};
  // As with contacts, a wide gap raises the damping, which limits the speed of steering and not its force.
  const WideVec3 steering = gap * splat(softness.bias_rate);
  const WideFloat fit = factor_to_fit(length(steering), splat(max_pull_speed));
  const WideVec3 error = motion_at(b.velocity, arm_b) - motion_at(a.velocity, arm_a) + steering * fit;
  const WideFloat leak = leak_of(anchors, lane, softness) * fit;
  const WideVec3 after = (before - impulse_for(error, a, arm_a, b, arm_b)) * (splat(1) - leak);
  keep_impulse(anchors, lane, pass, after, substep.duration);

  const WideVec3 change = after - before;
  pull(a, change, cross(arm_a, change));
  push(b, change, cross(arm_b, change));
  access.write(a, bodies_a);
  access.write(b, bodies_b);
}

}  // namespace

HWY_FLATTEN void solve_joints(Pass pass, BlockSpan<BallJointBlock> blocks, BodyRows& rows, const Substep& substep,
                              int member) {
  const BodyAccess access(rows, member);
  for (BallJointBlock& block : blocks) {
    for (int lane = 0; lane < block_width && block.head.body_a[lane] != nobody; lane += lane_count) {
      if (pass == Pass::warm_start) {
        warm_start(block, lane, access, rows.poses.origin(), substep);
      } else {
        solve(block, lane, access, pass, substep);
      }
    }
  }
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(solve_joints);

void solve_joints(Pass pass, BlockSpan<BallJointBlock> blocks, BodyRows& rows, const Substep& substep, int member) {
  HWY_DYNAMIC_DISPATCH(solve_joints)(pass, blocks, rows, substep, member);
}

}  // namespace sinew
#endif
