// Reading and turning single joints of a pose. A joint's rotation is rigid only in its parent's space, so that is where
// the solvers work: any scale above then changes nothing but where the target appears.
#pragma once

#include <optional>

#include "sinew/anim/skeleton.hpp"

namespace sinew::ik {

/// Stands for the model's space where a joint is expected.
inline constexpr int model_space = -1;

/// A pose with its hierarchy.
class Figure {
 public:
  Figure(const Skeleton& skeleton, Pose& pose) : skeleton_(&skeleton), pose_(&pose) {}

  const Skeleton& skeleton() const { return *skeleton_; }
  const Pose& pose() const { return *pose_; }
  int parent(int joint) const { return skeleton_->parents()[joint]; }
  Transform local(int joint) const { return pose_->joint(joint); }
  /// From the joint's space to that of `ancestor`, which may be the joint itself.
  Mat3x4 matrix(int joint, int ancestor = model_space) const;
  /// From the model's space to that of the joint's parent. None if a scale of zero has flattened that.
  std::optional<Mat3x4> into_parent(int joint) const;
  /// The joint's axes in the model's space, without its own scale.
  Mat3 axes(int joint) const;

  void set_rotation(int joint, Quat rotation);
  /// `rotation` is in the parent's space.
  void turn(int joint, Quat rotation);
  /// Turns the joint so that axes() gives these, or the nearest that a sheared parent allows.
  void set_axes(int joint, const Mat3& axes);
  /// `offset` is in the model's space.
  void shift(int joint, Vec3 offset);

 private:
  const Skeleton* skeleton_;
  Pose* pose_;
};

Mat3x4 matrix_between(const Skeleton& skeleton, const Pose& pose, int joint, int ancestor);
std::optional<Mat3x4> inverse_if_any(const Mat3x4& matrix);

/// The part of `v` at a right angle to the unit vector `axis`.
Vec3 across(Vec3 v, Vec3 axis);
/// 1 if `v` points well away from the line of the unit vector `axis`, easing to 0 as it comes into that line.
float clearance(Vec3 v, Vec3 axis);

/// The turn about the unit vector `axis` that brings `side` round to `pole`, fading out as either nears the axis.
/// Part of a turn depends on which way round it goes, so `angle` carries that from one update to the next.
Quat roll_towards(Vec3 axis, Vec3 side, Vec3 pole, float& angle);

}  // namespace sinew::ik
