#pragma once

#include <cstdint>
#include <vector>

#include "physics/narrow_phase.hpp"

namespace sinew {

/// Watches the solver's contacts for hits, and for shapes that begin or cease to really touch.
class Touches {
 public:
  Touches(const Bodies& bodies, ConstraintGraph& graph, NarrowPhase& narrow_phase, EventLog& events,
          Allocator* allocator);

  /// Notes the contacts that would close in `dt` at `min_speed` or more. Call before the solver changes velocities.
  void foresee_hits(float min_speed, float dt, Team& team);
  /// Call after the solver.
  void report(Team& team);

 private:
  struct Approach {
    std::int32_t link = none;
    float speed = 0;
    Vec3 point;
  };

  bool mark_fast_bodies(float min_speed, Team& team);
  Approach approach_of(const ContactBlock& block, int lane, float dt) const;
  /// Calls `visit` in a fixed order with each lane in the mask that `choose` gives for its block, on any thread.
  template <class Choose, class Visit>
  void for_chosen_lanes(Team& team, const Choose& choose, const Visit& visit);

  const Bodies& bodies_;
  ConstraintGraph& graph_;
  NarrowPhase& narrow_phase_;
  EventLog& events_;
  std::pmr::vector<Approach> approaches_;

  // Scratch space.
  std::pmr::vector<std::uint8_t> is_fast_;  ///< By body. All zeros between steps.
  std::pmr::vector<ContactBlock*> blocks_;
  std::pmr::vector<std::uint16_t> masks_;
};

}  // namespace sinew
