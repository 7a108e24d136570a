#pragma once

#include "scene/drawn_state.hpp"
#include "scene/instance_state.hpp"
#include "scene/node_tree.hpp"
#include "scene/skin_set.hpp"
#include "sinew/scene/scene.hpp"

namespace sinew {

/// The draw items, and a flat list of just the nodes that place them. It only reads the scene.
class Display {
 public:
  Display(const Instances& instances, const NodeTree& tree, const SkinSet& skins, const SceneDef& def,
          Allocator* allocator);

  /// Call when a node or an instance comes or goes, or hangs from something else.
  void note_new_structure() { listed_ = placed_ = false; }
  void note_movement() { placed_ = false; }

  /// Call before a step changes anything: what is shown now becomes the last frame.
  void begin_frame();
  void forget_motion(InstanceId id);
  void forget_all_motion();

  /// Brings the items up to date, `fraction` of the way through the last tick.
  std::span<const DrawItem> update(float fraction);

 private:
  /// A node that is shown, after the one that it is placed against.
  struct Placement {
    Mat3x4 world;
    NodeId node;
    int parent;            ///< Or -1.
    const Mat3x4* anchor;  ///< If set, the matrix to `parent`, which is the instance's root.
    Inheritance inherits;
  };
  /// Where a draw item's changing fields come from.
  struct Source {
    int placement;
    int first_morph;
    const Skin* skin;
    int part;
    int binding;
    const MeshBounds* bounds;  ///< Null unless they are wanted.
  };

  void list_items();
  void list_parts(InstanceId id, const InstanceState& instance);
  int list_node(NodeId id);
  NodeId placed_against(NodeId id) const;
  void place_items(float fraction);
  void recall_last_frame(DrawItem& item, const Source& source);
  void bound_items();

  const Instances* instances_;
  const NodeTree* tree_;
  const SkinSet* skins_;
  JobSystem* jobs_;
  bool wants_bounds_;
  bool wants_motion_;
  std::pmr::vector<DrawItem> items_;
  std::pmr::vector<Source> sources_;
  std::pmr::vector<Placement> placements_;
  std::pmr::vector<int> placement_of_node_;
  std::pmr::vector<NodeId> unlisted_;
  std::pmr::vector<DrawnState> drawn_;  ///< By the index of an instance's id.
  bool listed_ = true;
  bool placed_ = true;
};

}  // namespace sinew
