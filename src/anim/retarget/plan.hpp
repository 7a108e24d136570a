#pragma once

#include <optional>

#include "anim/retarget/body_match.hpp"
#include "anim/retarget/joint_copy.hpp"
#include "anim/retarget/tread.hpp"
#include "sinew/anim/retarget.hpp"

namespace sinew {

struct RetargetPlan {
  static Result<RetargetPlan> create(std::shared_ptr<const Skeleton> source, std::shared_ptr<const Skeleton> target,
                                     const RetargetDef& def);

  std::shared_ptr<const Skeleton> source;
  std::shared_ptr<const Skeleton> target;
  RetargetDef def;
  std::optional<retarget::BodyMatch> body;  ///< For two humanoids.
  std::vector<retarget::Tread> treads;      ///< The left and the right, if feet are locked.
  std::vector<retarget::JointCopy> copies;  ///< For the joints that `body` leaves alone.
  std::vector<int> sources;                 ///< For each joint of the target, the one that drives it, or -1.
  float scale = 1;
};

}  // namespace sinew
