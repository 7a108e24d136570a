#pragma once

#include "sinew/math/scalar.hpp"

namespace sinew {

/// Exporters write values like 1e-21 for a rotation's zeros. Their products are denormal, which costs x86 a hundred
/// times a normal multiplication in every frame, so they are zeroed on the way in.
inline float without_noise(float component) { return abs(component) < 0x1p-30F ? 0 : component; }

}  // namespace sinew
