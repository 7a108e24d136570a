// Printing and comparing the math types.
#pragma once

#include <gtest/gtest.h>

#include <ostream>

#include "sinew/math/transform.hpp"

namespace sinew {

inline std::ostream& operator<<(std::ostream& out, Vec3 v) {
  return out << '(' << v.x << ", " << v.y << ", " << v.z << ')';
}
inline std::ostream& operator<<(std::ostream& out, Vec4 v) {
  return out << '(' << v.x << ", " << v.y << ", " << v.z << ", " << v.w << ')';
}
inline std::ostream& operator<<(std::ostream& out, Quat q) { return out << to_vec4(q); }
inline std::ostream& operator<<(std::ostream& out, const Mat3x4& m) {
  return out << "rows " << m.rows[0] << m.rows[1] << m.rows[2];
}

namespace test {

inline float gap(Vec3 a, Vec3 b) { return distance(a, b); }
inline float gap(Vec4 a, Vec4 b) { return length(a - b); }
inline float gap(Quat a, Quat b) { return gap(to_vec4(a), to_vec4(dot(a, b) < 0 ? -b : b)); }
inline float gap(const Mat3x4& a, const Mat3x4& b) {
  return length(Vec3{gap(a.rows[0], b.rows[0]), gap(a.rows[1], b.rows[1]), gap(a.rows[2], b.rows[2])});
}

/// For EXPECT_TRUE. NaN is near nothing, and q is near -q.
template <class T>
testing::AssertionResult near(const T& actual, const std::type_identity_t<T>& expected, float tolerance) {
  if (gap(actual, expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << actual << " is " << gap(actual, expected) << " from " << expected;
}

}  // namespace test
}  // namespace sinew
