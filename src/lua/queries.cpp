#include "lua/api.hpp"

namespace sinew::lua {

SINEW_LUA_RECORD(Ray, it.origin, it.displacement)
SINEW_LUA_RECORD(ShapeCast, it.shape, it.start, it.displacement)
SINEW_LUA_RECORD(ViewCone, it.eye, it.direction, it.half_angle, it.range, it.observer)
SINEW_LUA_RECORD(QueryFilter, it.mask, it.group, it.ignored_body, it.include_sensors)
SINEW_LUA_RECORD(QueryHit, it.shape, it.body, it.shape_value, it.body_value, it.fraction, it.point, it.normal, it.depth)
SINEW_LUA_RECORD(QueryPoint, it.shape, it.body, it.shape_value, it.body_value, it.distance, it.point, it.normal)
SINEW_LUA_RECORD(Sighting, it.shape, it.body, it.shape_value, it.body_value, it.point, it.distance)

WorldQueries receiver(Call& call, Tag<WorldQueries> /*tag*/) { return world_of(call).queries(); }

namespace {

template <class Cast, auto cast_all>
Result<std::vector<QueryHit>> all_hits(Call& call, const Cast& cast, const QueryFilter& filter) {
  std::vector<QueryHit> hits;
  SINEW_TRY((world_of(call).queries().*cast_all)(cast, hits, filter));
  return hits;
}

Result<std::vector<ShapeRef>> find_overlaps(Call& call, const Shape& shape, const RigidTransform& transform,
                                            const QueryFilter& filter) {
  std::vector<ShapeRef> found;
  SINEW_TRY(world_of(call).queries().overlap(shape, transform, found, filter));
  return found;
}

Result<std::optional<QueryPoint>> find_closest_point(Call& call, Vec3 point, std::optional<float> max_distance,
                                                     const QueryFilter& filter) {
  return world_of(call).queries().closest_point(point, max_distance.value_or(max_query_size), filter);
}

Result<std::vector<Sighting>> find_in_view(Call& call, const ViewCone& cone, const QueryFilter& targets,
                                           const QueryFilter& blockers) {
  std::vector<Sighting> seen;
  SINEW_TRY(world_of(call).queries().in_view(cone, seen, targets, blockers));
  return seen;
}

}  // namespace

void add_queries(Api& api) {
  api.add<WorldRef>({
      {"cast_ray(ray, filter?)", "The closest hit.", direct<&WorldQueries::cast_ray>},
      {"cast_ray_any(ray, filter?)", "Whether it hits anything.", direct<&WorldQueries::cast_ray_any>},
      {"cast_ray_all(ray, filter?)", "The first hit on each shape, closest first.",
       all_hits<Ray, &WorldQueries::cast_ray_all>},
      {"cast_shape(cast, filter?)", "The closest hit of a moving convex shape.", direct<&WorldQueries::cast_shape>},
      {"cast_shape_all(cast, filter?)", "The first hit on each shape, closest first.",
       all_hits<ShapeCast, &WorldQueries::cast_shape_all>},
      {"overlap(shape, transform?, filter?)", "What a convex shape touches or overlaps.", find_overlaps},
      {"closest_point(point, max_distance?, filter?)", "On any shape.", find_closest_point},
      {"in_view(cone, targets?, blockers?)", "What is in the cone and not hidden, nearest first.", find_in_view},
  });
}

}  // namespace sinew::lua
