#pragma once

#include "core/slot_map.hpp"
#include "sinew/core/function_ref.hpp"
#include "sinew/physics/world.hpp"
#include "sinew/scene/instance.hpp"

namespace sinew {

struct SavedNode;
struct SavedNodes;

struct Node {
  Transform local;             ///< Unused for a joint.
  InstanceId owner;            ///< No id if it came from Scene::create_node().
  const Skin* skin = nullptr;  ///< Set if the node is one of this skin's joints.
  int joint = -1;
  /// The joint's displayed matrix in the space of its instance's root, if the skin builds one. See Blueprint.
  const Mat3x4* anchor = nullptr;

  NodeId parent, first_child, next_sibling, previous_sibling;
  int follower = -1;  ///< Set if it hangs from a body.
  Inheritance inherits = Inheritance::all;
};

/// What a node takes of the matrix of what it hangs from.
Mat3x4 inherited(const Mat3x4& matrix, Inheritance inherits);

/// Nodes and what each hangs from. It keeps no world matrices, so nodes that nobody asks about cost nothing in a frame.
/// Ids passed to it must be live.
class NodeTree {
 public:
  NodeTree(const World& world, Allocator* allocator)
      : world_(&world), nodes_(allocator), followers_(allocator), movable_(allocator) {}

  bool contains(NodeId id) const { return nodes_.contains(id); }
  Node& operator[](NodeId id) { return nodes_[id.index]; }
  const Node& operator[](NodeId id) const { return nodes_[id.index]; }
  std::uint32_t slot_count() const { return nodes_.slot_count(); }

  NodeId insert(const Node& node);
  /// Erases one node that has no owner, or all those of one owner. Their other children become roots where they stand.
  void erase(std::span<const NodeId> ids);

  /// Hangs the node from `parent` or `body` or, if neither names anything, from the world.
  void hang(NodeId id, NodeId parent, BodyId body = {}, Inheritance inherits = Inheritance::all);
  /// Whether `id` is `ancestor` or lies below it.
  bool is_within(NodeId id, NodeId ancestor) const;
  /// The body that the node hangs from, itself or through those above it. No id if there is none.
  BodyId carrier_of(NodeId id) const;
  /// Shows the nodes that hang from `body` where it is now.
  void note_jump(BodyId body);

  // Note where the followed bodies are, on either side of the world's step.
  void begin_tick();
  void end_tick();

  Transform local_transform(NodeId id) const;
  Mat3x4 world_matrix(NodeId id) const;

  /// To the space of the parent, or of the world if there is none, `fraction` of the way through the last tick.
  Mat3x4 displayed_local_matrix(NodeId id, float fraction) const;
  Mat3x4 displayed_matrix(NodeId id, float fraction) const;

  // In snapshot/node_tree_saving.cpp. A restore drops and puts the nodes of instances, and then calls restore().
  /// For a hash, it writes where followed bodies are instead of where they are shown.
  void save(ByteWriter& writer, bool for_hash) const;
  void drop(NodeId id);
  void put(NodeId id, const Node& node);
  /// Says whether any node went or hangs elsewhere.
  bool restore(const SavedNodes& saved);

 private:
  struct Follower {
    NodeId node;
    BodyId body;
    RigidTransform previous, latest;
  };

  void unhang(NodeId id);
  bool rehang(const SavedNode& saved);
  void mark_movable(NodeId id, bool is_movable);
  /// By index. `visit` may drop the node.
  void for_each_movable(FunctionRef<void(NodeId)> visit) const;
  void fetch_movable() const;
  RigidTransform place_now(const Follower& follower) const;
  /// The product of `local` of the node and of all above it, as far as each inherits.
  Mat3x4 compose(NodeId id, FunctionRef<Mat3x4(NodeId)> local) const;

  const World* world_;
  SlotMap<NodeId, Node> nodes_;
  std::pmr::vector<Follower> followers_;
  std::pmr::vector<std::uint64_t> movable_;  ///< A bit for each node that is no joint: a few in a character's hundred.
};

}  // namespace sinew
