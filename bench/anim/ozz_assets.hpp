#pragma once

#include <ozz/animation/runtime/animation.h>
#include <ozz/animation/runtime/skeleton.h>
#include <ozz/base/memory/unique_ptr.h>

#include <vector>

#include "anim/model.hpp"

namespace sinew::bench {

struct OzzAssets {
  ozz::unique_ptr<ozz::animation::Skeleton> skeleton;
  std::vector<int> joint_indices;  ///< ozz's index for each of the model's joints.
  std::vector<ozz::unique_ptr<ozz::animation::Animation>> clips;
};

/// Builds and optimises with the settings that ozz's own importers default to. Throws if ozz refuses the model.
OzzAssets build_ozz_assets(const Model& model);

}  // namespace sinew::bench
