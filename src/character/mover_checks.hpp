#pragma once

#include "sinew/character/mover.hpp"

namespace sinew {

/// In m/s. Sums of a few such speeds are still within what a body may have.
inline constexpr float max_mover_speed = 1e5F;

Result<void> check(const MoverDef& def);
/// For a hash.
Mover without_user_values(Mover mover);

}  // namespace sinew
