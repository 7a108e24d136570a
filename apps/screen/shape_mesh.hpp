#pragma once

#include "sinew/anim/mesh.hpp"
#include "sinew/geometry/shape.hpp"

namespace sinew {

/// The surface of a shape; for a plane, 200 m square of it. Texture coordinates are in metres or, with
/// `fits_texture`, cover each side of a box once.
std::shared_ptr<const Mesh> make_shape_mesh(const Shape& shape, bool fits_texture);

}  // namespace sinew
