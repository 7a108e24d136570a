// An R-tree (Guttman, "R-trees: a dynamic index structure for spatial searching", 1984). It grows at the root, like a
// B-tree, so every box is at the same depth whatever the order of the calls, and recursion over it is shallow.
#include "spatial/aabb_tree.hpp"

namespace sinew {

AabbTree::AabbTree(Allocator* allocator)
    : nodes_(allocator_or_default(allocator)), proxies_(allocator_or_default(allocator)) {}

AabbTree::Proxy AabbTree::insert(const Aabb& bounds, std::uint32_t value) {
  const Proxy proxy = create_proxy();
  if (root_ == no_tree_index) root_ = create_node(0);
  proxies_[proxy].value = value;
  insert_entry({bounds, proxy}, 0);
  ++size_;
  return proxy;
}

void AabbTree::move(Proxy proxy, const Aabb& bounds) {
  const std::uint32_t node = proxies_[proxy].node;
  if (node == root_ || contains(bounds_of_child(nodes_[nodes_[node].parent], node), bounds)) {
    set_entry(nodes_[node], slot_of(nodes_[node], proxy), {bounds, proxy});
    refit_ancestors(node);
  } else {
    remove_entry(node, proxy);
    insert_entry({bounds, proxy}, 0);
  }
}

void AabbTree::remove(Proxy proxy) {
  remove_entry(proxies_[proxy].node, proxy);
  proxies_[proxy].node = first_free_proxy_;
  first_free_proxy_ = proxy;
  --size_;
}

Aabb AabbTree::bounds(Proxy proxy) const { return bounds_of_child(nodes_[proxies_[proxy].node], proxy); }

float AabbTree::search_node(std::uint32_t node, const Probe& probe, float limit, ProbeVisitor visit) const {
  for (int slot = 0; slot < nodes_[node].count; ++slot) {
    const TreeEntry entry = entry_at(nodes_[node], slot);
    const float key = std::visit([&](const auto& exact) { return key_of(exact, entry.bounds); }, probe);
    if (key > limit) continue;
    limit = nodes_[node].level == 0 ? min(visit(proxies_[entry.child].value, key), limit)
                                    : search_node(entry.child, probe, limit, visit);
  }
  return limit;
}

std::uint32_t AabbTree::create_node(int level) {
  std::uint32_t node = first_free_node_;
  if (node == no_tree_index) {
    node = static_cast<std::uint32_t>(nodes_.size());
    nodes_.emplace_back();
  } else {
    first_free_node_ = nodes_[node].parent;
  }
  nodes_[node] = {.level = level};
  return node;
}

void AabbTree::destroy_node(std::uint32_t node) {
  nodes_[node].parent = first_free_node_;
  first_free_node_ = node;
}

AabbTree::Proxy AabbTree::create_proxy() {
  if (const Proxy proxy = first_free_proxy_; proxy != no_tree_index) {
    first_free_proxy_ = proxies_[proxy].node;
    return proxy;
  }
  proxies_.emplace_back();
  // Enough for the emptiest tree that these proxies could ever form, so that moving them never allocates.
  nodes_.reserve(proxies_.capacity() / (min_tree_children - 1) + 2);
  return static_cast<Proxy>(proxies_.size() - 1);
}

void AabbTree::insert_entry(const TreeEntry& entry, int level) {
  std::uint32_t node = root_;
  while (nodes_[node].level > level) node = cheapest_child(nodes_[node], entry.bounds);
  add_entry(node, entry);
}

void AabbTree::add_entry(std::uint32_t node, const TreeEntry& entry) {
  if (nodes_[node].count == max_tree_children) return split(node, entry);
  append_entry(node, entry);
  grow_ancestors(node, entry.bounds);
}

void AabbTree::append_entry(std::uint32_t node, const TreeEntry& entry) {
  set_entry(nodes_[node], nodes_[node].count++, entry);
  (nodes_[node].level == 0 ? proxies_[entry.child].node : nodes_[entry.child].parent) = node;
}

void AabbTree::split(std::uint32_t node, const TreeEntry& extra) {
  OverfullEntries entries;
  for (int slot = 0; slot < max_tree_children; ++slot) entries[slot] = entry_at(nodes_[node], slot);
  entries.back() = extra;
  const int kept = partition_entries(entries);

  const int level = nodes_[node].level;
  const std::uint32_t sibling = create_node(level);
  nodes_[node].count = 0;
  for (int i = 0; i <= max_tree_children; ++i) append_entry(i < kept ? node : sibling, entries[i]);

  if (node == root_) {
    root_ = create_node(level + 1);
    append_entry(root_, {bounds_of(nodes_[node]), node});
  } else {
    refit_ancestors(node);
  }
  add_entry(nodes_[node].parent, {bounds_of(nodes_[sibling]), sibling});
}

void AabbTree::remove_entry(std::uint32_t node, std::uint32_t child) {
  TreeNode& holder = nodes_[node];
  set_entry(holder, slot_of(holder, child), entry_at(holder, holder.count - 1));
  --holder.count;

  if (node != root_) return holder.count < min_tree_children ? dissolve(node) : refit_ancestors(node);
  if (holder.level > 0 && holder.count == 1) {
    root_ = holder.children[0];
    nodes_[root_].parent = no_tree_index;
    destroy_node(node);
  }
}

// Finding new homes for the children, rather than merging with a sibling, is what renews the tree as boxes move.
void AabbTree::dissolve(std::uint32_t node) {
  const TreeNode orphans = nodes_[node];
  destroy_node(node);
  remove_entry(orphans.parent, node);
  for (int slot = 0; slot < orphans.count; ++slot) insert_entry(entry_at(orphans, slot), orphans.level);
}

void AabbTree::grow_ancestors(std::uint32_t node, const Aabb& added) {
  for (; node != root_; node = nodes_[node].parent) {
    TreeNode& parent = nodes_[nodes_[node].parent];
    const int slot = slot_of(parent, node);
    const Aabb before = entry_at(parent, slot).bounds;
    if (contains(before, added)) return;
    set_entry(parent, slot, {merge(before, added), node});
  }
}

void AabbTree::refit_ancestors(std::uint32_t node) {
  for (; node != root_; node = nodes_[node].parent) {
    TreeNode& parent = nodes_[nodes_[node].parent];
    const int slot = slot_of(parent, node);
    const Aabb fitted = bounds_of(nodes_[node]);
    if (fitted == entry_at(parent, slot).bounds) return;
    set_entry(parent, slot, {fitted, node});
  }
}

}  // namespace sinew
