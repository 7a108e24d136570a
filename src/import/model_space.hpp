#pragma once

#include <span>
#include <vector>

#include "sinew/asset/prefab.hpp"

namespace sinew {

/// For each node, the map from its space to the model's when nothing is animated.
inline std::vector<Mat3x4> model_matrices(std::span<const PrefabNode> nodes) {
  std::vector<Mat3x4> matrices;
  matrices.reserve(nodes.size());
  for (const PrefabNode& node : nodes) {
    const Mat3x4 local = to_mat3x4(node.local);
    matrices.push_back(node.parent < 0 ? local : matrices[node.parent] * local);
  }
  return matrices;
}

}  // namespace sinew
