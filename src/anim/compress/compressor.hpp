#pragma once

#include "anim/clip_format.hpp"

namespace sinew {

/// `def` must have passed check_clip_def(), and the caller holds a StandardFloatMode.
ClipData compress_clip(const ClipDef& def);

}  // namespace sinew
