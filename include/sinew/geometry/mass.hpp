#pragma once

#include "sinew/core/result.hpp"
#include "sinew/geometry/shape.hpp"
#include "sinew/math/matrix.hpp"

namespace sinew {

/// How a solid resists being moved, in the solid's own space.
struct MassProperties {
  float mass = 0;               ///< Kilograms.
  Vec3 center;                  ///< The centre of mass.
  Mat3 inertia = diagonal({});  ///< About `center`, in kilograms times square metres.
};

/// The exact properties of `shape` filled evenly at `density`, in kilograms a cubic metre. Refuses an invalid shape,
/// a plane, a density that is not positive, and an answer too large or too small for a float.
Result<MassProperties> mass_properties(const Shape& shape, float density);

}  // namespace sinew
