// A convex shape, A, against one flat piece of a surface, B.
//
// All is in the shape's space, the manifold included: its normal runs from the shape to the surface, and its offsets
// are from the shape's origin. Nothing is checked, and the caller holds a StandardFloatMode.
#pragma once

#include <cstdint>
#include <span>

#include "collision/convex.hpp"
#include "collision/manifold.hpp"

namespace sinew {

enum class TrianglePart : std::uint8_t { face, edge, vertex };

struct TriangleContact {
  Manifold manifold;
  TrianglePart part = TrianglePart::face;  ///< What the normal came from.
  int index = 0;                           ///< Of that vertex or edge. Edge i runs from corner i to the next.
};

/// The front of the triangle is the side from which its corners run counter-clockwise. There is no contact if the
/// shape's middle is behind it, nor one that would push the shape backwards. A shape whose lowest point is over the
/// triangle gets the face's normal, however deep it is.
TriangleContact collide_triangle(const Convex& shape, const Vec3 (&corners)[3], float margin);

/// The contact along `normal` alone: the points of the shape's lowest face, edge or end that are at most `margin` above
/// the convex `polygon` and at most `slack` beyond any of its sides. The polygon runs counter-clockwise about its unit
/// `normal`, and has 3 to 64 corners. The manifold's normal is `-normal`.
Manifold collide_face(const Convex& shape, std::span<const Vec3> polygon, Vec3 normal, float slack, float margin);

}  // namespace sinew
