// The surface area heuristic over bins of centres (Wald, "On fast construction of SAH-based bounding volume
// hierarchies", 2007).
#include "spatial/binary_tree.hpp"

namespace sinew {
namespace {

constexpr int bin_count = 16;
/// So few end up in one or two wide nodes, however they are split.
constexpr std::size_t max_unbinned_count = 6;
/// Narrower spreads of centres would overflow the scale of the bins.
constexpr float min_spread = 1e-30F;

struct Bin {
  Aabb bounds = no_bounds;
  int count = 0;
};

Bin combine(const Bin& a, const Bin& b) { return {merge(a.bounds, b.bounds), a.count + b.count}; }
float cost_of(const Bin& bin) { return surface_area(bin.bounds) * static_cast<float>(bin.count); }

/// How many bins go to the first side. The end bins are never empty, so neither side is.
int cheapest_boundary(const Bin (&bins)[bin_count]) {
  float costs[bin_count] = {};
  Bin head, tail;
  for (int i = 1; i < bin_count; ++i) {
    head = combine(head, bins[i - 1]);
    tail = combine(tail, bins[bin_count - i]);
    costs[i] += cost_of(head);
    costs[bin_count - i] += cost_of(tail);
  }
  int best = bin_count / 2;
  for (int i = 1; i < bin_count; ++i) best = costs[i] < costs[best] ? i : best;
  return best;
}

/// Moves the entries that pass to the front, and returns their count. It has no branch to mispredict.
template <class Test>
std::size_t move_to_front(std::span<IndexEntry> entries, const Test& passes) {
  std::size_t count = 0;
  for (IndexEntry& entry : entries) {
    const bool has_passed = passes(entry.bounds);
    std::swap(entry, entries[count]);
    count += has_passed ? 1 : 0;
  }
  return count;
}

/// Orders the entries into two groups, and returns the size of the first.
std::size_t split(std::span<IndexEntry> entries, int depth) {
  const Aabb centers = bounds_of_centers(entries);
  const int axis = longest_axis(centers);
  const float start = centers.lower[axis];
  const float spread = size_of(centers)[axis];
  if (entries.size() <= max_unbinned_count || spread < min_spread || depth > BinaryTree::max_free_depth) {
    return split_at_median(entries, axis);
  }

  const float scale = (bin_count - 0.01F) / spread;
  const auto bin_of = [&](const Aabb& box) {
    return static_cast<int>(((box.lower[axis] + box.upper[axis]) * 0.5F - start) * scale);
  };
  Bin bins[bin_count];
  float largest = 0;
  for (const IndexEntry& entry : entries) {
    Bin& bin = bins[bin_of(entry.bounds)];
    bin = combine(bin, {entry.bounds, 1});
    largest = max(largest, surface_area(entry.bounds));
  }

  // A box nearly as large as the group, such as the ground, would spoil every node on the way down to it.
  Bin whole;
  for (const Bin& bin : bins) whole = combine(whole, bin);
  if (const float vast = surface_area(whole.bounds) / 2; largest > vast) {
    const std::size_t count = move_to_front(entries, [&](const Aabb& box) { return surface_area(box) > vast; });
    if (count < entries.size()) return count;
  }
  const int boundary = cheapest_boundary(bins);
  return move_to_front(entries, [&](const Aabb& box) { return bin_of(box) < boundary; });
}

BinaryTree::Subtree build(BinaryTree& tree, std::span<IndexEntry> entries, int depth) {
  if (entries.size() == 1) return tree.leaf(entries[0]);
  const std::size_t count = split(entries, depth);
  const BinaryTree::Subtree first = build(tree, entries.first(count), depth + 1);
  return tree.join(first, build(tree, entries.subspan(count), depth + 1));
}

}  // namespace

void build_top_down(BinaryTree& tree) {
  tree.clear_nodes();
  build(tree, tree.entries, 1);
}

}  // namespace sinew
