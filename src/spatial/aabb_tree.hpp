#pragma once

#include <cstdint>
#include <vector>

#include "sinew/core/allocator.hpp"
#include "sinew/core/function_ref.hpp"
#include "sinew/geometry/aabb.hpp"
#include "spatial/probe.hpp"
#include "spatial/tree_node.hpp"

namespace sinew {

/// A changing set of boxes, searchable by overlap. It holds exactly the boxes that it is given: a caller that wants
/// to move them less often expands them first. Boxes must be finite, and proxies live.
///
/// Any number of threads may call the const members at once, while none calls the others. Memory is taken only when
/// the tree holds more boxes than it ever has.
class AabbTree {
 public:
  /// Names a box until it is removed, after which the number is used again.
  using Proxy = std::uint32_t;

  explicit AabbTree(Allocator* allocator = nullptr);

  /// `value` is the caller's, and is what queries report.
  Proxy insert(const Aabb& bounds, std::uint32_t value);
  void move(Proxy proxy, const Aabb& bounds);
  void remove(Proxy proxy);

  Aabb bounds(Proxy proxy) const;
  std::uint32_t value(Proxy proxy) const { return proxies_[proxy].value; }
  std::uint32_t size() const { return size_; }

  /// Calls `visit` with the value of each box that overlaps `region`, in an order that depends on the tree's history.
  void query(const Aabb& region, FunctionRef<void(std::uint32_t)> visit) const;
  /// Visits the values of the boxes whose keys are within `limit`, and returns the limit at the end.
  float search(const Probe& probe, float limit, ProbeVisitor visit) const {
    return size_ > 0 ? search_node(root_, probe, limit, visit) : limit;
  }

  /// The number of nodes on the way to any box: at most 1 + log3(size()).
  int height() const { return root_ == no_tree_index ? 0 : nodes_[root_].level + 1; }
  /// How many nodes a query of `region` looks into: the measure of the tree's quality.
  int query_cost(const Aabb& region) const;

 private:
  float search_node(std::uint32_t node, const Probe& probe, float limit, ProbeVisitor visit) const;
  std::uint32_t create_node(int level);
  void destroy_node(std::uint32_t node);
  Proxy create_proxy();

  void insert_entry(const TreeEntry& entry, int level);
  void add_entry(std::uint32_t node, const TreeEntry& entry);
  void append_entry(std::uint32_t node, const TreeEntry& entry);
  void split(std::uint32_t node, const TreeEntry& extra);
  void remove_entry(std::uint32_t node, std::uint32_t child);
  void dissolve(std::uint32_t node);
  void grow_ancestors(std::uint32_t node, const Aabb& added);
  void refit_ancestors(std::uint32_t node);

  std::pmr::vector<TreeNode> nodes_;
  std::pmr::vector<TreeProxy> proxies_;
  std::uint32_t root_ = no_tree_index;
  std::uint32_t first_free_node_ = no_tree_index;
  std::uint32_t first_free_proxy_ = no_tree_index;
  std::uint32_t size_ = 0;
};

}  // namespace sinew
