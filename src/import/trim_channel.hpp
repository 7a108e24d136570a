#pragma once

#include "sinew/anim/clip.hpp"

namespace sinew {

/// Replaces a channel's keys before time zero by one key at zero, leaving the curve from there on as it was.
/// The channel must be well formed, with its first key before zero.
void trim_to_time_zero(ChannelDef& channel);

}  // namespace sinew
