#pragma once

#include "sinew/math/scalar.hpp"

namespace sinew {

struct Vec2 {
  float x = 0, y = 0;
};

/// A point or a direction; transform_point() and transform_direction() say which.
struct Vec3 {
  float x = 0, y = 0, z = 0;

  /// `axis` is 0, 1 or 2.
  constexpr float& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  constexpr const float& operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
};

struct Vec4 {
  float x = 0, y = 0, z = 0, w = 0;
};

inline constexpr Vec3 x_axis{1, 0, 0};
inline constexpr Vec3 y_axis{0, 1, 0};
inline constexpr Vec3 z_axis{0, 0, 1};

namespace detail {
inline namespace SINEW_INLINE_MATH {

/// What normalize() does for each size of vector.
template <class Vector>
Vector unit_or(Vector v, Vector fallback) {
  if (dot(v, v) > 1e38F) v = v * 0x1p-66F;  // Its square would overflow.
  return dot(v, v) > 1e-36F ? v * (1 / length(v)) : fallback;
}

}  // namespace SINEW_INLINE_MATH
}  // namespace detail

inline namespace SINEW_INLINE_MATH {

constexpr bool operator==(Vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; }
constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(Vec2 v, float s) { return {v.x * s, v.y * s}; }
constexpr Vec2 operator*(float s, Vec2 v) { return v * s; }
constexpr Vec2 operator/(Vec2 v, float s) { return {v.x / s, v.y / s}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
constexpr Vec2& operator*=(Vec2& v, float s) { return v = v * s; }
constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive when `b` lies counter-clockwise of `a`.
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
/// `v` turned a quarter turn counter-clockwise.
constexpr Vec2 perpendicular(Vec2 v) { return {-v.y, v.x}; }
constexpr float length_squared(Vec2 v) { return dot(v, v); }
inline float length(Vec2 v) { return sqrt(dot(v, v)); }
constexpr Vec2 lerp(Vec2 from, Vec2 to, float fraction) { return from + (to - from) * fraction; }
constexpr bool is_finite(Vec2 v) { return is_finite(v.x) && is_finite(v.y); }

constexpr bool operator==(Vec3 a, Vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
constexpr Vec3 operator-(Vec3 v) { return {-v.x, -v.y, -v.z}; }
constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
/// Component by component.
constexpr Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
constexpr Vec3 operator*(Vec3 v, float s) { return {v.x * s, v.y * s, v.z * s}; }
constexpr Vec3 operator*(float s, Vec3 v) { return v * s; }
constexpr Vec3 operator/(Vec3 v, float s) { return {v.x / s, v.y / s, v.z / s}; }
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }
constexpr Vec3& operator*=(Vec3& v, float s) { return v = v * s; }
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
constexpr float length_squared(Vec3 v) { return dot(v, v); }
inline float length(Vec3 v) { return sqrt(dot(v, v)); }
inline float distance(Vec3 a, Vec3 b) { return length(a - b); }
constexpr Vec3 min(Vec3 a, Vec3 b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
constexpr Vec3 max(Vec3 a, Vec3 b) { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }
inline Vec3 abs(Vec3 v) { return {abs(v.x), abs(v.y), abs(v.z)}; }
constexpr float min_component(Vec3 v) { return min(min(v.x, v.y), v.z); }
constexpr float max_component(Vec3 v) { return max(max(v.x, v.y), v.z); }
constexpr Vec3 lerp(Vec3 from, Vec3 to, float fraction) { return from + (to - from) * fraction; }
constexpr bool is_finite(Vec3 v) { return is_finite(v.x) && is_finite(v.y) && is_finite(v.z); }

constexpr bool operator==(Vec4 a, Vec4 b) { return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w; }
constexpr Vec4 operator-(Vec4 v) { return {-v.x, -v.y, -v.z, -v.w}; }
constexpr Vec4 operator+(Vec4 a, Vec4 b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
constexpr Vec4 operator-(Vec4 a, Vec4 b) { return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w}; }
constexpr Vec4 operator*(Vec4 v, float s) { return {v.x * s, v.y * s, v.z * s, v.w * s}; }
constexpr Vec4 operator*(float s, Vec4 v) { return v * s; }
constexpr Vec4 operator/(Vec4 v, float s) { return {v.x / s, v.y / s, v.z / s, v.w / s}; }
constexpr float dot(Vec4 a, Vec4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
inline float length(Vec4 v) { return sqrt(dot(v, v)); }
constexpr Vec4 lerp(Vec4 from, Vec4 to, float fraction) { return from + (to - from) * fraction; }
constexpr Vec3 xyz(Vec4 v) { return {v.x, v.y, v.z}; }
constexpr Vec4 to_vec4(Vec3 v, float w) { return {v.x, v.y, v.z, w}; }
constexpr bool is_finite(Vec4 v) { return is_finite(xyz(v)) && is_finite(v.w); }

// The unit vector along `v`, or `fallback` if `v` is NaN or too short to have a direction: under 1e-18.
inline Vec2 normalize(Vec2 v, Vec2 fallback = {}) { return detail::unit_or(v, fallback); }
inline Vec3 normalize(Vec3 v, Vec3 fallback = {}) { return detail::unit_or(v, fallback); }

/// Some unit vector at a right angle to `v`.
inline Vec3 perpendicular(Vec3 v) {
  return normalize(abs(v.x) > abs(v.z) ? Vec3{-v.y, v.x, 0} : Vec3{0, -v.z, v.y}, x_axis);
}

/// In [0, pi]. Neither vector need be of unit length; if one has no direction, the angle is zero.
inline float angle_between(Vec3 a, Vec3 b) {
  const Vec3 from = normalize(a), to = normalize(b);
  return atan2(length(cross(from, to)), dot(from, to));
}

}  // namespace SINEW_INLINE_MATH
}  // namespace sinew
