#pragma once

#include <span>

#include "physics/broad_phase.hpp"
#include "physics/continuous_paths.hpp"
#include "spatial/aabb_tree.hpp"

namespace sinew {

/// The first thing that a body meets on its path.
struct Stop {
  ColliderPair colliders{none, none};  ///< The body's own is `a`.
  Impact impact{.fraction = 1};        ///< Its normal runs from `b` to `a`.

  explicit operator bool() const { return colliders.a != none; }
};

/// Finds where dynamic bodies have to stop. The const functions are safe from many threads, and their answers do not
/// depend on the order in which an index is searched.
class StopFinder {
 public:
  StopFinder(const Bodies& bodies, const BroadPhase& broad_phase, const Paths& paths, Allocator* allocator);

  /// Call before first_moving(), when the paths have changed.
  void index_paths();

  // Both leave out the pairs in `excused`, whose `a` is on the path's body.
  Stop first_static(const Path& path, std::span<const ColliderPair> excused) const;
  /// Among the bodies that this one gives way to.
  Stop first_moving(const Path& path, std::span<const ColliderPair> excused) const;

  /// Of two moving bodies, whether the first is to be stopped where they meet. A body that moves much less than the
  /// other is left alone, so that no hail of bullets can hold it up.
  bool gives_way(std::int32_t body, std::int32_t other) const;

 private:
  template <class Search>
  Stop first_of_shapes(const Path& path, const Search& search) const;
  void try_pair(const SweptShape& own, ColliderPair pair, std::span<const ColliderPair> excused, Stop& first) const;

  const Bodies& bodies_;
  const BroadPhase& broad_phase_;
  const Paths& paths_;
  AabbTree tree_;  ///< Of the listed bodies' colliders, each with a box around its whole path.
  std::pmr::vector<std::int32_t> indexed_;
};

}  // namespace sinew
