#include "collision/surface_contacts.hpp"

#include "collision/convex_manifold.hpp"
#include "collision/round_contacts.hpp"
#include "collision/triangle_contact.hpp"
#include "geometry/extent.hpp"
#include "geometry/triangles.hpp"

namespace sinew {
namespace {

constexpr float max_sideways_cosine = 0.7F;

/// An edge of a triangle, as the plane through it that stands on the face.
struct SurfaceSide {
  Vec3 outwards;
  float offset = 0;

  float height_of(Vec3 point) const { return dot(outwards, point) - offset; }
};

SurfaceSide side_of(const Triangle& triangle, Vec3 normal, int edge) {
  const Vec3 start = triangle.corners[edge];
  const Vec3 outwards = normalize(cross(triangle.corners[(edge + 1) % 3] - start, normal));
  return {outwards, dot(outwards, start)};
}

/// Collides one shape with the triangles of one surface, in the shape's space.
class SurfaceCollider {
 public:
  SurfaceCollider(const Shape& shape, const Shape& surface, const RigidTransform& shape_in_surface, float margin,
                  Surroundings surroundings)
      : shape_(convex_of(shape)),
        surface_(surface),
        shape_in_surface_(shape_in_surface),
        to_shape_(transpose(to_mat3(shape_in_surface.rotation))),
        margin_(margin),
        tolerance_(seam_tolerance(extent_of(shape).thickness)),
        surroundings_(surroundings) {}

  void add_contacts(const Aabb& near, ManifoldSet& contacts) const {
    if (shape_.core == CoreKind::point || shape_.core == CoreKind::segment) return add_round_contacts(near, contacts);
    for_each_triangle(surface_, near, [&](const Triangle& triangle) { add_contact(triangle, contacts); });
  }

 private:
  void add_round_contacts(const Aabb& near, ManifoldSet& contacts) const {
    RoundContacts block(
        {shape_, shape_in_surface_.position, to_shape_, margin_, steady_tolerance(shape_.size + shape_.radius)},
        tolerance_);
    const auto take = [&](const Triangle& triangle, const std::optional<Manifold>& plain) {
      plain ? keep(triangle, *plain, contacts) : add_contact(triangle, contacts);
    };
    for_each_triangle(surface_, near, [&](const Triangle& triangle) {
      if (block.is_full()) block.finish(take);
      block.add(triangle);
    });
    block.finish(take);
  }

  void add_contact(Triangle triangle, ManifoldSet& contacts) const {
    for (Vec3& corner : triangle.corners) corner = to_shape_ * (corner - shape_in_surface_.position);
    auto [manifold, part, index] = collide_triangle(shape_, triangle.corners, margin_);
    if (manifold.point_count == 0) return;

    const Vec3 normal = normal_of(triangle);
    const bool is_on_face = part == TrianglePart::face;
    if (is_on_face && hangs_under_it(manifold)) return;
    const bool is_seam = !is_on_face && is_ghost(triangle, normal, manifold);
    if (is_seam && !move_to_face(triangle, normal, manifold)) return;
    if ((is_on_face || is_seam) && is_buried(triangle, normal, manifold)) return;
    keep(triangle, manifold, contacts);
  }

  void keep(const Triangle& triangle, Manifold manifold, ManifoldSet& contacts) const {
    if (manifold.point_count == 0) return;
    for (ManifoldPoint& point : std::span(manifold.points, manifold.point_count)) {
      point.feature += triangle.index * 0x9E3779B1U;
    }
    contacts.add(manifold, tolerance_);
  }

  bool is_overtopped(const Triangle& triangle, Vec3 point, Vec3 up) const {
    const Vec3* corners = triangle.corners;
    const Brink brink{point, up, max_component({dot(up, corners[0]), dot(up, corners[1]), dot(up, corners[2])}),
                      tolerance_};
    return overtops(surface_, inverse(shape_in_surface_), brink) || surroundings_(brink);
  }

  /// The edge's kind often settles it, with no search for neighbours.
  bool is_ghost(const Triangle& triangle, Vec3 normal, const Manifold& manifold) const {
    const Vec3 up = -manifold.normal;
    return all_nearest_points(manifold, tolerance_, [&](Vec3 point) {
      for (int edge = 0; edge < 3; ++edge) {
        if (triangle.edges[edge] < EdgeKind::flat) continue;
        const SurfaceSide side = side_of(triangle, normal, edge);
        if (dot(side.outwards, up) > 0 && side.height_of(point) > -tolerance_) return true;
      }
      return is_overtopped(triangle, point, up);
    });
  }

  /// A contact that this would deepen belongs to a shape that is beside the triangle, not on it.
  bool move_to_face(const Triangle& triangle, Vec3 normal, Manifold& manifold) const {
    const float deepest = min(least_separation(manifold), 0) - tolerance_;
    manifold = collide_face(shape_, triangle.corners, normal, seam_slack(triangle, tolerance_), margin_);
    return manifold.point_count > 0 && least_separation(manifold) >= deepest;
  }

  bool is_along_an_edge(const Triangle& triangle, Vec3 normal, const Manifold& manifold) const {
    for (int edge = 0; edge < 3; ++edge) {
      const SurfaceSide side = side_of(triangle, normal, edge);
      const auto is_near = [&](Vec3 point) { return side.height_of(point) > -sinking_depth(); };
      if (all_nearest_points(manifold, tolerance_, is_near)) return true;
    }
    return false;
  }

  /// Whether the face lies under a floor, as the inner sides of a row of cubes do, and the shape only grazes it by
  /// having sunk in a little. Pushed into the shape, such a face would slip out sideways.
  bool is_buried(const Triangle& triangle, Vec3 normal, const Manifold& manifold) const {
    // A round shape meets such a face on its edge, never along its normal.
    if (shape_.radius > 0 || !is_along_an_edge(triangle, normal, manifold)) return false;
    const Vec3 push = normal * (max(least_separation(manifold), 0) + 2 * sinking_depth());
    const std::optional<Separation> way_out = find_separation(shape_, convex_of(triangle.corners), {push}, margin_);
    if (!way_out || way_out->distance < -sinking_depth() || dot(way_out->normal, normal) < -max_sideways_cosine) {
      return false;
    }
    return is_overtopped(triangle, way_out->on_b - push, normal);
  }

  float sinking_depth() const { return sinking_tolerances * tolerance_; }

  /// Whether the shape reaches far behind the face without passing through the surface, as a leaning plank may.
  bool hangs_under_it(const Manifold& manifold) const {
    if (least_separation(manifold) > -sinking_depth()) return false;
    const ManifoldPoint& deepest = manifold.points[nearest_point(manifold)];
    const Vec3 middle = middle_of(shape_), end = deepest.offset - manifold.normal * (deepest.separation / 2);
    return !cast_ray_at_triangles(surface_, transform_point(shape_in_surface_, middle),
                                  transform_direction(shape_in_surface_, end - middle), 1);
  }

  Convex shape_;
  const Shape& surface_;
  RigidTransform shape_in_surface_;
  Mat3 to_shape_;
  float margin_;
  float tolerance_;
  Surroundings surroundings_;
};

}  // namespace

void collide_surface(const Shape& shape, const RigidTransform& shape_transform, const Shape& surface,
                     const RigidTransform& surface_transform, float margin, Surroundings surroundings,
                     ManifoldSet& contacts) {
  const RigidTransform shape_in_surface = placement_in(surface_transform, shape_transform);
  const SurfaceCollider collider(shape, surface, shape_in_surface, margin, surroundings);
  contacts.clear();
  collider.add_contacts(expand(bounds_of(shape, shape_in_surface), margin), contacts);
  for (Manifold& manifold : contacts.manifolds()) manifold = transformed(manifold, {{}, shape_transform.rotation});
}

}  // namespace sinew
