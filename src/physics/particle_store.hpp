#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/slot_map.hpp"
#include "sinew/physics/particle.hpp"

namespace sinew {

/// Where a particle's loads are in the ParticleMemory.
struct MemoryRun {
  std::int16_t chunk = 0;
  bool has_stayed = false;  ///< False if the particle is new, or has been put somewhere else.
  std::uint32_t first_pair = 0;
  std::uint32_t pair_count = 0;
  std::uint32_t first_shape = 0;
  std::uint32_t shape_count = 0;
};

struct ParticleRest {
  static constexpr std::int32_t awake = -1;

  float still_time = 0;
  std::int32_t next = awake;  ///< The particles of a sleeping island form a ring.
  Vec3 force;                 ///< That of its last step.

  bool is_asleep() const { return next != awake; }
};

/// What a step does not change about a particle, as in ParticleDef.
struct ParticleTraits {
  float mass = 1;
  float inverse_mass = 1;  ///< Zero if it is kinematic.
  float radius = 0;
  float friction = 0;
  float restitution = 0;
  float damping = 0;
  float gravity_scale = 1;
  std::uint32_t group = 0;
  LayerBits layers = 0;
  LayerBits mask = 0;
  std::uint64_t user_value = 0;
};

/// A world's particles, as columns with no holes. A `particle` is the index of an id, and a `place` is where that
/// particle stands in the columns. Arguments have been checked by the caller.
class ParticleStore {
 public:
  explicit ParticleStore(Allocator* allocator);

  ParticleId add(const ParticleDef& def);
  /// The last particle takes its place.
  void remove(std::int32_t particle);
  void redefine(std::int32_t particle, const ParticleDef& def);
  ParticleDef def_of(std::int32_t particle) const;

  int size() const { return static_cast<int>(columns_.ids.size()); }
  std::size_t capacity() const { return columns_.ids.capacity(); }
  /// The place of each id.
  const SlotMap<ParticleId, std::int32_t>& ids() const { return places_; }

  Vec3 position(std::int32_t particle) const { return columns_.positions[places_[particle]]; }
  Vec3 velocity(std::int32_t particle) const { return columns_.velocities[places_[particle]]; }
  const ParticleTraits& traits(std::int32_t particle) const { return columns_.traits[places_[particle]]; }
  float inverse_mass(std::int32_t particle) const { return traits(particle).inverse_mass; }
  float radius(std::int32_t particle) const { return traits(particle).radius; }

  ParticleRest& rest(std::int32_t particle) { return columns_.rests[places_[particle]]; }
  const ParticleRest& rest(std::int32_t particle) const { return columns_.rests[places_[particle]]; }

  void set_position(std::int32_t particle, Vec3 position);
  /// Cut down to the greatest speed.
  void set_velocity(std::int32_t particle, Vec3 velocity);
  /// In newtons. It acts throughout the next solve, which clears it.
  void add_force(std::int32_t particle, Vec3 force) { columns_.forces[places_[particle]] += force; }

  struct Columns {
    std::pmr::vector<ParticleId> ids;
    std::pmr::vector<Vec3> positions;
    std::pmr::vector<Vec3> velocities;
    std::pmr::vector<Vec3> forces;
    std::pmr::vector<ParticleTraits> traits;
    std::pmr::vector<MemoryRun> memories;
    std::pmr::vector<ParticleRest> rests;
  };

  /// By place, for loops over all particles. They must not be resized.
  Columns& columns() { return columns_; }
  const Columns& columns() const { return columns_; }

 private:
  friend struct SnapshotLayout;

  void resize(std::size_t size);
  template <class Visit>
  void for_each_column(const Visit& visit);

  SlotMap<ParticleId, std::int32_t> places_;
  Columns columns_;
};

Result<void> check_particle(const ParticleDef& def);

/// Brings each part within `limit` of zero. NaN becomes a number too.
inline Vec3 confined(Vec3 v, float limit) { return min(max(v, {-limit, -limit, -limit}), {limit, limit, limit}); }

}  // namespace sinew
