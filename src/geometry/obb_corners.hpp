#pragma once

#include <array>

#include "sinew/geometry/bounding_volumes.hpp"

namespace sinew {

inline std::array<Vec3, 8> corners_of(const Obb& box) {
  std::array<Vec3, 8> corners;
  for (int i = 0; i < 8; ++i) {
    Vec3 corner = box.half_extents;
    for (int axis = 0; axis < 3; ++axis) corner[axis] *= (i >> axis & 1) != 0 ? 1 : -1;
    corners[i] = transform_point(box.frame, corner);
  }
  return corners;
}

}  // namespace sinew
