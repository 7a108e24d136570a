#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "physics/contact_finder.hpp"
#include "physics/event_log.hpp"

namespace sinew {

/// Keeps a link for each pair of colliders that are near each other, and makes it a contact while they touch.
class NarrowPhase {
 public:
  NarrowPhase(const Bodies& bodies, const BroadPhase& broad_phase, ConstraintGraph& graph, EventLog& events,
              Allocator* allocator);

  const PairSet& pairs() const { return known_; }
  const Pair& pair(std::int32_t link) const { return pairs_[link]; }
  ContactFinder finder() const { return {bodies_, broad_phase_, graph_, pairs_}; }
  int contact_count() const;

  void add_pairs(std::span<const ColliderPair> pairs);
  /// Call before the collider goes.
  void remove_pairs_of(std::int32_t collider);
  /// Removes a link that is no joint.
  void remove_pair(std::int32_t link);
  /// Has the body's pairs collided afresh. Call when it changes other than by being stepped.
  void distrust_pairs_of(std::int32_t body);

  /// Brings every contact up to date for a step of `dt`.
  void update(float dt, Team& team);

  /// Call when a contact's lane has changed its mind about touching.
  void doubt_touch(std::int32_t link);
  /// Makes the begin and end events of a step that has been solved.
  void report_touches();

 private:
  /// The lanes of one block that have to move, as bit masks.
  struct Changes {
    std::uint16_t switched = 0;  ///< From nearby to contact, or back.
    std::uint16_t parted = 0;    ///< No longer even nearby.
    std::uint16_t surfaces = 0;  ///< Have triangles, and need their patches found again.
  };

  /// A fresh answer for a pair with triangles, and what could not be written over its old patches.
  struct FoundPatches {
    std::uint32_t homeless = 0;  ///< A bit for each manifold that needs a new patch.
    int spare_count = 0;
    std::array<std::int32_t, ManifoldSet::capacity> spare{};
    ManifoldSet contacts;
  };

  std::int32_t add_link(LinkKind kind, ColliderPair colliders);
  void start_watch(std::int32_t link);
  template <class Block>
  void update_blocks(std::span<Block* const> blocks, LinkKind other_kind, float dt, Team& team);
  template <class Block>
  Changes update_block(Block& block, float dt);
  void renew_watch(const Pair& pair, Lane<PairWatch> watch, float travel) const;
  void write_contact(Pair& pair, const Manifold& manifold, Lane<ContactBlock> lane) const;

  void update_patches(Team& team);
  ColliderPair convex_first(ColliderPair pair) const;
  void find_patches(std::int32_t link, FoundPatches& found);
  void add_and_remove_patches(std::int32_t link, const FoundPatches& found);
  std::int32_t add_patch(std::int32_t link);
  void remove_patch(std::int32_t patch);

  bool is_live_pair(std::int32_t link) const;
  void set_touching(std::int32_t link, bool touches);

  const Bodies& bodies_;
  const BroadPhase& broad_phase_;
  ConstraintGraph& graph_;
  EventLog& events_;
  PairSet known_;
  std::pmr::vector<Pair> pairs_;            ///< By link.
  int extra_patch_count_ = 0;               ///< Those beyond the first of each pair.
  std::pmr::vector<std::int32_t> doubted_;  ///< Pairs that may have begun or ceased to touch.

  // Scratch space for update().
  std::pmr::vector<NearbyBlock*> nearby_blocks_;
  std::pmr::vector<ContactBlock*> contact_blocks_;
  std::pmr::vector<Changes> changes_;
  std::pmr::vector<std::int32_t> switched_;
  std::pmr::vector<std::int32_t> parted_;
  std::pmr::vector<std::int32_t> stale_surfaces_;
  std::pmr::vector<FoundPatches> found_patches_;
};

}  // namespace sinew
