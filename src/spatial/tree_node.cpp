#include "spatial/tree_node.hpp"

namespace sinew {
namespace {

/// Least growth, Guttman's rule, would send every box towards a sloping plane or whatever else is vast, since nothing
/// makes that grow. So a child is passed over if, with the box, it would have this many times the area of another.
constexpr float max_area_ratio = 4;

constexpr int overfull_count = max_tree_children + 1;

struct Cut {
  int first_count = 0;
  float cost = 0;
};

/// An insertion sort: stable, and quicker than any other at this size.
void sort_along(OverfullEntries& entries, int axis) {
  float keys[overfull_count];
  for (int i = 0; i < overfull_count; ++i) {
    const TreeEntry entry = entries[i];
    const float key = center_of(entry.bounds)[axis];
    int place = i;
    for (; place > 0 && key < keys[place - 1]; --place) {
      keys[place] = keys[place - 1];
      entries[place] = entries[place - 1];
    }
    keys[place] = key;
    entries[place] = entry;
  }
}

/// By the surface area heuristic (MacDonald and Booth, 1990).
Cut cheapest_cut(const OverfullEntries& entries) {
  float area_before[overfull_count];
  float area_from[overfull_count];
  Aabb head = entries.front().bounds;
  Aabb tail = entries.back().bounds;
  for (int i = 1; i < overfull_count; ++i) {
    area_before[i] = surface_area(head);
    area_from[overfull_count - i] = surface_area(tail);
    head = merge(head, entries[i].bounds);
    tail = merge(tail, entries[overfull_count - 1 - i].bounds);
  }

  Cut best;
  for (int count = min_tree_children; count <= overfull_count - min_tree_children; ++count) {
    const float cost =
        area_before[count] * static_cast<float>(count) + area_from[count] * static_cast<float>(overfull_count - count);
    if (best.first_count == 0 || cost < best.cost) best = {count, cost};
  }
  return best;
}

}  // namespace

Aabb bounds_of(const TreeNode& node) {
  Aabb bounds = entry_at(node, 0).bounds;
  for (int slot = 1; slot < node.count; ++slot) bounds = merge(bounds, entry_at(node, slot).bounds);
  return bounds;
}

std::uint32_t cheapest_child(const TreeNode& node, const Aabb& bounds) {
  float areas[max_tree_children];
  float growths[max_tree_children];
  for (int slot = 0; slot < max_tree_children; ++slot) {  // Unused slots too, so that the loop is vectorised.
    const Aabb child = entry_at(node, slot).bounds;
    areas[slot] = surface_area(merge(child, bounds));
    growths[slot] = areas[slot] - surface_area(child);
  }
  int best = 0;
  for (int slot = 1; slot < node.count; ++slot) best = areas[slot] < areas[best] ? slot : best;
  const float max_area = max_area_ratio * areas[best];
  for (int slot = 0; slot < node.count; ++slot) {
    best = areas[slot] <= max_area && growths[slot] < growths[best] ? slot : best;
  }
  return node.children[best];
}

int partition_entries(OverfullEntries& entries) {
  Cut best;
  OverfullEntries sorted = entries;
  for (int axis = 0; axis < 3; ++axis) {
    sort_along(sorted, axis);
    const Cut cut = cheapest_cut(sorted);
    if (axis == 0 || cut.cost < best.cost) {
      best = cut;
      entries = sorted;
    }
  }
  return best.first_count;
}

}  // namespace sinew
