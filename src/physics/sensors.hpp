#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "physics/broad_phase.hpp"
#include "physics/continuous_paths.hpp"
#include "sinew/physics/sensor.hpp"
#include "spatial/aabb_tree.hpp"

namespace sinew {

/// Knows which shapes are in which sensors, and reports the changes.
///
/// An overlap is kept until a test refutes it, and only the shapes of moving bodies and those that have been edited are
/// tested. So a shape that is in neither set costs nothing, and stays where it was.
class Sensors {
 public:
  Sensors(const Bodies& bodies, const BroadPhase& broad_phase, const PairFilter& filter, Allocator* allocator);

  /// Call when a collider is new, has been put somewhere else, or is to be filtered afresh.
  void place(std::int32_t collider);
  /// Call before the collider goes.
  void remove(std::int32_t collider);

  /// Finds what went right through a sensor, for update() to report. Call just before that.
  void find_passes(const Paths& paths);
  /// Replaces the events. Call when the broad phase has caught up with a step.
  void update(Team& team);
  std::span<const SensorEvent> events() const { return events_; }

  /// Works out again what a snapshot leaves out.
  void finish_restore();

 private:
  friend struct SnapshotLayout;
  friend class SnapshotChecks;

  struct Entry {
    std::int32_t overlap_count = 0;
    bool is_in_tree = false;
    bool is_edited = false;  ///< In edited_.
  };

  void list_suspects();
  void follow(std::int32_t sensor);
  bool is_inside(std::int32_t collider, std::int32_t other) const;
  bool is_allowed(std::int32_t collider, std::int32_t other) const;
  void for_each_partner(std::int32_t collider, FunctionRef<void(std::int32_t)> visit) const;
  void for_each_change(std::int32_t collider, FunctionRef<void(std::int32_t)> visit) const;
  void toggle(std::int32_t collider, std::int32_t other);
  void toggle_changes(std::int32_t collider);
  bool has_passed(std::int32_t sensor, std::int32_t visitor, const Paths& paths) const;
  void report_passes();

  const Bodies& bodies_;
  const BroadPhase& broad_phase_;
  const PairFilter& filter_;

  AabbTree tree_;  ///< Of the sensors alone, so that a shape far from all of them is soon done with.
  std::pmr::vector<Entry> entries_;
  std::pmr::vector<std::int32_t> edited_;
  std::pmr::unsynchronized_pool_resource pool_;
  std::pmr::set<std::pair<std::int32_t, std::int32_t>> overlaps_;  ///< Each of them both ways round.
  std::pmr::vector<SensorEvent> coming_;                           ///< For the next update to report.
  std::pmr::vector<SensorEvent> events_;

  // Scratch space.
  std::pmr::vector<std::int32_t> suspects_;     ///< The colliders whose overlaps may have changed.
  std::pmr::vector<std::uint8_t> has_changed_;  ///< For each of those.
  std::pmr::vector<std::int32_t> changes_;
  std::pmr::vector<ColliderPair> passes_;  ///< The sensor is `a`.
};

}  // namespace sinew
