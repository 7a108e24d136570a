// An exact hull has vertices in the middle of faces and edges, wherever rounding lifted a point or a tie let one in.
#include <algorithm>

#include "geometry/hull_building.hpp"
#include "geometry/point_cloud.hpp"

namespace sinew {
namespace {

bool is_origin_near_segment(PreciseVec3 a, PreciseVec3 b, double tolerance) {
  const PreciseVec3 along = b - a;
  if (dot(a, along) >= 0) return length(a) <= tolerance;
  if (dot(b, along) <= 0) return length(b) <= tolerance;
  return length(cross(a, along)) <= tolerance * length(along);
}

bool is_origin_just_over_triangle(PreciseVec3 a, PreciseVec3 b, PreciseVec3 c, double tolerance) {
  const PreciseVec3 normal = cross(b - a, c - a);
  return dot(cross(a, b), normal) > 0 && dot(cross(b, c), normal) > 0 && dot(cross(c, a), normal) > 0 &&
         ::fabs(dot(a, normal)) <= tolerance * length(normal);
}

/// The triangles round one vertex.
class Star {
 public:
  void gather(const TriangleHull& hull, int vertex, int first_triangle) {
    neighbors_.clear();
    ring_.clear();
    up_ = {};
    int index = first_triangle;
    do {
      const HullTriangle& triangle = hull.triangles[index];
      const int side = triangle.side_from(vertex);
      neighbors_.push_back(triangle.corners[(side + 1) % 3]);
      ring_.push_back(to_precise(hull.points[neighbors_.back()]) - to_precise(hull.points[vertex]));
      up_ = up_ + triangle.normal;
      index = triangle.neighbors[side];
    } while (index != first_triangle);
  }

  std::span<const int> neighbors() const { return neighbors_; }

  /// Whether the vertex is that near to a segment or a triangle between its neighbors.
  bool is_flat(double tolerance) const {
    const double clear = -tolerance * length(up_);
    if (std::ranges::all_of(ring_, [&](PreciseVec3 point) { return dot(point, up_) < clear; })) return false;
    const std::size_t count = ring_.size();
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t j = i + 1; j < count; ++j) {
        if (is_origin_near_segment(ring_[i], ring_[j], tolerance)) return true;
        if (j + 1 < count && is_origin_just_over_triangle(ring_[i], ring_[j], ring_[j + 1], tolerance)) return true;
      }
    }
    return false;
  }

 private:
  std::vector<int> neighbors_;
  std::vector<PreciseVec3> ring_;  ///< From the vertex to each neighbor.
  PreciseVec3 up_{};
};

/// The neighbors of a vertex that goes are what make up for it, so they stay for this round.
std::vector<Vec3> thin_out(const TriangleHull& hull, double tolerance) {
  std::vector<int> triangle_at(hull.points.size());
  for (int index = 0; index < std::ssize(hull.triangles); ++index) {
    for (const int corner : hull.triangles[index].corners) triangle_at[corner] = index;
  }
  std::vector<bool> must_stay(hull.points.size());
  std::vector<Vec3> kept;
  Star star;
  for (int vertex = 0; vertex < std::ssize(hull.points); ++vertex) {
    star.gather(hull, vertex, triangle_at[vertex]);
    if (must_stay[vertex] || !star.is_flat(tolerance)) {
      kept.push_back(hull.points[vertex]);
    } else {
      for (const int neighbor : star.neighbors()) must_stay[neighbor] = true;
    }
  }
  return kept;
}

}  // namespace

float tolerance_within(const Aabb& box) {
  return 0x1p-19F * length(half_extents_of(box)) + 0x1p-22F * largest_coordinate(box);
}

TriangleHull hull_of_corners(std::vector<Vec3> points) {
  while (!points.empty()) {
    TriangleHull hull = quickhull(points, static_cast<int>(points.size()));
    std::vector<Vec3> kept = thin_out(hull, static_cast<double>(tolerance_within(box_around(points))));
    if (kept.size() == points.size()) return hull;
    points = std::move(kept);
  }
  return {};
}

}  // namespace sinew
