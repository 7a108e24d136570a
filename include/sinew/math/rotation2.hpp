#pragma once

#include "sinew/math/vector.hpp"

namespace sinew {

/// A counter-clockwise rotation in the plane. As an orientation, it is the direction that +X is turned to; unlike an
/// angle, that has one value for each heading and no seam to wrap around.
struct Rotation2 {
  float cos = 1, sin = 0;
};

inline namespace SINEW_INLINE_MATH {

inline Rotation2 to_rotation2(float angle) {
  const SinCos turn = sin_cos(angle);
  return {turn.cos, turn.sin};
}

/// The orientation that faces along `direction`, of any length. None for a zero vector.
inline Rotation2 to_rotation2(Vec2 direction) {
  const Vec2 unit = normalize(direction, Vec2{1, 0});
  return {unit.x, unit.y};
}

/// In [-pi, pi].
inline float to_angle(Rotation2 r) { return atan2(r.sin, r.cos); }
constexpr Vec2 to_direction(Rotation2 r) { return {r.cos, r.sin}; }

constexpr bool operator==(Rotation2 a, Rotation2 b) { return to_direction(a) == to_direction(b); }
constexpr bool is_finite(Rotation2 r) { return is_finite(to_direction(r)); }
constexpr Vec2 rotate(Rotation2 r, Vec2 v) { return {r.cos * v.x - r.sin * v.y, r.sin * v.x + r.cos * v.y}; }
constexpr Rotation2 inverse(Rotation2 r) { return {r.cos, -r.sin}; }
constexpr Rotation2 operator*(Rotation2 a, Rotation2 b) {
  const Vec2 turned = rotate(a, to_direction(b));
  return {turned.x, turned.y};
}

/// The shorter turn from one orientation to the other, in [-pi, pi].
inline float angle_between(Rotation2 from, Rotation2 to) { return to_angle(inverse(from) * to); }

/// Turns the short way at a constant rate.
inline Rotation2 slerp(Rotation2 from, Rotation2 to, float fraction) {
  return from * to_rotation2(angle_between(from, to) * fraction);
}

/// `r` after turning at `angular_velocity` radians a second for `dt` seconds.
inline Rotation2 integrate(Rotation2 r, float angular_velocity, float dt) {
  return to_rotation2(to_direction(to_rotation2(angular_velocity * dt) * r));
}

}  // namespace SINEW_INLINE_MATH
}  // namespace sinew
