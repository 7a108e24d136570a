#pragma once

#include <memory>
#include <vector>

#include "sinew/anim/mesh_bounds.hpp"
#include "sinew/anim/skin.hpp"
#include "sinew/asset/prefab.hpp"
#include "sinew/asset/ragdoll_description.hpp"

namespace sinew {

/// What a scene works out once for all the instances of a prefab.
///
/// Joints that carry a rigid mesh are anchors: they fill the slots of one extra binding, with no inverse binds, so the
/// vector kernels deliver their model matrices and no frame walks the joints above them.
class Blueprint {
 public:
  /// Refuses a prefab that is not valid.
  static Result<Blueprint> create(std::shared_ptr<const Prefab> prefab, Allocator* allocator);

  const Prefab& prefab() const { return *prefab_; }
  const std::shared_ptr<const Prefab>& shared_prefab() const { return prefab_; }
  /// hash_prefab(), worked out when it is first asked for. For one thread at a time.
  std::uint64_t content_hash() const;
  void note_content_hash(std::uint64_t hash) { content_hash_ = hash; }
  const SkinDef& skin_def() const { return skin_def_; }

  /// Where `skin`, made from skin_def(), keeps the model matrix of the prefab's node. Null if that is no anchor.
  const Mat3x4* anchor(const Skin& skin, int node) const;

  /// For one of the prefab's parts. The first call measures them all.
  const MeshBounds& bounds(int part);

  /// The clips of `source` on this prefab's skeleton. They are bound again only if nothing still holds the last result.
  Result<std::shared_ptr<const ClipSet>> bind_clips(const Prefab& source);

  /// The first call fits it.
  Result<std::shared_ptr<const RagdollDescription>> ragdoll();
  /// The prefab's, or their mirror images in x, which the first call for them makes.
  Result<std::span<const Shape>> colliders(bool is_mirrored);

 private:
  Blueprint(std::shared_ptr<const Prefab> prefab, Allocator* allocator);
  Result<void> add_anchors();

  std::shared_ptr<const Prefab> prefab_;
  mutable std::uint64_t content_hash_ = 0;
  SkinDef skin_def_;
  std::pmr::vector<int> anchor_slots_;  ///< For each node, or -1.
  std::pmr::vector<std::weak_ptr<const ClipSet>> bound_clips_;
  std::pmr::vector<MeshBounds> bounds_;
  std::shared_ptr<const RagdollDescription> ragdoll_;
  std::vector<Shape> mirrored_colliders_;
};

}  // namespace sinew
