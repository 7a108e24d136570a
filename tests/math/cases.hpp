// Random input for the properties. Each call draws from the property that is running, and shrinks with it.
#pragma once

#include <cmath>
#include <functional>

#include "sinew/math/transform.hpp"
#include "support/properties.hpp"

namespace sinew::test {

/// check_property(), compiled once for the whole suite.
inline void for_all(const std::function<void()>& property) { check_property(property); }

/// From 0 to `count` - 1.
inline int any_index(int count) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, count)); }

/// One time in four it is an end or the middle, which makes for axes, half turns and ties.
inline float any_float(float low, float high) {
  constexpr int steps = 1 << 28;
  const int draw = any_index(steps + steps / 3);
  const double fraction = draw < steps ? static_cast<double>(draw) / steps : (draw % 3) / 2.0;
  return static_cast<float>(low + (static_cast<double>(high) - low) * fraction);
}

/// Between two powers of ten, evenly over the exponents.
inline float any_magnitude(float low_power, float high_power) {
  return std::pow(10.0F, any_float(low_power, high_power));
}

inline float any_sign() { return any_index(2) == 0 ? 1.0F : -1.0F; }
inline float any_angle() { return any_float(-pi, pi); }
inline float any_fraction() { return any_float(0, 1); }
inline Vec2 any_vec2() { return {any_float(-1, 1), any_float(-1, 1)}; }
inline Vec3 any_vec3() { return {any_float(-1, 1), any_float(-1, 1), any_float(-1, 1)}; }
inline Vec4 any_vec4() { return {any_float(-1, 1), any_float(-1, 1), any_float(-1, 1), any_float(-1, 1)}; }

inline Vec3 any_direction() {
  const Vec3 v = any_vec3();
  RC_PRE(length(v) > 0.01F);
  return v / length(v);
}

inline Quat any_rotation() {
  const Vec4 v = any_vec4();
  RC_PRE(length(v) > 0.01F);
  const Vec4 unit = v / length(v);
  return {unit.x, unit.y, unit.z, unit.w};
}

inline Mat3 any_mat3() { return {{any_vec3(), any_vec3(), any_vec3()}}; }
inline Mat3x4 any_mat3x4() { return {{any_vec4(), any_vec4(), any_vec4()}}; }
inline Mat4 any_mat4() { return {{any_vec4(), any_vec4(), any_vec4(), any_vec4()}}; }
inline RigidTransform any_rigid_transform() { return {any_vec3(), any_rotation()}; }

/// Each axis is scaled by 0.5 to 2, and may be mirrored.
inline Transform any_transform() {
  const auto scale = [] { return any_float(0.5F, 2) * any_sign(); };
  return {any_vec3(), any_rotation(), {scale(), scale(), scale()}};
}

}  // namespace sinew::test
