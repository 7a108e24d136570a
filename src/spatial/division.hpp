// How a node of a quadtree, an octree or a BSP tree shares out its items.
#pragma once

#include <span>

#include "sinew/spatial/spatial_index.hpp"
#include "spatial/index_entry.hpp"

namespace sinew {

/// A quadtree or an octree cuts at a point, and a box goes to the quarter or eighth that holds its centre. A BSP tree
/// cuts with a plane, and a box goes behind or in front of it. In each, the last child takes the boxes that fit no
/// other: those too large for a cell, or across the plane.
struct Division {
  Vec3 vector;       ///< The point, or the plane's normal, which is of any length.
  float scalar = 0;  ///< The side of a cell, or the plane's offset.
};

inline constexpr int max_division_parts = 9;

inline int part_count(SpatialIndexKind kind) {
  return kind == SpatialIndexKind::octree ? 9 : kind == SpatialIndexKind::quadtree ? 5 : 3;
}

/// `entries` must not be empty. If they cannot be told apart, they all get the same part.
Division choose_division(SpatialIndexKind kind, std::span<const IndexEntry> entries);

int part_of(SpatialIndexKind kind, const Division& division, const Aabb& box);

}  // namespace sinew
