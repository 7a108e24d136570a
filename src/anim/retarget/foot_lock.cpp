// The stages are those of Kovar, Schreiner and Gleicher, "Footskate cleanup for motion capture editing" (2002): place
// the ankles, move the hips so that they can be reached, bend the legs, and ease each change in and out. Unlike theirs,
// these legs never stretch.
#include "anim/retarget/foot_lock.hpp"

#include "anim/retarget/easing.hpp"
#include "anim/retarget/foot_path.hpp"

namespace sinew::retarget {
namespace {

constexpr float hip_ease_time = 0.12F;
constexpr float most_hip_drop = 0.25F;  // In leg lengths.
constexpr float touching = 0.02F;       // Likewise: the height of a foot that walks on the spot.
constexpr float knee_bias = 0.02F;      // Likewise. It makes a straight knee bend forwards.

// A knee snaps as its leg comes straight, so none is made straighter than this unless it was already.
float reach_of(const LegPose& leg) {
  return max(distance(leg.hip, leg.ankle), 0.99F * (distance(leg.hip, leg.knee) + distance(leg.knee, leg.ankle)));
}

// How far the hips must sink for the leg to reach a planted foot.
float drop_to_reach(const Figure& figure, int side, const BodyPose& pose, Vec3 ankle) {
  const LegPose leg = place_leg(figure, side, pose);
  const Vec3 span = leg.hip - ankle;
  const float height = sqrt(max(square(reach_of(leg)) - square(span.x) - square(span.z), 0));
  return clamp(span.y - height, 0, most_hip_drop * figure.leg_length());
}

void bend_leg(const Figure& figure, int side, const FootGoal& goal, BodyPose& pose) {
  const HumanSide& parts = figure.body().sides[side];
  const auto [hip, knee, ankle] = place_leg(figure, side, pose);
  const float thigh = distance(hip, knee), shin = distance(knee, ankle);
  const Vec3 old_axis = normalize(ankle - hip, -y_axis), axis = normalize(goal.ankle - hip, old_axis);
  const float span = clamp(distance(hip, goal.ankle), abs(thigh - shin) + 1e-4F * thigh, reach_of({hip, knee, ankle}));

  Quat& upper = pose.turns[parts.leg.upper];
  Quat& lower = pose.turns[parts.leg.lower];
  const Quat swing = rotation_between(old_axis, axis);
  const Vec3 hint = rotate(swing, knee - hip + rotate(upper, z_axis) * (knee_bias * figure.leg_length()));
  const Vec3 outward = normalize(hint - axis * dot(hint, axis), perpendicular(axis));
  const float along = (square(thigh) - square(shin) + square(span)) / (2 * span);
  const Vec3 new_thigh = axis * along + outward * sqrt(max(square(thigh) - square(along), 0));

  upper = rotation_between(rotate(swing, knee - hip), new_thigh) * swing * upper;
  lower = rotation_between(rotate(swing, ankle - knee), axis * span - new_thigh) * swing * lower;
  pose.turns[parts.leg.end] = goal.foot;
  if (parts.toes >= 0) pose.turns[parts.toes] = goal.toes;
}

}  // namespace

void lock_feet(const BodyMatch& match, std::span<const Tread> treads, const Footfalls& footfalls,
               std::span<const float> times, std::span<BodyPose> frames) {
  std::array<std::vector<FootGoal>, 2> goals;
  std::vector<float> drops(frames.size());
  for (int side = 0; side < 2; ++side) {
    goals[side] = plan_foot_path(match, side, treads[side], footfalls.feet[side], times, frames);
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
      const FootFrame& source = footfalls.feet[side][frame];
      if (!source.is_planted() && abs(source.height) > touching * match.source.leg_length()) continue;
      drops[frame] = max(drops[frame], drop_to_reach(match.target, side, frames[frame], goals[side][frame].ankle));
    }
  }
  drops = spread_peaks(drops, times, hip_ease_time);
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    frames[frame].seat.y -= drops[frame];
    for (int side = 0; side < 2; ++side) bend_leg(match.target, side, goals[side][frame], frames[frame]);
  }
}

}  // namespace sinew::retarget
