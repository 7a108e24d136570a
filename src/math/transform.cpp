#include "sinew/math/transform.hpp"

namespace sinew {

Transform to_transform(const Mat3x4& m) {
  const Mat3 linear = to_mat3(m);
  Vec3 scale;
  Mat3 axes;
  for (int axis = 0; axis < 3; ++axis) {
    scale[axis] = length(linear.columns[axis]);
    axes.columns[axis] = normalize(linear.columns[axis]);
  }
  if (determinant(axes) < 0) {
    scale.x = -scale.x;
    axes.columns[0] = -axes.columns[0];
  }

  // Square the axes up, beginning with the longest, so that one scaled to zero is rebuilt from the others.
  const Vec3 size = abs(scale);
  const int longest = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
  Vec3& first = axes.columns[longest];
  Vec3& second = axes.columns[(longest + 1) % 3];
  Vec3& third = axes.columns[(longest + 2) % 3];
  if (first == Vec3{}) return {translation_of(m), {}, scale};
  const auto is_usable = [](Vec3 v) { return length_squared(v) > 1e-10F; };
  Vec3 across = cross(first, cross(second, first));
  if (!is_usable(across)) across = cross(first, cross(cross(third, first), first));
  second = is_usable(across) ? normalize(across) : perpendicular(first);
  third = cross(first, second);
  return {translation_of(m), to_quat(axes), scale};
}

Transform to_transform(const Mat4& m) { return to_transform(to_mat3x4(m)); }

RigidTransform to_rigid_transform(const Mat3x4& m) {
  const Transform parts = to_transform(m);
  return {parts.translation, parts.rotation};
}

RigidTransform to_rigid_transform(const Mat4& m) { return to_rigid_transform(to_mat3x4(m)); }

}  // namespace sinew
