// Nodes in a snapshot. Joints never change, so only their ids are saved, with their instance.
#pragma once

#include "scene/snapshot/saved_slots.hpp"
#include "sinew/scene/instance.hpp"

namespace sinew {

/// A node that is no joint.
struct SavedNode {
  NodeId id;
  NodeId parent;
  Transform local;
  Inheritance inherits = Inheritance::all;
  BodyId body;  ///< May be stale.
  RigidTransform previous, latest;
};

struct SavedNodes {
  explicit SavedNodes(Allocator* allocator) : nodes(allocator) {}

  /// What NodeTree::save() wrote. It checks only that it is all there.
  bool read(std::span<const std::byte> bytes);

  FreeSlots free;
  std::pmr::vector<SavedNode> nodes;  ///< By index.
};

/// The ids of one instance's nodes, as runs of neighbouring slots. Most instances have one or two.
void write_node_runs(std::span<const NodeId> ids, ByteWriter& writer);
/// False unless they fill `ids` exactly.
bool read_node_runs(std::span<const std::byte> bytes, std::span<NodeId> ids);

/// An instance, and its nodes as InstanceState has them.
struct NodeOwner {
  const Prefab* prefab;
  std::vector<NodeId> nodes;
};

/// Whether these make a forest in which every id is given once and every transform is finite.
bool check_nodes(const SavedNodes& saved, std::span<const NodeOwner> owners);

}  // namespace sinew
