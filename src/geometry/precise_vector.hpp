// Vectors of doubles, for making shapes and for the few steps of a query that floats would spoil.
#pragma once

#include <math.h>  // NOLINT(modernize-deprecated-headers): sqrt itself, not the inline std::sqrt.

#include "sinew/math/vector.hpp"

namespace sinew {

struct PreciseVec3 {
  double x, y, z;

  // Friends, so that they are never candidates for a braced list that is meant as a Vec3.
  friend PreciseVec3 operator-(PreciseVec3 v) { return {-v.x, -v.y, -v.z}; }
  friend PreciseVec3 operator+(PreciseVec3 a, PreciseVec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend PreciseVec3 operator-(PreciseVec3 a, PreciseVec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend PreciseVec3 operator*(PreciseVec3 v, double s) { return {v.x * s, v.y * s, v.z * s}; }
  friend double dot(PreciseVec3 a, PreciseVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend PreciseVec3 cross(PreciseVec3 a, PreciseVec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
  friend double length(PreciseVec3 v) { return ::sqrt(dot(v, v)); }
  /// Zero stays zero.
  friend PreciseVec3 normalize(PreciseVec3 v) { return dot(v, v) > 0 ? v * (1 / length(v)) : v; }
  friend Vec3 rounded(PreciseVec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
  }
};

inline PreciseVec3 to_precise(Vec3 v) {
  return {static_cast<double>(v.x), static_cast<double>(v.y), static_cast<double>(v.z)};
}

}  // namespace sinew
