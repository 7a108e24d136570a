#pragma once

#include <span>
#include <vector>

#include "sinew/anim/mesh.hpp"
#include "sinew/math/matrix.hpp"

namespace sinew {

/// An axis-aligned box: the same as an Aabb, for those who link no geometry.
struct PosedBox {
  Vec3 lower;
  Vec3 upper;
};

/// Finds a box that holds a mesh in any pose, in a time that grows with its joints and not with its vertices. Make one
/// for each mesh and share it: it is immutable, and does not refer to the mesh.
class MeshBounds {
 public:
  explicit MeshBounds(const Mesh& mesh);

  /// Holds every vertex that skin_mesh() gives for these matrices and morph weights, once it is moved by `world`.
  /// A mesh with no vertices gives a point. Refuses too few matrices, and a wrong number of weights.
  Result<PosedBox> around(std::span<const Mat3x4> matrices, std::span<const float> morph_weights = {},
                          const Mat3x4& world = {}) const;

 private:
  /// The vertices that one slot moves.
  struct Cluster {
    Vec3 center, half_extents;
    int slot;
    int morph_count;  ///< How many of `morphs_` are its, after those of the clusters before it.
  };
  /// The offsets that one target gives to one cluster.
  struct Morph {
    Vec3 center, half_extents;
    int target;
  };

  std::vector<Cluster> clusters_;
  std::vector<Morph> morphs_;
  int slot_count_;
  int target_count_;
  float slack_;  ///< For rounding and for weights that do not quite sum to 1, as a part of the coordinates' size.
};

}  // namespace sinew
