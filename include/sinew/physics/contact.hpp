#pragma once

#include <cstdint>

#include "sinew/collision/feature.hpp"
#include "sinew/physics/filter.hpp"

namespace sinew {

/// How the solver parts shapes that overlap. None of them leaves the bodies with any speed.
enum class OverlapRemoval : std::uint8_t {
  velocity,              ///< Contacts are stiff, damped springs, which part the bodies at up to 1 m/s.
  linear_projection,     ///< Bodies are moved along the normal, by inverse mass, and never turned.
  nonlinear_projection,  ///< The move is shared between translation and a capped rotation, by inverse inertia.
};

struct ContactPoint {
  Vec3 position;    ///< In world space, midway between the surfaces.
  float depth = 0;  ///< In metres. Negative where there is still a gap.
  Feature feature_a, feature_b;
  std::uint32_t triangle = 0;  ///< Which one the feature belongs to, if either shape is a mesh or a height field.
};

/// Where two shapes touch along one normal, or are within 2 cm of doing so. A shape can have several contacts with one
/// mesh or height field.
struct Contact {
  ShapeRef a, b;
  Vec3 normal;  ///< From `a` to `b`, of unit length.
  float friction = 0;
  float restitution = 0;
  float impulse = 0;  ///< What pushed them apart along the normal in the last step, in N s.
  int point_count = 0;
  ContactPoint points[4];
};

}  // namespace sinew
