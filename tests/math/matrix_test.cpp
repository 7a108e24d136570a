#include "cases.hpp"
#include "reference.hpp"

namespace sinew::test {
namespace {

constexpr Mat3 zero3{{{}, {}, {}}};
constexpr Mat3x4 zero3x4{{{}, {}, {}}};
constexpr Mat4 zero4{{{}, {}, {}, {}}};

template <class Matrix>
Matrix invertible(const Matrix& m) {
  RC_PRE(std::abs(glm::determinant(exact(m))) > 0.05);
  return m;
}

template <class Matrix>
double size_of(const Matrix& m) {
  return apart(m, Matrix(0));
}

template <class Matrix>
void assert_inverts(const Matrix& m) {
  const auto expected = glm::inverse(exact(m));
  ASSERT_CLOSE(inverse(m), expected, rounding * size_of(expected));
}

template <class Matrix>
void assert_changes_basis(const Matrix& m, const Matrix& basis) {
  const auto back = glm::inverse(exact(basis));
  ASSERT_CLOSE(change_basis(m, basis), exact(basis) * exact(m) * back, 4 * rounding * size_of(back));
}

TEST(Matrix, StartsAsTheIdentity) {
  EXPECT_TRUE(exact(Mat3{}) == glm::dmat3(1));
  EXPECT_TRUE(exact(Mat3x4{}) == glm::dmat4(1));
  EXPECT_TRUE(exact(Mat4{}) == glm::dmat4(1));
}

TEST(Matrix, LinearAlgebraAgreesWithGlm) {
  for_all([] {
    const Mat3 a = any_mat3(), b = any_mat3();
    const Vec3 u = any_vec3(), v = any_vec3();
    ASSERT_CLOSE(a + b, exact(a) + exact(b), rounding);
    ASSERT_CLOSE(a - b, exact(a) - exact(b), rounding);
    ASSERT_CLOSE(a * v.x, exact(a) * exact(v.x), rounding);
    ASSERT_CLOSE(a * v, exact(a) * exact(v), rounding);
    ASSERT_CLOSE(a * b, exact(a) * exact(b), rounding);
    ASSERT_CLOSE(transpose(a), glm::transpose(exact(a)), 0);
    ASSERT_CLOSE(determinant(a), glm::determinant(exact(a)), rounding);
    ASSERT_CLOSE(diagonal(u) * v, exact(u) * exact(v), rounding);
    ASSERT_CLOSE(cross_matrix(u) * v, glm::cross(exact(u), exact(v)), rounding);
  });
}

TEST(Matrix, AffineAlgebraAgreesWithGlm) {
  for_all([] {
    const Mat3x4 a = any_mat3x4(), b = any_mat3x4();
    const Vec3 v = any_vec3();
    ASSERT_CLOSE(a * b, exact(a) * exact(b), rounding);
    ASSERT_CLOSE(transform_point(a, v), image_of_point(exact(a), v), rounding);
    ASSERT_CLOSE(transform_direction(a, v), image_of_direction(exact(a), v), rounding);
  });
}

TEST(Matrix, ProjectiveAlgebraAgreesWithGlm) {
  for_all([] {
    const Mat4 a = any_mat4(), b = any_mat4();
    const Vec4 v = any_vec4();
    ASSERT_CLOSE(a * v, exact(a) * exact(v), rounding);
    ASSERT_CLOSE(a * b, exact(a) * exact(b), rounding);
    ASSERT_CLOSE(transpose(a), glm::transpose(exact(a)), 0);
    ASSERT_CLOSE(determinant(a), glm::determinant(exact(a)), rounding);
    ASSERT_CLOSE(transform_direction(a, xyz(v)), image_of_direction(exact(a), xyz(v)), rounding);
    const glm::dvec4 image = exact(a) * exact(to_vec4(xyz(v), 1));
    RC_PRE(std::abs(image.w) > 0.3);
    ASSERT_CLOSE(transform_point(a, xyz(v)), glm::dvec3(image) / image.w, 10 * rounding);
  });
}

TEST(Matrix, ConvertsAmongItsSizes) {
  for_all([] {
    const Mat3 linear = any_mat3();
    const Vec3 offset = any_vec3();
    const glm::dmat4 expected = glm::translate(glm::dmat4(1), exact(offset)) * glm::dmat4(exact(linear));
    const Mat3x4 affine = to_mat3x4(linear, offset);
    const Mat4 full = to_mat4(linear, offset);
    ASSERT_CLOSE(affine, expected, 0);
    ASSERT_CLOSE(full, expected, 0);
    RC_ASSERT(to_mat4(affine) == full && to_mat3x4(full) == affine);
    RC_ASSERT(to_mat3(affine) == linear && to_mat3(full) == linear && translation_of(affine) == offset);
  });
}

TEST(Matrix, ConvertsToAndFromRotations) {
  for_all([] {
    const Quat q = any_rotation();
    const AxisAngle turn{any_direction(), any_angle()};
    ASSERT_CLOSE(to_mat3(q), glm::mat3_cast(exact(q)), rounding);
    ASSERT_CLOSE(to_quat(to_mat3(q)), exact(q), rounding);
    ASSERT_CLOSE(to_mat3(turn), glm::mat3_cast(exact(turn)), rounding);
    ASSERT_CLOSE(to_axis_angle(to_mat3(turn)), exact(turn), rounding);
  });
}

TEST(Matrix, InvertsAtAnyScale) {
  for_all([] { assert_inverts(invertible(any_mat3()) * any_magnitude(-30, 30)); });
  for_all([] { assert_inverts(to_mat3x4(invertible(any_mat3()) * any_magnitude(-30, 30), any_vec3())); });
  for_all([] {
    Mat4 m = invertible(any_mat4());
    const float scale = any_magnitude(-30, 30);
    for (Vec4& column : m.columns) column = column * scale;
    assert_inverts(m);
  });
}

TEST(Matrix, InvertsWhenNearlyFlat) {
  for_all([] { assert_inverts(to_mat3(any_rotation()) * diagonal({1, any_magnitude(-20, 0), any_magnitude(0, 9)})); });
}

TEST(Matrix, HasAZeroInverseWhenSingular) {
  for_all([] {
    Mat4 m = any_mat4();
    const int column = any_index(3);
    m.columns[column] = m.columns[(column + 1) % 3] * static_cast<float>(any_index(5) - 2);
    RC_ASSERT(inverse(m) == zero4);
    RC_ASSERT(inverse(to_mat3x4(m)) == zero3x4);
    RC_ASSERT(inverse(to_mat3(m)) == zero3);
  });
  for (const float bad : {NAN, INFINITY, 1e-44F}) {
    EXPECT_TRUE(inverse(diagonal({1, bad, 1})) == zero3);
    EXPECT_TRUE(inverse(to_mat4(diagonal({1, bad, 1}))) == zero4);
  }
  EXPECT_TRUE(inverse(to_mat3x4(Mat3{}, {0, NAN, 0})) == zero3x4);
}

TEST(Matrix, InvertsRigidMotion) {
  for_all([] {
    const RigidTransform motion = any_rigid_transform();
    ASSERT_CLOSE(rigid_inverse(to_mat3x4(motion)), glm::inverse(exact(motion)), 2 * rounding);
    ASSERT_CLOSE(rigid_inverse(to_mat4(motion)), glm::inverse(exact(motion)), 2 * rounding);
  });
}

TEST(Matrix, KeepsNormalsPointingOut) {
  for_all([] {
    const Mat3 m = invertible(any_mat3()) * any_magnitude(-16, 16);
    const Vec3 normal = any_direction();
    const glm::dvec3 expected = glm::normalize(glm::transpose(glm::inverse(exact(m))) * exact(normal));
    ASSERT_CLOSE(0.0, glm::distance(glm::normalize(exact(normal_matrix(m) * normal)), expected), 20 * rounding);
  });
  EXPECT_TRUE(normalize(normal_matrix(diagonal({2, 0, 2})) * Vec3{1, 1, 1}) == y_axis);
}

TEST(Matrix, ChangesBasis) {
  for_all([] { assert_changes_basis(any_mat3(), invertible(any_mat3())); });
  for_all([] { assert_changes_basis(any_mat3x4(), invertible(any_mat3x4())); });
  for_all([] { assert_changes_basis(any_mat4(), invertible(any_mat4())); });
  for_all([] {
    const Quat q = any_rotation();
    const Mat3 basis = to_mat3(any_rotation()) * diagonal({1, 1, any_sign()});
    const glm::dmat3 expected = exact(basis) * glm::mat3_cast(exact(q)) * glm::inverse(exact(basis));
    ASSERT_CLOSE(change_basis(q, basis), glm::quat_cast(expected), 2 * rounding);
  });
}

}  // namespace
}  // namespace sinew::test
