#pragma once

#include <vector>

#include "physics/bodies.hpp"
#include "physics/particle_schedule.hpp"
#include "sinew/core/hash.hpp"

namespace sinew {

inline constexpr float min_link_length = 1e-3F;
inline constexpr float max_link_length = 1e6F;

struct ParticleLink {
  ParticleLinkDef def;  ///< It has a length, and its anchor is in the space of its body if it has one.
  Vec3 last_anchor;     ///< In world space, when its particle last moved.
};

/// `offset`, unless that is too short to have a direction: then a short one that is picked by `seed`.
inline Vec3 with_direction(Vec3 offset, float distance, std::uint32_t seed) {
  const float least = 1e-4F * distance;
  if (length_squared(offset) >= square(least)) [[likely]]
    return offset;
  const std::uint64_t bits = hash_bytes({}, seed);
  const auto part = [&](int shift) { return static_cast<float>(bits >> shift & 0xFFFF) - 32767.5F; };
  return normalize(Vec3{part(0), part(16), part(32)}) * least;
}

/// Rods, cables and minimum distances, by the indices of their ids. A link holds its ends by their ids, so destroying
/// one costs nothing: the link counts as gone from then on, and the next step removes it.
class ParticleLinks {
 public:
  ParticleLinks(const ParticleStore& store, const Bodies& bodies, Allocator* allocator);

  /// `def` has been checked, and has a length.
  ParticleLinkId add(ParticleLinkDef def);
  void remove(std::int32_t link);
  /// Call when a particle is destroyed.
  void note_gone(std::int32_t particle);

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

  void set_length(std::int32_t link, float length);
  /// In newtons.
  float tension(std::int32_t link) const { return terms_[link].tension; }

  bool has_ends(const ParticleLink& link) const;
  /// Where the end that is not `particle` is, in world space.
  Vec3 far_end(const ParticleLink& link) const;

  /// Removes the links that have lost an end, after a visit to each. What follows is valid from then to the next edit.
  void remove_loose(FunctionRef<void(const ParticleLinkDef&)> visit);
  std::span<const std::int32_t> on_bodies() const { return on_bodies_; }

  /// Makes the constraints of the links whose `particle` is in a tile. They are added to `anchors` if they have no
  /// other particle, to `inner` if it is in the tile, and else to `outer`. `carry_time` turns a last tension into an
  /// impulse. Those two must be empty.
  void add_constraints(const ParticleTree& tree, int tile, float dt, float carry_time,
                       std::pmr::vector<ParticleConstraint>& inner, std::pmr::vector<ParticleConstraint>& outer,
                       std::pmr::vector<ParticleTie>& anchors) const;
  /// Takes the impulses of substeps of `duration` back, once the particles have moved.
  void keep_tensions(std::span<const ParticleTile> tiles, float duration, Team& team);

  void finish_restore();

 private:
  friend struct SnapshotLayout;
  friend class SnapshotChecks;

  /// A link, as its `particle` sees it.
  struct Strand {
    std::int32_t link = none;
    std::int32_t other = none;
  };

  /// All that a step needs of most links.
  struct Terms {
    float length = 0;
    float side = 0;
    float restitution = 0;
    float tension = 0;
  };

  void write_terms(std::int32_t link);
  void list_strands();
  std::span<const Strand> strands_of(std::int32_t particle) const;
  void fill(ParticleConstraint& constraint, Vec3 offset, Vec3 velocity, float dt, float carry_time) const;
  void fill_anchor(ParticleTie& tie, const Grain& grain, float dt, float carry_time) const;

  const ParticleStore& store_;
  const Bodies& bodies_;
  SlotMap<ParticleLinkId, ParticleLink> links_;
  std::pmr::vector<Terms> terms_;

  bool is_listed_ = true;                  ///< Whether the rest are up to date.
  std::pmr::vector<std::int32_t> starts_;  ///< The first strand of each particle.
  std::pmr::vector<Strand> strands_;
  std::pmr::vector<bool> is_linked_;  ///< For each particle, whether it is either end of a link.
  std::pmr::vector<std::int32_t> on_bodies_;
};

}  // namespace sinew
