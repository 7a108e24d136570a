#include "spatial/partition_tree.hpp"

#include <numeric>
#include <utility>

namespace sinew {
namespace {

constexpr std::size_t max_leaf_items = 12;
constexpr int max_depth = 96;

/// An item that joins or leaves a subtree wears it as much as this many that move within it.
constexpr int wear_per_edit = 32;

}  // namespace

PartitionTree::PartitionTree(const SpatialIndexDef& def)
    : kind_(def.kind),
      parts_(part_count(def.kind)),
      nodes_(1, def.allocator),
      items_(def.allocator),
      entries_(def.allocator) {}

void PartitionTree::insert(const IndexEntry& entry) {
  reserve_at_least(entries_, 2 * ++size_);
  reserve_at_least(nodes_, size_ + parts_ + 1);
  Walk walk;
  add_below(walk, entry);
  rebuild_subtree(walk.worn);
}

void PartitionTree::move(std::span<const IndexEntry> entries) {
  for (const IndexEntry& entry : entries) move_one(entry);
}

void PartitionTree::remove(std::uint32_t item) {
  --size_;
  Walk walk;
  remove_below(walk, item);
  rebuild_subtree(walk.worn);
}

void PartitionTree::wear(Walk& walk, int amount) {
  std::int64_t& endurance = nodes_[walk.at.node].endurance;
  endurance -= amount;
  if (endurance < 0 && walk.worn.node == no_index) walk.worn = walk.at;
}

void PartitionTree::add_below(Walk& walk, const IndexEntry& entry) {
  for (;; walk.at = {child_for(walk.at.node, entry.bounds), walk.at.depth + 1}) {
    wear(walk, wear_per_edit);
    Node& node = nodes_[walk.at.node];
    node.bounds = merge(node.bounds, entry.bounds);
    if (is_leaf(node)) return items_.push(node.first_item, entry.item, entry.bounds);
  }
}

void PartitionTree::remove_below(Walk& walk, std::uint32_t item) {
  for (;; walk.at = {child_for(walk.at.node, items_[item]), walk.at.depth + 1}) {
    wear(walk, wear_per_edit);
    if (Node& node = nodes_[walk.at.node]; is_leaf(node)) return items_.erase(node.first_item, item);
  }
}

// The old box and the new go down together until they part.
void PartitionTree::move_one(const IndexEntry& entry) {
  for (Walk walk;;) {
    wear(walk, 1);
    Node& node = nodes_[walk.at.node];
    node.bounds = merge(node.bounds, entry.bounds);
    if (is_leaf(node)) {
      items_[entry.item] = entry.bounds;
      return rebuild_subtree(walk.worn);
    }
    Walk old{{child_for(walk.at.node, items_[entry.item]), walk.at.depth + 1}, walk.worn};
    walk.at = {child_for(walk.at.node, entry.bounds), walk.at.depth + 1};
    if (old.at.node == walk.at.node) continue;

    remove_below(old, entry.item);
    add_below(walk, entry);
    rebuild_subtree(walk.worn);
    if (old.worn.node != walk.worn.node) rebuild_subtree(old.worn);
    return;
  }
}

void PartitionTree::rebuild_subtree(Position top) {
  if (top.node == no_index) return;
  entries_.clear();
  dismantle(top.node);
  const std::size_t count = entries_.size();
  entries_.resize(2 * count);
  build(top, std::span(entries_).first(count), std::span(entries_).last(count));
}

/// Gathers the node's items and frees its descendants.
void PartitionTree::dismantle(std::uint32_t node) {
  for (std::uint32_t item = nodes_[node].first_item; item != no_index; item = items_.next(item))
    entries_.push_back({items_[item], item});
  if (is_leaf(nodes_[node])) return;
  const std::uint32_t family = nodes_[node].first_child;
  for (int part = 0; part < parts_; ++part) dismantle(family + part);
  nodes_[family].first_child = std::exchange(first_free_family_, family);
}

void PartitionTree::build(Position at, std::span<IndexEntry> entries, std::span<IndexEntry> spare) {
  Node node{.endurance = static_cast<std::int64_t>(std::max(entries.size(), max_leaf_items / 2) * wear_per_edit)};
  for (const IndexEntry& entry : entries) node.bounds = merge(node.bounds, entry.bounds);

  std::size_t counts[max_division_parts] = {entries.size()};
  if (entries.size() > max_leaf_items && at.depth < max_depth) {
    node.division = choose_division(kind_, entries);
    counts[0] = 0;
    for (const IndexEntry& entry : entries) ++counts[part_of(kind_, node.division, entry.bounds)];
  }
  if (std::ranges::max(counts) == entries.size()) {
    for (const IndexEntry& entry : entries) items_.push(node.first_item, entry.item, entry.bounds);
    nodes_[at.node] = node;
    return;
  }

  std::size_t ends[max_division_parts];
  std::exclusive_scan(counts, counts + parts_, ends, std::size_t{0});
  for (const IndexEntry& entry : entries) spare[ends[part_of(kind_, node.division, entry.bounds)]++] = entry;
  node.first_child = create_family();
  nodes_[at.node] = node;
  for (int part = 0; part < parts_; ++part) {
    const std::size_t start = ends[part] - counts[part];
    build({node.first_child + part, at.depth + 1}, spare.subspan(start, counts[part]),
          entries.subspan(start, counts[part]));
  }
}

std::uint32_t PartitionTree::create_family() {
  if (first_free_family_ != no_index) return std::exchange(first_free_family_, nodes_[first_free_family_].first_child);
  nodes_.resize(nodes_.size() + parts_);
  return static_cast<std::uint32_t>(nodes_.size() - parts_);
}

}  // namespace sinew
