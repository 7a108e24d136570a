// Making a ragdoll's description from a model, with nothing to tune.
#pragma once

#include <memory>
#include <vector>

#include "sinew/anim/humanoid.hpp"
#include "sinew/asset/prefab.hpp"
#include "sinew/asset/ragdoll_description.hpp"

namespace sinew {

struct RagdollFitDef {
  float mass = 70;  ///< Of the whole, in kg.
  /// Clips besides the model's own, such as those of its `.ani` file. They show how far a creature's joints turn.
  std::vector<std::shared_ptr<const Clip>> clips;
  std::vector<JointRole> roles;  ///< For a humanoid that is not recognised, or wrongly.
};

/// Picks the joints that matter, and fits shapes to the vertices that they carry in the bind pose. Humanoids get
/// anatomical limits, and other creatures those of their clips. Refuses a model with no skin. It blocks for some
/// milliseconds, gives the same bits everywhere, and is safe on many threads.
Result<RagdollDescription> fit_ragdoll(const Prefab& model, const RagdollFitDef& def = {});

}  // namespace sinew
