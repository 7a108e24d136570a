#pragma once

#include "physics/particle_store.hpp"
#include "physics/substep.hpp"

namespace sinew {

class Bodies;
class BroadPhase;
class DebugDraw;
class ParticleLinks;
class ParticleMemory;
class ParticleSleep;
class Sleep;
class Team;

/// A world's particles and their links, and their part in a step.
class Particles {
 public:
  Particles(Bodies& bodies, const BroadPhase& broad_phase, Sleep& sleep, Allocator* allocator);
  ~Particles();
  Particles(const Particles&) = delete;
  Particles& operator=(const Particles&) = delete;

  ParticleStore& store() { return store_; }
  const ParticleStore& store() const { return store_; }
  ParticleLinks& links();
  const ParticleLinks& links() const;
  ParticleMemory& memory();
  const ParticleMemory& memory() const;
  ParticleSleep& sleep();
  const ParticleSleep& sleep() const;

  /// Wakes a particle that is about to go, jump or change, and the bodies that may be leaning on it.
  void wake_around(std::int32_t particle);
  /// Wakes both ends of a link, as far as it has them.
  void wake_ends(const ParticleLinkDef& link);
  /// Wakes the particles around a collider that has just come, or is about to go, jump or change.
  void wake_near_collider(std::int32_t collider);
  /// The same for each collider of a body.
  void wake_near_body(std::int32_t body);
  void wake_all();

  /// Finds the contacts, and wakes the bodies that are disturbed. Call before the solver reads which are awake.
  /// `still_speed` is the world's sleep_speed.
  void begin_step(const Substep& substep, int substep_count, float still_speed, Team& team);
  /// For the bodies' solver to call at the start of each of its passes.
  void sweep(Pass pass, Team& team);
  void end_step(Team& team);

  void draw(DebugDraw& drawer) const;

  /// Works out again what a snapshot leaves out.
  void finish_restore();

 private:
  friend struct SnapshotLayout;
  friend class SnapshotChecks;
  struct Stages;

  void sort_awake(Team& team);
  void wake_disturbed_bodies();
  void note_loads();

  Bodies& bodies_;
  const BroadPhase& broad_phase_;
  Sleep& sleep_;
  Allocator* allocator_;
  ParticleStore store_;
  float last_duration_ = 0;  ///< Of a substep, when any particle last moved.
  Stages* stages_;           ///< Owned. Hidden, since everything that sees a Simulation sees this header.
};

}  // namespace sinew
