// The stages of ConvexHull::create. Topology is decided by exact arithmetic alone, and tolerances come in afterwards,
// in stages that leave a sound polyhedron whatever they decide.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/hull_data.hpp"

namespace sinew {

struct HullTriangle {
  std::array<int, 3> corners;    ///< Counter-clockwise, seen from outside.
  std::array<int, 3> neighbors;  ///< Neighbor i is across the side from corner i to the next.
  PreciseVec3 normal;            ///< Of unit length.
  double area;

  /// The side that starts at `vertex`, which must be a corner.
  int side_from(int vertex) const { return corners[0] == vertex ? 0 : corners[1] == vertex ? 1 : 2; }
};

/// A closed convex surface. Neighboring triangles may be coplanar.
struct TriangleHull {
  std::vector<Vec3> points;  ///< In the order in which they were given.
  std::vector<HullTriangle> triangles;
};

/// The hull of one or more finite `points`, or of the `max_vertices` that stand out most. Empty if they lie in one
/// plane.
TriangleHull quickhull(std::span<const Vec3> points, int max_vertices);

/// Refuses a budget of vertices that is out of range.
Result<void> check(const HullDef& def);

/// What rounding may have done to points in `box`: some of it while they were modelled, and some when they were moved.
float tolerance_within(const Aabb& box);

/// The hull of `points`, without the vertices that stand out from the others by no more than the tolerance. Empty if
/// the rest is flat. Given its own points again, it gives the same hull again, which is how one is loaded from a file.
TriangleHull hull_of_corners(std::vector<Vec3> points);

/// Fills in the faces of `data` and their corners, joining triangles that are coplanar to within its tolerance.
void merge_faces(const TriangleHull& hull, HullData& data);

}  // namespace sinew
