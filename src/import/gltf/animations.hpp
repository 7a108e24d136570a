#pragma once

#include <optional>

#include "import/gltf/rig.hpp"

namespace sinew::gltf {

/// What a channel animates, if it is something that clips hold.
std::optional<ChannelProperty> property_of(const tinygltf::AnimationChannel& channel);

/// One name for each animation: its own where it has one that is not taken.
std::vector<std::string> make_clip_names(const tinygltf::Model& model);

/// The curves of one animation, with the default compression.
Result<ClipDef> import_clip(const Source& source, const Rig& rig, int index, const std::string& name);

}  // namespace sinew::gltf
