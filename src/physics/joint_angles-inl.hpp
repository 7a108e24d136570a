// The three angles of a joint, and how fast a spin changes each. Include this after <hwy/foreach_target.h>.
#if defined(SINEW_PHYSICS_JOINT_ANGLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_PHYSICS_JOINT_ANGLES_INL
#undef SINEW_PHYSICS_JOINT_ANGLES_INL
#else
#define SINEW_PHYSICS_JOINT_ANGLES_INL
#endif

#include "physics/body_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

/// The dot product of a gradient with B's angular velocity relative to A is the rate of its angle. In A's frame.
struct WideAngles {
  WideVec3 angles;
  WideVec3 gradients[3];
};

/// atan2 to 3e-7, for an `x` that is not negative: Gregory's series, about whichever eighth of a turn is nearest.
HWY_INLINE WideFloat angle_of(WideFloat y, WideFloat x) {
  const WideFloat least = min(abs(y), x), most = max(abs(y), x);
  const WideMask is_diagonal = least > most * splat(0.41421356F);
  const WideFloat tangent =
      select(is_diagonal, least - most, least) * reciprocal_or_zero(select(is_diagonal, least + most, most));
  WideFloat series = splat(0);
  for (const float term : {1.0F / 15, 1.0F / 13, 1.0F / 11, 1.0F / 9, 1.0F / 7, 1.0F / 5, 1.0F / 3, 1.0F}) {
    series = splat(term) - tangent * tangent * series;
  }
  const WideFloat low = tangent * series + hn::IfThenElseZero(is_diagonal, splat(pi / 4));
  const WideFloat size = select(abs(y) > x, splat(pi / 2) - low, low);
  return select(y < splat(0), negate(size), size);
}

HWY_INLINE WideQuat short_way(const WideQuat& q) { return select(q.w < splat(0), q * splat(-1), q); }

/// `angle` plus the whole turns that bring it nearest to `reference`.
HWY_INLINE WideFloat nearest_turn(WideFloat angle, WideFloat reference) {
  const WideFloat rounder = splat(0x1.8p23F);
  return angle + (((reference - angle) * splat(0.5F / pi) + rounder) - rounder) * splat(2 * pi);
}

/// The twist about X, then the rotation vector of the swing that follows it. The gradients are exact, so that limits
/// and springs do no work of their own; they grow without bound as the swing nears half a turn, and are capped there.
HWY_INLINE WideAngles swing_twist_angles(const WideQuat& rotation) {
  const WideFloat zero = splat(0), one = splat(1), two = splat(2);
  const WideQuat q = short_way(rotation);
  const WideFloat half_cosine = sqrt(q.x * q.x + q.w * q.w), half_sine = sqrt(q.y * q.y + q.z * q.z);
  const WideFloat swing = two * angle_of(half_sine, half_cosine);

  const WideMask has_axis = half_sine * half_cosine > splat(1e-12F);
  const WideFloat scale = reciprocal_or_zero(half_sine * half_cosine);
  const WideFloat axis_y = select(has_axis, (q.y * q.w - q.z * q.x) * scale, one);
  const WideFloat axis_z = select(has_axis, (q.z * q.w + q.y * q.x) * scale, zero);

  const WideFloat secant = one / max(half_cosine, splat(0.04F)), half_tangent = half_sine * secant;
  const WideFloat over_sine =
      select(half_sine > splat(1e-6F), swing * secant / max(two * half_sine, splat(1e-6F)), one);
  const WideFloat over_tangent = over_sine * (half_cosine * half_cosine - half_sine * half_sine);
  const WideVec3 outward{zero, axis_y, axis_z}, around{swing, negate(axis_z) * over_tangent, axis_y * over_tangent};
  return {{two * angle_of(q.x, q.w), swing * axis_y, swing * axis_z},
          {{one, half_tangent * axis_z, negate(half_tangent * axis_y)},
           outward * axis_y - around * axis_z,
           outward * axis_z + around * axis_y}};
}

/// The rotation vector, which is regular at any rotation. Its gradients are the rows of the inverse left Jacobian.
HWY_INLINE WideAngles rotation_vector_angles(const WideQuat& rotation) {
  const WideFloat zero = splat(0), one = splat(1);
  const WideQuat q = short_way(rotation);
  const WideFloat half_sine = length(xyz(q)), half_angle = angle_of(half_sine, q.w);
  const WideMask has_axis = half_sine > splat(1e-12F);
  const WideFloat scale = hn::IfThenElseZero(has_axis, reciprocal_or_zero(half_sine));
  const WideVec3 axis = xyz(q) * scale, half = axis * half_angle;
  const WideFloat across = select(has_axis, half_angle * q.w * scale, one);
  const WideVec3 along = axis * (one - across);
  return {half + half,
          {along * axis.x + WideVec3{across, half.z, zero - half.y},
           along * axis.y + WideVec3{zero - half.z, across, half.x},
           along * axis.z + WideVec3{half.y, zero - half.x, across}}};
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
