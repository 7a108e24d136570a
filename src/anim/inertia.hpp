// Inertialisation: a new clip takes over at once, and the gap to the old motion dies away (Bollo, "Inertialization:
// High-Performance Animation Transitions in Gears of War", 2018). Callers hold a StandardFloatMode.
#pragma once

#include <span>

#include "anim/fade_clock.hpp"
#include "sinew/anim/pose.hpp"

namespace sinew {

/// The gap in one translation, rotation (as a rotation vector), scale or morph weight (as x), at the transition.
struct PoseGap {
  Vec3 offset;
  Vec3 velocity;
};

std::size_t gap_count(const Pose& pose);

void measure_gaps(const Pose& old_pose, const Pose& new_pose, std::span<PoseGap> gaps);
/// From the same two motions `seconds` later.
void measure_gap_velocities(const Pose& old_pose, const Pose& new_pose, float seconds, std::span<PoseGap> gaps);

/// Adds what is left of the gaps to the new motion's pose. A joint without any keeps its bits.
void add_gaps(std::span<const PoseGap> gaps, FadeClock clock, Pose& pose);

}  // namespace sinew
