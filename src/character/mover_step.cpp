#include "character/mover_step.hpp"

#include "character/mover_checks.hpp"
#include "physics/simulation.hpp"

namespace sinew {
namespace {

/// A body that the solver holds within this many radii of where the mover would put it is left alone, so that it and
/// its dynamic ground can fall asleep.
constexpr float grip_slack = 0.03F;

constexpr SurfaceMaterial slippery{.friction = 0, .friction_rule = CombineRule::product};
constexpr SurfaceMaterial gripping{.friction = 2, .friction_rule = CombineRule::maximum};

Quat facing(float heading) { return to_quat(AxisAngle{y_axis, heading}); }

}  // namespace

MoverStep::MoverStep(Mover& mover, World& world)
    : mover_(mover),
      world_(world),
      simulation_(simulation_of(world)),
      body_(static_cast<std::int32_t>(mover.body_.index)) {}

void MoverStep::before(float dt) {
  if (!simulation_.bodies()[body_].is_enabled) return switch_off();
  notice_edits(dt);
  mover_.step_length_ = dt;
  if (is_resting()) return;
  steer(dt);
  try_jump(dt);
  launch_body(dt);
}

void MoverStep::after() {
  const float dt = std::exchange(mover_.step_length_, 0);
  if (dt == 0) return;
  if (!simulation_.bodies()[body_].is_enabled) return switch_off();
  if (mover_.ground_ && !ground_exists()) leave_ground();
  const Vec3 solved_velocity = *world_.linear_velocity(mover_.body_);
  if (is_resting()) {
    mover_.body_velocity_ = mover_.travel_velocity_ = {};
    return;
  }

  // Contacts with what cannot be pushed are the mover's own business, and hide what forces have done.
  const MoverObstacles around = obstacles();
  const MoverContacts contacts = around.contacts();
  const bool was_free = !contacts.has_any && !has_dynamic_ground();
  const Vec3 dealt = was_free ? solved_velocity - mover_.body_velocity_ : contacts.impulse / mover_.def_.mass;

  const Vec3 start = mover_.place_.position;
  const float old_heading = mover_.heading_;
  const Passage ridden = ride(around, dt);
  const Passage passage = mover_.ground_ ? walk(around, ridden.position, mover_.ground_->point.y,
                                                (mover_.own_velocity_ + mover_.belt_velocity_) * dt, dt)
                                         : fly(around, ridden.position, dt);
  const bool is_walking = mover_.ground_.has_value();
  mover_.place_.position = passage.position;
  mover_.is_crushed_ = passage.barriers.is_crushed();
  mover_.travel_velocity_ = (passage.position - start) / dt;

  if (has_dynamic_ground()) follow_solver(solved_velocity - level_part(dealt), contacts.support, dt);
  take(was_free || !is_walking ? dealt : level_part(dealt), dt);
  for (const Passage* each : {&ridden, &passage}) {
    mover_.own_velocity_ =
        unblocked(around, each->barriers, mover_.own_velocity_, mover_.carried_velocity_, mover_.ground_.has_value());
  }
  if (!is_walking || mover_.ground_) stand(around, passage.footing);
  note_resistance(around, passage.barriers, contacts.impulse);
  turn(dt);
  put_body(start, old_heading);
}

Vec3 MoverStep::foresee_walk(const Mover& mover, World& world, float dt) {
  if (mover.own_velocity_ == Vec3{}) return {};
  const Vec3 start = mover.place_.position;
  const MoverObstacles around(simulation_of(world), mover.def_, mover.shape_, mover.ground_->shape, start);
  return walk(around, start, mover.ground_->point.y, mover.own_velocity_ * dt, dt).position - start;
}

MoverObstacles MoverStep::obstacles() const {
  return {simulation_, mover_.def_, mover_.shape_, mover_.ground_ ? mover_.ground_->shape : ShapeId{},
          mover_.place_.position};
}

bool MoverStep::ground_exists() const {
  const ShapeId shape = mover_.ground_->shape;
  return world_.contains(shape) && *world_.body_of(shape) == mover_.ground_->body;
}

bool MoverStep::has_dynamic_ground() const {
  return mover_.ground_ &&
         simulation_.bodies()[static_cast<std::int32_t>(mover_.ground_->body.index)].type == BodyType::dynamic;
}

bool MoverStep::wants_nothing() const {
  const RootMotion travel = mover_.root_motion_.value_or(RootMotion{});
  return mover_.ground_ && mover_.own_velocity_ == Vec3{} && mover_.belt_velocity_ == Vec3{} &&
         level_part(mover_.input_.velocity) == Vec3{} && !mover_.input_.is_flying && mover_.jump_speed_ == 0 &&
         level_part(travel.translation) == Vec3{} && travel.yaw == 0 &&
         mover_.input_.heading.value_or(mover_.heading_) == mover_.heading_;
}

bool MoverStep::grips() const { return has_dynamic_ground() && wants_nothing() && mover_.shove_ == 0; }

bool MoverStep::is_resting() const {
  return simulation_.bodies().is_asleep(body_) && wants_nothing() &&
         *world_.transform(mover_.ground_->body) == mover_.ground_place_;
}

Vec3 MoverStep::gravity() const {
  return mover_.ground_ || mover_.input_.is_flying ? Vec3{} : world_.gravity() * mover_.def_.gravity_scale;
}

Vec3 MoverStep::wish(float dt) const {
  Vec3 wanted = mover_.input_.velocity;
  if (mover_.root_motion_) wanted += rotate(facing(mover_.heading_), mover_.root_motion_->translation) / dt;
  return limited_to(mover_.input_.is_flying ? wanted : level_part(wanted), max_mover_speed);
}

// It comes back at rest, wherever the body then is.
void MoverStep::switch_off() {
  if (mover_.is_placed_) simulation_.bodies().set_velocity(body_, {}, {});
  mover_.place_ = simulation_.bodies().transform(body_);
  mover_.ground_.reset();
  mover_.root_motion_.reset();
  mover_.travel_velocity_ = {};
  mover_.jump_speed_ = 0;
  mover_.is_placed_ = mover_.is_crushed_ = false;
}

void MoverStep::notice_edits(float dt) {
  const RigidTransform given = simulation_.bodies().transform(body_);
  const Vec3 velocity = *world_.linear_velocity(mover_.body_);
  if (mover_.ground_ && (mover_.input_.is_flying || !ground_exists())) leave_ground();
  if (mover_.is_placed_ && given == mover_.place_) return take(velocity - mover_.body_velocity_, dt);

  mover_.ground_.reset();
  mover_.own_velocity_ = velocity;
  mover_.carried_velocity_ = mover_.belt_velocity_ = mover_.resistance_ = {};
  mover_.air_patience_ = mover_.shove_ = 0;
  place(given);
}

void MoverStep::place(const RigidTransform& given) {
  if (given.rotation != mover_.place_.rotation) {
    const Vec3 forward = rotate(given.rotation, z_axis);
    mover_.heading_ = atan2(forward.x, forward.z);
  }
  mover_.place_.position = given.position;
  const MoverObstacles around = obstacles();
  Vec3 position = find_room(around, given.position).position;
  if (!mover_.input_.is_flying && mover_.own_velocity_.y <= 0) {
    const std::optional<Footing> footing =
        find_footing(around, position, mover_.def_.radius / 4, position.y + mover_.def_.step_height);
    if (footing) mover_.place_.position = position = footing->position;
    stand(around, footing);
  }
  simulation_.set_transform(body_, {position, facing(mover_.heading_)});
  mover_.place_ = simulation_.bodies().transform(body_);
  mover_.is_placed_ = true;
}

// What lifts it by less than its weight leaves it standing.
void MoverStep::take(Vec3 change, float dt) {
  if (mover_.ground_ && change.y > max(-world_.gravity().y * mover_.def_.gravity_scale * dt, 1e-3F)) leave_ground();
  mover_.own_velocity_ =
      limited_to(mover_.own_velocity_ + (mover_.ground_ ? level_part(change) : change), max_mover_speed);
  mover_.shove_ = min(mover_.shove_ + length(level_part(change)), length(mover_.own_velocity_) + 1);
}

// Its feet hold it against a sideways push from its ground of up to its weight, as on a slope. More is a collision.
void MoverStep::follow_solver(Vec3 velocity, Vec3 support, float dt) {
  if (!grips()) {
    const Vec3 push = level_part(support) / mover_.def_.mass;
    const Vec3 held = limited_to(push, length(world_.gravity()) * mover_.def_.gravity_scale * dt);
    velocity = level_part(mover_.carried_velocity_) + (push - held) + y_axis * velocity.y;
  }
  mover_.carried_velocity_ = limited_to(velocity, max_mover_speed);
}

void MoverStep::steer(float dt) {
  const MoverDef& def = mover_.def_;
  const Vec3 wanted = wish(dt);
  const bool is_flying = mover_.input_.is_flying, has_hold = mover_.ground_ || is_flying;
  if (mover_.ground_ && !has_dynamic_ground()) {
    const Vec3 ground = *world_.point_velocity(mover_.ground_->body, mover_.place_.position);
    mover_.carried_velocity_ = limited_to(ground + mover_.belt_velocity_, max_mover_speed);
  }
  if (is_flying) mover_.own_velocity_ += std::exchange(mover_.carried_velocity_, {});
  if (!has_hold && wanted == Vec3{}) return;

  Vec3 change = wanted - (is_flying ? mover_.own_velocity_ : level_part(mover_.own_velocity_));
  const float most = (has_hold ? def.acceleration : def.air_acceleration) * dt;
  if (!mover_.root_motion_ || !has_hold || mover_.shove_ > 0) change = limited_to(change, most);
  mover_.shove_ = max(mover_.shove_ - most, 0);

  const float effort = dot(wanted, mover_.resistance_) < 0 ? 1 : 0.5F;
  const float strength = has_hold ? effort * def.push_force / def.mass * dt : 0;
  change += mover_.resistance_ * max(-dot(change, mover_.resistance_) - strength, 0);
  mover_.own_velocity_ += change;
  if (length_squared(mover_.own_velocity_) < 1e-10F) mover_.own_velocity_ = {};
}

void MoverStep::try_jump(float dt) {
  const bool is_able = mover_.ground_ || mover_.air_patience_ > 0;
  mover_.air_patience_ = mover_.ground_ ? mover_.def_.jump_grace : max(mover_.air_patience_ - dt, 0);
  if (mover_.jump_speed_ == 0) return;
  if (!is_able) {
    mover_.jump_patience_ -= dt;
    if (mover_.jump_patience_ < 0) mover_.jump_speed_ = mover_.jump_patience_ = 0;
    return;
  }

  const float speed = std::exchange(mover_.jump_speed_, 0);
  mover_.air_patience_ = 0;
  if (has_dynamic_ground()) {
    // The whole recoil would fling a light plank away before its ropes could take the load.
    const float other = *world_.mass(mover_.ground_->body), own = mover_.def_.mass;
    static_cast<void>(world_.apply_impulse(mover_.ground_->body, y_axis * (-speed * own * other / (own + 2 * other)),
                                           mover_.ground_->point));
    mover_.carried_velocity_.y = max(mover_.carried_velocity_.y, 0);
  }
  if (mover_.ground_) leave_ground();
  mover_.own_velocity_.y = speed;
}

// On a dynamic ground the solver bears its weight, and while it stands still holds it by friction.
void MoverStep::launch_body(float dt) {
  const bool is_borne = has_dynamic_ground();
  static_cast<void>(world_.set_gravity_scale(mover_.body_, is_borne ? mover_.def_.gravity_scale : 0));
  const SurfaceMaterial& material = grips() ? gripping : slippery;
  if (*world_.material(mover_.shape_) != material) static_cast<void>(world_.set_material(mover_.shape_, material));
  if (grips()) return;

  Vec3 velocity = mover_.carried_velocity_ + mover_.own_velocity_ + gravity() * (dt / 2);
  if (is_borne) {
    velocity.y = world_.linear_velocity(mover_.body_)->y;
  } else if (mover_.ground_) {
    velocity.y -= dot(mover_.ground_->normal, mover_.own_velocity_) / mover_.ground_->normal.y;
  }
  if (!wants_nothing()) simulation_.wake(body_);
  static_cast<void>(world_.set_linear_velocity(mover_.body_, velocity));
  mover_.body_velocity_ = *world_.linear_velocity(mover_.body_);
}

// Steering into a steep slope would let it hang there.
void MoverStep::note_resistance(const MoverObstacles& obstacles, const Barriers& barriers, Vec3 impulse) {
  Vec3 push = level_part(impulse);
  for (const MoverHit& hit : barriers.hits()) {
    const bool is_steep = hit.normal.y > 0.05F && !obstacles.is_walkable(hit.normal);
    if (is_steep && !mover_.ground_ && !mover_.input_.is_flying) push += level_part(hit.normal);
  }
  mover_.resistance_ = normalize(push);
}

void MoverStep::turn(float dt) {
  mover_.heading_ += std::exchange(mover_.root_motion_, {}).value_or(RootMotion{}).yaw;
  if (const std::optional<float> wanted = mover_.input_.heading) {
    const float rest = wrap_angle(*wanted - mover_.heading_), most = mover_.def_.turn_speed * dt;
    mover_.heading_ = abs(rest) <= most ? *wanted : mover_.heading_ + clamp(rest, -most, most);
  }
  if (abs(mover_.heading_) > pi) mover_.heading_ = wrap_angle(mover_.heading_);
}

// Moving a body keeps it awake, so one that is as good as in place is left there.
void MoverStep::put_body(Vec3 start, float old_heading) {
  const RigidTransform solved = simulation_.bodies().transform(body_);
  const bool is_borne = has_dynamic_ground();
  const float slack = is_borne ? grip_slack * mover_.def_.radius : obstacles().skin() / 4;
  const bool has_turned =
      is_borne ? angle_between(solved.rotation, facing(mover_.heading_)) > grip_slack : mover_.heading_ != old_heading;
  const bool is_in_place = wants_nothing() && !has_turned && (is_borne || solved.position == start) &&
                           distance(solved.position, mover_.place_.position) < slack;
  if (is_in_place) {
    mover_.travel_velocity_ = is_borne ? mover_.carried_velocity_ : Vec3{};
  } else {
    static_cast<void>(world_.set_transform(mover_.body_, {mover_.place_.position, facing(mover_.heading_)}));
  }

  if (!is_borne) {
    static_cast<void>(world_.set_linear_velocity(mover_.body_, mover_.carried_velocity_ + mover_.own_velocity_));
  }
  mover_.place_ = simulation_.bodies().transform(body_);
  mover_.body_velocity_ = *world_.linear_velocity(mover_.body_);
}

}  // namespace sinew
