#include <algorithm>
#include <map>

#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "geometry/hull_building.hpp"
#include "geometry/point_cloud.hpp"
#include "math/block_width.hpp"

namespace sinew {
namespace {

static_assert(6 * max_hull_vertices <= 1 << 16, "half-edges have 16-bit indices");

/// The budget is spent only after a finer hull has shown which points are true corners.
TriangleHull triangulate(std::span<const Vec3> points, int max_vertices) {
  TriangleHull fine = hull_of_corners(quickhull(points, 4 * max_vertices + 256).points);
  if (std::ssize(fine.points) <= max_vertices) return fine;
  return hull_of_corners(quickhull(fine.points, max_vertices).points);
}

void link_edges(HullData& hull) {
  std::map<std::pair<int, int>, int> waiting_twins;
  int count = 0;
  for (int face = 0; face < std::ssize(hull.faces); ++face) {
    const std::span<const std::uint16_t> corners = hull.corners_of(face);
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const int from = corners[i], to = corners[(i + 1) % corners.size()];
      const auto [entry, is_new] = waiting_twins.try_emplace(std::minmax(from, to), count + 1);
      hull.face_edges.push_back(static_cast<std::uint16_t>(is_new ? count : entry->second));
      if (is_new) count += 2;
    }
  }
  hull.half_edges.resize(count);
  for (int face = 0; face < std::ssize(hull.faces); ++face) {
    const std::span<const std::uint16_t> edges = hull.edges_of(face);
    for (std::size_t i = 0; i < edges.size(); ++i) {
      hull.half_edges[edges[i]] = {hull.corners_of(face)[i], static_cast<std::uint16_t>(face),
                                   edges[(i + 1) % edges.size()], edges[(i + edges.size() - 1) % edges.size()]};
    }
  }
}

void link_vertices(HullData& hull) {
  std::vector<int> leaving(hull.points.size());
  for (int edge = 0; edge < std::ssize(hull.half_edges); ++edge) leaving[hull.half_edges[edge].origin] = edge;
  hull.first_spokes.push_back(0);
  for (const int first : leaving) {
    int edge = first;
    do {
      hull.spokes.push_back(static_cast<std::uint16_t>(edge));
      hull.neighbors.push_back(static_cast<std::uint16_t>(hull.end_of(edge)));
      edge = twin_of(hull.half_edges[edge].previous);
    } while (edge != first);
    hull.first_spokes.push_back(static_cast<std::uint16_t>(hull.spokes.size()));
  }
}

void fill_rows(HullData& hull) {
  const std::size_t padded = (hull.points.size() + block_width - 1) / block_width * block_width;
  for (int axis = 0; axis < 3; ++axis) {
    hull.rows[axis].assign(padded, hull.points[0][axis]);
    for (std::size_t i = 0; i < hull.points.size(); ++i) hull.rows[axis][i] = hull.points[i][axis];
  }
}

void measure(const TriangleHull& surface, HullData& hull) {
  SolidSum sum(hull.points[0]);
  for (const HullTriangle& triangle : surface.triangles) {
    const auto [a, b, c] = triangle.corners;
    sum.add_triangle(hull.points[a], hull.points[b], hull.points[c]);
  }
  hull.solid = sum.solid();
  for (const Vec3 point : hull.points) hull.outer_radius = max(hull.outer_radius, length(point));
  hull.inner_radius = hull.outer_radius;
  for (const HullFace& face : hull.faces) {
    hull.inner_radius =
        min(hull.inner_radius, dot(face.normal, hull.points[hull.face_corners[face.first]] - hull.solid.center));
  }
}

float least_inner_radius(const Aabb& box) { return max(tolerance_within(box), min_shape_size); }

Error too_flat(const Aabb& box) {
  return make_error(ErrorCode::invalid_argument,
                    "the hull has no volume: its points lie in one plane, to within about ",
                    2 * least_inner_radius(box), " m; give it some thickness, or use a triangle mesh");
}

}  // namespace

Result<void> check(const HullDef& def) {
  if (def.max_vertices >= 4 && def.max_vertices <= max_hull_vertices) return {};
  return make_error(ErrorCode::invalid_argument, "a hull's max_vertices must be from 4 to ", max_hull_vertices,
                    ", not ", def.max_vertices);
}

Result<std::shared_ptr<const ConvexHull>> ConvexHull::create(std::span<const Vec3> points, const HullDef& def) {
  const StandardFloatMode float_mode;
  SINEW_TRY(check(def));
  SINEW_TRY(check_points(points, "a hull", max_shape_size));
  const TriangleHull surface = triangulate(points, def.max_vertices);
  if (surface.points.empty()) return too_flat(box_around(points));

  const auto hull = std::make_shared<HullData>();
  hull->points = surface.points;
  hull->box = box_around(hull->points);
  hull->tolerance = tolerance_within(hull->box);
  merge_faces(surface, *hull);
  link_edges(*hull);
  link_vertices(*hull);
  fill_rows(*hull);
  measure(surface, *hull);
  if (hull->inner_radius < least_inner_radius(hull->box)) return too_flat(hull->box);
  hull->identity = {
      hash_content(ShapeKind::hull, hull->points, hull->faces, hull->face_corners, std::span(&hull->solid, 1)),
      std::shared_ptr<const ConvexHull>(hull)};
  return hull;
}

std::span<const Vec3> ConvexHull::vertices() const { return data_of(*this).points; }
int ConvexHull::face_count() const { return static_cast<int>(data_of(*this).faces.size()); }
Aabb ConvexHull::bounds() const { return data_of(*this).box; }
float ConvexHull::volume() const { return data_of(*this).solid.volume; }

HullPolygon ConvexHull::face(int index) const {
  if (index < 0 || index >= face_count()) return {};
  const HullData& hull = data_of(*this);
  return {{hull.faces[index].normal, hull.faces[index].offset}, hull.corners_of(index)};
}

}  // namespace sinew
