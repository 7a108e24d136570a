#pragma once

#include "sinew/geometry/mass.hpp"
#include "sinew/math/transform.hpp"

namespace sinew {

/// Two solids as one, where `placement` takes the space of `part` to that of `whole`.
MassProperties combine(const MassProperties& whole, const MassProperties& part, const RigidTransform& placement);

/// The axes in which an inertia tensor is diagonal, and that diagonal.
struct PrincipalAxes {
  Quat rotation;
  Vec3 moments;
};

/// Gives no rotation at all for a tensor that is already diagonal.
PrincipalAxes principal_axes(const Mat3& inertia);

}  // namespace sinew
