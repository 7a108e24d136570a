// The incremental method of Seidel, "Small-dimensional linear programming and convex hulls made easy" (1991): if the
// best point so far breaks the next constraint, the new best lies on that constraint's boundary.
#include "character/mover_planes.hpp"

namespace sinew {
namespace {

constexpr float rounding = 1e-5F;
/// Boundaries that meet at less than this angle are parallel.
constexpr float min_sine = 1e-3F;

float shortfall(const HalfSpace& space, Vec3 point) { return space.least - dot(space.normal, point); }

/// Moves `point` along `direction` until it is in all of `spaces`, if it can be.
Vec3 nearest_on_line(Vec3 point, Vec3 direction, std::span<const HalfSpace> spaces) {
  for (const HalfSpace& space : spaces) {
    const float rate = dot(space.normal, direction), missing = shortfall(space, point);
    if (missing > rounding && abs(rate) > min_sine) point += direction * (missing / rate);
  }
  return point;
}

Vec3 nearest_on_plane(Vec3 start, Vec3 normal, std::span<const HalfSpace> spaces) {
  Vec3 point = start;
  for (std::size_t index = 0; index < spaces.size(); ++index) {
    const HalfSpace& space = spaces[index];
    const Vec3 inward = space.normal - normal * dot(normal, space.normal);
    if (shortfall(space, point) <= rounding || length_squared(inward) < square(min_sine)) continue;
    point = nearest_on_line(start + inward * (shortfall(space, start) / length_squared(inward)),
                            normalize(cross(normal, space.normal)), spaces.first(index));
  }
  return point;
}

}  // namespace

std::optional<Vec3> HalfSpaces::nearest(Vec3 target) const {
  const std::span<const HalfSpace> spaces(spaces_, count_);
  Vec3 point = target;
  for (int index = 0; index < count_; ++index) {
    const HalfSpace& space = spaces[index];
    if (shortfall(space, point) <= rounding) continue;
    point = nearest_on_plane(target + space.normal * shortfall(space, target), space.normal, spaces.first(index));
  }
  const float tolerance = 10 * rounding + 2 * min_sine * distance(point, target);
  for (const HalfSpace& space : spaces) {
    if (!(shortfall(space, point) <= tolerance)) return std::nullopt;
  }
  return point;
}

float HalfSpaces::largest_demand() const {
  float largest = 0;
  for (const HalfSpace& space : std::span(spaces_, count_)) largest = max(largest, space.least);
  return largest;
}

}  // namespace sinew
