#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/team.hpp"
#include "physics/bodies.hpp"
#include "physics/known_pairs.hpp"
#include "spatial/index.hpp"

namespace sinew {

/// Finds the pairs of colliders that have come near each other.
///
/// Each collider has a roomy box, which is replaced when the collider is about to leave it. The boxes belong to this
/// class and follow from the bodies' motion alone. The indexes only search them, and what they find is sorted, so any
/// kind of index gives the same pairs in the same order.
class BroadPhase {
 public:
  BroadPhase(SpatialIndexKind kind, Allocator* allocator);

  /// Call when a collider is new, or has been put somewhere else.
  void place(std::int32_t collider, const Bodies& bodies);
  void remove(std::int32_t collider);

  /// The pairs that may touch within `dt` and are not in `known`, in order. Valid until the next call.
  std::span<const ColliderPair> find_new_pairs(const Bodies& bodies, const KnownPairs& known, float dt, Team& team);

  /// Call when a step has moved the bodies, so that search() finds them where they are.
  void catch_up(const Bodies& bodies, float dt, Team& team);

  /// Visits each collider whose roomy box has a key within `limit` (see spatial/probe.hpp), near ones roughly first.
  /// The order depends on the index: sort what is found, and break ties by collider. Safe from many threads.
  void search(const Probe& probe, float limit, ProbeVisitor visit) const;
  // The two halves of search(): the colliders of static bodies, and all others.
  void search_static(const Probe& probe, float limit, ProbeVisitor visit) const {
    static_.index->search(probe, limit, visit);
  }
  void search_moving(const Probe& probe, float limit, ProbeVisitor visit) const {
    moving_.index->search(probe, limit, visit);
  }
  /// Between steps, the collider's bounds grown by half the contact margin.
  const Aabb& bounds(std::int32_t collider) const { return entries_[collider].tight; }
  /// The box that search() goes by. From find_new_pairs() on, it covers the step's motion.
  const Aabb& roomy_bounds(std::int32_t collider) const { return entries_[collider].bounds; }

  bool are_near(ColliderPair pair) const { return overlaps(entries_[pair.a].bounds, entries_[pair.b].bounds); }

  /// Works out again what a snapshot leaves out.
  void finish_restore(const Bodies& bodies);

 private:
  friend struct SnapshotLayout;
  friend class SnapshotChecks;

  enum class Moment { before_step, after_step };

  struct Entry {
    Aabb bounds;  ///< The roomy box.
    Aabb tight;
    bool is_indexed = false;
    bool is_static = false;
    bool is_outgrown = false;  ///< The index has yet to hear of `bounds`.
    bool is_queued = false;    ///< In queue_.
  };

  struct Group {
    IndexPointer index;
    int size = 0;
    int newcomers = 0;  ///< Since it was last rebuilt, less those that have left.
  };

  Group& group_of(const Entry& entry) { return entry.is_static ? static_ : moving_; }
  static void rebuild_if_mostly_new(Group& group);
  void insert(const IndexEntry& placed, bool is_static);
  void enqueue(std::int32_t collider);
  void follow_moving_bodies(const Bodies& bodies, float dt, Moment moment, Team& team);
  std::size_t search_queue(const Bodies& bodies, const KnownPairs& known, Team& team);
  void find_partners(std::int32_t collider, const Bodies& bodies, const KnownPairs& known,
                     std::atomic<std::size_t>& count);

  Group static_;
  Group moving_;
  PagedArray<Entry> entries_;
  std::pmr::vector<std::int32_t> queue_;         ///< Colliders whose boxes have changed since the last search.
  std::pmr::vector<std::uint8_t> has_outgrown_;  ///< For each moving body, whether any of its colliders has.
  std::pmr::vector<IndexEntry> moves_;

  std::pmr::vector<ColliderPair> found_;  ///< Room for what a search finds.
};

}  // namespace sinew
