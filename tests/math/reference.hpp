// The independent answer: GLM, in double precision.
#pragma once

#include <rapidcheck.h>

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <string>

#include "sinew/math/transform.hpp"

/// Fails the property unless a value of Sinew's is within `tolerance` of one of GLM's. NaN is close to nothing.
#define ASSERT_CLOSE(actual, expected, tolerance) \
  sinew::test::assert_within(sinew::test::apart(sinew::test::exact(actual), expected), tolerance, #actual, __LINE__)

namespace sinew::test {

/// A few roundings of numbers near one.
inline constexpr double rounding = 1e-6;

inline double exact(double value) { return value; }
inline glm::dvec2 exact(Vec2 v) { return {v.x, v.y}; }
inline glm::dvec3 exact(Vec3 v) { return {v.x, v.y, v.z}; }
inline glm::dvec4 exact(Vec4 v) { return {v.x, v.y, v.z, v.w}; }
inline glm::dquat exact(Quat q) { return {q.w, q.x, q.y, q.z}; }
inline glm::dquat exact(AxisAngle turn) { return glm::angleAxis(exact(turn.angle), exact(turn.axis)); }
inline glm::dmat3 exact(const Mat3& m) { return {exact(m.columns[0]), exact(m.columns[1]), exact(m.columns[2])}; }
inline glm::dmat4 exact(const Mat4& m) {
  return {exact(m.columns[0]), exact(m.columns[1]), exact(m.columns[2]), exact(m.columns[3])};
}
inline glm::dmat4 exact(const Mat3x4& m) {
  return glm::transpose(glm::dmat4(exact(m.rows[0]), exact(m.rows[1]), exact(m.rows[2]), glm::dvec4(0, 0, 0, 1)));
}
inline glm::dmat4 exact(const RigidTransform& t) {
  return glm::translate(glm::dmat4(1), exact(t.position)) * glm::mat4_cast(exact(t.rotation));
}
inline glm::dmat4 exact(const Transform& t) {
  return glm::scale(exact(RigidTransform{t.translation, t.rotation}), exact(t.scale));
}

inline glm::dvec3 image_of_point(const glm::dmat4& m, Vec3 point) { return m * glm::dvec4(exact(point), 1); }
inline glm::dvec3 image_of_direction(const glm::dmat4& m, Vec3 direction) { return glm::dmat3(m) * exact(direction); }

inline double apart(double a, double b) { return std::abs(a - b); }
inline double apart(glm::dquat a, glm::dquat b) { return glm::length(glm::dot(a, b) < 0 ? a + b : a - b); }

template <int Size>
double apart(glm::vec<Size, double> a, glm::vec<Size, double> b) {
  return glm::distance(a, b);
}

/// The root mean square of the distances between columns.
template <int Size>
double apart(const glm::mat<Size, Size, double>& a, const glm::mat<Size, Size, double>& b) {
  double sum = 0;
  for (int column = 0; column < Size; ++column) sum += glm::dot(a[column] - b[column], a[column] - b[column]);
  return std::sqrt(sum / Size);
}

inline void assert_within(double distance, double tolerance, const char* expression, int line) {
  if (distance <= tolerance) return;
  RC_FAIL("line " + std::to_string(line) + ": " + expression + " is off by " + rc::toString(distance) + ", over " +
          rc::toString(tolerance));
}

}  // namespace sinew::test
