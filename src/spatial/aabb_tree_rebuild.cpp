#include "spatial/aabb_tree.hpp"

namespace sinew {
namespace {

/// Too few edits to be worth a rebuild, however small the tree.
constexpr std::size_t min_wear = 32;

}  // namespace

// A rebuild comes after as many insertions as it had items, or when half of them have gone, so it adds only a share to
// the cost of each edit.
void AabbTree::rebuild_if_worn() {
  const bool is_worn = wear_ > built_size_ + min_wear || size_ + min_wear < built_size_ / 2;
  if (height_ > max_tree_height || (rebuilds_when_worn() && is_worn)) rebuild();
}

void AabbTree::rebuild() {
  binary_.entries.clear();
  gather_items(root_);
  nodes_.clear();
  first_free_node_ = no_index;
  height_ = 1;
  wear_ = 0;
  built_size_ = size_;

  if (!rebuilds_when_worn() || size_ <= max_tree_children) {
    root_ = create_node();
    for (const auto& [bounds, item] : binary_.entries) insert_item({bounds, item | item_bit});
    return;
  }
  kind_ == SpatialIndexKind::bvh_top_down ? build_top_down(binary_) : build_bottom_up(binary_);
  root_ = copy_binary_node(binary_.root(), 1);
}

void AabbTree::gather_items(std::uint32_t node) {
  for (int slot = 0; slot < nodes_[node].count; ++slot) {
    const auto [bounds, child] = entry_at(nodes_[node], slot);
    is_item(child) ? binary_.entries.push_back({bounds, child ^ item_bit}) : gather_items(child);
  }
}

std::uint32_t AabbTree::copy_binary_node(std::uint32_t binary_node, int depth) {
  height_ = std::max(height_, depth);
  const std::uint32_t node = create_node();
  std::uint32_t children[max_tree_children];
  for (const std::uint32_t child : binary_.wide_children(binary_node, children)) {
    if (is_item(child)) {
      const auto& [bounds, item] = binary_.entries[child ^ item_bit];
      append_entry(node, {bounds, item | item_bit});
    } else {
      const std::uint32_t copy = copy_binary_node(child, depth + 1);
      append_entry(node, {bounds_of(nodes_[copy]), copy});
    }
  }
  reset_home(nodes_[node], home_margin());
  return node;
}

int AabbTree::count_nodes(std::uint32_t node, const Aabb& region) const {
  int count = 1;
  for (int slot = 0; slot < nodes_[node].count; ++slot) {
    const auto [bounds, child] = entry_at(nodes_[node], slot);
    if (!is_item(child) && overlaps(bounds, region)) count += count_nodes(child, region);
  }
  return count;
}

}  // namespace sinew
