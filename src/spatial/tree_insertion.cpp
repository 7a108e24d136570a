// Branch and bound (Bittner, Hapala and Havran, "Fast insertion-based optimization of bounding volume hierarchies",
// 2013). Going down by least growth alone is quicker, but where siblings overlap it picks the wrong one, which makes
// them overlap more.
#include <bit>

#include "spatial/tree_node.hpp"

namespace sinew {
namespace {

/// What an item costs for the area of the node that holds it, beside the growth on the way there. Without it every box
/// would join a sloping plane or whatever else is vast, since nothing makes that grow.
constexpr float area_weight = 0.25F;
/// After so many nodes the best so far will do.
constexpr int max_visits = 32;

class HolderSearch {
 public:
  HolderSearch(const TreeNode* nodes, const Aabb& bounds)
      : nodes_(nodes), bounds_(bounds), least_rent_(surface_area(bounds) * area_weight) {}

  std::uint32_t run(std::uint32_t root) {
    visit(root, 0, surface_area(merge(bounds_of(nodes_[root]), bounds_)));
    return best_ != no_index ? best_ : root;
  }

 private:
  /// `growth` is that of the node and its ancestors, and `area` the node's, both with the item inside.
  void visit(std::uint32_t number, float growth, float area) {
    const TreeNode& node = nodes_[number];
    --visits_left_;
    unsigned slots = 0;
    for (int slot = 0; slot < max_tree_children; ++slot) slots |= is_item(node.children[slot]) ? 0 : 1U << slot;
    if (const float cost = growth + area * area_weight; std::popcount(slots) < node.count && cost < least_) {
      best_ = number;
      least_ = cost;
    }
    if (slots == 0) return;

    float areas[max_tree_children];
    float growths[max_tree_children];
    for (int slot = 0; slot < max_tree_children; ++slot) {  // Unused slots too, so that the loop is vectorised.
      const Aabb child = box_at(node, slot);
      areas[slot] = surface_area(merge(child, bounds_));
      growths[slot] = growth + (areas[slot] - surface_area(child));
    }
    while (slots != 0 && (visits_left_ > 0 || best_ == no_index)) {
      int slot = std::countr_zero(slots);
      for (unsigned rest = slots & (slots - 1); rest != 0; rest &= rest - 1) {
        const int other = std::countr_zero(rest);
        slot = growths[other] < growths[slot] ? other : slot;
      }
      if (growths[slot] + least_rent_ >= least_) return;
      slots ^= 1U << slot;
      visit(node.children[slot], growths[slot], areas[slot]);
    }
  }

  const TreeNode* nodes_;
  Aabb bounds_;
  float least_rent_;
  std::uint32_t best_ = no_index;
  float least_ = max_float;
  int visits_left_ = max_visits;
};

}  // namespace

std::uint32_t best_holder(const TreeNode* nodes, std::uint32_t root, const Aabb& bounds) {
  return HolderSearch(nodes, bounds).run(root);
}

}  // namespace sinew
