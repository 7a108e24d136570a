#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "sinew/anim/root_motion.hpp"
#include "sinew/core/bytes.hpp"
#include "sinew/physics/world.hpp"

namespace sinew {

/// In world space and SI units. Up is +Y. The defaults suit a person.
struct MoverDef {
  Vec3 position;      ///< Of the feet: the lowest point of the capsule.
  float heading = 0;  ///< Radians about +Y. At zero it faces +Z.
  float radius = 0.3F;
  float height = 1.8F;  ///< Of the whole capsule, so at least twice the radius.
  float mass = 80;

  float max_slope = pi / 4;     ///< Up to 1.5 radians. It slides off anything steeper, and cannot walk up it.
  float step_height = 0.35F;    ///< The highest ledge that it walks onto.
  float snap_distance = 0.35F;  ///< The deepest drop that it walks down without leaving the ground.

  float acceleration = 30;     ///< On the ground, for starting, steering and stopping alike.
  float air_acceleration = 8;  ///< For steering only: with no input it keeps its speed.
  float turn_speed = 12;       ///< Towards MoverInput::heading, in rad/s.
  float push_force = 800;      ///< The most that it keeps pushing with. Standing, it resists with half of this.
  float gravity_scale = 1;
  /// Seconds by which a jump may be asked for too early, before landing, or too late, after walking off an edge.
  float jump_grace = 0.1F;

  // As in ShapeDef. The value is both the body's and the shape's.
  std::uint32_t group = 0;
  LayerBits layers = 1;
  LayerBits mask = all_layers;
  std::uint64_t user_value = 0;
};

/// What the player, or the AI, wants. It holds until it is set again.
struct MoverInput {
  Vec3 velocity;                 ///< Along the world's axes, against the ground. Its y counts only in flight.
  std::optional<float> heading;  ///< To turn to. Without one, only root motion and the ground turn the mover.
  bool is_flying = false;        ///< No gravity and no ground: for ladders, water and clips that climb.
};

/// What a mover stands on, in world space.
struct MoverGround : ShapeRef {
  Vec3 point;
  Vec3 normal = y_axis;  ///< On the edge of a step, that of its top.
  Vec3 velocity;         ///< Of the ground under the feet.
};

/// An upright capsule that walks through a world. Its path past obstacles is found exactly. A dynamic body goes with
/// it, which sensors and queries see, and through which it trades momentum with other bodies and movers.
///
/// Use that body as any other: World::set_transform() teleports the mover, apply_impulse() knocks it back,
/// set_enabled() switches it off, and destroy_body() ends it. The Mover itself is a plain value that owns nothing, so
/// a copy, beside a snapshot of its world, rolls it back. Calls that take the world change it, and follow its rule for
/// threads. A call that fails changes nothing.
class Mover {
 public:
  /// If it starts inside something, its first step puts it at the nearest free place. So it does after a teleport.
  static Result<Mover> create(World& world, const MoverDef& def = {});

  Result<void> set_input(const MoverInput& input);
  /// Adds travel, in metres and in the mover's own space, to the coming step. It is followed exactly, whatever the
  /// acceleration, unless the mover is blocked, shoved or in the air.
  Result<void> add_root_motion(const RootMotion& motion);
  /// Leaves the ground at `speed` m/s in the coming step, or as soon after as `jump_grace` allows.
  Result<void> jump(float speed);

  /// Call these on either side of World::step(), with its `dt`; or call step_with_movers(), or let a scene do it.
  /// They fail if the body has been destroyed.
  Result<void> before_step(World& world, float dt);
  Result<void> after_step(World& world);

  /// Its origin is at the feet, and it is turned by the heading.
  BodyId body() const { return body_; }
  ShapeId shape() const { return shape_; }
  const MoverDef& def() const { return def_; }
  const MoverInput& input() const { return input_; }

  // As the last step left them.
  Vec3 position() const { return place_.position; }
  float heading() const { return heading_; }
  /// How fast it really went, in world space. Less the ground's velocity, this is the pace for its legs.
  Vec3 velocity() const { return travel_velocity_; }
  /// None in the air, and on a slope that is too steep.
  const std::optional<MoverGround>& ground() const { return ground_; }
  /// Whether static and kinematic shapes left it no room, so that it overlaps one of them.
  bool is_crushed() const { return is_crushed_; }

  /// Between steps. The body is not written: it is part of the world's snapshot.
  void save(ByteWriter& writer) const;
  /// Reads what save() wrote, in this process or another.
  static Result<Mover> restore(ByteReader& reader);

 private:
  friend class MoverStep;
  friend struct MoverFields;
  Mover() = default;

  MoverDef def_;
  BodyId body_;
  ShapeId shape_;

  MoverInput input_;
  std::optional<RootMotion> root_motion_;
  float jump_speed_ = 0;
  float jump_patience_ = 0;  ///< For how much longer the jump is wanted.
  float air_patience_ = 0;   ///< For how much longer one is allowed without ground.

  RigidTransform place_;  ///< This and the next are the body's as it was left, so that the game's edits show.
  Vec3 body_velocity_;
  float heading_ = 0;
  Vec3 own_velocity_;      ///< Against `carried_velocity_`.
  Vec3 carried_velocity_;  ///< Of the ground, or in the air of the last ground.
  Vec3 travel_velocity_;
  Vec3 resistance_;  ///< The level direction in which something pushed back in the last step, or zero.
  float shove_ = 0;  ///< In m/s: how much of what it was dealt it has yet to recover from.

  std::optional<MoverGround> ground_;
  RigidTransform ground_place_;  ///< Of the ground's body.
  Vec3 belt_velocity_;           ///< Of the ground's surface over its body.

  float step_length_ = 0;  ///< Not zero only between before_step() and after_step().
  bool is_placed_ = false;
  bool is_crushed_ = false;
};

/// World::step(), with each mover's before_step() and after_step() around it. None may be listed twice.
Result<void> step_with_movers(World& world, std::span<Mover> movers, float dt);

/// Says that these bodies, usually a ragdoll's, are inside a mover that does their pushing for them, or no longer are.
/// No mover meets a carried body, and one that is kinematic touches nothing at all. Queries and sensors still see it.
/// A scene does this itself.
Result<void> set_carried(World& world, std::span<const BodyId> bodies, bool is_carried);

}  // namespace sinew
