// Points with whole coordinates of 30 bits, on which the side of a plane can be found exactly in 64-bit integers.
#pragma once

#include <cstdint>

#include "geometry/precise_vector.hpp"

namespace sinew {

inline constexpr int hull_grid_bits = 30;

/// Each coordinate is from 0 to 2^hull_grid_bits.
struct GridPoint {
  std::int32_t x, y, z;
};

/// The plane through three points, which faces whoever sees them counter-clockwise.
class GridPlane {
 public:
  GridPlane(GridPoint a, GridPoint b, GridPoint c) : origin_(a) {
    const Offset u = offset_to(b), v = offset_to(c);
    normal_ = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
  }

  /// As long as twice the triangle's area, and zero only if the points are in line.
  PreciseVec3 normal() const {
    return {static_cast<double>(normal_.x), static_cast<double>(normal_.y), static_cast<double>(normal_.z)};
  }

  /// The height of `point` times the normal's length. Its sign is exact: the 93-bit sum is taken in two digits.
  double scaled_height(GridPoint point) const {
    constexpr int shift = 31;
    constexpr std::int64_t mask = (std::int64_t{1} << shift) - 1;
    const Offset d = offset_to(point);
    const std::int64_t low = (normal_.x & mask) * d.x + (normal_.y & mask) * d.y + (normal_.z & mask) * d.z;
    const std::int64_t high = (normal_.x >> shift) * d.x + (normal_.y >> shift) * d.y + (normal_.z >> shift) * d.z;
    return static_cast<double>(high + (low >> shift)) * 0x1p31 + static_cast<double>(low & mask);
  }

 private:
  struct Offset {
    std::int64_t x, y, z;
  };

  Offset offset_to(GridPoint p) const { return {p.x - origin_.x, p.y - origin_.y, p.z - origin_.z}; }

  GridPoint origin_;
  Offset normal_;
};

}  // namespace sinew
