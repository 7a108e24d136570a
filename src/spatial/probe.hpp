// The four questions that an index answers. A probe gives each box a key, and a search visits the boxes whose keys are
// within a limit. Rounding included, a box's key is never less than that of a box around it. So whatever an index
// skips, brute force skips too, and every index gives the same answers.
#pragma once

#include <cstdint>
#include <limits>
#include <variant>

#include "sinew/core/function_ref.hpp"
#include "sinew/geometry/frustum.hpp"
#include "sinew/geometry/ray.hpp"

namespace sinew {

/// The key of a box that a probe does not meet. Limits are finite.
inline constexpr float missed = std::numeric_limits<float>::infinity();
/// The limit that ends a search.
inline constexpr float stop_search = -1;

/// The key is 0 for a box that overlaps.
struct BoxProbe {
  Aabb box;
};

/// The key is 0 for a box that may overlap.
struct FrustumProbe {
  const Frustum* frustum = nullptr;
};

/// The key is the square of the distance to the box.
struct PointProbe {
  Vec3 point;
};

/// The key is the fraction at which a box of `half_extents`, centred on the ray, first touches. Start with a limit
/// of 1. It is grown by a few units in the last place, so that rounding never loses a box that it grazes.
struct RayProbe {
  explicit RayProbe(const Ray& ray, Vec3 half_extents = {}) {
    const Vec3 reach = half_extents + (abs(ray.origin) + abs(ray.displacement) + half_extents) * 0x1p-21F;
    for (int axis = 0; axis < 3; ++axis) {
      // Finite stand-ins for a direction of zero keep 0 * infinity out of the slab test.
      const float along = abs(ray.displacement[axis]) < 1e-25F ? 1e-25F : ray.displacement[axis];
      const float lead = along < 0 ? -max(reach[axis], 1e-20F) : max(reach[axis], 1e-20F);
      front[axis] = ray.origin[axis] + lead;
      back[axis] = ray.origin[axis] - lead;
      inverse[axis] = 1 / along;
    }
  }

  Vec3 front;    ///< The corner that leads on every axis, at fraction 0.
  Vec3 back;     ///< The opposite corner.
  Vec3 inverse;  ///< Of the displacement.
};

using Probe = std::variant<BoxProbe, FrustumProbe, PointProbe, RayProbe>;

/// Is given an item and its key, and returns the limit for the rest of the search; a greater one than before is
/// ignored.
using ProbeVisitor = FunctionRef<float(std::uint32_t item, float key)>;

inline float key_of(const BoxProbe& probe, const Aabb& box) { return overlaps(probe.box, box) ? 0 : missed; }
inline float key_of(const FrustumProbe& probe, const Aabb& box) {
  return may_overlap(*probe.frustum, box) ? 0 : missed;
}
inline float key_of(const PointProbe& probe, const Aabb& box) {
  return length_squared(max(max(box.lower - probe.point, probe.point - box.upper), Vec3{}));
}
inline float key_of(const RayProbe& probe, const Aabb& box) {
  float entry = 0;
  float exit = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const bool is_falling = probe.inverse[axis] < 0;
    entry = max(((is_falling ? box.upper : box.lower)[axis] - probe.front[axis]) * probe.inverse[axis], entry);
    exit = min(((is_falling ? box.lower : box.upper)[axis] - probe.back[axis]) * probe.inverse[axis], exit);
  }
  return entry <= exit ? entry : missed;
}

}  // namespace sinew
