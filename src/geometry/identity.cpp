#include "geometry/identity.hpp"

#include "geometry/hull_data.hpp"
#include "geometry/triangle_source.hpp"

namespace sinew {

const Identity* identity_of(const Shape& shape) {
  if (const ConvexHull* hull = shape.hull()) return &data_of(*hull).identity;
  return shape.has_triangles() ? &TriangleSource::identity_of(shape) : nullptr;
}

}  // namespace sinew
