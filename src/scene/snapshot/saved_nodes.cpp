#include "scene/snapshot/saved_nodes.hpp"

#include <algorithm>

namespace sinew {
namespace {

constexpr std::uint32_t step_down = ~0U;

// What hangs from what, by slot.
class Forest {
 public:
  explicit Forest(std::uint32_t slot_count) : slots_(slot_count) {}

  void add(NodeId id, NodeId parent) { slots_[id.index] = {id, parent}; }
  bool contains(NodeId id) const { return id && id.index < slots_.size() && slots_[id.index].id == id; }

  // A walk stops at the first node that any walk has met. If that was itself, it has gone round.
  bool is_sound() {
    for (const Slot& start : slots_) {
      NodeId id = start.id;
      for (; contains(id) && !slots_[id.index].met_from; id = slots_[id.index].parent) {
        slots_[id.index].met_from = start.id;
      }
      if (id != NodeId{} && (!contains(id) || slots_[id.index].met_from == start.id)) return false;
    }
    return true;
  }

 private:
  struct Slot {
    NodeId id, parent, met_from;
  };
  std::vector<Slot> slots_;
};

bool is_sound(const SavedNode& node) {
  return is_finite(node.local) && node.inherits <= Inheritance::position && !(node.parent && node.body) &&
         is_finite(node.previous.position) && is_finite(node.previous.rotation) && is_finite(node.latest.position) &&
         is_finite(node.latest.rotation);
}

}  // namespace

bool SavedNodes::read(std::span<const std::byte> bytes) {
  ByteReader reader(bytes);
  free = FreeSlots::read(reader);
  nodes.clear();
  while (reader.remaining() > 0) {
    SavedNode& node = nodes.emplace_back();
    node.id = reader.read<NodeId>();
    node.parent = reader.read<NodeId>();
    node.local = reader.read<Transform>();
    node.inherits = reader.read<Inheritance>();
    if (reader.read<std::uint8_t>() == 0) continue;
    node.body = reader.read<BodyId>();
    node.previous = reader.read<RigidTransform>();
    node.latest = reader.read<RigidTransform>();
  }
  return reader.ok();
}

// Slots that are used again are taken in the reverse of the order in which they were freed, so a run may go down.
void write_node_runs(std::span<const NodeId> ids, ByteWriter& writer) {
  while (!ids.empty()) {
    const NodeId first = ids.front();
    const std::uint32_t step = ids.size() > 1 && ids[1].index < first.index ? step_down : 1;
    std::uint32_t count = 1;
    while (count < ids.size() && ids[count] == NodeId{first.index + count * step, first.generation}) ++count;
    write_packed(writer, first, count, as_byte(step == step_down));
    ids = ids.subspan(count);
  }
}

bool read_node_runs(std::span<const std::byte> bytes, std::span<NodeId> ids) {
  ByteReader reader(bytes);
  while (reader.remaining() > 0) {
    const auto first = reader.read<NodeId>();
    const auto count = reader.read<std::uint32_t>();
    const std::uint32_t step = reader.read<std::uint8_t>() != 0 ? step_down : 1;
    if (count > ids.size()) return false;
    for (std::uint32_t place = 0; place < count; ++place) ids[place] = {first.index + place * step, first.generation};
    ids = ids.subspan(count);
  }
  return reader.ok() && ids.empty();
}

bool check_nodes(const SavedNodes& saved, std::span<const NodeOwner> owners) {
  std::size_t most_live = saved.nodes.size();
  for (const NodeOwner& owner : owners) most_live += owner.nodes.size();
  SlotClaims live(saved.free, most_live), owned(saved.free, most_live);
  if (!live.is_sound() || !std::ranges::is_sorted(saved.nodes, {}, &SavedNode::id)) return false;

  Forest forest(saved.free.slot_count);
  for (const SavedNode& node : saved.nodes) {
    if (!is_sound(node) || !live.claim(node.id)) return false;
    forest.add(node.id, node.parent);
  }
  for (const auto& [prefab, nodes] : owners) {
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      const bool is_joint = index < prefab->nodes.size() && prefab->nodes[index].joint >= 0;
      if (!owned.claim(nodes[index]) || !(is_joint ? live.claim(nodes[index]) : forest.contains(nodes[index]))) {
        return false;
      }
      if (!is_joint) continue;
      const int parent = prefab->nodes[index].parent;
      forest.add(nodes[index], parent >= 0 ? nodes[parent] : nodes.back());
    }
  }
  return forest.is_sound();
}

}  // namespace sinew
