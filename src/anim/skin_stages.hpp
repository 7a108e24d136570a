// update_skins() in two halves, for a frame that poses on fixed ticks and displays between them.
#pragma once

#include <span>

#include "sinew/anim/skin.hpp"

namespace sinew {

/// Makes the skin keep the pose before its latest, which display_skins() needs.
void keep_previous_pose(Skin& skin);

/// Runs the controllers, and leaves the matrices alone. `dt` must be finite and not negative.
void pose_skins(std::span<Skin* const> skins, float dt, JobSystem* jobs);

/// Builds the matrices for the moment `fraction` of the way from each skin's previous pose to its latest. A skin that
/// has been posed only once shows that pose. Nothing here feeds back into later poses.
void display_skins(std::span<Skin* const> skins, float fraction, JobSystem* jobs);

/// The pose that the skin's matrices were last built from, for its morph weights.
const Pose& displayed_pose(const Skin& skin);

}  // namespace sinew
