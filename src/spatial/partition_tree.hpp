#pragma once

#include <cstdint>
#include <vector>

#include "spatial/division.hpp"
#include "spatial/index.hpp"
#include "spatial/item_lists.hpp"

namespace sinew {

/// A tree that divides space: a quadtree, an octree or a BSP tree. A box's place alone decides which leaf lists it.
/// Searches steer by a box that each node keeps around its items.
///
/// A subtree is rebuilt once it has seen about as many edits as it had items. That one rule splits full leaves, merges
/// empty ones, shrinks the nodes' boxes and keeps the tree in balance.
class PartitionTree final : public Index {
 public:
  /// `def.allocator` must not be null.
  explicit PartitionTree(const SpatialIndexDef& def);

  void insert(const IndexEntry& entry) override;
  void move(std::span<const IndexEntry> entries) override;
  void remove(std::uint32_t item) override;
  void rebuild() override { rebuild_subtree({}); }

  Aabb bounds(std::uint32_t item) const override { return items_[item]; }
  float search(const Probe& probe, float limit, ProbeVisitor visit) const override;
  void find_pairs(ItemPairVisitor visit) const override { pair_within(nodes_[0], visit); }

 private:
  struct Node {
    Aabb bounds = no_bounds;
    Division division;
    std::uint32_t first_child = no_index;  ///< The others follow it. In a free family, the next free one.
    std::uint32_t first_item = no_index;   ///< Only a leaf has items.
    std::int64_t endurance = 0;            ///< The wear that is left before a rebuild.
  };

  struct Position {
    std::uint32_t node = 0;
    int depth = 0;
  };

  /// Where a walk down the tree has got to, and the highest node that it has worn out.
  struct Walk {
    Position at;
    Position worn{no_index};
  };

  static bool is_leaf(const Node& node) { return node.first_child == no_index; }
  std::span<const Node> children_of(const Node& node) const {
    return std::span(nodes_).subspan(node.first_child, parts_);
  }
  std::uint32_t child_for(std::uint32_t node, const Aabb& box) const {
    return nodes_[node].first_child + part_of(kind_, nodes_[node].division, box);
  }

  void wear(Walk& walk, int amount);
  void add_below(Walk& walk, const IndexEntry& entry);
  void remove_below(Walk& walk, std::uint32_t item);
  void move_one(const IndexEntry& entry);

  void rebuild_subtree(Position top);
  void dismantle(std::uint32_t node);
  void build(Position at, std::span<IndexEntry> entries, std::span<IndexEntry> spare);
  std::uint32_t create_family();

  template <class ExactProbe>
  float search_below(const Node& node, const ExactProbe& probe, float limit, ProbeVisitor visit) const;
  void pair_within(const Node& node, ItemPairVisitor visit) const;
  void pair_between(const Node& a, const Node& b, ItemPairVisitor visit) const;
  void pair_with_list(std::uint32_t item, std::uint32_t first, ItemPairVisitor visit) const;

  SpatialIndexKind kind_;
  int parts_;
  std::pmr::vector<Node> nodes_;  ///< The root is first.
  std::uint32_t first_free_family_ = no_index;
  ItemLists<Aabb> items_;
  std::size_t size_ = 0;
  std::pmr::vector<IndexEntry> entries_;  ///< Room for rebuilding: the items, and as much again.
};

}  // namespace sinew
