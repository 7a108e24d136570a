#include "spatial/tree_node.hpp"

namespace sinew {
namespace {

constexpr int min_split_count = 3;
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
  for (int count = min_split_count; count <= overfull_count - min_split_count; ++count) {
    const float cost =
        area_before[count] * static_cast<float>(count) + area_from[count] * static_cast<float>(overfull_count - count);
    if (best.first_count == 0 || cost < best.cost) best = {count, cost};
  }
  return best;
}

}  // namespace

void clear_children(TreeNode& node) {
  node.count = 0;
  for (int slot = 0; slot < max_tree_children; ++slot) {
    set_box(node, slot, no_bounds);
    node.children[slot] = no_index;
  }
}

int count_items(const TreeNode& node) {
  return static_cast<int>(std::count_if(node.children, node.children + node.count, is_item));
}

void reset_home(TreeNode& node, float margin) {
  const Aabb bounds = bounds_of(node);
  const Vec3 size = size_of(bounds);
  node.home = expand(bounds, margin * clamp(size.x, min(size.y, size.z), max(size.y, size.z)));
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
