#pragma once

#include <array>
#include <vector>

#include "physics/broad_phase.hpp"
#include "physics/particle_constraint.hpp"
#include "physics/particle_grid.hpp"

namespace sinew {

/// Finds the planes that will keep particles out of the world's shapes for one step.
class ParticleObstacles {
 public:
  ParticleObstacles(const Bodies& bodies, const BroadPhase& broad_phase, std::span<const Grain> grains, float dt);

  /// Appends the contacts of one particle, with no impulses, in an order that does not depend on the broad phase.
  /// Safe from many threads.
  void add_contacts(std::int32_t row, std::pmr::vector<ParticleConstraint>& contacts) const;

 private:
  /// With no more shapes than this around all the particles, a list of them is faster than a search for each.
  static constexpr int max_listed = 24;

  struct Listed {
    Aabb bounds;
    std::int32_t collider = none;
  };

  Aabb bounds_of_path(const Grain& grain) const;
  void add_contacts(std::int32_t row, std::int32_t index, std::pmr::vector<ParticleConstraint>& contacts) const;

  const Bodies& bodies_;
  const BroadPhase& broad_phase_;
  std::span<const Grain> grains_;
  float dt_;
  int listed_count_ = 0;  ///< Over the limit if the list is not used.
  std::array<Listed, max_listed> listed_;
};

/// The velocity of the point of a body that is at `point` in the world.
inline Vec3 velocity_of_body_at(const BodyRows& rows, std::int32_t body, Vec3 point) {
  const VelocityRow& velocity = rows.velocities[body];
  return xyz(velocity.linear) + cross(xyz(velocity.angular), point - xyz(rows.poses[body].center));
}

}  // namespace sinew
