#pragma once

#include "sinew/math/quaternion.hpp"

namespace sinew {

// Matrices multiply column vectors, so `a * b` is first `b`, then `a`. Each starts as the identity.

/// A linear map, stored by columns: the images of the three axes.
struct Mat3 {
  Vec3 columns[3] = {x_axis, y_axis, z_axis};
};

/// An affine map, stored by rows with the translation in each `w`: the twelve floats that a skinning shader reads.
struct Mat3x4 {
  Vec4 rows[3] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};
};

/// A projective map, stored by columns, as glTF and OpenGL store it.
struct Mat4 {
  Vec4 columns[4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};
};

inline namespace SINEW_INLINE_MATH {

constexpr Mat3 diagonal(Vec3 d) { return {{{d.x, 0, 0}, {0, d.y, 0}, {0, 0, d.z}}}; }
/// The matrix that takes u to cross(v, u).
constexpr Mat3 cross_matrix(Vec3 v) { return {{{0, v.z, -v.y}, {-v.z, 0, v.x}, {v.y, -v.x, 0}}}; }

constexpr bool operator==(const Mat3& a, const Mat3& b) {
  return a.columns[0] == b.columns[0] && a.columns[1] == b.columns[1] && a.columns[2] == b.columns[2];
}
constexpr Mat3 operator+(const Mat3& a, const Mat3& b) {
  return {{a.columns[0] + b.columns[0], a.columns[1] + b.columns[1], a.columns[2] + b.columns[2]}};
}
constexpr Mat3 operator-(const Mat3& a, const Mat3& b) {
  return {{a.columns[0] - b.columns[0], a.columns[1] - b.columns[1], a.columns[2] - b.columns[2]}};
}
constexpr Mat3 operator*(const Mat3& m, float s) { return {{m.columns[0] * s, m.columns[1] * s, m.columns[2] * s}}; }
constexpr Vec3 operator*(const Mat3& m, Vec3 v) { return m.columns[0] * v.x + m.columns[1] * v.y + m.columns[2] * v.z; }
constexpr Mat3 operator*(const Mat3& a, const Mat3& b) {
  return {{a * b.columns[0], a * b.columns[1], a * b.columns[2]}};
}
constexpr Mat3 transpose(const Mat3& m) {
  const Vec3 x = m.columns[0], y = m.columns[1], z = m.columns[2];
  return {{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}};
}
constexpr float determinant(const Mat3& m) { return dot(m.columns[0], cross(m.columns[1], m.columns[2])); }
constexpr bool is_finite(const Mat3& m) {
  return is_finite(m.columns[0]) && is_finite(m.columns[1]) && is_finite(m.columns[2]);
}

constexpr Mat3 to_mat3(Quat q) {
  const float x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z;
  const float xx = q.x * x2, yy = q.y * y2, zz = q.z * z2;
  const float xy = q.x * y2, xz = q.x * z2, yz = q.y * z2;
  const float wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
  return {{{1 - (yy + zz), xy + wz, xz - wy}, {xy - wz, 1 - (xx + zz), yz + wx}, {xz + wy, yz - wx, 1 - (xx + yy)}}};
}

/// The linear part.
constexpr Mat3 to_mat3(const Mat3x4& m) { return transpose(Mat3{{xyz(m.rows[0]), xyz(m.rows[1]), xyz(m.rows[2])}}); }
constexpr Mat3 to_mat3(const Mat4& m) { return {{xyz(m.columns[0]), xyz(m.columns[1]), xyz(m.columns[2])}}; }
constexpr Vec3 translation_of(const Mat3x4& m) { return {m.rows[0].w, m.rows[1].w, m.rows[2].w}; }

constexpr Mat3x4 to_mat3x4(const Mat3& linear, Vec3 translation = {}) {
  const Mat3 rows = transpose(linear);
  return {{to_vec4(rows.columns[0], translation.x), to_vec4(rows.columns[1], translation.y),
           to_vec4(rows.columns[2], translation.z)}};
}
/// Drops the bottom row.
constexpr Mat3x4 to_mat3x4(const Mat4& m) { return to_mat3x4(to_mat3(m), xyz(m.columns[3])); }

constexpr Mat4 to_mat4(const Mat3& linear, Vec3 translation = {}) {
  return {{to_vec4(linear.columns[0], 0), to_vec4(linear.columns[1], 0), to_vec4(linear.columns[2], 0),
           to_vec4(translation, 1)}};
}
constexpr Mat4 to_mat4(const Mat3x4& m) { return to_mat4(to_mat3(m), translation_of(m)); }

constexpr bool operator==(const Mat3x4& a, const Mat3x4& b) {
  return a.rows[0] == b.rows[0] && a.rows[1] == b.rows[1] && a.rows[2] == b.rows[2];
}
constexpr Mat3x4 operator*(const Mat3x4& a, const Mat3x4& b) {
  const auto row = [&b](Vec4 r) {
    return (b.rows[0] * r.x + b.rows[1] * r.y) + (b.rows[2] * r.z + Vec4{0, 0, 0, r.w});
  };
  return {{row(a.rows[0]), row(a.rows[1]), row(a.rows[2])}};
}
/// Directions ignore translation. Normals need normal_matrix().
constexpr Vec3 transform_direction(const Mat3x4& m, Vec3 direction) {
  return {dot(xyz(m.rows[0]), direction), dot(xyz(m.rows[1]), direction), dot(xyz(m.rows[2]), direction)};
}
constexpr Vec3 transform_point(const Mat3x4& m, Vec3 point) {
  return transform_direction(m, point) + translation_of(m);
}
constexpr bool is_finite(const Mat3x4& m) {
  return is_finite(m.rows[0]) && is_finite(m.rows[1]) && is_finite(m.rows[2]);
}

constexpr bool operator==(const Mat4& a, const Mat4& b) {
  return a.columns[0] == b.columns[0] && a.columns[1] == b.columns[1] && a.columns[2] == b.columns[2] &&
         a.columns[3] == b.columns[3];
}
constexpr bool is_finite(const Mat4& m) {
  return is_finite(m.columns[0]) && is_finite(m.columns[1]) && is_finite(m.columns[2]) && is_finite(m.columns[3]);
}
constexpr Vec4 operator*(const Mat4& m, Vec4 v) {
  return m.columns[0] * v.x + m.columns[1] * v.y + m.columns[2] * v.z + m.columns[3] * v.w;
}
constexpr Mat4 operator*(const Mat4& a, const Mat4& b) {
  return {{a * b.columns[0], a * b.columns[1], a * b.columns[2], a * b.columns[3]}};
}
constexpr Vec3 transform_direction(const Mat4& m, Vec3 direction) { return to_mat3(m) * direction; }
/// Divides by the resulting w.
constexpr Vec3 transform_point(const Mat4& m, Vec3 point) {
  const Vec4 image = m * to_vec4(point, 1);
  return xyz(image) / image.w;
}

}  // namespace SINEW_INLINE_MATH

// A matrix gives all zeros if it is singular or not finite, or if its inverse is too large for floats.
Mat3 inverse(const Mat3& m);
Mat3x4 inverse(const Mat3x4& m);
Mat4 inverse(const Mat4& m);

// The inverse of a matrix that only rotates and translates: cheaper and more exact than inverse().
Mat3x4 rigid_inverse(const Mat3x4& m);
Mat4 rigid_inverse(const Mat4& m);

Mat4 transpose(const Mat4& m);
float determinant(const Mat4& m);

/// The map that keeps normals at right angles to a surface mapped by `m`. Normalise what it gives.
Mat3 normal_matrix(const Mat3& m);

/// `rotation` must be orthonormal and right-handed; to_transform() takes any matrix.
Quat to_quat(const Mat3& rotation);
Mat3 to_mat3(AxisAngle turn);
AxisAngle to_axis_angle(const Mat3& rotation);

// The same map as `m` in other coordinates, where `basis` takes the old coordinates to the new:
// basis * m * inverse(basis).
Mat3 change_basis(const Mat3& m, const Mat3& basis);
Mat3x4 change_basis(const Mat3x4& m, const Mat3x4& basis);
Mat4 change_basis(const Mat4& m, const Mat4& basis);
/// Here `basis` must be orthonormal. It may mirror, as it does between right- and left-handed coordinates.
Quat change_basis(Quat q, const Mat3& basis);

}  // namespace sinew
