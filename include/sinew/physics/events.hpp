#pragma once

#include <cstdint>
#include <span>

#include "sinew/physics/filter.hpp"
#include "sinew/physics/sensor.hpp"

namespace sinew {

enum class ContactEventKind : std::uint8_t { end, begin };

/// Two shapes have begun or ceased to touch. Each begin is followed in time by exactly one end. Destroying either shape
/// makes that end; falling asleep does not.
struct ContactEvent {
  ContactEventKind kind = ContactEventKind::begin;
  ShapeRef a, b;
};

/// Two shapes have struck each other at WorldDef::min_hit_speed or more, whether or not they touched already.
struct HitEvent {
  ShapeRef a, b;
  Vec3 point;         ///< In world space.
  Vec3 normal;        ///< From `a` to `b`.
  float speed = 0;    ///< At which the point closed along the normal, in m/s.
  float impulse = 0;  ///< Along the normal, in N s.
};

struct JointBreakEvent {
  JointId joint;
  BodyId body_a, body_b;
  std::uint64_t user_value = 0;  ///< The joint's.
};

struct BodyEvent {
  BodyId body;
  std::uint64_t user_value = 0;  ///< The body's.
};

struct SleepEvent {
  BodyId body;
  std::uint64_t user_value = 0;  ///< The body's.
  bool is_asleep = true;         ///< Otherwise it has woken.
};

/// What happened in a step, and through edits since the step before. The order is the same on every machine. An id may
/// have gone stale since its event; the user values are still good.
struct Events {
  std::span<const ContactEvent> contacts;
  std::span<const HitEvent> hits;
  /// Exits and then enters, each by the sensor's index and then the visitor's. Last come an enter and an exit for each
  /// shape that went right through a sensor.
  std::span<const SensorEvent> sensors;
  std::span<const JointBreakEvent> broken_joints;
  std::span<const SleepEvent> sleep;  ///< Of dynamic bodies.
  /// The bodies that were simulated. No other has moved, unless you moved it.
  std::span<const BodyEvent> moved_bodies;
  /// The bodies that left the range of positions or speeds, and have been disabled.
  std::span<const BodyEvent> lost_bodies;
};

}  // namespace sinew
