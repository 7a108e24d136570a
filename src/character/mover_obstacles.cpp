#include "character/mover_obstacles.hpp"

#include <algorithm>
#include <tuple>

#include "geometry/triangles.hpp"
#include "physics/contact_hook.hpp"
#include "physics/filter.hpp"
#include "physics/simulation.hpp"

namespace sinew {
namespace {

constexpr float endless = 1e9F;
constexpr int max_advances = 16;
constexpr int max_refusals = 8;
/// A dynamic body is debris if it is smaller than the capsule's radius and this many times lighter than the mover.
constexpr float debris_ratio = 40;
/// Likewise for one that is loose.
constexpr float loose_ratio = 4;

bool comes_before(const MoverHit& a, const MoverHit& b) {
  return std::tie(a.fraction, b.depth, a.collider, a.triangle) < std::tie(b.fraction, a.depth, b.collider, b.triangle);
}

/// Calls `visit` with each collider whose box `probe` reaches, in no fixed order.
void search(const Simulation& simulation, const Probe& probe, FunctionRef<void(std::int32_t)> visit) {
  simulation.broad_phase().search(probe, 1, [&](std::uint32_t item, float /*key*/) {
    visit(static_cast<std::int32_t>(item));
    return 1.0F;
  });
}

}  // namespace

/// The way of the capsule's centre past one collider, in that collider's space.
struct MoverObstacles::Path {
  const Convex& capsule;
  RigidTransform start;
  Vec3 displacement;
  float gap = 0;        ///< To be kept.
  float tolerance = 0;  ///< It hits only what it would come this much nearer to, so that it slides over seams.

  /// How far the capsule reaches from its centre in a direction.
  float reach(Vec3 direction) const {
    return capsule.radius + capsule.half_extents.y * abs(dot(rotate(start.rotation, y_axis), direction));
  }

  Separation from_plane(const Plane& plane, Vec3 center) const {
    const Vec3 axis = rotate(start.rotation, y_axis) * capsule.half_extents.y;
    const Vec3 end = center + (dot(axis, plane.normal) > 0 ? -axis : axis);
    const float height = dot(plane.normal, end) - plane.offset;
    return {height - capsule.radius, plane.normal, end - plane.normal * height, {}};
  }

  Separation from_solid(const Convex& solid, Vec3 center) const {
    return find_separation(solid, capsule, {center, start.rotation}, endless).value_or(Separation{endless, y_axis});
  }

  /// Conservative advancement, as in cast_convex(): the obstacle lies behind each plane that touches it.
  std::optional<MoverHit> meet(FunctionRef<Separation(Vec3)> separation_at) const {
    float fraction = 0;
    for (int advance = 0;; ++advance) {
      const Separation apart = separation_at(start.position + displacement * fraction);
      const float room = apart.distance - gap, closing = -dot(apart.normal, displacement);
      if (room - closing * (1 - fraction) >= -tolerance) return std::nullopt;
      if (room > -0.9F * tolerance && advance < max_advances && closing > 0) {
        fraction += (room + tolerance) / closing;
        continue;
      }
      const bool is_leaving = advance == 0 && closing < capsule.radius &&
                              separation_at(start.position + displacement).distance - gap >= -tolerance;
      if (is_leaving) return std::nullopt;
      const float back = closing > 0 ? clamp(-room / closing, 0, fraction) : 0;
      return MoverHit{
          .fraction = fraction - back, .depth = -room - back * closing, .normal = apart.normal, .point = apart.on_a};
    }
  }

  /// A triangle stops only what is in front of it, but the ground of a height field lifts whatever it cuts.
  std::optional<MoverHit> meet(const Triangle& triangle, bool is_terrain) const {
    const Vec3 normal = normal_of(triangle), origin = start.position;
    const Vec3 corners[3] = {triangle.corners[0] - origin, triangle.corners[1] - origin, triangle.corners[2] - origin};
    const float height = -dot(normal, corners[0]), lowest = height + min(dot(normal, displacement), 0);
    if (lowest - reach(normal) - gap >= -tolerance) return std::nullopt;

    const Convex flat = convex_of(corners);
    bool is_cut = false;
    std::optional<MoverHit> hit = meet([&](Vec3 center) {
      Separation apart = from_solid(flat, center - origin);
      if (apart.distance <= tolerance - capsule.radius) {
        is_cut = true;
        apart = from_plane({normal, -height}, center - origin);
      }
      return apart;
    });
    if (!hit || (is_cut ? height < 0 && !is_terrain : dot(hit->normal, normal) < -1e-3F)) return std::nullopt;
    hit->point += origin;
    hit->triangle = triangle.index;
    return hit;
  }
};

MoverObstacles::MoverObstacles(Simulation& simulation, const MoverDef& def, ShapeId own, ShapeId ground, Vec3 position)
    : simulation_(&simulation),
      def_(&def),
      own_(static_cast<std::int32_t>(own.index)),
      ground_(simulation.bodies().colliders().contains(ground) ? static_cast<std::int32_t>(ground.index) : none),
      capsule_(convex_of(Capsule{def.radius, def.height / 2 - def.radius})),
      skin_(max(def.radius / 150, max_component(abs(position)) * 1e-6F)),
      walkable_cosine_(cos(def.max_slope) - 1e-3F) {}

bool MoverObstacles::is_obstacle(std::int32_t collider) const {
  const Bodies& bodies = simulation_->bodies();
  const Collider &own = bodies.colliders()[own_], &other = bodies.colliders()[collider];
  if (!may_collide(own, other) || !simulation_->joints().let_collide(own.body, other.body)) return false;
  if (passes_company_ && ground_ != none && other.body == bodies.colliders()[ground_].body) return false;
  if (!other.is_dynamic) return true;
  return !passes_company_ && !is_small(collider, debris_ratio);  // The solver kicks debris out of the way.
}

bool MoverObstacles::is_small(std::int32_t collider, float times_lighter) const {
  const Collider& other = simulation_->bodies().colliders()[collider];
  return other.is_dynamic && simulation_->bodies()[other.body].mass * times_lighter < def_->mass &&
         other.reach + other.thickness < def_->radius;
}

bool MoverObstacles::is_loose(const MoverHit& hit) const { return is_small(hit.collider, loose_ratio); }

bool MoverObstacles::is_confirmed(MoverHit& hit) const {
  const Bodies& bodies = simulation_->bodies();
  const WorldDef& world = simulation_->def();
  const auto [first, second] = std::minmax(own_, hit.collider);
  if (world.pair_filter && !world.pair_filter(ref_of(bodies, first), ref_of(bodies, second))) return false;
  if (!bodies.colliders()[hit.collider].has_contact_hook && !bodies.colliders()[own_].has_contact_hook) return true;
  const ContactResponse response = ask_hook(
      world.contact_hook, bodies, {{hit.collider, own_}, hit.normal, hit.point, hit.depth, hit.collider != ground_});
  hit.belt_velocity = response.surface_velocity;
  return !response.is_dropped;
}

// The solver has just shared out the overlap with a dynamic body by mass, so what it left is let stand.
MoverObstacles::Path MoverObstacles::path_past(std::int32_t collider, Vec3 from, Vec3 displacement) const {
  const Bodies& bodies = simulation_->bodies();
  const PlacedShape placed = bodies.placed(collider);
  const Quat inward = inverse(placed.pose.rotation);
  Path path{capsule_, {to_local(placed.pose, center_at(from)), inward}, rotate(inward, displacement), skin_, skin_ / 4};
  if (bodies.colliders()[collider].is_dynamic) {
    const Vec3 solved = to_local(placed.pose, bodies.placed(own_).pose.position);
    const Separation apart = path.from_solid(convex_of(placed.shape), solved);
    path.gap = is_walkable(rotate(placed.pose.rotation, apart.normal)) ? 0 : min(apart.distance, 0);
  }
  return path;
}

std::optional<MoverHit> MoverObstacles::first_hit(Vec3 from, Vec3 displacement, std::span<const MoverHit> known,
                                                  std::span<const std::int32_t> refused) const {
  const Bodies& bodies = simulation_->bodies();
  const Vec3 extents = Vec3{def_->radius, def_->height / 2, def_->radius} + Vec3{skin_, skin_, skin_};
  std::optional<MoverHit> first;
  search(*simulation_, RayProbe({center_at(from), displacement}, extents), [&](std::int32_t collider) {
    if (!is_obstacle(collider) || std::ranges::find(refused, collider) != refused.end()) return;
    const PlacedShape placed = bodies.placed(collider);
    const auto is_known = [&](std::uint32_t triangle) {
      return std::ranges::any_of(
          known, [&](const MoverHit& hit) { return hit.collider == collider && hit.triangle == triangle; });
    };
    const auto consider = [&](std::optional<MoverHit> hit) {
      if (!hit) return;
      hit->collider = collider;
      if (first && !comes_before(*hit, *first)) return;
      hit->type = bodies[bodies.colliders()[collider].body].type;
      hit->normal = transform_direction(placed.pose, hit->normal);
      hit->point = transform_point(placed.pose, hit->point);
      first = hit;
    };

    if (!placed.shape.has_triangles() && is_known(0)) return;
    const Path path = path_past(collider, from, displacement);
    if (const Plane* plane = placed.shape.plane()) {
      consider(path.meet([&](Vec3 center) { return path.from_plane(*plane, center); }));
    } else if (placed.shape.is_convex()) {
      const Convex solid = convex_of(placed.shape);
      consider(path.meet([&](Vec3 center) { return path.from_solid(solid, center); }));
    } else {
      const Aabb box = transform_bounds(path.start, {-extents, extents});
      search_triangles_along(placed.shape, box, path.displacement, 1, [&](const Triangle& triangle) {
        if (!is_known(triangle.index)) consider(path.meet(triangle, placed.shape.height_field() != nullptr));
        return 1.0F;
      });
    }
  });
  return first;
}

// The game is asked only about the hit that comes first, so that it does not see the order of the broad phase.
std::optional<MoverHit> MoverObstacles::sweep(Vec3 from, Vec3 displacement, std::span<const MoverHit> known) const {
  std::int32_t refused[max_refusals];
  for (std::size_t count = 0;; ++count) {
    std::optional<MoverHit> hit = first_hit(from, displacement, known, {refused, count});
    if (!hit || is_confirmed(*hit)) return hit;
    if (count == max_refusals) return std::nullopt;
    refused[count] = hit->collider;
  }
}

std::optional<CastHit> MoverObstacles::look_down(Vec3 from, float distance) const {
  const Ray ray{from, y_axis * -distance};
  std::optional<CastHit> first;
  std::int32_t owner = none;
  search(*simulation_, RayProbe(ray), [&](std::int32_t collider) {
    if (!is_obstacle(collider)) return;
    const std::optional<CastHit> hit = cast_ray_at(simulation_->bodies().placed(collider), ray, 1);
    if (!hit || (first && std::tie(first->fraction, owner) < std::tie(hit->fraction, collider))) return;
    first = hit;
    owner = collider;
  });
  return first;
}

Vec3 MoverObstacles::way_to_front(Vec3 position) const {
  const Vec3 center = center_at(position);
  const float radius = def_->radius;
  std::tuple<float, std::int32_t, std::uint32_t> nearest{radius, 0, 0};
  Vec3 way;
  search(*simulation_, BoxProbe{expand({center, center}, radius)}, [&](std::int32_t collider) {
    const PlacedShape placed = simulation_->bodies().placed(collider);
    if (!placed.shape.has_triangles() || !is_obstacle(collider)) return;
    const Path path = path_past(collider, position, {});
    search_triangles_near(placed.shape, path.start.position, radius, [&](const Triangle& triangle) {
      const std::tuple key{closest_on_triangle(triangle, path.start.position).distance, collider, triangle.index};
      if (key < nearest) {
        nearest = key;
        const Vec3 normal = normal_of(triangle);
        const float height = dot(normal, path.start.position - triangle.corners[0]);
        way = height > skin_ ? Vec3{} : transform_direction(placed.pose, normal) * (path.reach(normal) - height);
      }
      return radius;
    });
  });
  return way;
}

Vec3 MoverObstacles::velocity_at(const MoverHit& hit, Vec3 point) const {
  const Bodies& bodies = simulation_->bodies();
  const std::int32_t body = bodies.colliders()[hit.collider].body;
  const VelocityRow& velocity = bodies.rows().velocities[body];
  return xyz(velocity.linear) + cross(xyz(velocity.angular), point - bodies.pose(body).position);
}

ShapeRef MoverObstacles::shape_of(const MoverHit& hit) const { return ref_of(simulation_->bodies(), hit.collider); }

MoverContacts MoverObstacles::contacts() const {
  const Bodies& bodies = simulation_->bodies();
  const std::int32_t ground = ground_ == none ? none : bodies.colliders()[ground_].body;
  MoverContacts found;
  simulation_->contact_reader().for_each_push(bodies.colliders()[own_].body, [&](std::int32_t other, Vec3 impulse) {
    found.has_any = true;
    const bool is_underfoot = other == ground || is_walkable(normalize(impulse));
    if (bodies[other].type == BodyType::dynamic) (is_underfoot ? found.support : found.impulse) += impulse;
  });
  return found;
}

}  // namespace sinew
