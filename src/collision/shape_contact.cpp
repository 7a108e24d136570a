#include "sinew/collision/shape_contact.hpp"

#include <utility>

#include "collision/collide.hpp"
#include "collision/convex_manifold.hpp"
#include "collision/exact_contact.hpp"
#include "collision/pairs.hpp"
#include "collision/query_checks.hpp"
#include "collision/touching_features.hpp"
#include "collision/triangle_contact.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "geometry/triangles.hpp"

namespace sinew {
namespace {

/// Farther than any two shapes can be, and small enough to square.
constexpr float endless_distance = 8 * max_query_size;
/// A point lies on a feature if it is within this many times the tolerance that it was found to.
constexpr float feature_tolerances = 4;

bool is_polyhedron(const Shape& shape) { return shape.kind() == ShapeKind::box || shape.kind() == ShapeKind::hull; }

Result<void> check_request(const Shape& a, const Shape& b, const ShapeContactDef& def) {
  const auto refuse = [](const auto&... parts) { return make_error(ErrorCode::invalid_argument, parts...); };
  if (!(def.max_distance >= 0)) return refuse("the max_distance is ", def.max_distance, ", but must be 0 or more");
  if (!a.is_convex() && !b.is_convex()) return refuse("a contact needs a convex shape, but neither is one");
  switch (def.method) {
    case ContactMethod::automatic:
      return {};
    case ContactMethod::gjk:
      if (a.is_convex() && b.is_convex()) return {};
      return refuse("GJK needs two convex shapes; use the automatic method for a plane, a mesh or a height field");
    case ContactMethod::separating_axes:
    case ContactMethod::v_clip:
      if (is_polyhedron(a) && is_polyhedron(b)) return {};
      return refuse("separating axes and V-Clip need boxes or hulls; use the automatic method for other shapes");
  }
  return refuse("there is no contact method ", static_cast<int>(def.method));
}

/// A manifold in the space of the pair's first shape, with its features named and its deepest point first.
std::optional<ShapeContact> describe(const ConvexPair& pair, const Manifold& manifold, float tolerance) {
  if (manifold.point_count == 0) return std::nullopt;
  const Vec3 normal = manifold.normal;
  ShapeContact contact{.normal = normal, .point_count = manifold.point_count};
  for (int i = 0; i < manifold.point_count; ++i) {
    const ManifoldPoint& point = manifold.points[i];
    const Vec3 half_gap = normal * (0.5F * point.separation);
    const Touch on_a{pair.a, point.offset - half_gap, normal};
    const Touch on_b{pair.b, direction_to_b(pair, point.offset + half_gap - pair.position),
                     direction_to_b(pair, -normal)};
    const FeaturePair features = touching_features(on_a, on_b, feature_tolerances * tolerance);
    contact.points[i] = {point.offset, -point.separation, features.of_a, features.of_b};
    if (contact.points[i].depth > contact.points[0].depth) std::swap(contact.points[i], contact.points[0]);
  }
  contact.depth = contact.points[0].depth;
  return contact;
}

/// From the space of the first shape to another, in which that shape is `at`.
void move(ShapeContact& contact, const RigidTransform& at) {
  contact.normal = transform_direction(at, contact.normal);
  for (int i = 0; i < contact.point_count; ++i)
    contact.points[i].position = transform_point(at, contact.points[i].position);
}

void swap_sides(ShapeContact& contact) {
  contact.normal = -contact.normal;
  for (ShapeContactPoint& point : contact.points) std::swap(point.feature_a, point.feature_b);
}

std::optional<ShapeContact> touch_triangles(const Shape& solid, const Shape& surface, const RigidTransform& at,
                                            float max_distance) {
  const Convex convex = convex_of(solid);
  const Aabb near = bounds_of(solid, inverse(at));
  const Vec3 reach{max_distance, max_distance, max_distance};
  std::optional<ShapeContact> deepest;
  for_each_triangle(surface, {near.lower - reach, near.upper + reach}, [&](const Triangle& triangle) {
    Vec3 corners[3];
    for (int i = 0; i < 3; ++i) corners[i] = transform_point(at, triangle.corners[i]);
    const Manifold manifold = collide_triangle(convex, corners, max_distance).manifold;
    if (manifold.point_count == 0 || (deepest && !has_point_within(manifold, -deepest->depth))) return;
    const Convex flat = convex_of(corners);
    deepest = describe({convex, flat, {}, {}}, manifold, steady_tolerance(convex.size + convex.radius));
    deepest->triangle = triangle.index;
  });
  return deepest;
}

/// In the space of `a`.
std::optional<ShapeContact> touch(const Shape& a, const Shape& b, const RigidTransform& at,
                                  const ShapeContactDef& def) {
  const float max_distance = min(def.max_distance, endless_distance);
  if (b.has_triangles()) return touch_triangles(a, b, at, max_distance);

  const Convex first = a.is_convex() ? convex_of(a) : Convex{}, second = convex_of(b);
  const ConvexPair pair = pair_of(first, second, at);
  const float tolerance = exact_tolerance(pair);
  if (const Plane* plane = a.plane()) {
    Manifold manifold;
    add_plane_points(*plane, pair, max_distance, tolerance, manifold);
    return describe(pair, manifold, tolerance);
  }
  if (def.method == ContactMethod::automatic && b.sphere() != nullptr) {
    return describe(pair, collide(a, {}, b, at, max_distance), tolerance);
  }
  ContactMemory memory = def.cache != nullptr ? unpack(*def.cache) : ContactMemory{};
  const Manifold manifold = find_exact_contact(pair, def.method, max_distance, memory);
  if (def.cache != nullptr) *def.cache = pack(memory);
  return describe(pair, manifold, tolerance);
}

}  // namespace

Result<std::optional<ShapeContact>> find_contact(const Shape& a, const RigidTransform& a_transform, const Shape& b,
                                                 const RigidTransform& b_transform, const ShapeContactDef& def) {
  const StandardFloatMode mode;
  SINEW_TRY(checked_placement(a, a_transform));
  SINEW_TRY(checked_placement(b, b_transform));
  SINEW_TRY(check_request(a, b, def));

  const bool is_swapped = a.has_triangles() || (!b.has_triangles() && goes_second(a, b));
  const RigidTransform &first = is_swapped ? b_transform : a_transform,
                       &second = is_swapped ? a_transform : b_transform;
  const RigidTransform frame{first.position, normalize(first.rotation)};
  const RigidTransform at{rotate(inverse(frame.rotation), second.position - first.position),
                          normalize(inverse(frame.rotation) * normalize(second.rotation))};
  std::optional<ShapeContact> contact = touch(is_swapped ? b : a, is_swapped ? a : b, at, def);
  if (contact) move(*contact, frame);
  if (contact && is_swapped) swap_sides(*contact);
  return contact;
}

}  // namespace sinew
