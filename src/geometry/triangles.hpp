// The triangles of a mesh or a height field. In every function `shape` is one of those two and valid, its scale is
// applied, everything is in its space, and the order of the visits depends on the arguments alone.
#pragma once

#include <cstdint>
#include <optional>

#include "sinew/core/function_ref.hpp"
#include "sinew/geometry/aabb.hpp"

namespace sinew {

/// How the surface goes on beyond an edge. Where several triangles meet, the last of these that applies.
enum class EdgeKind : std::uint8_t {
  open,     ///< It does not.
  convex,   ///< It falls away behind the triangle's plane.
  flat,     ///< To within about a tenth of a degree, before scaling.
  concave,  ///< It rises in front.
};

struct Triangle {
  Vec3 corners[3];          ///< Counter-clockwise from the front.
  std::uint32_t index = 0;  ///< As the mesh or the height field numbers it.
  EdgeKind edges[3] = {};   ///< Edge i runs from corner i to the next.
};

/// Of unit length, towards the front.
inline Vec3 normal_of(const Triangle& triangle) {
  const Vec3* corners = triangle.corners;
  return normalize(cross(corners[1] - corners[0], corners[2] - corners[0]) * 0x1p32F, y_axis);  // However small it is.
}

/// Visits each triangle whose bounds overlap `box`.
void for_each_triangle(const Shape& shape, const Aabb& box, FunctionRef<void(const Triangle&)> visit);

/// Is given a triangle, and returns how far the search must still go. A negative answer ends it.
using TriangleSearch = FunctionRef<float(const Triangle&)>;

/// Visits the triangles whose bounds `box` meets as it moves by up to `max_fraction` of `displacement`, roughly in that
/// order. `visit` returns a fraction.
void search_triangles_along(const Shape& shape, const Aabb& box, Vec3 displacement, float max_fraction,
                            TriangleSearch visit);

/// Visits the triangles whose bounds are within `max_distance` of `point`, roughly the nearest first. `visit` returns a
/// distance.
void search_triangles_near(const Shape& shape, Vec3 point, float max_distance, TriangleSearch visit);

struct TriangleHit {
  float fraction = 0;
  Triangle triangle;
};

/// Where a ray first meets the front of a triangle, up to `max_fraction`. No ray slips between neighbours.
std::optional<TriangleHit> cast_ray_at_triangles(const Shape& shape, Vec3 origin, Vec3 displacement,
                                                 float max_fraction);

}  // namespace sinew
