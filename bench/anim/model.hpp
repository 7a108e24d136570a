#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "sinew/asset/prefab.hpp"
#include "value_or_throw.hpp"

namespace sinew::bench {

/// What every engine starts from.
struct Model {
  std::shared_ptr<const Skeleton> skeleton;
  std::shared_ptr<const SkinBinding> binding;  ///< The slots of all of the file's skins, one after another.
  std::vector<ClipDef> clips;                  ///< The exact curves, on `skeleton`, with their durations filled in.
  double height = 0;                           ///< Of the skinned vertices in the rest pose.
};

/// Throws if the file cannot be imported, or has no skinned mesh.
Model read_model(const std::filesystem::path& path);

}  // namespace sinew::bench
