#pragma once

#include "sinew/math/matrix.hpp"

namespace sinew {

/// The axes of three turns, each about the body's own, already turned, axis. So `xyz` is the matrix Rx * Ry * Rz,
/// which is also turning about the fixed axes in the reverse order.
enum class EulerOrder { xyz, xzy, yxz, yzx, zxy, zyx, xyx, xzx, yxy, yzy, zxz, zyz };

/// Three angles in radians, in the order in which `order` names their axes.
struct Euler {
  float first = 0, second = 0, third = 0;
  EulerOrder order = EulerOrder::xyz;
};

Quat to_quat(const Euler& angles);
Mat3 to_mat3(const Euler& angles);
AxisAngle to_axis_angle(const Euler& angles);

// `first` and `third` are in [-pi, pi]. `second` is in [-pi/2, pi/2], or in [0, pi] if the order repeats an axis.
// At gimbal lock, where `first` and `third` turn about one line, `third` is zero.
Euler to_euler(Quat q, EulerOrder order);
Euler to_euler(const Mat3& rotation, EulerOrder order);
Euler to_euler(AxisAngle turn, EulerOrder order);

}  // namespace sinew
