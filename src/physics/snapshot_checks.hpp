#pragma once

#include <string_view>

#include "core/errors.hpp"
#include "physics/simulation.hpp"

namespace sinew {

/// The rules that a simulation relies on, checked on one that has read a snapshot and not yet finished restoring. Each
/// check may count on those before it. The numbers in lanes may be anything: a body that they drive out of range is
/// lost like any other.
class SnapshotChecks {
 public:
  explicit SnapshotChecks(const Simulation& simulation)
      : all_(simulation),
        bodies_(simulation.bodies_),
        graph_(simulation.graph_),
        narrow_phase_(simulation.narrow_phase_) {}

  Result<void> run() const;

 private:
  /// Stops at the first object that `check` refuses, and names it.
  template <class Map, class Check>
  static Result<void> check_each(std::string_view kind, const Map& map, const Check& check) {
    if (!map.is_consistent()) return make_error(ErrorCode::malformed, "the free ", kind, " ids are listed wrongly");
    for (std::uint32_t index = 0; index < map.slot_count(); ++index) {
      if (!map.is_live(index)) continue;
      if (const Result<void> result = check(static_cast<std::int32_t>(index)); !result) {
        return with_context(concatenate(kind, " ", index), result.error());
      }
    }
    return {};
  }

  static Result<void> require(bool holds, std::string_view otherwise) {
    return holds ? Result<void>() : make_error(ErrorCode::malformed, otherwise);
  }

  template <class Map>
  static bool is_live(const Map& map, std::int32_t index) {
    return static_cast<std::uint32_t>(index) < map.slot_count() && map.is_live(index);
  }
  bool is_dynamic(std::int32_t body) const { return bodies_[body].type == BodyType::dynamic; }
  bool is_placed(std::int32_t collider) const {
    return is_live(bodies_.colliders(), collider) && bodies_[bodies_.colliders()[collider].body].is_enabled;
  }
  bool is_link(std::int32_t link) const { return link >= 0 && link < graph_.link_capacity(); }
  bool is_pair(std::int32_t link) const {
    return is_link(link) && (graph_[link].kind == LinkKind::nearby || graph_[link].kind == LinkKind::contact);
  }

  // In snapshot_checks.cpp.
  Result<void> check_body(std::int32_t index) const;
  Result<void> check_collider(std::int32_t index) const;
  Result<void> check_body_lists() const;
  Result<void> check_joint(std::int32_t index) const;
  Result<void> check_particles() const;
  Result<void> check_particle_link(std::int32_t index) const;
  Result<void> check_particle_islands() const;
  Result<void> check_force(std::int32_t index) const;
  Result<void> check_pending_work() const;

  // In snapshot_link_checks.cpp.
  Result<void> check_links() const;
  Result<void> check_link(std::int32_t index) const;
  Result<void> check_pair(std::int32_t index) const;
  Result<void> check_link_lists() const;
  Result<void> check_lanes() const;
  Result<void> check_patches() const;

  const Simulation& all_;
  const Bodies& bodies_;
  const ConstraintGraph& graph_;
  const NarrowPhase& narrow_phase_;
};

}  // namespace sinew
