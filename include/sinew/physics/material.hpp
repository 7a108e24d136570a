#pragma once

#include <cstdint>

namespace sinew {

/// How the values of two shapes become that of their contact. If they name different rules, the later one here wins.
enum class CombineRule : std::uint8_t {
  standard,  ///< The geometric mean for friction, and the larger for restitution.
  geometric_mean,
  mean,
  minimum,
  product,
  maximum,
};

/// How a shape's surface behaves in a contact. A ShapeDef has the same fields.
struct SurfaceMaterial {
  float friction = 0.6F;  ///< Coulomb's coefficient, from 0 to 1000.
  float restitution = 0;  ///< From 0 to 1. Impacts slower than 0.25 m/s do not bounce.
  /// In metres, from 0 to 1000: rolling, and spinning on the spot, meet a torque of this times the normal force. A pair
  /// uses the larger.
  float rolling_friction = 0;
  CombineRule friction_rule = CombineRule::standard;
  CombineRule restitution_rule = CombineRule::standard;

  friend bool operator==(const SurfaceMaterial&, const SurfaceMaterial&) = default;
};

}  // namespace sinew
