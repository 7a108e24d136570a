#include "anim/ik/goal_seeker.hpp"
#include "anim/ik/rig_checks.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"

namespace sinew {
namespace {

// A turn about the origin keeps distances from it, so the point of the line of sight that can be brought onto the
// target is the one that is as far away. If none is, as for a target inside the head, the eye turns towards it.
Quat turn_onto(Vec3 eye, Vec3 forward, Vec3 target) {
  const float ahead = dot(eye, forward);
  const float along = sqrt(max(length_squared(target) - length_squared(ik::across(eye, forward)), 0)) - ahead;
  return rotation_between(eye + forward * max(along, 0), target);
}

class AimIk final : public ik::GoalSeeker {
 public:
  AimIk(const AimIkDef& def, std::span<const int> joints, Allocator* allocator)
      : GoalSeeker(ik::Description(def), def.skeleton, joints, allocator),
        forward_(normalize(def.forward)),
        up_(normalize(def.up)),
        origin_(def.origin),
        max_angle_(def.max_angle) {}

 private:
  void solve(ik::Figure& figure, const IkGoal& goal, float& roll) override {
    const Vec3 target = within_view(figure, goal.target);
    int joints_left = static_cast<int>(joints().size());
    for (const int joint : joints()) turn_joint(figure, joint, target, 1.F / joints_left--);
    if (goal.pole) roll_last_joint(figure, target, *goal.pole, roll);
  }

  Vec3 within_view(const ik::Figure& figure, Vec3 target) const {
    if (max_angle_ >= pi) return target;
    const Mat3x4 head = figure.matrix(joints().back());
    const Vec3 eye = transform_point(head, origin_), forward = normalize(transform_direction(head, forward_));
    const AxisAngle turn = to_axis_angle(rotation_between(forward, target - eye));
    if (turn.angle <= max_angle_) return target;
    return eye + rotate(to_quat(AxisAngle{turn.axis, max_angle_}), forward) * distance(eye, target);
  }

  void turn_joint(ik::Figure& figure, int joint, Vec3 target, float share) const {
    const std::optional<Mat3x4> inward = figure.into_parent(joint);
    if (!inward) return;
    const Vec3 pivot = figure.local(joint).translation;
    const Mat3x4 head = figure.matrix(joints().back(), figure.parent(joint));
    const Quat whole = turn_onto(transform_point(head, origin_) - pivot, normalize(transform_direction(head, forward_)),
                                 transform_point(*inward, target) - pivot);
    figure.turn(joint, slerp(Quat{}, whole, share));
  }

  // About the line from the joint to the target, which leaves the aim true even from an eye off that line.
  void roll_last_joint(ik::Figure& figure, Vec3 target, Vec3 pole, float& roll) const {
    const int joint = joints().back();
    const std::optional<Mat3x4> inward = figure.into_parent(joint);
    if (!inward) return;
    const Transform local = figure.local(joint);
    figure.turn(joint, ik::roll_towards(normalize(transform_point(*inward, target) - local.translation),
                                        transform_direction(local, up_),
                                        transform_point(*inward, pole) - local.translation, roll));
  }

  Vec3 forward_, up_, origin_;
  float max_angle_;
};

}  // namespace

Result<std::shared_ptr<IkController>> make_aim_ik(const AimIkDef& def) {
  const StandardFloatMode float_mode;
  SINEW_TRY(ik::check_has_skeleton(def.skeleton));
  SINEW_TRY(ik::check_range("max_angle", def.max_angle, 0, pi));
  if (def.joints.empty()) return make_error(ErrorCode::invalid_argument, "an aim needs at least one joint");
  if (!is_finite(def.forward) || !is_finite(def.up) || !is_finite(def.origin) || normalize(def.forward) == Vec3{}) {
    return make_error(ErrorCode::invalid_argument,
                      "an aim's forward, up and origin must be finite, and forward must not be zero");
  }
  std::vector<int> joints;
  for (const std::string& name : def.joints) {
    SINEW_ASSIGN(const int joint, ik::joint_below(*def.skeleton, name, joints.empty() ? -1 : joints.back()));
    joints.push_back(joint);
  }
  return ik::make_in<AimIk>(def.allocator, def, joints);
}

}  // namespace sinew
