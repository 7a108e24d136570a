// A person's range of motion. It is measured from the body's own directions, not from the bind pose, so a model bound
// with its arms out and one bound with them down get the same freedom.
#include <algorithm>

#include "character/fit_limits.hpp"

namespace sinew::fitting {
namespace {

constexpr float least_telling_bend = radians(20);  // A limb bound straighter may be bent any way, by accident.

struct Ranges {
  float twist_low, twist_high;
  float y_low, y_high;
  float z;
};

// In degrees. Y lies across the body, so that a positive swing about it bends the trunk forward and the toes down.
constexpr Ranges whole_spine_ranges{-45, 45, -40, 75, 40};
constexpr Ranges neck_ranges{-60, 60, -45, 45, 35};
constexpr Ranges shoulder_ranges{-90, 90, -105, 105, 105};
constexpr Ranges elbow_ranges{0, 145, -12, 12, 12};
constexpr Ranges wrist_ranges{-60, 60, -55, 55, 55};
constexpr Ranges hip_ranges{-40, 40, -70, 55, 38};
constexpr Ranges knee_ranges{0, 145, -5, 5, 5};
constexpr Ranges ankle_ranges{-25, 25, -40, 50, 25};
constexpr Ranges grip_ranges{-15, 15, -15, 15, 15};

// The middle of a shoulder's and a hip's cone: outward, up and forward.
constexpr Vec3 arm_middle{0.85F, -0.3F, 0.4F};
constexpr Vec3 leg_middle{0.12F, -0.813F, 0.569F};

RagdollJoint limited(RagdollJoint joint, const Ranges& ranges, float share = 1) {
  const float unit = radians(share);
  joint.twist = {ranges.twist_low * unit, ranges.twist_high * unit};
  joint.swing_y = {ranges.y_low * unit, ranges.y_high * unit};
  joint.swing_z = {-ranges.z * unit, ranges.z * unit};
  allow_bind_pose(joint);
  return joint;
}

RagdollJoint centered_on_bind_pose(Vec3 x, Vec3 y) { return {axes_along(x, y), axes_along(x, y)}; }

// A bone that points `usual` and has `across` square to it, swung to where the bind pose has it and to `middle`.
RagdollJoint cone_about(Vec3 middle, Vec3 usual, Vec3 across, Vec3 bone) {
  const Quat axes = axes_along(usual, across);
  return {rotation_between(usual, bone) * axes, rotation_between(usual, middle) * axes};
}

// The clips know best which way a limb folds; then the bind pose, if it is bent roughly the way that it should be.
RagdollJoint limb_hinge(const Linkage& linkage, Vec3 usual_axis) {
  const Vec3 bound_axis = normalize(cross(linkage.parent_bone, linkage.bone));
  const bool is_bent = angle_between(linkage.parent_bone, linkage.bone) > least_telling_bend;
  const Vec3 axis = is_bent && dot(bound_axis, usual_axis) > 0.5F ? bound_axis : usual_axis;
  return straight_hinge(linkage, find_fold_axis(linkage).value_or(axis));
}

// 1 on the side that is left as the model faces, and -1 on the other.
float side_of(const Flesh& flesh, const Plan& plan, const PlannedPart& part) {
  Vec3 offset;
  for (const PlannedPart& other : plan.parts) {
    if (other.role == part.role) offset += flesh.at(part.joint) - flesh.at(other.joint);
  }
  return dot(offset, cross(plan.up, plan.forward)) < 0 ? -1 : 1;
}

}  // namespace

RagdollJoint anatomical_limits(const Flesh& flesh, const Plan& plan, const PlannedPart& part, const Linkage& linkage) {
  const Vec3 up = plan.up, forward = plan.forward, left = cross(up, forward);
  const auto outward = [&](const PlannedPart& upper) { return left * side_of(flesh, plan, upper); };
  const auto in_body = [&](Vec3 v) { return outward(part) * v.x + up * v.y + forward * v.z; };
  switch (part.role) {
    case Role::spine: {
      const auto count = static_cast<float>(std::ranges::count(plan.parts, Role::spine, &PlannedPart::role));
      return limited(centered_on_bind_pose(up, left), whole_spine_ranges, 1 / max(count, 1.5F));
    }
    case Role::head:
      return limited(centered_on_bind_pose(up, left), neck_ranges);
    case Role::upper_arm:
      return limited(cone_about(in_body(arm_middle), outward(part), up, linkage.bone), shoulder_ranges);
    case Role::lower_arm: {
      const Vec3 out = outward(plan.parts[part.parent]);
      return limited(limb_hinge(linkage, rotate(rotation_between(out, linkage.parent_bone), cross(out, forward))),
                     elbow_ranges);
    }
    case Role::hand:
      return limited(centered_on_bind_pose(linkage.parent_bone, forward), wrist_ranges);
    case Role::upper_leg:
      return limited(cone_about(in_body(leg_middle), -up, left, linkage.bone), hip_ranges);
    case Role::lower_leg:
      return limited(limb_hinge(linkage, rotate(rotation_between(-up, linkage.parent_bone), left)), knee_ranges);
    case Role::foot:
      return limited(centered_on_bind_pose(linkage.parent_bone, left), ankle_ranges);
    case Role::prop:
      return limited(centered_on_bind_pose(linkage.bone, forward), grip_ranges);
    default:
      return limits_from_clips(linkage);
  }
}

}  // namespace sinew::fitting
