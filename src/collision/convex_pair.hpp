#pragma once

#include "collision/convex.hpp"

namespace sinew {

/// Two convex shapes, in the space of A.
struct ConvexPair {
  const Convex& a;
  const Convex& b;
  Mat3 axes;      ///< Of B.
  Vec3 position;  ///< Of B.
};

inline ConvexPair pair_of(const Convex& a, const Convex& b, const RigidTransform& b_in_a) {
  return {a, b, to_mat3(b_in_a.rotation), b_in_a.position};
}

inline Vec3 point_from_b(const ConvexPair& pair, Vec3 point) { return pair.axes * point + pair.position; }
inline Vec3 direction_to_b(const ConvexPair& pair, Vec3 direction) { return transpose(pair.axes) * direction; }

/// The point of B's core that is farthest in `direction`.
inline Vec3 support_of_b(const ConvexPair& pair, Vec3 direction) {
  return point_from_b(pair, core_support(pair.b, direction_to_b(pair, direction)));
}

/// The gap between the shapes' shadows on the unit vector `normal`. No gap is wider than their signed distance.
inline float gap_along(const ConvexPair& pair, Vec3 normal) {
  return dot(normal, support_of_b(pair, -normal) - core_support(pair.a, normal)) - (pair.a.radius + pair.b.radius);
}

inline Vec3 between_middles(const ConvexPair& pair) {
  return point_from_b(pair, middle_of(pair.b)) - middle_of(pair.a);
}

/// The size of the smaller shape, or of the one that has any.
inline float smaller_size(const ConvexPair& pair) {
  const float a = pair.a.size + pair.a.radius, b = pair.b.size + pair.b.radius;
  return a > 0 && b > 0 ? min(a, b) : max(a, b);
}

/// About how far rounding moves a point of B.
inline float rounding_of(const ConvexPair& pair) {
  return 0x1p-23F * (max_component(abs(pair.position)) + pair.b.size + smaller_size(pair));
}

/// As the other find_separation(), but starting from a `guess` at the normal, of any length. If the shapes are too far
/// apart, `guess` is left as a direction that shows it.
std::optional<Separation> find_separation(const ConvexPair& pair, float max_distance, Vec3& guess);

}  // namespace sinew
