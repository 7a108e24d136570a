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

// Trigonometry in radians that gives the same bits on every machine, within one unit in the last place. Angles are
// accurate up to a million radians. asin and acos clamp their argument to [-1, 1]. atan2 of two zeros is zero.
SinCos sin_cos(float angle);
float sin(float angle);
float cos(float angle);
float tan(float angle);
float asin(float sine);
float acos(float cosine);
float atan2(float y, float x);

/// The same direction as `angle`, in [-pi, pi].
float wrap_angle(float angle);

inline namespace SINEW_INLINE_MATH {

constexpr float min(float a, float b) { return a < b ? a : b; }
constexpr float max(float a, float b) { return a > b ? a : b; }
constexpr float clamp(float value, float low, float high) { return min(max(value, low), high); }
constexpr float lerp(float from, float to, float fraction) { return from + (to - from) * fraction; }
constexpr float square(float value) { return value * value; }
constexpr float radians(float degrees) { return degrees * (pi / 180); }
constexpr float degrees(float radians) { return radians * (180 / pi); }
inline float abs(float value) { return ::fabsf(value); }
inline float sqrt(float value) { return ::sqrtf(value); }
inline float floor(float value) { return ::floorf(value); }

/// Neither infinite nor NaN. Works under -ffast-math too.
constexpr bool is_finite(float value) { return (std::bit_cast<std::uint32_t>(value) & 0x7F800000) != 0x7F800000; }

}  // namespace SINEW_INLINE_MATH
}  // namespace sinew
