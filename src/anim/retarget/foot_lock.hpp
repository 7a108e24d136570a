#pragma once

#include "anim/retarget/body_match.hpp"
#include "anim/retarget/footfalls.hpp"
#include "anim/retarget/tread.hpp"

namespace sinew::retarget {

/// Changes the legs and the seat in `frames`, so that the target's soles stand still on its floor when the source's do.
void lock_feet(const BodyMatch& match, std::span<const Tread> treads, const Footfalls& footfalls,
               std::span<const float> times, std::span<BodyPose> frames);

}  // namespace sinew::retarget
