#pragma once

#include <limits>

#include "sinew/geometry/aabb.hpp"

namespace sinew {

inline constexpr float max_float = std::numeric_limits<float>::max();
/// Overlaps no box, and merging with it changes none.
inline constexpr Aabb no_bounds{{max_float, max_float, max_float}, {-max_float, -max_float, -max_float}};

}  // namespace sinew
