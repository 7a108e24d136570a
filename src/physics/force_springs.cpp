#include "physics/force_springs.hpp"

namespace sinew {
namespace {

/// A sweep carries a load past at least one spring of a chain.
constexpr int stiff_sweeps = 8;

struct Pull {
  Vec3 direction;
  float stretch;
  float tension;
};

/// The leapfrog rule is stable while stiffness * dt^2 + 2 * damping * dt is under 4 for each unit of mass. Each term is
/// held to 1, which leaves room for a second spring as stiff.
template <class Def>
Pull hooke_pull(const Recipient& a, const Recipient& b, const Def& def, float dt) {
  const Vec3 span = span_between(a, b), direction = normalize(span, y_axis);
  const float mass_per_step = 1 / ((a.mobility(direction) + b.mobility(direction)) * dt);
  const float stiffness = min(def.stiffness, mass_per_step / dt), damping = min(def.damping, mass_per_step / 2);
  const float stretch = length(span) - def.rest_length;
  return {direction, stretch, stiffness * stretch + damping * dot(b.point_velocity() - a.point_velocity(), direction)};
}

/// The force that Hooke's law gives for the state that this very force will bring about: the implicit Euler rule,
/// solved for one spring at a time (Macklin et al., "XPBD", 2016).
Vec3 implicit_force(const StiffSpring& spring, const Recipients& recipients, float dt) {
  const Recipient &a = spring.a, &b = spring.b;
  const Mat3 mobility = a.mobility() + b.mobility();
  const Vec3 acceleration =
      b.point_acceleration(recipients.load(b)) - a.point_acceleration(recipients.load(a)) + mobility * spring.force;
  const Vec3 velocity = b.point_velocity() - a.point_velocity() + acceleration * dt;
  const Vec3 span = span_between(a, b) + velocity * dt;

  // For each unit of mass, and scaled so that nothing overflows at any frequency.
  const float mass = spring.mass, rate = 2 * pi * spring.frequency;
  const float give = 1 / (1 + (rate * dt + 2 * spring.damping_ratio) * rate * dt);
  const float stiffness = rate * rate * give, damping = 2 * spring.damping_ratio * rate * give;
  const Mat3 response = Mat3{} * give + mobility * (mass * (1 - give));

  // With no length it has no direction, and holds along all three.
  if (spring.rest_length == 0) return inverse(response) * (span * stiffness + velocity * damping) * mass;
  const Vec3 direction = normalize(span, y_axis);
  const float wanted = (length(span) - spring.rest_length) * stiffness + dot(velocity, direction) * damping;
  return direction * (wanted / dot(direction, response * direction) * mass);
}

}  // namespace

Vec3 spring_force(const Recipient& a, const Recipient& b, const SpringDef& def, float dt) {
  const Pull pull = hooke_pull(a, b, def, dt);
  return pull.direction * pull.tension;
}

Vec3 spring_force(const Recipient& a, const Recipient& b, const BungeeDef& def, float dt) {
  const Pull pull = hooke_pull(a, b, def, dt);
  return pull.stretch > 0 ? pull.direction * max(pull.tension, 0) : Vec3{};
}

void pull_together(const Recipient& a, const Recipient& b, Vec3 force, const Recipients& recipients) {
  recipients.add(a, a.at_point(force));
  recipients.add(b, b.at_point(-force));
}

// Every other sweep runs backwards, so that a chain is as stiff from whichever end it was built.
void apply_stiff_springs(std::span<StiffSpring> springs, const Recipients& recipients, float dt) {
  for (int sweep = 0; sweep < stiff_sweeps; ++sweep) {
    for (std::size_t i = 0; i < springs.size(); ++i) {
      StiffSpring& spring = springs[sweep % 2 == 0 ? i : springs.size() - 1 - i];
      const Vec3 force = implicit_force(spring, recipients, dt);
      if (!is_finite(force)) continue;  // One end is about to be lost, and must not take the other with it.
      pull_together(spring.a, spring.b, force - spring.force, recipients);
      spring.force = force;
    }
  }
}

}  // namespace sinew
