// The nodes of AabbTree, and the choices that can be made by looking at one of them.
#pragma once

#include <array>
#include <cstdint>

#include "spatial/index_entry.hpp"

namespace sinew {

inline constexpr int max_tree_children = 8;
/// A search's stack has room for a tree of this height.
inline constexpr int max_tree_height = 112;

/// A child is the number of a node, or that of an item with this bit set.
inline constexpr std::uint32_t item_bit = 0x80000000;
inline bool is_item(std::uint32_t child) { return (child & item_bit) != 0; }

struct TreeEntry {
  Aabb bounds;
  std::uint32_t child = no_index;
};

/// Where a child is held: its parent's number times max_tree_children, plus its slot.
using TreePlace = std::uint32_t;
inline std::uint32_t node_of(TreePlace place) { return place / max_tree_children; }
inline int slot_of(TreePlace place) { return static_cast<int>(place % max_tree_children); }

/// Holds its children's boxes side by side, so that one comparison tests a face of them all. Four cache lines.
struct alignas(64) TreeNode {
  float faces[2][3][max_tree_children];       ///< Lower then upper, by axis and slot. Unused slots hold no_bounds.
  std::uint32_t children[max_tree_children];  ///< Unused slots hold no_index, which has the item bit.
  Aabb home;                                  ///< An item that moves out of this box looks for another node.
  TreePlace place;                            ///< In the root, no_index. In a free node, the next free one.
  int count;
};

inline Aabb box_at(const TreeNode& node, int slot) {
  return {{node.faces[0][0][slot], node.faces[0][1][slot], node.faces[0][2][slot]},
          {node.faces[1][0][slot], node.faces[1][1][slot], node.faces[1][2][slot]}};
}

inline TreeEntry entry_at(const TreeNode& node, int slot) { return {box_at(node, slot), node.children[slot]}; }

inline void set_box(TreeNode& node, int slot, const Aabb& box) {
  for (int axis = 0; axis < 3; ++axis) {
    node.faces[0][axis][slot] = box.lower[axis];
    node.faces[1][axis][slot] = box.upper[axis];
  }
}

/// Folds a row in halves, which compilers do four slots at a time.
template <float (*pick)(float, float)>
float fold(const float (&row)[max_tree_children]) {
  float half[max_tree_children / 2];
  for (int slot = 0; slot < max_tree_children / 2; ++slot)
    half[slot] = pick(row[slot], row[slot + max_tree_children / 2]);
  return pick(pick(half[0], half[2]), pick(half[1], half[3]));
}

inline Aabb bounds_of(const TreeNode& node) {
  const auto& [lower, upper] = node.faces;
  return {{fold<min>(lower[0]), fold<min>(lower[1]), fold<min>(lower[2])},
          {fold<max>(upper[0]), fold<max>(upper[1]), fold<max>(upper[2])}};
}

void clear_children(TreeNode& node);
int count_items(const TreeNode& node);
/// Centres the node's home on its children as they are now, with `margin` times their middling side to spare.
void reset_home(TreeNode& node, float margin);

/// The node under `root` in which an item of `bounds` will slow searches least.
std::uint32_t best_holder(const TreeNode* nodes, std::uint32_t root, const Aabb& bounds);

using OverfullEntries = std::array<TreeEntry, max_tree_children + 1>;

/// Orders `entries` into two compact groups of three or more, and returns the size of the first.
int partition_entries(OverfullEntries& entries);

}  // namespace sinew
