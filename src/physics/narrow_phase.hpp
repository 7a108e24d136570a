#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "physics/broad_phase.hpp"
#include "physics/constraint_graph.hpp"
#include "physics/contact_lane.hpp"

namespace sinew {

/// Keeps a link for each pair of colliders that are near each other, and makes it a contact while they touch.
class NarrowPhase {
 public:
  NarrowPhase(const Bodies& bodies, const BroadPhase& broad_phase, ConstraintGraph& graph, Allocator* allocator);

  const PairSet& pairs() const { return known_; }
  int contact_count() const;

  void add_pairs(std::span<const ColliderPair> pairs);
  /// Call before the collider goes.
  void remove_pairs_of(std::int32_t collider);
  /// Removes a link that is a pair of colliders.
  void remove_pair(std::int32_t link);
  /// Has the body's pairs collided afresh. Call when it changes other than by being stepped.
  void distrust_pairs_of(std::int32_t body);

  /// Brings every contact up to date for a step of `dt`.
  void update(float dt, Team& team);

 private:
  struct Pair {
    ColliderPair colliders;
    PairCache cache;
    PointFeatures features{};
  };

  /// The lanes of one block that have to move, as bit masks.
  struct Changes {
    std::uint16_t switched = 0;  ///< From nearby to contact, or back.
    std::uint16_t parted = 0;    ///< No longer even nearby.
  };

  void start_watch(std::int32_t link);
  template <class Block>
  void update_blocks(std::span<Block* const> blocks, LinkKind other_kind, float dt, Team& team);
  template <class Block>
  Changes update_block(Block& block, float dt);
  Manifold collide_pair(Pair& pair, Lane<PairWatch> watch, float travel) const;
  void write_contact(Pair& pair, const Manifold& manifold, Lane<ContactBlock> lane) const;

  const Bodies& bodies_;
  const BroadPhase& broad_phase_;
  ConstraintGraph& graph_;
  PairSet known_;
  std::pmr::vector<Pair> pairs_;  ///< By link.

  // Scratch space for update().
  std::pmr::vector<NearbyBlock*> nearby_blocks_;
  std::pmr::vector<ContactBlock*> contact_blocks_;
  std::pmr::vector<Changes> changes_;
  std::pmr::vector<std::int32_t> switched_;
  std::pmr::vector<std::int32_t> parted_;
};

}  // namespace sinew
