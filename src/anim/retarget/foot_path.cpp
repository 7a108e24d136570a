#include "anim/retarget/foot_path.hpp"

#include "anim/retarget/easing.hpp"

namespace sinew::retarget {
namespace {

constexpr float join_time = 0.2F;         // Seconds in which a foot joins or leaves its locked path.
constexpr float least_step_time = 0.15F;  // A foot that is free for less stays on that path, or it would jump.

// Lengths are in the source's leg lengths.
constexpr float near_floor = 0.08F, clear_of_floor = 0.3F;
// A foot that creeps farther than the first in the source is meant to. It lags less and less, up to the second.
constexpr float withheld_drift = 0.1F, followed_drift = 0.7F, lag_share = 0.3F;
constexpr float creep_speed = 0.01F;  // A second. Anything slower is noise.

// These are in the target's.
constexpr float planted_slack = 0.006F;
constexpr float most_extra_rise = 0.06F;

constexpr float most_withheld_twist = radians(20);

// A planted sole that tilts less than this is laid flat, and one that is rolling tilts that much less.
constexpr float flat_tilt = radians(10);
// Likewise for a tilt to the side, which is noise in motion capture until the foot lies on its edge.
constexpr float flat_roll = radians(25), lying_roll = radians(80);
constexpr float tilt_ease_time = 0.1F, lift_ease_time = 0.05F;
constexpr int lift_ease_rounds = 4;

Vec3 level(Vec3 v) { return {v.x, 0, v.z}; }

// From 1 for a foot that can be stood on to 0 for one that is upside down.
float uprightness(Quat foot) { return fade(angle_between(rotate(foot, y_axis), y_axis), radians(60), radians(100)); }

Quat turn_towards(Vec3 from, Vec3 to, float most_angle, float weight) {
  const AxisAngle whole = to_axis_angle(rotation_between(from, to));
  return to_quat(AxisAngle{whole.axis, min(whole.angle, most_angle) * weight});
}

Quat flatten(Quat turn, float weight) {
  const Vec3 across = rotate(turn, x_axis);
  const float standing = fade(angle_between(across, level(across)), flat_roll, lying_roll);
  turn = turn_towards(across, level(across), flat_roll, weight * standing) * turn;
  return turn_towards(rotate(turn, y_axis), y_axis, flat_tilt, weight * uprightness(turn)) * turn;
}

// Toes lie on the floor under a lifted heel, and go up with a foot that stands on its heel.
Quat lay_toes(Quat foot, Quat toes, float weight) {
  const float on_heel = clamp(rotate(foot, z_axis).y / sin(flat_tilt), 0, 1);
  const Quat laid = rotation_between(rotate(toes, y_axis), y_axis) * toes;
  return slerp(toes, slerp(laid, foot, on_heel), weight * uprightness(foot));
}

class FootPlanner {
 public:
  FootPlanner(const BodyMatch& match, int side, const Tread& tread, std::span<const FootFrame> source,
              const Timeline& timeline)
      : match_(match), side_(side), tread_(tread), source_(source), timeline_(timeline), shifts_(source.size()) {}

  std::vector<FootGoal> run(std::span<const BodyPose> frames) && {
    lay_flat(frames);
    const std::vector<FrameRun> contacts = find_stances(source_);
    stances_ = join_near(contacts, timeline_.times, least_step_time);
    hold_heading();
    for (const FrameRun stance : stances_) pin(stance);
    bridge(stances_, timeline_.times, join_time, shifts_);
    press_down(contacts);
    shift();
    return std::move(goals_);
  }

 private:
  Sole sole_at(std::size_t frame) const {
    return match_.target.sole(side_, goals_[frame].ankle, goals_[frame].foot, goals_[frame].toes);
  }

  float nearness_to_floor(std::size_t frame) const {
    return fade(abs(source_[frame].height) / match_.source.leg_length(), near_floor, clear_of_floor);
  }

  // A big boot that tilted as a small foot does would push its ankle up to the hip.
  Quat fit_tilt(std::size_t frame, Quat foot) const {
    const FootFrame& source = source_[frame];
    const float source_rise = source.ankle_y - min(source.sole[0].y, source.sole[1].y) - match_.source.ankle_height();
    const float allowed = max(source_rise, 0) * match_.scale + most_extra_rise * match_.target.leg_length();
    const float rise = -tread_.lowest(foot, foot) - match_.target.ankle_height();
    if (rise <= allowed) return foot;
    const Vec3 up = rotate(foot, y_axis);
    const float not_over = fade(angle_between(up, y_axis), radians(90), radians(150));
    return turn_towards(up, y_axis, pi, min(1 - allowed / rise, 0.6F) * nearness_to_floor(frame) * not_over) * foot;
  }

  void lay_flat(std::span<const BodyPose> frames) {
    const HumanSide& parts = match_.target.body().sides[side_];
    std::vector<float> weights(frames.size());
    for (std::size_t frame = 0; frame < frames.size(); ++frame) weights[frame] = source_[frame].is_planted() ? 1 : 0;
    weights = spread_peaks(weights, timeline_, join_time);
    std::vector<Vec3> changes;
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
      const Quat own = frames[frame].turns[parts.leg.end];
      changes.push_back(to_rotation_vector(fit_tilt(frame, flatten(own, weights[frame])) * inverse(own)));
    }
    changes = smooth(changes, timeline_, tilt_ease_time);
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
      const BodyPose& pose = frames[frame];
      const Quat change = from_rotation_vector(changes[frame]), foot = change * pose.turns[parts.leg.end];
      const Quat toes = parts.toes < 0 ? foot : change * pose.turns[parts.toes];
      goals_.push_back({place_leg(match_.target, side_, pose).ankle, foot, lay_toes(foot, toes, weights[frame])});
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
    bridge(stances_, timeline_.times, join_time, twists);
    for (std::size_t frame = 0; frame < goals_.size(); ++frame) {
      const Quat twist = from_rotation_vector(twists[frame]);
      goals_[frame].foot = twist * goals_[frame].foot;
      goals_[frame].toes = twist * goals_[frame].toes;
    }
  }

  // How the planted point has moved since the frame before. If both are, the foot pivots where the source's does.
  Vec3 slip(std::size_t frame, const Sole& before, const Sole& now) const {
    const auto stays = [&](int point) { return source_[frame - 1].planted[point] && source_[frame].planted[point]; };
    const bool heel = stays(0), ball = stays(1);
    if (!heel && !ball) return {};
    const Sole &was = source_[frame - 1].sole, &is = source_[frame].sole;
    const float still =
        square(creep_speed * match_.source.leg_length() * (timeline_.times[frame] - timeline_.times[frame - 1]));
    const float heel_moved = length_squared(level(is[0] - was[0])) + still;
    const float ball_moved = length_squared(level(is[1] - was[1])) + still;
    const float between = heel_moved > 0 ? heel_moved / (heel_moved + ball_moved) : 0;
    return level(lerp(now[0] - before[0], now[1] - before[1], heel == ball ? between : ball ? 1 : 0));
  }

  // How much of the source's drift since it landed the target follows. It comes back when the source's does.
  Vec3 followed(Vec3 drift) const {
    const float leg = match_.source.leg_length(), excess = max(length(drift) - withheld_drift * leg, 0);
    return normalize(drift) * (excess - lag_share * min(excess, followed_drift * leg)) * match_.scale;
  }

  // Cancels the slip during one stance.
  void pin(FrameRun stance) {
    Vec3 drift, slipped;
    for (std::size_t frame = stance.first + 1; frame < stance.end; ++frame) {
      drift += slip(frame, source_[frame - 1].sole, source_[frame].sole);
      slipped += slip(frame, sole_at(frame - 1), sole_at(frame));
      shifts_[frame] = followed(drift) - slipped;
    }
    centre(stance, shifts_);
  }

  // Cancels the height at which a planted foot hovers in the source.
  void press_down(std::span<const FrameRun> contacts) {
    std::vector<Vec3> presses(shifts_.size());
    for (std::size_t frame = 0; frame < presses.size(); ++frame) {
      if (source_[frame].is_planted()) presses[frame].y = -source_[frame].height * match_.scale;
    }
    bridge(contacts, timeline_.times, join_time, presses);
    for (std::size_t frame = 0; frame < presses.size(); ++frame) shifts_[frame] += presses[frame];
  }

  // Near the floor a sole is as high as the source's, to scale. That also grounds a clip which walks on the spot.
  void shift() {
    std::vector<Vec3> lifts;
    for (std::size_t frame = 0; frame < goals_.size(); ++frame) {
      FootGoal& goal = goals_[frame];
      const float height = goal.ankle.y + tread_.lowest(goal.foot, goal.toes) - match_.target.floor();
      const float wanted = max(source_[frame].height * match_.scale + shifts_[frame].y, 0);
      lifts.push_back(y_axis * ((wanted - height) * nearness_to_floor(frame)));
      goal.slack = planted_slack * match_.target.leg_length() + wanted / 2;
    }
    std::vector<Vec3> eased = lifts;
    for (int round = 0; round < lift_ease_rounds; ++round) {
      eased = smooth(eased, timeline_, lift_ease_time);
      for (std::size_t frame = 0; frame < goals_.size(); ++frame) {
        const float slack = goals_[frame].slack;
        eased[frame].y = clamp(eased[frame].y, lifts[frame].y - slack, lifts[frame].y + slack);
      }
    }
    for (std::size_t frame = 0; frame < goals_.size(); ++frame)
      goals_[frame].ankle += level(shifts_[frame]) + eased[frame];
  }

  const BodyMatch& match_;
  int side_;
  const Tread& tread_;
  std::span<const FootFrame> source_;
  Timeline timeline_;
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
                                     std::span<const FootFrame> source, const Timeline& timeline,
                                     std::span<const BodyPose> frames) {
  return FootPlanner(match, side, tread, source, timeline).run(frames);
}

}  // namespace sinew::retarget
