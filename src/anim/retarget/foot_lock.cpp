// The stages are those of Kovar, Schreiner and Gleicher, "Footskate cleanup for motion capture editing" (2002): place
// the ankles, move the hips so that they can be reached, bend the legs, and ease each change in and out. Unlike theirs,
// these legs never stretch.
#include "anim/retarget/foot_lock.hpp"

#include "anim/retarget/easing.hpp"
#include "anim/retarget/leg_bend.hpp"

namespace sinew::retarget {
namespace {

constexpr float hip_ease_time = 0.12F;
constexpr float most_hip_drop = 0.25F;  // In leg lengths.
constexpr float touching = 0.02F;       // Likewise: the height of a foot that walks on the spot.
constexpr float loop_gap = 0.01F;       // Likewise.

// Wherever they have travelled.
bool legs_agree(const Figure& figure, const BodyPose& first, const BodyPose& last) {
  const Vec3 travel = (last.seat - first.seat) * Vec3{1, 0, 1};
  float gap = 0;
  for (int side = 0; side < 2; ++side) {
    const LegPose from = place_leg(figure, side, first), to = place_leg(figure, side, last);
    gap = max(gap, max(distance(from.knee + travel, to.knee), distance(from.ankle + travel, to.ankle)));
  }
  return gap < loop_gap * figure.leg_length();
}

// How far the hips must sink for the leg to reach a planted foot.
float drop_to_reach(const Figure& figure, int side, const BodyPose& pose, Vec3 ankle) {
  const LegPose leg = place_leg(figure, side, pose);
  const Vec3 span = leg.hip - ankle;
  const float height = sqrt(max(square(reach_of(leg)) - square(span.x) - square(span.z), 0));
  return clamp(span.y - height, 0, most_hip_drop * figure.leg_length());
}

}  // namespace

void lock_feet(const BodyMatch& match, std::span<const Tread> treads, const Footfalls& footfalls,
               std::span<const float> times, std::span<BodyPose> frames) {
  const Timeline timeline{times, legs_agree(match.target, frames.front(), frames.back())};
  std::array<std::vector<FootGoal>, 2> goals;
  std::vector<float> drops(frames.size());
  for (int side = 0; side < 2; ++side) {
    goals[side] = plan_foot_path(match, side, treads[side], footfalls.feet[side], timeline, frames);
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
      const FootFrame& source = footfalls.feet[side][frame];
      if (!source.is_planted() && abs(source.height) > touching * match.source.leg_length()) continue;
      drops[frame] = max(drops[frame], drop_to_reach(match.target, side, frames[frame], goals[side][frame].ankle));
    }
  }
  drops = spread_peaks(drops, timeline, hip_ease_time);
  for (std::size_t frame = 0; frame < frames.size(); ++frame) frames[frame].seat.y -= drops[frame];
  for (int side = 0; side < 2; ++side) bend_leg(match.target, side, goals[side], timeline, frames);
}

}  // namespace sinew::retarget
