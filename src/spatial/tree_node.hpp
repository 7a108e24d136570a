// The nodes of AabbTree, and the choices that can be made by looking at one of them.
#pragma once

#include <array>
#include <cstdint>

#include "sinew/geometry/aabb.hpp"

namespace sinew {

inline constexpr std::uint32_t no_tree_index = 0xFFFFFFFF;
inline constexpr int max_tree_children = 8;
inline constexpr int min_tree_children = 3;  ///< Except in the root.

struct TreeEntry {
  Aabb bounds;
  std::uint32_t child = no_tree_index;  ///< A proxy at level 0, and a node above it.
};

/// Holds its children's boxes side by side, so that one comparison tests a face of them all.
struct alignas(64) TreeNode {
  float lower[3][max_tree_children] = {};
  float upper[3][max_tree_children] = {};
  std::uint32_t children[max_tree_children] = {};
  std::uint32_t parent = no_tree_index;  ///< In a free node, the next free one.
  int count = 0;
  int level = 0;
};

struct TreeProxy {
  std::uint32_t node = no_tree_index;  ///< In a free proxy, the next free one.
  std::uint32_t value = 0;
};

inline TreeEntry entry_at(const TreeNode& node, int slot) {
  return {{{node.lower[0][slot], node.lower[1][slot], node.lower[2][slot]},
           {node.upper[0][slot], node.upper[1][slot], node.upper[2][slot]}},
          node.children[slot]};
}

inline void set_entry(TreeNode& node, int slot, const TreeEntry& entry) {
  for (int axis = 0; axis < 3; ++axis) {
    node.lower[axis][slot] = entry.bounds.lower[axis];
    node.upper[axis][slot] = entry.bounds.upper[axis];
  }
  node.children[slot] = entry.child;
}

/// `child` must be in `node`.
inline int slot_of(const TreeNode& node, std::uint32_t child) {
  int slot = 0;
  while (node.children[slot] != child) ++slot;
  return slot;
}

inline Aabb bounds_of_child(const TreeNode& node, std::uint32_t child) {
  return entry_at(node, slot_of(node, child)).bounds;
}

/// `node` must not be empty.
Aabb bounds_of(const TreeNode& node);

/// The child under which `bounds` will slow queries least.
std::uint32_t cheapest_child(const TreeNode& node, const Aabb& bounds);

using OverfullEntries = std::array<TreeEntry, max_tree_children + 1>;

/// Orders `entries` into two compact groups, and returns the size of the first.
int partition_entries(OverfullEntries& entries);

}  // namespace sinew
