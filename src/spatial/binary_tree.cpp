#include "spatial/binary_tree.hpp"

namespace sinew {
namespace {

/// So that nodes with no area, around points on a line, are still worth filling.
constexpr float min_node_cost = 1e-20F;

struct Share {
  int first_slots = 0;
  float cost = 0;
};

Share best_share(const BinaryTree::Costs& first, const BinaryTree::Costs& second, int slots) {
  Share best{1, first[0] + second[slots - 2]};
  for (int given = 2; given < slots; ++given) {
    const float cost = first[given - 1] + second[slots - given - 1];
    best = {cost < best.cost ? given : best.first_slots, min(cost, best.cost)};
  }
  return best;
}

}  // namespace

void BinaryTree::reserve(std::size_t item_count, bool is_bottom_up) {
  reserve_at_least(entries, item_count);
  nodes_.clear();
  reserve_at_least(nodes_, item_count);
  if (!is_bottom_up) return;
  reserve_at_least(clusters, item_count);
  reserve_at_least(partners, item_count);
}

BinaryTree::Subtree BinaryTree::join(const Subtree& a, const Subtree& b) {
  Node& node = nodes_.emplace_back(Node{{a.root, b.root}});
  Subtree joined{merge(a.bounds, b.bounds), root()};
  const Share whole = best_share(a.costs, b.costs, max_tree_children);
  node.first_slots[max_tree_children - 1] = static_cast<std::uint8_t>(whole.first_slots);
  const float as_node = joined.costs[0] = surface_area(joined.bounds) + min_node_cost + whole.cost;
  for (int slots = 2; slots < max_tree_children; ++slots) {
    const Share share = best_share(a.costs, b.costs, slots);
    joined.costs[slots - 1] = min(share.cost, as_node);
    node.first_slots[slots - 1] = static_cast<std::uint8_t>(share.cost < as_node ? share.first_slots : 0);
  }
  return joined;
}

std::span<std::uint32_t> BinaryTree::wide_children(std::uint32_t node,
                                                   std::span<std::uint32_t, max_tree_children> room) const {
  return {room.data(), spread(node, max_tree_children, room.data())};
}

/// Writes up to `slots` subtrees that cover `subtree`, and returns the end of them.
std::uint32_t* BinaryTree::spread(std::uint32_t subtree, int slots, std::uint32_t* out) const {
  const int first_slots = is_item(subtree) ? 0 : nodes_[subtree].first_slots[slots - 1];
  if (first_slots == 0) {
    *out = subtree;
    return out + 1;
  }
  const auto [first, second] = nodes_[subtree].children;
  return spread(second, slots - first_slots, spread(first, first_slots, out));
}

std::size_t split_at_median(std::span<IndexEntry> entries, int axis) {
  const std::size_t half = entries.size() / 2;
  const auto is_lower = [axis](const IndexEntry& a, const IndexEntry& b) {
    const float first = a.bounds.lower[axis] + a.bounds.upper[axis];
    const float second = b.bounds.lower[axis] + b.bounds.upper[axis];
    return first < second || (first == second && a.item < b.item);
  };
  std::nth_element(entries.data(), &entries[half], entries.data() + entries.size(), is_lower);
  return half;
}

}  // namespace sinew
