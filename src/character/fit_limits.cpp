#include "character/fit_limits.hpp"

namespace sinew::fitting {
namespace {

constexpr float margin = radians(8);  // Beyond what the clips reach.
constexpr float least_swing = radians(20), least_twist = radians(12), least_hinge_play = radians(5);
constexpr float unmoved_swing = radians(30);
constexpr float most_swing = radians(120), most_twist = radians(170);
constexpr float least_fold = radians(25);     // That shows which way a limb bends.
constexpr float least_agreement = 0.8F;       // Between the axes of its folds.
constexpr float most_backfold = radians(20);  // A joint that bends further the other way is no knee.

AngleRange widened(AngleRange range, float angle) { return {min(range.low, angle), max(range.high, angle)}; }

AngleRange clamped(AngleRange range, float most) {
  return {clamp(range.low, -most, most), clamp(range.high, -most, most)};
}

std::array<AngleRange, 3> ranges_of(const RagdollJoint& joint, std::span<const Quat> turns) {
  const Vec3 bound = angles_of(joint, {});
  std::array<AngleRange, 3> ranges{{{bound.x, bound.x}, {bound.y, bound.y}, {bound.z, bound.z}}};
  for (const Quat turn : turns) {
    const Vec3 angles = angles_of(joint, turn);
    for (int axis = 0; axis < 3; ++axis) ranges[axis] = widened(ranges[axis], angles[axis]);
  }
  return ranges;
}

// The limits are quarters of ellipses, so a swing on a diagonal needs more room than either axis shows.
void allow_swing(RagdollJoint& joint, Vec3 angles) {
  float& y = angles.y < 0 ? joint.swing_y.low : joint.swing_y.high;
  float& z = angles.z < 0 ? joint.swing_z.low : joint.swing_z.high;
  const float excess = sqrt(square(angles.y / y) + square(angles.z / z));
  if (!(excess > 1)) return;
  y = clamp(y * excess, -most_swing, most_swing);
  z = clamp(z * excess, -most_swing, most_swing);
}

void enclose(RagdollJoint& joint, std::span<const Quat> turns, float least_cone) {
  const auto [twist, swing_y, swing_z] = ranges_of(joint, turns);
  const auto padded = [&](AngleRange range) {
    return clamped({min(range.low - margin, -least_cone), max(range.high + margin, least_cone)}, most_swing);
  };
  joint.twist = clamped({twist.low - margin, twist.high + margin}, most_twist);
  joint.swing_y = padded(swing_y);
  joint.swing_z = padded(swing_z);
  for (const Quat turn : turns) allow_swing(joint, angles_of(joint, turn));
}

std::optional<RagdollJoint> hinge_from_clips(const Linkage& linkage) {
  const std::optional<Vec3> axis = find_fold_axis(linkage);
  if (!axis) return std::nullopt;
  RagdollJoint joint = straight_hinge(linkage, *axis);
  const auto [fold, swing_y, swing_z] = ranges_of(joint, linkage.turns);
  const float span = fold.high - fold.low;
  if (span < least_fold || max(swing_y.high - swing_y.low, swing_z.high - swing_z.low) > span / 2) return std::nullopt;
  enclose(joint, linkage.turns, least_hinge_play);
  if (fold.low > -most_backfold) joint.twist.low = max(joint.twist.low, min(fold.low, 0));
  return joint;
}

// Y is the axis about which the bone swings most, found by power iteration.
Vec3 main_swing_axis(const Linkage& linkage) {
  Vec3 axis = rotate(axes_along(linkage.bone, x_axis), normalize(Vec3{0, 1, 0.1F}));
  for (int round = 0; round < 16; ++round) {
    Vec3 sum;
    for (const Quat turn : linkage.turns) {
      const Vec3 swing = cross(linkage.bone, rotate(turn, linkage.bone));
      sum += swing * dot(swing, axis);
    }
    axis = normalize(sum, axis);
  }
  return axis;
}

}  // namespace

Quat axes_along(Vec3 x, Vec3 y) {
  const Vec3 first = normalize(x, x_axis), normal = cross(first, normalize(y));
  const Vec3 third = length_squared(normal) > 1e-6F ? normalize(normal) : perpendicular(first);
  return to_quat(Mat3{{first, cross(third, first), third}});
}

Vec3 angles_of(const RagdollJoint& joint, Quat turn) {
  const SwingTwist parts = to_swing_twist(inverse(joint.parent_axes) * turn * joint.axes, x_axis);
  return to_rotation_vector(parts.twist) + to_rotation_vector(parts.swing);
}

std::optional<Vec3> find_fold_axis(const Linkage& linkage) {
  Vec3 sum;
  float total = 0, deepest = 0;
  for (const Quat turn : linkage.turns) {
    const Vec3 bone = rotate(turn, linkage.bone), fold = cross(linkage.parent_bone, bone);
    sum += fold * length(fold);
    total += length_squared(fold);
    deepest = max(deepest, angle_between(linkage.parent_bone, bone));
  }
  if (deepest < least_fold || !(length(sum) > least_agreement * total)) return std::nullopt;
  return normalize(sum);
}

RagdollJoint straight_hinge(const Linkage& linkage, Vec3 axis) {
  return {axes_along(axis, linkage.bone), axes_along(axis, linkage.parent_bone)};
}

void allow_bind_pose(RagdollJoint& joint) {
  const Vec3 angles = angles_of(joint, {});
  joint.twist = clamped(widened(joint.twist, angles.x), pi);
  allow_swing(joint, angles);
}

RagdollJoint limits_from_clips(const Linkage& linkage) {
  if (const std::optional<RagdollJoint> hinge = hinge_from_clips(linkage)) return *hinge;
  const Quat axes = axes_along(linkage.bone, main_swing_axis(linkage));
  RagdollJoint joint{axes, axes};
  const auto [twist, swing_y, swing_z] = ranges_of(joint, linkage.turns);
  const Vec3 middle{0, (swing_y.low + swing_y.high) / 2, (swing_z.low + swing_z.high) / 2};
  joint.parent_axes = axes * from_rotation_vector(middle);
  enclose(joint, linkage.turns, linkage.turns.empty() ? unmoved_swing : least_swing);
  joint.twist = widened(widened(joint.twist, -least_twist), least_twist);
  allow_bind_pose(joint);
  return joint;
}

}  // namespace sinew::fitting
