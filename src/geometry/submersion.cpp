#include "geometry/submersion.hpp"

#include <array>
#include <span>

#include "geometry/solid.hpp"
#include "sinew/geometry/convex_hull.hpp"

namespace sinew {
namespace {

Submersion of_sphere(float radius, const Plane& surface) {
  const float depth = surface.offset + radius, cap = clamp(depth, 0, 2 * radius);
  return {pi / 3 * square(cap) * (3 * radius - cap), surface.normal * (-pi / 4 * square(cap * (2 * radius - cap))),
          depth};
}

/// Adds the part of a face that is under the surface, as a fan of triangles.
void add_clipped_face(std::span<const Vec3> vertices, std::span<const std::uint16_t> corners, const Plane& surface,
                      SolidSum& sum) {
  Vec3 first, previous;
  int count = 0;
  const auto extend = [&](Vec3 point) {
    if (count == 0) first = point;
    if (++count > 2) sum.add_triangle(first, previous, point);
    previous = point;
  };
  Vec3 from = vertices[corners.back()];
  for (const std::uint16_t corner : corners) {
    const Vec3 to = vertices[corner];
    const float before = dot(surface.normal, from) - surface.offset, after = dot(surface.normal, to) - surface.offset;
    if ((before <= 0) != (after <= 0)) extend(lerp(from, to, before / (before - after)));
    if (after <= 0) extend(to);
    from = to;
  }
}

/// With the apex of the tetrahedra in the surface, the face that the surface cuts adds nothing and need not be found.
template <class CornersOf>
Submersion of_polyhedron(std::span<const Vec3> vertices, int face_count, const CornersOf& corners_of,
                         const Plane& surface) {
  const float first = dot(surface.normal, vertices[0]);
  float bottom = first, top = first;
  for (const Vec3 vertex : vertices) {
    bottom = min(bottom, dot(surface.normal, vertex));
    top = max(top, dot(surface.normal, vertex));
  }
  if (bottom >= surface.offset) return {};

  SolidSum sum(vertices[0] + surface.normal * (min(surface.offset, top) - first));
  for (int face = 0; face < face_count; ++face) add_clipped_face(vertices, corners_of(face), surface, sum);
  const Solid solid = sum.solid();
  return {solid.volume, solid.center * solid.volume, surface.offset - bottom};
}

Submersion of_box(Vec3 half, const Plane& surface) {
  static constexpr std::uint16_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                                {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
  std::array<Vec3, 8> vertices;
  for (int corner = 0; corner < 8; ++corner) {
    for (int axis = 0; axis < 3; ++axis) vertices[corner][axis] = (corner >> axis & 1) != 0 ? half[axis] : -half[axis];
  }
  return of_polyhedron(
      vertices, 6, [](int face) { return std::span(faces[face]); }, surface);
}

Submersion of_hull(const ConvexHull& hull, const Plane& surface) {
  return of_polyhedron(
      hull.vertices(), hull.face_count(), [&](int face) { return hull.face(face).corners; }, surface);
}

/// Sums a solid that is round about the y axis as a pile of discs, of each of which the surface cuts off a segment.
class DiscSum {
 public:
  explicit DiscSum(const Plane& surface)
      : surface_(surface),
        uphill_(normalize(Vec3{surface.normal.x, 0, surface.normal.z})),
        slope_(dot(uphill_, surface.normal)) {}

  void add_cylinder(float radius, float half_height) {
    const float rise = surface_.normal.y, reach = slope_ * radius;
    const bool is_lying = abs(rise) < 1e-20F;
    const float from = is_lying ? 0 : (surface_.offset - reach) / rise;
    const float to = is_lying ? 0 : (surface_.offset + reach) / rise;
    add_pile(-half_height, half_height, min(from, to), max(from, to), [&](float) { return radius; });
  }

  /// The half of a ball about `center` that lies between `low` and `high`.
  void add_dome(float radius, float center, float low, float high) {
    const float offset = surface_.offset - surface_.normal.y * center;
    const float middle = center + offset * surface_.normal.y;
    const float spread = slope_ * sqrt(max(square(radius) - square(offset), 0));
    add_pile(low, high, middle - spread, middle + spread,
             [&](float y) { return sqrt(max(square(radius) - square(y - center), 0)); });
  }

  /// `half_height` and `radius` are those of the core, which `rounding` grows on every side.
  Submersion finish(float half_height, float radius, float rounding) const {
    return {volume_, moment_, surface_.offset + abs(surface_.normal.y) * half_height + slope_ * radius + rounding};
  }

 private:
  /// The surface cuts only the discs from `first_cut` to `last_cut`. Split there, each part is smooth.
  template <class RadiusAt>
  void add_pile(float low, float high, float first_cut, float last_cut, const RadiusAt& radius_at) {
    // Gauss and Legendre's rule of six points.
    static constexpr float nodes[] = {0.23861919F, 0.66120939F, 0.93246951F};
    static constexpr float weights[] = {0.46791393F, 0.36076157F, 0.17132449F};
    const float ends[] = {low, clamp(first_cut, low, high), clamp(last_cut, low, high), high};
    for (int part = 0; part < 3; ++part) {
      const float half = (ends[part + 1] - ends[part]) / 2, center = ends[part] + half;
      for (int node = 0; node < 3 && half > 0; ++node) {
        for (const float y : {center - half * nodes[node], center + half * nodes[node]}) {
          add_disc(y, radius_at(y), half * weights[node]);
        }
      }
    }
  }

  void add_disc(float y, float radius, float thickness) {
    const float depth = surface_.offset - surface_.normal.y * y, reach = slope_ * radius;
    if (depth <= -reach) return;
    const float chord = depth >= reach ? 1 : depth / reach, half_width = sqrt(1 - square(chord));
    const float volume = thickness * square(radius) * (chord == 1 ? pi : acos(-chord) + chord * half_width);
    volume_ += volume;
    moment_ +=
        y_axis * (y * volume) - uphill_ * (thickness * 2 / 3 * square(radius * half_width) * radius * half_width);
  }

  Plane surface_;
  Vec3 uphill_;
  float slope_;
  float volume_ = 0;
  Vec3 moment_;
};

Submersion of_cylinder(const Cylinder& cylinder, const Plane& surface) {
  DiscSum sum(surface);
  sum.add_cylinder(cylinder.radius, cylinder.half_height);
  return sum.finish(cylinder.half_height, cylinder.radius, 0);
}

Submersion of_capsule(const Capsule& capsule, const Plane& surface) {
  const auto [radius, half_height] = capsule;
  DiscSum sum(surface);
  sum.add_dome(radius, -half_height, -half_height - radius, -half_height);
  sum.add_cylinder(radius, half_height);
  sum.add_dome(radius, half_height, half_height, half_height + radius);
  return sum.finish(half_height, 0, radius);
}

}  // namespace

Submersion submersion_of(const Shape& shape, const Plane& surface) {
  if (const Sphere* sphere = shape.sphere()) return of_sphere(sphere->radius, surface);
  if (const Box* box = shape.box()) return of_box(box->half_extents, surface);
  if (const Capsule* capsule = shape.capsule()) return of_capsule(*capsule, surface);
  if (const Cylinder* cylinder = shape.cylinder()) return of_cylinder(*cylinder, surface);
  return of_hull(*shape.hull(), surface);
}

}  // namespace sinew
