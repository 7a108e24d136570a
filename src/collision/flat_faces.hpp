// The flat faces of a box, a hull or a cylinder, in its own space. Other shapes have none.
#pragma once

#include <array>
#include <span>

#include "geometry/hull_data.hpp"
#include "sinew/geometry/shape.hpp"

namespace sinew {

using FaceCorners = std::array<Vec3, 64>;

int flat_face_count(const Shape& shape);

/// Calls `visit` with the number and the plane of each. Faces 2k and 2k + 1 of a box or a cylinder are opposite.
template <class Visit>
void for_each_flat_face(const Shape& shape, const Visit& visit) {
  int face = 0;
  const auto visit_both = [&](Vec3 normal, float offset) {
    visit(face++, Plane{normal, offset});
    visit(face++, Plane{-normal, offset});
  };
  if (const Box* box = shape.box()) {
    visit_both(x_axis, box->half_extents.x);
    visit_both(y_axis, box->half_extents.y);
    visit_both(z_axis, box->half_extents.z);
  } else if (const Cylinder* cylinder = shape.cylinder()) {
    visit_both(y_axis, cylinder->half_height);
  } else if (const ConvexHull* hull = shape.hull()) {
    for (const HullFace& polygon : data_of(*hull).faces) visit(face++, Plane{polygon.normal, polygon.offset});
  }
}

/// Counter-clockwise from outside. A face with more corners than fit gives an even choice of them.
std::span<Vec3> flat_face_corners(const Shape& shape, int face, FaceCorners& storage);

}  // namespace sinew
