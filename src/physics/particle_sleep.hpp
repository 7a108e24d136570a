#pragma once

#include <vector>

#include "physics/particle_links.hpp"
#include "physics/particle_obstacles.hpp"

namespace sinew {

/// Puts islands of still particles to sleep, and wakes them. An island is the particles that contacts and links
/// connect, so no constraint joins one that sleeps to one that does not. Bodies have islands of their own: a particle
/// sleeps only while the bodies that it touches or hangs from do.
class ParticleSleep {
 public:
  ParticleSleep(ParticleStore& store, const Bodies& bodies, Allocator* allocator);

  /// Call before each step, so that falling asleep does not allocate.
  void reserve();
  int sleeping_count() const { return sleeping_count_; }
  /// The places of the particles that are awake, in order. Valid until the next call.
  std::span<const std::int32_t> list_awake();

  /// Wakes the particle's island, and starts the particle's wait afresh.
  void wake(std::int32_t particle);
  void wake_all();
  void wake_within(const Aabb& box);
  /// Wakes those whose forces are not what they came to rest under. `still_speed` is as in WorldDef.
  void wake_pushed(float still_speed);
  /// Wakes those that an awake body may touch within the step, and those whose anchors may move or have moved.
  void wake_by_bodies(const BroadPhase& broad_phase, const ParticleObstacles& obstacles, const ParticleLinks& links);
  /// Wakes those that a particle of `awake` may touch within `dt`.
  void wake_by_particles(const ParticleTree& awake, float dt, Team& team);

  /// What a step has done to a particle.
  struct Stride {
    Vec3 shift;
    Vec3 velocity;
    Vec3 velocity_change;
  };
  static void time_stillness(ParticleRest& rest, const ParticleTraits& traits, const Stride& stride, float still_speed,
                             float dt);
  /// Call after each step in which `awake` moved. Returns whether any fell asleep.
  bool update(const ParticleTree& awake, std::span<const ParticleTile> tiles, float dt, Team& team);

  /// Works out again what a snapshot leaves out.
  void finish_restore();

 private:
  friend struct SnapshotLayout;

  /// In seconds: how long all of an island must have been still.
  static constexpr float time_to_sleep = 0.5F;

  static float still_speed_of(float radius, float still_speed);
  bool is_asleep(std::int32_t particle) const;
  template <class Visit>
  void for_each_sleeper_within(const Aabb& box, const Visit& visit);
  void find_islands(const ParticleTree& awake, std::span<const ParticleTile> tiles, Team& team);
  void index_sleepers(Team& team);

  ParticleStore& store_;
  const Bodies& bodies_;
  float time_since_review_ = 0;
  int sleeping_count_ = 0;
  ParticleTree sleepers_;  ///< It also has those that have woken or gone since it was built.

  // Scratch space.
  std::pmr::vector<std::int32_t> places_;
  std::pmr::vector<std::int32_t> roots_;  ///< For each row, an earlier one of its island, or itself.
  std::pmr::vector<std::uint8_t> marks_;
};

/// A small particle has to be slower.
inline float ParticleSleep::still_speed_of(float radius, float still_speed) {
  constexpr float radii_per_second = 0.05F;
  return min(still_speed, radius * radii_per_second);
}

// One that is slow but gaining speed, as at the top of a throw, is not still. A kinematic one must have no speed at
// all.
inline void ParticleSleep::time_stillness(ParticleRest& rest, const ParticleTraits& traits, const Stride& stride,
                                          float still_speed, float dt) {
  constexpr float time_to_reach_limit = 0.1F;
  const float limit = square(still_speed_of(traits.radius, still_speed));
  const float change = length_squared(stride.velocity_change) * square(time_to_reach_limit);
  const bool is_still = length_squared(stride.velocity) < limit &&
                        max(length_squared(stride.shift), change) < limit * square(dt) &&
                        (traits.inverse_mass > 0 || stride.velocity == Vec3{});
  rest.still_time = is_still ? min(rest.still_time + dt, time_to_sleep) : 0;
}

}  // namespace sinew
