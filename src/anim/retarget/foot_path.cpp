#include "anim/retarget/foot_path.hpp"

#include "anim/retarget/easing.hpp"

namespace sinew::retarget {
namespace {

constexpr float join_time = 0.2F;         // Seconds in which a foot joins or leaves its locked path.
constexpr float least_step_time = 0.15F;  // A foot that is free for less stays on that path, or it would jump.

// Lengths are in the source's leg lengths.
constexpr float near_floor = 0.08F, clear_of_floor = 0.3F;
constexpr float most_withheld_drift = 0.1F;  // A foot that creeps farther than this in the source is meant to.
constexpr float creep_speed = 0.01F;         // A second. Anything slower is noise.

constexpr float most_withheld_twist = radians(20);

// A planted sole that tilts less than the first is laid flat; one that tilts more than the second is rolling.
constexpr float flat_tilt = radians(10), rolling_tilt = radians(30);
// Likewise for a tilt to the side, which is noise in motion capture until the foot lies on its edge.
constexpr float flat_roll = radians(25), lying_roll = radians(50);

Vec3 level(Vec3 v) { return {v.x, 0, v.z}; }

Quat flatten(Quat turn, float weight) {
  const Vec3 across = rotate(turn, x_axis);
  const float unrolled = weight * fade(angle_between(across, level(across)), flat_roll, lying_roll);
  turn = slerp({}, rotation_between(across, level(across)), unrolled) * turn;
  const Vec3 up = rotate(turn, y_axis);
  const float share = weight * fade(angle_between(up, y_axis), flat_tilt, rolling_tilt);
  return slerp({}, rotation_between(up, y_axis), share) * turn;
}

class FootPlanner {
 public:
  FootPlanner(const BodyMatch& match, int side, const Tread& tread, std::span<const FootFrame> source,
              std::span<const float> times)
      : match_(match), side_(side), tread_(tread), source_(source), times_(times), shifts_(source.size()) {}

  std::vector<FootGoal> run(std::span<const BodyPose> frames) && {
    lay_flat(frames);
    const std::vector<FrameRun> contacts = find_stances(source_);
    stances_ = join_near(contacts, times_, least_step_time);
    hold_heading();
    for (const FrameRun stance : stances_) pin(stance);
    bridge(stances_, times_, join_time, shifts_);
    press_down(contacts);
    for (std::size_t frame = 0; frame < goals_.size(); ++frame) shift(frame);
    return std::move(goals_);
  }

 private:
  Sole sole_at(std::size_t frame) const {
    return match_.target.sole(side_, goals_[frame].ankle, goals_[frame].foot, goals_[frame].toes);
  }

  void lay_flat(std::span<const BodyPose> frames) {
    std::vector<float> weights(frames.size());
    for (std::size_t frame = 0; frame < frames.size(); ++frame) weights[frame] = source_[frame].is_planted() ? 1 : 0;
    weights = spread_peaks(weights, times_, join_time / 2);
    const HumanSide& parts = match_.target.body().sides[side_];
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
      const BodyPose& pose = frames[frame];
      const Quat foot = flatten(pose.turns[parts.leg.end], weights[frame]);
      const Quat toes = parts.toes < 0 ? foot : pose.turns[parts.toes];
      // Toes lie on the floor under a lifted heel, and go up with the foot when that stands on its heel.
      const float on_heel = clamp(rotate(foot, z_axis).y / sin(flat_tilt), 0, 1);
      const Quat laid = rotation_between(rotate(toes, y_axis), y_axis) * toes;
      const float lying = fade(angle_between(rotate(foot, y_axis), y_axis), radians(60), radians(100));
      goals_.push_back({place_leg(match_.target, side_, pose).ankle, foot,
                        slerp(toes, slerp(laid, foot, on_heel), weights[frame] * lying)});
    }
  }

  // A foot cannot turn while its heel and its ball both stand still.
  void hold_heading() {
    const auto heading = [&](std::size_t frame) { return level(rotate(goals_[frame].foot, z_axis)); };
    std::vector<Vec3> twists(goals_.size());
    for (const FrameRun stance : stances_) {
      for (std::size_t frame = stance.first + 1; frame < stance.end; ++frame) {
        const Vec3 before = heading(frame - 1), now = heading(frame);
        const bool flat = source_[frame].planted[0] && source_[frame].planted[1];
        const float turned = flat ? atan2(cross(before, now).y, dot(before, now)) : 0;
        twists[frame].y = clamp(twists[frame - 1].y - turned, -most_withheld_twist, most_withheld_twist);
      }
      centre(stance, twists);
    }
    bridge(stances_, times_, join_time, twists);
    for (std::size_t frame = 0; frame < goals_.size(); ++frame) {
      const Quat twist = from_rotation_vector(twists[frame]);
      goals_[frame].foot = twist * goals_[frame].foot;
      goals_[frame].toes = twist * goals_[frame].toes;
    }
  }

  // How the planted point has moved since the frame before. If both are, the foot pivots where the source's does.
  Vec3 slip(std::size_t frame, const Sole& before, const Sole& now) const {
    const auto [heel, ball] = source_[frame].planted;
    if (!heel && !ball) return {};
    const Sole &was = source_[frame - 1].sole, &is = source_[frame].sole;
    const float still = square(creep_speed * match_.source.leg_length() * (times_[frame] - times_[frame - 1]));
    const float heel_moved = length_squared(level(is[0] - was[0])) + still;
    const float ball_moved = length_squared(level(is[1] - was[1])) + still;
    const float between = heel_moved > 0 ? heel_moved / (heel_moved + ball_moved) : 0;
    return level(lerp(now[0] - before[0], now[1] - before[1], heel == ball ? between : ball ? 1 : 0));
  }

  // Cancels the slip during one stance.
  void pin(FrameRun stance) {
    const float most_drift = most_withheld_drift * match_.source.leg_length();
    Vec3 drift;
    for (std::size_t frame = stance.first + 1; frame < stance.end; ++frame) {
      drift += slip(frame, source_[frame - 1].sole, source_[frame].sole);
      const Vec3 excess = normalize(drift) * max(length(drift) - most_drift, 0);
      drift -= excess;
      shifts_[frame] = shifts_[frame - 1] - slip(frame, sole_at(frame - 1), sole_at(frame)) + excess * match_.scale;
    }
    centre(stance, shifts_);
  }

  // Cancels the height at which a planted foot hovers in the source.
  void press_down(std::span<const FrameRun> contacts) {
    std::vector<Vec3> presses(shifts_.size());
    for (std::size_t frame = 0; frame < presses.size(); ++frame) {
      if (source_[frame].is_planted()) presses[frame].y = -source_[frame].height * match_.scale;
    }
    bridge(contacts, times_, join_time, presses);
    for (std::size_t frame = 0; frame < presses.size(); ++frame) shifts_[frame] += presses[frame];
  }

  // Near the floor a sole is as high as the source's, to scale. That also grounds a clip which walks on the spot.
  void shift(std::size_t frame) {
    const FootGoal& goal = goals_[frame];
    const float height = goal.ankle.y + tread_.lowest(goal.foot, goal.toes) - match_.target.floor();
    const float wanted = max(source_[frame].height * match_.scale + shifts_[frame].y, 0);
    const float weight = fade(abs(source_[frame].height) / match_.source.leg_length(), near_floor, clear_of_floor);
    goals_[frame].ankle += level(shifts_[frame]) + y_axis * ((wanted - height) * weight);
  }

  const BodyMatch& match_;
  int side_;
  const Tread& tread_;
  std::span<const FootFrame> source_;
  std::span<const float> times_;
  std::vector<FootGoal> goals_;
  std::vector<Vec3> shifts_;
  std::vector<FrameRun> stances_;
};

}  // namespace

LegPose place_leg(const Figure& figure, int side, const BodyPose& pose) {
  const HumanLimb& leg = figure.body().sides[side].leg;
  const Vec3 hip = pose.seat + rotate(pose.turns[figure.body().hips], figure.at(leg.upper) - figure.seat());
  const Vec3 knee = hip + rotate(pose.turns[leg.upper], figure.bone(leg.upper, leg.lower));
  return {hip, knee, knee + rotate(pose.turns[leg.lower], figure.bone(leg.lower, leg.end))};
}

std::vector<FootGoal> plan_foot_path(const BodyMatch& match, int side, const Tread& tread,
                                     std::span<const FootFrame> source, std::span<const float> times,
                                     std::span<const BodyPose> frames) {
  return FootPlanner(match, side, tread, source, times).run(frames);
}

}  // namespace sinew::retarget
