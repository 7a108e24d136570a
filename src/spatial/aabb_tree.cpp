// Edits are those of an R-tree (Guttman, "R-trees: a dynamic index structure for spatial searching", 1984): full nodes
// split, and the tree grows only at its root. Unlike an R-tree's, a node may hold items and nodes side by side, which
// leaves a rebuild free to keep large boxes high up.
#include "spatial/aabb_tree.hpp"

#include <bit>
#include <numeric>
#include <utility>

namespace sinew {
namespace {

/// A node that is left with so few children is done away with.
constexpr int max_sparse_count = 2;
/// A batch this large is spread over more nodes than the caches hold.
constexpr std::size_t min_sorted_moves = 8192;

}  // namespace

AabbTree::AabbTree(const SpatialIndexDef& def)
    : kind_(def.kind), nodes_(def.allocator), places_(def.allocator), binary_(def.allocator) {
  root_ = create_node();
}

void AabbTree::insert(const IndexEntry& entry) {
  if (entry.item >= places_.size()) places_.resize(entry.item + 1);
  // Nodes hold four or five items on average. Memory is taken now so that moves need none.
  reserve_at_least(nodes_, ++size_ / 3 + 8);
  rebuilds_when_worn() ? binary_.reserve(size_, kind_ == SpatialIndexKind::bvh_bottom_up)
                       : reserve_at_least(binary_.entries, size_);
  insert_item({entry.bounds, entry.item | item_bit});
  ++wear_;
  rebuild_if_worn();
}

void AabbTree::move(std::span<const IndexEntry> entries) {
  const bool refits_all = entries.size() > std::max(size_ / 12, std::size_t{1});
  if (entries.size() >= min_sorted_moves) entries = in_memory_order(entries);
  for (; !entries.empty(); entries = entries.subspan(1)) {
    prefetch_ahead(entries, !refits_all);
    const auto& [bounds, item] = entries.front();
    const TreePlace place = places_[item];
    if (TreeNode& node = nodes_[node_of(place)]; contains(node.home, bounds)) {
      set_box(node, slot_of(place), bounds);
      if (!refits_all) refit_ancestors(node_of(place));
    } else {
      remove_entry(place);
      insert_item({bounds, item | item_bit});
      ++wear_;
    }
  }
  if (refits_all) refit_subtree(root_);
  rebuild_if_worn();
}

void AabbTree::remove(std::uint32_t item) {
  remove_entry(places_[item]);
  --size_;
  rebuild_if_worn();
}

// One pass of a counting sort, which keeps the order of an item's moves.
std::span<const IndexEntry> AabbTree::in_memory_order(std::span<const IndexEntry> entries) {
  constexpr std::size_t bucket_count = 256;
  const int shift = static_cast<int>(std::bit_width(nodes_.size() * max_tree_children / bucket_count));
  std::size_t ends[bucket_count] = {};
  for (const IndexEntry& entry : entries) ++ends[places_[entry.item] >> shift];
  std::exclusive_scan(ends, ends + bucket_count, ends, std::size_t{0});
  binary_.entries.resize(entries.size());
  for (const IndexEntry& entry : entries) binary_.entries[ends[places_[entry.item] >> shift]++] = entry;
  return binary_.entries;
}

// In a large tree each move would wait for memory three times: for the place, the node and its parent.
void AabbTree::prefetch_ahead(std::span<const IndexEntry> entries, bool with_parents) const {
  constexpr std::size_t stage = 8;
  if (entries.size() <= 3 * stage) return;
  prefetch(places_[entries[3 * stage].item]);
  prefetch(nodes_[node_of(places_[entries[2 * stage].item])]);
  if (!with_parents) return;
  const TreePlace above = nodes_[node_of(places_[entries[stage].item])].place;
  if (above != no_index) prefetch(nodes_[node_of(above)]);
}

std::uint32_t AabbTree::create_node() {
  std::uint32_t node = first_free_node_;
  if (node == no_index) {
    node = static_cast<std::uint32_t>(nodes_.size());
    nodes_.emplace_back();
  } else {
    first_free_node_ = nodes_[node].place;
  }
  clear_children(nodes_[node]);
  nodes_[node].place = no_index;
  return node;
}

void AabbTree::destroy_node(std::uint32_t node) {
  nodes_[node].place = first_free_node_;
  first_free_node_ = node;
}

void AabbTree::set_entry(std::uint32_t node, int slot, const TreeEntry& entry) {
  set_box(nodes_[node], slot, entry.bounds);
  nodes_[node].children[slot] = entry.child;
  (is_item(entry.child) ? places_[entry.child ^ item_bit] : nodes_[entry.child].place) =
      node * max_tree_children + slot;
}

void AabbTree::add_entry(std::uint32_t node, const TreeEntry& entry) {
  if (nodes_[node].count == max_tree_children) return split(node, entry);
  append_entry(node, entry);
  reset_home(nodes_[node], home_margin());
  refit_ancestors(node);
}

void AabbTree::split(std::uint32_t node, const TreeEntry& extra) {
  OverfullEntries entries;
  for (int slot = 0; slot < max_tree_children; ++slot) entries[slot] = entry_at(nodes_[node], slot);
  entries.back() = extra;
  const int kept = partition_entries(entries);

  const std::uint32_t sibling = create_node();
  clear_children(nodes_[node]);
  for (int i = 0; i <= max_tree_children; ++i) append_entry(i < kept ? node : sibling, entries[i]);
  reset_home(nodes_[node], home_margin());
  reset_home(nodes_[sibling], home_margin());

  if (node == root_) {
    root_ = create_node();
    ++height_;
    append_entry(root_, {{}, node});
  }
  const TreePlace place = nodes_[node].place;
  set_box(nodes_[node_of(place)], slot_of(place), bounds_of(nodes_[node]));
  add_entry(node_of(place), {bounds_of(nodes_[sibling]), sibling});
}

void AabbTree::remove_entry(TreePlace place) {
  const std::uint32_t node = node_of(place);
  TreeNode& holder = nodes_[node];
  const int last = --holder.count;
  if (slot_of(place) != last) set_entry(node, slot_of(place), entry_at(holder, last));
  set_box(holder, last, no_bounds);
  holder.children[last] = no_index;

  if (node == root_) return shorten_root();
  if (holder.count <= max_sparse_count) {
    if (count_items(holder) == holder.count) return dissolve(node);
    if (nodes_[node_of(holder.place)].count + holder.count - 1 <= max_tree_children) return merge_into_parent(node);
  }
  refit_ancestors(node);
}

// Finding new homes for the items, rather than merging with a sibling, is what renews the tree as boxes move.
void AabbTree::dissolve(std::uint32_t node) {
  const TreeNode orphans = nodes_[node];
  destroy_node(node);
  remove_entry(orphans.place);
  for (int slot = 0; slot < orphans.count; ++slot) insert_item(entry_at(orphans, slot));
}

void AabbTree::merge_into_parent(std::uint32_t node) {
  const TreeNode merged = nodes_[node];
  const std::uint32_t parent = node_of(merged.place);
  destroy_node(node);
  set_entry(parent, slot_of(merged.place), entry_at(merged, 0));
  for (int slot = 1; slot < merged.count; ++slot) append_entry(parent, entry_at(merged, slot));
  refit_ancestors(parent);
}

void AabbTree::shorten_root() {
  if (nodes_[root_].count != 1 || is_item(nodes_[root_].children[0])) return;
  destroy_node(std::exchange(root_, nodes_[root_].children[0]));
  nodes_[root_].place = no_index;
  --height_;
}

void AabbTree::refit_ancestors(std::uint32_t node) {
  while (node != root_) {
    const Aabb fitted = bounds_of(nodes_[node]);
    const TreePlace place = nodes_[node].place;
    node = node_of(place);
    if (fitted == box_at(nodes_[node], slot_of(place))) return;
    set_box(nodes_[node], slot_of(place), fitted);
  }
}

Aabb AabbTree::refit_subtree(std::uint32_t node) {
  TreeNode& holder = nodes_[node];
  for (const std::uint32_t child : std::span(holder.children, holder.count)) {
    if (!is_item(child)) prefetch(nodes_[child]);
  }
  for (int slot = 0; slot < holder.count; ++slot) {
    if (!is_item(holder.children[slot])) set_box(holder, slot, refit_subtree(holder.children[slot]));
  }
  return bounds_of(holder);
}

}  // namespace sinew
