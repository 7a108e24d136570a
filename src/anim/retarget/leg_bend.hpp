#pragma once

#include "anim/retarget/foot_path.hpp"

namespace sinew::retarget {

/// The farthest from its hip that the ankle is ever put. A knee snaps as its leg comes straight, so none is made quite
/// straight unless it was already.
float reach_of(const LegPose& leg);

/// Turns one leg in each of the frames, so that its foot meets the goal to within that goal's slack.
void bend_leg(const Figure& figure, int side, std::span<const FootGoal> goals, const Timeline& timeline,
              std::span<BodyPose> frames);

}  // namespace sinew::retarget
