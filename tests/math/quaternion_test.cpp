#include "cases.hpp"
#include "reference.hpp"

namespace sinew::test {
namespace {

// Mostly very near to none or to a half turn, where the usual formulas lose their digits.
AxisAngle any_awkward_turn() {
  const float offset = 3 * any_magnitude(-9, 0);
  return {any_direction(), any_index(2) == 0 ? offset : pi - offset};
}

TEST(Quaternion, AlgebraAgreesWithGlm) {
  for_all([] {
    const Quat a = any_rotation(), b = any_rotation();
    const Vec3 v = any_vec3();
    ASSERT_CLOSE(a * b, exact(a) * exact(b), rounding);
    RC_ASSERT(glm::dot(exact(a * b), exact(a) * exact(b)) > 0);
    ASSERT_CLOSE(inverse(a), glm::inverse(exact(a)), rounding);
    ASSERT_CLOSE(dot(a, b), glm::dot(exact(a), exact(b)), rounding);
    ASSERT_CLOSE(rotate(a, v), exact(a) * exact(v), rounding);
    RC_ASSERT(to_vec4(-a) == -to_vec4(xyz(a), a.w));
  });
}

TEST(Quaternion, NormalisesFromAnyLength) {
  for_all([] {
    const Vec4 v = to_vec4(any_rotation()) * any_magnitude(-44, 38);
    const Quat scaled{v.x, v.y, v.z, v.w};
    ASSERT_CLOSE(to_vec4(normalize(scaled)), glm::normalize(exact(v)), rounding);
    RC_ASSERT(to_quat(v) == normalize(scaled));
  });
  EXPECT_TRUE(normalize(Quat{0, 0, 0, 0}) == Quat{});
  EXPECT_TRUE(normalize(Quat{0, NAN, 0, 1}) == Quat{});
}

TEST(Quaternion, BlendsTheShortWay) {
  for_all([] {
    const Quat from = any_rotation();
    const Quat turned = from * to_quat(any_awkward_turn());
    const Quat to = any_sign() < 0 ? -turned : turned;
    const double fraction = any_fraction(), cosine = glm::dot(exact(from), exact(to));
    RC_PRE(std::abs(cosine) > 1e-6);  // Otherwise both ways are as short.
    const glm::dquat a = glm::normalize(exact(from)), b = glm::normalize(cosine < 0 ? -exact(to) : exact(to));
    ASSERT_CLOSE(slerp(from, to, static_cast<float>(fraction)), glm::slerp(a, b, fraction), rounding);
    ASSERT_CLOSE(nlerp(from, to, static_cast<float>(fraction)), glm::normalize(glm::lerp(a, b, fraction)), rounding);
  });
}

TEST(Quaternion, BlendsAtAConstantRateAcrossAHalfTurn) {
  for_all([] {
    const Quat from = any_rotation(), to = from * to_quat(AxisAngle{any_direction(), pi});
    const float fraction = any_fraction();
    ASSERT_CLOSE(angle_between(from, slerp(from, to, fraction)), pi * fraction, 2 * rounding);
    ASSERT_CLOSE(angle_between(slerp(from, to, fraction), to), pi * (1 - fraction), 2 * rounding);
    ASSERT_CLOSE(length(to_vec4(nlerp(from, to, fraction))), 1.0, rounding);
  });
}

TEST(Quaternion, ConvertsToAndFromAxisAndAngle) {
  for_all([] {
    const AxisAngle turn{any_direction(), any_float(-20, 20)};
    const Quat q = to_quat(turn);
    ASSERT_CLOSE(q, exact(turn), rounding);
    ASSERT_CLOSE(from_rotation_vector(turn.axis * turn.angle), exact(turn), 5 * rounding);
    const AxisAngle back = to_axis_angle(q);
    ASSERT_CLOSE(back, exact(turn), rounding);
    ASSERT_CLOSE(length(back.axis), 1.0, rounding);
    RC_ASSERT(back.angle >= 0 && back.angle <= pi);
  });
}

TEST(Quaternion, KeepsTheDigitsOfASmallAngle) {
  for_all([] {
    const Vec3 turn = any_direction() * 3 * any_magnitude(-15, 0);
    const Quat q = from_rotation_vector(turn);
    ASSERT_CLOSE(to_rotation_vector(q), exact(turn), rounding * length(turn));
    ASSERT_CLOSE(to_rotation_vector(-q), exact(turn), rounding * length(turn));
  });
  EXPECT_TRUE(from_rotation_vector({}) == Quat{});
  EXPECT_TRUE(to_rotation_vector({}) == Vec3{});
}

TEST(Quaternion, MeasuresTheAngleBetweenOrientations) {
  for_all([] {
    const Quat from = any_rotation();
    const AxisAngle turn = any_awkward_turn();
    ASSERT_CLOSE(angle_between(from, to_quat(turn) * from), turn.angle, rounding);
    ASSERT_CLOSE(angle_between(-from, to_quat(turn) * from), turn.angle, rounding);
  });
}

TEST(Quaternion, FindsTheShortestArcEvenBetweenOpposites) {
  for_all([] {
    const Vec3 along = any_direction(), from = along * any_magnitude(-10, 25);
    const Vec3 to = (along * any_sign() + any_vec3() * 0.5F * any_magnitude(-9, 1)) * any_magnitude(-10, 25);
    RC_PRE(glm::length(exact(to)) > 1e-17);
    const glm::dvec3 a = glm::normalize(exact(from)), b = glm::normalize(exact(to));
    const Quat arc = rotation_between(from, to);
    ASSERT_CLOSE(length(to_vec4(arc)), 1.0, rounding);
    ASSERT_CLOSE(0.0, glm::distance(glm::normalize(exact(arc)) * a, b), rounding);
    ASSERT_CLOSE(abs(arc.w), glm::length(a + b) / 2, rounding);  // The cosine of half the angle.
  });
  EXPECT_TRUE(rotation_between({}, y_axis) == Quat{});
  EXPECT_TRUE(rotation_between(y_axis, {}) == Quat{});
}

TEST(Quaternion, SplitsIntoSwingAndTwist) {
  for_all([] {
    const Vec3 axis = any_direction();
    const Vec3 across = rotate(to_quat(AxisAngle{axis, any_angle()}), perpendicular(axis));
    const AxisAngle swing{across, any_awkward_turn().angle}, twist{axis, any_angle()};
    const Quat q = to_quat(swing) * to_quat(twist);
    const SwingTwist parts = to_swing_twist(q, axis);
    ASSERT_CLOSE(q, exact(parts.swing) * exact(parts.twist), rounding);
    ASSERT_CLOSE(length(to_vec4(parts.twist)), 1.0, rounding);
    ASSERT_CLOSE(length(cross(xyz(parts.twist), axis)), 0.0, rounding);
    ASSERT_CLOSE(dot(xyz(parts.swing), axis), 0.0, 1.5 * rounding);
    // The nearer the swing is to a half turn, the less of the twist is left in `q`.
    ASSERT_CLOSE(parts.twist, exact(twist), 2 * rounding / std::abs(exact(swing).w));
  });
  EXPECT_TRUE(to_swing_twist({1, 0, 0, 0}, y_axis).twist == Quat{});
}

TEST(Quaternion, IntegratesExactlyAboutWorldAxes) {
  for_all([] {
    const Quat q = any_rotation();
    const Vec3 axis = any_direction();
    const float speed = any_float(-100, 100), dt = any_magnitude(-6, 0);
    const glm::dquat turn = glm::angleAxis(exact(speed) * dt, glm::normalize(exact(axis)));
    ASSERT_CLOSE(integrate(q, axis * speed, dt), turn * exact(q), rounding * (1 + abs(speed * dt)));
    ASSERT_CLOSE(integrate(q, axis * speed, 0), exact(q), rounding);
  });
}

TEST(Quaternion, IntegratesWithoutDrift) {
  const Vec3 spin{3, -4, 12};
  constexpr int steps = 100000;
  Quat q;
  for (int step = 0; step < steps; ++step) q = integrate(q, spin, 1.0F / 256);
  EXPECT_NEAR(length(to_vec4(q)), 1, rounding);
  EXPECT_LT(apart(exact(q), glm::angleAxis(13.0 / 256 * steps, exact(spin) / 13.0)), 1e-3);
}

}  // namespace
}  // namespace sinew::test
