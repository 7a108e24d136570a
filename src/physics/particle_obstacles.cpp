#include "physics/particle_obstacles.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "physics/limits.hpp"
#include "physics/materials.hpp"
#include "physics/particle_barriers.hpp"

namespace sinew {
namespace {

/// In radii. A point that stands no higher than this above a plane lies in it.
constexpr float flush_height = 0.002F;

/// Particles with more shapes around them than this search in smaller groups.
constexpr int max_shared_colliders = 32;

float margin_of(const Grain& grain) { return max(grain.radius(), contact_margin); }

bool may_collide(const Grain& grain, const Collider& collider) {
  return !collider.is_sensor && (collider.is_dynamic || !grain.is_kinematic()) && filters_allow(grain, collider);
}

/// A collider as particles see it.
class Obstacle {
 public:
  Obstacle(const Bodies& bodies, std::int32_t index, float dt)
      : bodies_(bodies),
        collider_(bodies.colliders()[index]),
        index_(index),
        is_static_(bodies[collider_.body].type == BodyType::static_body),
        pose_(bodies.pose(collider_)),
        is_turned_(pose_.rotation != Quat{}),
        dt_(dt) {}

  /// False if it is certain to stay out of `box`.
  bool may_reach(const Aabb& box) const {
    return !is_static_ ||
           may_reach_ball(collider_.shape, to_local(pose_, center_of(box)), length(half_extents_of(box)));
  }

  Flight flight_of(const Grain& grain, std::int32_t row) const {
    Vec3 velocity = grain.velocity();
    if (!is_static_) velocity -= velocity_of_body_at(bodies_.rows(), collider_.body, grain.position());
    return {to_shape(grain.position() - pose_.position), to_shape(velocity * dt_), grain.radius(), margin_of(grain),
            row};
  }

  ParticleTie contact_with(const Grain& grain, const Flight& path, const Barrier& barrier) const {
    const ContactResponse response = combine({grain.friction, grain.restitution}, material_of(collider_));
    const std::int32_t body = collider_.body;
    return {{.a = path.row,
             .partner = index_,
             .lateness = lateness_of(barrier.gap + dot(barrier.normal, path.travel), dt_),
             .offset = to_world(barrier.normal),
             .distance = -barrier.gap,
             .friction_or_side = response.friction,
             .restitution = response.restitution},
            collider_.is_dynamic || bodies_.is_awake(body) ? ConstraintKind::body_contact : ConstraintKind::wall,
            is_static_ ? nobody : body,
            to_world(barrier.point) + (is_static_ ? Vec3{} : grain.position() - bodies_.pose(body).position)};
  }

 private:
  Vec3 to_shape(Vec3 v) const { return is_turned_ ? rotate(inverse(pose_.rotation), v) : v; }
  Vec3 to_world(Vec3 v) const { return is_turned_ ? rotate(pose_.rotation, v) : v; }

  const Bodies& bodies_;
  const Collider& collider_;
  std::int32_t index_;
  bool is_static_;
  RigidTransform pose_;
  bool is_turned_;
  float dt_;
};

/// Whether `contact` is with an edge that lies in or behind the plane of `nearer`, as at a seam between triangles or
/// tiles. While the particle stays in front of that plane it cannot touch the edge, whose own plane would trip it.
bool is_hidden(const ParticleTie& contact, const ParticleTie& nearer, float radius) {
  return contact.body == nearer.body && dot(nearer.offset, contact.arm - nearer.arm) < flush_height * radius;
}

/// By row, and then the nearest first.
bool comes_before(const ParticleTie& a, const ParticleTie& b) {
  if (a.a != b.a) return a.a < b.a;
  if (a.distance != b.distance) return a.distance > b.distance;
  const auto rest = [](const ParticleTie& tie) {
    return std::tuple(tie.partner, tie.offset.x, tie.offset.y, tie.offset.z, tie.arm.x, tie.arm.y, tie.arm.z);
  };
  return rest(a) < rest(b);
}

/// Sorts the contacts too.
void remove_hidden(std::pmr::vector<ParticleTie>& contacts, std::span<const Grain> grains) {
  if (!std::ranges::is_sorted(contacts, {}, &ParticleTie::a)) std::ranges::sort(contacts, comes_before);
  auto kept = contacts.begin();
  for (auto next = contacts.begin(); next != contacts.end();) {
    const auto first = kept, end = std::find_if(next, contacts.end(), [&](auto&tie) { return tie.a != next->a; });
    if (end - next > 1) std::sort(next, end, comes_before);
    for (; next != end; ++next) {
      const auto hides = [&](const ParticleTie& nearer) { return is_hidden(*next, nearer, grains[next->a].radius()); };
      if (std::none_of(first, kept, hides)) *kept++ = *next;
    }
  }
  contacts.erase(kept, contacts.end());
}

}  // namespace

void ParticleObstacles::find_contacts(std::span<const Grain> grains, RowRange rows,
                                      std::pmr::vector<ParticleTie>& contacts) const {
  reserve_with_room(contacts, contacts.size() + max_leaf_rows);
  contacts.clear();
  search(grains, rows, contacts);
  remove_hidden(contacts, grains);
}

void ParticleObstacles::search(std::span<const Grain> grains, RowRange rows,
                               std::pmr::vector<ParticleTie>& contacts) const {
  const int count = rows.end - rows.begin;
  LayerBits masks = 0;
  Aabb all{grains[rows.begin].position(), grains[rows.begin].position()};
  for (const Grain& grain : grains.subspan(rows.begin, count)) {
    masks |= grain.mask;
    all = merge(all, bounds_of_path(grain.position(), grain.velocity() * dt_, grain.radius() + margin_of(grain)));
  }
  if (masks == 0) return;

  std::array<std::int32_t, max_shared_colliders> colliders;
  int found = 0;
  broad_phase_.search(BoxProbe{all}, 0, [&](std::uint32_t item, float /*key*/) {
    const auto collider = static_cast<std::int32_t>(item);
    if (count == 1) {
      add_contacts(grains, rows, all, collider, contacts);
    } else if (found++ < max_shared_colliders) {
      colliders[found - 1] = collider;
    }
    return found > max_shared_colliders ? stop_search : 0;
  });
  if (found > max_shared_colliders) {
    search(grains, {rows.begin, rows.begin + count / 2}, contacts);
    return search(grains, {rows.begin + count / 2, rows.end}, contacts);
  }
  for (const std::int32_t collider : std::span(colliders).first(found))
    add_contacts(grains, rows, all, collider, contacts);
}

/// `all` is around the paths of `rows`.
void ParticleObstacles::add_contacts(std::span<const Grain> grains, RowRange rows, const Aabb& all, std::int32_t index,
                                     std::pmr::vector<ParticleTie>& contacts) const {
  const Collider& collider = bodies_.colliders()[index];
  const Obstacle obstacle(bodies_, index, dt_);
  if (collider.is_sensor || !obstacle.may_reach(all)) return;

  const Aabb& bounds = broad_phase_.roomy_bounds(index);
  std::array<Flight, max_leaf_rows> flights;
  std::size_t count = 0;
  for (std::int32_t row = rows.begin; row < rows.end; ++row) {
    const Grain& grain = grains[row];
    const Aabb path = bounds_of_path(grain.position(), grain.velocity() * dt_, grain.radius() + margin_of(grain));
    if (overlaps(path, bounds) && may_collide(grain, collider)) flights[count++] = obstacle.flight_of(grain, row);
  }
  for_each_barrier(collider.shape, std::span(flights).first(count), [&](const Flight& path, const Barrier& barrier) {
    contacts.push_back(obstacle.contact_with(grains[path.row], path, barrier));
  });
}

bool ParticleObstacles::may_touch(const Grain& grain, std::int32_t collider) const {
  if (!may_collide(grain, bodies_.colliders()[collider])) return false;
  const Flight path = Obstacle(bodies_, collider, dt_).flight_of(grain, 0);
  bool has_barrier = false;
  for_each_barrier(bodies_.colliders()[collider].shape, {&path, 1},
                   [&](const Flight& /*path*/, const Barrier& /*barrier*/) { has_barrier = true; });
  return has_barrier;
}

}  // namespace sinew
