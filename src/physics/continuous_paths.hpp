#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "collision/time_of_impact.hpp"
#include "core/team.hpp"
#include "physics/joints.hpp"
#include "spatial/probe.hpp"

namespace sinew {

/// The way that a body's principal axes went in a step.
struct Path {
  std::int32_t body = nobody;
  bool is_fast = false;  ///< Whether any of its shapes moved far enough to have missed something.
  Sweep sweep;           ///< Of those axes, moved to the pivot.
  Vec3 pivot;            ///< The point that is taken to go in a line, along those axes.

  RigidTransform pose_at(float fraction) const { return sweep.at(fraction) * RigidTransform{-pivot, {}}; }
  SweptShape swept(const Collider& collider) const {
    return {collider.shape, {collider.local.position - pivot, collider.local.rotation}, sweep};
  }
};

/// The paths of the step that has just been solved. Only those of the few bodies that may have to be swept are listed;
/// the rest are worked out when they are asked for. Nothing here outlasts a step.
class Paths {
 public:
  Paths(const Bodies& bodies, const ConstraintGraph& graph, const Joints& joints, Allocator* allocator);

  /// Lists the fast bodies and, if there are any, the continuous ones, in the order of Bodies::moving(). They are
  /// kept in `room`, which must hold one for each body that is awake or asleep.
  void gather(float dt, std::span<Path> room, Team& team);

  std::span<const Path> listed() const { return room_.first(count_); }
  /// In listed(), or none.
  std::int32_t place_of(std::int32_t body) const {
    const std::int32_t place = places_[body];
    return place < count_ && room_[place].body == body ? place : none;
  }
  /// Lists the body if need be, so that its path can be changed.
  Path& edit(std::int32_t body);

  /// Of any body.
  Path path_of(std::int32_t body) const;
  SweptShape swept(std::int32_t collider) const;
  /// About the most that any of the body's surface moves, in metres.
  float travel(std::int32_t body) const;

 private:
  void list(const Path& path);
  bool is_fast(std::int32_t body) const;
  Path solved_path(std::int32_t body, bool is_fast) const;
  void choose_pivot(Path& path) const;

  const Bodies& bodies_;
  const ConstraintGraph& graph_;
  const Joints& joints_;
  float dt_ = 0;
  std::span<Path> room_;
  std::int32_t count_ = 0;
  std::pmr::vector<std::int32_t> places_;  ///< By body. Those of earlier steps are left in it.
  std::pmr::vector<std::uint8_t> marks_;   ///< For each moving body.
};

/// Its key for a box is a fraction of the sweep before which the shape cannot meet anything inside.
RayProbe probe_along(const SweptShape& swept);

}  // namespace sinew
