#include "spatial/binary_tree.hpp"

namespace sinew {
namespace {

/// So that nodes with no area, around points on a line, are still worth filling.
constexpr float min_node_cost = 1e-20F;

}  // namespace

void BinaryTree::reserve(std::size_t item_count) {
  reserve_at_least(entries, item_count);
  reserve_at_least(partners, item_count);
  nodes_.clear();
  reserve_at_least(nodes_, item_count);
}

std::uint32_t BinaryTree::join(const TreeEntry& a, const TreeEntry& b) {
  const Costs& first = costs_of(a.child);
  const Costs& second = costs_of(b.child);
  Costs costs;
  costs[0] =
      surface_area(merge(a.bounds, b.bounds)) + min_node_cost + best_share(first, second, max_tree_children).cost;
  for (int slots = 2; slots < max_tree_children; ++slots)
    costs[slots - 1] = min(best_share(first, second, slots).cost, costs[0]);
  nodes_.push_back({{a, b}, costs});
  return root();
}

std::span<TreeEntry> BinaryTree::wide_children(std::uint32_t node, std::span<TreeEntry, max_tree_children> room) const {
  return {room.data(), spread(node, max_tree_children, room.data())};
}

const BinaryTree::Costs& BinaryTree::costs_of(std::uint32_t child) const {
  static constexpr Costs of_item{};
  return is_item(child) ? of_item : nodes_[child].costs;
}

BinaryTree::Share BinaryTree::best_share(const Costs& first, const Costs& second, int slots) {
  Share best{1, first[0] + second[slots - 2]};
  for (int given = 2; given < slots; ++given) {
    const float cost = first[given - 1] + second[slots - given - 1];
    best = {cost < best.cost ? given : best.first_slots, min(cost, best.cost)};
  }
  return best;
}

/// Writes up to `slots` descendants of `node` that cover it, and returns the end of them.
TreeEntry* BinaryTree::spread(std::uint32_t node, int slots, TreeEntry* out) const {
  const TreeEntry(&children)[2] = nodes_[node].children;
  const int first_slots = best_share(costs_of(children[0].child), costs_of(children[1].child), slots).first_slots;
  for (const int side : {0, 1}) {
    const int given = side == 0 ? first_slots : slots - first_slots;
    const Costs& costs = costs_of(children[side].child);
    if (costs[given - 1] < costs[0]) {
      out = spread(children[side].child, given, out);
    } else {
      *out++ = children[side];
    }
  }
  return out;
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
