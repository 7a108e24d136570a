#include "sinew/math/euler.hpp"

#include <array>
#include <cstddef>

namespace sinew {
namespace {

struct Axes {
  int first, second, third;
};

Axes axes_of(EulerOrder order) {
  constexpr std::array<const char*, 12> names = {"xyz", "xzy", "yxz", "yzx", "zxy", "zyx",
                                                 "xyx", "xzx", "yxy", "yzy", "zxz", "zyz"};
  const char* name = names[static_cast<std::size_t>(order) % names.size()];
  return {name[0] - 'x', name[1] - 'x', name[2] - 'x'};
}

Quat turn_about(int axis, float angle) { return to_quat(AxisAngle{Mat3{}.columns[axis], angle}); }

}  // namespace

Quat to_quat(const Euler& angles) {
  const Axes axes = axes_of(angles.order);
  return turn_about(axes.first, angles.first) * turn_about(axes.second, angles.second) *
         turn_about(axes.third, angles.third);
}

Mat3 to_mat3(const Euler& angles) { return to_mat3(to_quat(angles)); }

AxisAngle to_axis_angle(const Euler& angles) { return to_axis_angle(to_quat(angles)); }

// With a repeated axis, the quaternion is two plane vectors: one at half the sum of the outer angles, one at half
// their difference, with lengths that give the middle angle. Three distinct axes reduce to that by a quarter turn.
// Near gimbal lock only the short vector is noisy, and it matters just as little (Bernardes and Viollet, 2022).
Euler to_euler(Quat q, EulerOrder order) {
  const Axes axes = axes_of(order);
  const bool repeats = axes.first == axes.third;
  const float handedness = (axes.first + 1) % 3 == axes.second ? 1.0F : -1.0F;
  if (!repeats) q = q * turn_about(axes.second, pi / 2);

  const Vec3 v = xyz(q);
  const Vec2 sum{q.w, v[axes.first]};
  const Vec2 difference{v[axes.second], v[3 - axes.first - axes.second] * handedness};
  float half_sum = atan2(sum.y, sum.x);
  float half_difference = atan2(difference.y, difference.x);
  constexpr float locked = 5e-7F;
  if (length(difference) < locked) half_difference = half_sum;
  if (length(sum) < locked) half_sum = half_difference;

  const float first = wrap_angle(half_sum + half_difference);
  const float second = 2 * atan2(length(difference), length(sum));
  const float third = wrap_angle(half_sum - half_difference);
  return repeats ? Euler{first, second, third, order} : Euler{first, second - pi / 2, -handedness * third, order};
}

Euler to_euler(const Mat3& rotation, EulerOrder order) { return to_euler(to_quat(rotation), order); }

Euler to_euler(AxisAngle turn, EulerOrder order) { return to_euler(to_quat(turn), order); }

}  // namespace sinew
