#include "physics/particle_barriers.hpp"

#include <array>
#include <bit>
#include <optional>

#include "collision/placed_shape.hpp"
#include "collision/query_checks.hpp"
#include "geometry/triangles.hpp"

namespace sinew {
namespace {

using BarrierVisit = FunctionRef<void(const Flight&, const Barrier&)>;

/// In radii. A path that goes no deeper than this into a shape only grazes it.
constexpr float graze_depth = 0.02F;
constexpr int max_advances = 8;

/// Flights with more triangles around them than this many each, or than the most, search in smaller groups.
constexpr std::size_t facets_per_flight = 8;
constexpr std::size_t max_facets = 48;

SurfacePoint closest_on_box(const Box& box, Vec3 point) {
  const Vec3 nearest = min(max(point, -box.half_extents), box.half_extents);
  if (const float apart = distance(point, nearest); apart > 1e-9F) return {apart, nearest, (point - nearest) / apart};
  const Vec3 depths = box.half_extents - abs(point);
  const int axis = depths.y <= min(depths.x, depths.z) ? 1 : depths.x <= depths.z ? 0 : 2;
  Vec3 normal;
  normal[axis] = point[axis] < 0 ? -1 : 1;
  return {-depths[axis], point + normal * depths[axis], normal};
}

SurfacePoint closest_on_solid(const Shape& shape, Vec3 point) {
  if (const Box* box = shape.box()) return closest_on_box(*box, point);
  if (const Plane* plane = shape.plane()) return {dot(plane->normal, point) - plane->offset, {}, plane->normal};
  if (const Sphere* sphere = shape.sphere()) return {length(point) - sphere->radius, {}, normalize(point, y_axis)};
  return closest_point_on({shape, {}}, point, max_query_size).value_or(SurfacePoint{max_query_size, {}, y_axis});
}

/// The plane at the nearest point would stop a fast particle that was going to pass by. So the particle is advanced
/// until it meets the obstacle, and the plane is taken there. The distance to a convex set is convex along a line, so
/// Newton's method from the start never steps over the first touch.
template <class Closest>
std::optional<Barrier> find_barrier(const Flight& path, const Closest& closest) {
  const float tolerance = graze_depth * path.radius;
  float time = 0, first_gap = 0;
  for (int advance = 0;; ++advance) {
    const SurfacePoint near = closest(path.start + path.travel * time);
    const float gap = near.distance - path.radius, closing = -dot(near.normal, path.travel);
    if (advance == 0) first_gap = gap;
    if (closing * (1 - time) > gap + tolerance && gap > -tolerance / 2 && advance < max_advances) {
      time += (gap + tolerance) / closing;
      continue;
    }
    Barrier barrier{near.normal, path.travel * time - near.normal * near.distance, gap + closing * time};
    const bool has_passed = barrier.gap < min(first_gap, 0) - tolerance;
    if (has_passed || barrier.gap - max(closing, 0) > path.margin) return {};
    // A fast particle that only grazes the plane is given room, or it would be deflected.
    const bool is_graze = gap > 0 && closing * (1 - time) <= gap + tolerance;
    if (is_graze && length_squared(path.travel) > square(path.radius / 2))
      barrier.gap = max(barrier.gap, 1.05F * closing);
    return barrier;
  }
}

/// A triangle, with the planes that tell at a glance which flights cannot meet it.
class Facet {
 public:
  explicit Facet(const Triangle& triangle) : triangle_(triangle), normal_(normal_of(triangle)) {
    const Vec3* corners = triangle.corners;
    for (int edge = 0; edge < 3; ++edge) {
      outwards_[edge] = normalize(cross(corners[(edge + 1) % 3] - corners[edge], normal_));
    }
    far_edge_ = dot(outwards_[1], corners[1] - corners[0]);
  }

  /// `middle` and `reach` are those of a ball around the flight.
  bool may_meet(Vec3 middle, float reach) const {
    const Vec3 offset = middle - triangle_.corners[0];
    return max(beyond_edges(offset), dot(normal_, offset)) < reach;
  }

  void visit_barrier(const Flight& path, const BarrierVisit& visit) const {
    const float height = dot(normal_, path.start - triangle_.corners[0]);
    if (height < 0 || height + min(dot(normal_, path.travel), 0) >= path.radius + path.margin) return;
    if (const auto barrier = find_barrier(path, [&](Vec3 point) { return closest(point); })) visit(path, *barrier);
  }

 private:
  /// Negative over the face. `offset` is from the first corner.
  float beyond_edges(Vec3 offset) const {
    return max(max(dot(outwards_[0], offset), dot(outwards_[2], offset)), dot(outwards_[1], offset) - far_edge_);
  }

  SurfacePoint closest(Vec3 point) const {
    const Vec3 offset = point - triangle_.corners[0];
    const float height = dot(normal_, offset);
    if (height >= 0 && beyond_edges(offset) < 0) return {height, {}, normal_};
    return closest_on_triangle(triangle_, point);
  }

  Triangle triangle_;
  Vec3 normal_;
  Vec3 outwards_[3];
  float far_edge_ = 0;
};

void visit_triangles(const Shape& shape, const Flight& path, const BarrierVisit& visit) {
  const Aabb box = expand({path.start, path.start}, path.radius + path.margin);
  search_triangles_along(shape, box, path.travel, 1, [&](const Triangle& triangle) {
    Facet(triangle).visit_barrier(path, visit);
    return 1.0F;
  });
}

/// With one search. Returns false, having visited nothing, if the flights are too far apart for that to pay.
bool visit_shared_triangles(const Shape& shape, std::span<const Flight> flights, const BarrierVisit& visit) {
  Aabb box{flights[0].start, flights[0].start};
  for (const Flight& path : flights)
    box = merge(box, bounds_of_path(path.start, path.travel, path.radius + path.margin));
  alignas(Facet) std::array<std::byte, max_facets * sizeof(Facet)> room;
  auto* const facets = reinterpret_cast<Facet*>(room.data());
  const std::size_t most = std::min(facets_per_flight * flights.size(), max_facets);
  std::size_t count = 0;
  search_triangles_along(shape, box, {}, 1, [&](const Triangle& triangle) {
    if (count < most) std::construct_at(facets + count, triangle);
    return ++count > most ? -1.0F : 1.0F;
  });
  if (count > most) return false;

  for (const Flight& path : flights.first(count > 0 ? flights.size() : 0)) {
    const Vec3 middle = path.start + path.travel / 2;
    const float reach = path.radius + path.margin + length(path.travel) / 2;
    std::uint64_t near = 0;
    for (std::size_t i = 0; i < count; ++i) near |= std::uint64_t{facets[i].may_meet(middle, reach)} << i;
    for (; near != 0; near &= near - 1) facets[std::countr_zero(near)].visit_barrier(path, visit);
  }
  return true;
}

}  // namespace

bool may_reach_ball(const Shape& shape, Vec3 center, float radius) {
  return shape.has_triangles() || closest_on_solid(shape, center).distance <= radius;
}

void for_each_barrier(const Shape& shape, std::span<const Flight> flights, BarrierVisit visit) {
  if (!shape.has_triangles()) {
    for (const Flight& path : flights) {
      if (const auto barrier = find_barrier(path, [&](Vec3 point) { return closest_on_solid(shape, point); }))
        visit(path, *barrier);
    }
  } else if (flights.size() == 1) {
    visit_triangles(shape, flights[0], visit);
  } else if (!flights.empty() && !visit_shared_triangles(shape, flights, visit)) {
    for_each_barrier(shape, flights.first(flights.size() / 2), visit);
    for_each_barrier(shape, flights.subspan(flights.size() / 2), visit);
  }
}

}  // namespace sinew
