#include "geometry/point_cloud.hpp"

#include <limits>

#include "core/errors.hpp"

namespace sinew {

Result<void> check_points(std::span<const Vec3> points, std::string_view purpose, float limit) {
  if (points.empty()) return make_error(ErrorCode::invalid_argument, "there are no points for ", purpose);
  if (constexpr std::size_t most = std::numeric_limits<int>::max(); points.size() > most) {
    return make_error(ErrorCode::limit_exceeded, purpose, " is made from at most ", most, " points");
  }
  for (const Vec3& point : points) {
    if (is_finite(point) && max_component(abs(point)) <= limit) continue;
    return make_error(ErrorCode::invalid_argument, "point ", &point - points.data(), " for ", purpose, " is (", point.x,
                      ", ", point.y, ", ", point.z, "), but each part must be a number from ", -limit, " to ", limit);
  }
  return {};
}

Aabb box_around(std::span<const Vec3> points) {
  Aabb box{points[0], points[0]};
  for (const Vec3 point : points) box = merge(box, {point, point});
  return box;
}

int farthest_from(std::span<const Vec3> points, PreciseVec3 from) {
  return best_index(points.size(), [&](int index) {
    const PreciseVec3 offset = to_precise(points[index]) - from;
    return dot(offset, offset);
  });
}

}  // namespace sinew
