#pragma once

#include "collision/placed_shape.hpp"
#include "sinew/core/function_ref.hpp"

namespace sinew {

/// Gives the lines of a wire frame, in world space. Triangles outside `region` are left out, and a plane is a grid
/// about the region's middle.
void trace_outline(const PlacedShape& placed, const Aabb& region, FunctionRef<void(Vec3 from, Vec3 to)> line);

}  // namespace sinew
