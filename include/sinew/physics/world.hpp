#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "sinew/core/allocator.hpp"
#include "sinew/core/jobs.hpp"
#include "sinew/core/result.hpp"
#include "sinew/core/snapshot.hpp"
#include "sinew/geometry/mass.hpp"
#include "sinew/physics/body.hpp"
#include "sinew/physics/contact.hpp"
#include "sinew/physics/contact_hook.hpp"
#include "sinew/physics/events.hpp"
#include "sinew/physics/forces.hpp"
#include "sinew/physics/joints.hpp"
#include "sinew/physics/particles.hpp"
#include "sinew/physics/queries.hpp"
#include "sinew/physics/restore.hpp"
#include "sinew/spatial/spatial_index.hpp"

namespace sinew {

class DebugDraw;

inline constexpr int max_bodies_per_world = 4'000'000;

struct WorldDef {
  Vec3 gravity{0, -9.81F, 0};             ///< In m/s^2.
  int substeps = 8;                       ///< Solver passes a step, 1 to 64. More make stacks and joints stiffer.
  int max_bodies = max_bodies_per_world;  ///< A limit only: memory grows with use.
  JobSystem* jobs = nullptr;              ///< Must outlive the world. Null means the calling thread alone.
  Allocator* allocator = nullptr;         ///< Must outlive the world.
  PairFilter pair_filter;                 ///< If there is none, layers and groups alone decide what collides.
  ContactHook contact_hook;               ///< For the shapes that have `has_contact_hook`.
  OverlapRemoval overlap_removal = OverlapRemoval::velocity;

  /// In m/s. Bodies that touch or are joined fall asleep together once no surface of theirs has moved this fast for
  /// half a second. So do particles, if also slower than a twentieth of their radius a second. Zero keeps all awake.
  float sleep_speed = 0.03F;
  /// In m/s. Slower impacts make no HitEvent.
  float min_hit_speed = 1;

  /// Changes how fast the world steps and answers queries, and never what it does.
  SpatialIndexKind broad_phase = default_spatial_index;
};

/// The wall time of each stage of a step, in seconds.
struct StepTimes {
  float forces = 0;        ///< Running the force generators.
  float broad_phase = 0;   ///< Finding the shapes that have come near each other.
  float narrow_phase = 0;  ///< Making and updating contacts.
  float solve = 0;         ///< Resolving contacts and joints, and moving the bodies.
  float continuous = 0;    ///< Keeping fast bodies from passing through things.
  float events = 0;        ///< Finding the overlaps of sensors, touches and hits.
  float islands = 0;       ///< Waking bodies and putting them to sleep.
  float serial = 0;        ///< No stage, but the part of them all that more threads could not shorten.
};

struct WorldCounts {
  int bodies = 0;
  int shapes = 0;
  int joints = 0;
  int contacts = 0;  ///< Pairs of shapes that touched, or were about to, in the last step.
  int sleeping_bodies = 0;
};

/// Rigid bodies, their shapes and the joints between them. The same calls give the same bits on every machine and with
/// any number of threads. A call that fails changes nothing.
///
/// Any number of threads may call the const functions at once, while none calls the others. A world that has been
/// moved from can only be assigned to or destroyed.
class World {
 public:
  static Result<World> create(const WorldDef& def = {});

  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// A body with no shape yet. Until it gets one, a dynamic body is a particle of 1 kg that no torque can turn.
  Result<BodyId> create_body(const BodyDef& def);
  /// A body with its first shape.
  Result<BodyId> create_body(const BodyDef& def, const ShapeDef& shape);
  /// Destroys its shapes and joints too.
  Result<void> destroy_body(BodyId body);

  Result<ShapeId> create_shape(BodyId body, const ShapeDef& def);
  Result<void> destroy_shape(ShapeId shape);

  /// Oldest first.
  Result<std::vector<ShapeId>> shapes_of(BodyId body) const;
  Result<BodyId> body_of(ShapeId shape) const;
  /// What the shape was made from, with any changes since.
  Result<ShapeDef> shape_def(ShapeId shape) const;

  Result<SurfaceMaterial> material(ShapeId shape) const;
  // A change wakes what touches the shape, and takes effect in the next step.
  Result<void> set_material(ShapeId shape, const SurfaceMaterial& material);
  Result<void> set_contact_hook(ShapeId shape, bool has_contact_hook);

  // As in ShapeDef. Queries see the change at once; contacts and sensors in the next step.
  Result<void> set_layers(ShapeId shape, LayerBits layers, LayerBits mask);
  Result<void> set_group(ShapeId shape, std::uint32_t group);
  /// Has the next step ask the world's `pair_filter` again about each of the body's shapes.
  Result<void> refilter(BodyId body);

  // As in BodyDef.
  Result<bool> is_continuous(BodyId body) const;
  Result<void> set_continuous(BodyId body, bool is_continuous);

  Result<std::uint64_t> user_value(BodyId body) const;
  Result<void> set_user_value(BodyId body, std::uint64_t value);
  Result<std::uint64_t> user_value(ShapeId shape) const;
  Result<void> set_user_value(ShapeId shape, std::uint64_t value);

  /// Making, changing and reading joints.
  WorldJoints joints();
  ConstWorldJoints joints() const;

  bool contains(BodyId body) const;
  bool contains(ShapeId shape) const;
  bool contains(JointId joint) const;

  /// From the body's space to the world's.
  Result<RigidTransform> transform(BodyId body) const;
  /// Puts the body there at once. It keeps its velocity and pushes nothing on the way.
  Result<void> set_transform(BodyId body, const RigidTransform& transform);

  /// Of the centre of mass, in world space and m/s.
  Result<Vec3> linear_velocity(BodyId body) const;
  Result<void> set_linear_velocity(BodyId body, Vec3 velocity);
  /// In world space and rad/s.
  Result<Vec3> angular_velocity(BodyId body) const;
  Result<void> set_angular_velocity(BodyId body, Vec3 velocity);

  /// Gives a kinematic body the velocities that take it to `target` in `duration` seconds, usually the next step's
  /// length. It keeps them until they are set again.
  Result<void> move_kinematic(BodyId body, const RigidTransform& target, float duration);

  /// Of the point of the body that is now at `point`. Both are in world space.
  Result<Vec3> point_velocity(BodyId body, Vec3 point) const;

  // In world space and SI units, at the centre of mass unless there is a `point`. They wake the body, and do nothing to
  // one that is disabled or not dynamic. Forces and torques add up, and act throughout the next step that has a length.
  Result<void> apply_force(BodyId body, Vec3 force);
  Result<void> apply_force(BodyId body, Vec3 force, Vec3 point);
  Result<void> apply_torque(BodyId body, Vec3 torque);
  // Impulses change the velocities at once.
  Result<void> apply_impulse(BodyId body, Vec3 impulse);
  Result<void> apply_impulse(BodyId body, Vec3 impulse, Vec3 point);
  Result<void> apply_angular_impulse(BodyId body, Vec3 impulse);

  /// Springs, drag, buoyancy and other forces that last.
  WorldForces forces();

  Vec3 gravity() const;
  /// A change wakes every body.
  Result<void> set_gravity(Vec3 gravity);

  /// What would make the body as it is now.
  Result<BodyDef> body_def(BodyId body) const;
  /// It keeps its joints, and each of its points keeps its velocity unless it becomes static. Its contacts are made
  /// anew. To become dynamic, it must have only shapes that a dynamic body can.
  Result<void> set_type(BodyId body, BodyType type);

  // As in BodyDef. A body keeps these while it is not dynamic.
  Result<void> set_enabled(BodyId body, bool is_enabled);
  Result<void> set_damping(BodyId body, float linear, float angular);
  Result<void> set_gravity_scale(BodyId body, float scale);
  Result<void> set_locks(BodyId body, const AxisLocks& locks);
  Result<void> set_gyroscopic(BodyId body, bool is_gyroscopic);
  /// Replaces any earlier override, so `{}` goes back to the shapes. Its place and its velocities stay as they are.
  Result<void> set_mass(BodyId body, const MassOverride& mass);

  /// In kg. Zero unless the body is dynamic.
  Result<float> mass(BodyId body) const;
  /// In the body's space. Likewise.
  Result<MassProperties> mass_properties(BodyId body) const;

  Result<bool> is_asleep(BodyId body) const;
  /// Wakes the body and all that rests on it or hangs from it. Whatever moves, pushes or changes a body does so anyway.
  Result<void> wake(BodyId body);
  Result<void> set_can_sleep(BodyId body, bool can_sleep);

  /// Advances by `dt` seconds, from 0 to 1. Keep it the same from step to step; the defaults suit 1/60.
  Result<void> step(float dt);

  /// Replaces `contacts` with those that the last step solved for the body, as they stand now. Its own shape is `a`.
  Result<void> contacts_of(BodyId body, std::vector<Contact>& contacts) const;

  /// Point masses, and the rods and cables between them.
  WorldParticles particles();
  ConstWorldParticles particles() const;

  /// Rays, casts, overlaps and sight.
  WorldQueries queries() const;

  /// Of the last step. Valid until the next, so the world may be changed while they are read.
  Events events() const;

  /// Draws the shapes, contacts and joints as lines and points.
  void draw(DebugDraw& drawer) const;

  /// Replaces what `snapshot` holds with all of the world. Fails only if that would take over 2 GiB.
  Result<void> save(Snapshot& snapshot) const;
  /// Makes the world what was saved, with the same ids and events, so that the same calls give the same bits again.
  /// It keeps its own `jobs`, `allocator`, `broad_phase`, `max_bodies`, `pair_filter` and `contact_hook`, and takes the
  /// rest of the saved WorldDef. Refuses a snapshot that is damaged, or needs something that is not there.
  Result<void> restore(const Snapshot& snapshot, const WorldRestoreDef& def = {});

  /// A hash of all that later steps depend on, to find desyncs between worlds of the same release. It leaves out events
  /// and user values, which may be addresses. It costs about as much as a save.
  std::uint64_t state_hash() const;

  WorldCounts counts() const;
  StepTimes last_step_times() const;

 private:
  friend Simulation& simulation_of(const World& world);
  struct State;
  struct StateDeleter {
    void operator()(State* state) const;
  };

  explicit World(State* state);

  std::unique_ptr<State, StateDeleter> state_;
};

}  // namespace sinew
