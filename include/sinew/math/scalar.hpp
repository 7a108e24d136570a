#pragma once

#include <math.h>  // NOLINT(modernize-deprecated-headers): sqrtf itself, not the inline std::sqrt.

#include <bit>
#include <cstdint>

// The library's copies of inline functions have other names than the user's, so the linker can never hand a step a
// copy that was compiled with other floating-point flags. For the same reason the math types have no member functions
// that compute, and the library uses the functions below in place of std::min, std::sqrt and their kin.
#ifdef SINEW_INSIDE_LIBRARY
#define SINEW_INLINE_MATH library_math
#else
#define SINEW_INLINE_MATH user_math
#endif

namespace sinew {

inline constexpr float pi = 3.14159265358979323846F;

struct SinCos {
  float sin = 0;
  float cos = 1;
};

/// Gives the same bits on every machine, within one unit in the last place, for angles up to a million radians.
SinCos sin_cos(float angle);

/// The same direction as `angle`, in [-pi, pi].
float wrap_angle(float angle);

/// For the headers' own use, and no part of the API.
namespace detail {
float tangent(float angle);
float arc_sine(float sine);
float arc_cosine(float cosine);
float arc_tangent(float y, float x);
}  // namespace detail

inline namespace SINEW_INLINE_MATH {

constexpr float min(float a, float b) { return a < b ? a : b; }
constexpr float max(float a, float b) { return a > b ? a : b; }
constexpr float clamp(float value, float low, float high) { return min(max(value, low), high); }
constexpr float square(float value) { return value * value; }
constexpr float radians(float degrees) { return degrees * (pi / 180); }
constexpr float degrees(float radians) { return radians * (180 / pi); }

// The C library has these names too. As templates they yield to it under `using namespace sinew`, where they would
// otherwise be ambiguous: so write `sinew::sin` to get the same bits everywhere. The trigonometry is as exact as
// sin_cos(). asin and acos clamp their argument to [-1, 1]. atan2 of two zeros is zero.
// clang-format off
template <class = void> inline float sin(float angle) { return sin_cos(angle).sin; }
template <class = void> inline float cos(float angle) { return sin_cos(angle).cos; }
template <class = void> inline float tan(float angle) { return detail::tangent(angle); }
template <class = void> inline float asin(float sine) { return detail::arc_sine(sine); }
template <class = void> inline float acos(float cosine) { return detail::arc_cosine(cosine); }
template <class = void> inline float atan2(float y, float x) { return detail::arc_tangent(y, x); }
template <class = void> inline float abs(float value) { return ::fabsf(value); }
template <class = void> inline float sqrt(float value) { return ::sqrtf(value); }
template <class = void> inline float floor(float value) { return ::floorf(value); }
template <class = void>
constexpr float lerp(float from, float to, float fraction) { return from + (to - from) * fraction; }
// clang-format on

/// Neither infinite nor NaN. Works under -ffast-math too.
constexpr bool is_finite(float value) { return (std::bit_cast<std::uint32_t>(value) & 0x7F800000) != 0x7F800000; }

}  // namespace SINEW_INLINE_MATH
}  // namespace sinew
