#include "sinew/math/quaternion.hpp"

namespace sinew {
namespace {

Quat from_parts(Vec3 vector, float scalar) { return {vector.x, vector.y, vector.z, scalar}; }

}  // namespace

Quat slerp(Quat from, Quat to, float fraction) {
  return normalize(from * from_rotation_vector(to_rotation_vector(inverse(from) * to) * fraction));
}

float angle_between(Quat from, Quat to) { return to_axis_angle(inverse(from) * to).angle; }

Quat to_quat(AxisAngle turn) {
  const SinCos half = sin_cos(turn.angle / 2);
  return from_parts(turn.axis * half.sin, half.cos);
}

AxisAngle to_axis_angle(Quat q) {
  if (q.w < 0) q = -q;
  // acos(w) would lose half the digits of a small angle.
  return {normalize(xyz(q), x_axis), 2 * atan2(length(xyz(q)), q.w)};
}

Quat from_rotation_vector(Vec3 turn) { return to_quat(AxisAngle{normalize(turn, x_axis), length(turn)}); }

Vec3 to_rotation_vector(Quat q) {
  const AxisAngle turn = to_axis_angle(q);
  return turn.axis * turn.angle;
}

Quat rotation_between(Vec3 from, Vec3 to) {
  from = normalize(from);
  to = normalize(to);
  // Nearly opposite directions leave rounding noise in the cross product; removing its part along `from` keeps the
  // result exact even where the choice of axis is arbitrary.
  const Vec3 normal = cross(from, from + to);
  const Vec3 axis = normalize(normal - from * dot(from, normal), perpendicular(from));
  return to_quat(AxisAngle{axis, angle_between(from, to)});
}

SwingTwist to_swing_twist(Quat q, Vec3 axis) {
  const Quat along = from_parts(axis * dot(xyz(q), axis), q.w);
  const Quat twist = dot(along, along) > 1e-12F ? normalize(along) : Quat{};
  return {q * inverse(twist), twist};
}

Quat integrate(Quat q, Vec3 angular_velocity, float dt) {
  return normalize(from_rotation_vector(angular_velocity * dt) * q);
}

}  // namespace sinew
