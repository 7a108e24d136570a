// update_skins() in two halves, for a frame that poses on fixed ticks and displays between them.
#pragma once

#include <span>

#include "sinew/anim/skin.hpp"

namespace sinew {

/// Makes the skin keep the pose before its latest, which display_skins() needs.
void keep_previous_pose(Skin& skin);

/// Runs the controllers, and leaves the matrices alone. `dt` must be finite and not negative.
void pose_skins(std::span<Skin* const> skins, float dt, JobSystem* jobs);

// A skin can be divided by one controller, a ragdoll, which writes what physics has made of the pose below it. Such a
// skin is posed in two halves, and in every update, whatever its interval.

/// What that controller's batch_update() returns, and what it is known by.
void update_dividers(std::span<const ControllerTask> tasks, float dt);
/// Null if the skin has none.
const std::shared_ptr<Controller>* find_divider(const Skin& skin);

/// Like pose_skins(), but leaves each divided skin half posed.
void start_posing_skins(std::span<Skin* const> skins, float dt, JobSystem* jobs);
// These two are for a divided skin, after that. Callers hold a StandardFloatMode. One that was idle then, and is no
// longer, catches up.
/// The pose below the divider, or null if the skin is idle.
const Pose* half_pose(Skin& skin, float dt);
/// Runs the divider and the controllers above it.
void finish_posing(Skin& skin, float dt);

/// Builds the matrices for the moment `fraction` of the way from each skin's previous pose to its latest. A skin that
/// has been posed only once shows that pose. Nothing here feeds back into later poses.
void display_skins(std::span<Skin* const> skins, float fraction, JobSystem* jobs);

/// The pose that the skin's matrices were last built from, for its morph weights.
const Pose& displayed_pose(const Skin& skin);

}  // namespace sinew
