#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sinew/core/allocator.hpp"
#include "spatial/tree_node.hpp"

namespace sinew {

/// What a builder makes on the way to a wide tree. As it is joined together it works out how to fold it into wide nodes
/// with the least total area (Ylitie, Karras and Laine, "Efficient incoherent ray traversal on GPUs through compressed
/// wide BVHs", 2017).
class BinaryTree {
 public:
  /// Past this depth builders halve whatever they have, which keeps any tree within max_tree_height.
  static constexpr int max_free_depth = 64;

  explicit BinaryTree(Allocator* allocator) : entries(allocator), partners(allocator), nodes_(allocator) {}

  void reserve(std::size_t item_count);
  void clear_nodes() { nodes_.clear(); }

  /// Makes a node of two children, named as in a TreeNode, and returns its number.
  std::uint32_t join(const TreeEntry& a, const TreeEntry& b);
  std::uint32_t root() const { return static_cast<std::uint32_t>(nodes_.size() - 1); }

  /// The descendants of `node` that should be its children in the wide tree. They are written to `room`.
  std::span<TreeEntry> wide_children(std::uint32_t node, std::span<TreeEntry, max_tree_children> room) const;

  std::pmr::vector<IndexEntry> entries;      ///< The builder's input, which it uses up.
  std::pmr::vector<std::uint32_t> partners;  ///< Room for the bottom-up builder.

 private:
  /// Element i is the least area of the wide nodes in a subtree that takes up to i + 1 slots of its wide parent.
  using Costs = std::array<float, max_tree_children - 1>;

  struct Node {
    TreeEntry children[2];
    Costs costs;
  };

  struct Share {
    int first_slots = 0;
    float cost = 0;
  };

  const Costs& costs_of(std::uint32_t child) const;
  static Share best_share(const Costs& first, const Costs& second, int slots);
  TreeEntry* spread(std::uint32_t node, int slots, TreeEntry* out) const;

  std::pmr::vector<Node> nodes_;
};

// Each joins the tree's entries, of which there are at least two.
void build_top_down(BinaryTree& tree);
void build_bottom_up(BinaryTree& tree);

/// Moves to the front the half of `entries` whose centres are lower along `axis`, and returns its size.
std::size_t split_at_median(std::span<IndexEntry> entries, int axis);

}  // namespace sinew
