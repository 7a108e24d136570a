#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/scratch.hpp"
#include "physics/contact_finder.hpp"
#include "physics/event_log.hpp"
#include "physics/recycling.hpp"

namespace sinew {

/// What the contact hook has asked of the coming step, beyond what the shapes' materials do.
struct HookDemands {
  bool has_restitution = false;
  bool has_rolling_friction = false;
  bool has_moving_surfaces = false;
};

/// Keeps a link for each pair of colliders that are near each other, and makes it a contact while they touch.
class NarrowPhase {
 public:
  NarrowPhase(const Bodies& bodies, const BroadPhase& broad_phase, ConstraintGraph& graph, EventLog& events,
              const ContactHook& hook, Allocator* allocator);

  const KnownPairs& pairs() const { return known_; }
  const Pair& pair(std::int32_t link) const { return pairs_.get(link); }
  ContactFinder finder() const { return {bodies_, broad_phase_, graph_, pairs_, known_}; }
  int contact_count() const;

  void add_pairs(std::span<const ColliderPair> pairs);
  /// Call before the collider goes.
  void remove_pairs_of(std::int32_t collider);
  /// Starts to fetch what removing the body's pairs will touch, which lies all over.
  void prefetch_pairs_of(std::int32_t body) const;
  /// Removes a link that is no joint.
  void remove_pair(std::int32_t link);
  /// Has the body's pairs collided afresh. Call when it changes other than by being stepped.
  void distrust_pairs_of(std::int32_t body);

  /// Brings every contact up to date for a step of `dt`.
  void update(float dt, Scratch& scratch, Team& team);
  HookDemands hook_demands() const { return hook_demands_; }
  /// The dynamic bodies that are on a moving surface, however slow, and so must not fall asleep.
  std::span<const std::int32_t> driven_bodies() const { return driven_bodies_; }

  /// Call when a contact's lane has changed its mind about touching.
  void doubt_touch(std::int32_t link);
  /// Makes the begin and end events of a step that has been solved.
  void report_touches();

  /// Works out again what a snapshot leaves out.
  void finish_restore();

 private:
  friend struct SnapshotLayout;
  friend class SnapshotChecks;

  /// The lanes of one block that have to move, as bit masks.
  struct Changes {
    std::uint16_t switched = 0;  ///< From nearby to contact, or back.
    std::uint16_t parted = 0;    ///< No longer even nearby.
    std::uint16_t surfaces = 0;  ///< Have triangles or a hook, and need their patches found again.
  };

  /// A fresh answer for a pair with patches.
  struct FoundPatches {
    bool is_placed = false;  ///< Whether all of it has been written over the old patches, and none is left over.
    std::size_t homeless_count = 0;  ///< The first so many manifolds have yet to be placed.
    ManifoldSet contacts;
  };

  std::int32_t add_link(LinkKind kind, ColliderPair colliders);
  void start_watch(std::int32_t link);
  template <class Block>
  void update_blocks(std::span<Block* const> blocks, LinkKind other_kind, float dt, Team& team);
  template <class Block>
  StaleLanes look_at(const Block& block, float dt) const;
  template <class Block>
  Changes update_block(Block& block, const StaleLanes& stale);
  void renew_watch(const Pair& pair, Lane<PairWatch> watch, float travel) const;
  void write_contact(Pair& pair, const Manifold& manifold, Lane<ContactBlock> lane) const;

  void update_patches(Scratch& scratch, Team& team);
  ColliderPair convex_first(ColliderPair pair) const;
  void collide_patches(std::int32_t link, ManifoldSet& contacts);
  void find_patches(std::int32_t link, FoundPatches& found);
  void finish_patches(std::int32_t link, const FoundPatches& found);
  void place_manifolds(std::int32_t link, std::span<const Manifold> manifolds);
  void place_hooked_manifolds(std::int32_t link, std::span<const Manifold> manifolds);
  void note_demands(ColliderPair colliders, const ContactResponse& response);
  std::int32_t renew_patch(std::int32_t link, const Manifold& manifold);
  std::int32_t renew_or_add_patch(std::int32_t link, const Manifold& manifold);
  void remove_spare_patches(std::int32_t link);
  std::int32_t add_patch(std::int32_t link);
  void remove_patch(std::int32_t patch);

  bool is_live_pair(std::int32_t link) const;
  void set_touching(std::int32_t link, bool touches);

  const Bodies& bodies_;
  const BroadPhase& broad_phase_;
  ConstraintGraph& graph_;
  EventLog& events_;
  const ContactHook& hook_;
  KnownPairs known_;
  SparseArray<Pair> pairs_;                 ///< By link, for those that are no joints.
  int extra_patch_count_ = 0;               ///< Those beyond the first of each pair.
  std::pmr::vector<std::int32_t> doubted_;  ///< Pairs that may have begun or ceased to touch.
  HookDemands hook_demands_;
  std::pmr::vector<std::int32_t> driven_bodies_;

  // Scratch space for update().
  std::pmr::vector<NearbyBlock*> nearby_blocks_;
  std::pmr::vector<ContactBlock*> contact_blocks_;
  std::pmr::vector<Changes> changes_;
  std::pmr::vector<std::int32_t> switched_;
  std::pmr::vector<std::int32_t> parted_;
  std::pmr::vector<std::int32_t> stale_surfaces_;
  std::pmr::vector<Manifold> many_manifolds_;
};

}  // namespace sinew
