#pragma once

#include <cstdint>
#include <vector>

#include "physics/continuous_search.hpp"
#include "physics/narrow_phase.hpp"
#include "physics/sleep.hpp"

namespace sinew {

/// Keeps fast bodies from passing through things. After the solver has moved them, each is taken back along its path to
/// its first impact. It keeps its velocity, so the next step makes an ordinary contact, with all that follows from one.
/// Nothing here outlasts a step.
class Continuous {
 public:
  /// Whether the two colliders would be given a contact that holds them. Asked one call at a time, in a fixed order.
  using Referee = FunctionRef<bool(const Stop&)>;

  Continuous(Bodies& bodies, const BroadPhase& broad_phase, const ConstraintGraph& graph, const Joints& joints,
             NarrowPhase& narrow_phase, Sleep& sleep, Allocator* allocator);

  /// Call when the solver has finished, before the broad phase catches up.
  void sweep(float dt, Vec3 gravity, Referee holds, Scratch& scratch, Team& team);
  /// As the last sweep left them, until `scratch` is lent again.
  const Paths& paths() const { return paths_; }

 private:
  using Search = Stop (StopFinder::*)(const Path&, std::span<const ColliderPair>) const;

  /// A body that is to ride for the rest of the step on the one that it met.
  struct Ride {
    std::int32_t body;
    std::int32_t carrier;
    Vec3 seat;  ///< Where its centre of mass was at the impact, along the carrier's principal axes.
  };

  void list_sleepers_in_the_way();
  void find_stops(Search search, Referee holds, Team& team);
  Stop first_that_holds(Stop stop, const Path& path, Search search, Referee holds);
  void list_rides();
  void make_stops(Vec3 gravity);
  void stop_with_joints(std::int32_t body, float fraction);
  void take_back(std::int32_t body, float fraction, Vec3 gravity);
  void brake_if_sinking(const Stop& stop);
  void give_ride(const Ride& ride, Referee holds);
  void put(std::int32_t body, const RigidTransform& pose);

  Bodies& bodies_;
  const BroadPhase& broad_phase_;
  const ConstraintGraph& graph_;
  NarrowPhase& narrow_phase_;
  Sleep& sleep_;
  Paths paths_;
  StopFinder finder_;

  std::span<Stop> room_for_stops_;
  std::span<Stop> stops_;              ///< For each listed path.
  std::pmr::vector<float> fractions_;  ///< Likewise: how much of it is kept.
  std::pmr::vector<std::int32_t> waiting_;
  std::pmr::vector<ColliderPair> excused_;
  std::pmr::vector<Ride> rides_;
};

}  // namespace sinew
