#pragma once

#include <span>

#include "sinew/geometry/aabb.hpp"
#include "sinew/geometry/ray.hpp"

namespace sinew {

/// Puts rays together that start in one cell and run into one octant. Cast one after another, they find their nodes in
/// the cache and take the same branches. The cells are as nearly cubes as halving the box of the origins makes them.
class RayBuckets {
 public:
  static constexpr int cell_bits = 8;
  static constexpr int count = 8 << cell_bits;

  /// There must be at least one.
  explicit RayBuckets(std::span<const Ray> rays) {
    Aabb box{rays[0].origin, rays[0].origin};
    for (const Ray& ray : rays) box = merge(box, {ray.origin, ray.origin});
    lower_ = box.lower;
    Vec3 cell = (box.upper - box.lower) * 1.001F + Vec3{1e-6F, 1e-6F, 1e-6F};
    for (int bit = 0; bit < cell_bits; ++bit) {
      const int axis = cell.z > max(cell.x, cell.y) ? 2 : static_cast<int>(cell.y > cell.x);
      cell[axis] /= 2;
      ++bits_[axis];
    }
    cells_per_metre_ = {1 / cell.x, 1 / cell.y, 1 / cell.z};
  }

  /// For one of the rays that it was made from.
  int bucket_of(const Ray& ray) const {
    const Vec3 place = (ray.origin - lower_) * cells_per_metre_;
    int bucket = 0;
    for (int axis = 0; axis < 3; ++axis) bucket = bucket << bits_[axis] | static_cast<int>(place[axis]);
    for (int axis = 0; axis < 3; ++axis) bucket = bucket << 1 | static_cast<int>(ray.displacement[axis] < 0);
    return bucket;
  }

 private:
  Vec3 lower_;
  Vec3 cells_per_metre_;
  int bits_[3] = {};
};

}  // namespace sinew
