#include "physics/force_fields.hpp"

#include "geometry/submersion.hpp"

namespace sinew {
namespace {

/// `overshoot` is the share of the way to equilibrium that `wrench` would cover in one step. Past 1 it would swing ever
/// wider, so then all forces are scaled down together, as if the fluid added to the mass. The equilibrium stays put.
Wrench temper(const Wrench& wrench, float overshoot, const Recipient& recipient, const Wrench& load) {
  if (overshoot <= 1) return wrench;
  const float kept = 1 / overshoot;
  const Vec3 others = load.force + recipient.gravity / recipient.inverse_mass;
  return {wrench.force * kept - others * (1 - kept), wrench.torque * kept - load.torque * (1 - kept)};
}

Plane seen_from(const RigidTransform& pose, const Plane& plane) {
  return {rotate(inverse(pose.rotation), plane.normal), plane.offset - dot(plane.normal, pose.position)};
}

Displacement to_displacement(const Submersion& part, Quat rotation) {
  if (part.volume <= 0 || part.depth <= 0) return {};
  return {part.volume, rotate(rotation, part.moment / part.volume), part.depth};
}

}  // namespace

Wrench drag_on(const Recipient& recipient, const Wrench& load, const DragDef& def, float dt) {
  const Vec3 airflow = def.wind - recipient.point_velocity();
  const float quadratic = def.quadratic * length(airflow);
  // A change of speed changes quadratic drag twice as much as its coefficient says.
  const float overshoot = (def.linear + 2 * quadratic) * recipient.greatest_mobility() * dt;
  return temper(recipient.at_point(airflow * (def.linear + quadratic)), overshoot, recipient, load);
}

Displacement displacement_of_body(const Recipient& recipient, const Bodies& bodies, const Plane& surface) {
  const Plane local = seen_from(recipient.pose, surface);
  Submersion whole;
  bodies.for_each_collider(recipient.body, [&](std::int32_t index) {
    const Collider& collider = bodies.colliders()[index];
    if (collider.is_sensor) return;
    const Submersion part = submersion_of(collider.shape, seen_from(collider.local, local));
    whole.volume += part.volume;
    whole.moment += rotate(collider.local.rotation, part.moment) + collider.local.position * part.volume;
    whole.depth = max(whole.depth, part.depth);
  });
  return to_displacement(whole, recipient.pose.rotation);
}

Displacement displacement_of_ball(const Recipient& recipient, float radius, const Plane& surface) {
  return to_displacement(submersion_of(Sphere{radius}, seen_from({recipient.pose.position, {}}, surface)), {});
}

Wrench buoyancy_on(Recipient recipient, const Wrench& load, const Displacement& displacement, Vec3 spin_momentum,
                   const BuoyancyDef& def, Vec3 gravity, float dt) {
  recipient.arm = displacement.arm;
  const float water = def.density * displacement.volume, mass_ratio = water * recipient.inverse_mass;
  const Vec3 flow = def.current - recipient.point_velocity();
  Wrench wrench = recipient.at_point((flow * def.linear_drag - gravity) * water);
  wrench.torque -= spin_momentum * (def.angular_drag * mass_ratio);

  const float bobbing = mass_ratio * length(gravity) / displacement.depth * square(dt);
  const float braking = (water * def.linear_drag * recipient.greatest_mobility() + mass_ratio * def.angular_drag) * dt;
  if (bobbing > 1) {
    // Bobbing that the step cannot follow would throw a light raft out of the water for ever, so it is damped away.
    const Vec3 up = def.surface.normal;
    const float rate = (bobbing - 1) / dt;
    wrench.force += up * (dot(def.current - recipient.linear_velocity, up) * rate / recipient.inverse_mass);
    wrench.torque -= (spin_momentum - up * dot(spin_momentum, up)) * rate;
  }
  return temper(wrench, bobbing + braking, recipient, load);
}

}  // namespace sinew
