// The flat faces of a box, a hull or a cylinder, in its own space. Other shapes have none.
#pragma once

#include <array>
#include <span>

#include "sinew/geometry/shape.hpp"

namespace sinew {

using FaceCorners = std::array<Vec3, 64>;

int flat_face_count(const Shape& shape);
Plane flat_face_plane(const Shape& shape, int face);
/// Counter-clockwise from outside. A face with more corners than fit gives an even choice of them.
std::span<Vec3> flat_face_corners(const Shape& shape, int face, FaceCorners& storage);

}  // namespace sinew
