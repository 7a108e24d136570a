#pragma once

#include "sinew/math/matrix.hpp"

namespace sinew {

/// Rotates, then translates: where a rigid body is.
struct RigidTransform {
  Vec3 position;
  Quat rotation;
};

/// Scales, rotates, then translates, like a glTF node. A product of two can shear, so compose them as matrices.
struct Transform {
  Vec3 translation;
  Quat rotation;
  Vec3 scale{1, 1, 1};
};

inline namespace SINEW_INLINE_MATH {

constexpr Vec3 transform_direction(const RigidTransform& t, Vec3 direction) { return rotate(t.rotation, direction); }
constexpr Vec3 transform_point(const RigidTransform& t, Vec3 point) { return rotate(t.rotation, point) + t.position; }
/// First `b`, then `a`.
constexpr RigidTransform operator*(const RigidTransform& a, const RigidTransform& b) {
  return {transform_point(a, b.position), a.rotation * b.rotation};
}
constexpr RigidTransform inverse(const RigidTransform& t) {
  return {rotate(inverse(t.rotation), -t.position), inverse(t.rotation)};
}
constexpr bool operator==(const RigidTransform& a, const RigidTransform& b) {
  return a.position == b.position && a.rotation == b.rotation;
}
constexpr bool is_finite(const RigidTransform& t) { return is_finite(t.position) && is_finite(t.rotation); }
constexpr Mat3x4 to_mat3x4(const RigidTransform& t) { return to_mat3x4(to_mat3(t.rotation), t.position); }
constexpr Mat4 to_mat4(const RigidTransform& t) { return to_mat4(to_mat3(t.rotation), t.position); }
constexpr Transform to_transform(const RigidTransform& t) { return {t.position, t.rotation}; }
inline RigidTransform nlerp(const RigidTransform& from, const RigidTransform& to, float fraction) {
  return {lerp(from.position, to.position, fraction), nlerp(from.rotation, to.rotation, fraction)};
}

constexpr Vec3 transform_direction(const Transform& t, Vec3 direction) {
  return rotate(t.rotation, direction * t.scale);
}
constexpr Vec3 transform_point(const Transform& t, Vec3 point) { return transform_direction(t, point) + t.translation; }
constexpr bool operator==(const Transform& a, const Transform& b) {
  return a.translation == b.translation && a.rotation == b.rotation && a.scale == b.scale;
}
constexpr bool is_finite(const Transform& t) {
  return is_finite(t.translation) && is_finite(t.rotation) && is_finite(t.scale);
}
constexpr Mat3x4 to_mat3x4(const Transform& t) {
  const Mat3 turn = to_mat3(t.rotation);
  const Mat3 linear{{turn.columns[0] * t.scale.x, turn.columns[1] * t.scale.y, turn.columns[2] * t.scale.z}};
  return to_mat3x4(linear, t.translation);
}
constexpr Mat4 to_mat4(const Transform& t) { return to_mat4(to_mat3x4(t)); }
inline Transform nlerp(const Transform& from, const Transform& to, float fraction) {
  return {lerp(from.translation, to.translation, fraction), nlerp(from.rotation, to.rotation, fraction),
          lerp(from.scale, to.scale, fraction)};
}

}  // namespace SINEW_INLINE_MATH

// Splits a matrix into its parts. Shear is lost, a mirror becomes a negative x scale, and axes scaled to zero still
// give a valid rotation.
Transform to_transform(const Mat3x4& m);
Transform to_transform(const Mat4& m);

// The translation and rotation that to_transform() finds, without the scale.
RigidTransform to_rigid_transform(const Mat3x4& m);
RigidTransform to_rigid_transform(const Mat4& m);

}  // namespace sinew
