// The best box nearly always has a face flat on the hull. As in Larsson and Kallberg's DiTO, the orientations that are
// tried come from the triangles of a coarse polyhedron, and only the winner is measured against every point.
#include <algorithm>
#include <array>
#include <vector>

#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "geometry/frames.hpp"
#include "geometry/hull_building.hpp"
#include "geometry/obb_corners.hpp"
#include "geometry/point_cloud.hpp"
#include "sinew/geometry/bounding_volumes.hpp"

namespace sinew {
namespace {

constexpr int coarse_vertex_count = 48;

/// Takes x to `along`, and z as near to `normal` as it can. Either may be zero.
Quat orientation(PreciseVec3 along, PreciseVec3 normal) {
  const Vec3 x = normalize(rounded(normalize(along)), x_axis);
  const Vec3 y = normalize(cross(rounded(normalize(normal)), x), perpendicular(x));
  return normalize(to_quat(Mat3{{x, y, cross(x, y)}}));
}

/// Along the longest line and the widest plane through the points, roughly.
Quat spanning_orientation(std::span<const Vec3> points) {
  const PreciseVec3 first = to_precise(points[farthest_from(points, to_precise(points[0]))]);
  const PreciseVec3 along = to_precise(points[farthest_from(points, first)]) - first;
  const auto normal = [&](int index) { return cross(along, to_precise(points[index]) - first); };
  return orientation(along, normal(best_index(points.size(), [&](int index) { return length(normal(index)); })));
}

Aabb box_in_frame(const RigidTransform& frame, std::span<const Vec3> points) {
  const Vec3 first = point_in_frame(frame, points[0]);
  Aabb box{first, first};
  for (const Vec3 point : points) {
    const Vec3 local = point_in_frame(frame, point);
    box = merge(box, {local, local});
  }
  return box;
}

/// Keeps the best of the orientations that it is shown.
class BoxSearch {
 public:
  explicit BoxSearch(std::span<const Vec3> points) : points_(points), box_(box_in_frame({points[0]}, points)) {}

  void consider(Quat rotation) {
    const Aabb box = box_in_frame({points_[0], rotation}, points_);
    if (surface_area(box) >= surface_area(box_)) return;
    rotation_ = rotation;
    box_ = box;
  }

  Quat rotation() const { return rotation_; }

  /// Measured again from the centre, once that has been rounded.
  Obb box() const {
    const RigidTransform frame{points_[0] + rotate(rotation_, center_of(box_)), rotation_};
    const Aabb box = box_in_frame(frame, points_);
    return {frame, max(-box.lower, box.upper)};
  }

 private:
  std::span<const Vec3> points_;
  Quat rotation_;
  Aabb box_;
};

Quat best_orientation_on(const TriangleHull& hull) {
  BoxSearch search(hull.points);
  for (const HullTriangle& triangle : hull.triangles) {
    for (int side = 0; side < 3; ++side) {
      const Vec3 from = hull.points[triangle.corners[side]], to = hull.points[triangle.corners[(side + 1) % 3]];
      search.consider(orientation(to_precise(to) - to_precise(from), triangle.normal));
    }
  }
  return search.rotation();
}

/// Points in one plane have no hull, but a cone over them has the same outline.
Quat best_orientation_in_plane(std::span<const Vec3> points, Quat plane) {
  std::vector<Vec3> cone(points.begin(), points.end());
  cone.push_back(points[0] + rotate(plane, z_axis) * length(half_extents_of(box_around(points))));
  const TriangleHull hull = quickhull(cone, coarse_vertex_count);
  if (hull.points.empty()) return plane;
  const std::span<const Vec3> outline = std::span(hull.points).first(hull.points.size() - 1);
  BoxSearch search(outline);
  for (const HullTriangle& triangle : hull.triangles) {
    const auto corner = [&](int i) { return to_precise(hull.points[triangle.corners[i]]); };
    search.consider(orientation(corner(1) - corner(0), to_precise(rotate(plane, z_axis))));
  }
  return search.rotation();
}

}  // namespace

Result<Obb> fit_obb(std::span<const Vec3> points) {
  const StandardFloatMode float_mode;
  SINEW_TRY(check_points(points, "a bounding box"));
  const Quat spanning = spanning_orientation(points);
  const TriangleHull hull = quickhull(points, coarse_vertex_count);
  BoxSearch search(points);
  search.consider(spanning);
  search.consider(hull.points.empty() ? best_orientation_in_plane(points, spanning) : best_orientation_on(hull));
  return search.box();
}

Obb merge(const Obb& a, const Obb& b) {
  const StandardFloatMode float_mode;
  std::array<Vec3, 16> corners;
  std::ranges::copy(corners_of(a), corners.begin());
  std::ranges::copy(corners_of(b), corners.begin() + 8);
  BoxSearch search(corners);
  for (const Quat rotation : {a.frame.rotation, b.frame.rotation, spanning_orientation(corners)}) {
    search.consider(rotation);
  }
  return search.box();
}

}  // namespace sinew
