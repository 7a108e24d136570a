#include "geometry/solid.hpp"

#include <initializer_list>

namespace sinew {
namespace {

void add_outer_product(PreciseVec3 (&columns)[3], PreciseVec3 v, double weight) {
  columns[0] = columns[0] + v * v.x * weight;
  columns[1] = columns[1] + v * v.y * weight;
  columns[2] = columns[2] + v * v.z * weight;
}

}  // namespace

// Over a tetrahedron of volume V with corners p and their sum s, x integrates to V s / 4, and x x' integrates to
// V (s s' + the sum of p p') / 20.
void SolidSum::add_triangle(Vec3 a, Vec3 b, Vec3 c) {
  const PreciseVec3 p = to_precise(a) - apex_, q = to_precise(b) - apex_, r = to_precise(c) - apex_;
  const PreciseVec3 sum = p + q + r;
  const double volume = dot(p, cross(q, r)) / 6;
  volume_ += volume;
  first_moment_ = first_moment_ + sum * (volume / 4);
  for (const PreciseVec3& term : {p, q, r, sum}) add_outer_product(second_moments_, term, volume / 20);
}

Solid SolidSum::solid() const {
  const auto volume = static_cast<float>(volume_);
  if (volume <= 0) return {volume};
  const PreciseVec3 center = first_moment_ * (1 / volume_);
  PreciseVec3 spread[3];
  for (int axis = 0; axis < 3; ++axis) spread[axis] = second_moments_[axis] * (1 / volume_);
  add_outer_product(spread, center, -1);

  const auto& [x, y, z] = spread;
  const Mat3 inertia{{rounded(PreciseVec3{y.y + z.z, -x.y, -x.z}), rounded(PreciseVec3{-x.y, z.z + x.x, -y.z}),
                      rounded(PreciseVec3{-x.z, -y.z, x.x + y.y})}};
  return {volume, inertia, rounded(apex_ + center)};
}

}  // namespace sinew
