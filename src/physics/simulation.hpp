#pragma once

#include <cstdint>

#include "physics/contact_reader.hpp"
#include "physics/continuous.hpp"
#include "physics/generators.hpp"
#include "physics/joints.hpp"
#include "physics/landings.hpp"
#include "physics/lane_order.hpp"
#include "physics/narrow_phase.hpp"
#include "physics/particles.hpp"
#include "physics/sensors.hpp"
#include "physics/sleep.hpp"
#include "physics/snapshot_tables.hpp"
#include "physics/touches.hpp"
#include "sinew/physics/world.hpp"

namespace sinew {

/// A world behind its checks: the parts, and the edits that touch more than one of them. Bodies and colliders are
/// named by the indices of their ids. The caller holds a StandardFloatMode.
class Simulation {
 public:
  explicit Simulation(const WorldDef& def);
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  BodyId add_body(const BodyDef& def);
  void remove_body(std::int32_t body);
  ShapeId add_collider(std::int32_t body, const ShapeDef& def);
  void remove_collider(std::int32_t collider);
  void set_transform(std::int32_t body, const RigidTransform& transform);
  void set_material(std::int32_t collider, const SurfaceMaterial& material);
  void change_body(std::int32_t body, BodyType type, bool is_enabled);
  void set_mass(std::int32_t body, const MassOverride& mass);
  void set_gravity(Vec3 gravity);
  /// Forgets the collider's pairs, so that the next step finds and filters them afresh.
  void refilter(std::int32_t collider);
  /// Wakes its island, and keeps the body awake for a while. Cheap if it is awake already.
  void wake(std::int32_t body) { sleep_.wake(body); }

  void step(float dt);

  const WorldDef& def() const { return def_; }
  Bodies& bodies() { return bodies_; }
  const Bodies& bodies() const { return bodies_; }
  Joints& joints() { return joints_; }
  const Joints& joints() const { return joints_; }
  Particles& particles() { return particles_; }
  const Particles& particles() const { return particles_; }
  const BroadPhase& broad_phase() const { return broad_phase_; }
  Generators& generators() { return generators_; }
  const Generators& generators() const { return generators_; }
  Sleep& sleep() { return sleep_; }
  /// For what is to be reported at the end of this step, or the next.
  EventLog& event_log() { return coming_events_; }
  Events events() const { return events_.view(); }
  ContactReader contact_reader() const { return {bodies_, graph_, narrow_phase_}; }
  int contact_count() const { return narrow_phase_.contact_count(); }
  StepTimes last_step_times() const { return times_; }
  /// Where the character module lists the world's ragdolls. It is no state: a restore leaves it alone.
  std::shared_ptr<void>& ragdolls() { return ragdolls_; }

  /// Works out again what a snapshot leaves out, in every part.
  void finish_restore();
  SnapshotTables& snapshot_tables() const { return snapshot_tables_; }

 private:
  friend struct SnapshotLayout;
  friend class SnapshotChecks;

  void advance(float dt, Team& team);
  void place(std::int32_t collider);
  void unplace(std::int32_t collider);
  /// Disables and reports the bodies that are out of range, or that their loads would take out of it within `dt`.
  void lose_runaways(float dt, Team& team);
  void add_pairs(std::span<const ColliderPair> pairs);
  void follow_mass_frame(std::int32_t body, const RigidTransform& old_frame);
  void solve(float dt, Team& team);
  void sweep_fast_bodies(float dt, Team& team);
  bool would_hold(const Stop& stop) const;
  void list_moved_bodies(Team& team);
  void publish_events();

  WorldDef def_;
  EventLog coming_events_;
  EventLog events_;
  Scratch scratch_{def_.allocator};
  Bodies bodies_;
  ConstraintGraph graph_;
  LaneOrder lane_order_;
  Landings landings_;
  BroadPhase broad_phase_;
  NarrowPhase narrow_phase_;
  Joints joints_;
  Sensors sensors_;
  Touches touches_;
  Sleep sleep_;
  Continuous continuous_;
  Particles particles_{bodies_, broad_phase_, sleep_, def_.allocator};
  Generators generators_;
  float last_substep_duration_ = 0;
  StepTimes times_;
  mutable SnapshotTables snapshot_tables_{def_.allocator};
  std::shared_ptr<void> ragdolls_;
};

/// For the modules above, whose batches have been checked once and for all. It stays put when the world is moved.
Simulation& simulation_of(const World& world);

}  // namespace sinew
