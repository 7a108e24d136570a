// Five kinds of bounding volume, from the cheapest to the tightest, with the same operations for each. A volume
// includes its surface, and holds what it was made around to within rounding. All is safe on any number of threads.
#pragma once

#include <optional>
#include <span>

#include "sinew/geometry/convex_hull.hpp"
#include "sinew/geometry/ray.hpp"

namespace sinew {

struct BoundingSphere {
  Vec3 center;
  float radius = 0;
};

/// An oriented bounding box.
struct Obb {
  RigidTransform frame;  ///< From the space in which it is centred and axis-aligned.
  Vec3 half_extents;
};

/// The directions of a Dop8's slabs. They are not of unit length.
inline constexpr Vec3 dop8_axes[4] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};

/// A discrete oriented polytope of eight faces: the points with lower[i] <= dot(dop8_axes[i], point) <= upper[i].
struct Dop8 {
  float lower[4] = {};
  float upper[4] = {};
};

/// With a null hull it is empty, and meets nothing.
struct BoundingHull {
  RigidTransform frame;  ///< From the hull's space.
  std::shared_ptr<const ConvexHull> hull;
};

// A volume around `points`, which may lie in a plane, on a line or at one place. Each refuses no points, NaN, and a
// coordinate beyond endless_extent.

Result<Aabb> fit_aabb(std::span<const Vec3> points);
/// The smallest there is.
Result<BoundingSphere> fit_sphere(std::span<const Vec3> points);
/// The box of least area among those that lie along a face and an edge of the points' hull, or along the axes.
Result<Obb> fit_obb(std::span<const Vec3> points);
Result<Dop8> fit_dop8(std::span<const Vec3> points);
/// A hull that is over its budget is made coarser and then grown to hold every point. A flat one is thickened. Also
/// refuses points that are more than max_shape_size from their middle.
Result<BoundingHull> fit_hull(std::span<const Vec3> points, const HullDef& def = {.max_vertices = 32});

// The rest take volumes that were fitted, or that are as sound: finite, with no negative size and a unit rotation.
// aabb.hpp has an Aabb's merge(), transform_bounds() and overlaps().

// A volume around both. For spheres and 8-DOPs it is the smallest.
BoundingSphere merge(const BoundingSphere& a, const BoundingSphere& b);
Obb merge(const Obb& a, const Obb& b);
Dop8 merge(const Dop8& a, const Dop8& b);
Result<BoundingHull> merge(const BoundingHull& a, const BoundingHull& b, const HullDef& def = {.max_vertices = 32});

// The smallest volume around one that has been moved and turned. An Aabb and a Dop8 cannot turn, so they grow: start
// from the original each time.
BoundingSphere transform_bounds(const RigidTransform& transform, const BoundingSphere& sphere);
Obb transform_bounds(const RigidTransform& transform, const Obb& box);
Dop8 transform_bounds(const RigidTransform& transform, const Dop8& dop);
BoundingHull transform_bounds(const RigidTransform& transform, const BoundingHull& hull);

// Whether they share a point. No test settles for "perhaps".
bool overlaps(const BoundingSphere& a, const BoundingSphere& b);
bool overlaps(const Obb& a, const Obb& b);
bool overlaps(const Dop8& a, const Dop8& b);
bool overlaps(const BoundingHull& a, const BoundingHull& b);

bool contains_point(const Aabb& box, Vec3 point);
bool contains_point(const BoundingSphere& sphere, Vec3 point);
bool contains_point(const Obb& box, Vec3 point);
bool contains_point(const Dop8& dop, Vec3 point);
bool contains_point(const BoundingHull& hull, Vec3 point);

// The fraction at which the ray first is in the volume: 0 if it starts there. A ray that is not finite meets nothing.
std::optional<float> entry_fraction(const Aabb& box, const Ray& ray);
std::optional<float> entry_fraction(const BoundingSphere& sphere, const Ray& ray);
std::optional<float> entry_fraction(const Obb& box, const Ray& ray);
std::optional<float> entry_fraction(const Dop8& dop, const Ray& ray);
std::optional<float> entry_fraction(const BoundingHull& hull, const Ray& ray);

// The tightest Aabb around a volume, which is what a spatial index takes.
Aabb to_aabb(const BoundingSphere& sphere);
Aabb to_aabb(const Obb& box);
Aabb to_aabb(const Dop8& dop);
Aabb to_aabb(const BoundingHull& hull);

}  // namespace sinew
