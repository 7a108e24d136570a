#pragma once

#include <memory>
#include <span>
#include <vector>

#include "sinew/anim/mesh.hpp"
#include "sinew/math/matrix.hpp"

namespace sinew::bench {

/// An engine, with one mesh in its own layout and the skin matrices of one pose.
class MeshSkinner {
 public:
  virtual ~MeshSkinner() = default;

  /// Writes the positions, and the normals if the mesh has any.
  virtual void skin() = 0;
  /// What that wrote, in the mesh's order.
  virtual std::vector<Vec3> positions() const = 0;
};

/// Defined only in a build that found ozz.
std::unique_ptr<MeshSkinner> make_ozz_skinner(const MeshDef& mesh, std::span<const Mat3x4> matrices);

}  // namespace sinew::bench
