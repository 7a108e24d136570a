#include "physics/particle_ties.hpp"

#include "physics/limits.hpp"

namespace sinew {
namespace {

/// Along each axis of the world: none along one that is locked.
Vec3 true_inverse_masses(const BodyRows& rows, std::int32_t body) {
  return (Vec3{1, 1, 1} - xyz(rows.locks[body].linear)) * rows.masses[body].inverse_moments.w;
}

/// That of the constraint's body, along its normal.
float inverse_mass_at(const ParticleTie& constraint, const Bodies& bodies) {
  const Vec3 normal = normalize(constraint.offset), lever = cross(constraint.arm, normal);
  const Mat3 inverse_inertia = bodies.inverse_inertia(constraint.body, bodies.pose(constraint.body).rotation);
  return dot(normal * normal, true_inverse_masses(bodies.rows(), constraint.body)) +
         dot(lever, inverse_inertia * lever);
}

}  // namespace

/// One tie, as the particle and the body stand in the current substep. It does what particle_kernel.cpp does.
class ParticleTies::Solver {
 public:
  Solver(Tie& tie, BodyRows& bodies, ParticleRows rows)
      : tie_(tie),
        constraint_(*tie.constraint),
        velocity_(rows.velocities[constraint_.a].value),
        coasting_(rows.coasting[constraint_.a].value),
        gain_(rows.gains[constraint_.a].value),
        body_(bodies.solver[tie.body]),
        bodies_(bodies),
        inverse_masses_(true_inverse_masses(bodies, tie.body)) {
    const Vec3 shift = xyz(rows.shifts[constraint_.a].value) - xyz(body_.shift);
    if (constraint_.kind == ConstraintKind::anchor) {
      arm_ = rotate(body_.turn, tie.arm);
      const Vec3 between = constraint_.offset + shift - (arm_ - tie.arm);
      const float side = constraint_.friction_or_side < 0 ? -1 : 1;
      normal_ = normalize(between) * side;
      gap_ = (length(between) - constraint_.distance) * side;
    } else {
      // To first order in the turn, which is exact for a ball however fast it spins.
      arm_ = tie.arm;
      normal_ = constraint_.offset;
      gap_ = dot(normal_, shift - cross(xyz(body_.turn) * 2, arm_)) - constraint_.distance;
    }
  }

  void warm_start() {
    tie_.moment = cross(arm_, constraint_.impulse);
    apply(constraint_.impulse, tie_.moment, velocity_, bodies_.velocities);
  }

  void solve(const Yield& yield, bool is_relaxing) {
    const bool is_open = gap_ > 0 && is_one_sided();
    if (is_open && is_relaxing) return;
    const float before = dot(constraint_.impulse, normal_);
    const bool is_contact = constraint_.kind == ConstraintKind::body_contact;
    const Vec3 grip = is_contact ? constraint_.impulse - normal_ * before : Vec3{};
    if (!is_contact) set_impulse(normal_ * before);

    const float mass = mass_along(normal_), opening = dot(velocity(), normal_);
    float push = before - mass * opening;
    if (is_open) {
      push -= mass * gap_ / yield.duration;
    } else if (!is_relaxing) {
      const float steering = clamp(gap_ * yield.softness.bias_rate, -yield.max_steering, yield.max_steering);
      push = (push - mass * steering) * (1 - yield.softness.leak);
    }
    if (is_one_sided()) push = max(push, 0);
    if (push == 0 && constraint_.impulse == Vec3{}) return;
    set_impulse(normal_ * push + grip);
    if (is_contact) set_impulse(normal_ * push + within_cone(grip + stopping_friction(velocity()), push));
  }

  bool bounce(const Yield& yield, Vec3 gravity_gain) {
    const Vec3 coasting = velocity(coasting_, bodies_.unconstrained[tie_.body]);
    const float closing = -dot(coasting, normal_), mass = mass_along(normal_);
    if (closing <= min_bounce_speed || gap_ >= closing * yield.duration || mass == 0) return false;

    const Vec3 gain = xyz(gain_) - (is_dynamic() ? gravity_gain : Vec3{});
    const float push = max(-dot(coasting - gain / 2, normal_), 0) * mass * (1 + constraint_.restitution);
    kick(normal_ * push);
    kick(within_cone(stopping_friction(velocity(coasting_, bodies_.unconstrained[tie_.body])), push));
    return true;
  }

 private:
  bool is_one_sided() const { return constraint_.kind != ConstraintKind::anchor || constraint_.friction_or_side != 0; }
  bool is_dynamic() const { return body_.inverse_moments.w > 0; }

  Vec3 spin_from(Vec3 moment) const {
    const Vec4 &d = body_.inverse_moments, &p = body_.inverse_products;
    return {dot({d.x, p.x, p.y}, moment), dot({p.x, d.y, p.z}, moment), dot({p.y, p.z, d.z}, moment)};
  }

  /// `direction` is of unit length.
  float mass_along(Vec3 direction) const {
    const Vec3 lever = cross(arm_, direction);
    const float inverse =
        velocity_.w + tie_.give + dot(direction * direction, inverse_masses_) + dot(lever, spin_from(lever));
    return inverse > 0 ? 1 / inverse : 0;
  }

  Vec3 velocity(const Vec4& particle, const VelocityRow& body) const {
    return xyz(particle) - xyz(body.linear) - cross(xyz(body.angular), arm_);
  }
  Vec3 velocity() const { return velocity(velocity_, bodies_.velocities[tie_.body]); }

  Vec3 stopping_friction(Vec3 velocity) const {
    const Vec3 slip = velocity - normal_ * dot(velocity, normal_);
    return slip * -mass_along(normalize(slip));
  }

  Vec3 within_cone(Vec3 grip, float push) const {
    const float limit = constraint_.friction_or_side * push;
    return length_squared(grip) > square(limit) ? normalize(grip) * limit : grip;
  }

  void set_impulse(Vec3 impulse) {
    const Vec3 moment = cross(arm_, impulse);
    apply(impulse - constraint_.impulse, moment - tie_.moment, velocity_, bodies_.velocities);
    constraint_.impulse = impulse;
    tie_.moment = moment;
  }

  /// An impulse that is not carried on to the next substep.
  void kick(Vec3 impulse) {
    apply(impulse, cross(arm_, impulse), velocity_, bodies_.velocities);
    apply(impulse, cross(arm_, impulse), coasting_, bodies_.unconstrained);
  }

  void apply(Vec3 impulse, Vec3 moment, Vec4& particle, RowArray<VelocityRow>& velocities) const {
    particle = to_vec4(xyz(particle) + impulse * velocity_.w, particle.w);
    if (!is_dynamic()) return;
    VelocityRow& body = velocities[tie_.body];
    body.linear = body.linear - to_vec4(impulse * inverse_masses_, 0);
    body.angular = body.angular - to_vec4(spin_from(moment), 0);
  }

  Tie& tie_;
  ParticleTie& constraint_;
  Vec4& velocity_;
  Vec4& coasting_;
  const Vec4& gain_;
  const SolverRow& body_;
  BodyRows& bodies_;
  Vec3 inverse_masses_, arm_, normal_;
  float gap_ = 0;
};

void ParticleTies::begin(std::span<ParticleTie* const> constraints, Vec3 gravity_gain) {
  gravity_gain_ = gravity_gain;
  ties_.clear();
  reserve_with_room(ties_, constraints.size());
  for (ParticleTie* constraint : constraints) {
    const std::int32_t body = constraint->body;
    if (body != nobody && bodies_.is_awake(body)) {
      ties_.push_back({constraint, body, 0, constraint->arm});
    } else {
      ties_.push_back({constraint, nobody, body == nobody ? 0 : inverse_mass_at(*constraint, bodies_)});
    }
  }
}

void ParticleTies::resolve(ParticlePass pass, const ParticleStage& stage, ParticleRows rows, const Yield& yield,
                           FunctionRef<void(std::int32_t row)> note_bounce) {
  for (Tie& tie : std::span(ties_).subspan(stage.first, stage.count)) {
    if (pass == ParticlePass::bounce && tie.constraint->restitution == 0) continue;
    Solver solver(tie, bodies_.rows(), rows);
    if (pass == ParticlePass::warm_start) {
      solver.warm_start();
    } else if (pass == ParticlePass::bounce) {
      if (solver.bounce(yield, gravity_gain_)) note_bounce(tie.constraint->a);
    } else {
      solver.solve(yield, pass == ParticlePass::relax);
    }
  }
}

}  // namespace sinew
