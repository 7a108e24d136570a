// Searches of the wide tree. Each probe's test of a node rounds exactly as its key_of() does.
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

constexpr hn::CappedTag<float, max_tree_children> tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);
using Floats = hn::Vec<decltype(tag)>;

constexpr int stack_size = (max_tree_children - 1) * max_tree_height + 2;

HWY_INLINE unsigned bits_of(hn::Mask<decltype(tag)> mask) {
  std::uint8_t bits[8];
  hn::StoreMaskBits(tag, mask, bits);
  return bits[0];
}

/// Takes the lowest slot out of a set of them.
HWY_INLINE int take_slot(unsigned& slots) {
  const int slot = std::countr_zero(slots);
  slots &= slots - 1;
  return slot;
}

// Each of these returns one bit for each child that is within the limit.

HWY_INLINE unsigned test_children(const TreeNode& node, const Aabb& box) {
  unsigned slots = 0;
  for (std::size_t first = 0; first < max_tree_children; first += lanes) {
    auto overlap = hn::FirstN(tag, lanes);
    for (int axis = 0; axis < 3; ++axis) {
      overlap = hn::And(overlap, hn::Le(hn::Load(tag, node.faces[0][axis] + first), hn::Set(tag, box.upper[axis])));
      overlap = hn::And(overlap, hn::Ge(hn::Load(tag, node.faces[1][axis] + first), hn::Set(tag, box.lower[axis])));
    }
    slots |= bits_of(overlap) << first;
  }
  return slots;
}

HWY_INLINE unsigned test_children(const TreeNode& node, const Frustum& frustum) {
  unsigned outside = 0;
  for (const Plane& plane : frustum.planes) {
    for (std::size_t first = 0; first < max_tree_children; first += lanes) {
      Floats least = hn::Zero(tag);
      for (int axis = 0; axis < 3; ++axis) {
        const float* faces = plane.normal[axis] < 0 ? node.faces[1][axis] : node.faces[0][axis];
        least = hn::Add(least, hn::Mul(hn::Load(tag, faces + first), hn::Set(tag, plane.normal[axis])));
      }
      outside |= bits_of(hn::Gt(least, hn::Set(tag, plane.offset))) << first;
    }
  }
  return ~outside;
}

HWY_INLINE unsigned test_children(const TreeNode& node, const PointProbe& probe, float limit, float* keys) {
  unsigned slots = 0;
  for (std::size_t first = 0; first < max_tree_children; first += lanes) {
    Floats key = hn::Zero(tag);
    for (int axis = 0; axis < 3; ++axis) {
      const Floats point = hn::Set(tag, probe.point[axis]);
      const Floats below = hn::Sub(hn::Load(tag, node.faces[0][axis] + first), point);
      const Floats above = hn::Sub(point, hn::Load(tag, node.faces[1][axis] + first));
      const Floats gap = hn::Max(hn::Max(below, above), hn::Zero(tag));
      key = hn::Add(key, hn::Mul(gap, gap));
    }
    hn::Store(key, tag, keys + first);
    slots |= bits_of(hn::Le(key, hn::Set(tag, limit))) << first;
  }
  return slots;
}

HWY_INLINE unsigned test_children(const TreeNode& node, const RayProbe& probe, float limit, float* keys) {
  unsigned slots = 0;
  for (std::size_t first = 0; first < max_tree_children; first += lanes) {
    Floats entry = hn::Zero(tag);
    Floats exit = hn::Set(tag, min(limit, 1));
    for (int axis = 0; axis < 3; ++axis) {
      const std::size_t is_falling = probe.inverse[axis] < 0 ? 1 : 0;
      const Floats inverse = hn::Set(tag, probe.inverse[axis]);
      const Floats first_faces = hn::Load(tag, node.faces[is_falling][axis] + first);
      const Floats last_faces = hn::Load(tag, node.faces[1 - is_falling][axis] + first);
      entry = hn::Max(hn::Mul(hn::Sub(first_faces, hn::Set(tag, probe.front[axis])), inverse), entry);
      exit = hn::Min(hn::Mul(hn::Sub(last_faces, hn::Set(tag, probe.back[axis])), inverse), exit);
    }
    hn::Store(hn::Abs(entry), tag, keys + first);  // Targets differ on the greater of 0 and -0.
    slots |= bits_of(hn::Le(entry, exit)) << first;
  }
  return slots;
}

/// For a box or a frustum, whose keys are all zero.
template <class Region>
HWY_INLINE float search_region(const TreeNode* nodes, std::uint32_t root, const Region region, float limit,
                               const ProbeVisitor& visit) {
  std::uint32_t stack[stack_size];
  stack[0] = root;
  for (int top = 1; top > 0;) {
    const TreeNode& node = nodes[stack[--top]];
    for (unsigned slots = test_children(node, region) & ((1U << node.count) - 1); slots != 0;) {
      const std::uint32_t child = node.children[take_slot(slots)];
      if (is_item(child)) {
        limit = min(visit(child ^ item_bit, 0), limit);
        if (limit < 0) return limit;
      } else {
        prefetch(nodes[child]);
        stack[top++] = child;
      }
    }
  }
  return limit;
}

/// Depth first, and the nearest child first.
template <class KeyedProbe>
HWY_INLINE float search_in_order(const TreeNode* nodes, std::uint32_t root, const KeyedProbe probe, float limit,
                                 const ProbeVisitor& visit) {
  struct Waiting {
    float key;
    std::uint32_t child;
  };
  Waiting stack[stack_size];
  int top = 0;
  for (Waiting next{0, root};;) {
    if (is_item(next.child)) {
      limit = min(visit(next.child ^ item_bit, next.key), limit);
    } else {
      const TreeNode& node = nodes[next.child];
      alignas(32) float keys[max_tree_children];
      if (unsigned slots = test_children(node, probe, limit, keys); slots != 0) {
        int slot = take_slot(slots);
        next = {keys[slot], node.children[slot]};
        for (const int bottom = top; slots != 0; ++top) {
          slot = take_slot(slots);
          Waiting later{keys[slot], node.children[slot]};
          if (later.key < next.key) std::swap(later, next);
          prefetch(nodes[is_item(later.child) ? root : later.child]);
          int place = top;
          for (; place > bottom && stack[place - 1].key < later.key; --place) stack[place] = stack[place - 1];
          stack[place] = later;
        }
        continue;
      }
    }
    do {
      if (top == 0) return limit;
      next = stack[--top];
    } while (next.key > limit);
  }
}

float search_tree(const TreeNode* nodes, std::uint32_t root, const Probe& probe, float limit,
                  const ProbeVisitor& visit) {
  if (const auto* ray = std::get_if<RayProbe>(&probe)) return search_in_order(nodes, root, *ray, limit, visit);
  if (const auto* box = std::get_if<BoxProbe>(&probe)) return search_region(nodes, root, box->box, limit, visit);
  if (const auto* point = std::get_if<PointProbe>(&probe)) return search_in_order(nodes, root, *point, limit, visit);
  return search_region(nodes, root, *std::get_if<FrustumProbe>(&probe)->frustum, limit, visit);
}

HWY_INLINE unsigned item_slots(const TreeNode& node) {
  constexpr hn::RebindToUnsigned<decltype(tag)> children_tag;
  unsigned slots = 0;
  for (std::size_t first = 0; first < max_tree_children; first += lanes) {
    const auto are_items = hn::TestBit(hn::Load(children_tag, node.children + first), hn::Set(children_tag, item_bit));
    slots |= bits_of(hn::RebindMask(tag, are_items)) << first;
  }
  return slots;
}

/// A set of pairs of slots, of two nodes: bit 8 * a + b.
using SlotPairs = std::uint64_t;
constexpr SlotPairs all_slot_pairs = ~SlotPairs{0};
/// Those with b < a.
constexpr SlotPairs distinct_slot_pairs = 0x7F3F1F0F07030100;

template <class Visit>
HWY_INLINE void for_each_pair(SlotPairs pairs, const Visit& visit) {
  for (; pairs != 0; pairs &= pairs - 1) visit(std::countr_zero(pairs) / 8, std::countr_zero(pairs) % 8);
}

void pair_item(const TreeNode* nodes, const TreeEntry& item, const TreeNode& node, const ItemPairVisitor& visit) {
  for (unsigned slots = test_children(node, item.bounds); slots != 0;) {
    const std::uint32_t child = node.children[take_slot(slots)];
    is_item(child) ? visit(item.child ^ item_bit, child ^ item_bit) : pair_item(nodes, item, nodes[child], visit);
  }
}

// Testing all 64 pairs of children takes less time than the mispredicted branches of choosing among them.
void pair_nodes(const TreeNode* nodes, const TreeNode& a, const TreeNode& b, SlotPairs wanted,
                const ItemPairVisitor& visit) {
  SlotPairs met = 0;
  for (int slot = 0; slot < max_tree_children; ++slot) met |= SlotPairs{test_children(b, box_at(a, slot))} << 8 * slot;
  met &= wanted;
  if (met == 0) return;
  SlotPairs a_items = 0;
  for (int slot = 0; slot < max_tree_children; ++slot)
    a_items |= SlotPairs{is_item(a.children[slot]) ? 0xFFU : 0} << 8 * slot;
  const SlotPairs b_items = item_slots(b) * SlotPairs{0x0101010101010101};

  for_each_pair(met & a_items & b_items,
                [&](int i, int j) { visit(a.children[i] ^ item_bit, b.children[j] ^ item_bit); });
  for_each_pair(met & (a_items ^ b_items), [&](int i, int j) {
    const bool is_a_item = is_item(a.children[i]);
    pair_item(nodes, entry_at(is_a_item ? a : b, is_a_item ? i : j), nodes[is_a_item ? b.children[j] : a.children[i]],
              visit);
  });
  const SlotPairs of_nodes = met & ~a_items & ~b_items;
  for_each_pair(of_nodes, [&](int i, int j) {
    prefetch(nodes[a.children[i]]);
    prefetch(nodes[b.children[j]]);
  });
  for_each_pair(of_nodes, [&](int i, int j) {
    pair_nodes(nodes, nodes[a.children[i]], nodes[b.children[j]], all_slot_pairs, visit);
  });
}

// The tree is walked against itself, so the time is linear and each subtree is dealt with while it is in the cache.
void pair_within(const TreeNode* nodes, const TreeNode& node, const ItemPairVisitor& visit) {
  const unsigned node_slots = ~item_slots(node) & 0xFF;
  for (unsigned slots = node_slots; slots != 0;) prefetch(nodes[node.children[take_slot(slots)]]);
  for (unsigned slots = node_slots; slots != 0;) pair_within(nodes, nodes[node.children[take_slot(slots)]], visit);
  pair_nodes(nodes, node, node, distinct_slot_pairs, visit);
}

}  // namespace
}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(search_tree);
HWY_EXPORT(pair_within);

float AabbTree::search(const Probe& probe, float limit, ProbeVisitor visit) const {
  if (size_ == 0 || limit < 0) return limit;
  return HWY_DYNAMIC_DISPATCH(search_tree)(nodes_.data(), root_, probe, limit, visit);
}

void AabbTree::find_pairs(ItemPairVisitor visit) const {
  HWY_DYNAMIC_DISPATCH(pair_within)(nodes_.data(), nodes_[root_], visit);
}

}  // namespace sinew
#endif
