// The ragdolls' stages of a tick, for the skins that start_posing_skins() has left half posed. A skin that has no
// divider is passed over.
#pragma once

#include "sinew/character/ragdoll.hpp"

namespace sinew {

/// Before the world's step. It also destroys the ragdolls that have lost their skins.
void aim_ragdolls(World& world, std::span<Skin* const> skins, float dt);
/// After it: the ragdolls, and the controllers above them.
void pose_ragdolls(World& world, std::span<Skin* const> skins, float dt);

}  // namespace sinew
