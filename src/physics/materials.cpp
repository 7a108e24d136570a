#include "physics/materials.hpp"

#include "core/errors.hpp"
#include "physics/validation.hpp"

namespace sinew {

Result<void> check(const SurfaceMaterial& material) {
  SINEW_TRY(check_range("friction", material.friction, 0, max_friction));
  SINEW_TRY(check_range("restitution", material.restitution, 0, 1));
  SINEW_TRY(check_range("rolling friction", material.rolling_friction, 0, max_friction));
  const CombineRule last = std::max(material.friction_rule, material.restitution_rule);
  if (last <= CombineRule::maximum) return {};
  return make_error(ErrorCode::invalid_argument, "there is no combine rule ", static_cast<int>(last));
}

float combine(float a, float b, CombineRule rule) {
  switch (rule) {
    case CombineRule::mean:
      return (a + b) / 2;
    case CombineRule::minimum:
      return min(a, b);
    case CombineRule::product:
      return a * b;
    case CombineRule::maximum:
      return max(a, b);
    default:
      return sqrt(a * b);
  }
}

}  // namespace sinew
