#pragma once

#include <cstdint>
#include <vector>

#include "spatial/binary_tree.hpp"
#include "spatial/index.hpp"
#include "spatial/tree_node.hpp"

namespace sinew {

/// A bounding volume hierarchy with up to eight children to a node. The three kinds edit and search it alike, and
/// differ in how they rebuild it.
class AabbTree final : public Index {
 public:
  /// `def.allocator` must not be null.
  explicit AabbTree(const SpatialIndexDef& def);

  void insert(const IndexEntry& entry) override;
  void move(std::span<const IndexEntry> entries) override;
  void remove(std::uint32_t item) override;
  void rebuild() override;

  Aabb bounds(std::uint32_t item) const override {
    return box_at(nodes_[node_of(places_[item])], slot_of(places_[item]));
  }
  float search(const Probe& probe, float limit, ProbeVisitor visit) const override;
  void find_pairs(ItemPairVisitor visit) const override;

  std::size_t size() const { return size_; }
  /// No item has more nodes than this on the way to it.
  int height() const { return height_; }
  /// How many nodes a search of `region` looks into: the measure of the tree's quality.
  int query_cost(const Aabb& region) const { return count_nodes(root_, region); }

 private:
  std::uint32_t create_node();
  void destroy_node(std::uint32_t node);
  void set_entry(std::uint32_t node, int slot, const TreeEntry& entry);
  void append_entry(std::uint32_t node, const TreeEntry& entry) { set_entry(node, nodes_[node].count++, entry); }

  void insert_item(const TreeEntry& entry) { add_entry(best_holder(nodes_.data(), root_, entry.bounds), entry); }
  void add_entry(std::uint32_t node, const TreeEntry& entry);
  void split(std::uint32_t node, const TreeEntry& extra);
  void remove_entry(TreePlace place);
  void dissolve(std::uint32_t node);
  void merge_into_parent(std::uint32_t node);
  void shorten_root();
  void refit_ancestors(std::uint32_t node);
  Aabb refit_subtree(std::uint32_t node);
  std::span<const IndexEntry> in_memory_order(std::span<const IndexEntry> entries);
  void prefetch_ahead(std::span<const IndexEntry> entries, bool with_parents) const;

  bool rebuilds_when_worn() const { return kind_ != SpatialIndexKind::bvh_insertion; }
  /// Roomy homes make moves cheap and the tree worse, which matters less if it is going to be rebuilt.
  float home_margin() const { return rebuilds_when_worn() ? 0.25F : 0.125F; }
  void rebuild_if_worn();
  void gather_items(std::uint32_t node);
  std::uint32_t copy_binary_node(std::uint32_t binary_node, int depth);
  int count_nodes(std::uint32_t node, const Aabb& region) const;

  SpatialIndexKind kind_;
  std::pmr::vector<TreeNode> nodes_;
  std::pmr::vector<TreePlace> places_;  ///< By item.
  std::uint32_t first_free_node_ = no_index;
  std::uint32_t root_ = no_index;
  int height_ = 1;
  std::size_t size_ = 0;
  std::size_t built_size_ = 0;
  std::size_t wear_ = 0;  ///< Items that have joined a node since the last rebuild.
  BinaryTree binary_;     ///< Room for rebuilding, and for sorting moves.
};

}  // namespace sinew
