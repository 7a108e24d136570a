#pragma once

#include <cstdint>
#include <optional>

#include "sinew/core/id.hpp"
#include "sinew/geometry/shape.hpp"
#include "sinew/math/transform.hpp"
#include "sinew/physics/material.hpp"

namespace sinew {

using BodyId = Id<struct BodyTag>;
using ShapeId = Id<struct ShapeTag>;
using JointId = Id<struct JointTag>;

/// A set of up to 64 layers, one in each bit. What they stand for is the game's choice.
using LayerBits = std::uint64_t;
inline constexpr LayerBits all_layers = ~LayerBits{0};

enum class BodyType : std::uint8_t {
  static_body,  ///< Never moves by itself.
  kinematic,    ///< Moves at the velocity that it is given. It pushes dynamic bodies, and nothing pushes it.
  dynamic,      ///< Moved by gravity, contacts and joints.
};

/// What to use in place of what a dynamic body's shapes give, in the body's space.
struct MassOverride {
  std::optional<float> mass;    ///< In kg, from 1e-9 to 1e15. The shapes' inertia is scaled to match.
  std::optional<Vec3> center;   ///< Of mass. The shapes' inertia moves with it.
  std::optional<Mat3> inertia;  ///< About the centre, in kg m^2. It must be one that a solid could have.
};

struct AxisFlags {
  bool x = false, y = false, z = false;

  friend bool operator==(const AxisFlags&, const AxisFlags&) = default;
};

/// The axes of the world along which a dynamic body's centre of mass cannot move, and about which it cannot turn.
struct AxisLocks {
  AxisFlags linear;
  AxisFlags angular;

  friend bool operator==(const AxisLocks&, const AxisLocks&) = default;
};

/// For a 2D game.
inline constexpr AxisLocks lock_to_xy_plane{.linear = {.z = true}, .angular = {.x = true, .y = true}};
inline constexpr AxisLocks lock_rotation{.angular = {true, true, true}};

/// Everything is in world space. Positions are limited to 1e9 m from the origin, and velocities to 1e6 m/s or rad/s.
struct BodyDef {
  BodyType type = BodyType::dynamic;
  Vec3 position;              ///< Of the body's origin, in metres.
  Quat rotation;              ///< Of any length but zero; it is normalised.
  Vec3 linear_velocity;       ///< Of the centre of mass, in m/s. A static body must have none.
  Vec3 angular_velocity;      ///< In rad/s. A static body must have none.
  float linear_damping = 0;   ///< In 1/s: a dynamic body's velocity decays as exp(-damping * time).
  float angular_damping = 0;  ///< Likewise for its angular velocity.
  float gravity_scale = 1;    ///< Multiplies the world's gravity.
  MassOverride mass;
  AxisLocks locks;
  bool is_gyroscopic = true;  ///< If not, a free body keeps its angular velocity instead of its angular momentum.
  bool is_enabled = true;     ///< If not, it stands still, nothing touches or finds it, and its joints hold nothing.
  bool can_sleep = true;      ///< If not, nor can any dynamic body that it touches or is joined to.
  /// No dynamic body passes through a static shape, however fast it is. This extends that to the body's meetings with
  /// kinematic and dynamic ones.
  bool is_continuous = false;
  std::uint64_t user_value = 0;  ///< The game's own. Queries, filters and events hand it back.
};

/// One collider of a body. A dynamic body's mass, centre of mass and inertia follow from its shapes.
struct ShapeDef {
  Shape shape;            ///< That of a dynamic body must be convex.
  RigidTransform offset;  ///< From the shape's space to the body's.
  float density = 1000;   ///< In kg/m^3, above zero.
  float friction = 0.6F;  ///< This and the next four are as in SurfaceMaterial.
  float restitution = 0;
  float rolling_friction = 0;
  CombineRule friction_rule = CombineRule::standard;
  CombineRule restitution_rule = CombineRule::standard;
  std::uint32_t group = 0;      ///< Shapes that share a group other than zero never collide.
  LayerBits layers = 1;         ///< The layers that it is on.
  LayerBits mask = all_layers;  ///< Two shapes collide only if each is on a layer in the other's mask.
  /// A sensor has no mass and no contacts, and reports what overlaps it. It must be convex, or a plane.
  bool is_sensor = false;
  bool has_contact_hook = false;  ///< Whether its contacts go through the world's `contact_hook`.
  std::uint64_t user_value = 0;   ///< The game's own. Queries, filters and events hand it back.
};

}  // namespace sinew
