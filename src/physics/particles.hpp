#pragma once

#include "physics/particle_store.hpp"
#include "physics/substep.hpp"

namespace sinew {

class Bodies;
class BroadPhase;
class DebugDraw;
class ParticleContacts;
class ParticleLinks;
class Sleep;
class Team;

/// A world's particles and their links, and their part in a step. They never sleep, but the bodies that they touch and
/// hang from may.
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
  ParticleContacts& contacts();
  const ParticleContacts& contacts() const;

  /// Wakes the bodies that may be leaning on a particle which is about to go, jump or change.
  void wake_around(std::int32_t particle);

  /// Finds the contacts, and wakes the bodies that are disturbed. Call before the solver reads which are awake.
  void begin_step(const Substep& substep, int substep_count, Team& team);
  /// For the bodies' solver to call at the start of each of its passes.
  void sweep(Pass pass, Team& team);
  void end_step(Team& team);

  void draw(DebugDraw& drawer) const;

 private:
  struct Stages;

  void remove_loose_links();
  void wake_disturbed_bodies(float dt);

  Bodies& bodies_;
  const BroadPhase& broad_phase_;
  Sleep& sleep_;
  Allocator* allocator_;
  ParticleStore store_;
  Stages* stages_;  ///< Owned. Hidden, since everything that sees a Simulation sees this header.
};

}  // namespace sinew
