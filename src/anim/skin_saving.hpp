// A skin in a scene's snapshot, apart from its controllers and events. What has been checked, or was written in this
// process, can be read without failing.
#pragma once

#include "anim/skin_state.hpp"

namespace sinew {

/// Its pace, its root motion and the two poses that it is shown between. The skin keeps its previous pose.
void write_skin_motion(const SkinState& skin, ByteWriter& writer);
bool check_skin_motion(std::span<const std::byte> bytes, const Skeleton& skeleton);
/// Clears its events. Its matrices are built for `fraction` when someone first asks: most rollbacks step again first.
void read_skin_motion(std::span<const std::byte> bytes, SkinState& skin, float fraction);

/// All of a layer but its order and its controller.
void write_layer_settings(const Layer& layer, const Skeleton& skeleton, ByteWriter& writer);
bool check_layer_settings(std::span<const std::byte> bytes, const Skeleton& skeleton);
void read_layer_settings(std::span<const std::byte> bytes, SkinState& skin, Layer& layer);

}  // namespace sinew
