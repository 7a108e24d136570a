// Where a locked foot should be at each frame.
#pragma once

#include "anim/retarget/body_match.hpp"
#include "anim/retarget/footfalls.hpp"
#include "anim/retarget/tread.hpp"

namespace sinew::retarget {

struct LegPose {
  Vec3 hip, knee, ankle;
};

LegPose place_leg(const Figure& figure, int side, const BodyPose& pose);

struct FootGoal {
  Vec3 ankle;
  Quat foot, toes;  ///< Turns from the stance.
  float slack = 0;  ///< How much nearer to the hip the ankle may be, or farther from it.
};

std::vector<FootGoal> plan_foot_path(const BodyMatch& match, int side, const Tread& tread,
                                     std::span<const FootFrame> source, const Timeline& timeline,
                                     std::span<const BodyPose> frames);

}  // namespace sinew::retarget
