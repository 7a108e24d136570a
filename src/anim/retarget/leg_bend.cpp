// A leg that is nearly straight shortens by a centimetre only if its knee moves by six, so exact IK turns every tremor
// of its goal into a jerk. Here it is the change to the knee that is smoothed, and the ankle takes up the difference.
#include "anim/retarget/leg_bend.hpp"

namespace sinew::retarget {
namespace {

constexpr float knee_bias = radians(5);  // It makes a straight knee bend forwards.
constexpr float knee_ease_time = 0.05F;
constexpr int knee_ease_rounds = 6;

// A bend is the rotation vector from the line of the thigh to that of the shin, as if the thigh were in its stance.
struct Knee {
  Vec3 own_bend;
  float least_angle = 0, most_angle = 0;
};

class LegBender {
 public:
  LegBender(const Figure& figure, int side)
      : figure_(figure),
        side_(side),
        parts_(figure.body().sides[side]),
        thigh_(figure.bone(parts_.leg.upper, parts_.leg.lower)),
        shin_(figure.bone(parts_.leg.lower, parts_.leg.end)) {}

  void run(std::span<const FootGoal> goals, const Timeline& timeline, std::span<BodyPose> frames) {
    for (std::size_t frame = 0; frame < frames.size(); ++frame) solve(goals[frame], frames[frame]);
    for (int round = 0; round < knee_ease_rounds; ++round) {
      changes_ = smooth(changes_, timeline, knee_ease_time);
      keep_within_slack();
    }
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
      place(goals[frame], knees_[frame].own_bend + changes_[frame], frames[frame]);
    }
  }

 private:
  // The bend that puts the ankle this far from the hip.
  float angle_for(float span) const {
    const float sides = length_squared(thigh_) + length_squared(shin_);
    return acos(clamp((square(max(span, 0)) - sides) / max(2 * length(thigh_) * length(shin_), 1e-6F * sides), -1, 1));
  }

  Vec3 direction_of(Vec3 bend) const {
    return normalize(bend + normalize(cross(z_axis, thigh_)) * knee_bias, perpendicular(thigh_));
  }

  void solve(const FootGoal& goal, const BodyPose& pose) {
    const LegPose leg = place_leg(figure_, side_, pose);
    const Vec3 shin = rotate(inverse(pose.turns[parts_.leg.upper]), leg.ankle - leg.knee);
    const Vec3 own = normalize(cross(thigh_, shin)) * angle_between(thigh_, shin);
    const float wanted = distance(leg.hip, goal.ankle), span = min(wanted, reach_of(leg));
    knees_.push_back({own, angle_for(wanted + goal.slack), angle_for(span - goal.slack)});
    changes_.push_back(direction_of(own) * angle_for(span) - own);
  }

  // A knee that must bend more does so forwards, and one that is straightened stops at straight.
  void keep_within_slack() {
    for (std::size_t frame = 0; frame < knees_.size(); ++frame) {
      const auto& [own, least, most] = knees_[frame];
      const Vec3 forwards = direction_of(own);
      const Vec3 bend = own + changes_[frame], sideways = bend - forwards * dot(bend, forwards);
      const float least_forwards = sqrt(max(square(least) - length_squared(sideways), 0));
      const Vec3 kept = sideways + forwards * max(dot(bend, forwards), least_forwards);
      changes_[frame] = normalize(kept) * min(length(kept), most) - own;
    }
  }

  void place(const FootGoal& goal, Vec3 bend, BodyPose& pose) const {
    Quat& upper = pose.turns[parts_.leg.upper];
    Quat& lower = pose.turns[parts_.leg.lower];
    lower = rotation_between(rotate(lower, shin_), rotate(upper * from_rotation_vector(bend), thigh_)) * lower;
    const LegPose leg = place_leg(figure_, side_, pose);
    const Quat swing = rotation_between(leg.ankle - leg.hip, goal.ankle - leg.hip);
    upper = swing * upper;
    lower = swing * lower;
    pose.turns[parts_.leg.end] = goal.foot;
    if (parts_.toes >= 0) pose.turns[parts_.toes] = goal.toes;
  }

  const Figure& figure_;
  int side_;
  const HumanSide& parts_;
  Vec3 thigh_, shin_;  // In the stance.
  std::vector<Knee> knees_;
  std::vector<Vec3> changes_;  // To the knees' own bends.
};

}  // namespace

float reach_of(const LegPose& leg) {
  return max(distance(leg.hip, leg.ankle), 0.99F * (distance(leg.hip, leg.knee) + distance(leg.knee, leg.ankle)));
}

void bend_leg(const Figure& figure, int side, std::span<const FootGoal> goals, const Timeline& timeline,
              std::span<BodyPose> frames) {
  LegBender(figure, side).run(goals, timeline, frames);
}

}  // namespace sinew::retarget
