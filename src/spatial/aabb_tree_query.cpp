#include <bit>

#include "spatial/aabb_tree.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "aabb_tree_query.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// One bit for each child.
HWY_INLINE unsigned overlapping_children(const TreeNode& node, const Aabb& region) {
  constexpr hn::CappedTag<float, max_tree_children> tag;
  unsigned children = 0;
  for (std::size_t first = 0; first < max_tree_children; first += hn::MaxLanes(tag)) {
    auto overlap = hn::FirstN(tag, hn::MaxLanes(tag));
    for (int axis = 0; axis < 3; ++axis) {
      overlap = hn::And(overlap, hn::Le(hn::Load(tag, node.lower[axis] + first), hn::Set(tag, region.upper[axis])));
      overlap = hn::And(overlap, hn::Ge(hn::Load(tag, node.upper[axis] + first), hn::Set(tag, region.lower[axis])));
    }
    std::uint8_t bits[8];
    hn::StoreMaskBits(tag, overlap, bits);
    children |= unsigned{bits[0]} << first;
  }
  return children & ((1U << node.count) - 1);
}

/// Returns the number of nodes that it looked into.
int search_tree(const TreeNode* nodes, const TreeProxy* proxies, std::uint32_t start, const Aabb& region,
                const FunctionRef<void(std::uint32_t)>& visit) {
  const TreeNode& node = nodes[start];
  int cost = 1;
  for (unsigned rest = overlapping_children(node, region); rest != 0; rest &= rest - 1) {
    const std::uint32_t child = node.children[std::countr_zero(rest)];
    if (node.level == 0) {
      visit(proxies[child].value);
    } else {
      cost += search_tree(nodes, proxies, child, region, visit);
    }
  }
  return cost;
}

}  // namespace
}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(search_tree);

void AabbTree::query(const Aabb& region, FunctionRef<void(std::uint32_t)> visit) const {
  if (size_ > 0) HWY_DYNAMIC_DISPATCH(search_tree)(nodes_.data(), proxies_.data(), root_, region, visit);
}

int AabbTree::query_cost(const Aabb& region) const {
  const auto ignore = [](std::uint32_t /*value*/) {};
  return size_ > 0 ? HWY_DYNAMIC_DISPATCH(search_tree)(nodes_.data(), proxies_.data(), root_, region, ignore) : 0;
}

}  // namespace sinew
#endif
