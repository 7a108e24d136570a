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
/// wide BVHs", 2017). A node keeps only the outcome.
class BinaryTree {
 public:
  /// Past this depth builders halve whatever they have, which keeps any tree within max_tree_height.
  static constexpr int max_free_depth = 64;

  /// Element i is the least area of the wide nodes in a subtree that takes up to i + 1 slots of its wide parent.
  using Costs = std::array<float, max_tree_children - 1>;

  /// One that has yet to be joined to another.
  struct Subtree {
    Aabb bounds;
    std::uint32_t root = no_index;  ///< The number of a node, or a place in `entries` with the item bit.
    Costs costs{};
  };

  explicit BinaryTree(Allocator* allocator)
      : entries(allocator), clusters(allocator), partners(allocator), nodes_(allocator) {}

  void reserve(std::size_t item_count, bool is_bottom_up);
  void clear_nodes() { nodes_.clear(); }

  /// `entry` is one of `entries`, and must stay where it is from now on.
  Subtree leaf(const IndexEntry& entry) const {
    return {entry.bounds, static_cast<std::uint32_t>(&entry - entries.data()) | item_bit};
  }
  Subtree join(const Subtree& a, const Subtree& b);
  std::uint32_t root() const { return static_cast<std::uint32_t>(nodes_.size() - 1); }

  /// The descendants of `node` that should be its children in the wide tree. They are written to `room`.
  std::span<std::uint32_t> wide_children(std::uint32_t node, std::span<std::uint32_t, max_tree_children> room) const;

  std::pmr::vector<IndexEntry> entries;  ///< The builder's input, which it reorders.

  // Room for the bottom-up builder.
  std::pmr::vector<Subtree> clusters;
  std::pmr::vector<std::uint32_t> partners;

 private:
  struct Node {
    std::uint32_t children[2];
    /// Element i is how many of i + 1 slots go to the first child. Zero if it is to be a wide node, in one slot.
    std::uint8_t first_slots[max_tree_children];
  };

  std::uint32_t* spread(std::uint32_t subtree, int slots, std::uint32_t* out) const;

  std::pmr::vector<Node> nodes_;
};

// Each joins the tree's entries, of which there are at least two.
void build_top_down(BinaryTree& tree);
void build_bottom_up(BinaryTree& tree);

/// Moves to the front the half of `entries` whose centres are lower along `axis`, and returns its size.
std::size_t split_at_median(std::span<IndexEntry> entries, int axis);

}  // namespace sinew
