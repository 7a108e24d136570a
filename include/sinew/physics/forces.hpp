// Force generators: what pushes bodies and particles in every step, until it is destroyed.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <variant>

#include "sinew/physics/particle.hpp"

namespace sinew {

class ByteReader;
class ByteWriter;
class Simulation;

using ForceId = Id<struct ForceTag>;

/// What a generator acts on. A BodyId or a ParticleId converts to one.
struct ForceTarget {
  enum class Kind : std::uint8_t { body, particle, anchor, everything };

  ForceTarget() = default;
  /// The body's centre of mass.
  ForceTarget(BodyId id) : body(id) {}
  /// A point in the body's space. Springs and drag act there; other generators act on the body as a whole.
  ForceTarget(BodyId id, Vec3 local_point) : body(id), point(local_point) {}
  ForceTarget(ParticleId id) : kind(Kind::particle), particle(id) {}

  /// A fixed point in world space. Only for an end of a spring.
  static ForceTarget anchor(Vec3 world_point) { return {Kind::anchor, world_point}; }
  /// Every dynamic body and every particle, now and later. Not for springs.
  static ForceTarget everything() { return {Kind::everything, std::nullopt}; }

  Kind kind = Kind::body;
  BodyId body;
  ParticleId particle;
  std::optional<Vec3> point;

 private:
  ForceTarget(Kind of_kind, std::optional<Vec3> at) : kind(of_kind), point(at) {}
};

/// Adds to the world's gravity. A body's `gravity_scale` does not apply to it.
struct GravityDef {
  ForceTarget target;
  Vec3 acceleration;  ///< In m/s^2.
};

/// A force of `linear * speed + quadratic * speed^2` against the motion through the air. Stable at any strength.
struct DragDef {
  ForceTarget target;
  float linear = 0;     ///< In N s/m.
  float quadratic = 0;  ///< In N s^2/m^2: half the fluid's density, times the area, times the drag coefficient.
  Vec3 wind;            ///< The velocity of the air, in m/s.
};

/// Hooke's law, with a damper. It keeps its energy if it has no damping. One that is too stiff for the step, over a
/// radian of its swing in each, is softened to that: use a StiffSpringDef instead.
struct SpringDef {
  ForceTarget a;
  ForceTarget b;
  float rest_length = 0;  ///< In metres.
  float stiffness = 100;  ///< In N/m.
  float damping = 0;      ///< In N s/m.
};

/// A spring that pulls and never pushes.
struct BungeeDef {
  ForceTarget a;
  ForceTarget b;
  float rest_length = 1;  ///< In metres. It is slack when shorter.
  float stiffness = 100;  ///< In N/m.
  float damping = 0;      ///< In N s/m.
};

/// A spring that is stable at any frequency. The price is that it loses energy, the faster the stiffer it is.
struct StiffSpringDef {
  ForceTarget a;
  ForceTarget b;
  float rest_length = 0;    ///< In metres.
  float frequency = 30;     ///< In Hz, at which the masses of its two ends would swing on it.
  float damping_ratio = 1;  ///< 1 is critical.
};

/// Water, which lifts by the weight of what is displaced, at the centre of the displaced volume.
struct BuoyancyDef {
  ForceTarget target;
  Plane surface;           ///< In world space. Its normal points out of the water.
  float density = 1000;    ///< In kg/m^3.
  float linear_drag = 1;   ///< In 1/s: the rate at which the water stops a body whose mass is what it displaces.
  float angular_drag = 1;  ///< Likewise for its spin.
  Vec3 current;            ///< The velocity of the water, in m/s.
};

/// A force at the centre of mass in newtons, and a torque about it in newton metres, in world space.
struct Wrench {
  Vec3 force;
  Vec3 torque;
};

/// A body or a particle, in world space. Its place is where it will be about halfway through the step, so a force that
/// depends on place alone neither gains energy nor loses it.
struct ForceSubject {
  BodyId body;  ///< One of the two ids is set.
  ParticleId particle;
  RigidTransform transform;  ///< From the body's space to the world's.
  Vec3 center;               ///< Of mass.
  Vec3 linear_velocity;
  Vec3 angular_velocity;
  float mass = 0;
};

/// The game's own law of force.
class ForceGenerator {
 public:
  ForceGenerator();
  ForceGenerator(const ForceGenerator& other);
  ForceGenerator& operator=(const ForceGenerator& other);
  virtual ~ForceGenerator();

  /// Called once a step for each target that is awake: one call at a time, in a repeatable order, on any of the step's
  /// threads. It must not change the world or throw. A result that is not finite loses a body, and is
  /// ignored for a particle.
  virtual Wrench generate(const ForceSubject& subject, float dt) = 0;

  /// What a snapshot finds it by, in another process or once it has been destroyed. No other should have the same.
  virtual std::string_view name() const { return {}; }
  /// Writes whatever of its own changes as the game runs, for snapshots and state hashes. It must not use the world.
  virtual void save_state(ByteWriter& /*writer*/) const {}
  /// Reads that back. It cannot refuse, so it must make do with any bytes.
  virtual void restore_state(ByteReader& /*reader*/) {}

 private:
  friend struct SnapshotTables;

  std::shared_ptr<ForceGenerator*> whereabouts_;  ///< Snapshots share it. It points to null once this is destroyed.
};

struct CustomForceDef {
  ForceTarget target;
  ForceGenerator* generator = nullptr;  ///< Not owned. It must last until the force or the world is destroyed.
};

/// Later releases add kinds.
using ForceDef = std::variant<GravityDef, DragDef, SpringDef, BungeeDef, StiffSpringDef, BuoyancyDef, CustomForceDef>;

/// The force generators of a world. It is a pointer to the world: cheap to copy, and valid until the world is destroyed
/// or assigned to. What World says of threads and failed calls holds here too.
///
/// A generator goes when a body or a particle that it names does. It lets its targets fall asleep, and wakes them when
/// it is created, changed or destroyed, or when the far end of a spring moves.
class WorldForces {
 public:
  Result<ForceId> create(const ForceDef& def) const;
  /// Replaces the generator with another, of any kind, under the same id.
  Result<void> set_def(ForceId force, const ForceDef& def) const;
  Result<void> destroy(ForceId force) const;

  bool contains(ForceId force) const;
  Result<ForceDef> def(ForceId force) const;

 private:
  friend class World;
  explicit WorldForces(Simulation& simulation) : simulation_(&simulation) {}

  Simulation* simulation_;
};

}  // namespace sinew
