// The sizes and speeds that the simulation is built around, in SI units.
#pragma once

namespace sinew {

inline constexpr float max_coordinate = 1e9F;
inline constexpr float max_speed = 1e6F;

/// Shapes get a contact when they come this near, so that it is ready before they touch.
inline constexpr float contact_margin = 0.02F;
/// The margin grows by as much as the gap could close in one step, up to this. A contact is a plane, and one made from
/// further off would stop bodies that were going to miss.
inline constexpr float max_travel = 0.25F;

/// The fastest that overlapping bodies are pushed apart.
inline constexpr float max_push_speed = 1;
/// Projection leaves this much overlap, so that resting bodies keep touching, and removes the rest at up to this speed.
inline constexpr float projection_slop = 0.0005F;
inline constexpr float max_projection_speed = 4;
/// The most that projection turns a body in one step, in radians.
inline constexpr float max_projection_turn = 0.05F;
/// The fastest that the two halves of a joint are pulled together.
inline constexpr float max_pull_speed = 10;
/// The fastest that an angle is steered back within its limits, in rad/s.
inline constexpr float max_return_spin = 3;
/// Slower impacts do not bounce, so that resting bodies are still.
inline constexpr float min_bounce_speed = 0.25F;

}  // namespace sinew
