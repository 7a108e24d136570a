#include "sinew/math/matrix.hpp"

namespace sinew {
namespace {

// Determinants are worked out in doubles, where no product of floats overflows or vanishes: an inertia tensor's
// would, for a body of a millimetre or of 200 metres.
struct Determinant {
  double value;
  double terms;  // The sum of the sizes of its products, which says how much of `value` can be rounding.
};

constexpr double widen(float value) { return static_cast<double>(value); }

// The 2x2 determinant ad - bc.
Determinant minor_of(float a, float b, float c, float d) {
  const double ad = widen(a) * widen(d), bc = widen(b) * widen(c);
  return {ad - bc, ::fabs(ad) + ::fabs(bc)};
}

void add_product(Determinant& sum, float factor, Determinant minor) {
  sum.value += widen(factor) * minor.value;
  sum.terms += ::fabs(widen(factor)) * minor.terms;
}

Determinant cofactor(const Mat3& m, int column, int row) {
  const Vec3 a = m.columns[(column + 1) % 3], b = m.columns[(column + 2) % 3];
  return minor_of(a[(row + 1) % 3], b[(row + 1) % 3], a[(row + 2) % 3], b[(row + 2) % 3]);
}

Determinant determinant_of(const Mat3& m) {
  Determinant sum{};
  for (int row = 0; row < 3; ++row) add_product(sum, m.columns[0][row], cofactor(m, 0, row));
  return sum;
}

float entry(Vec4 v, int row) { return row == 3 ? v.w : xyz(v)[row]; }

// Taking the other rows and columns in cyclic order leaves each minor's sign as it is, for this size.
Determinant cofactor(const Mat4& m, int column, int row) {
  Mat3 rest;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) rest.columns[i][j] = entry(m.columns[(column + 1 + i) % 4], (row + 1 + j) % 4);
  }
  const Determinant minor = determinant_of(rest);
  return {(column + row) % 2 == 0 ? minor.value : -minor.value, minor.terms};
}

Determinant determinant_of(const Mat4& m) {
  Determinant sum{};
  for (int row = 0; row < 4; ++row) add_product(sum, entry(m.columns[0], row), cofactor(m, 0, row));
  return sum;
}

// NaN for a singular matrix, which spreads to every entry of its inverse.
double reciprocal(Determinant d) { return ::fabs(d.value) > 1e-14 * d.terms ? 1 / d.value : widen(NAN); }

template <class Matrix>
Matrix finite_or_zero(const Matrix& m) {
  return is_finite(m) ? m : Matrix{{{}, {}, {}}};
}

Mat3x4 undoing(const Mat3x4& m, const Mat3& inverse_linear) {
  return to_mat3x4(inverse_linear, -(inverse_linear * translation_of(m)));
}

}  // namespace

Mat3 inverse(const Mat3& m) {
  const double scale = reciprocal(determinant_of(m));
  const auto at = [&](int column, int row) { return static_cast<float>(cofactor(m, row, column).value * scale); };
  const auto column = [&](int index) { return Vec3{at(index, 0), at(index, 1), at(index, 2)}; };
  return finite_or_zero(Mat3{{column(0), column(1), column(2)}});
}

Mat3x4 inverse(const Mat3x4& m) { return finite_or_zero(undoing(m, inverse(to_mat3(m)))); }

Mat4 inverse(const Mat4& m) {
  const double scale = reciprocal(determinant_of(m));
  const auto at = [&](int column, int row) { return static_cast<float>(cofactor(m, row, column).value * scale); };
  const auto column = [&](int index) { return Vec4{at(index, 0), at(index, 1), at(index, 2), at(index, 3)}; };
  return finite_or_zero(Mat4{{column(0), column(1), column(2), column(3)}});
}

Mat3x4 rigid_inverse(const Mat3x4& m) { return undoing(m, transpose(to_mat3(m))); }

Mat4 rigid_inverse(const Mat4& m) { return to_mat4(rigid_inverse(to_mat3x4(m))); }

Mat4 transpose(const Mat4& m) {
  const Vec4 a = m.columns[0], b = m.columns[1], c = m.columns[2], d = m.columns[3];
  return {{{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}, {a.w, b.w, c.w, d.w}}};
}

float determinant(const Mat4& m) { return static_cast<float>(determinant_of(m).value); }

// The transposed inverse times the determinant's size, which a flattening map still has.
Mat3 normal_matrix(const Mat3& m) {
  const Vec3 x = m.columns[0], y = m.columns[1], z = m.columns[2];
  return Mat3{{cross(y, z), cross(z, x), cross(x, y)}} * (determinant_of(m).value < 0 ? -1.0F : 1.0F);
}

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
