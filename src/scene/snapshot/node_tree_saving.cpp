// The part of NodeTree that snapshots and the state hash use.
#include <bit>

#include "anim/prefetch.hpp"
#include "scene/node_tree.hpp"
#include "scene/snapshot/saved_nodes.hpp"

namespace sinew {

void NodeTree::for_each_movable(FunctionRef<void(NodeId)> visit) const {
  for (std::uint32_t word = 0; word < movable_.size(); ++word) {
    for (std::uint64_t bits = movable_[word]; bits != 0; bits &= bits - 1) {
      visit(nodes_.id_at(word * 64 + std::countr_zero(bits)));
    }
  }
}

// They lie far apart, among the joints, and memory is quicker when it is asked for many at once.
void NodeTree::fetch_movable() const {
  for (std::uint32_t word = 0; word < movable_.size(); ++word) {
    for (std::uint64_t bits = movable_[word]; bits != 0; bits &= bits - 1) {
      prefetch_all(&nodes_[word * 64 + std::countr_zero(bits)], sizeof(Node) + 63);
    }
  }
}

void NodeTree::save(ByteWriter& writer, bool for_hash) const {
  write_free_slots(nodes_, writer);
  fetch_movable();
  for_each_movable([&](NodeId id) {
    const Node& node = (*this)[id];
    write_packed(writer, id, node.parent, node.local, node.inherits, as_byte(node.follower >= 0));
    if (node.follower < 0) return;
    const Follower& follower = followers_[node.follower];
    if (for_hash) {
      write_packed(writer, follower.body, place_now(follower));
    } else {
      write_packed(writer, follower.body, follower.previous, follower.latest);
    }
  });
}

void NodeTree::drop(NodeId id) {
  while ((*this)[id].first_child) unhang((*this)[id].first_child);
  unhang(id);
  mark_movable(id, false);
  nodes_.vacate(id.index);
}

void NodeTree::put(NodeId id, const Node& node) {
  if (id.index < nodes_.slot_count() && nodes_.is_live(id.index)) drop(nodes_.id_at(id.index));
  nodes_.put(id, node);
  mark_movable(id, node.skin == nullptr);
}

// Gives the node its place, and says whether it hung there already.
bool NodeTree::rehang(const SavedNode& saved) {
  Node& node = (*this)[saved.id];
  const BodyId body = node.follower >= 0 ? followers_[node.follower].body : BodyId{};
  const bool is_in_place = node.parent == saved.parent && body == saved.body && node.inherits == saved.inherits;
  node.local = saved.local;
  if (!is_in_place) {
    hang(saved.id, saved.parent, {}, saved.inherits);
    if (saved.body) {
      node.inherits = saved.inherits;
      node.follower = static_cast<int>(followers_.size());
      followers_.emplace_back();
    }
  }
  if (saved.body) followers_[node.follower] = {saved.id, saved.body, saved.previous, saved.latest};
  return is_in_place;
}

bool NodeTree::restore(const SavedNodes& saved) {
  fetch_movable();
  bool is_as_it_was = true;
  auto next = saved.nodes.begin();
  for_each_movable([&](NodeId id) {
    while (next != saved.nodes.end() && next->id.index < id.index) ++next;
    if (next != saved.nodes.end() && next->id == id) return;
    drop(id);
    is_as_it_was = false;
  });
  for (const SavedNode& node : saved.nodes) {
    if (!contains(node.id)) put(node.id, {});
  }
  for (const SavedNode& node : saved.nodes) is_as_it_was = rehang(node) && is_as_it_was;
  saved.free.give_to(nodes_);
  return !is_as_it_was;
}

}  // namespace sinew
