#pragma once

#include "sinew/geometry/shape.hpp"

namespace sinew {

/// Refuses NaN, a mirror, and a factor so small or large that its inverse would be of no use.
Result<void> check_scale(Vec3 scale);

}  // namespace sinew
