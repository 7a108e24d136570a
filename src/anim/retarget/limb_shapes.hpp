#pragma once

#include "sinew/anim/humanoid.hpp"

namespace sinew::retarget {

/// Fills in the limbs of which nothing is known, from the shape of an upright figure: legs reach lowest,
/// and arms farthest to each side. `positions` are the joints' in model space.
void find_limbs_by_shape(const Skeleton& skeleton, std::span<const Vec3> positions, Humanoid& body);

}  // namespace sinew::retarget
