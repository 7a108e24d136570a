#pragma once

#include "sinew/geometry/height_field.hpp"
#include "sinew/geometry/triangle_mesh.hpp"

namespace sinew {

/// The box around a mesh or a height field in its own space, with its scale applied.
inline Aabb triangle_bounds(const Shape& shape) {
  const Aabb box = shape.mesh() ? shape.mesh()->bounds() : shape.height_field()->bounds();
  return {box.lower * shape.scale(), box.upper * shape.scale()};
}

}  // namespace sinew
