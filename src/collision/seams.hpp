// Telling the real edges of an obstacle from seams, where another piece of the same surface carries on.
//
// A contact is a plane that supports the obstacle. If a neighbour touches the contact's point and reaches through that
// plane, then the point is no corner of the two together, and the contact is a ghost that would trip a sliding body.
// The test needs no baked data, so it holds for boxes, hulls and meshes that know nothing of each other.
//
// Everything is in the space of the convex shape that slides, and a manifold's normal runs from it to the obstacle.
#pragma once

#include "collision/convex.hpp"
#include "collision/manifold_geometry.hpp"
#include "sinew/core/function_ref.hpp"

namespace sinew {

/// A point of an obstacle, and a plane that has the whole obstacle below it.
struct Brink {
  Vec3 point;
  Vec3 up;              ///< The plane's normal, of unit length.
  float height = 0;     ///< The plane's offset.
  float tolerance = 0;  ///< What comes this near to the point touches it.
};

/// Whether any shape besides the obstacle overtops a brink.
using Surroundings = FunctionRef<bool(const Brink&)>;

/// Whether `shape` touches the brink's point, and rises from there through its plane.
bool overtops(const Shape& shape, const RigidTransform& placement, const Brink& brink);

/// The widest gap and the highest step that still count as a seam, under a shape of this thickness.
inline float seam_tolerance(float thickness) { return min(0.003F, thickness / 20); }
/// How many tolerances deep a shape can sink into a floor and still be sliding over it.
inline constexpr float sinking_tolerances = 8;

/// Whether `holds` is true of every point of the obstacle that is within `tolerance` of being the nearest.
template <class Predicate>
bool all_nearest_points(const Manifold& manifold, float tolerance, const Predicate& holds) {
  const float limit = least_separation(manifold) + tolerance;
  for (int point = 0; point < manifold.point_count; ++point) {
    if (manifold.points[point].separation <= limit && !holds(point_on_b(manifold, point))) return false;
  }
  return true;
}

/// The least value of dot(point, up) on the shape. `up` is of unit length.
inline float bottom_of(const Convex& shape, Vec3 up) { return dot(core_support(shape, -up), up) - shape.radius; }

/// One convex shape against another, which may be a tile of a floor.
struct TilePair {
  const Convex& shape;
  const Shape& tile;
  RigidTransform placement;  ///< Of the tile.
  float margin = 0;
  float tolerance = 0;
};

/// If `manifold` is a ghost, replaces it with the contact on the tile's face, which may be empty, and returns true.
bool smooth_seam(const TilePair& pair, Surroundings surroundings, Manifold& manifold);

}  // namespace sinew
