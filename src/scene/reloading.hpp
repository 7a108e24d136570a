#pragma once

#include "scene/instance_state.hpp"
#include "sinew/asset/library.hpp"

namespace sinew {

/// Gives a reload's clips to each default controller that has those which they replace. One that they do not fit keeps
/// its own, and the first such error is returned.
Result<void> swap_reloaded_clips(const Landing& reload, Instances& instances);

}  // namespace sinew
