#pragma once

#include "anim/retarget/body_match.hpp"

namespace sinew::retarget {

/// A link for each joint of the target. Those of joints that are no part of the body have no source.
std::vector<Link> link_bodies(const Figure& source, const Figure& target);

}  // namespace sinew::retarget
