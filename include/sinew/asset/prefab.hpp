#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "sinew/anim/clip_set.hpp"
#include "sinew/anim/mesh.hpp"
#include "sinew/anim/skin_binding.hpp"
#include "sinew/asset/file_system.hpp"
#include "sinew/asset/material.hpp"
#include "sinew/geometry/shape.hpp"

namespace sinew {

struct PrefabNode {
  std::string name;       ///< As the source has it: it may be empty, and need not be unique.
  int source_index = -1;  ///< The node's index in the source file, or -1.
  int parent = -1;        ///< An earlier node, or -1 for a root.
  Transform local;        ///< Relative to the parent.
  /// The skeleton's joint that this node is, or -1. Such a node is wherever the pose puts the joint: its parent is the
  /// node of the joint's parent, so the joint's model matrix is the node's too.
  int joint = -1;
  /// What a game finds the node by. The importer gives its name, if it has one, and then the source's own tags.
  std::vector<std::string> tags;
};

/// One mesh, placed and coloured: one draw call.
struct PrefabPart {
  int node = 0;
  int primitive = 0;  ///< Its place among the node's parts in the source file.
  std::shared_ptr<const Mesh> mesh;
  int material = 0;  ///< Into Prefab::materials.
  /// Into Prefab::bindings: its skin matrices take the mesh to model space, and the node's transform plays no part.
  /// Or -1: the mesh moves with its node.
  int binding = -1;
  /// The skeleton's morph that weights the mesh's first target; those of the others follow it. -1 if it has no targets.
  int first_morph = -1;
};

/// Everything that one source file describes, ready to be instantiated. Plain data, whose large pieces are shared.
struct Prefab {
  std::string name;                          ///< For messages; usually the source file's name.
  std::shared_ptr<const Skeleton> skeleton;  ///< Never null. It is empty if nothing in the model can move.
  std::vector<std::shared_ptr<const Clip>> clips;
  std::shared_ptr<const ClipSet> clip_set;  ///< `clips`, bound to `skeleton`. Never null, but it may be empty.
  std::vector<std::shared_ptr<const SkinBinding>> bindings;  ///< Each on `skeleton`.
  std::vector<Material> materials;
  std::vector<PrefabNode> nodes;  ///< Parents come first.
  std::vector<PrefabPart> parts;
  /// Hulls and unscaled triangle meshes, in the model's space, to give to a body. Empty unless the importer was asked.
  std::vector<Shape> colliders;
};

/// Checks all that the comments above promise, so that a prefab which passes can be indexed without further care.
/// Loaded and imported prefabs have passed already.
Result<void> validate(const Prefab& prefab);

/// Loads `hero.glb/mesh.prefab`, as `sinew compile` wrote it, and the files that it names. The folder `hero.glb` alone
/// means the same. Blocks. Safe to call from many threads.
Result<Prefab> load_prefab(const std::filesystem::path& path, FileSystem* files = nullptr);

/// Loads one `.clip` file, and the skeleton beside it that it was made on. Blocks. Safe to call from many threads.
Result<std::shared_ptr<const Clip>> load_clip(const std::filesystem::path& path, FileSystem* files = nullptr);

}  // namespace sinew
