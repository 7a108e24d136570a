#pragma once

#include "sinew/math/vector.hpp"

namespace sinew {

/// A rotation. Functions expect unit length unless they say otherwise; q and -q are the same rotation.
struct Quat {
  float x = 0, y = 0, z = 0, w = 1;
};

/// A right-handed turn of `angle` radians about the unit vector `axis`.
struct AxisAngle {
  Vec3 axis = x_axis;
  float angle = 0;
};

/// A rotation split into `swing * twist`: first a turn about an axis, then the shortest arc that moves the axis.
struct SwingTwist {
  Quat swing;
  Quat twist;
};

inline namespace SINEW_INLINE_MATH {

constexpr Vec3 xyz(Quat q) { return {q.x, q.y, q.z}; }
constexpr Vec4 to_vec4(Quat q) { return {q.x, q.y, q.z, q.w}; }
constexpr bool operator==(Quat a, Quat b) { return to_vec4(a) == to_vec4(b); }
constexpr Quat operator-(Quat q) { return {-q.x, -q.y, -q.z, -q.w}; }
constexpr float dot(Quat a, Quat b) { return dot(to_vec4(a), to_vec4(b)); }
constexpr bool is_finite(Quat q) { return is_finite(to_vec4(q)); }

/// First `b`, then `a`.
constexpr Quat operator*(Quat a, Quat b) {
  return {(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y), (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
          (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x), (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
}

constexpr Quat inverse(Quat q) { return {-q.x, -q.y, -q.z, q.w}; }

/// The rotation along `v`, of any length. None if `v` is zero or NaN.
inline Quat to_quat(Vec4 v) {
  if (dot(v, v) < 1e-30F) v = v * 0x1p100F;  // Unlike a short vector, a short quaternion is as good as a long one.
  const Vec4 unit = detail::unit_or(v, Vec4{0, 0, 0, 1});
  return {unit.x, unit.y, unit.z, unit.w};
}

/// `q`, of any length, at unit length. No rotation if `q` is zero.
inline Quat normalize(Quat q) { return to_quat(to_vec4(q)); }

constexpr Vec3 rotate(Quat q, Vec3 v) {
  const Vec3 twice = cross(xyz(q), v) * 2;
  return v + twice * q.w + cross(xyz(q), twice);
}

/// Blends the short way. Cheaper than slerp, but runs ahead and behind it on a wide turn.
inline Quat nlerp(Quat from, Quat to, float fraction) {
  return to_quat(lerp(to_vec4(from), to_vec4(dot(from, to) < 0 ? -to : to), fraction));
}

}  // namespace SINEW_INLINE_MATH

/// Turns the short way at a constant rate.
Quat slerp(Quat from, Quat to, float fraction);

/// The angle of the shorter turn from one orientation to the other, in [0, pi].
float angle_between(Quat from, Quat to);

Quat to_quat(AxisAngle turn);
/// The angle is in [0, pi].
AxisAngle to_axis_angle(Quat q);

/// A rotation vector is the axis times the angle.
Quat from_rotation_vector(Vec3 turn);
Vec3 to_rotation_vector(Quat q);

/// The shortest arc that takes one direction to the other. Neither need be of unit length.
Quat rotation_between(Vec3 from, Vec3 to);

/// Splits `q` about the unit vector `axis`. If `q` turns the axis right round, the twist is taken as none.
SwingTwist to_swing_twist(Quat q, Vec3 axis);

/// `q` after turning for `dt` seconds at `angular_velocity`, in radians a second about world axes. Exact for any step.
Quat integrate(Quat q, Vec3 angular_velocity, float dt);

}  // namespace sinew
