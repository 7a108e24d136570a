#pragma once

#include "sinew/anim/clip_set.hpp"

namespace sinew {

/// What sample() would write over the rest pose for one joint of the driven skeleton, to within rounding, without
/// decoding the others. The caller holds a StandardFloatMode.
Transform sample_joint(const BoundClip& clip, int joint, float time);

}  // namespace sinew
