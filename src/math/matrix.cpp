#include "sinew/math/matrix.hpp"

namespace sinew {
namespace {

// The transposed inverse, times the determinant.
Mat3 cofactors(const Mat3& m) {
  const Vec3 x = m.columns[0], y = m.columns[1], z = m.columns[2];
  return {{cross(y, z), cross(z, x), cross(x, y)}};
}

float reciprocal_or_zero(float value) { return is_finite(1 / value) ? 1 / value : 0; }

Mat3x4 undoing(const Mat3x4& m, const Mat3& inverse_linear) {
  return to_mat3x4(inverse_linear, -(inverse_linear * translation_of(m)));
}

// The vector at right angles to three others in four dimensions: dot(v, cross(a, b, c)) is the determinant of
// the columns v, a, b, c.
Vec4 cross(Vec4 a, Vec4 b, Vec4 c) {
  const Vec3 bc = cross(xyz(b), xyz(c)), ca = cross(xyz(c), xyz(a)), ab = cross(xyz(a), xyz(b));
  return to_vec4(bc * a.w + ca * b.w + ab * c.w, -dot(xyz(a), bc));
}

}  // namespace

Mat3 inverse(const Mat3& m) { return transpose(cofactors(m)) * reciprocal_or_zero(determinant(m)); }

Mat3x4 inverse(const Mat3x4& m) { return undoing(m, inverse(to_mat3(m))); }

Mat4 inverse(const Mat4& m) {
  const Vec4 a = m.columns[0], b = m.columns[1], c = m.columns[2], d = m.columns[3];
  const float scale = reciprocal_or_zero(determinant(m));
  return transpose(
      Mat4{{cross(b, c, d) * scale, cross(a, c, d) * -scale, cross(a, b, d) * scale, cross(a, b, c) * -scale}});
}

Mat3x4 rigid_inverse(const Mat3x4& m) { return undoing(m, transpose(to_mat3(m))); }

Mat4 rigid_inverse(const Mat4& m) { return to_mat4(rigid_inverse(to_mat3x4(m))); }

Mat4 transpose(const Mat4& m) {
  const Vec4 a = m.columns[0], b = m.columns[1], c = m.columns[2], d = m.columns[3];
  return {{{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}, {a.w, b.w, c.w, d.w}}};
}

float determinant(const Mat4& m) { return dot(m.columns[0], cross(m.columns[1], m.columns[2], m.columns[3])); }

Mat3 normal_matrix(const Mat3& m) { return cofactors(m) * (determinant(m) < 0 ? -1.0F : 1.0F); }

// Each candidate is the quaternion times four times one of its own components. The largest loses no digits
// (Shepperd, "Quaternion from rotation matrix", 1978).
Quat to_quat(const Mat3& rotation) {
  const Vec3 x = rotation.columns[0], y = rotation.columns[1], z = rotation.columns[2];
  const float trace = x.x + y.y + z.z;
  const float largest = max(max(x.x, y.y), max(z.z, trace));
  if (largest == trace) return to_quat(Vec4{y.z - z.y, z.x - x.z, x.y - y.x, 1 + trace});
  if (largest == x.x) return to_quat(Vec4{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
  if (largest == y.y) return to_quat(Vec4{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
  return to_quat(Vec4{z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

Mat3 to_mat3(AxisAngle turn) { return to_mat3(to_quat(turn)); }

AxisAngle to_axis_angle(const Mat3& rotation) { return to_axis_angle(to_quat(rotation)); }

Mat3 change_basis(const Mat3& m, const Mat3& basis) { return basis * m * inverse(basis); }

Mat3x4 change_basis(const Mat3x4& m, const Mat3x4& basis) { return basis * m * inverse(basis); }

Mat4 change_basis(const Mat4& m, const Mat4& basis) { return basis * m * inverse(basis); }

Quat change_basis(Quat q, const Mat3& basis) {
  const Vec3 axis = basis * xyz(q) * (determinant(basis) < 0 ? -1.0F : 1.0F);  // A mirror reverses the sense.
  return {axis.x, axis.y, axis.z, q.w};
}

}  // namespace sinew
