#include "anim/ik/goal_seeker.hpp"

#include "anim/ik/rig_checks.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"

namespace sinew::ik {
namespace {

constexpr std::uint32_t has_target = 1, has_pole = 2, has_rotation = 4;

struct SavedGoal {
  std::uint32_t parts = 0;
  Vec3 target, pole;
  Quat rotation;
  float roll = 0;
};

bool is_near_enough(Vec3 point) { return is_finite(point) && max_component(abs(point)) <= 1e9F; }

Result<void> check_goal(const IkGoal& goal) {
  if (!is_near_enough(goal.target) || !is_near_enough(goal.pole.value_or(Vec3{}))) {
    return make_error(ErrorCode::invalid_argument, "an IK goal's target and pole must be finite and within 1e9");
  }
  if (goal.rotation && (!is_finite(*goal.rotation) || to_vec4(*goal.rotation) == Vec4{})) {
    return make_error(ErrorCode::invalid_argument, "an IK goal's rotation must be finite and not zero");
  }
  return {};
}

}  // namespace

GoalSeeker::GoalSeeker(Description description, std::shared_ptr<const Skeleton> skeleton, std::span<const int> joints,
                       Allocator* allocator)
    : skeleton_(std::move(skeleton)),
      joints_(joints.begin(), joints.end(), allocator),
      animated_(joints.size(), allocator),
      description_(std::move(description)) {}

Result<void> GoalSeeker::set_goal(const IkGoal& goal) {
  const StandardFloatMode float_mode;
  SINEW_TRY(check_goal(goal));
  if (goal_ && goal_->target == goal.target && goal_->pole == goal.pole && goal_->rotation == goal.rotation) return {};
  goal_ = goal;
  is_solved_ = false;
  return {};
}

void GoalSeeker::clear_goal() {
  if (goal_) is_solved_ = false;
  goal_.reset();
  roll_ = 0;
}

void GoalSeeker::update(float /*dt*/, Pose& pose, const Blend& blend) {
  is_solved_ = true;
  if (!goal_ || !(blend.weight > 0) || !fits(*skeleton_, pose, blend)) return;
  const StandardFloatMode float_mode;
  Figure figure(*skeleton_, pose);
  for (std::size_t index = 0; index < joints_.size(); ++index) animated_[index] = figure.local(joints_[index]).rotation;
  const int end = joints_.back();
  const Vec3 animated_end = figure.local(end).translation;
  solve(figure, *goal_, roll_);
  if (Transform moved = figure.local(end); moved.translation != animated_end) {  // Only a loose end moves.
    moved.translation = lerp(animated_end, moved.translation, blend.joint_weight(end));
    pose.set_joint(end, moved);
  }
  for (std::size_t index = 0; index < joints_.size(); ++index) {
    const int joint = joints_[index];
    const float weight = blend.joint_weight(joint);
    const Quat animated = animated_[index], solved = figure.local(joint).rotation;
    if (weight >= 1 || solved == animated) continue;
    figure.set_rotation(joint, weight > 0 ? nlerp(animated, solved, weight) : animated);
  }
}

void GoalSeeker::orient_end(Figure& figure, const IkGoal& goal) const {
  if (!goal.rotation) return;
  const int end = joints_.back();
  const Quat rest_of_turn = normalize(*goal.rotation) * inverse(to_transform(figure.matrix(end)).rotation);
  figure.set_axes(end, to_mat3(rest_of_turn) * figure.axes(end));
}

Result<void> GoalSeeker::check_fit(const Skeleton& skeleton) const { return check_same_joints(*skeleton_, skeleton); }

void GoalSeeker::save(ByteWriter& writer) const {
  const IkGoal goal = goal_.value_or(IkGoal{});
  writer.write(SavedGoal{(goal_ ? has_target : 0) | (goal.pole ? has_pole : 0) | (goal.rotation ? has_rotation : 0),
                         goal.target, goal.pole.value_or(Vec3{}), goal.rotation.value_or(Quat{}), roll_});
}

Result<void> GoalSeeker::restore(ByteReader& reader) {
  const StandardFloatMode float_mode;
  const auto saved = reader.read<SavedGoal>();
  IkGoal goal{.target = saved.target};
  if ((saved.parts & has_pole) != 0) goal.pole = saved.pole;
  if ((saved.parts & has_rotation) != 0) goal.rotation = saved.rotation;
  if (!reader.ok() || saved.parts > (has_target | has_pole | has_rotation) || !is_finite(saved.roll) ||
      !check_goal(goal)) {
    return make_error(ErrorCode::malformed, "the saved state of an IK controller is damaged or cut short");
  }
  goal_ = (saved.parts & has_target) != 0 ? std::optional(goal) : std::nullopt;
  roll_ = saved.roll;
  is_solved_ = false;
  return {};
}

}  // namespace sinew::ik
