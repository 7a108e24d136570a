#include "physics/particle_obstacles.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "geometry/triangles.hpp"
#include "physics/limits.hpp"
#include "physics/materials.hpp"

namespace sinew {
namespace {

/// In radii. A path that goes no deeper than this into a shape only grazes it.
constexpr float graze_depth = 0.02F;
/// In radii. A point that stands no higher than this above a plane lies in it.
constexpr float flush_height = 0.002F;
constexpr int max_advances = 8;

/// What hits a particle during the step may move it about this far from its path.
float margin_of(const Grain& grain) { return max(grain.radius, contact_margin); }

/// A particle's straight path through the step, in a shape's space.
struct Flight {
  Vec3 start;
  Vec3 travel;
  float radius = 0;
  float margin = 0;
};

/// A plane that has a convex obstacle behind it.
struct Barrier {
  Vec3 normal;
  Vec3 point;     ///< Where it touches the obstacle, from the particle's centre at the start.
  float gap = 0;  ///< From the particle's surface at the start.
};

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

template <class Visit>
void for_each_barrier(const Shape& shape, const Flight& path, const Visit& visit) {
  const auto consider = [&](const auto& closest) {
    if (const std::optional<Barrier> barrier = find_barrier(path, closest)) visit(*barrier);
  };
  if (!shape.has_triangles()) return consider([&](Vec3 point) { return closest_on_solid(shape, point); });
  const Aabb box = expand({path.start, path.start}, path.radius + path.margin);
  search_triangles_along(shape, box, path.travel, 1, [&](const Triangle& triangle) {
    const Vec3 normal = normal_of(triangle);
    const float height = dot(normal, path.start - triangle.corners[0]);
    if (height >= 0 && height + min(dot(normal, path.travel), 0) < path.radius + path.margin) {
      consider([&](Vec3 point) { return closest_on_triangle(triangle, point); });
    }
    return 1.0F;
  });
}

/// Whether `contact` is with an edge that lies in or behind the plane of `nearer`, as at a seam between triangles or
/// tiles. While the particle stays in front of that plane it cannot touch the edge, whose own plane would trip it.
bool is_hidden(const ParticleConstraint& contact, const ParticleConstraint& nearer, float radius) {
  return contact.body == nearer.body && dot(nearer.offset, contact.arm - nearer.arm) < flush_height * radius;
}

/// Sorts the contacts from `first` on, nearest first, and removes those that are hidden.
void remove_hidden(std::pmr::vector<ParticleConstraint>& contacts, std::size_t first, float radius) {
  const auto key = [](const ParticleConstraint& contact) {
    return std::tuple(-contact.distance, contact.partner, contact.offset.x, contact.offset.y, contact.offset.z);
  };
  const std::span<ParticleConstraint> found = std::span(contacts).subspan(first);
  if (found.size() < 2) return;
  for (auto next = found.begin() + 1; next != found.end(); ++next) {
    std::rotate(std::ranges::upper_bound(found.begin(), next, key(*next), {}, key), next, next + 1);
  }
  std::size_t kept = 1;
  for (const ParticleConstraint& contact : found.subspan(1)) {
    const auto hides = [&](const ParticleConstraint& nearer) { return is_hidden(contact, nearer, radius); };
    if (std::ranges::none_of(found.first(kept), hides)) found[kept++] = contact;
  }
  contacts.resize(first + kept);
}

bool may_collide(const Grain& grain, const Collider& collider) {
  return !collider.is_sensor && (collider.is_dynamic || !grain.is_kinematic) && filters_allow(grain, collider);
}

}  // namespace

ParticleObstacles::ParticleObstacles(const Bodies& bodies, const BroadPhase& broad_phase, std::span<const Grain> grains,
                                     float dt)
    : bodies_(bodies), broad_phase_(broad_phase), grains_(grains), dt_(dt) {
  Aabb all = bounds_of_path(grains.front());
  for (const Grain& grain : grains) all = merge(all, bounds_of_path(grain));
  broad_phase.search(BoxProbe{all}, 0, [&](std::uint32_t item, float /*key*/) {
    const auto collider = static_cast<std::int32_t>(item);
    if (listed_count_ < max_listed) listed_[listed_count_] = {broad_phase.roomy_bounds(collider), collider};
    return ++listed_count_ > max_listed ? stop_search : 0;
  });
}

Aabb ParticleObstacles::bounds_of_path(const Grain& grain) const {
  const Vec3 end = grain.position + grain.velocity * dt_;
  return expand({min(grain.position, end), max(grain.position, end)}, grain.radius + margin_of(grain));
}

void ParticleObstacles::add_contacts(std::int32_t row, std::pmr::vector<ParticleConstraint>& contacts) const {
  const Grain& grain = grains_[row];
  if (grain.mask == 0) return;
  const std::size_t first = contacts.size();
  const Aabb box = bounds_of_path(grain);
  if (listed_count_ <= max_listed) {
    for (const Listed& listed : std::span(listed_).first(listed_count_)) {
      if (overlaps(listed.bounds, box)) add_contacts(row, listed.collider, contacts);
    }
  } else {
    broad_phase_.search(BoxProbe{box}, 0, [&](std::uint32_t item, float /*key*/) {
      add_contacts(row, static_cast<std::int32_t>(item), contacts);
      return 0.0F;
    });
  }
  remove_hidden(contacts, first, grain.radius);
}

void ParticleObstacles::add_contacts(std::int32_t row, std::int32_t index,
                                     std::pmr::vector<ParticleConstraint>& contacts) const {
  const Grain& grain = grains_[row];
  const Collider& collider = bodies_.colliders()[index];
  if (!may_collide(grain, collider)) return;

  const bool is_static = bodies_[collider.body].type == BodyType::static_body;
  const Vec3 velocity =
      is_static ? grain.velocity : grain.velocity - velocity_of_body_at(bodies_.rows(), collider.body, grain.position);
  const RigidTransform pose = bodies_.pose(collider);
  const Flight path{to_local(pose, grain.position), rotate(inverse(pose.rotation), velocity * dt_), grain.radius,
                    margin_of(grain)};
  for_each_barrier(collider.shape, path, [&](const Barrier& barrier) {
    const Vec3 normal = rotate(pose.rotation, barrier.normal);
    const ContactResponse response = combine({grain.friction, grain.restitution}, material_of(collider));
    contacts.push_back({.kind = ConstraintKind::wall,
                        .a = row,
                        .body = is_static ? nobody : collider.body,
                        .partner = ~index,
                        .offset = normal,
                        .arm = rotate(pose.rotation, barrier.point) +
                               (is_static ? Vec3{} : grain.position - bodies_.pose(collider.body).position),
                        .distance = -barrier.gap,
                        .friction = response.friction,
                        .restitution = response.restitution,
                        .lateness = lateness_of(barrier.gap, dot(normal, velocity), dt_)});
  });
}

}  // namespace sinew
