// The tree of boxes over the triangles of a mesh or a height field. It never changes, and is eight wide at its nodes
// and at its leaves, so that one instruction does a step for all the children or all the triangles.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/no_bounds.hpp"
#include "geometry/triangles.hpp"

namespace sinew {

inline constexpr int triangle_tree_width = 8;
inline constexpr int max_triangle_tree_depth = 64;
/// Set in a child that is the number of a packet rather than of a node.
inline constexpr std::uint32_t packet_flag = 0x80000000;

struct alignas(64) TriangleNode {
  float faces[2][3][triangle_tree_width] = {};  ///< The children's boxes: lower or upper, then the axis.
  std::uint32_t children[triangle_tree_width] = {};
  int count = 0;

  void add_child(const Aabb& bounds, std::uint32_t child);
};

struct alignas(32) TrianglePacket {
  float corners[3][3][triangle_tree_width] = {};  ///< The corner, then the axis.
  std::uint32_t indices[triangle_tree_width] = {};
  EdgeKind edges[triangle_tree_width][3] = {};
  int count = 0;

  void set(int lane, const Triangle& triangle);
  Triangle at(int lane) const;
};

inline void TrianglePacket::set(int lane, const Triangle& triangle) {
  for (int corner = 0; corner < 3; ++corner) {
    for (int axis = 0; axis < 3; ++axis) corners[corner][axis][lane] = triangle.corners[corner][axis];
    edges[lane][corner] = triangle.edges[corner];
  }
  indices[lane] = triangle.index;
}

inline Triangle TrianglePacket::at(int lane) const {
  const auto corner = [&](int i) { return Vec3{corners[i][0][lane], corners[i][1][lane], corners[i][2][lane]}; };
  return {{corner(0), corner(1), corner(2)}, indices[lane], {edges[lane][0], edges[lane][1], edges[lane][2]}};
}

inline Aabb bounds_of(const Triangle& triangle) {
  const Vec3* corners = triangle.corners;
  return {min(min(corners[0], corners[1]), corners[2]), max(max(corners[0], corners[1]), corners[2])};
}

struct TriangleTree {
  std::vector<TriangleNode> nodes;  ///< The root is the last.
  Aabb bounds;
};

/// Sorts `triangles`, of which there is at least one, into `packets` and returns the tree over them.
TriangleTree build_triangle_tree(std::span<const Triangle> triangles, std::vector<TrianglePacket>& packets);

/// What lies beyond the edge from `from` to `to` of a triangle that faces `normal`, if the neighbour there faces
/// `other_normal`. Both are of unit length.
EdgeKind classify_edge(Vec3 from, Vec3 to, Vec3 normal, Vec3 other_normal);

}  // namespace sinew
