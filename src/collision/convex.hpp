// Any convex solid or a triangle, seen through its support function, and what can be asked of two of them.
//
// Every function works in the space of its first shape, A; `b_in_a` places B there. Rounding is least when A is the
// larger. Nothing is checked or allocated, the caller holds a StandardFloatMode, and any thread may call.
#pragma once

#include <cstdint>
#include <optional>

#include "sinew/geometry/shape.hpp"
#include "sinew/math/transform.hpp"

namespace sinew {

struct HullData;

enum class CoreKind : std::uint8_t { point, segment, box, cylinder, hull, triangle };

/// The points within `radius` of a core. As it starts, it is the origin alone.
struct Convex {
  CoreKind core = CoreKind::point;
  float radius = 0;
  float size = 0;     ///< About the farthest that the core reaches from its middle. It scales tolerances.
  Vec3 half_extents;  ///< Of a segment (along y), a box or a cylinder.
  const HullData* hull = nullptr;
  Vec3 corners[3];  ///< Of a triangle.
};

/// `shape.is_convex()` must hold. The view lasts as long as the shape.
Convex convex_of(const Shape& shape);
/// A triangle with two sides.
Convex convex_of(const Vec3 (&corners)[3]);

/// A point of the core that is farthest in `direction`, which may have any length.
Vec3 core_support(const Convex& convex, Vec3 direction);
/// The number of the vertex that core_support() gives.
int farthest_vertex(const HullData& hull, Vec3 direction);
/// A point inside the core, far from its surface.
Vec3 middle_of(const Convex& convex);

/// How two shapes stand to each other. Moving B by `-distance * normal` makes them just touch.
struct Separation {
  float distance = 0;  ///< Negative where they overlap.
  Vec3 normal;         ///< From A to B, of unit length.
  Vec3 on_a, on_b;     ///< The closest points of the two surfaces, or the deepest.
};

/// The same, seen from B.
inline Separation reversed(const Separation& separation) {
  return {separation.distance, -separation.normal, separation.on_b, separation.on_a};
}

/// By GJK, and by EPA if the cores overlap. Nothing if they are more than `max_distance` apart, which is found sooner.
std::optional<Separation> find_separation(const Convex& a, const Convex& b, const RigidTransform& b_in_a,
                                          float max_distance);

/// Whether they touch or overlap. Cheaper than find_separation().
bool overlap(const Convex& a, const Convex& b, const RigidTransform& b_in_a);

struct ConvexHit {
  float fraction = 0;  ///< Of the displacement.
  Vec3 point;          ///< On A.
  Vec3 normal;         ///< Out of A, towards B.
  float depth = 0;     ///< Positive only if they overlap at the start. `normal` is then the shortest way out.
};

/// Where B first touches A as it moves, without turning, by up to `max_fraction` of `displacement`. Shapes that only
/// touch at the start hit if B moves into A, but not if it slides or leaves.
std::optional<ConvexHit> cast_convex(const Convex& a, const Convex& b, const RigidTransform& b_in_a, Vec3 displacement,
                                     float max_fraction = 1);

}  // namespace sinew
