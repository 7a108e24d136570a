#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "sinew/geometry/aabb.hpp"

namespace sinew {

inline constexpr int max_hull_vertices = 8192;

struct HullDef {
  /// From 4 to max_hull_vertices. A hull that needs more keeps those that stand out most, and so lies inside the true
  /// hull. Contacts cost more with more vertices.
  int max_vertices = 256;
};

/// A convex polygon of a hull's surface. Valid as long as the hull.
struct HullPolygon {
  Plane plane;                             ///< Its normal points out of the hull.
  std::span<const std::uint16_t> corners;  ///< Into ConvexHull::vertices(), counter-clockwise seen from outside.
};

/// A convex polyhedron. It never changes, so any number of shapes, worlds and threads can share one.
class ConvexHull {
 public:
  /// The hull of `points`, which may repeat or share planes. Faces that are coplanar but for rounding become one.
  /// Refuses NaN, a coordinate beyond max_shape_size, and points that enclose no volume.
  static Result<std::shared_ptr<const ConvexHull>> create(std::span<const Vec3> points, const HullDef& def = {});

  ConvexHull(const ConvexHull&) = delete;
  ConvexHull& operator=(const ConvexHull&) = delete;

  /// Some of the given points, unchanged and in their order.
  std::span<const Vec3> vertices() const;
  int face_count() const;
  /// Has no corners if `index` is out of range.
  HullPolygon face(int index) const;
  Aabb bounds() const;
  float volume() const;

 private:
  friend struct HullData;
  ConvexHull() = default;
  ~ConvexHull() = default;
};

}  // namespace sinew
