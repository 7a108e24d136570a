#pragma once

#include "sinew/geometry/shape.hpp"

namespace sinew {

struct Extent {
  float reach;      ///< The most that the surface moves for each radian that the shape turns about its origin.
  float thickness;  ///< The radius of a large ball inside it. What has no far side counts as endlessly thick.
};

/// `shape` must be valid.
Extent extent_of(const Shape& shape);

}  // namespace sinew
