#pragma once

#include <span>

#include "sinew/physics/particle.hpp"

namespace sinew {

class Simulation;

/// Reads the particles of a world. It is a pointer to the world: cheap to copy, and valid until the world is destroyed
/// or assigned to. Any number of threads may read at once, while none changes the world.
class ConstWorldParticles {
 public:
  bool contains(ParticleId particle) const;
  bool contains(ParticleLinkId link) const;

  /// What the particle is now, with its present position and velocity.
  Result<ParticleDef> def(ParticleId particle) const;
  Result<Vec3> position(ParticleId particle) const;
  Result<Vec3> velocity(ParticleId particle) const;
  /// Particles that touch or are linked fall asleep together. Whatever could move one wakes them all.
  Result<bool> is_asleep(ParticleId particle) const;

  // Every particle, with no copy, in one order: that of creation, except that the last takes the place of one that is
  // destroyed. A step changes the values in place. The spans are valid until a particle is created or destroyed.
  std::span<const ParticleId> ids() const;
  std::span<const Vec3> positions() const;
  std::span<const Vec3> velocities() const;

  /// What the link is now. It has a length, and its anchor is where its body has taken it.
  Result<ParticleLinkDef> def(ParticleLinkId link) const;
  /// How hard it pulled at the end of the last step, in newtons. Negative if it pushed.
  Result<float> tension(ParticleLinkId link) const;

 private:
  friend class World;
  friend class WorldParticles;
  explicit ConstWorldParticles(const Simulation& simulation) : simulation_(&simulation) {}

  const Simulation* simulation_;
};

/// Also changes them, which only one thread may do at a time. A call that fails changes nothing.
class WorldParticles : public ConstWorldParticles {
 public:
  Result<ParticleId> create(const ParticleDef& def) const;
  /// Destroys its links too.
  Result<void> destroy(ParticleId particle) const;

  /// Changes anything about it. It keeps its id and its links.
  Result<void> set_def(ParticleId particle, const ParticleDef& def) const;
  /// Puts it there at once. It keeps its velocity and pushes nothing on the way.
  Result<void> set_position(ParticleId particle, Vec3 position) const;
  Result<void> set_velocity(ParticleId particle, Vec3 velocity) const;

  /// In newtons, throughout the next step that has a length. A kinematic particle ignores it.
  Result<void> apply_force(ParticleId particle, Vec3 force) const;
  /// In N s, at once. A kinematic particle ignores it.
  Result<void> apply_impulse(ParticleId particle, Vec3 impulse) const;

  /// The link goes when either of its particles does, or its body. It does not stop its ends from colliding.
  Result<ParticleLinkId> create_link(const ParticleLinkDef& def) const;
  Result<void> destroy(ParticleLinkId link) const;
  /// As in ParticleLinkDef. Change it a little in each step to make a winch.
  Result<void> set_length(ParticleLinkId link, float length) const;

 private:
  friend class World;
  explicit WorldParticles(Simulation& simulation) : ConstWorldParticles(simulation), writable_(&simulation) {}

  Simulation* writable_;
};

}  // namespace sinew
