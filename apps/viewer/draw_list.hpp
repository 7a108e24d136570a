#pragma once

#include <functional>
#include <span>
#include <vector>

#include "sinew/scene/instance.hpp"

namespace sinew {

/// A factor on an item's colour and alpha. Unset means white.
using Tint = std::function<Vec4(const DrawItem&)>;

/// Instances that one draw call can draw.
struct Batch {
  const Mesh* mesh;
  const Material* material;
  bool skinned;
  bool mirrored;  ///< Their triangles wind the other way.
  int first_instance;
  int instance_count;
};

/// A frame's items, sorted into batches.
struct DrawList {
  std::vector<Batch> solid;    ///< Opaque and masked.
  std::vector<Batch> blended;  ///< Farthest first, as are the instances of each.

  /// Five texels for each instance: three rows of its world matrix, its tint, and the texels at which its skin matrices
  /// begin and its morphs begin and end. Then the matrices, three texels each, and the morphs, as (target, weight).
  std::vector<Vec4> instance_data;
};

DrawList make_draw_list(std::span<const DrawItem> items, const Tint& tint, Vec3 eye);

}  // namespace sinew
