#include "spatial/partition_tree.hpp"

namespace sinew {

float PartitionTree::search(const Probe& probe, float limit, ProbeVisitor visit) const {
  return std::visit([&](const auto& exact) { return search_below(nodes_[0], exact, limit, visit); }, probe);
}

template <class ExactProbe>
float PartitionTree::search_below(const Node& node, const ExactProbe& probe, float limit, ProbeVisitor visit) const {
  for (std::uint32_t item = node.first_item; item != no_index; item = items_.next(item)) {
    if (const float key = key_of(probe, items_[item]); key <= limit) limit = min(visit(item, key), limit);
  }
  if (is_leaf(node)) return limit;

  struct Waiting {
    float key;
    const Node* child;
  };
  Waiting nearest_first[max_division_parts];
  int count = 0;
  for (const Node& child : children_of(node)) {
    if (is_leaf(child) && child.first_item == no_index) continue;
    const float key = key_of(probe, child.bounds);
    if (key > limit) continue;
    int place = count++;
    for (; place > 0 && key < nearest_first[place - 1].key; --place) nearest_first[place] = nearest_first[place - 1];
    nearest_first[place] = {key, &child};
  }
  for (int i = 0; i < count && nearest_first[i].key <= limit; ++i)
    limit = search_below(*nearest_first[i].child, probe, limit, visit);
  return limit;
}

void PartitionTree::pair_within(const Node& node, ItemPairVisitor visit) const {
  for (std::uint32_t item = node.first_item; item != no_index; item = items_.next(item))
    pair_with_list(item, items_.next(item), visit);
  if (is_leaf(node)) return;
  const std::span<const Node> children = children_of(node);
  for (std::size_t part = 0; part < children.size(); ++part) {
    pair_within(children[part], visit);
    for (const Node& earlier : children.first(part)) pair_between(earlier, children[part], visit);
  }
}

void PartitionTree::pair_between(const Node& a, const Node& b, ItemPairVisitor visit) const {
  if (!overlaps(a.bounds, b.bounds)) return;
  if (is_leaf(a) && is_leaf(b)) {
    for (std::uint32_t item = a.first_item; item != no_index; item = items_.next(item)) {
      if (overlaps(items_[item], b.bounds)) pair_with_list(item, b.first_item, visit);
    }
    return;
  }
  const bool opens_a = is_leaf(b) || (!is_leaf(a) && surface_area(a.bounds) > surface_area(b.bounds));
  for (const Node& child : children_of(opens_a ? a : b)) pair_between(child, opens_a ? b : a, visit);
}

void PartitionTree::pair_with_list(std::uint32_t item, std::uint32_t first, ItemPairVisitor visit) const {
  for (std::uint32_t other = first; other != no_index; other = items_.next(other)) {
    if (overlaps(items_[item], items_[other])) visit(item, other);
  }
}

}  // namespace sinew
