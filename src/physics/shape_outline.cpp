#include "physics/shape_outline.hpp"

#include "geometry/hull_data.hpp"
#include "geometry/triangles.hpp"

namespace sinew {
namespace {

using Line = FunctionRef<void(Vec3, Vec3)>;

constexpr int segments_per_half_circle = 12;
/// A plane's grid has this many squares of a metre on each side of its middle.
constexpr int grid_reach = 10;

/// From `center + start`, by way of `center + middle`, to `center - start`.
void half_circle(Vec3 center, Vec3 start, Vec3 middle, Line line) {
  Vec3 last = center + start;
  for (int segment = 1; segment <= segments_per_half_circle; ++segment) {
    const SinCos turn = sin_cos(pi * static_cast<float>(segment) / segments_per_half_circle);
    const Vec3 next = center + start * turn.cos + middle * turn.sin;
    line(last, next);
    last = next;
  }
}

void trace_tube(float radius, float half_height, bool has_domes, Line line) {
  const Vec3 x = x_axis * radius, z = z_axis * radius, top = y_axis * half_height;
  for (const float side : {-1.0F, 1.0F}) {
    for (const Vec3 half : {z, -z}) {
      if (half_height > 0 || side > 0) half_circle(top * side, x, half, line);
    }
    for (const Vec3 spoke : {x, z}) {
      if (half_height > 0) line(spoke * side - top, spoke * side + top);
      if (has_domes) half_circle(top * side, spoke, y_axis * (radius * side), line);
    }
  }
}

void trace_box(Vec3 half, Line line) {
  const auto corner = [&](int bits) {
    return Vec3{(bits & 1) != 0 ? half.x : -half.x, (bits & 2) != 0 ? half.y : -half.y,
                (bits & 4) != 0 ? half.z : -half.z};
  };
  for (int from = 0; from < 8; ++from) {
    for (const int bit : {1, 2, 4}) {
      if ((from & bit) == 0) line(corner(from), corner(from | bit));
    }
  }
}

void trace_plane(const Plane& plane, Vec3 near, Line line) {
  const Vec3 first = normalize(perpendicular(plane.normal)), second = cross(plane.normal, first);
  const Vec3 middle = near - plane.normal * (dot(plane.normal, near) - plane.offset);
  for (int step = -grid_reach; step <= grid_reach; ++step) {
    const auto offset = static_cast<float>(step);
    line(middle + first * offset - second * grid_reach, middle + first * offset + second * grid_reach);
    line(middle + second * offset - first * grid_reach, middle + second * offset + first * grid_reach);
  }
}

void trace_in_own_space(const Shape& shape, const Aabb& region, Line line) {
  if (const Sphere* sphere = shape.sphere()) return trace_tube(sphere->radius, 0, true, line);
  if (const Capsule* capsule = shape.capsule()) return trace_tube(capsule->radius, capsule->half_height, true, line);
  if (const Cylinder* tube = shape.cylinder()) return trace_tube(tube->radius, tube->half_height, false, line);
  if (const Box* box = shape.box()) return trace_box(box->half_extents, line);
  if (const Plane* plane = shape.plane()) return trace_plane(*plane, center_of(region), line);
  if (shape.has_triangles()) {
    return for_each_triangle(shape, region, [&](const Triangle& triangle) {
      for (int edge = 0; edge < 3; ++edge) line(triangle.corners[edge], triangle.corners[(edge + 1) % 3]);
    });
  }
  const HullData& hull = data_of(*shape.hull());
  for (int half = 0; half < 2 * hull.edge_count(); half += 2) {
    line(hull.points[hull.half_edges[half].origin], hull.points[hull.end_of(half)]);
  }
}

}  // namespace

void trace_outline(const PlacedShape& placed, const Aabb& region, FunctionRef<void(Vec3 from, Vec3 to)> line) {
  const Aabb local = bounds_of(Box{half_extents_of(region)}, inverse(placed.pose) * RigidTransform{center_of(region)});
  trace_in_own_space(placed.shape, local, [&](Vec3 from, Vec3 to) {
    line(transform_point(placed.pose, from), transform_point(placed.pose, to));
  });
}

}  // namespace sinew
