#pragma once

#include <span>

#include "sinew/geometry/shape.hpp"

namespace sinew {

class ForceGenerator;

/// What a snapshot names but its bytes do not hold, and the world may lack. It is only read during the call.
struct WorldRestoreDef {
  /// Meshes and height fields, which are found by their content, whatever their scale.
  std::span<const Shape> shapes;
  /// Found by their names. Those that are used must last as one given in a CustomForceDef must.
  std::span<ForceGenerator* const> generators;
};

}  // namespace sinew
