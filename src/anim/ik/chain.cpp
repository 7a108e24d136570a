// Aristidou and Lasenby, "FABRIK: a fast, iterative solver for the inverse kinematics problem", 2011, gives the chain
// its shape. It creeps near full reach and knows nothing of scale, so two-bone solves then close what gap is left.
#include <algorithm>

#include "anim/ik/goal_seeker.hpp"
#include "anim/ik/limb.hpp"
#include "anim/ik/rig_checks.hpp"
#include "core/errors.hpp"

namespace sinew {
namespace {

// Of the chain's length.
constexpr float close_enough = 1e-5F;

class ChainIk final : public ik::GoalSeeker {
 public:
  ChainIk(const ChainIkDef& def, std::span<const int> joints, Allocator* allocator)
      : GoalSeeker(ik::Description(def), def.skeleton, joints, allocator),
        points_(joints.size(), allocator),
        lengths_(joints.size() - 1, allocator),
        iterations_(def.iterations) {}

 private:
  void solve(ik::Figure& figure, const IkGoal& goal, float& /*roll*/) override {
    const std::optional<Mat3x4> inward = figure.into_parent(joints().front());
    if (!inward) return;
    const Vec3 target = transform_point(*inward, goal.target);
    measure(figure);
    const bool is_out_of_reach = distance(points_.front(), target) >= reach_;
    if (is_out_of_reach) {
      straighten(target);
    } else {
      bow(target, goal.pole ? std::optional(transform_point(*inward, *goal.pole)) : std::nullopt);
      for (int done = 0; done < iterations_; ++done) reach_both_ways(target);
    }
    turn_joints(figure);
    const Vec3 root = points_.front();
    if (!is_out_of_reach || distance(root, end_of(figure)) > distance(root, target)) close_gap(figure, goal, target);
    orient_end(figure, goal);
  }

  int bone_count() const { return static_cast<int>(lengths_.size()); }

  Vec3 end_of(const ik::Figure& figure) const {
    return translation_of(figure.matrix(joints().back(), figure.parent(joints().front())));
  }

  void measure(const ik::Figure& figure) {
    Mat3x4 matrix;
    for (std::size_t index = 0; index < points_.size(); ++index) {
      matrix = matrix * to_mat3x4(figure.local(joints()[index]));
      points_[index] = translation_of(matrix);
    }
    reach_ = 0;
    for (int bone = 0; bone < bone_count(); ++bone) {
      lengths_[bone] = distance(points_[bone], points_[bone + 1]);
      reach_ += lengths_[bone];
    }
  }

  void straighten(Vec3 target) {
    const Vec3 direction = normalize(target - points_.front());
    for (int bone = 0; bone < bone_count(); ++bone) points_[bone + 1] = points_[bone] + direction * lengths_[bone];
  }

  // Starts the chain off towards the pole. A chain in line with its target needs some such push, or it never buckles.
  void bow(Vec3 target, const std::optional<Vec3>& pole) {
    const Vec3 root = points_.front(), line = normalize(target - root, normalize(points_.back() - root));
    float off_line = 0;
    for (const Vec3 point : points_) off_line = max(off_line, ik::clearance(point - root, line));
    Vec3 side = perpendicular(points_.back() - root) * (0.2F * (1 - off_line));
    if (pole) side = lerp(side, normalize(ik::across(*pole - root, line)), ik::clearance(*pole - root, line));
    const Vec3 push = side * distance(points_.back(), target);
    for (int index = 1; index < bone_count(); ++index) {
      const float along = static_cast<float>(index) / bone_count();
      points_[index] += push * (4 * along * (1 - along));
    }
  }

  void reach_both_ways(Vec3 target) {
    points_.back() = target;
    for (int bone = bone_count() - 1; bone > 0; --bone) {
      points_[bone] = points_[bone + 1] + normalize(points_[bone] - points_[bone + 1]) * lengths_[bone];
    }
    for (int bone = 0; bone < bone_count(); ++bone) {
      points_[bone + 1] = points_[bone] + normalize(points_[bone + 1] - points_[bone]) * lengths_[bone];
    }
  }

  void turn_joints(ik::Figure& figure) const {
    Mat3 outward;
    for (int bone = 0; bone < bone_count(); ++bone) {
      const int joint = joints()[bone];
      const Vec3 posed = transform_direction(figure.local(joint), figure.local(joints()[bone + 1]).translation);
      figure.turn(joint, rotation_between(posed, inverse(outward) * (points_[bone + 1] - points_[bone])));
      outward = outward * to_mat3(to_mat3x4(figure.local(joint)));
    }
  }

  // Takes each inner joint in turn as a knee, beginning halfway along, where a turn does the most.
  void close_gap(ik::Figure& figure, const IkGoal& goal, Vec3 target) const {
    const int knee_count = bone_count() - 1;
    for (int tried = 0; tried < 2 * knee_count; ++tried) {
      if (!(distance(end_of(figure), target) > close_enough * reach_)) return;
      const int knee = joints()[1 + (knee_count / 2 + tried) % knee_count];
      float roll = 0;
      solve_limb(figure, {.upper = joints().front(), .middle = knee, .end = joints().back()}, {goal.target}, roll);
    }
  }

  // Scratch, in the space of the root's parent.
  std::pmr::vector<Vec3> points_;
  std::pmr::vector<float> lengths_;
  float reach_ = 0;
  int iterations_;
};

}  // namespace

Result<std::shared_ptr<IkController>> make_chain_ik(const ChainIkDef& def) {
  SINEW_TRY(ik::check_has_skeleton(def.skeleton));
  SINEW_TRY(ik::check_range("iterations", def.iterations, 1, 1000));
  SINEW_ASSIGN(const int root, ik::joint_below(*def.skeleton, def.root, ik::model_space));
  SINEW_ASSIGN(const int end, ik::joint_below(*def.skeleton, def.end, root));
  std::vector<int> joints{end};
  while (joints.back() != root) joints.push_back(def.skeleton->parents()[joints.back()]);
  if (std::ssize(joints) > ChainIkDef::max_joints) {
    return make_error(ErrorCode::limit_exceeded, "the chain has ", joints.size(), " joints; the limit is ",
                      ChainIkDef::max_joints);
  }
  std::reverse(joints.begin(), joints.end());
  return ik::make_in<ChainIk>(def.allocator, def, joints);
}

}  // namespace sinew
