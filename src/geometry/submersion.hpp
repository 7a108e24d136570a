#pragma once

#include "sinew/geometry/shape.hpp"

namespace sinew {

/// The part of a solid that lies under a plane.
struct Submersion {
  float volume = 0;
  Vec3 moment;      ///< The volume times its centre.
  float depth = 0;  ///< Of the lowest point.
};

/// `shape` must be valid and convex, and `surface` in its space. Exact for spheres, boxes and hulls, and within a
/// thousandth of the whole volume for capsules and cylinders.
Submersion submersion_of(const Shape& shape, const Plane& surface);

}  // namespace sinew
