#include "physics/substep.hpp"

namespace sinew {
namespace {

struct Spring {
  float radians_per_substep;  ///< As stiff as one pass a substep can hold steady.
  float damping_ratio;
};

constexpr Spring contact_spring{1.02F, 10};
constexpr Spring joint_spring{1.1F, 3};

/// Below this, a shorter substep makes nothing stiffer. Otherwise one brief step would turn every small error into a
/// great speed.
constexpr float stiffest_substep = 1.0F / 1000;

/// The impulses of a brief step say little about those of a long one.
constexpr float max_carry_scale = 4;

constexpr float friction_leak = 0.2F;
constexpr float friction_memory_rate = 10;

/// Slower than any stack's vibration dies away.
constexpr float lift_rate = 0.6F;

Softness to_softness(Spring spring, float duration) {
  const float frequency = spring.radians_per_substep / max(duration, stiffest_substep);
  const float resistance = 2 * spring.damping_ratio + frequency * duration;
  return {frequency / resistance, 1 / (1 + frequency * duration * resistance)};
}

/// The weight that makes a running mean forget at `rate`, in 1/s.
float memory(float rate, float dt) { return rate * dt / (1 + rate * dt); }

}  // namespace

Substep make_substep(float dt, int substep_count, Vec3 gravity, float last_duration) {
  const float duration = dt / static_cast<float>(substep_count);
  return {.duration = duration,
          .gravity = gravity,
          .carry_scale = last_duration > 0 ? min(duration / last_duration, max_carry_scale) : 1,
          .contact = to_softness(contact_spring, duration),
          .joint = to_softness(joint_spring, duration),
          .friction_leak = friction_leak,
          .friction_memory = memory(friction_memory_rate, dt),
          .lift_memory = memory(lift_rate, dt)};
}

void make_contacts_rigid(Substep& substep) {
  substep.contact = {};
  substep.lift_memory = 0;
}

}  // namespace sinew
