#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "sinew/anim/skeleton.hpp"

namespace sinew {

struct WalkPlan;

struct SkinBindingDef {
  std::shared_ptr<const Skeleton> skeleton;
  /// The skeleton's joint for each slot. A mesh's vertices name slots; a joint may fill several.
  std::vector<std::uint16_t> joints;
  /// For each slot, from the mesh's space to the joint's. Empty means the identity, which suits rigid attachments.
  std::vector<Mat3x4> inverse_binds;
};

/// What ties meshes to a skeleton; glTF calls this a skin. Immutable and shared.
class SkinBinding {
 public:
  static Result<std::shared_ptr<const SkinBinding>> create(SkinBindingDef def);

  const std::shared_ptr<const Skeleton>& skeleton() const { return def_.skeleton; }
  int slot_count() const { return static_cast<int>(def_.joints.size()); }
  std::span<const std::uint16_t> joints() const { return def_.joints; }
  std::span<const Mat3x4> inverse_binds() const { return def_.inverse_binds; }

 private:
  friend struct WalkPlan;
  SkinBinding() = default;

  SkinBindingDef def_;
  std::shared_ptr<const WalkPlan> walk_plan_;
};

}  // namespace sinew
