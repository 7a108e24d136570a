#pragma once

#include <vector>

#include "physics/bodies.hpp"
#include "physics/particle_constraint.hpp"
#include "physics/particle_grid.hpp"

namespace sinew {

inline constexpr float min_link_length = 1e-3F;
inline constexpr float max_link_length = 1e6F;

struct ParticleLink {
  ParticleLinkDef def;  ///< It has a length, and its anchor is in the space of its body if it has one.
  Vec3 impulse;         ///< As in ParticleConstraint.
  float tension = 0;    ///< In newtons.
};

/// Rods, cables and minimum distances, by the indices of their ids. A link holds its ends by their ids, so destroying
/// one costs nothing: the link counts as gone from then on, and the next step removes it.
class ParticleLinks {
 public:
  ParticleLinks(const ParticleStore& store, const Bodies& bodies, Allocator* allocator)
      : store_(store), bodies_(bodies), links_(allocator), constraints_(allocator) {}

  /// `def` has been checked, and has a length.
  ParticleLinkId add(ParticleLinkDef def);
  void remove(std::int32_t link) { links_.erase(links_.id_at(link)); }

  bool contains(ParticleLinkId id) const { return links_.contains(id) && has_ends(links_[id.index]); }
  ParticleLink& operator[](std::int32_t link) { return links_[link]; }
  const ParticleLink& operator[](std::int32_t link) const { return links_[link]; }

  /// Visits the index of each, including those that have lost an end.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::uint32_t link = 0; link < links_.slot_count(); ++link) {
      if (links_.is_live(link)) visit(static_cast<std::int32_t>(link));
    }
  }

  bool has_ends(const ParticleLink& link) const;
  /// Where the end that is not `particle` is, in world space.
  Vec3 far_end(const ParticleLink& link) const;

  /// Makes a constraint of each link, all of which must have their ends. Its `partner` is the link.
  std::span<ParticleConstraint> make_constraints(const ParticleGrid& grid, float dt, float carry_scale);
  /// Takes the impulses back from them, once the particles have moved.
  void keep_impulses(float substep_duration);

 private:
  friend struct SnapshotLayout;
  friend class SnapshotChecks;

  const ParticleStore& store_;
  const Bodies& bodies_;
  SlotMap<ParticleLinkId, ParticleLink> links_;
  std::pmr::vector<ParticleConstraint> constraints_;
};

}  // namespace sinew
