// A mover and its ground: riding it, leaving it and landing on it.
#include "character/mover_checks.hpp"
#include "character/mover_step.hpp"
#include "physics/simulation.hpp"

namespace sinew {
namespace {

/// A ground that has gone further in one step has been teleported from under the mover.
constexpr float max_ride = 10;

}  // namespace

Passage MoverStep::ride(MoverObstacles obstacles, float dt) {
  const Vec3 start = mover_.place_.position;
  if (!mover_.ground_) return {start};
  const RigidTransform before = mover_.ground_place_, now = *world_.transform(mover_.ground_->body);
  const bool is_borne = has_dynamic_ground();
  if (now == before && !is_borne) return {start};

  const Quat turn = now.rotation * inverse(before.rotation);
  const Vec3 arm = (is_borne ? mover_.ground_->point : start) - before.position;
  Vec3 carry = (now.position - before.position) + (rotate(turn, arm) - arm);
  if (length(carry) > max_ride) {
    leave_ground();
    return {start};
  }
  mover_.heading_ += to_rotation_vector(turn).y;
  mover_.ground_->point += carry;
  if (is_borne) {
    carry = grips() ? simulation_.bodies().transform(body_).position - start
                    : level_part(mover_.carried_velocity_ - mover_.belt_velocity_) * dt + y_axis * carry.y;
  }
  obstacles.pass_company(true);
  return slide(obstacles, start, carry);
}

Passage MoverStep::fly(const MoverObstacles& obstacles, Vec3 from, float dt) {
  const Vec3 velocity = mover_.carried_velocity_ + mover_.own_velocity_ + gravity() * (dt / 2);
  mover_.own_velocity_ += gravity() * dt;
  Passage passage = slide(obstacles, from, velocity * dt);
  bool is_borne = false;
  for (const MoverHit& hit : passage.barriers.hits()) is_borne = is_borne || hit.normal.y > 0;
  if (mover_.input_.is_flying || (!is_borne && velocity.y > 0)) return passage;

  const auto lands = [&](Passage& way, float reach) {
    const std::optional<Footing> footing =
        find_footing(obstacles, way.position, reach, passage.position.y + mover_.def_.step_height);
    if (!footing || velocity.y > obstacles.velocity_at(footing->hit, footing->point).y) return false;
    way.footing = footing;
    way.position = footing->position;
    return true;
  };
  // Coming straight down at the end, it does not glance off the edge of a step that it can stand on.
  if (is_borne && velocity.y < 0) {
    Passage level = slide(obstacles, from, level_part(velocity) * dt);
    if (lands(level, -velocity.y * dt + 2 * obstacles.skin())) return level;
  }
  lands(passage, is_borne ? mover_.def_.radius / 4 : 2 * obstacles.skin());
  return passage;
}

// From one ground to the next it keeps its own pace. Coming from the air, it keeps its speed through the world.
void MoverStep::stand(const MoverObstacles& obstacles, const std::optional<Footing>& footing) {
  if (!footing) {
    if (mover_.ground_) leave_ground();
    return;
  }
  const bool is_borne = footing->hit.type == BodyType::dynamic;
  const Vec3 under = obstacles.velocity_at(footing->hit, is_borne ? footing->point : mover_.place_.position);
  const ShapeRef shape = obstacles.shape_of(footing->hit);
  Vec3 velocity = limited_to(under + footing->hit.belt_velocity, max_mover_speed);
  if (is_borne) velocity = meet_halfway(shape.body, footing->point, velocity);
  if (!mover_.ground_) {
    const Vec3 closing = mover_.own_velocity_ + mover_.carried_velocity_ - velocity;
    mover_.own_velocity_ = level_part(closing);
    if (is_borne) mover_.shove_ += abs(closing.y);  // To grip in the impact would tip a light crate over.
  }
  mover_.ground_ = {shape, footing->point, footing->normal, velocity};
  mover_.ground_place_ = *world_.transform(shape.body);
  mover_.belt_velocity_ = level_part(footing->hit.belt_velocity);
  mover_.carried_velocity_ = velocity;
}

// A dynamic ground carries the mover only as their masses allow. If it carried it outright, a ball that squirts from
// under the feet would drag the mover after it, and be squeezed out faster still.
Vec3 MoverStep::meet_halfway(BodyId ground, Vec3 point, Vec3 ground_velocity) {
  const Vec3 carried = mover_.carried_velocity_, slip = level_part(ground_velocity - carried);
  if (grips()) return carried;
  const MassProperties body = *world_.mass_properties(ground);
  const RigidTransform inward = inverse(*world_.transform(ground));
  const Vec3 lever = cross(transform_point(inward, point) - body.center, rotate(inward.rotation, normalize(slip)));
  const float yield = 1 / body.mass + dot(lever, inverse(body.inertia) * lever);
  const Vec3 change = slip / (1 + mover_.def_.mass * yield);
  if (mover_.ground_) static_cast<void>(world_.apply_impulse(ground, change * -mover_.def_.mass, point));
  return level_part(carried) + change + y_axis * (has_dynamic_ground() ? carried.y : ground_velocity.y);
}

void MoverStep::leave_ground() {
  mover_.ground_.reset();
  mover_.belt_velocity_ = {};
}

}  // namespace sinew
