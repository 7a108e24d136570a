#pragma once

#include "geometry/precise_vector.hpp"
#include "sinew/geometry/shape.hpp"
#include "sinew/math/matrix.hpp"

namespace sinew {

/// Mass properties before a density is chosen.
struct Solid {
  float volume = 0;
  Mat3 inertia_per_mass;  ///< About `center`.
  Vec3 center;
};

/// Finds the solid inside a closed surface, as the signed sum of the tetrahedra between its triangles and one apex.
class SolidSum {
 public:
  /// Any point will do, but one near the solid loses the fewest digits.
  explicit SolidSum(Vec3 apex) : apex_(to_precise(apex)) {}

  /// Counter-clockwise, seen from outside.
  void add_triangle(Vec3 a, Vec3 b, Vec3 c);
  /// Only its volume has a meaning unless that is positive.
  Solid solid() const;

 private:
  PreciseVec3 apex_;
  double volume_ = 0;
  PreciseVec3 first_moment_{};
  PreciseVec3 second_moments_[3]{};
};

/// Refuses a mesh that is not closed, or that encloses nothing.
Result<Solid> solid_inside(const TriangleMesh& mesh, Vec3 scale);

}  // namespace sinew
