#include "cases.hpp"
#include "reference.hpp"
#include "sinew/math/rotation2.hpp"

namespace sinew::test {
namespace {

template <class Vector>
void assert_arithmetic(Vector a, Vector b) {
  const float s = any_float(0.5F, 2) * any_sign(), fraction = any_fraction();
  ASSERT_CLOSE(-a, -exact(a), 0);
  ASSERT_CLOSE(a + b, exact(a) + exact(b), rounding);
  ASSERT_CLOSE(a - b, exact(a) - exact(b), rounding);
  ASSERT_CLOSE(a * s, exact(a) * exact(s), rounding);
  ASSERT_CLOSE(s * a, exact(a) * exact(s), rounding);
  ASSERT_CLOSE(a / s, exact(a) / exact(s), rounding);
  ASSERT_CLOSE(dot(a, b), glm::dot(exact(a), exact(b)), rounding);
  ASSERT_CLOSE(length(a), glm::length(exact(a)), rounding);
  ASSERT_CLOSE(lerp(a, b, fraction), glm::mix(exact(a), exact(b), exact(fraction)), rounding);
  if constexpr (!std::is_same_v<Vector, Vec4>) {
    ASSERT_CLOSE(length_squared(a), glm::dot(exact(a), exact(a)), rounding);
    Vector changed = a;
    RC_ASSERT(((changed += b) *= s) == (a + b) * s);
    RC_ASSERT((changed -= b) == (a + b) * s - b);
  }
}

TEST(Vector, ArithmeticAgreesWithGlm) {
  for_all([] { assert_arithmetic(any_vec2(), any_vec2()); });
  for_all([] { assert_arithmetic(any_vec3(), any_vec3()); });
  for_all([] { assert_arithmetic(any_vec4(), any_vec4()); });
}

TEST(Vector, ProductsAndComponentsAgreeWithGlm) {
  for_all([] {
    Vec3 a = any_vec3();
    const Vec3 b = any_vec3();
    const glm::dvec3 p = exact(a), q = exact(b);
    ASSERT_CLOSE(a * b, p * q, rounding);
    ASSERT_CLOSE(cross(a, b), glm::cross(p, q), rounding);
    ASSERT_CLOSE(cross(Vec2{a.x, a.y}, Vec2{b.x, b.y}), glm::cross(p, q).z, rounding);
    ASSERT_CLOSE(perpendicular(Vec2{a.x, a.y}), glm::dvec2(glm::cross(exact(z_axis), p)), 0);
    ASSERT_CLOSE(distance(a, b), glm::distance(p, q), rounding);
    ASSERT_CLOSE(min(a, b), glm::min(p, q), 0);
    ASSERT_CLOSE(max(a, b), glm::max(p, q), 0);
    ASSERT_CLOSE(abs(a), glm::abs(p), 0);
    ASSERT_CLOSE(min_component(a), std::min({p.x, p.y, p.z}), 0);
    ASSERT_CLOSE(max_component(a), std::max({p.x, p.y, p.z}), 0);
    ASSERT_CLOSE(to_vec4(a, b.x), glm::dvec4(p, q.x), 0);
    ASSERT_CLOSE(xyz(to_vec4(a, 1)), p, 0);
    for (int axis = 0; axis < 3; ++axis) RC_ASSERT(a[axis] == p[axis] && b[axis] == q[axis]);
  });
}

TEST(Vector, HasADirectionAtAnyLength) {
  for_all([] {
    const Vec3 v = any_direction() * any_magnitude(-17, 38);
    ASSERT_CLOSE(normalize(v), glm::normalize(exact(v)), rounding);
    ASSERT_CLOSE(length(perpendicular(v)), 1.0, rounding);
    ASSERT_CLOSE(0.0, glm::dot(exact(perpendicular(v)), glm::normalize(exact(v))), rounding);
    const Vec2 flat = to_direction(to_rotation2(any_angle())) * any_magnitude(-17, 38);
    ASSERT_CLOSE(normalize(flat), glm::normalize(exact(flat)), rounding);
  });
}

TEST(Vector, FallsBackWhenItHasNoDirection) {
  for (const float x : {0.0F, 1e-19F, -1e-44F, NAN}) {
    EXPECT_TRUE(normalize(Vec3{x, 0, 0}) == Vec3{});
    EXPECT_TRUE(normalize(Vec3{x, 0, 0}, y_axis) == y_axis);
    EXPECT_TRUE((normalize(Vec2{0, x}, Vec2{1, 0}) == Vec2{1, 0}));
    EXPECT_TRUE(to_rotation2(Vec2{0, x}) == Rotation2{});
    EXPECT_EQ(length(perpendicular(Vec3{x, x, x})), 1);
    EXPECT_EQ(angle_between(Vec3{x, 0, 0}, Vec3{-1, -1, -1}), 0);
  }
}

TEST(Vector, AngleBetweenHoldsAtAnyLengthAndNearTheEnds) {
  for_all([] {
    const Vec3 along = any_direction();
    const Vec3 a = along * any_magnitude(-15, 30);
    const Vec3 b = (along * any_sign() + any_direction() * 0.9F * any_magnitude(-7, 2)) * any_magnitude(-15, 30);
    const glm::dvec3 p = glm::normalize(exact(a)), q = glm::normalize(exact(b));
    RC_PRE(glm::length(exact(b)) > 1e-17);
    ASSERT_CLOSE(angle_between(a, b), 2 * std::atan2(glm::length(p - q), glm::length(p + q)), rounding);
  });
}

glm::dvec2 heading(double angle) { return {std::cos(angle), std::sin(angle)}; }

TEST(Rotation2, AddsAngles) {
  for_all([] {
    const float a = any_angle(), b = any_angle();
    const Vec2 v = any_vec2();
    const Rotation2 r = to_rotation2(a);
    ASSERT_CLOSE(to_direction(r), heading(a), rounding);
    ASSERT_CLOSE(to_direction(inverse(r)), heading(-a), rounding);
    ASSERT_CLOSE(to_direction(r * to_rotation2(b)), heading(exact(a) + b), rounding);
    ASSERT_CLOSE(to_direction(to_rotation2(to_direction(r) * any_magnitude(-15, 30))), heading(a), rounding);
    ASSERT_CLOSE(std::remainder(exact(to_angle(r)) - a, 2 * glm::pi<double>()), 0.0, rounding);
    RC_ASSERT(abs(to_angle(r)) <= pi);
    ASSERT_CLOSE(rotate(r, v), glm::dvec2(exact(AxisAngle{z_axis, a}) * glm::dvec3(exact(v), 0)), rounding);
  });
}

TEST(Rotation2, TurnsTheShortWayAcrossTheSeam) {
  for_all([] {
    const float start = any_angle(), turn = any_float(-3.14F, 3.14F), fraction = any_fraction();
    const Rotation2 from = to_rotation2(start), to = to_rotation2(start + turn);
    ASSERT_CLOSE(angle_between(from, to), turn, rounding);
    ASSERT_CLOSE(to_direction(slerp(from, to, fraction)), heading(start + exact(turn) * fraction), rounding);
  });
}

TEST(Rotation2, IntegratesWithoutDrift) {
  Rotation2 r;
  constexpr int steps = 100000;
  for (int step = 0; step < steps; ++step) r = integrate(r, -2.5F, 1.0F / 64);
  EXPECT_NEAR(length(to_direction(r)), 1, rounding);
  EXPECT_LT(apart(exact(to_direction(r)), heading(-2.5 / 64 * steps)), 1e-3);
}

}  // namespace
}  // namespace sinew::test
