// Two-bone IK in three turns: the knee bends until the limb is as long as the target is far, the limb swings onto the
// target, and it rolls about that line towards the pole.
#include "anim/ik/limb.hpp"

#include "anim/ik/rig_checks.hpp"
#include "core/errors.hpp"

namespace sinew::ik {
namespace {

// Folded flat, a limb of equal bones would point nowhere.
constexpr float tightest_bend = pi - 0.01F;
// The sine of a bend too slight to say which way the joint is meant to go.
constexpr float slight_bend = 0.05F;

// The two bones in the space of the middle joint's parent, where the lower one turns rigidly.
struct Bones {
  Vec3 upper, lower;

  // Its length is the sine of the bend.
  Vec3 bend_axis() const { return cross(normalize(upper), normalize(lower)); }
};

// In the space of the middle joint.
Vec3 end_in(const Skeleton& skeleton, const Pose& pose, const Limb& limb) {
  if (!limb.end_is_loose) return translation_of(matrix_between(skeleton, pose, limb.end, limb.middle));
  return transform_point(inverse(matrix_between(skeleton, pose, limb.middle, model_space)),
                         translation_of(matrix_between(skeleton, pose, limb.end, model_space)));
}

Bones bones_in(const Skeleton& skeleton, const Pose& pose, const Limb& limb) {
  const Transform middle = pose.joint(limb.middle);
  const Mat3x4 into_upper = matrix_between(skeleton, pose, skeleton.parents()[limb.middle], limb.upper);
  return {middle.translation - translation_of(inverse(into_upper)),
          transform_direction(middle, end_in(skeleton, pose, limb))};
}

// For a straight limb: the way that it is bent in the bind pose, or else knee to the pole, or else knee to the front.
Vec3 likely_axis(const Figure& figure, const Limb& limb, const IkGoal& goal, Vec3 along) {
  const Vec3 bound = across(bones_in(figure.skeleton(), figure.skeleton().bind_pose(), limb).bend_axis(), along);
  if (length(bound) > slight_bend) return normalize(bound);

  const Mat3x4 inward = figure.into_parent(limb.middle).value_or(Mat3x4{});
  const Vec3 front = normalize(cross(transform_direction(inward, z_axis), along));
  const Vec3 unguided = normalize(across(front, along), perpendicular(along));
  if (!goal.pole) return unguided;
  const Vec3 pole = transform_point(inward, *goal.pole) - figure.local(limb.middle).translation;
  return normalize(lerp(unguided, normalize(cross(pole, along)), clearance(pole, along)), unguided);
}

Vec3 choose_axis(const Figure& figure, const Limb& limb, const IkGoal& goal, const Bones& bones) {
  if (limb.hinge_axis != Vec3{}) return rotate(figure.local(limb.middle).rotation, limb.hinge_axis);
  const Vec3 posed = bones.bend_axis();
  const float doubt = slight_bend - length(posed);
  if (doubt <= 0) return normalize(posed);
  const Vec3 likely = likely_axis(figure, limb, goal, normalize(bones.upper));
  return normalize(posed + likely * doubt, likely);
}

// Where the end of the limb goes as the middle joint bends from straight, at an angle of 0.
class Hinge {
 public:
  Hinge(const Bones& bones, Vec3 axis, const Mat3& outward)
      : outward_(outward), center_(bones.upper + axis * dot(bones.lower, axis)) {
    straight_ = normalize(across(bones.upper, axis), perpendicular(axis)) * length(across(bones.lower, axis));
    bent_ = cross(axis, straight_);
    posed_angle_ = atan2(dot(bones.lower, bent_), dot(bones.lower, straight_));
  }

  float posed_angle() const { return posed_angle_; }

  // From the upper joint to the end, in the space of the bones.
  Vec3 span(float angle) const {
    const SinCos turn = sin_cos(angle);
    return center_ + straight_ * turn.cos + bent_ * turn.sin;
  }

  // `distance` is in the space of the upper joint's parent.
  float angle_for(float distance, float softness) const {
    const Vec3 center = outward_ * center_, straight = outward_ * straight_, bent = outward_ * bent_;
    const float noise = 1e-5F * (length_squared(center) + length_squared(straight));
    const bool is_round = abs(length_squared(straight) - length_squared(bent)) <= noise &&
                          abs(dot(straight, bent)) <= noise && abs(dot(center, bent)) <= noise &&
                          dot(center, straight) > noise;
    if (!is_round) return search(distance, softness);
    const float wanted = soften(distance, length(center + straight), softness);
    const float cosine =
        (square(wanted) - length_squared(center) - length_squared(straight)) / (2 * dot(center, straight));
    return min(acos(cosine), tightest_bend);
  }

 private:
  static constexpr int search_steps = 24;

  // Follows `distance` at first, and then nears `reach` without a kink.
  static float soften(float distance, float reach, float softness) {
    const float zone = reach * softness, excess = min(distance, 1e6F * reach) - (reach - zone);
    return excess > 0 ? reach - zone + zone * (excess / (excess + zone)) : min(distance, reach);
  }

  float distance_at(float angle) const { return length(outward_ * span(angle)); }

  // The angle from `low` to `high` at which `sign` times the distance is greatest.
  float extreme(float low, float high, float sign) const {
    for (int step = 0; step < search_steps; ++step) {
      const float left = lerp(low, high, 0.4F), right = lerp(low, high, 0.6F);
      if (sign * distance_at(left) >= sign * distance_at(right)) {
        high = right;
      } else {
        low = left;
      }
    }
    return low;
  }

  // Uneven scale inside the limb makes the end's path an ellipse, where the law of cosines does not hold and the
  // limb is longest a little to one side of straight.
  float search(float distance, float softness) const {
    float longest = extreme(-pi / 2, pi / 2, 1), shortest = extreme(pi / 2, tightest_bend, -1);
    const float wanted = soften(distance, distance_at(longest), softness);
    for (int step = 0; step < search_steps; ++step) {
      const float halfway = (longest + shortest) / 2;
      (distance_at(halfway) > wanted ? longest : shortest) = halfway;
    }
    return longest;
  }

  Mat3 outward_;
  Vec3 center_, straight_, bent_;
  float posed_angle_;
};

}  // namespace

Result<Limb> find_limb(const Skeleton& skeleton, const LimbDef& def) {
  if (!is_finite(def.hinge_axis)) return make_error(ErrorCode::invalid_argument, "a limb's hinge_axis must be finite");
  Limb limb{.hinge_axis = normalize(def.hinge_axis)};
  SINEW_ASSIGN(limb.upper, joint_below(skeleton, def.upper, model_space));
  SINEW_ASSIGN(limb.middle, joint_below(skeleton, def.middle, limb.upper));
  SINEW_ASSIGN(limb.end, joint_below(skeleton, def.end, model_space));
  const Result<void> attached = check_below(skeleton, limb.end, limb.middle);
  if (attached) return limb;
  if (limb.end == limb.middle || check_below(skeleton, limb.middle, limb.end)) return attached.error();
  if (!def.end_is_loose) {
    return make_error(attached.error().code, attached.error().message, ". Set end_is_loose if the rig is built so.");
  }
  limb.end_is_loose = true;
  return limb;
}

void solve_limb(Figure& figure, const Limb& limb, const IkGoal& goal, float& roll) {
  const std::optional<Mat3x4> inward = figure.into_parent(limb.upper);
  if (!inward) return;
  const Vec3 hip = figure.local(limb.upper).translation;
  const Vec3 target = transform_point(*inward, goal.target) - hip;
  const Mat3 outward = to_mat3(figure.matrix(figure.parent(limb.middle), figure.parent(limb.upper)));

  const Bones bones = bones_in(figure.skeleton(), figure.pose(), limb);
  const Vec3 loose_end = limb.end_is_loose ? end_in(figure.skeleton(), figure.pose(), limb) : Vec3{};
  const Vec3 axis = choose_axis(figure, limb, goal, bones);
  const Hinge hinge(bones, axis, outward);
  const bool can_bend = bones.upper != Vec3{} && bones.lower != Vec3{};
  const float angle = can_bend ? hinge.angle_for(length(target), limb.softness) : hinge.posed_angle();
  figure.turn(limb.middle, to_quat(AxisAngle{axis, angle - hinge.posed_angle()}));

  const Vec3 span = hinge.span(angle);
  Quat swing = rotation_between(outward * span, target);
  if (goal.pole) {
    // Unlike the knee's own offset from the line, this has a direction when the limb is straight.
    const Vec3 knee_side = rotate(swing, outward * cross(span, axis));
    swing = roll_towards(normalize(target), knee_side, transform_point(*inward, *goal.pole) - hip, roll) * swing;
  }
  figure.turn(limb.upper, swing);
  if (!limb.end_is_loose) return;
  figure.shift(limb.end,
               transform_point(figure.matrix(limb.middle), loose_end) - translation_of(figure.matrix(limb.end)));
}

}  // namespace sinew::ik
