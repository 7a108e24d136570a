#include "physics/constraint_kernels.hpp"
#include "physics/limits.hpp"
#include "physics/lookahead.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "general_joint_kernel.cpp"
#include <hwy/foreach_target.h>

#include "physics/joint_angles-inl.hpp"
#include "physics/joint_freedoms-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

class GeneralJoints {
 public:
  /// Work that no lane of the block needs is skipped. To decide for each vector would let its width change signs of
  /// zero.
  HWY_INLINE GeneralJoints(GeneralJointBlock& block, int lane, std::int32_t features, const BodyAccess& access,
                           Lookahead& next)
      : block_(block),
        anchors_(block.anchors),
        lane_(lane),
        features_(features),
        access_(access),
        bodies_a_(block.head.body_a + lane),
        bodies_b_(block.head.body_b + lane),
        a_(access.read(bodies_a_)),
        b_(access.read(bodies_b_)),
        next_(next) {
    look_ahead();
  }

  HWY_INLINE void warm_start(const PoseRow* poses, const Substep& substep) {
    const WideAnchors start = begin_anchors(anchors_, block_.head, lane_, poses);
    store(gather(poses, bodies_a_, &PoseRow::rotation) * load(block_.local_rotation_a, lane_), block_.start_rotation_a,
          lane_);
    store(gather(poses, bodies_b_, &PoseRow::rotation) * load(block_.local_rotation_b, lane_), block_.start_rotation_b,
          lane_);
    store(splat(Vec3{}), block_.total_angular_impulse, lane_);

    const WideFloat scale = splat(substep.carry_scale);
    if (substep.carry_scale != 1) {
      const auto rescale = [&](FloatLanes& field) HWY_ATTR { store(load(field + lane_) * scale, field + lane_); };
      rescale(block_.cone_impulse);
      for (int axis = 0; axis < joint_axis_count; ++axis) {
        rescale(block_.axes[axis].limit_impulse);
        if (block_.annex == nullptr) continue;
        rescale(block_.annex->axes[axis].motor_impulse);
        rescale(block_.annex->axes[axis].friction_impulse);
      }
    }
    const WideMotion carried = last_impulse();
    give({carried.linear * scale, carried.angular * scale}, arm_on_a(start), start.arm_b);
  }

  /// Takes back the impulse that the warm start repeated, and finds the whole of it afresh as the joint stands now.
  HWY_INLINE void solve(Pass pass, const Substep& substep) {
    const WideMotion before = last_impulse();
    push(a_, before.linear, cross(load(anchors_.arm_a, lane_), before.linear) + before.angular);
    pull(b_, before.linear, cross(load(anchors_.arm_b, lane_), before.linear) + before.angular);

    const JointAxes axes = measure();
    look_ahead();
    JointSystem system(axes, a_, b_);
    look_ahead();
    if (pass != Pass::relax) steer_locked_axes(axes, system, substep.joint);
    lock_axes(system, std::make_integer_sequence<int, joint_axis_count>());
    look_ahead();
    JointFreedoms(block_, lane_, features_, axes, system, pass, substep).solve();
    for (int axis = joint_axis_count - 1; axis >= 0; --axis) {
      if (has(locked_axis << axis)) system.substitute(axis);
    }

    look_ahead();
    const auto sum_from = [&](int first) HWY_ATTR {
      return axes.direction[first] * system.impulse(first) + axes.direction[first + 1] * system.impulse(first + 1) +
             axes.direction[first + 2] * system.impulse(first + 2);
    };
    const WideMotion after{sum_from(0), sum_from(twist_axis)};
    keep_impulse(anchors_, lane_, pass, after.linear, substep.duration);
    add_to_total(block_.total_angular_impulse, lane_, pass, before.angular, after.angular);
    give(after, axes.arm_a, axes.arm_b);
  }

 private:
  /// Eight times a pass fetches the block.
  HWY_INLINE void look_ahead() const { next_.fetch(sizeof(GeneralJointBlock) / 64 / 8 * lane_count / block_width); }

  HWY_INLINE bool has(std::int32_t feature) const { return (features_ & feature) != 0; }
  HWY_INLINE WideMask with(std::int32_t feature) const { return lanes_with(feature, block_, lane_); }

  HWY_INLINE WideMotion last_impulse() const {
    return {load(anchors_.impulse, lane_), load(block_.angular_impulse, lane_)};
  }

  HWY_INLINE WideVec3 arm_on_a(const WideAnchors& anchors) const {
    return select(with(sliding_anchor), anchors.arm_a + anchors.gap, anchors.arm_a);
  }

  HWY_INLINE JointAxes measure() const {
    const WideQuat turn_a = access_.turn(bodies_a_), turn_b = access_.turn(bodies_b_);
    const WideAnchors now =
        follow_anchors(anchors_, lane_, turn_a, turn_b, access_.shift(bodies_b_) - access_.shift(bodies_a_));
    look_ahead();
    const WideQuat frame_a = turn_a * load(block_.start_rotation_a, lane_);
    const WideAngles turned = measure_angles(inverse(frame_a) * (turn_b * load(block_.start_rotation_b, lane_)));
    look_ahead();
    const WideMat3 basis = to_mat3(frame_a);

    JointAxes axes;
    axes.arm_a = arm_on_a(now);
    axes.arm_b = now.arm_b;
    for (int i = 0; i < 3; ++i) {
      axes.direction[i] = basis.columns[i];
      axes.direction[twist_axis + i] = basis * turned.gradients[i];
    }
    if (has(radial_axis)) {
      const WideMask is_apart = dot(now.gap, now.gap) > splat(1e-18F);
      axes.direction[0] = select(hn::And(with(radial_axis), is_apart), normalize(now.gap), axes.direction[0]);
    }
    for (int i = 0; i < 3; ++i) axes.position[i] = dot(now.gap, axes.direction[i]);
    axes.position[twist_axis] = turned.angles.x;
    axes.position[swing_y_axis] = turned.angles.y;
    axes.position[swing_z_axis] = turned.angles.z;
    store(turned.angles, block_.angles, lane_);
    for (int i = 0; i < 3; ++i) store(axes.direction[twist_axis + i], block_.angle_gradients[i], lane_);
    return axes;
  }

  HWY_INLINE WideAngles measure_angles(const WideQuat& rotation) const {
    WideAngles turned = swing_twist_angles(rotation);
    const WideFloat reference = load(block_.twist_reference + lane_), zero = splat(0);
    turned.angles.x = nearest_turn(turned.angles.x, reference);
    store(select(with(counted_turns), turned.angles.x, reference), block_.twist_reference + lane_);
    if (!has(frame_angles)) return turned;

    const WideAngles plain =
        rotation_vector_angles(select(with(rotation_vector), rotation, WideQuat{zero, zero, zero, splat(1)}));
    const WideMask is_plain = with(frame_angles);
    turned.angles = select(is_plain, plain.angles, turned.angles);
    for (int i = 0; i < 3; ++i) turned.gradients[i] = select(is_plain, plain.gradients[i], turned.gradients[i]);
    return turned;
  }

  /// The locked axes are one spring, as in a ball joint.
  HWY_INLINE void steer_locked_axes(const JointAxes& axes, JointSystem& system, Softness softness) const {
    WideFloat steering[joint_axis_count], size_squared = splat(0);
    for (int axis = 0; axis < joint_axis_count; ++axis) {
      const WideFloat error = axes.position[axis] - load(block_.axes[axis].low + lane_);
      steering[axis] = hn::IfThenElseZero(with(locked_axis << axis), error * splat(softness.bias_rate));
      size_squared = size_squared + steering[axis] * steering[axis];
    }
    const WideFloat fit = factor_to_fit(sqrt(size_squared), splat(max_pull_speed));
    const WideFloat keep = splat(1) - leak_of(anchors_, lane_, softness) * fit;
    for (int axis = 0; axis < joint_axis_count; ++axis) {
      const WideFloat speed = system.speed(axis);
      const WideFloat error = (speed + steering[axis] * fit) * keep;
      system.set_speed(axis, select(with(locked_axis << axis), error, speed));
    }
  }

  template <int... axis>
  HWY_INLINE void lock_axes(JointSystem& system, std::integer_sequence<int, axis...> /*axes*/) const {
    ((has(locked_axis << axis) ? system.lock<axis>(with(locked_axis << axis)) : void()), ...);
  }

  HWY_INLINE void give(const WideMotion& impulse, const WideVec3& arm_a, const WideVec3& arm_b) {
    store(impulse.linear, anchors_.impulse, lane_);
    store(impulse.angular, block_.angular_impulse, lane_);
    store(arm_a, anchors_.arm_a, lane_);
    store(arm_b, anchors_.arm_b, lane_);
    look_ahead();
    pull(a_, impulse.linear, cross(arm_a, impulse.linear) + impulse.angular);
    push(b_, impulse.linear, cross(arm_b, impulse.linear) + impulse.angular);
    access_.write(a_, bodies_a_);
    access_.write(b_, bodies_b_);
  }

  GeneralJointBlock& block_;
  JointAnchors& anchors_;
  int lane_;
  std::int32_t features_;
  const BodyAccess& access_;
  const std::int32_t *bodies_a_, *bodies_b_;
  WideBody a_, b_;
  Lookahead& next_;
};

}  // namespace

HWY_FLATTEN void solve_general_joints(Pass pass, BlockSpan<GeneralJointBlock> blocks, BodyRows& rows,
                                      const Substep& substep, int member) {
  const BodyAccess access(rows, member);
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    GeneralJointBlock& block = blocks[index];
    Lookahead next(&blocks.after(index));
    std::int32_t features = 0;
    for (const std::int32_t of_lane : block.features) features |= of_lane;
    for (int lane = 0; lane < block_width && block.head.body_a[lane] != nobody; lane += lane_count) {
      GeneralJoints joints(block, lane, features, access, next);
      pass == Pass::warm_start ? joints.warm_start(rows.poses.origin(), substep) : joints.solve(pass, substep);
    }
  }
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(solve_general_joints);

void solve_joints(Pass pass, BlockSpan<GeneralJointBlock> blocks, BodyRows& rows, const Substep& substep, int member) {
  HWY_DYNAMIC_DISPATCH(solve_general_joints)(pass, blocks, rows, substep, member);
}

}  // namespace sinew
#endif
