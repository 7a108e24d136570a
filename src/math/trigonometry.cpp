// Taylor series in double precision on a reduced range. They use only + - * / and sqrt, which IEEE 754 defines to the
// bit, so unlike a C library's functions they agree everywhere.
#include <array>
#include <cstddef>

#include "sinew/math/scalar.hpp"

namespace sinew {
namespace {

constexpr double half_turn = 3.14159265358979323846;
constexpr double quarter_turn = half_turn / 2;

// Coefficients are given from the highest power down.
template <std::size_t Count>
double polynomial(const std::array<double, Count>& coefficients, double x) {
  double sum = 0;
  for (const double coefficient : coefficients) sum = sum * x + coefficient;
  return sum;
}

struct Point {
  double x, y;
};

Point on_unit_circle(double angle) {
  constexpr std::array sine = {-1.0 / 39916800, 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1.0};
  constexpr std::array cosine = {-1.0 / 3628800, 1.0 / 40320, -1.0 / 720, 1.0 / 24, -1.0 / 2, 1.0};
  // The first part has few enough bits that its product with `quarters` is exact (Cody and Waite).
  constexpr double quarter_turn_high = 1.57079632673412561417;
  constexpr double quarter_turn_low = 6.07710050650619224932e-11;
  const auto near_zero = [&](double rest) -> Point {
    return {polynomial(cosine, rest * rest), rest * polynomial(sine, rest * rest)};
  };

  if (::fabs(angle) < 0.75) return near_zero(angle);
  if (::fabs(angle) > 1e9) angle = ::fmod(angle, 2 * half_turn);  // fmod is exact.
  const double quarters = ::floor(angle / quarter_turn + 0.5);
  const Point p = near_zero((angle - quarters * quarter_turn_high) - quarters * quarter_turn_low);
  const double quadrant = quarters - 4 * ::floor(quarters / 4);
  if (quadrant == 1) return {-p.y, p.x};
  if (quadrant == 2) return {-p.x, -p.y};
  if (quadrant == 3) return {p.y, -p.x};
  return p;
}

// For a slope in [0, 1]. Halving the angle twice brings it under 0.2, where the series converges quickly.
double arctangent(double slope) {
  constexpr std::array series = {1.0 / 13, -1.0 / 11, 1.0 / 9, -1.0 / 7, 1.0 / 5, -1.0 / 3, 1.0};
  for (int halving = 0; halving < 2; ++halving) slope /= 1 + ::sqrt(1 + slope * slope);
  return 4 * slope * polynomial(series, slope * slope);
}

double angle_of(Point p) {
  const double across = ::fabs(p.x), up = ::fabs(p.y);
  double angle = 0;
  if (across == up) {
    angle = up == 0 ? 0 : quarter_turn / 2;
  } else {
    angle = up < across ? arctangent(up / across) : quarter_turn - arctangent(across / up);
  }
  return ::copysign(p.x < 0 ? half_turn - angle : angle, p.y);
}

// The point of the unit circle's upper half with this x.
Point above(float x) {
  const auto clamped = static_cast<double>(x > 1 ? 1 : x < -1 ? -1 : x);
  return {clamped, ::sqrt((1 - clamped) * (1 + clamped))};
}

}  // namespace

SinCos sin_cos(float angle) {
  const Point p = on_unit_circle(static_cast<double>(angle));
  return {static_cast<float>(p.y), static_cast<float>(p.x)};
}

float detail::tangent(float angle) {
  const Point p = on_unit_circle(static_cast<double>(angle));
  return static_cast<float>(p.y / p.x);
}

float detail::arc_sine(float sine) {
  const Point p = above(sine);
  return static_cast<float>(angle_of({p.y, p.x}));
}

float detail::arc_cosine(float cosine) { return static_cast<float>(angle_of(above(cosine))); }

float detail::arc_tangent(float y, float x) {
  return static_cast<float>(angle_of({static_cast<double>(x), static_cast<double>(y)}));
}

float wrap_angle(float angle) {
  return abs(angle) <= pi ? angle : static_cast<float>(::remainder(static_cast<double>(angle), 2 * half_turn));
}

}  // namespace sinew
