#include "collision/collide.hpp"

#include "collision/convex_manifold.hpp"
#include "collision/pairs.hpp"

namespace sinew {
namespace {

PlacedSphere place(const Sphere& sphere, const RigidTransform& at) { return {at.position, sphere.radius}; }
PlacedCapsule place(const Capsule& capsule, const RigidTransform& at) {
  return {{at.position, to_mat3(at.rotation).columns[1], capsule.half_height}, capsule.radius};
}
PlacedBox place(const Box& box, const RigidTransform& at) {
  return {at.position, to_mat3(at.rotation), box.half_extents};
}

constexpr int kinds(ShapeKind first, ShapeKind second) {
  return static_cast<int>(first) << 8 | static_cast<int>(second);
}

/// Works in the space of `a`, which goes first.
void collide_in_order(const Shape& a, const Shape& b, const RigidTransform& at, float margin, PairCache& cache,
                      Manifold& manifold) {
  using enum ShapeKind;
  switch (kinds(a.kind(), b.kind())) {
    case kinds(sphere, sphere):
      return collide_pair(*a.sphere(), place(*b.sphere(), at), margin, manifold);
    case kinds(capsule, sphere):
      return collide_pair(*a.capsule(), place(*b.sphere(), at), margin, manifold);
    case kinds(capsule, capsule):
      return collide_pair(*a.capsule(), place(*b.capsule(), at), margin, manifold);
    case kinds(box, sphere):
      return collide_pair(*a.box(), place(*b.sphere(), at), margin, manifold);
    case kinds(box, capsule):
      return collide_pair(*a.box(), place(*b.capsule(), at), margin, manifold);
    case kinds(box, box):
      return collide_pair(*a.box(), place(*b.box(), at), margin, cache, manifold);
    case kinds(plane, sphere):
      return collide_pair(*a.plane(), place(*b.sphere(), at), margin, manifold);
    case kinds(plane, capsule):
      return collide_pair(*a.plane(), place(*b.capsule(), at), margin, manifold);
    case kinds(plane, box):
      return collide_pair(*a.plane(), place(*b.box(), at), margin, manifold);
    case kinds(cylinder, sphere):
      return collide_pair(*a.cylinder(), place(*b.sphere(), at), margin, manifold);
    case kinds(plane, cylinder):
    case kinds(plane, hull): {
      const Convex none, solid = convex_of(b);
      return add_plane_points(*a.plane(), pair_of(none, solid, at), margin, steady_tolerance(solid.size), manifold);
    }
    default:
      if (a.is_convex() && b.is_convex())
        collide_pair(pair_of(convex_of(a), convex_of(b), at), margin, cache, manifold);
  }
}

}  // namespace

bool goes_second(const Shape& a, const Shape& b) {
  using enum ShapeKind;
  if (a.kind() <= plane && b.kind() <= plane) return a.kind() < b.kind();
  if (a.kind() == plane || b.kind() == sphere || !a.is_convex()) return false;
  if (b.kind() == plane || a.kind() == sphere || !b.is_convex()) return true;
  return convex_of(a).size < convex_of(b).size;
}

Manifold collide(const Shape& shape_a, const RigidTransform& transform_a, const Shape& shape_b,
                 const RigidTransform& transform_b, float margin, PairCache& cache) {
  const bool swapped = goes_second(shape_a, shape_b);
  const RigidTransform& first = swapped ? transform_b : transform_a;
  const RigidTransform& second = swapped ? transform_a : transform_b;
  const Mat3 to_world = to_mat3(first.rotation);
  const RigidTransform placement{transpose(to_world) * (second.position - first.position),
                                 inverse(first.rotation) * second.rotation};

  Manifold manifold;
  collide_in_order(swapped ? shape_b : shape_a, swapped ? shape_a : shape_b, placement, margin, cache, manifold);

  const Vec3 origin = first.position - transform_a.position;
  manifold.normal = to_world * (swapped ? -manifold.normal : manifold.normal);
  for (int i = 0; i < manifold.point_count; ++i) {
    manifold.points[i].offset = to_world * manifold.points[i].offset + origin;
  }
  return manifold;
}

}  // namespace sinew
