#include "geometry/inertia.hpp"

namespace sinew {
namespace {

/// What the parallel axis theorem adds for a mass at `offset`.
Mat3 point_inertia(float mass, Vec3 offset) { return cross_matrix(offset) * cross_matrix(offset) * -mass; }

Mat3 rotated(const Mat3& tensor, Quat rotation) { return to_mat3(rotation) * tensor * transpose(to_mat3(rotation)); }

}  // namespace

MassProperties combine(const MassProperties& whole, const MassProperties& part, const RigidTransform& placement) {
  const float mass = whole.mass + part.mass;
  const Vec3 part_center = transform_point(placement, part.center);
  const Vec3 center = lerp(whole.center, part_center, part.mass / mass);
  return {mass, center,
          whole.inertia + point_inertia(whole.mass, whole.center - center) + rotated(part.inertia, placement.rotation) +
              point_inertia(part.mass, part_center - center)};
}

// Jacobi's method: turn about each axis in turn, by the angle that clears the product of the other two.
PrincipalAxes principal_axes(const Mat3& inertia) {
  constexpr int sweeps = 6;
  Quat rotation;
  Mat3 tensor = inertia;
  for (int turn = 0, last_turn = -1; turn < 3 * sweeps && turn <= last_turn + 3; ++turn) {
    const int axis = turn % 3, p = (axis + 1) % 3, q = (axis + 2) % 3;
    const float product = tensor.columns[p][q], difference = tensor.columns[p][p] - tensor.columns[q][q];
    if (abs(product) <= 1e-7F * (tensor.columns[p][p] + tensor.columns[q][q])) continue;
    last_turn = turn;
    Vec3 correction;
    correction[axis] = atan2(difference < 0 ? -2 * product : 2 * product, abs(difference)) / 2;
    rotation = normalize(rotation * from_rotation_vector(correction));
    tensor = rotated(inertia, inverse(rotation));
  }
  return {rotation, {tensor.columns[0].x, tensor.columns[1].y, tensor.columns[2].z}};
}

}  // namespace sinew
