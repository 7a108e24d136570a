// The generators that act between two recipients.
#pragma once

#include <span>

#include "physics/force_recipient.hpp"

namespace sinew {

/// From the point of `a` to that of `b`.
inline Vec3 span_between(const Recipient& a, const Recipient& b) {
  return (b.pose.position - a.pose.position) + (b.arm - a.arm);
}

// Each gives the force on `a`. That on `b` is its opposite.
Vec3 spring_force(const Recipient& a, const Recipient& b, const SpringDef& def, float dt);
Vec3 spring_force(const Recipient& a, const Recipient& b, const BungeeDef& def, float dt);

/// Adds `force` to the point of `a`, and its opposite to that of `b`.
void pull_together(const Recipient& a, const Recipient& b, Vec3 force, const Recipients& recipients);

struct StiffSpring {
  Recipient a, b;  ///< At least one can be moved.
  float mass = 0;  ///< The reduced mass of the two, asleep or not.
  float rest_length = 0;
  float frequency = 0;
  float damping_ratio = 0;
  Vec3 force;  ///< On `a`, so far.
};

/// Call after all other forces have been added, since the springs answer them.
void apply_stiff_springs(std::span<StiffSpring> springs, const Recipients& recipients, float dt);

}  // namespace sinew
