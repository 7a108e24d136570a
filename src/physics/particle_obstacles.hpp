#pragma once

#include <vector>

#include "physics/broad_phase.hpp"
#include "physics/particle_constraint.hpp"
#include "physics/particle_tree.hpp"

namespace sinew {

/// Finds the planes that will keep particles out of the world's shapes for one step. Safe from many threads.
class ParticleObstacles {
 public:
  ParticleObstacles(const Bodies& bodies, const BroadPhase& broad_phase, float dt)
      : bodies_(bodies), broad_phase_(broad_phase), dt_(dt) {}

  /// Replaces `contacts` with those of the rows of a leaf, which share their searches. The contacts have no impulses,
  /// and their order does not depend on the broad phase.
  void find_contacts(std::span<const Grain> grains, RowRange rows, std::pmr::vector<ParticleTie>& contacts) const;

  bool may_touch(const Grain& grain, std::int32_t collider) const;

 private:
  void search(std::span<const Grain> grains, RowRange rows, std::pmr::vector<ParticleTie>& contacts) const;
  void add_contacts(std::span<const Grain> grains, RowRange rows, const Aabb& all, std::int32_t index,
                    std::pmr::vector<ParticleTie>& contacts) const;

  const Bodies& bodies_;
  const BroadPhase& broad_phase_;
  float dt_;
};

/// The velocity of the point of a body that is at `point` in the world.
inline Vec3 velocity_of_body_at(const BodyRows& rows, std::int32_t body, Vec3 point) {
  const VelocityRow& velocity = rows.velocities[body];
  return xyz(velocity.linear) + cross(xyz(velocity.angular), point - xyz(rows.poses[body].center));
}

}  // namespace sinew
