#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

#include "cases.hpp"
#include "reference.hpp"
#include "sinew/math/rotation2.hpp"

namespace sinew::test {
namespace {

// How far `actual` is from `expected`, in units in the last place of a float of that size.
double ulps(float actual, double expected) {
  return std::abs(actual - expected) / std::ldexp(1.0, std::max(std::ilogb(expected), -126) - 23);
}

// Calls `body` with floats of both signs and every exponent up to `limit`, a prime number of steps apart.
template <class Body>
void sweep_floats(float limit, const Body& body) {
  for (auto bits = std::bit_cast<std::int32_t>(limit); bits > 0 && !testing::Test::HasFailure(); bits -= 2003) {
    body(std::bit_cast<float>(bits));
    body(-std::bit_cast<float>(bits));
  }
}

void expect_circular_functions_exact(float angle) {
  EXPECT_LE(ulps(sin(angle), std::sin(exact(angle))), 1) << angle;
  EXPECT_LE(ulps(cos(angle), std::cos(exact(angle))), 1) << angle;
  EXPECT_LE(ulps(tan(angle), std::tan(exact(angle))), 1) << angle;
}

TEST(Trigonometry, IsWithinOneUlpUpToAMillionRadians) { sweep_floats(1e6F, expect_circular_functions_exact); }

TEST(Trigonometry, IsWithinOneUlpAtEveryQuarterTurn) {
  // Where reducing the angle cancels the most digits.
  for (int quarters = 1; quarters * std::numbers::pi / 2 < 1e6 && !HasFailure(); ++quarters) {
    expect_circular_functions_exact(static_cast<float>(quarters * std::numbers::pi / 2));
  }
}

TEST(Trigonometry, InverseFunctionsAreWithinOneUlp) {
  sweep_floats(1, [](float value) {
    EXPECT_LE(ulps(asin(value), std::asin(exact(value))), 1) << value;
    EXPECT_LE(ulps(acos(value), std::acos(exact(value))), 1) << value;
  });
  sweep_floats(std::numeric_limits<float>::max(), [](float value) {
    EXPECT_LE(ulps(atan2(value, 1.5F), std::atan2(exact(value), 1.5)), 1) << value;
    EXPECT_LE(ulps(atan2(-0.7F, value), std::atan2(exact(-0.7F), exact(value))), 1) << value;
  });
  for_all([] {
    const Vec2 v = any_vec2() * any_magnitude(-37, 37);
    RC_PRE(v != Vec2{});
    RC_ASSERT(ulps(atan2(v.y, v.x), std::atan2(exact(v.y), exact(v.x))) <= 1);
  });
}

TEST(Trigonometry, StaysOnTheCircleForAnyAngle) {
  for_all([] {
    const float angle = any_sign() * any_magnitude(-3, 38);
    const SinCos turn = sin_cos(angle);
    RC_ASSERT(turn.sin == sin(angle) && turn.cos == cos(angle));
    ASSERT_CLOSE(std::hypot(turn.sin, turn.cos), 1.0, 2e-7);
    RC_ASSERT(abs(wrap_angle(angle)) <= pi);
  });
}

TEST(Trigonometry, HandlesTheEdgesOfItsDomain) {
  EXPECT_EQ(asin(1.5F), pi / 2);
  EXPECT_EQ(asin(-INFINITY), -pi / 2);
  EXPECT_EQ(acos(1.0000001F), 0);
  EXPECT_EQ(acos(-7.0F), pi);
  EXPECT_EQ(atan2(0.0F, 0.0F), 0);
  EXPECT_EQ(atan2(0.0F, -0.0F), 0);
  EXPECT_EQ(atan2(-0.0F, -1.0F), -pi);
  EXPECT_EQ(atan2(INFINITY, INFINITY), pi / 4);
  EXPECT_EQ(atan2(1.0F, -INFINITY), pi);
  EXPECT_TRUE(std::signbit(sin(-0.0F)));
  for (const float result : {sin(NAN), cos(INFINITY), tan(-INFINITY), asin(NAN), acos(NAN), atan2(NAN, 1.0F),
                             atan2(1.0F, NAN), wrap_angle(NAN), wrap_angle(INFINITY)}) {
    EXPECT_TRUE(std::isnan(result));
  }
}

TEST(Trigonometry, WrappingKeepsTheDirection) {
  for_all([] {
    const float angle = any_sign() * any_magnitude(-1, 6), wrapped = wrap_angle(angle);
    ASSERT_CLOSE(std::sin(exact(wrapped)), std::sin(exact(angle)), 2e-7);
    ASSERT_CLOSE(std::cos(exact(wrapped)), std::cos(exact(angle)), 2e-7);
    RC_ASSERT(abs(angle) > pi || wrapped == angle);
  });
}

TEST(Scalar, AgreesWithGlm) {
  for_all([] {
    const float a = any_float(-3, 3), b = any_float(-3, 3), fraction = any_fraction();
    ASSERT_CLOSE(min(a, b), glm::min(exact(a), exact(b)), 0);
    ASSERT_CLOSE(max(a, b), glm::max(exact(a), exact(b)), 0);
    ASSERT_CLOSE(clamp(a, -1.0F, 2.0F), glm::clamp(exact(a), -1.0, 2.0), 0);
    ASSERT_CLOSE(abs(a), glm::abs(exact(a)), 0);
    ASSERT_CLOSE(floor(a), glm::floor(exact(a)), 0);
    ASSERT_CLOSE(sqrt(abs(a)), glm::sqrt(glm::abs(exact(a))), rounding);
    ASSERT_CLOSE(square(a), exact(a) * a, rounding);
    ASSERT_CLOSE(lerp(a, b, fraction), glm::mix(exact(a), exact(b), exact(fraction)), rounding);
    ASSERT_CLOSE(radians(a), glm::radians(exact(a)), 0.01 * rounding);
    ASSERT_CLOSE(degrees(a), glm::degrees(exact(a)), 60 * rounding);
  });
}

// Whether is_finite() passes zeros, the largest floats and denormals, and notices a bad float in each place.
template <class T>
void expect_every_float_checked() {
  using Floats = std::array<float, sizeof(T) / sizeof(std::uint32_t)>;
  for (std::size_t place = 0; place < Floats().size(); ++place) {
    for (const float value : {0.0F, -std::numeric_limits<float>::max(), 1e-44F, NAN, INFINITY, -INFINITY}) {
      Floats floats{};
      floats[place] = value;
      EXPECT_EQ(is_finite(std::bit_cast<T>(floats)), std::isfinite(value)) << sizeof(T) << " bytes, " << place;
      EXPECT_EQ(std::bit_cast<T>(floats) == std::bit_cast<T>(Floats{}), value == 0) << sizeof(T) << " bytes, " << place;
    }
  }
}

template <class... Types>
void expect_every_float_checked_in() {
  (expect_every_float_checked<Types>(), ...);
}

TEST(Scalar, FinitenessAndEqualityLookAtEveryComponent) {
  expect_every_float_checked_in<float, Vec2, Vec3, Vec4, Rotation2, Quat, Mat3, Mat3x4, Mat4, RigidTransform,
                                Transform>();
}

}  // namespace
}  // namespace sinew::test
