// Where a move takes a mover: along what blocks it, up steps and down to the ground. It changes nothing.
#pragma once

#include "character/mover_obstacles.hpp"
#include "character/mover_planes.hpp"

namespace sinew {

/// The obstacles that one move has met, each as the plane that touches it there.
class Barriers {
 public:
  std::span<const MoverHit> hits() const { return {hits_, static_cast<std::size_t>(count_)}; }
  bool is_full() const { return count_ == max_mover_planes; }
  /// `clear` is a position that just touches the obstacle.
  void add(const MoverHit& hit, Vec3 clear);
  Vec3 clear_position(int index) const { return clear_[index]; }

  bool holds(int index) const { return !is_given_up_[index]; }
  /// Gives up the one that matters least: a dynamic before a kinematic before a static one, and the floor last.
  void give_up_one(const MoverObstacles& obstacles);
  /// Whether it has given up any that is not dynamic.
  bool is_crushed() const;

 private:
  MoverHit hits_[max_mover_planes];
  Vec3 clear_[max_mover_planes];
  bool is_given_up_[max_mover_planes] = {};
  int count_ = 0;
};

struct Footing {
  MoverHit hit;
  Vec3 position;  ///< Of the mover that stands there.
  Vec3 point;     ///< The hit's, or the feet where several faces bear it together.
  Vec3 normal;    ///< The hit's, unless that is on the side or the edge of a step.
};

struct Passage {
  Vec3 position;
  Barriers barriers;
  std::optional<Footing> footing;
};

/// Goes as near to `from + displacement` as obstacles let it, and out of any that it starts in. Walkable slopes lift it
/// without slowing it, and steep ones never lift it. It finds no footing.
Passage slide(const MoverObstacles& obstacles, Vec3 from, Vec3 displacement);

/// Somewhere to stand within `distance` below `from`. The top of a step counts up to the height `highest`.
std::optional<Footing> find_footing(const MoverObstacles& obstacles, Vec3 from, float distance, float highest);

/// A level move that takes `dt` seconds, from ground at the height `ground_height`.
Passage walk(const MoverObstacles& obstacles, Vec3 from, float ground_height, Vec3 displacement, float dt);

/// The nearest place that is inside nothing, but for dynamic bodies, which the solver parts gently.
Passage find_room(MoverObstacles obstacles, Vec3 position);

/// What the barriers leave of `velocity`, which is measured against `frame`. Dynamic bodies take none of it.
Vec3 unblocked(const MoverObstacles& obstacles, const Barriers& barriers, Vec3 velocity, Vec3 frame, bool is_grounded);

}  // namespace sinew
