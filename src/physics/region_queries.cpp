// What a world has in a shape, in a frustum, or near a point.
#include <algorithm>
#include <utility>

#include "collision/query_checks.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "physics/shape_search.hpp"
#include "physics/validation.hpp"

namespace sinew {
namespace {

template <class Test>
void list_shapes(const Simulation& simulation, const Probe& probe, const QueryFilter& filter,
                 std::vector<ShapeRef>& found, const Test& test) {
  found.clear();
  search_shapes(simulation, probe, 0, filter, [&](std::int32_t index, const PlacedShape& placed) {
    if (test(placed)) found.push_back(ref_of(simulation.bodies(), index));
  });
  std::sort(found.begin(), found.end(), [](const ShapeRef& a, const ShapeRef& b) { return a.shape < b.shape; });
}

bool may_be_in(const Frustum& frustum, const PlacedShape& placed) {
  if (placed.shape.plane() != nullptr) return may_overlap(frustum, bounds_of(placed.shape, placed.pose));
  return std::all_of(frustum.planes.begin(), frustum.planes.end(), [&](const Plane& plane) {
    return dot(plane.normal, farthest_point(placed, -plane.normal)) <= plane.offset;
  });
}

}  // namespace

Result<void> WorldQueries::overlap(const Shape& shape, const RigidTransform& transform, std::vector<ShapeRef>& found,
                                   const QueryFilter& filter) const {
  const StandardFloatMode mode;
  SINEW_ASSIGN(const PlacedShape region, checked_convex(shape, transform));
  list_shapes(*simulation_, BoxProbe{bounds_of(shape, region.pose)}, filter, found,
              [&](const PlacedShape& placed) { return sinew::overlap(placed, region); });
  return {};
}

Result<void> WorldQueries::in_frustum(const Frustum& frustum, std::vector<ShapeRef>& found,
                                      const QueryFilter& filter) const {
  const StandardFloatMode mode;
  SINEW_TRY(validate(frustum));
  list_shapes(*simulation_, FrustumProbe{&frustum}, filter, found,
              [&](const PlacedShape& placed) { return may_be_in(frustum, placed); });
  return {};
}

Result<std::optional<QueryPoint>> WorldQueries::closest_point(Vec3 point, float max_distance,
                                                              const QueryFilter& filter) const {
  const StandardFloatMode mode;
  SINEW_TRY(check_components("point", point, max_query_size));
  SINEW_TRY(check_range("greatest distance", max_distance, 0, max_query_size));
  const auto limit_for = [](float distance) { return square(max(distance, 0)) * 1.0001F; };  // Rounding loses no tie.

  std::optional<QueryPoint> best;
  float limit = limit_for(max_distance);
  search_shapes(*simulation_, PointProbe{point}, limit, filter, [&](std::int32_t index, const PlacedShape& placed) {
    const auto found = closest_point_on(placed, point, max_distance);
    if (!found || (best && found->distance == best->distance && std::cmp_greater(index, best->shape.index))) return;
    best = {ref_of(simulation_->bodies(), index), *found};
    max_distance = found->distance;
    limit = limit_for(max_distance);
  });
  return best;
}

}  // namespace sinew
