#include "anim/ik/joint_space.hpp"

namespace sinew::ik {

Mat3x4 matrix_between(const Skeleton& skeleton, const Pose& pose, int joint, int ancestor) {
  Mat3x4 matrix;
  for (; joint != ancestor; joint = skeleton.parents()[joint]) matrix = to_mat3x4(pose.joint(joint)) * matrix;
  return matrix;
}

std::optional<Mat3x4> inverse_if_any(const Mat3x4& matrix) {
  const Mat3x4 undone = inverse(matrix);
  if (undone.rows[0] == Vec4{}) return std::nullopt;
  return undone;
}

Mat3x4 Figure::matrix(int joint, int ancestor) const { return matrix_between(*skeleton_, *pose_, joint, ancestor); }

std::optional<Mat3x4> Figure::into_parent(int joint) const { return inverse_if_any(matrix(parent(joint))); }

Mat3 Figure::axes(int joint) const { return to_mat3(matrix(parent(joint))) * to_mat3(local(joint).rotation); }

void Figure::set_rotation(int joint, Quat rotation) {
  Transform transform = local(joint);
  transform.rotation = rotation;
  if (is_finite(rotation)) pose_->set_joint(joint, transform);
}

void Figure::turn(int joint, Quat rotation) {
  if (is_finite(rotation)) set_rotation(joint, normalize(rotation * local(joint).rotation));
}

void Figure::set_axes(int joint, const Mat3& axes) {
  const std::optional<Mat3x4> inward = into_parent(joint);
  if (inward) set_rotation(joint, to_transform(to_mat3x4(to_mat3(*inward) * axes)).rotation);
}

void Figure::shift(int joint, Vec3 offset) {
  const std::optional<Mat3x4> inward = into_parent(joint);
  if (!inward) return;
  Transform transform = local(joint);
  transform.translation += transform_direction(*inward, offset);
  if (is_finite(transform)) pose_->set_joint(joint, transform);
}

Vec3 across(Vec3 v, Vec3 axis) { return v - axis * dot(v, axis); }

float clearance(Vec3 v, Vec3 axis) {
  constexpr float clear_sine = 0.2F;
  const float part = min(length(across(normalize(v), axis)) / clear_sine, 1);
  return part < 1e-3F ? 0 : part * part * (3 - 2 * part);
}

Quat roll_towards(Vec3 axis, Vec3 side, Vec3 pole, float& angle) {
  const float pull = clearance(side, axis) * clearance(pole, axis);
  if (pull == 0 || axis == Vec3{}) {
    angle = 0;
    return {};
  }
  const Vec3 from = across(normalize(side), axis), to = across(normalize(pole), axis);
  const float shortest = atan2(dot(cross(from, to), axis), dot(from, to));
  const float whole_turns = pull < 1 ? floor((angle - shortest) / (2 * pi) + 0.5F) : 0;
  angle = shortest + whole_turns * (2 * pi);
  return to_quat(AxisAngle{axis, angle * pull});
}

}  // namespace sinew::ik
