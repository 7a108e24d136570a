// The six equations of a general joint. Include this after <hwy/foreach_target.h>.
#if defined(SINEW_PHYSICS_JOINT_SYSTEM_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_PHYSICS_JOINT_SYSTEM_INL
#undef SINEW_PHYSICS_JOINT_SYSTEM_INL
#else
#define SINEW_PHYSICS_JOINT_SYSTEM_INL
#endif

#include "physics/joint_anchors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

HWY_INLINE WideMask lanes_with(std::int32_t feature, const GeneralJointBlock& block, int lane) {
  return hn::RebindMask(FloatTag(), hn::TestBit(hn::Load(IntTag(), block.features + lane), hn::Set(IntTag(), feature)));
}

/// Where a joint's axes stand and point in a substep.
struct JointAxes {
  WideVec3 arm_a, arm_b;                 ///< Where the first three push.
  WideVec3 direction[joint_axis_count];  ///< In world space. Those of the angles are gradients, of any length.
  WideFloat position[joint_axis_count];
};

/// How the speed of each axis answers an impulse on each. Gaussian elimination of the locked axes leaves the system
/// that the free ones see. So one joint is solved exactly: a motor feels the inertia of a limb about its pivot.
class JointSystem {
 public:
  HWY_INLINE JointSystem(const JointAxes& axes, const WideBody& a, const WideBody& b) {
    const WideVec3 slide = motion_at(b.velocity, axes.arm_b) - motion_at(a.velocity, axes.arm_a);
    const WideVec3 spin = b.velocity.angular - a.velocity.angular;
    WideVec3 lever_a[3], lever_b[3];
    for (int i = 0; i < 3; ++i) {
      const WideVec3 &line = axes.direction[i], &gradient = axes.direction[3 + i];
      lever_a[i] = cross(axes.arm_a, line);
      lever_b[i] = cross(axes.arm_b, line);
      const WideVec3 spin_a = a.inverse_inertia * lever_a[i], spin_b = b.inverse_inertia * lever_b[i];
      const WideVec3 turned = a.inverse_inertia * gradient + b.inverse_inertia * gradient;
      for (int j = 0; j <= i; ++j) {
        at(i, j) = dot(spin_a, lever_a[j]) + dot(spin_b, lever_b[j]);
        at(3 + i, 3 + j) = dot(turned, axes.direction[3 + j]);
      }
      for (int j = 0; j < 3; ++j) at(i, 3 + j) = dot(spin_a + spin_b, axes.direction[3 + j]);
      at(i, i) = at(i, i) + (a.inverse_mass + b.inverse_mass);
      speed_[i] = dot(slide, line);
      speed_[3 + i] = dot(spin, gradient);
    }
    for (WideFloat& impulse : impulse_) impulse = splat(0);
    for (int half = 0; half < 2; ++half) {
      const int i = 3 * half;
      rounding_[half] = (at(i, i) + at(i + 1, i + 1) + at(i + 2, i + 2)) * splat(1e-6F);
    }
  }

  HWY_INLINE WideFloat speed(int axis) const { return speed_[axis]; }
  HWY_INLINE WideFloat impulse(int axis) const { return impulse_[axis]; }

  /// The speed of one axis for a unit of impulse on another.
  HWY_INLINE WideFloat response(int axis, int other) { return at(axis, other); }
  /// Of an axis to itself, kept clear of what elimination has lost in rounding.
  HWY_INLINE WideFloat response(int axis) { return max(at(axis, axis), splat(0)) + rounding_[axis / 3]; }

  /// Sets the speed that locking the axis will take away. All are set before the first is locked.
  HWY_INLINE void set_speed(int axis, WideFloat speed) { speed_[axis] = speed; }

  /// In rising order of axis.
  template <int axis>
  HWY_INLINE void lock(WideMask is_locked) {
    const WideFloat mass = hn::IfThenElseZero(is_locked, reciprocal_or_zero(response(axis)));
    impulse_[axis] = negate(speed_[axis] * mass);
#pragma GCC unroll 6
    for (int i = 0; i < joint_axis_count; ++i) {
      if (i == axis) continue;
      share_[axis][i] = at(axis, i) * mass;
      speed_[i] = speed_[i] - share_[axis][i] * speed_[axis];
#pragma GCC unroll 6
      for (int j = 0; j <= i; ++j) {
        if (j != axis) at(i, j) = at(i, j) - share_[axis][i] * at(axis, j);
      }
    }
#pragma GCC unroll 6
    for (int i = 0; i < joint_axis_count; ++i) at(axis, i) = hn::IfThenZeroElse(is_locked, at(axis, i));
  }

  /// Adds an impulse on a free axis.
  HWY_INLINE void apply(int axis, WideFloat impulse) {
    impulse_[axis] = impulse_[axis] + impulse;
#pragma GCC unroll 6
    for (int i = 0; i < joint_axis_count; ++i) speed_[i] = speed_[i] + at(axis, i) * impulse;
  }

  /// Completes the impulse of a locked axis: after the free axes, and in falling order.
  HWY_INLINE void substitute(int axis) {
    for (int i = 0; i < joint_axis_count; ++i) {
      if (i != axis) impulse_[axis] = impulse_[axis] - share_[axis][i] * impulse_[i];
    }
  }

 private:
  HWY_INLINE WideFloat& at(int i, int j) { return i < j ? matrix_[j][i] : matrix_[i][j]; }

  WideFloat matrix_[joint_axis_count][joint_axis_count];  ///< Symmetric; the lower half is used.
  WideFloat share_[joint_axis_count][joint_axis_count];   ///< What a locked axis takes back of an impulse on another.
  WideFloat speed_[joint_axis_count];
  WideFloat impulse_[joint_axis_count];
  WideFloat rounding_[2];
};

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
