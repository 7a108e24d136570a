#include <vector>

#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "geometry/frames.hpp"
#include "geometry/hull_data.hpp"
#include "geometry/obb_corners.hpp"
#include "geometry/point_cloud.hpp"
#include "geometry/ray_interval.hpp"
#include "sinew/geometry/bounding_volumes.hpp"

namespace sinew {
namespace {

/// The points that a hull leaves out as flat may be a few tolerances outside it.
float margin_of(const HullData& hull) { return 4 * hull.tolerance; }

/// Half the thickness that a flat cloud is given: enough for ConvexHull to find a volume.
float least_half_extent(const Obb& box) { return max(0x1p-13F * length(box.half_extents), 16 * min_shape_size); }

/// The points in a space where `box` runs from -1 to 1. Along an axis where they are flat, each goes to both ends.
std::vector<Vec3> spread_over_cube(std::span<const Vec3> points, const Obb& box) {
  std::vector<Vec3> spread;
  spread.reserve(points.size());
  for (const Vec3 point : points) spread.push_back(point_in_frame(box.frame, point));
  for (int axis = 0; axis < 3; ++axis) {
    const bool is_flat = box.half_extents[axis] < least_half_extent(box);
    for (std::size_t i = 0, count = spread.size(); i < count; ++i) {
      spread[i][axis] = is_flat ? -1 : spread[i][axis] / box.half_extents[axis];
      if (is_flat) spread.push_back(spread[i] + Mat3{}.columns[axis] * 2);
    }
  }
  return spread;
}

/// How many times farther from the centroid each vertex must be for the hull to hold `points`. The way from the
/// centroid to a point leaves through one face, and only the corners of that face need move.
std::vector<float> growth_to_hold(const HullData& hull, std::span<const Vec3> points) {
  std::vector<Vec3> gauges;  // Each gives 0 at the centroid and 1 on its face.
  gauges.reserve(hull.faces.size());
  for (const HullFace& face : hull.faces)
    gauges.push_back(face.normal / (face.offset - dot(face.normal, hull.solid.center)));
  std::vector<float> growth(hull.points.size(), 1);
  for (const Vec3 point : points) {
    const Vec3 offset = point - hull.solid.center;
    float needed = 0;
    for (const Vec3 gauge : gauges) needed = max(needed, dot(gauge, offset));
    if (needed <= 1) continue;
    for (int face = 0; face < std::ssize(gauges); ++face) {
      if (dot(gauges[face], offset) < 0.999F * needed) continue;  // Rounding cannot tell nearly coplanar faces apart.
      for (const int corner : hull.corners_of(face)) growth[corner] = max(growth[corner], needed);
    }
  }
  return growth;
}

/// `spread` is in the space of spread_over_cube().
Result<BoundingHull> hull_around(std::span<const Vec3> spread, const Obb& box, const HullDef& def) {
  SINEW_ASSIGN(const auto coarse, ConvexHull::create(spread, def));
  const HullData& data = data_of(*coarse);
  const std::vector<float> growth = growth_to_hold(data, spread);
  const float least = least_half_extent(box);
  const Vec3 size = max(box.half_extents, {least, least, least});
  std::vector<Vec3> vertices(growth.size());
  for (std::size_t i = 0; i < growth.size(); ++i)
    vertices[i] = lerp(data.solid.center, data.points[i], growth[i]) * size;
  SINEW_ASSIGN(auto hull, ConvexHull::create(vertices, def));
  return BoundingHull{box.frame, std::move(hull)};
}

std::optional<float> entry_fraction(const HullData& hull, const Ray& ray) {
  RayInterval interval(ray);
  for (const HullFace& face : hull.faces) {
    interval.keep_below(face.normal, face.offset + margin_of(hull));
    if (interval.is_empty()) break;
  }
  return interval.entry();
}

/// `placement` takes the space of `edges` to that of `solid`.
bool has_edge_in(const HullData& solid, const HullData& edges, const RigidTransform& placement) {
  const Mat3x4 matrix = to_mat3x4(placement);
  for (int edge = 0; edge < edges.edge_count(); ++edge) {
    const Vec3 from = transform_point(matrix, edges.points[edges.half_edges[2 * edge].origin]);
    const Vec3 to = transform_point(matrix, edges.points[edges.end_of(2 * edge)]);
    if (entry_fraction(solid, {from, to - from})) return true;
  }
  return false;
}

Obb box_of(const BoundingHull& hull) {
  const HullData& data = data_of(*hull.hull);
  return {{transform_point(hull.frame, center_of(data.box)), hull.frame.rotation},
          half_extents_of(expand(data.box, margin_of(data)))};
}

}  // namespace

// The budget is spent in a space where the cloud is about as thick as it is long, so that a thin cloud's thickness gets
// its share of the vertices.
Result<BoundingHull> fit_hull(std::span<const Vec3> points, const HullDef& def) {
  const StandardFloatMode float_mode;
  SINEW_TRY(check_points(points, "a bounding hull"));
  SINEW_ASSIGN(const Obb box, fit_obb(points));
  Result<BoundingHull> hull = hull_around(spread_over_cube(points, box), box, def);
  if (hull) return hull;
  // A cloud that is hardly thicker than rounding may lie flat across its box. Then the box itself is as good.
  return hull_around(corners_of(Obb{{}, {1, 1, 1}}), box, def);
}

Result<BoundingHull> merge(const BoundingHull& a, const BoundingHull& b, const HullDef& def) {
  const StandardFloatMode float_mode;
  std::vector<Vec3> points;
  for (const BoundingHull* part : {&a, &b}) {
    if (!part->hull) continue;
    for (const Vec3 vertex : part->hull->vertices()) points.push_back(transform_point(part->frame, vertex));
  }
  if (points.empty()) return BoundingHull{};
  return fit_hull(points, def);
}

BoundingHull transform_bounds(const RigidTransform& transform, const BoundingHull& hull) {
  return {transform * hull.frame, hull.hull};
}

// Each corner of what two polyhedra have in common lies on an edge of one of them.
bool overlaps(const BoundingHull& a, const BoundingHull& b) {
  if (!a.hull || !b.hull || !overlaps(box_of(a), box_of(b))) return false;
  return has_edge_in(data_of(*a.hull), data_of(*b.hull), frame_in_frame(a.frame, b.frame)) ||
         has_edge_in(data_of(*b.hull), data_of(*a.hull), frame_in_frame(b.frame, a.frame));
}

bool contains_point(const BoundingHull& hull, Vec3 point) { return entry_fraction(hull, {point, {}}).has_value(); }

std::optional<float> entry_fraction(const BoundingHull& hull, const Ray& ray) {
  if (!hull.hull) return std::nullopt;
  return entry_fraction(data_of(*hull.hull), ray_in_frame(hull.frame, ray));
}

Aabb to_aabb(const BoundingHull& hull) {
  if (!hull.hull) return {hull.frame.position, hull.frame.position};
  return expand(bounds_of(hull.hull, hull.frame), margin_of(data_of(*hull.hull)));
}

}  // namespace sinew
