// The contact of each pair of kinds. All work in the space of their first shape, A, and add to an empty manifold.
#pragma once

#include <cstdint>

#include "collision/convex_pair.hpp"
#include "collision/manifold.hpp"
#include "collision/segment.hpp"
#include "sinew/geometry/shape.hpp"
#include "sinew/math/matrix.hpp"

namespace sinew {

/// A sphere, placed in A's space.
struct PlacedSphere {
  Vec3 center;
  float radius = 0;
};

struct PlacedCapsule {
  Segment core;
  float radius = 0;
};

struct PlacedBox {
  Vec3 center;
  Mat3 axes;
  Vec3 half_extents;
};

/// Whether to swap the shapes. A plane goes first. So does the larger of two shapes with no closed form, whose far
/// corners would round badly in the space of the smaller.
bool goes_second(const Shape& a, const Shape& b);

void collide_pair(const Sphere& a, const PlacedSphere& b, float margin, Manifold& manifold);
void collide_pair(const Capsule& a, const PlacedSphere& b, float margin, Manifold& manifold);
void collide_pair(const Capsule& a, const PlacedCapsule& b, float margin, Manifold& manifold);
void collide_pair(const Box& a, const PlacedSphere& b, float margin, Manifold& manifold);
void collide_pair(const Box& a, const PlacedCapsule& b, float margin, Manifold& manifold);
void collide_pair(const Box& a, const PlacedBox& b, float margin, PairCache& cache, Manifold& manifold);
void collide_pair(const Cylinder& a, const PlacedSphere& b, float margin, Manifold& manifold);
void collide_pair(const Plane& a, const PlacedSphere& b, float margin, Manifold& manifold);
void collide_pair(const Plane& a, const PlacedCapsule& b, float margin, Manifold& manifold);
void collide_pair(const Plane& a, const PlacedBox& b, float margin, Manifold& manifold);

/// Any two convex shapes, for those that have no closed form.
void collide_pair(const ConvexPair& pair, float margin, PairCache& cache, Manifold& manifold);

/// The same, by GJK and EPA alone. `guess` is as for find_separation().
void collide_by_gjk(const ConvexPair& pair, float margin, Vec3& guess, Manifold& manifold);

/// Adds the contact between A and a sphere that is part of B, unless the gap is over `margin`. The sphere's centre is
/// `height` above A's surface, along the manifold's normal.
inline void add_sphere_point(Manifold& manifold, const PlacedSphere& sphere, float height, float margin,
                             std::uint32_t feature) {
  const float separation = height - sphere.radius;
  if (separation > margin) return;
  const Vec3 midway = sphere.center - manifold.normal * (sphere.radius + 0.5F * separation);
  manifold.points[manifold.point_count++] = {midway, separation, feature};
}

inline bool has_point_within(const Manifold& manifold, float separation) {
  for (int i = 0; i < manifold.point_count; ++i) {
    if (manifold.points[i].separation <= separation) return true;
  }
  return false;
}

/// Where a capsule lies along something, it is held at both ends of the overlap. The ends share the closest point's
/// normal, so they may be off to the side of it by this share of the radius at most; at 0.1 their gaps are out by
/// half a percent of it.
inline constexpr float max_sideways_share = 0.1F;
/// Those ends are used only if they miss no more than this share of the radius of the closest point's depth.
inline constexpr float max_missed_depth_share = 0.005F;
/// And only if they are this share of the radius apart.
inline constexpr float min_span_share = 0.01F;

/// A capsule's single point is named after the end that it is nearer to, so that the name lasts as the capsule tips.
inline std::uint32_t nearer_end(float along) { return along > 0 ? 1 : 0; }

/// 1 or -1, never 0.
inline float sign_of(float value) { return value < 0 ? -1.0F : 1.0F; }

/// The axis of the largest component, and the first of equals.
inline int largest_axis(Vec3 v) { return v.x >= v.y && v.x >= v.z ? 0 : v.y >= v.z ? 1 : 2; }

inline Vec3 unit_axis(int axis) { return Mat3{}.columns[axis]; }

/// The corner of a box that is farthest in `direction`, all in the box's own space.
inline Vec3 farthest_corner(Vec3 half_extents, Vec3 direction) {
  return half_extents * Vec3{sign_of(direction.x), sign_of(direction.y), sign_of(direction.z)};
}

/// Likewise, of the four edges along `axis`.
inline Segment farthest_edge(Vec3 half_extents, int axis, Vec3 direction) {
  Vec3 center = farthest_corner(half_extents, direction);
  center[axis] = 0;
  return {center, unit_axis(axis), half_extents[axis]};
}

}  // namespace sinew
