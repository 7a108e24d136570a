#pragma once

#include <memory>
#include <span>
#include <vector>

#include "sinew/anim/clip_player.hpp"
#include "sinew/anim/skin.hpp"
#include "sinew/asset/prefab.hpp"
#include "sinew/geometry/aabb.hpp"
#include "sinew/physics/body.hpp"

namespace sinew {

using NodeId = Id<struct NodeTag>;
using SkinId = Id<struct SkinTag>;
using InstanceId = Id<struct InstanceTag>;

/// What a node takes from the parent, joint or body that it hangs from. The rest is as the world's.
enum class Inheritance : std::uint8_t {
  all,
  position_and_rotation,  ///< Not scale: a sword keeps its size in the hand of a rig that is scaled by 100.
  position,               ///< A name tag stays upright.
};

/// A node hangs from a parent, or from a body, or from neither and so from the world.
struct NodeDef {
  Transform local;  ///< Relative to what it hangs from. The rotation, of any length but zero, is normalised.
  NodeId parent;
  BodyId body;
  Inheritance inherits = Inheritance::all;
};

struct InstanceDef {
  std::shared_ptr<const Prefab> prefab;  ///< Shared, not copied. It must not change while it has instances.
  NodeDef root;                          ///< Where the model's space is.
  /// Whether the prefab's colliders, if it has any, are given to a static body. Never if the root hangs from a body.
  bool is_solid = true;
  ShapeDef collider;  ///< For each of them, but for `shape` and `offset`. Its `user_value` is the body's too.
};

/// The pieces of one copy of a prefab in a scene. They are the same for as long as it lives.
struct Instance {
  InstanceId id;
  const Prefab* prefab = nullptr;
  NodeId root;                    ///< The parent of the prefab's roots: place the instance by placing this.
  std::span<const NodeId> nodes;  ///< One for each of Prefab::nodes.
  SkinId skin;
  /// The default controller, attached at order 0. It has the prefab's clips, if there are any, and starts stopped.
  std::shared_ptr<ClipPlayer> player;
  /// The static body with the prefab's colliders, or no id. Each tick takes it to where the root is; a new scale makes
  /// all its shapes anew, like the first. It is disabled while the root hangs from a body or is scaled to nothing.
  BodyId body;
};

/// What one tag names in one instance.
struct Tagged {
  std::vector<NodeId> nodes;  ///< The prefab's in their order, then the others in order of tagging.
  std::vector<std::shared_ptr<Controller>> controllers;  ///< The tag "animation" names the default one.
};

/// One mesh as it is to be shown in this frame. A vertex is morphed, then skinned, then moved by `world`.
struct DrawItem {
  const Mesh* mesh = nullptr;
  const Material* material = nullptr;
  Mat3x4 world;
  /// One for each slot of the mesh's binding, or none if it has none. Meshes with one binding share one array.
  std::span<const Mat3x4> skin_matrices;
  std::span<const float> morph_weights;  ///< One for each of the mesh's targets.
  InstanceId instance;
  NodeId node;

  /// Holds the mesh as shown, in the world's space. Endless unless SceneDef::animated_bounds is set.
  Aabb bounds = expand({}, endless_extent);

  // As they were shown when the last step began, if SceneDef::motion_vectors is set. Otherwise, and for an instance
  // that was not shown then, the same as those above.
  Mat3x4 previous_world;
  std::span<const Mat3x4> previous_skin_matrices;
  std::span<const float> previous_morph_weights;
};

}  // namespace sinew
