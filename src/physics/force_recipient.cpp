#include "physics/force_recipient.hpp"

namespace sinew {
namespace {

/// For a body that tumbles, the leapfrog rule holds only up to the square of the turn in a step, and the error may feed
/// a spring on its corner. Looking further ahead, by this share of that square, takes out a little more than it feeds.
constexpr float overlead = 0.1F;

}  // namespace

// Under a steady force, n substeps end where a drift of (n - 1) / 2n of the step, one kick and another drift would.
Recipients::Recipients(Bodies& bodies, ParticleStore& particles, Vec3 gravity, int substeps, float dt)
    : bodies_(bodies), particles_(particles), gravity_(gravity), lead_((dt - dt / static_cast<float>(substeps)) / 2) {}

Recipient Recipients::of_body(std::int32_t body, bool is_off_center) const {
  const RigidTransform now = bodies_.pose(body);
  if (!bodies_.is_awake(body)) return {.body = body, .pose = now};
  const VelocityRow& velocity = bodies_.rows().velocities[body];
  const Vec3 linear = xyz(velocity.linear), angular = xyz(velocity.angular);
  const Vec3 w = rotate(inverse(now.rotation), angular);
  const Vec3 wobble = xyz(bodies_.rows().masses[body].gyroscopic) * Vec3{w.y * w.z, w.z * w.x, w.x * w.y};
  const float lead = is_off_center ? lead_ * (1 + min(length_squared(w) * square(lead_) * overlead, 0.25F)) : lead_;
  const Quat rotation = integrate(now.rotation, angular + rotate(now.rotation, wobble) * (lead / 2), lead);
  return {.body = body,
          .pose = {now.position + linear * lead, rotation},
          .linear_velocity = linear,
          .angular_velocity = angular,
          .inverse_mass = bodies_.rows().masses[body].inverse_moments.w,
          .inverse_inertia = bodies_.inverse_inertia(body, rotation),
          .gravity = gravity_ * bodies_.rows().masses[body].gyroscopic.w};
}

Recipient Recipients::of_particle(std::int32_t particle) const {
  const ParticleTraits& traits = particles_.traits(particle);
  const Vec3 velocity = particles_.velocity(particle);
  return {.particle = particle,
          .pose = {particles_.position(particle) + velocity * lead_, {}},
          .linear_velocity = velocity,
          .inverse_mass = traits.inverse_mass,
          .gravity = traits.inverse_mass > 0 ? gravity_ * traits.gravity_scale : Vec3{}};
}

Recipient Recipients::of(const ForceTarget& target) const {
  if (target.kind == ForceTarget::Kind::anchor) return {.pose = {*target.point, {}}};
  if (target.kind == ForceTarget::Kind::particle) return of_particle(static_cast<std::int32_t>(target.particle.index));
  Recipient recipient = of_body(static_cast<std::int32_t>(target.body.index), target.point.has_value());
  if (target.point) {
    const RigidTransform& frame = bodies_[recipient.body].mass_frame;
    recipient.arm = rotate(recipient.pose.rotation * inverse(frame.rotation), *target.point - frame.position);
  }
  return recipient;
}

Wrench Recipients::load(const Recipient& recipient) const {
  if (recipient.inverse_mass == 0) return {};
  if (recipient.body == none) return {particles_.columns().forces[particles_.ids()[recipient.particle]], {}};
  const LoadRow& row = bodies_.rows().loads[recipient.body];
  return {xyz(row.force), xyz(row.torque)};
}

void Recipients::add(const Recipient& recipient, const Wrench& wrench) const {
  if (recipient.inverse_mass == 0) return;
  if (recipient.body != none) return bodies_.add_load(recipient.body, wrench.force, wrench.torque);
  if (is_finite(wrench.force)) particles_.add_force(recipient.particle, wrench.force);
}

}  // namespace sinew
