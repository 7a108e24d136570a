#pragma once

#include <span>

#include "sinew/core/result.hpp"
#include "sinew/geometry/shape.hpp"
#include "sinew/math/transform.hpp"

namespace sinew {

/// How a solid resists being moved, in the solid's own space.
struct MassProperties {
  float mass = 0;               ///< Kilograms.
  Vec3 center;                  ///< The centre of mass.
  Mat3 inertia = diagonal({});  ///< About `center`, in kilograms times square metres.
};

/// The exact properties of `shape` filled evenly at `density`, in kilograms a cubic metre. Refuses an invalid shape,
/// a plane, a height field, a mesh that is not closed, a density that is not positive, and an answer too large or too
/// small for a float.
Result<MassProperties> mass_properties(const Shape& shape, float density);

/// One shape of a compound.
struct SolidPart {
  Shape shape;
  RigidTransform offset;  ///< From the shape's space to the compound's.
  float density = 1000;   ///< In kilograms a cubic metre.
};

/// The parts as one solid, as a body with these shapes has them. Where parts overlap, each counts.
Result<MassProperties> mass_properties(std::span<const SolidPart> parts);

}  // namespace sinew
