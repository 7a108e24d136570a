#pragma once

#include "sinew/import/anim_file.hpp"

namespace sinew::anim_format {

/// All that drives one property of one joint or morph, from a file that has passed check().
struct ChannelDrivers {
  const AnimTrack* track = nullptr;  ///< Null, or with keys.
  std::vector<const AnimMotion*> motions;
  Transform rest;
};

/// The channel's target is left for the caller to set.
Result<ChannelDef> bake_channel(ChannelProperty property, const ChannelDrivers& drivers, float frame_rate);

}  // namespace sinew::anim_format
