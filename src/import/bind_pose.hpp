#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sinew/anim/skeleton.hpp"

namespace sinew {

/// What one skin tells of the bind pose.
struct BindEvidence {
  std::span<const std::uint16_t> joints;
  std::span<const Mat3x4> inverse_binds;  ///< One a joint, or none.
  std::optional<Mat3x4> mesh_placement;   ///< The model matrix of a node that uses the skin.
};

/// Sets `bind` on the joints that the skins bind elsewhere than at rest. Where skins disagree, the largest decides.
void recover_bind_pose(std::vector<BindEvidence> skins, std::span<SkeletonJointDef> joints);

}  // namespace sinew
